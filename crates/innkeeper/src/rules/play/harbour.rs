//! Arrival, loading and docking.

use std::cmp::Reverse;

use innsight_core::game::{Luck, nth_one};

use super::{Play, RIVAL};
use crate::rules::settings::Gift;
use crate::rules::{Adventurer, Berth, Boat, Event, Indexed, Overrun, Seating, Set, Step};

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    pub(super) fn start_round(&mut self) {
        let game = self.game;
        let state = &mut *self.state;
        state.round += 1;
        state.hours = match game.overrun {
            // Everyone keeps at least the day's last hour. Marks passed overnight give no load.
            Overrun::Carried => {
                state.hours.map(|hour| hour.saturating_sub(state.day_end).min(game.day - 1))
            }
            Overrun::Free | Overrun::Barred => Default::default(),
        };
        // Those who carry hours over start behind the others.
        state.order[..game.seats].sort_by_key(|&seat| state.hours[usize::from(seat)]);
        state.day_end = game.day;
        state.at_sea = Set::ALL;
        state.free_berths = Set::ALL;
        state.seat = state.order[0];
        state.step = Step::Act;
        if let Some(gift) = game.gift.filter(|gift| gift.round == state.round) {
            self.give(gift);
        }
        (self.log)(Event::Round(self.state.round));
        for boat in Boat::ALL {
            self.board(boat, game.arrival);
        }
    }

    fn give(&mut self, gift: Gift) {
        let state = &mut *self.state;
        let inn = &mut state.inns[usize::from(state.lead)];
        let free_seats = self.game.loyal_seats[gift.colour] - inn.loyal(gift.colour);
        let mut count = gift.count.min(free_seats);
        if gift.from_bag {
            count = count.min(state.bag.count(gift.colour));
            state.bag.remove(gift.colour, count);
        }
        inn.add_loyal(gift.colour, count as i32);
    }

    /// Draws `count` adventurers straight onto `boat`.
    #[inline]
    pub(crate) fn board(&mut self, boat: Boat, count: u32) {
        for _ in 0..count {
            if let Some(kind) = self.draw_adventurer() {
                self.state.boats[boat].add(kind, 1);
            }
        }
    }

    /// Draws an adventurer, if there is one and a boat to take it.
    #[inline(always)]
    fn draw_passenger(&mut self) -> Option<Adventurer> {
        if self.state.at_sea.is_empty() { None } else { self.draw_adventurer() }
    }

    /// Draws an adventurer for the seat to move to load, and returns whether there was one.
    #[inline(always)]
    pub(super) fn offer_load(&mut self) -> bool {
        let drawn = self.draw_passenger();
        if let Some(kind) = drawn {
            self.state.step = Step::Load(kind);
        }
        drawn.is_some()
    }

    #[inline(always)]
    pub(super) fn load(&mut self, boat: Boat) {
        if let Step::Load(kind) = self.state.step {
            self.state.boats[boat].add(kind, 1);
        }
        if self.state.boats[boat].total() == self.game.places {
            self.state.step = Step::Dock(boat);
        } else {
            self.after_load();
        }
    }

    #[inline(always)]
    pub(super) fn dock(&mut self, berth: Berth) {
        if let Step::Dock(boat) = self.state.step {
            self.moor(boat, berth);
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
        let Some(kind) = self.draw_passenger() else { return };
        let boat = self.pick_one_of(self.state.at_sea);
        self.state.boats[boat].add(kind, 1);
        (self.log)(Event::ChanceLoad { kind, boat });
        if self.state.boats[boat].total() == self.game.places {
            let berth = self.pick_one_of(self.state.berths_for(boat));
            self.moor(boat, berth);
        }
    }

    /// Chance picks one of `choices`, and the draw's kind is its index.
    fn pick_one_of<K: Indexed>(&mut self, choices: Set<K>) -> K {
        let kind_of = |n| nth_one(choices.bits().into(), n, None) as usize;
        K::from_index(self.luck.draw(RIVAL, choices.len(), kind_of))
    }

    #[inline(always)]
    fn moor(&mut self, boat: Boat, berth: Berth) {
        let state = &mut *self.state;
        state.piers[berth.pier()].join(std::mem::take(&mut state.boats[boat]));
        state.at_sea.remove(boat);
        state.free_berths.remove(berth);
        (self.log)(Event::Docked { boat, berth });
        if state.berths_for(boat).is_empty() {
            for boat in (state.at_sea & boat.side().boats()).iter() {
                state.halls.join(std::mem::take(&mut state.boats[boat]));
                state.at_sea.remove(boat);
                (self.log)(Event::Emptied { boat });
            }
        }
        if state.free_berths.is_empty() {
            let furthest = state.hours.into_iter().fold(0, u8::max);
            state.day_end = state.day_end.min(furthest + self.game.closing);
        }
    }

    /// With the bag empty, each free berth, from the left, gets the first of the fullest boats of
    /// its side.
    pub(super) fn dock_as_they_are(&mut self) {
        for berth in self.state.free_berths.iter() {
            let boats = (self.state.at_sea & berth.side().boats()).iter();
            let fullest = boats.min_by_key(|&boat| Reverse(self.state.boats[boat].total()));
            if let Some(boat) = fullest {
                self.moor(boat, berth);
            }
        }
    }
}
