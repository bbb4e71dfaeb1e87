//! A quick forecast of tonight's piers, from the boats and the bag.

use super::lanes::{Lanes, each, larger, largest, real, smaller, sum};
use crate::games::innkeeper::rules::{
    Adventurer, Boat, ByBoat, ByPier, BySide, Crowd, Innkeeper, Pier, Side, State,
};

// The constants of `Expected::chances`, fitted to the exact odds.
/// How fast a colour's weight falls for each adventurer that it is behind, with one unknown.
const STEEPNESS: f32 = 0.25;
/// Keeps the steepness finite when nothing is unknown.
const LEAST_UNKNOWN: f32 = 0.001;
/// Keeps every colour from leading at an empty pier.
const LEAST_LEAD: f32 = 0.1;
/// Rival colours count for less than their weight, since a tie is enough. Their share is the least
/// of two lines in the number of unknown adventurers, and a cap.
const RIVALRY_FIRST_SLOPE: f32 = 0.35;
const RIVALRY_BASE: f32 = 0.3;
const RIVALRY_SLOPE: f32 = 0.05;
const RIVALRY_CAP: f32 = 0.55;
/// Keeps a colour with no weight and no rivals from dividing 0 by 0.
const LEAST_TOTAL: f32 = 1e-9;

/// A boat's chance to dock is in inverse proportion to its open places plus this.
const DOCKING_SLACK: f32 = 0.2;
/// Not knowing which boat will come is about as bad as this many more unknown adventurers.
const UNKNOWN_BOAT: f32 = 1.0;

/// The adventurers expected in a crowd, and how many of them are still unknown.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Expected {
    pub(crate) customers: Lanes,
    pub(crate) rogues: f32,
    pub(crate) unknown: f32,
}

impl Expected {
    #[inline]
    pub(crate) fn known(crowd: Crowd) -> Self {
        Self {
            customers: each(|colour| real(crowd.count(colour))),
            rogues: real(crowd.count(Adventurer::Rogue)),
            unknown: 0.0,
        }
    }

    /// This crowd with `times` of `other`.
    #[inline]
    pub(crate) fn plus(self, other: Self, times: f32) -> Self {
        Self {
            customers: each(|colour| self.customers[colour] + times * other.customers[colour]),
            rogues: self.rogues + times * other.rogues,
            unknown: self.unknown + times * other.unknown,
        }
    }

    /// Whether the crowd is known, but for rounding.
    #[inline]
    pub(crate) fn is_known(self) -> bool {
        self.unknown < 0.5
    }

    /// Each colour's chance of being the majority or tied for it. This is a softmax, with an eighth
    /// power in place of the exponential. It is exact when nothing is unknown.
    #[inline]
    pub(crate) fn chances(self) -> Lanes {
        let most = larger(larger(largest(self.customers), self.rogues), LEAST_LEAD);
        let steepness = STEEPNESS / (larger(self.unknown, 0.0) + LEAST_UNKNOWN).sqrt();
        let weight = |count: f32| {
            let base = larger(1.0 + steepness * (count - most), 0.0);
            let fourth = (base * base) * (base * base);
            fourth * fourth
        };
        let weights = self.customers.map(weight);
        let total = sum(weights) + weight(self.rogues);
        let rivalry = smaller(
            RIVALRY_FIRST_SLOPE * self.unknown,
            smaller(RIVALRY_BASE + RIVALRY_SLOPE * self.unknown, RIVALRY_CAP),
        );
        weights.map(|own| own / (own + rivalry * (total - own) + LEAST_TOTAL))
    }
}

