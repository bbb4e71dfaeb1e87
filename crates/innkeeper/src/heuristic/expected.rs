//! Crowds that are partly unknown, and each colour's chance of a majority in them.

use super::simd::{Vec4, four, larger, largest, sum, sum_in_order, to_f32};
use crate::rules::{Adventurer, Bag, ByColour, Crowd};

// These were fitted to the exact odds.
/// How fast a colour's weight falls for each adventurer that it is behind, with one unknown.
const STEEPNESS: f32 = 0.25;
/// Rival colours count for less than their weight, since a tie is enough. Their share is the least
/// of two lines in the number of unknown adventurers, and a cap.
const RIVALRY_FIRST_SLOPE: f32 = 0.35;
const RIVALRY_BASE: f32 = 0.3;
const RIVALRY_SLOPE: f32 = 0.05;
const RIVALRY_CAP: f32 = 0.55;

/// Keeps the steepness finite when nothing is unknown.
const MIN_UNKNOWN: f32 = 0.001;
/// Leaves no colour with a majority at an empty pier.
const MIN_TOP_COUNT: f32 = 0.1;
/// Keeps a colour with no weight and no rivals from dividing 0 by 0.
const MIN_TOTAL: f32 = 1e-9;
/// A crowd with fewer unknown adventurers than this has none: the rest is rounding error.
pub(super) const ALL_KNOWN: f32 = 0.5;

/// The adventurers expected in a crowd, and how many of them are still unknown.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ExpectedCrowd {
    /// By colour.
    pub(super) customers: Vec4,
    pub(super) rogues: f32,
    pub(super) unknown: f32,
}

impl ExpectedCrowd {
    #[inline(always)]
    pub(super) fn known(crowd: Crowd) -> Self {
        let rogues = to_f32(crowd.count(Adventurer::Rogue));
        Self { customers: Vec4::unpack(crowd.customers()), rogues, unknown: 0.0 }
    }

    /// One adventurer from `bag`.
    #[inline(always)]
    pub(super) fn draw(bag: Bag) -> Self {
        let per_adventurer = 1.0 / to_f32(bag.total().max(1));
        Self {
            customers: Vec4::unpack(bag.customers()) * per_adventurer,
            rogues: to_f32(bag.count(Adventurer::Rogue)) * per_adventurer,
            unknown: 1.0,
        }
    }

    /// This crowd with `times` of `other`.
    #[inline(always)]
    pub(super) fn plus(self, other: Self, times: f32) -> Self {
        Self {
            customers: self.customers + times * other.customers,
            rogues: self.rogues + times * other.rogues,
            unknown: self.unknown + times * other.unknown,
        }
    }

    pub(super) fn is_known(self) -> bool {
        self.unknown < ALL_KNOWN
    }

    /// Each colour's chance of being the majority or tied for it.
    #[inline(always)]
    pub(super) fn chances(self) -> Vec4 {
        let softmax =
            Softmax::new(larger(self.customers.largest(), self.rogues).into(), self.unknown.into());
        let weights = softmax.weight(self.customers);
        softmax.chance(weights, weights.sum() + softmax.weight(self.rogues.into()))
    }
}

/// Four expected crowds, one in each lane.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FourCrowds {
    pub(super) customers: ByColour<Vec4>,
    pub(super) rogues: Vec4,
    pub(super) unknown: Vec4,
}

impl FourCrowds {
    #[inline(always)]
    pub(super) fn known(crowds: [Crowd; 4]) -> Self {
        Self {
            customers: four(|colour| count_in_each(crowds, Adventurer::at(colour))),
            rogues: count_in_each(crowds, Adventurer::Rogue),
            unknown: Vec4::ZERO,
        }
    }

    /// How many adventurers each crowd has.
    #[inline(always)]
    pub(super) fn sizes(&self) -> Vec4 {
        sum(self.customers) + self.rogues
    }

