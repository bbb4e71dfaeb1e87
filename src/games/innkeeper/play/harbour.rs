//! Arrival, loading and docking.

use super::{Play, RIVAL};
use crate::game::{Luck, nth_one};
use crate::games::innkeeper::colour::{ones, pier_of};
use crate::games::innkeeper::event::Event;
use crate::games::innkeeper::rules::Seating;
use crate::games::innkeeper::state::Step;

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    pub(super) fn start_round(&mut self) {
        let (game, state) = (self.game, &mut *self.state);
        state.round += 1;
        state.hours = Default::default();
        (state.day_end, state.at_sea, state.free_berths) = (game.day, 0b11_1111, 0b1111);
        (state.seat, state.step) = (state.order[0], Step::Act);
        if let Some(gift) = game.gift.filter(|gift| gift.round == state.round) {
            let (inn, kind) = (&mut state.inns[usize::from(state.lead)], gift.colour.index());
            let mut count = gift.count.min(game.loyal_seats[kind] - inn.loyal(gift.colour));
            if gift.from_bag {
                count = count.min(state.bag.count(kind));
                state.bag.remove(kind, count);
            }
            inn.add_loyal(gift.colour, count as i32);
        }
        (self.log)(Event::Round(state.round));
        for boat in 0..6 {
            self.board(boat, game.arrival);
        }
    }

    /// Draws `count` adventurers straight onto `boat`.
    #[inline]
    pub(in crate::games::innkeeper) fn board(&mut self, boat: usize, count: u32) {
        for _ in 0..count {
            if let Some(colour) = self.draw_adventurer() {
                self.state.boats[boat].add(colour, 1);
            }
        }
    }

    /// Draws an adventurer for the seat to move to load, if there is one and a boat to take it.
    #[inline(always)]
    pub(super) fn offer_load(&mut self) -> bool {
        let drawn = if self.state.at_sea == 0 { None } else { self.draw_adventurer() };
        if let Some(colour) = drawn {
            self.state.step = Step::Load(colour);
        }
        drawn.is_some()
    }

    #[inline(always)]
    pub(super) fn load(&mut self, boat: usize) {
        if let Step::Load(colour) = self.state.step {
            self.state.boats[boat].add(colour, 1);
        }
        if self.state.boats[boat].total() == self.game.places {
            self.state.step = Step::Dock(boat as u8);
        } else {
            self.after_load();
        }
    }

    #[inline(always)]
    pub(super) fn dock(&mut self, berth: usize) {
        if let Step::Dock(boat) = self.state.step {
            self.moor(boat.into(), berth);
        }
        self.after_load();
    }

    #[inline(always)]
    fn after_load(&mut self) {
        if self.game.seating == Seating::Solo {
            self.load_by_chance();
        }
        if self.state.recruit.is_some() {
            self.state.step = Step::Assign;
        } else {
            self.carry_on();
        }
    }

    fn load_by_chance(&mut self) {
        if self.state.at_sea == 0 {
            return;
        }
        let Some(colour) = self.draw_adventurer() else {
            return;
        };
        let boat = self.pick_one_of(self.state.at_sea);
        self.state.boats[boat].add(colour, 1);
        (self.log)(Event::ChanceLoad { colour, boat });
        if self.state.boats[boat].total() == self.game.places {
            let berth = self.pick_one_of(self.state.free_berths & 3 << (boat / 3 * 2));
            self.moor(boat, berth);
        }
    }

    fn pick_one_of(&mut self, mask: u8) -> usize {
        self.luck.draw(RIVAL, mask.count_ones(), |n| nth_one(mask.into(), n, None) as usize)
    }

    #[inline(always)]
    fn moor(&mut self, boat: usize, berth: usize) {
        let (state, side) = (&mut *self.state, boat / 3);
        state.piers[pier_of(berth)].join(std::mem::take(&mut state.boats[boat]));
        state.at_sea &= !(1 << boat);
        state.free_berths &= !(1 << berth);
        (self.log)(Event::Docked { boat, berth });
        if state.free_berths & 3 << (2 * side) == 0 {
            for boat in ones(state.at_sea & 7 << (3 * side)) {
                state.halls.join(std::mem::take(&mut state.boats[boat]));
                state.at_sea &= !(1 << boat);
                (self.log)(Event::Emptied { boat });
            }
        }
        if state.free_berths == 0 {
            let furthest = state.hours.into_iter().fold(0, u8::max);
            state.day_end = state.day_end.min(furthest + self.game.closing);
        }
    }

    /// With the bag empty, each free berth, from the left, gets the fullest boat of its side.
    pub(super) fn dock_as_they_are(&mut self) {
        for berth in ones(self.state.free_berths) {
            let boats = ones(self.state.at_sea & 7 << (berth / 2 * 3));
            let fullest = boats.min_by_key(|&boat| !self.state.boats[boat].total());
            if let Some(boat) = fullest {
                self.moor(boat, berth);
            }
        }
    }
}
