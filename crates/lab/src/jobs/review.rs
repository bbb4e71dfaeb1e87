//! Compares the decisions of a game with advice.

use std::sync::atomic::AtomicBool;

use innsight_core::Result;
use innsight_core::game::{Metric, Move};
use innsight_core::text::and_list;
use innsight_engine::advice::{
    Advice, Confirmed, Effort, Estimate, Gap, Grade, Order, Question, Situation, prospects,
};
use innsight_engine::erased::{GameKind, GameState};
use itertools::Itertools;
use serde::Serialize;

use super::replay::Replay;
use crate::catalog::{Adviser, ListedGame};
use crate::report::advice::gap;

/// The look-ahead for each decision, which takes a fraction of a second.
pub const USUAL_EFFORT: Effort = Effort::Positions(150_000);
/// A move that comes first after this fraction of it is looked at no further.
const GLANCE: u64 = 5;

/// A move that games to the end have shown to be worse than another.
#[derive(Debug, Clone, Serialize)]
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
    /// The greater loss has the greater key.
    #[serde(skip)]
    pub(super) key: [i64; 2],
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
        Ok(Self { finisher: game.finisher(table, &adviser)?, adviser, effort, metric })
    }

    /// The moves at `table`, ranked, and whether `played` was a mistake. They are judged by what
    /// the player saw, so luck and hindsight do not count.
    pub fn judge(
        &self,
        table: &dyn GameState,
        played: Move,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<(Advice, Option<Mistake>)> {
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
        let found = situation.confirm(&mut advice, played, &self.finisher.bot, &question)?;
        let order = Order::at(table, self.metric);
        let mistake = found.map(|found| Mistake {
            better: advice.moves[0].text.clone(),
            better_notation: advice.moves[0].notation.clone(),
            cost: cost_in_words(&found, order, table.kind()),
            key: order.key(found.loss.estimate()),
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
