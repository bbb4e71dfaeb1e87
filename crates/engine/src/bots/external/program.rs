//! A child process that is spoken to one line at a time, and that never outlives its owner.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdout, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use innsight_core::limits::LINE_BYTES;
use innsight_core::text;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::bots::Forfeit;

/// How often a wait checks whether the run was interrupted.
const STOP_POLL: Duration = Duration::from_millis(50);
/// How often a wait checks whether the program has ended.
const EXIT_POLL: Duration = Duration::from_millis(2);
/// How long the last error of a crashed program may take to arrive.
const LAST_WORDS_WAIT: Duration = Duration::from_millis(250);

/// How to start a program.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Launch {
    /// The program and its arguments. Never empty.
    pub(super) arguments: Vec<String>,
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
    last_words: Receiver<String>,
    /// How long it may go on after its input is closed.
    pub(super) grace: Duration,
    closed_at: Option<Instant>,
    /// Keeps the thread that started the child alive; see [`tether`].
    _parent: Sender<()>,
}

impl Program {
    pub(super) fn start(launch: &Launch) -> io::Result<Self> {
        let mut command = CommandWrap::with_new(&launch.arguments[0], |command| {
            command.args(&launch.arguments[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
            command.stderr(if launch.verbose { Stdio::inherit() } else { Stdio::piped() });
        });
        tether(&mut command);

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
        let (report_words, last_words) = channel();
        let mut program = Self {
            child: started.recv().map_err(io::Error::other)??,
            input: Some(input),
            output: Some(output),
            last_words,
            grace: Duration::ZERO,
            closed_at: None,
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
                    let words = self.last_words.recv_timeout(LAST_WORDS_WAIT).ok();
                    return Err(Silence::Crashed(words));
                }
                Err(_) if left.is_zero() || stop.load(Ordering::Relaxed) => {
                    return Err(Silence::TimedOut(allowed));
                }
                Err(_) => {}
            }
        }
    }

    /// Closes its input after what was sent so far, which starts its grace period.
    pub(super) fn close(&mut self) -> Instant {
        self.input = None;
        self.output = None;
        *self.closed_at.get_or_insert_with(Instant::now)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if !self.grace.is_zero() {
            let closed_at = self.close();
            while closed_at.elapsed() < self.grace && matches!(self.child.try_wait(), Ok(None)) {
                thread::sleep(EXIT_POLL);
            }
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

/// Gives the child a process group or job of its own, so that its children are ended with it. On
/// Linux it also dies with the thread that started it, and so if innsight is killed outright.
fn tether(command: &mut CommandWrap) {
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    // SAFETY: prctl is async-signal-safe, and the closure touches no memory.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command.command_mut(), || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}
