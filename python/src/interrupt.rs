//! Long calls that Ctrl-C reaches.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::raise;

const SIGNAL_POLL: Duration = Duration::from_millis(20);

/// Does `work` with the interpreter's lock released. Python handles signals only on the calling
/// thread, so the work goes to another, and this one sets its flag when a handler raises.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Arc<AtomicBool>) -> innsight::Result<T> + Send,
) -> PyResult<T> {
    interruptible_with(py, work, |_| {})
}

/// The same, and `on_signal` is called just after the flag is set.
pub fn interruptible_with<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Arc<AtomicBool>) -> innsight::Result<T> + Send,
    on_signal: impl Fn(Python<'_>) + Sync,
) -> PyResult<T> {
    let stop = &Arc::new(AtomicBool::new(false));
    let mut signal = Ok(());
    let result = py.detach(|| {
        std::thread::scope(|scope| {
            let (working, finished) = channel::<()>();
            let worker = scope.spawn(move || {
                let _working = working;
                work(stop)
            });
            while signal.is_ok()
                && finished.recv_timeout(SIGNAL_POLL) == Err(RecvTimeoutError::Timeout)
            {
                signal = Python::attach(|py| {
                    py.check_signals().inspect_err(|_| {
                        stop.store(true, Ordering::Relaxed);
                        on_signal(py);
                    })
                });
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    });
    match signal {
        // A run's own error says where its finished games are.
        Err(raised) if result.is_ok() || !raised.is_instance_of::<PyKeyboardInterrupt>(py) => {
            Err(raised)
        }
        _ => result.map_err(raise),
    }
}
