//! Paired differences and their verdicts.

use std::sync::Arc;

use super::ArmLayout;
use super::deal::{Differences, PerMetric};
use crate::experiment::Metric;
use crate::stats::{Interval, Moments, holm};

const ALPHA: f64 = 0.05;
/// With fewer deals a ratio of variances is mostly noise.
const MIN_DEALS_FOR_GAIN: u64 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    A,
    B,
    Undecided,
}

impl Verdict {
    pub(crate) const ALL: [Self; 3] = [Self::A, Self::B, Self::Undecided];
    pub(crate) const NAMES: [&str; 3] = ["a", "b", "undecided"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn reversed(self) -> Self {
        [Self::B, Self::A, Self::Undecided][self as usize]
    }
}

/// Bot `a` minus bot `b` in one arm or, in a contrast, bot `a` minus itself in the control arm.
#[derive(Debug, Clone)]
pub struct Comparison {
    pub a: usize,
    pub b: usize,
    pub metric: Metric,
    pub difference: Interval,
    pub p_adjusted: f64,
    pub verdict: Verdict,
    /// If undecided: the further games in the arm that would settle a difference of this size.
    pub more_games: Option<u64>,
    /// The variance that independent games would have had, over the paired one.
    pub pairing_gain: Option<f64>,
    by_deal: Moments,
    /// The same under each drawn ruleset. Empty under the given rules.
    pub(crate) by_ruleset: Arc<[Moments]>,
    /// The same difference in each numeric measure.
    measures: Arc<[Moments]>,
}

impl Comparison {
    /// One comparison for each metric that has deals, all still awaiting [`judge`]. `unpaired` has
    /// the variances that independent games would have had.
    pub(super) fn each(
        (a, b): (usize, usize),
        arm: &ArmLayout,
        differences: &Differences,
        widening: f64,
        unpaired: PerMetric<f64>,
    ) -> Vec<Self> {
        let measures: Arc<[Moments]> =
            differences.measures.iter().map(|moments| moments.widened(widening)).collect();
        // Alone at the table everyone wins, so only the score is compared.
        let metrics = if arm.seats == 1 { &[Metric::Score][..] } else { &Metric::ALL };
        let comparisons = metrics.iter().map(|&metric| {
            let paired = differences.metrics[metric as usize];
            let gain = unpaired[metric as usize] / paired.standard_error().powi(2);
            let has_gain = gain.is_finite() && gain > 0.0 && paired.count() >= MIN_DEALS_FOR_GAIN;
            let by_deal = paired.widened(widening);
            Self {
                a,
                b,
                metric,
                difference: match metric {
                    Metric::Score => by_deal.interval(),
                    Metric::Win => by_deal.rate_difference_interval(),
                },
                p_adjusted: 1.0,
                verdict: Verdict::Undecided,
                more_games: None,
                pairing_gain: has_gain.then_some(gain),
                by_deal,
                by_ruleset: differences
                    .by_ruleset
                    .iter()
                    .map(|each| each[metric as usize])
                    .collect(),
                measures: measures.clone(),
            }
        });
        comparisons.filter(|c| c.by_deal.count() > 0).collect()
    }

    pub fn is_significant(&self) -> bool {
        self.verdict != Verdict::Undecided
    }

    /// The difference as it is shown, with win rates in percentage points.
    pub(crate) fn shown(&self) -> Interval {
        self.difference.scaled(if self.metric == Metric::Win { 100.0 } else { 1.0 })
    }

    /// The difference in the numeric measure in that place.
    pub(super) fn measure(&self, place: usize) -> Option<Interval> {
        self.measures.get(place).map(Moments::interval)
    }

    /// The same comparison, from b's side.
    pub fn reversed(&self) -> Self {
        Self {
            a: self.b,
            b: self.a,
            difference: self.difference.scaled(-1.0),
            verdict: self.verdict.reversed(),
            by_ruleset: self.by_ruleset.iter().map(Moments::negated).collect(),
            measures: self.measures.iter().map(Moments::negated).collect(),
            ..self.clone()
        }
    }

    /// The same comparison, from the side that is ahead.
    pub(crate) fn ahead_first(&self) -> Self {
        if self.difference.value < 0.0 { self.reversed() } else { self.clone() }
    }

    /// The deals that would give an interval of `half_width` on either side.
    pub(crate) fn deals_for(&self, half_width: f64) -> f64 {
        self.by_deal.count() as f64 * (self.difference.half_width() / half_width).powi(2)
    }
}

/// Gives the verdicts of one family of comparisons, with Holm's correction.
pub(super) fn judge<'a>(family: impl IntoIterator<Item = &'a mut Comparison>, games_per_deal: f64) {
    let family: Vec<_> = family.into_iter().collect();
    let adjusted = holm(&family.iter().map(|c| c.by_deal.p_value()).collect::<Vec<_>>());
    let undecided = adjusted.iter().filter(|&&p| p >= ALPHA).count();
    for (comparison, p) in family.into_iter().zip(adjusted) {
        comparison.p_adjusted = p;
        if p < ALPHA {
            comparison.verdict =
                if comparison.difference.value > 0.0 { Verdict::A } else { Verdict::B };
        } else {
            let deals = comparison.by_deal.more_needed(ALPHA / undecided as f64);
            comparison.more_games = deals.map(|deals| (deals * games_per_deal).ceil() as u64);
        }
    }
}
