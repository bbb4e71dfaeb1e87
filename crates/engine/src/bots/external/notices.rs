//! What the user is told about a program outside its games, where no forfeit can say it.

use std::collections::HashSet;
use std::io::Write;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::time::Duration;

use super::command::Command;
use super::lock;

/// Writes to standard error, for all the processes of one command.
pub(super) struct Notices {
    command: String,
    /// A fault that comes in every game is worth one line.
    said: Mutex<HashSet<String>>,
}

impl Notices {
    pub(super) fn of(command: &Command) -> Self {
        Self { command: command.to_string(), said: Mutex::default() }
    }

    pub(super) fn waiting(&self, process: u32, allowed: Duration) {
        say(&format!(
            "Waiting up to {allowed:?} for the bot `{}` (process {process}) to save and exit. Ctrl-C ends it now.",
            self.command
        ));
    }

    pub(super) fn failed(&self, status: ExitStatus, last_words: Option<&str>) {
        let words = last_words.map(|words| format!(": {words}")).unwrap_or_default();
        self.warn(&format!(
            "failed ({status}){words}\nWhat it had not saved is lost, and a new process plays any further game."
        ));
    }

    pub(super) fn overran(&self, allowed: Duration) {
        self.warn(&format!(
            "was killed, as it did not exit within {allowed:?}. What it was saving may be incomplete."
        ));
    }

    pub(super) fn cancelled(&self) {
        self.warn("was killed at your request. What it was saving may be incomplete.");
    }

    fn warn(&self, event: &str) {
        if lock(&self.said).insert(event.into()) {
            say(&format!("Warning: the bot `{}` {event}", self.command));
        }
    }
}

fn say(message: &str) {
    // A closed standard error must not stop a run.
    let _ = writeln!(std::io::stderr(), "{message}");
}