    /// Each crowd with its own number of `other`.
    #[inline(always)]
    pub(super) fn plus(&self, other: ExpectedCrowd, times: Vec4) -> Self {
        Self {
            customers: four(|colour| self.customers[colour] + times * other.customers[colour]),
            rogues: self.rogues + times * other.rogues,
            unknown: self.unknown + times * other.unknown,
        }
    }

    /// The sum of the crowds, each times its weight.
    #[inline(always)]
    pub(super) fn blend(&self, weights: Vec4) -> ExpectedCrowd {
        ExpectedCrowd {
            customers: blend(self.customers, weights),
            rogues: sum_in_order(*(weights * self.rogues)),
            unknown: sum_in_order(*(weights * self.unknown)),
        }
    }

    /// Each colour's chance, in each crowd, of being the majority or tied for it.
    #[inline(always)]
    pub(super) fn chances(&self) -> ByColour<Vec4> {
        let softmax = Softmax::new(largest(self.customers).max(self.rogues), self.unknown);
        let weights = four(|colour| softmax.weight(self.customers[colour]));
        let total = sum(weights) + softmax.weight(self.rogues);
        four(|colour| softmax.chance(weights[colour], total))
    }
}

#[inline(always)]
fn count_in_each(crowds: [Crowd; 4], kind: Adventurer) -> Vec4 {
    Vec4::counts(four(|lane| crowds[lane].count(kind)))
}

/// For each colour, the sum of its four numbers, each times its weight.
#[inline(always)]
pub(super) fn blend(values: ByColour<Vec4>, weights: Vec4) -> Vec4 {
    sum_in_order(Vec4::transpose(four(|colour| weights * values[colour])))
}

/// The chances of a majority: a softmax of the expected counts, with an eighth power in place of the
/// exponential. It is exact when nothing is unknown.
struct Softmax {
    top_count: Vec4,
    steepness: Vec4,
    rivalry: Vec4,
}

impl Softmax {
    #[inline(always)]
    fn new(top_count: Vec4, unknown: Vec4) -> Self {
        let later_rivalry = (RIVALRY_BASE + RIVALRY_SLOPE * unknown).min(RIVALRY_CAP);
        Self {
            top_count: top_count.max(MIN_TOP_COUNT),
            steepness: STEEPNESS / (unknown.max(0.0) + MIN_UNKNOWN).sqrt(),
            rivalry: (RIVALRY_FIRST_SLOPE * unknown).min(later_rivalry),
        }
    }

    #[inline(always)]
    fn weight(&self, count: Vec4) -> Vec4 {
        let base = (1.0 + self.steepness * (count - self.top_count)).max(0.0);
        let fourth = (base * base) * (base * base);
        fourth * fourth
    }

    #[inline(always)]
    fn chance(&self, weight: Vec4, total: Vec4) -> Vec4 {
        weight / (weight + self.rivalry * (total - weight) + MIN_TOTAL)
    }
}

#[cfg(test)]
mod tests {
    use innsight_core::game::{Rng, Tabletop};

    use super::*;
    use crate::rules::{Innkeeper, majority_chances};

    #[test]
    fn the_quick_chances_stay_near_the_exact_ones() {
        let game = Innkeeper::build(&Innkeeper::ruleset().unwrap(), "solo", 1).unwrap();
        let draw = ExpectedCrowd::draw(game.bag);
        let mut rng = Rng::new(5);
        for (size, open) in [(4, 0), (8, 0), (4, 1), (4, 2), (8, 2), (8, 4)] {
            let mut error = 0.0;
            for _ in 0..50 {
                let mut crowd = Crowd::default();
                for _ in open..size {
                    crowd.add(Adventurer::at(game.bag.kind_of(rng.below(game.bag.total()))), 1);
                }
                let quick = ExpectedCrowd::known(crowd).plus(draw, open as f32).chances();
                let exact = majority_chances(game.bag, crowd, open);
                error +=
                    (0..4).map(|i| (f64::from(quick[i]) - exact[i].or_tied).abs()).sum::<f64>();
            }
            let allowed = if open == 0 { 1e-4 } else { 0.06 };
            assert!(error / 200.0 < allowed, "{open} of {size} open: {}", error / 200.0);
        }
    }
}
