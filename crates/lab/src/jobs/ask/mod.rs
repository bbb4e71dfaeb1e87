//! What it costs to keep to a rule of one line. The same player meets the same deals and rivals with
//! the rule and without.

mod words;

use std::sync::Arc;

use indicatif::ProgressBar;
use innsight_core::game::Mode;
use innsight_core::input::{Entry, Value};
use innsight_core::{Error, Result, text};
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::{AnyConstraints, GameState};
use itertools::Itertools;

pub(super) use self::words::printout;
use crate::experiment::findings::Incidents;
use crate::experiment::{Arena, DealPlayed, Experiment, Metric, Shard, Workers};
use crate::report::claims::{Claim, Unknowns};
use crate::report::{Evidence, cause};
use crate::stats::{Interval, Moments};
use crate::store::Manifest;

/// The places of the two players among the bots of a trial.
pub(super) const HELD: usize = 0;
const FREE: usize = 1;
/// The most games of free play in which the breaches of a rule are counted.
const WATCHED_GAMES: u64 = 512;

/// A rule as it was typed, and its lines without their `never` or `always`.
pub(super) struct Question {
    text: String,
    lines: Vec<(Mode, Entry)>,
}

impl Question {
    /// Reads `never smuggle`, or several lines joined by `;`. A later line may leave out its first
    /// word.
    pub(super) fn read(typed: &str, table: &dyn GameState) -> Result<Self> {
        let whole = Entry::typed(&format!("`{}`", text::excerpt(typed.trim())), "", typed);
        let names = Mode::ALL.map(Mode::name);
        let mut lines: Vec<(Mode, Entry)> = Vec::new();
        for line in typed.split(';').map(str::trim).filter(|line| !line.is_empty()) {
            let (first, rest) =
                line.split_once(|c: char| c.is_whitespace() || c == '=').unwrap_or((line, ""));
            let (mode, moves) = match (text::find(first, &names), lines.last()) {
                (Some(mode), _) => (Mode::ALL[mode], rest),
                (None, Some(&(mode, _))) => (mode, line),
                (None, None) => break,
            };
            lines.push((mode, whole.with(Value::Text(moves.into()))));
        }
        if lines.is_empty() {
            return Err(whole.error(
                "a rule is `never` or `always` and then some moves, all in one pair of quotes; `innsight list` has examples",
            ));
        }
        let question = Self { text: typed.trim().into(), lines };
        question.at(table)?.unmatched().cloned().map_or(Ok(question), Err)
    }

    fn at(&self, table: &dyn GameState) -> Result<Arc<dyn AnyConstraints>> {
        let lines = self.lines.iter().map(|(mode, line)| (*mode, line));
        table.tools().constraints(&lines.collect_vec())
    }

    /// Holds `bot` to it, as well as to any rules of its own.
    pub(super) fn hold(&self, bot: &mut BotSpec) -> Result<()> {
        for (mode, line) in &self.lines {
            let own = bot.params.peek(mode.name()).map(Entry::items).unwrap_or_default();
            let all = own.iter().chain([line]).join(";");
            bot.change(vec![(mode.name().into(), line.with(Value::Text(all)))])?;
        }
        bot.name = "the player with the rule".into();
        Ok(())
    }
}

/// How often the free player does what a rule forbids.
pub(super) struct Breaches {
    games: u64,
    /// The share of its games in which it does.
    share: f64,
    per_game: f64,
}

impl Breaches {
    pub(super) fn measure(
        question: &Question,
        free: &Experiment,
        workers: &Workers<'_>,
    ) -> Result<Self> {
        let count = |game: DealPlayed<'_>| {
            let session = game.session()?;
            let constraints = question.at(session.state())?;
            let mut breaches = 0.0;
            session.each_move(|state, ply| {
                if ply.seat == game.seat() && !constraints.allowed(state).0.contains(&ply.mv) {
                    breaches += 1.0;
                }
            });
            Ok(breaches)
        };
        let games = free.games.min(WATCHED_GAMES);
        let counts = Arena::new(free)?.each_deal(0..games, workers, count)?;
        let counts: Vec<f64> = counts.into_iter().collect::<Result<_>>()?;
        Ok(Self {
            games,
            share: counts.iter().filter(|&&count| count > 0.0).count() as f64 / games as f64,
            per_game: Moments::from_iter(counts).mean(),
        })
    }

    pub(super) fn are_none(&self) -> bool {
        self.share == 0.0
    }
}

/// What a rule does to the player who keeps it.
pub(super) struct Answer {
    question: Question,
    breaches: Breaches,
    score: Claim,
    /// The mean change in the share of wins. `None` alone at the table.
    wins: Option<Interval>,
    cause: Option<String>,
    /// Whether the player keeps the rule without planning for it.
    only_obeys: bool,
    incidents: Incidents,
}

impl Answer {
    pub(super) fn measure(
        question: Question,
        breaches: Breaches,
        trial: Experiment,
        workers: &Workers<'_>,
        bar: &ProgressBar,
    ) -> Result<Self> {
        let arena = Arena::new(&trial)?;
        let findings = arena.findings(workers, bar)?;
        let only_obeys = arena.bots(0)[HELD].only_obeys();
        let evidence = Evidence {
            unknowns: Unknowns::of(&trial),
            manifest: Some(Manifest::new(trial, Shard::WHOLE, String::new())),
            findings,
            robustness: None,
            measurements: Vec::new(),
            measured: Default::default(),
            warnings: Vec::new(),
        };
        let arm = &evidence.findings.arms[0];
        let Some(score) = arm.compare(HELD, FREE, Metric::Score) else {
            let problem = format!("no game was finished with `{}`", text::excerpt(&question.text));
            let reasons = arm.incidents.warnings("that were played").join(" ");
            return Err(Error::failed(format!("{problem}. {reasons}")));
        };
        Ok(Self {
            score: Claim::new(&question.text, &question.text, &score, &evidence),
            wins: arm.compare(HELD, FREE, Metric::Win).map(|wins| wins.difference),
            cause: cause(&evidence, &score).filter(|_| score.difference.excludes_zero()),
            incidents: arm.incidents.clone(),
            only_obeys,
            question,
            breaches,
        })
    }
}
