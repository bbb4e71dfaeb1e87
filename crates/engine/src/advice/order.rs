//! The one order of moves. It ranks them, says what one loses against another, and grades that.
//!
//! The share of the win comes first and the score second, or the other way round.

use innsight_core::game::Metric;
use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::erased::GameState;
use crate::search::solver::EPSILON;
use crate::stats::Interval;

/// Estimated shares of the win are given to this step, and the score decides between equal ones.
pub(super) const WIN_STEP: f64 = 0.001;
/// The least loss of a [`Grade::Mistake`] and of a [`Grade::Blunder`]: in shares of the win, and
/// in spreads of the score.
const WIN_GRADES: [f64; 2] = [0.04, 0.1];
const SCORE_GRADES: [f64; 2] = [0.15, 0.4];

/// How bad a move is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "these are the usual words of chess annotation")]
pub enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// One move's figures less another's.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Gap {
    /// In the mover's final score.
    pub score: Interval,
    /// In its share of the win.
    pub win: Interval,
    /// In its score less its best rival's.
    #[serde(skip)]
    pub(super) margin: Interval,
    /// Whether both moves are solved.
    pub exact: bool,
}

impl Gap {
    /// The gap in one of the two figures.
    pub fn of(&self, metric: Metric) -> Interval {
        [self.score, self.win][metric as usize]
    }

    /// The two estimates, without their intervals.
    pub fn estimate(&self) -> Estimate {
        Estimate { score: self.score.value, win: self.win.value }
    }

    /// Whether the gap in wins is known to be too small to rank by.
    pub(super) fn is_level_in_wins(&self) -> bool {
        let least = if self.exact { EPSILON } else { WIN_STEP };
        self.win.high < least && self.win.low > -least
    }
}

/// How the moves of one game are ordered.
#[derive(Debug, Clone, Copy)]
pub struct Order {
    /// What comes first.
    pub metric: Metric,
    /// The spread of the game's scores, which is the same in all its positions.
    spread: f64,
}

/// Whether an estimate is above zero, with its interval made `widening` times as wide.
pub(super) fn is_positive(figure: Interval, widening: f64) -> bool {
    figure.value > widening * figure.half_width() + EPSILON
}

impl Order {
    /// The order at `table`. A lone seat always plays for its score.
    pub fn at(table: &dyn GameState, metric: Metric) -> Self {
        let metric = if table.seats() == 1 { Metric::Score } else { metric };
        Self { metric, spread: table.spread().into() }
    }

    /// What moves, and losses, are sorted by. Exact values that differ by rounding alone get the
    /// same key.
    pub fn key(self, Estimate { score, win }: Estimate) -> [i64; 2] {
        let [score, win] = [score, win].map(|figure| (figure / (100.0 * EPSILON)).round() as i64);
        match self.metric {
            Metric::Win => [win, score],
            Metric::Score => [score, win],
        }
    }

    /// The first figure in which the two moves of `gap` differ.
    pub fn deciding(self, gap: &Gap) -> Metric {
        let second = Metric::ALL[1 - self.metric as usize];
        match self.key(gap.estimate()) {
            [0, rest] if rest != 0 => second,
            _ => self.metric,
        }
    }

    /// The figure in which the first move of `gap` is clearly better, if there is one.
    ///
    /// Wins are far noisier than scores. So a move that seems to win no more often is also clearly
    /// worse if it loses much score, and as clearly loses ground to the best rival.
    pub(super) fn clearly_better(self, gap: &Gap, widening: f64) -> Option<Metric> {
        if self.key(gap.estimate()) <= [0, 0] {
            return None;
        }
        let deciding = self.deciding(gap);
        let is_level = gap.is_level_in_wins();
        let is_decided = match (self.metric, deciding) {
            (Metric::Win, Metric::Win) => !is_level,
            (Metric::Win, Metric::Score) => is_level,
            (Metric::Score, Metric::Score) => true,
            (Metric::Score, Metric::Win) => gap.exact,
        };
        if is_decided && is_positive(gap.of(deciding), widening) {
            return Some(deciding);
        }
        let is_large =
            gap.score.value >= SCORE_GRADES[0] * self.spread && is_positive(gap.margin, widening);
        (is_positive(gap.score, widening) && (is_level || is_large)).then_some(Metric::Score)
    }

    /// Whether a loss would be lost in the noise of the games that a review can afford.
    pub(super) fn is_too_small_to_confirm(self, loss: Estimate) -> bool {
        const LEAST_WINS: f64 = 0.005;
        self.metric == Metric::Win
            && loss.win < LEAST_WINS
            && loss.score < SCORE_GRADES[0] * self.spread
    }

    /// The grade of a loss. It never falls as the loss's [key](Order::key) rises.
    pub fn grade(self, loss: Estimate) -> Grade {
        let (size, [mistake, blunder]) = match self.metric {
            Metric::Win => (loss.win, WIN_GRADES),
            Metric::Score => (loss.score / self.spread, SCORE_GRADES),
        };
        if size + EPSILON >= blunder {
            Grade::Blunder
        } else if size + EPSILON >= mistake {
            Grade::Mistake
        } else {
            Grade::Inaccuracy
        }
    }
}

/// An estimated share of the win, or a difference of two, rounded to [`WIN_STEP`].
pub(super) fn rounded(win: Interval) -> Interval {
    let value = (win.value / WIN_STEP).round() * WIN_STEP;
    Interval { value, low: win.low.min(value), high: win.high.max(value) }
}

#[cfg(test)]
mod tests {
    use innsight_core::game::Rng;

    use super::*;

    #[test]
    fn a_greater_loss_never_has_a_milder_grade() {
        let mut rng = Rng::new(1);
        for metric in Metric::ALL {
            let order = Order { metric, spread: 28.0 };
            let mut losses: Vec<Estimate> = (0..2_000)
                .map(|_| Estimate {
                    score: 30.0 * rng.unit(),
                    win: f64::from(rng.below(150)) * WIN_STEP,
                })
                .collect();
            losses.sort_by_key(|&loss| order.key(loss));
            let mut grades: Vec<Grade> = losses.iter().map(|&loss| order.grade(loss)).collect();
            grades.dedup();
            assert_eq!(grades, [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder]);
        }
    }

    #[test]
    fn a_large_loss_of_score_is_clear_though_the_wins_are_in_doubt() {
        let order = Order { metric: Metric::Win, spread: 10.0 };
        let gap = |score: f64, win: f64| Gap {
            score: Interval::around(score, 0.5),
            margin: Interval::around(score, 0.5),
            win: Interval::around(win, 0.2),
            exact: false,
        };
        assert_eq!(order.clearly_better(&gap(45.0, 0.0), 1.0), Some(Metric::Score));
        assert_eq!(order.clearly_better(&gap(1.0, 0.0), 1.0), None);
        assert_eq!(order.clearly_better(&gap(45.0, -0.01), 1.0), None);
        assert_eq!(order.clearly_better(&gap(-5.0, 0.3), 1.0), Some(Metric::Win));
    }
}
