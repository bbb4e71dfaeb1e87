//! The processes of protocol 2 that wait for their next game.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, Weak};

use super::lock;
use super::notices::Notices;
use super::program::{Launch, Program};

/// The idle processes of one command. They are ended when the last bot with that command goes.
pub(super) struct Pool {
    launch: Launch,
    notices: Arc<Notices>,
    idle: Mutex<Vec<Program>>,
}

impl Pool {
    fn new(launch: Launch) -> Self {
        let notices = Arc::new(Notices::of(&launch.command));
        Self { launch, notices, idle: Mutex::default() }
    }

    pub(super) fn start(&self) -> io::Result<Program> {
        Program::start(&self.launch, self.notices.clone())
    }

    pub(super) fn take(&self) -> Option<Program> {
        lock(&self.idle).pop()
    }

    pub(super) fn put_back(&self, program: Program) {
        lock(&self.idle).push(program);
    }
}

impl Drop for Pool {
    /// All inputs are closed before any process is waited for, so that they save side by side.
    fn drop(&mut self) {
        for program in lock(&self.idle).iter_mut() {
            program.close();
        }
    }
}

/// One pool for each command, so that the arms of a sweep share their processes.
#[derive(Default)]
pub(super) struct Pools(Mutex<HashMap<Launch, Weak<Pool>>>);

impl Pools {
    pub(super) fn of(&self, launch: Launch) -> Arc<Pool> {
        let mut pools = lock(&self.0);
        pools.retain(|_, pool| pool.strong_count() > 0);
        pools.get(&launch).and_then(Weak::upgrade).unwrap_or_else(|| {
            let pool = Arc::new(Pool::new(launch.clone()));
            pools.insert(launch, Arc::downgrade(&pool));
            pool
        })
    }
}
