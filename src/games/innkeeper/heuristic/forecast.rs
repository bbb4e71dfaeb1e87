//! A quick forecast of tonight's piers, from the boats and the bag.

use crate::games::innkeeper::colour::{Colour, PLAZA, ones};
use crate::games::innkeeper::crowd::Crowd;
use crate::games::innkeeper::rules::Innkeeper;
use crate::games::innkeeper::state::State;

/// A number for each customer colour.
pub(super) type ByColour = [f32; 4];

#[inline]
pub(super) fn each(value: impl FnMut(usize) -> f32) -> ByColour {
    std::array::from_fn(value)
}

/// The larger of two numbers, without the cost of `f32::max`'s care for NaN.
#[inline]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub(super) fn largest(values: ByColour) -> f32 {
    larger(larger(values[0], values[1]), larger(values[2], values[3]))
}

#[inline]
pub(super) fn sum(values: ByColour) -> f32 {
    (values[0] + values[1]) + (values[2] + values[3])
}

/// The adventurers expected in a crowd, and how many of them are still unknown.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Expected {
    pub(super) customers: ByColour,
    pub(super) rogues: f32,
    pub(super) unknown: f32,
}

impl Expected {
    #[inline]
    pub(super) fn known(crowd: Crowd) -> Self {
        let counts = crowd.counts();
        Self {
            customers: each(|i| counts[i] as i32 as f32),
            rogues: counts[4] as i32 as f32,
            unknown: 0.0,
        }
    }

    /// This crowd with `times` of `other`.
    #[inline]
    pub(super) fn plus(self, other: Self, times: f32) -> Self {
        Self {
            customers: each(|i| self.customers[i] + times * other.customers[i]),
            rogues: self.rogues + times * other.rogues,
            unknown: self.unknown + times * other.unknown,
        }
    }

    /// Each colour's chance of being the majority or tied for it. This is a softmax whose
    /// constants were fitted to the exact odds, and it is exact when nothing is unknown.
    #[inline]
    pub(super) fn chances(self) -> ByColour {
        let most = larger(larger(largest(self.customers), self.rogues), 0.1);
        let steepness = 0.25 / (larger(self.unknown, 0.0) + 0.001).sqrt();
        let weight = |count: f32| {
            let base = larger(1.0 + steepness * (count - most), 0.0);
            let fourth = (base * base) * (base * base);
            fourth * fourth
        };
        let weights = self.customers.map(weight);
        let total = sum(weights) + weight(self.rogues);
        // Rivals count for less than their weight, since a tie is enough.
        let rivalry = -larger(-0.35 * self.unknown, larger(-0.3 - 0.05 * self.unknown, -0.55));
        weights.map(|w| w / (w + rivalry * (total - w) + 1e-9))
    }
}

/// Tonight's piers, as far as they can be told.
#[derive(Debug, Clone)]
pub(super) struct Forecast {
    /// One adventurer from the bag.
    pub(super) draw: Expected,
    /// Each boat at sea, once full.
    pub(super) boats: [Expected; 6],
    /// Each boat's chance of taking any one free berth of its side.
    pub(super) share: [f32; 6],
    /// The boat that takes a free berth, on each side.
    pub(super) sides: [Expected; 2],
    pub(super) piers: [Expected; 3],
    /// By pier: each colour's chance of being the guest.
    pub(super) chances: [ByColour; 3],
}

impl Forecast {
    #[inline]
    fn docked(state: &State) -> Self {
        let per_adventurer = 1.0 / state.bag.total().max(1) as f32;
        let in_bag = |kind: usize| state.bag.count(kind) as i32 as f32 * per_adventurer;
        Self {
            draw: Expected { customers: each(in_bag), rogues: in_bag(4), unknown: 1.0 },
            boats: Default::default(),
            share: [0.0; 6],
            sides: Default::default(),
            piers: state.piers.map(Expected::known),
            chances: Default::default(),
        }
    }

    /// From the docked boats and the bag, without a look at the boats at sea.
    pub(super) fn from_piers(game: &Innkeeper, state: &State) -> Self {
        let mut forecast = Self::docked(state);
        for berth in ones(state.free_berths) {
            let pier = &mut forecast.piers[berth.div_ceil(2)];
            *pier = pier.plus(forecast.draw, game.places as f32);
        }
        forecast.chances = forecast.piers.map(Expected::chances);
        forecast
    }

    /// From everything on the table. Fuller boats are likelier to dock.
    #[inline]
    pub(super) fn from_boats(game: &Innkeeper, state: &State) -> Self {
        let mut forecast = Self::docked(state);
        for side in 0..2 {
            let (outer, free) = (2 * side, state.free_berths >> (2 * side) & 3);
            let outer_is_free = free >> side & 1 == 1;
            if !outer_is_free {
                forecast.chances[outer] = forecast.piers[outer].chances();
            }
            let boats = || ones(state.at_sea & 7 << (3 * side));
            let mut total = 0.0;
            for boat in boats() {
                let open = (game.places - state.boats[boat].total()) as i32 as f32;
                forecast.boats[boat] = Expected::known(state.boats[boat]).plus(forecast.draw, open);
                forecast.share[boat] = 1.0 / (open + 0.2);
                total += forecast.share[boat];
            }
            for boat in boats() {
                let (share, full) = (forecast.share[boat] / total, forecast.boats[boat]);
                forecast.share[boat] = share;
                forecast.sides[side] = forecast.sides[side].plus(full, share);
                if outer_is_free {
                    let (chances, so_far) = (full.chances(), forecast.chances[outer]);
                    forecast.chances[outer] = each(|i| so_far[i] + share * chances[i]);
                }
            }
            // Not knowing which boat will come is about as bad as one more unknown adventurer.
            forecast.sides[side].unknown += 1.0;
            if outer_is_free {
                forecast.piers[outer] = forecast.sides[side];
            }
            if free >> (1 - side) & 1 == 1 {
                forecast.piers[PLAZA] = forecast.piers[PLAZA].plus(forecast.sides[side], 1.0);
            }
        }
        forecast.chances[PLAZA] = forecast.piers[PLAZA].chances();
        forecast
    }

    /// `boat`, once full, with `colour` in one of its open places.
    #[inline]
    pub(super) fn boat_with(&self, boat: usize, colour: Colour) -> Expected {
        let mut one = Crowd::default();
        one.add(colour, 1);
        self.boats[boat].plus(Expected::known(one), 1.0).plus(self.draw, -1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rng, Tabletop};
    use crate::games::innkeeper::odds::majority_chances;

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
                    crowd.add(Colour::at(game.bag.kind_of(rng.below(game.bag.total()))), 1);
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
