//! The command line that repeats a run.

use innsight_core::text::shell_word;

use super::options::{Run, Source};
use crate::store::{MANIFEST, Manifest};

impl Run {
    /// The command for the whole of `run`, which these options resolved to.
    pub(super) fn command(&self, run: &Manifest) -> String {
        let is_unchanged = self.games.or(self.seed).is_none()
            && self.seats.is_none()
            && !self.changes_rules()
            && self.rulesets.is_none();
        if matches!(self.source, Source::Json(_)) && is_unchanged && !run.command.is_empty() {
            return run.command.clone();
        }
        let mut words = vec!["innsight".to_string()];
        match &self.source {
            Source::Tournament(_) => words.push("tournament".into()),
            Source::Experiment(name) => words.extend(["run".into(), shell_word(name)]),
            Source::Json(_) | Source::Definition(_) => {
                words.extend(["run", MANIFEST].map(String::from))
            }
        }
        let mut add = |flag: &str, value: &dyn ToString| {
            words.push(format!("--{flag} {}", shell_word(&value.to_string())));
        };
        if let Source::Tournament(bots) = &self.source {
            bots.iter().for_each(|bot| add("bot", bot));
        }
        self.game.iter().for_each(|game| add("game", game));
        self.table.iter().for_each(|table| add("table", table));
        self.seats.iter().for_each(|seats| add("seats", seats));
        self.field.iter().for_each(|field| add("field", field));
        self.sweep.iter().for_each(|sweep| add("sweep", sweep));
        self.positions.iter().for_each(|path| add("positions", &path.display()));
        self.rules.iter().for_each(|file| add("rules", &file.display()));
        self.set.iter().for_each(|(key, value)| add("set", &format!("{key}={value}")));
        self.rulesets.iter().for_each(|count| add("rulesets", count));
        add("games", &run.experiment.games);
        run.experiment.seed.iter().for_each(|seed| add("seed", seed));
        if self.record_decisions {
            add("record", &"decisions");
        }
        if let Some(samples) = self.sensitivity {
            words.push(format!("--samples {samples} --sensitivity"));
        }
        if let Some(margin) = self.sprt {
            words.push(format!("--sprt={margin}"));
        }
        if self.no_moves {
            words.push("--no-moves".into());
        }
        if self.no_fit {
            words.push("--no-fit".into());
        }
        if self.allow_external {
            words.push("--allow-external".into());
        }
        words.join(" ")
    }
}
