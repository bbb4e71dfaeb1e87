//! How an external bot ends: its time to save, its failures, and signals.

use std::io::{BufRead, BufReader, Lines};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, Stdio};

use crate::desk::{Desk, assert_says};

/// A bot of protocol 2 in the shell's language, with what it does at each point of its life.
fn write_bot(desk: &Desk, on_choose: &str, on_end: &str, on_close: &str) {
    let script = format!(
        r#"
while read line; do case $line in
  *'"start"'*) echo '{{"protocol": 2}}';;
  *'"choose"'*) {on_choose}; echo '{{"move": "hold"}}';;
  *) {on_end};;
esac; done
{on_close}"#
    );
    desk.write("bot.sh", script);
}

/// A tournament with `bot.sh`, and its standard error.
struct Tournament {
    process: Child,
    said: Lines<BufReader<ChildStderr>>,
}

impl Tournament {
    fn start(desk: &Desk, parameters: &str) -> Self {
        let bots = format!("--bot 'external:command=sh bot.sh{parameters}' --bot greedy");
        let mut command =
            desk.command(&format!("tournament --game pig {bots} --games 4 --threads 1 --out a"));
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            // The tests themselves may have been started with SIGINT ignored.
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let mut process = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        Self { said: BufReader::new(process.stderr.take().unwrap()).lines(), process }
    }

    fn await_notice(&mut self) {
        let notice = self.said.find(|line| line.as_ref().unwrap().starts_with("Waiting"));
        assert_says(&notice.expect("it says that it waits").unwrap(), &["`sh bot.sh`", "Ctrl-C"]);
    }

    fn press_ctrl_c(&self) {
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(self.process.id() as libc::pid_t, libc::SIGINT) };
    }

    /// The rest of its standard error.
    #[track_caller]
    fn ends_with(mut self, status: i32) -> String {
        let said = self.said.map(Result::unwrap).collect::<Vec<_>>().join("\n");
        assert_eq!(self.process.wait().unwrap().code(), Some(status), "{said}");
        said
    }
}

#[test]
fn a_slow_save_is_waited_for_aloud() {
    let desk = Desk::new();
    write_bot(&desk, ":", ":", "sleep 7; touch saved");
    let mut run = Tournament::start(&desk, "");
    run.await_notice();
    assert!(!run.ends_with(0).contains("Warning"));
    assert!(desk.path("saved").exists());
}

#[test]
fn ctrl_c_ends_the_wait_and_keeps_the_results() {
    let desk = Desk::new();
    write_bot(&desk, ":", ":", "sleep 1000");
    let mut run = Tournament::start(&desk, "");
    run.await_notice();
    run.press_ctrl_c();
    assert_says(&run.ends_with(0), &["killed at your request"]);
    assert_eq!(desk.rows("a/summary.csv")[0]["status"], "complete");
}

#[test]
fn the_bot_of_an_interrupted_run_may_save_until_the_next_ctrl_c() {
    let desk = Desk::new();
    write_bot(&desk, "kill -INT $PPID; read line; break", ":", "sleep 1000");
    let mut run = Tournament::start(&desk, "");
    run.await_notice();
    run.press_ctrl_c();
    assert_says(&run.ends_with(130), &["killed at your request", "To resume"]);
}

#[test]
fn every_bad_ending_is_reported_once() {
    for (on_end, on_close, parameters, report) in [
        ("echo 'KeyError: wins' >&2; exit 1", ":", "", "failed (exit status: 1): KeyError: wins"),
        (":", "echo 'disk full' >&2; exit 3", "", "failed (exit status: 3): disk full"),
        (":", "sleep 1000", ",shutdown=100ms", "did not exit within 100ms"),
    ] {
        let desk = Desk::new();
        write_bot(&desk, ":", on_end, on_close);
        let said = Tournament::start(&desk, parameters).ends_with(0);
        assert_eq!(said.matches(report).count(), 1, "{said}");
        assert!(desk.rows("a/games.csv").iter().all(|row| row["forfeit"].is_empty()));
    }
}

#[test]
fn a_signal_that_reaches_the_bot_first_is_no_forfeit() {
    let then_innsight = |delay| format!("(sleep {delay}; kill -TERM $PPID) >&- 2>&- &");
    for on_choose in [
        format!("{} kill -TERM $$", then_innsight("0.5")),
        format!("{} exit 143", then_innsight("0.5")),
        // A bot that catches the signal may leave in any way.
        format!("{} echo goodbye; exit 0", then_innsight("0.01")),
    ] {
        let desk = Desk::new();
        write_bot(&desk, &on_choose, ":", ":");
        Tournament::start(&desk, "").ends_with(130);
        assert!(desk.rows("a/games.csv").is_empty(), "{on_choose}");
    }
}
