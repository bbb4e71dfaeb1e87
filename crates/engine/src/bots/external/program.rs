//! A child process that is spoken to one line at a time, and that never outlives its owner.

use std::cell::OnceCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdout, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use innsight_core::limits::LINE_BYTES;
use innsight_core::text;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::command::Command;
use super::grace::GracePeriod;
use super::notices::Notices;
use crate::bots::Forfeit;

/// How often a wait checks whether the run was interrupted.
const STOP_POLL: Duration = Duration::from_millis(50);
/// How often a wait checks whether the program has ended.
const EXIT_POLL: Duration = Duration::from_millis(2);
/// How long the last error of a crashed program may take to arrive.
const LAST_WORDS_WAIT: Duration = Duration::from_millis(250);
/// A program that takes longer than this to exit is waited for aloud.
const SILENT_WAIT: Duration = Duration::from_secs(1);
/// How long after a fault innsight's own signal to stop may still arrive. A program may have
/// caught that signal, and so look like any other that fails.
const SIGNAL_LAG: Duration = Duration::from_millis(200);
/// The same for a program that a signal has ended, where there is little doubt that one will.
const LONG_SIGNAL_LAG: Duration = Duration::from_secs(3);

/// How to start a program.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Launch {
    pub(super) command: Command,
    /// Whether its standard error is shown.
    pub(super) verbose: bool,
}

/// Why a program gave no line.
pub(super) enum Silence {
    /// It ended, with the last line of its standard error if that was kept.
    Crashed(Option<String>),
    TimedOut(Duration),
    Flooded,
}

impl From<Silence> for Forfeit {
    fn from(silence: Silence) -> Self {
        Self(match silence {
            Silence::Crashed(Some(words)) => format!("crashed: {words}"),
            Silence::Crashed(None) => "crashed: it ended without replying".into(),
            Silence::TimedOut(allowed) => format!("timed out: no reply within {allowed:?}"),
            Silence::Flooded => format!("flooded: a reply is longer than {LINE_BYTES} bytes"),
        })
    }
}

/// Any of its pipes can block for ever, so each has a thread of its own.
pub(super) struct Program {
    child: Box<dyn ChildWrapper>,
    /// `None` once its input is closed.
    input: Option<Sender<String>>,
    output: Option<Receiver<Vec<u8>>>,
    error_output: Receiver<String>,
    last_words: OnceCell<Option<String>>,
    /// How long it may go on after its input is closed.
    pub(super) grace: Duration,
    closed: Option<GracePeriod>,
    /// Whether a forfeit has reported its fault.
    is_blamed: bool,
    notices: Arc<Notices>,
    /// Keeps the thread that started the child alive; see [`tether`].
    _parent: Sender<()>,
}

impl Program {
    pub(super) fn start(launch: &Launch, notices: Arc<Notices>) -> io::Result<Self> {
        let mut command = CommandWrap::with_new(&launch.command.path, |command| {
            command.args(launch.command.arguments()).stdin(Stdio::piped()).stdout(Stdio::piped());
            command.stderr(if launch.verbose { Stdio::inherit() } else { Stdio::piped() });
        });
        tether(&mut command)?;

        let (input, messages) = channel::<String>();
        let (parent, released) = channel();
        let (report_start, started) = channel();
        thread::Builder::new().spawn(move || {
            let mut child = command.spawn();
            let stdin = child.as_mut().ok().and_then(|child| child.stdin().take());
            let _ = report_start.send(child);
            if let Some(mut stdin) = stdin {
                // A program that has stopped reading may still have left a reply worth reporting.
                let _ = messages.iter().try_for_each(|line| stdin.write_all(line.as_bytes()));
            }
            let _ = released.recv();
        })?;

        // No line is read before the last was taken, so a flood stays in the pipe.
        let (lines, output) = sync_channel(0);
        let (report_words, error_output) = channel();
        let mut program = Self {
            child: started.recv().map_err(io::Error::other)??,
            input: Some(input),
            output: Some(output),
            error_output,
            last_words: OnceCell::new(),
            grace: Duration::ZERO,
            closed: None,
            is_blamed: false,
            notices,
            _parent: parent,
        };
        if let Some(stdout) = program.child.stdout().take() {
            thread::Builder::new().spawn(move || pass_lines(stdout, &lines))?;
        }
        if let Some(stderr) = program.child.stderr().take() {
            thread::Builder::new()
                .spawn(move || last_line(stderr).map(|words| report_words.send(words)))?;
        }
        Ok(program)
    }

    /// Sends one line. If the program is gone, the next [`Program::receive`] says so.
    pub(super) fn send(&self, line: impl std::fmt::Display) {
        if let Some(input) = &self.input {
            let _ = input.send(format!("{line}\n"));
        }
    }

