//! The time in which a program may save and exit, which the user can cut short.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::lock;

/// The flags of the grace periods that are running. They are global because signals are.
static RUNNING: Mutex<Vec<Weak<AtomicBool>>> = Mutex::new(Vec::new());

/// Ends the wait for every external bot that is saving now, and says whether there was one.
///
/// A handler of Ctrl-C calls this before it sets a run's `stop` flag, so that the bots of the run
/// which it interrupts still get their time.
pub fn stop_waiting() -> bool {
    let flags: Vec<_> = lock(&RUNNING).drain(..).filter_map(|flag| flag.upgrade()).collect();
    for flag in &flags {
        flag.store(true, Ordering::Relaxed);
    }
    !flags.is_empty()
}

/// Begins when a program's input is closed.
pub(super) struct GracePeriod {
    began: Instant,
    is_cancelled: Arc<AtomicBool>,
}

impl GracePeriod {
    pub(super) fn begin() -> Self {
        let is_cancelled = Arc::default();
        let mut running = lock(&RUNNING);
        running.retain(|flag| flag.strong_count() > 0);
        running.push(Arc::downgrade(&is_cancelled));
        Self { began: Instant::now(), is_cancelled }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
