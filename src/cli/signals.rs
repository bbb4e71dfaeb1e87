//! Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use innsight_engine::bots::external;

/// One request can arrive twice within this time, when a signal goes to the process and its group.
const ECHO: Duration = Duration::from_millis(500);

/// A flag that Ctrl-C sets. Each Ctrl-C ends any wait for a bot that is saving. Failing that, a
/// second one ends the program at once.
pub(super) fn interrupt() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    let mut last: Option<Instant> = None;
    let handler = move || {
        if last.is_some_and(|last| last.elapsed() < ECHO) {
            return;
        }
        last = Some(Instant::now());
        let was_waiting = external::stop_waiting();
        let was_stopped = flag.swap(true, Ordering::Relaxed);
        if was_stopped && !was_waiting {
            std::process::exit(130);
        }
    };
    // Without a handler Ctrl-C simply kills, and a run resumes from that too.
    keeping_ignored_signals(|| drop(ctrlc::set_handler(handler)));
    stop
}

/// `nohup` and a shell's `&` ask for a signal to be ignored, which a new handler would undo.
#[cfg(unix)]
fn keeping_ignored_signals(set_handler: impl FnOnce()) {
    let is_ignored = |signal: &libc::c_int| {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(*signal, std::ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    };
    let signals = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
    let ignored: Vec<_> = signals.into_iter().filter(is_ignored).collect();
    set_handler();
    for signal in ignored {
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored_signals(set_handler: impl FnOnce()) {
    set_handler();
}