    /// Waits for one line.
    pub(super) fn receive(&self, allowed: Duration, stop: &AtomicBool) -> Result<Vec<u8>, Silence> {
        let output = self.output.as_ref().ok_or(Silence::Crashed(None))?;
        let deadline = Instant::now() + allowed;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match output.recv_timeout(left.min(STOP_POLL)) {
                Ok(line) if line.len() > LINE_BYTES => return Err(Silence::Flooded),
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Silence::Crashed(self.last_words().map(String::from)));
                }
                Err(_) if left.is_zero() || stop.load(Ordering::Relaxed) => {
                    return Err(Silence::TimedOut(allowed));
                }
                Err(_) => {}
            }
        }
    }

    /// Holds a fault against it, unless the run is being stopped. Slurm and systemd signal every
    /// process of a job, in any order, so a fault may come before `stop` is set.
    pub(super) fn blame(&mut self, timeout: Duration, stop: &AtomicBool) {
        let noticed = Instant::now();
        while !stop.load(Ordering::Relaxed) {
            let is_signalled = self.exit_status().is_some_and(is_termination);
            let lag = if is_signalled { LONG_SIGNAL_LAG } else { SIGNAL_LAG };
            if noticed.elapsed() >= lag {
                self.is_blamed = true;
                // A bot that hangs in every game must not cost each its whole time to save.
                self.grace = self.grace.min(timeout);
                return;
            }
            thread::sleep(EXIT_POLL);
        }
    }

    /// Closes its input after what was sent so far, which starts its grace period.
    pub(super) fn close(&mut self) -> &GracePeriod {
        self.input = None;
        self.output = None;
        self.closed.get_or_insert_with(GracePeriod::begin)
    }

    /// That of the program itself, whatever has become of the processes that it started.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.inner_mut().try_wait().ok().flatten()
    }

    fn last_words(&self) -> Option<&str> {
        self.last_words
            .get_or_init(|| self.error_output.recv_timeout(LAST_WORDS_WAIT).ok())
            .as_deref()
    }

    /// Lets it save and exit, and tells the user if it does not.
    fn await_exit(&mut self) {
        let mut is_announced = false;
        let status = loop {
            let period = self.close();
            let (waited, is_cancelled) = (period.elapsed(), period.is_cancelled());
            if let Some(status) = self.exit_status() {
                break status;
            }
            if is_cancelled {
                return self.notices.cancelled();
            }
            if waited >= self.grace {
                return self.notices.overran(self.grace);
            }
            if waited >= SILENT_WAIT && !is_announced {
                self.notices.waiting(self.child.id(), self.grace);
                is_announced = true;
            }
            thread::sleep(EXIT_POLL);
        };
        if !status.success() && !self.is_blamed {
            self.notices.failed(status, self.last_words());
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if !self.grace.is_zero() {
            self.await_exit();
        }
        // These fail only if the whole group is gone already.
        let _ = self.child.start_kill();
        let _ = self.child.wait();
    }
}

/// The next line, cut off one byte past the limit. `None` at the end.
fn read_line(pipe: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let read = pipe.take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
    matches!(read, Ok(1..)).then_some(line)
}

fn pass_lines(stdout: ChildStdout, lines: &SyncSender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    while let Some(line) = read_line(&mut stdout) {
        // Once nobody listens, reading on keeps a program that prints as it saves from blocking.
        let _ = lines.send(line);
    }
}

/// The last line with any text, which is where most languages name an uncaught error.
fn last_line(stderr: ChildStderr) -> Option<String> {
    let mut stderr = BufReader::new(stderr);
    let lines = std::iter::from_fn(|| read_line(&mut stderr));
    let last = lines.filter(|line| !line.trim_ascii().is_empty()).last()?;
    Some(text::inert(String::from_utf8_lossy(&last).trim()))
}

/// Whether a request to terminate has ended a process, or the process that a shell ran for it.
#[cfg(unix)]
fn is_termination(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;

    let signal = status.signal().or(status.code().map(|code| code - 128));
    matches!(signal, Some(libc::SIGHUP | libc::SIGINT | libc::SIGKILL | libc::SIGTERM))
}

#[cfg(not(unix))]
fn is_termination(_: ExitStatus) -> bool {
    false
}

/// Gives the child a process group of its own, which Ctrl-C does not reach and which is ended as a
/// whole. On Linux it also dies with the thread that started it, and so if innsight is killed.
#[cfg(unix)]
fn tether(command: &mut CommandWrap) -> io::Result<()> {
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::new(libc::SIGKILL)?);
    Ok(())
}

/// Gives the child a process group, which Ctrl-C does not reach, and a job, which is ended as a
/// whole, also if innsight is killed.
#[cfg(windows)]
fn tether(command: &mut CommandWrap) -> io::Result<()> {
    use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
    Ok(())
}
