//! Compares the decisions of a game with advice.

mod line;
mod notebook;

use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::game::{Metric, Move, derive_seed};
use innsight_core::text::and_list;
use innsight_core::{Error, Result, hash};
use innsight_engine::advice::{
    Advice, Confirmed, Effort, Estimate, Gap, Grade, Order, Question, Situation, prospects,
};
use innsight_engine::erased::{GameKind, GameState};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use self::line::LineMove;
use self::line::line;
pub use self::notebook::Notebook;
use super::replay::Replay;
use crate::catalog::{Adviser, ListedGame};
use crate::report::advice::gap;

/// The look-ahead for each decision, which takes a fraction of a second.
pub const USUAL_EFFORT: Effort = Effort::Positions(150_000);
/// A move that comes first after this fraction of it is looked at no further.
const GLANCE: u64 = 5;

/// A move that games to the end have shown to be worse than another.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Mistake {
    pub better: String,
    pub better_notation: String,
    /// Its score is negative where the better move gives up score to win more often.
    pub loss: Gap,
    /// The figure in which the loss is clear.
    pub metric: Metric,
    pub grade: Grade,
    /// Why the better move is better, as a sentence.
    pub why: String,
    /// The loss in words: "4.1 (2.0 to 6.2) wins in 100 and 3.3 (2.1 to 4.5) gold".
    pub cost: String,
    /// The kind of decision: "When to pass".
    pub topic: String,
    /// The better move, and one way in which the game might then have gone on.
    pub line: Vec<LineMove>,
    /// The greater loss has the greater key.
    pub(super) key: [i64; 2],
}

/// The moves of a decision, ranked, and what was wrong with the one that was played.
pub type Judged = (Advice, Option<Mistake>);

/// A decision to be judged.
#[derive(Clone, Copy)]
pub struct Decision<'a> {
    pub table: &'a dyn GameState,
    pub played: Move,
    /// One for each seat.
    pub names: &'a [String],
    /// The moves that were made before it.
    pub number: usize,
}

impl Decision<'_> {
    fn seed(&self) -> u64 {
        derive_seed(0, self.number as u64)
    }
}

impl Mistake {
    pub fn describe(&self) -> String {
        format!("{}, costs {}. Better: {}. {}", self.grade.name(), self.cost, self.better, self.why)
    }
}

/// The figure that ranks a loss, and then the score if that is lost too.
fn cost_in_words(found: &Confirmed, order: Order, game: &dyn GameKind) -> String {
    let deciding = order.deciding(&found.loss);
    let loses_score = game.has_score() && found.loss.score.low > 0.0;
    let figures = [deciding, found.metric].into_iter().chain(loses_score.then_some(Metric::Score));
    and_list(
        figures
            .unique_by(|&metric| metric as usize)
            .map(|metric| gap(&found.loss, metric, game.unit())),
    )
}

pub struct Reviewer {
    adviser: Adviser,
    /// The bot that confirms a mistake, by playing every seat to the end.
    finisher: Adviser,
    effort: Effort,
    metric: Metric,
    notebook: Notebook,
    /// The least grade that a look-ahead must suspect, for games to be played to confirm it.
    least: Grade,
}

impl Reviewer {
    /// A reviewer for games like the one at `table`.
    pub fn new(
        game: &ListedGame,
        table: &dyn GameState,
        adviser: Adviser,
        effort: Effort,
        metric: Metric,
    ) -> Result<Self> {
        let (finisher, notebook) = (game.finisher(table, &adviser)?, Notebook::default());
        Ok(Self { finisher, adviser, effort, metric, notebook, least: Grade::Inaccuracy })
    }

    /// The same, which keeps its judgements in `notebook` and finds them there again.
    pub fn with_notebook(self, notebook: Notebook) -> Self {
        Self { notebook, ..self }
    }

    /// The same, which spends no games on a move that seems less than half as bad as `grade`.
    pub fn only_from(self, grade: Grade) -> Self {
        Self { least: grade, ..self }
    }

