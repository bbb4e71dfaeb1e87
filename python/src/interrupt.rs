//! Long calls that Ctrl-C reaches.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use innsight::engine::bots::external;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::raise;

const SIGNAL_POLL: Duration = Duration::from_millis(20);

/// Lets the work ask the calling thread to look for signals. Each request is a sender, which is
/// dropped as the answer.
#[derive(Clone)]
pub struct Signals(Weak<Sender<Sender<()>>>);

impl Signals {
    /// Returns once the flag is set for every signal that has come so far. The interpreter's lock
    /// must be released.
    pub fn catch_up(&self) {
        let Some(requests) = self.0.upgrade() else { return };
        let (request, answered) = channel();
        let _ = requests.send(request);
        let _ = answered.recv();
    }
}

/// Does `work` with the interpreter's lock released. Python handles signals only on the calling
/// thread, so the work goes to another, and this one sets its flag when a handler raises.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Arc<AtomicBool>) -> innsight::Result<T> + Send,
) -> PyResult<T> {
    interruptible_with(py, |stop, _| work(stop), |_| {})
}

/// The same, and `on_signal` is called just after the flag is set.
pub fn interruptible_with<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Arc<AtomicBool>, Signals) -> innsight::Result<T> + Send,
    on_signal: impl Fn(Python<'_>) + Sync,
) -> PyResult<T> {
    let stop = &Arc::new(AtomicBool::new(false));
    let mut signal = None;
    let result = py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, requests) = channel();
            let worker = scope.spawn(move || {
                // The loop below ends when this is dropped.
                let sender = Arc::new(sender);
                work(stop, Signals(Arc::downgrade(&sender)))
            });
            while let _request @ (Ok(_) | Err(RecvTimeoutError::Timeout)) =
                requests.recv_timeout(SIGNAL_POLL)
            {
                Python::attach(|py| {
                    if let Err(raised) = py.check_signals() {
                        external::stop_waiting();
                        stop.store(true, Ordering::Relaxed);
                        on_signal(py);
                        signal.get_or_insert(raised);
                    }
                });
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    });
    match signal {
        // A run's own error says where its finished games are.
        Some(raised) if result.is_ok() || !raised.is_instance_of::<PyKeyboardInterrupt>(py) => {
            Err(raised)
        }
        _ => result.map_err(raise),
    }
}
