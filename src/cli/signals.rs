//! Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that Ctrl-C sets. A second Ctrl-C ends the program at once.
pub(super) fn interrupt() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    let mut first = None;
    let handler = move || {
        flag.store(true, Ordering::Relaxed);
        // One request can arrive twice, when a signal goes to the process and to its group.
        if first.get_or_insert_with(std::time::Instant::now).elapsed().as_millis() > 500 {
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
