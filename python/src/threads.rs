//! Threads on which Python keeps its state from one call to the next.
//!
//! A thread that attaches to the interpreter for each call is a new one to Python every time, with
//! an empty `threading.local()`. So each of a run's threads has a partner that stays attached.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle, ThreadId};

use pyo3::prelude::*;

type Task = Box<dyn FnOnce(Python<'_>) + Send>;

struct Partner {
    tasks: Sender<Task>,
    thread: JoinHandle<()>,
}

impl Partner {
    fn start() -> io::Result<Self> {
        let (tasks, mut waiting) = channel::<Task>();
        let serve = move |py: Python<'_>| loop {
            // A receiver can be sent past `detach` only by a unique reference.
            let waiting = &mut waiting;
            let Ok(task) = py.detach(move || waiting.recv()) else { return };
            task(py);
        };
        Ok(Self { tasks, thread: thread::Builder::new().spawn(|| Python::attach(serve))? })
    }
}

/// Its methods wait for threads that need the interpreter's lock, so the caller must not hold it.
#[derive(Default)]
pub struct PythonThreads(Mutex<HashMap<ThreadId, Partner>>);

impl PythonThreads {
    /// Does `work` on this thread's partner.
    pub fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(Python<'_>) -> T + Send + 'static,
    ) -> io::Result<T> {
        let (reply, result) = channel();
        let task = move |py: Python<'_>| drop(reply.send(work(py)));
        // If the partner has panicked, the task is dropped, and no result comes.
        let _ = self.own_partner()?.send(Box::new(task));
        result.recv().map_err(io::Error::other)
    }

    /// Ends the partners, so that none is left when the interpreter shuts down.
    pub fn join(&self) {
        let partners = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        for Partner { tasks, thread } in partners.into_values() {
            drop(tasks);
            let _ = thread.join();
        }
    }

    fn own_partner(&self) -> io::Result<Sender<Task>> {
        let mut partners = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let partner = match partners.entry(thread::current().id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Partner::start()?),
        };
        Ok(partner.tasks.clone())
    }
}
