//! Crowds that are partly unknown, and each colour's chance of leading them.

use super::lanes::{Lanes, four, larger, largest, real, sum};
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
/// Keeps every colour from leading at an empty pier.
const MIN_LEAD: f32 = 0.1;
/// Keeps a colour with no weight and no rivals from dividing 0 by 0.
const MIN_TOTAL: f32 = 1e-9;
/// Less than one unknown adventurer is none, but for rounding.
pub(super) const ALL_KNOWN: f32 = 0.5;

/// The adventurers expected in a crowd, and how many of them are still unknown.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Expected {
    /// By colour.
    pub(crate) customers: Lanes,
    pub(crate) rogues: f32,
    pub(crate) unknown: f32,
}

impl Expected {
    #[inline(always)]
    pub(crate) fn known(crowd: Crowd) -> Self {
        let rogues = real(crowd.count(Adventurer::Rogue));
        Self { customers: Lanes::unpack(crowd.customers()), rogues, unknown: 0.0 }
    }

    /// One adventurer from `bag`.
    #[inline(always)]
    pub(crate) fn draw(bag: Bag) -> Self {
        let per_adventurer = 1.0 / real(bag.total().max(1));
        Self {
            customers: Lanes::unpack(bag.customers()) * per_adventurer,
            rogues: real(bag.count(Adventurer::Rogue)) * per_adventurer,
            unknown: 1.0,
        }
    }

    /// This crowd with `times` of `other`.
    #[inline(always)]
    pub(crate) fn plus(self, other: Self, times: f32) -> Self {
        Self {
            customers: self.customers + times * other.customers,
            rogues: self.rogues + times * other.rogues,
            unknown: self.unknown + times * other.unknown,
        }
    }

    pub(crate) fn is_known(self) -> bool {
        self.unknown < ALL_KNOWN
    }

    /// Each colour's chance of being the majority or tied for it.
    #[inline(always)]
    pub(crate) fn chances(self) -> Lanes {
        let race =
            Race::new(larger(self.customers.largest(), self.rogues).into(), self.unknown.into());
        let weights = race.weight(self.customers);
        race.chance(weights, weights.sum() + race.weight(self.rogues.into()))
    }
}

/// Four expected crowds, one in each lane.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Crowds {
    pub(super) customers: ByColour<Lanes>,
    pub(super) rogues: Lanes,
    pub(super) unknown: Lanes,
}

impl Crowds {
    #[inline(always)]
    pub(super) fn known(crowds: [Crowd; 4]) -> Self {
        let counts = |kind: Adventurer| Lanes::counts(four(|lane| crowds[lane].count(kind)));
        Self {
            customers: four(|colour| counts(Adventurer::at(colour))),
            rogues: counts(Adventurer::Rogue),
            unknown: Lanes::ZERO,
        }
    }

    /// How many adventurers each crowd has.
    #[inline(always)]
    pub(super) fn sizes(&self) -> Lanes {
        sum(self.customers) + self.rogues
    }

    /// Each crowd with its own number of `other`.
    #[inline(always)]
    pub(super) fn plus(&self, other: Expected, times: Lanes) -> Self {
        Self {
            customers: four(|colour| self.customers[colour] + times * other.customers[colour]),
            rogues: self.rogues + times * other.rogues,
            unknown: self.unknown + times * other.unknown,
        }
    }

    /// The sum of the crowds, each times its weight.
    #[inline(always)]
    pub(super) fn blend(&self, weights: Lanes) -> Expected {
        Expected {
            customers: blend(self.customers, weights),
            rogues: in_order(*(weights * self.rogues)),
            unknown: in_order(*(weights * self.unknown)),
        }
    }

    /// Each colour's chance, in each crowd, of being the majority or tied for it.
    #[inline(always)]
    pub(super) fn chances(&self) -> ByColour<Lanes> {
        let race = Race::new(largest(self.customers).max(self.rogues), self.unknown);
        let weights = four(|colour| race.weight(self.customers[colour]));
        let total = sum(weights) + race.weight(self.rogues);
        four(|colour| race.chance(weights[colour], total))
    }
}

/// For each colour, the sum of its four numbers, each times its weight.
#[inline(always)]
pub(super) fn blend(values: ByColour<Lanes>, weights: Lanes) -> Lanes {
    in_order(Lanes::transpose(four(|colour| weights * values[colour])))
}

/// The sum from left to right.
#[inline(always)]
pub(super) fn in_order<T: std::ops::Add<Output = T>>([a, b, c, d]: [T; 4]) -> T {
    a + b + c + d
}

/// The race for a majority: a softmax of the expected counts, with an eighth power in place of the
/// exponential. It is exact when nothing is unknown.
struct Race {
    lead: Lanes,
    steepness: Lanes,
    rivalry: Lanes,
}

impl Race {
    #[inline(always)]
    fn new(lead: Lanes, unknown: Lanes) -> Self {
        let later_rivalry = (RIVALRY_BASE + RIVALRY_SLOPE * unknown).min(RIVALRY_CAP);
        Self {
            lead: lead.max(MIN_LEAD),
            steepness: STEEPNESS / (unknown.max(0.0) + MIN_UNKNOWN).sqrt(),
            rivalry: (RIVALRY_FIRST_SLOPE * unknown).min(later_rivalry),
        }
    }

    #[inline(always)]
    fn weight(&self, count: Lanes) -> Lanes {
        let base = (1.0 + self.steepness * (count - self.lead)).max(0.0);
        let fourth = (base * base) * (base * base);
        fourth * fourth
    }

    #[inline(always)]
    fn chance(&self, weight: Lanes, total: Lanes) -> Lanes {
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
        let draw = Expected::draw(game.bag);
        let mut rng = Rng::new(5);
        for (size, open) in [(4, 0), (8, 0), (4, 1), (4, 2), (8, 2), (8, 4)] {
            let mut error = 0.0;
            for _ in 0..50 {
                let mut crowd = Crowd::default();
                for _ in open..size {
                    crowd.add(Adventurer::at(game.bag.kind_of(rng.below(game.bag.total()))), 1);
                }
                let quick = Expected::known(crowd).plus(draw, open as f32).chances();
                let exact = majority_chances(game.bag, crowd, open);
                error += (0..4).map(|i| (f64::from(quick[i]) - exact[i].leads).abs()).sum::<f64>();
            }
            let allowed = if open == 0 { 1e-4 } else { 0.06 };
            assert!(error / 200.0 < allowed, "{open} of {size} open: {}", error / 200.0);
        }
    }
}
