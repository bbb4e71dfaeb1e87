//! The Production phase: action spaces, townsfolk, staff and the clock.

use std::hint::select_unpredictable;

use super::Play;
use crate::game::Luck;
use crate::games::innkeeper::cards::{Ability, Corruption, Townsfolk};
use crate::games::innkeeper::colour::Colour;
use crate::games::innkeeper::event::Event;
use crate::games::innkeeper::inn::{Beds, Lot, Space};
use crate::games::innkeeper::rules::Cost;
use crate::games::innkeeper::state::Step;

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    #[inline(always)]
    fn put_bed(&mut self, colour: Colour, room: usize, hours: u8) {
        let inn = self.state.inn_mut();
        inn.set_beds(inn.beds().with(room, Some(colour)));
        (self.log)(Event::BedMade { seat: self.state.mover(), room, colour, hours });
    }

    #[inline(always)]
    pub(super) fn make_bed(&mut self, colour: Colour, room: usize) {
        let cost = self.game.bed_cost[colour.tile()];
        self.state.inn_mut().set_figure(Space::make(colour.tile()));
        self.put_bed(colour, room, cost.hours);
        self.pay(cost);
    }

    #[inline(always)]
    pub(super) fn pour(&mut self, room: usize) {
        let inn = self.state.inn_mut();
        inn.set_figure(Space::pour(room));
        if let Some(colour) = inn.beds().get(room) {
            inn.add_goods(Lot::new(false, colour), 1);
        }
        self.pay(self.game.pour_cost[room]);
    }

    pub(super) fn make_good(&mut self, lot: Lot) {
        let (inn, size) = (self.state.inn_mut(), usize::from(lot.is_large()));
        inn.set_figure(Space::make(size));
        inn.add_goods(lot, 1);
        self.pay(self.game.make_cost[size]);
    }

    #[inline(always)]
    pub(super) fn recruit(&mut self, slot: u8) {
        let (seat, square) = (self.state.mover(), self.state.square);
        let card = square[usize::from(slot)];
        let newest = self.draw_townsfolk();
        let (game, state) = (self.game, &mut *self.state);
        // The cards up to the slot slide along, as the bytes of one word.
        let (cards, sliding) =
            (u32::from_le_bytes(square.map(|card| card.0)), !0 >> (24 - 8 * slot));
        let cards = (cards << 8 | u32::from(newest.0)) & sliding | cards & !sliding;
        state.square = cards.to_le_bytes().map(Townsfolk);
        state.inn_mut().set_figure(Space::RECRUIT);
        (state.recruit, state.slot, state.step) = (card, slot, Step::Assign);

        let innkeeper = game.is_innkeeper(state, seat);
        match card.ability() {
            Ability::Discard if state.hands[seat].total() > 0 => state.step = Step::Discard,
            Ability::Discard => {}
            Ability::Large if innkeeper => {
                if game.rooms_for(state, card.colour()) != 0 {
                    state.step = Step::Place;
                }
            }
            Ability::Small | Ability::Large => {
                let lot = Lot::new(card.ability() == Ability::Large, card.colour());
                let supply = if innkeeper { game.drink_supply } else { game.trader_supply };
                let inn = state.inn_mut();
                inn.add_goods(lot, i32::from(inn.goods(lot) < supply));
            }
            Ability::Load => {
                self.offer_load();
            }
        }
    }

    pub(super) fn place_recruits_bed(&mut self, room: usize) {
        self.put_bed(self.state.recruit.colour(), room, 0);
        self.state.step = Step::Assign;
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, post: usize) {
        let state = &mut *self.state;
        let card = std::mem::replace(&mut state.recruit, Townsfolk::NONE);
        let replaced = std::mem::replace(&mut state.staff[state.mover()][post], card);
        state.town.add(replaced, replaced.is_some().into());
        let slot = std::mem::take(&mut state.slot);
        self.pay(self.game.recruit_cost[usize::from(slot)]);
    }

    pub(super) fn activate_staff(&mut self) {
        self.state.inn_mut().set_figure(Space::STAFF);
        self.offer_staff(0);
    }

    /// The four abilities touch different things, so one fixed order reaches every outcome.
    fn offer_staff(&mut self, from: usize) {
        let staffed = Townsfolk::present(self.state.staff[self.state.mover()]) >> from << from;
        let is_useful = |post| u64::from(!self.game.staff_options(self.state, post).is_idle());
        let useful =
            staffed & (is_useful(0) | is_useful(1) << 1 | is_useful(2) << 2 | is_useful(3) << 3);
        if useful != 0 {
            self.state.step = Step::Staff(useful.trailing_zeros() as u8);
            return;
        }
        self.pay(self.game.staff_cost);
    }

    pub(super) fn after_ability(&mut self) {
        match self.state.step {
            Step::Staff(post) => self.offer_staff(usize::from(post) + 1),
            _ => self.state.step = Step::Assign,
        }
    }

    pub(super) fn sponsor(&mut self, colour: Colour) {
        let seat = self.state.mover();
        let gold = self.game.sponsorship * self.state.halls.count(colour) as i32;
        self.state.gold[seat] += gold;
        (self.log)(Event::Sponsored { seat, gold });
        self.after_ability();
    }

    pub(super) fn arrange(&mut self, beds: Beds) {
        self.state.inn_mut().set_beds(beds);
        (self.log)(Event::Arranged { seat: self.state.mover(), beds });
        self.after_ability();
    }

    pub(super) fn bounce(&mut self, colour: Colour, to_seat: bool) {
        self.state.inn_mut().add_brawling(colour, -1);
        if to_seat {
            self.state.inn_mut().add_loyal(colour, 1);
        } else {
            self.state.bag.add(colour.index(), 1);
        }
        self.after_ability();
    }

    pub(super) fn discard(&mut self, card: Corruption) {
        self.state.hands[self.state.mover()].remove(card);
        self.state.discards.add(card, 1);
        self.after_ability();
    }

    /// Ends an action: corruption, the timepiece, and a load for each mark that it reaches.
    #[inline(always)]
    pub(super) fn pay(&mut self, cost: Cost) {
        let seat = self.state.mover();
        self.draw_corruption(seat, cost.cards.into());
        let (game, state) = (self.game, &mut *self.state);
        let (from, to) = (state.hours[seat], state.hours[seat] + cost.hours);
        state.hours[seat] = to;
        state.loads = game.marks_by[usize::from(to % 64)] - game.marks_by[usize::from(from % 64)];
        // The mover was first. It stays ahead of those on its new hour, having got there last.
        for place in 1..game.seats {
            let other = state.order[place];
            let behind = state.hours[usize::from(other)] < to;
            let earlier = state.order[place - 1];
            state.order[place - 1] = select_unpredictable(behind, other, earlier);
            state.order[place] = select_unpredictable(behind, earlier, other);
        }
        self.carry_on();
    }

    /// Finds the next decision of the day, or opens the Market.
    #[inline(always)]
    pub(super) fn carry_on(&mut self) {
        if self.state.loads > 0 {
            self.state.loads -= 1;
            if self.offer_load() {
                return;
            }
            self.state.loads = 0;
        }
        let state = &mut *self.state;
        let first = state.order[0];
        if state.hours[usize::from(first)] < state.day_end {
            (state.seat, state.step) = (first, Step::Act);
            return;
        }
        let place = if state.overtime { state.place_of(state.mover()) + 1 } else { 0 };
        state.seat = state.order[if place < self.game.seats { place } else { 0 }];
        state.overtime = true;
        if !self.offer_load() {
            self.state.overtime = false;
            self.dock_as_they_are();
            self.open_market();
        }
    }
}
