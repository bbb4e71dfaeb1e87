//! The advice on one position, as `innsight advise` and [`Match`](crate::Match) give it.

use std::time::Duration;

use innsight_core::Result;
use innsight_core::text::and_list;
use innsight_engine::advice::{Advice, Question, Ranked, Situation};
use innsight_lab::catalog::Adviser;
use innsight_lab::experiment::Workers;
use innsight_lab::grid::{Grid, number, row};
use innsight_lab::report::advice::{describe, method, verdict};
use innsight_lab::report::terminal::wrapped;
use serde_json::{Value as Json, json};

pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(2);

const COLUMNS: [&str; 13] = [
    "move", "value", "low", "high", "visits", "win", "win_low", "win_high", "close", "reason",
    "notation", "exact", "facts",
];

pub(crate) struct Advised {
    situation: Situation,
    adviser: String,
    advice: Advice,
}

impl Advised {
    pub(crate) fn ask(
        situation: Situation,
        adviser: Adviser,
        question: &Question<'_>,
        workers: &Workers<'_>,
    ) -> Result<Self> {
        let advice =
            workers.pool.install(|| situation.advise(&adviser.bot, question, &mut |_| {}))?;
        workers.check_stop()?;
        Ok(Self { situation, adviser: adviser.name, advice })
    }

    fn unit(&self) -> &'static str {
        self.situation.table().kind().unit()
    }

    fn notes(&self) -> Vec<String> {
        let Self { situation, adviser, advice } = self;
        let mut notes = situation.doubts.clone();
        notes.push(method(advice, adviser));
        if !situation.sampled.is_empty() {
            notes.push(format!("Left out, and so sampled: {}.", and_list(&situation.sampled)));
        }
        if situation.table().rules().iter().any(|rule| rule.provenance.is_uncertain()) {
            notes.push("Some rules are assumed; `innsight rules` shows which.".into());
        }
        notes.extend(situation.table().caveats());
        if !advice.is_exact() {
            notes.extend(advice.caveats.iter().cloned());
        }
        notes
    }

    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        if !self.situation.forced.is_empty() {
            let forced = self.situation.forced.join("; ");
            text += &wrapped(&format!("First, with no choice: {forced}."), "");
            text += "\n";
        }
        text += &describe(&self.advice, self.unit(), usize::MAX, |place, _| place + 1);
        text += "\n";
        text.extend(self.notes().iter().map(|note| wrapped(note, "! ")));
        text
    }

    pub(crate) fn grid(&self) -> Grid {
        Grid::new(COLUMNS, self.advice.moves.iter().map(cells))
    }

    pub(crate) fn json(&self) -> Json {
        json!({
            "moves": self.grid().to_json(),
            "exact": self.advice.is_exact(),
            "verdict": verdict(&self.advice, self.unit()),
            "forced": self.situation.forced,
            "notes": self.notes(),
            "metric": self.advice.metric,
            "bot": self.adviser,
        })
    }
}

fn cells(mv: &Ranked) -> Vec<Json> {
    row![
        mv.text,
        number(mv.score.value),
        number(mv.score.low),
        number(mv.score.high),
        mv.playouts,
        number(mv.win.value),
        number(mv.win.low),
        number(mv.win.high),
        mv.close,
        mv.reason,
        mv.notation,
        mv.exact,
        mv.facts,
    ]
}