    /// The moves of a decision, ranked, and whether the one played was a mistake. They are judged by
    /// what the player saw, so luck and hindsight do not count.
    pub fn judge(&self, decision: Decision<'_>, stop: &AtomicBool) -> Result<Judged> {
        let Decision { table, played, number, .. } = decision;
        let key = json!([
            env!("CARGO_PKG_VERSION"),
            self.adviser.spec.to_json(),
            format!("{:?} {:?} {:?}", self.effort, self.metric, self.least),
            table.rules().values(),
            table.position(table.to_move().unwrap_or(0)),
            // A game without position files is known by its scene.
            table.scene(table.to_move(), decision.names),
            played,
            number,
        ]);
        self.notebook.recall(hash::sha256(key.to_string()), || {
            let judged = self.weigh(decision, stop)?;
            // Advice that was cut short is not worth keeping.
            if stop.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(judged) }
        })
    }

    fn weigh(&self, decision: Decision<'_>, stop: &AtomicBool) -> Result<Judged> {
        let (Decision { table, played, names, .. }, seed) = (decision, decision.seed());
        let question = Question { effort: self.effort, metric: self.metric, seed, stop };
        let situation = Situation::at(table);
        if let Effort::Positions(positions) = self.effort {
            let glance = Question { effort: Effort::Positions(positions / GLANCE), ..question };
            let advice = situation.advise(&self.adviser.bot, &glance, &mut |_| {})?;
            if advice.moves[0].mv == played && advice.moves.iter().all(|ranked| ranked.is_compared)
            {
                return Ok((advice, None));
            }
        }
        let mut advice = situation.advise(&self.adviser.bot, &question, &mut |_| {})?;
        let order = Order::at(table, self.metric);
        let suspected = advice.moves.iter().find(|ranked| ranked.mv == played).map(|ranked| {
            let Estimate { score, win } = ranked.behind.estimate();
            order.grade(Estimate { score: 2.0 * score, win: 2.0 * win })
        });
        if suspected < Some(self.least) {
            return Ok((advice, None));
        }
        let found = situation.confirm(&mut advice, played, &self.finisher.bot, &question)?;
        let mistake = found.map(|found| Mistake {
            better: advice.moves[0].text.clone(),
            better_notation: advice.moves[0].notation.clone(),
            cost: cost_in_words(&found, order, table.kind()),
            key: order.key(found.loss.estimate()),
            topic: table.topic(played, advice.moves[0].mv),
            line: line(table, advice.moves[0].mv, &self.finisher.bot, names, seed),
            loss: found.loss,
            metric: found.metric,
            grade: found.grade,
            why: found.why,
        });
        Ok((advice, mistake))
    }

    /// What the marks of a review rest on, in sentences.
    pub(super) fn method(&self) -> Vec<String> {
        let method = format!(
            "A move is marked only if it is solved, or if games that {} played to the end confirm it. Smaller slips go unmarked.",
            self.finisher.name
        );
        [method].into_iter().chain(self.adviser.bot.untrained().map(ToString::to_string)).collect()
    }

    /// What each seat can expect at `table`. Empty if the bot has no opinion. With a `viewer`, it
    /// gives away nothing that the viewer may not know.
    pub(super) fn prospects(&self, table: &dyn GameState, viewer: Option<usize>) -> Vec<Estimate> {
        let mut table = table.copy();
        if let Some(seat) = viewer {
            table.resample(seat, 0);
        }
        prospects(&*table, &self.adviser.bot, 0, &AtomicBool::new(false)).unwrap_or_default()
    }
}

/// How a seat got from what it could expect at its first decision to what it had at the end.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Account {
    pub seat: usize,
    /// The figure that the seat was reviewed by.
    pub metric: Metric,
    pub start: Estimate,
    /// The sum of what its clear mistakes cost.
    pub mistakes: Estimate,
    /// All the rest: its luck, how its rivals played, and slips too small to be sure of.
    pub luck: Estimate,
    pub end: Estimate,
}

impl Account {
    pub(super) fn of(replay: &Replay, seat: usize) -> Option<Self> {
        // Advice looks further ahead than the prospects do.
        let mut own_steps = replay.steps.iter().filter(|step| step.seat == seat);
        let advice = own_steps.find_map(|step| step.advice.as_ref())?;
        let start = advice.moves[0].estimate();
        let end = *replay.steps.last()?.prospects.get(seat)?;
        let mut mistakes = Estimate::default();
        for mistake in replay
            .steps
            .iter()
            .filter(|step| step.seat == seat)
            .filter_map(|step| step.mistake.as_ref())
        {
            mistakes.score += mistake.loss.score.value;
            mistakes.win += mistake.loss.win.value;
        }
        let luck = Estimate {
            score: end.score - start.score + mistakes.score,
            win: end.win - start.win + mistakes.win,
        };
        Some(Self { seat, metric: advice.metric, start, mistakes, luck, end })
    }
}
