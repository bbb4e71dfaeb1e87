//! A child process that is asked one line at a time, and that never outlives its owner.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use crate::bots::Forfeit;
use crate::limits::LINE_BYTES;

pub(super) struct Program {
    child: Child,
    requests: Sender<String>,
    /// The mutex only makes the bot shareable; it is never contended.
    replies: Mutex<Receiver<Vec<u8>>>,
}

impl Program {
    pub(super) fn start(arguments: &[String], verbose: bool) -> Result<Self, Forfeit> {
        let mut command = Command::new(&arguments[0]);
        command.args(&arguments[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if verbose { Stdio::inherit() } else { Stdio::null() });
        tether(&mut command);
        let mut child =
            command.spawn().map_err(|e| Forfeit(format!("crashed: could not start: {e}")))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((requests, inbox), (outbox, replies)) = (channel::<String>(), channel());
        let program = Self { child, requests, replies: Mutex::new(replies) };
        // Either pipe can block for ever, so a thread of their own serves them. It reads one line
        // for each request, so a flood stays in the pipe.
        let serve = move || {
            let Some((mut stdin, stdout)) = pipes else { return };
            let mut stdout = BufReader::new(stdout);
            for request in inbox {
                let mut line = Vec::new();
                // A program that has stopped reading may still have left a reply worth reporting.
                let _ = stdin.write_all(request.as_bytes());
                let read = (&mut stdout).take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
                if !matches!(read, Ok(1..)) || outbox.send(line).is_err() {
                    return;
                }
            }
        };
        std::thread::Builder::new()
            .spawn(serve)
            .map_err(|e| Forfeit(format!("crashed: could not start: {e}")))?;
        Ok(program)
    }

    /// Sends one message and waits for one line.
    pub(super) fn ask(
        &mut self,
        message: &Json,
        timeout: Duration,
        stop: &AtomicBool,
    ) -> Result<Vec<u8>, Forfeit> {
        let crashed =
            || Forfeit("crashed: it ended without replying; verbose=true shows its errors".into());
        self.requests.send(format!("{message}\n")).map_err(|_| crashed())?;
        let (replies, deadline) =
            (self.replies.get_mut().map_err(|_| crashed())?, Instant::now() + timeout);
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match replies.recv_timeout(left.min(Duration::from_millis(50))) {
                Ok(line) if line.len() > LINE_BYTES => {
                    return Err(Forfeit(format!(
                        "flooded: a reply is longer than {LINE_BYTES} bytes"
                    )));
                }
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(crashed()),
                Err(_) if left.is_zero() || stop.load(Ordering::Relaxed) => {
                    return Err(Forfeit(format!("timed out: no reply within {timeout:?}")));
                }
                Err(_) => {}
            }
        }
    }
}

/// Gives the child a process group of its own, so that its children can be ended with it. On Linux
/// it also dies if innsight is killed outright.
#[cfg(unix)]
fn tether(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    command.process_group(0);
    #[cfg(target_os = "linux")]
    // SAFETY: prctl is async-signal-safe, and the closure touches no memory.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

#[cfg(not(unix))]
fn tether(_: &mut Command) {}

impl Drop for Program {
    fn drop(&mut self) {
        #[cfg(unix)]
        // SAFETY: the child has not been waited for, so its id still names its own group.
        unsafe {
            libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL);
        }
        // These fail only if the child is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
