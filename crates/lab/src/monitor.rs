//! Progress and remarks on standard error.

use std::io::Write;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

#[derive(Debug, Clone, Copy)]
pub struct Monitor {
    pub verbose: bool,
}

impl Monitor {
    pub fn say(self, message: impl std::fmt::Display) {
        if self.verbose {
            // A closed standard error must not stop a run.
            let _ = writeln!(std::io::stderr(), "{message}");
        }
    }

    /// A bar that is drawn only into a terminal, and cleared when it is dropped.
    pub fn bar(self, total: u64, what: &'static str) -> ProgressBar {
        if !self.verbose {
            return ProgressBar::hidden();
        }
        let template = "{wide_bar} {human_pos}/{human_len} {msg}, {elapsed} so far";
        ProgressBar::new(total)
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_message(what)
            .with_finish(ProgressFinish::AndClear)
    }
}