/// Tonight's piers, as far as they can be told.
#[derive(Debug, Clone)]
pub(crate) struct Forecast {
    /// One adventurer from the bag.
    pub(crate) draw: Expected,
    /// Each boat at sea, once full.
    pub(crate) boats: ByBoat<Expected>,
    /// Each boat's chance of taking any one free berth of its side.
    pub(crate) share: ByBoat<f32>,
    /// The boat that takes a free berth, on each side.
    pub(crate) sides: BySide<Expected>,
    pub(crate) piers: ByPier<Expected>,
    /// Each colour's chance of being the guest.
    pub(crate) chances: ByPier<Lanes>,
}

impl Forecast {
    #[inline]
    fn docked(state: &State) -> Self {
        let per_adventurer = 1.0 / real(state.bag.total().max(1));
        let draw = Expected {
            customers: each(|colour| real(state.bag.count(colour)) * per_adventurer),
            rogues: real(state.bag.count(Adventurer::Rogue)) * per_adventurer,
            unknown: 1.0,
        };
        Self {
            draw,
            boats: Default::default(),
            share: Default::default(),
            sides: Default::default(),
            piers: state.piers.map(Expected::known),
            chances: Default::default(),
        }
    }

    /// From the docked boats and the bag, without a look at the boats at sea.
    pub(crate) fn from_piers(game: &Innkeeper, state: &State) -> Self {
        let mut forecast = Self::docked(state);
        for berth in state.free_berths.iter() {
            let pier = &mut forecast.piers[berth.pier()];
            *pier = pier.plus(forecast.draw, real(game.places));
        }
        forecast.chances = forecast.piers.map(Expected::chances);
        forecast
    }

    /// From everything on the table. Fuller boats are likelier to dock.
    #[inline]
    pub(crate) fn from_boats(game: &Innkeeper, state: &State) -> Self {
        let mut forecast = Self::docked(state);
        for side in Side::ALL {
            forecast.add_side(game, state, side);
        }
        forecast.chances[Pier::Plaza] = forecast.piers[Pier::Plaza].chances();
        forecast
    }

    /// Works out the boats of `side`, its outer pier, and what it sends to the Plaza.
    #[inline(always)]
    fn add_side(&mut self, game: &Innkeeper, state: &State, side: Side) {
        let outer = side.outer_berth().pier();
        let outer_is_free = state.free_berths.contains(side.outer_berth());
        let boats = state.at_sea & side.boats();
        let mut total = 0.0;
        for boat in boats.iter() {
            let open = real(game.places - state.boats[boat].total());
            self.boats[boat] = Expected::known(state.boats[boat]).plus(self.draw, open);
            self.share[boat] = 1.0 / (open + DOCKING_SLACK);
            total += self.share[boat];
        }
        for boat in boats.iter() {
            let share = self.share[boat] / total;
            self.share[boat] = share;
            self.sides[side] = self.sides[side].plus(self.boats[boat], share);
            if outer_is_free {
                let chances = self.boats[boat].chances();
                self.chances[outer] = each(|c| self.chances[outer][c] + share * chances[c]);
            }
        }
        self.sides[side].unknown += UNKNOWN_BOAT;
        if outer_is_free {
            self.piers[outer] = self.sides[side];
        } else {
            self.chances[outer] = self.piers[outer].chances();
        }
        if state.free_berths.contains(side.plaza_berth()) {
            self.piers[Pier::Plaza] = self.piers[Pier::Plaza].plus(self.sides[side], 1.0);
        }
    }

    /// `boat`, once full, with `kind` in one of its open places.
    #[inline]
    pub(crate) fn boat_with(&self, boat: Boat, kind: Adventurer) -> Expected {
        let mut one = Crowd::default();
        one.add(kind, 1);
        self.boats[boat].plus(Expected::known(one), 1.0).plus(self.draw, -1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rng, Tabletop};
    use crate::games::innkeeper::rules::majority_chances;

    #[test]
    fn the_quick_chances_stay_near_the_exact_ones() {
        let game = Innkeeper::build(&Innkeeper::ruleset().unwrap(), "solo", 1).unwrap();
        let draw = Forecast::docked(&game.bare_state(0)).draw;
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
