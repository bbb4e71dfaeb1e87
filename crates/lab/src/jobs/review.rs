//! Compares the decisions of a game with advice.

use std::sync::atomic::AtomicBool;

use innsight_core::Result;
use innsight_core::game::{Metric, Move};
use innsight_engine::advice::{Advice, Effort, Estimate, Question, Situation, prospects};
use innsight_engine::erased::GameState;
use serde::Serialize;

use super::replay::Replay;
use crate::catalog::Adviser;
use crate::report::advice::gap;
use crate::stats::Interval;

/// The work for each decision: a game is then reviewed in several seconds.
pub const USUAL_EFFORT: Effort = Effort::Positions(150_000);

/// The least cost of a [`Grade::Mistake`] and of a [`Grade::Blunder`]: in shares of the win, and
/// for the score, as shares of what the best move would have brought in the end.
const WIN_GRADES: [f64; 2] = [0.04, 0.1];
const SCORE_GRADES: [f64; 2] = [0.015, 0.04];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    fn of(cost: f64, [mistake, blunder]: [f64; 2]) -> Self {
        if cost >= blunder {
            Self::Blunder
        } else if cost >= mistake {
            Self::Mistake
        } else {
            Self::Inaccuracy
        }
    }

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// A move that was clearly worse than another.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Mistake {
    pub better: String,
    pub better_notation: String,
    /// In score. It is negative where the better move gives up score to win more often.
    pub cost: Interval,
    pub win_cost: Interval,
    /// Which of the two costs makes it a mistake.
    pub metric: Metric,
    pub grade: Grade,
    /// Where the better move gains, as measured.
    pub why: Option<String>,
    pub exact: bool,
}

impl Mistake {
    /// What `played` cost against the best move, if it is clearly worse.
    pub(super) fn find(advice: &Advice, played: Move) -> Option<Self> {
        let best = &advice.moves[0];
        let own = advice.moves.iter().find(|ranked| ranked.mv == played && !ranked.close);
        own.map(|own| {
            let (metric, size) = own.behind(advice.metric);
            let grade = match metric {
                Metric::Win => Grade::of(size.value, WIN_GRADES),
                Metric::Score => {
                    Grade::of(size.value / best.score.value.abs().max(1.0), SCORE_GRADES)
                }
            };
            Mistake {
                better: best.text.clone(),
                better_notation: best.notation.clone(),
                cost: own.score_behind,
                win_cost: own.win_behind,
                metric,
                grade,
                why: own.shortfall.clone(),
                exact: best.exact && own.exact,
            }
        })
    }

    pub fn size(&self) -> Interval {
        match self.metric {
            Metric::Win => self.win_cost,
            Metric::Score => self.cost,
        }
    }

    pub fn describe(&self, unit: &str) -> String {
        let cost = gap((self.metric, self.size()), self.exact, unit);
        let why = self.why.as_ref().map(|why| format!(", for {why}")).unwrap_or_default();
        format!("{}, costs {cost}. Better: {}{why}", self.grade.name(), self.better)
    }
}

pub struct Reviewer {
    pub adviser: Adviser,
    pub effort: Effort,
    pub metric: Metric,
}

impl Reviewer {
    /// The advice sees only what the player saw, so luck and hindsight do not count.
    pub(super) fn rank(
        &self,
        table: &dyn GameState,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Advice> {
        let question = Question { effort: self.effort, metric: self.metric, seed, stop };
        Situation::at(table).advise(&self.adviser.bot, &question, &mut |_| {})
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
    pub start: Estimate,
    /// The sum of what its clear mistakes cost.
    pub mistakes: Estimate,
    /// All the rest: its luck, how its rivals played, and slips too small to be sure of.
    pub luck: Estimate,
    pub end: Estimate,
}

impl Account {
    pub(super) fn of(replay: &Replay, seat: usize) -> Option<Self> {
        // Advice looks further ahead than the prospects do, and is what the costs are measured by.
        let mut own_steps = replay.steps.iter().filter(|step| step.seat == seat);
        let first = &own_steps.find_map(|step| step.advice.as_ref())?.moves[0];
        let start = Estimate { score: first.score.value, win: first.win.value };
        let end = *replay.steps.last()?.prospects.get(seat)?;
        let mut mistakes = Estimate::default();
        for mistake in replay
            .steps
            .iter()
            .filter(|step| step.seat == seat)
            .filter_map(|step| step.mistake.as_ref())
        {
            mistakes.score += mistake.cost.value;
            mistakes.win += mistake.win_cost.value;
        }
        let luck = Estimate {
            score: end.score - start.score + mistakes.score,
            win: end.win - start.win + mistakes.win,
        };
        Some(Self { seat, start, mistakes, luck, end })
    }
}
