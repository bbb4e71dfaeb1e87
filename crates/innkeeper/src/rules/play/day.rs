//! The Production phase: action spaces, townsfolk, staff and the clock.

use std::hint::select_unpredictable;

use innsight_core::game::Luck;

use super::Play;
use crate::rules::{
    Ability, Adventurer, Beds, Colour, Corruption, Cost, Event, LateOrder, Lot, Post, Room, Set,
    Size, Slot, Space, Step, Townsfolk,
};

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    #[inline(always)]
    fn put_bed(&mut self, colour: Colour, room: Room, hours: u8) {
        let inn = self.state.inn_mut();
        inn.set_beds(inn.beds().with(room, Some(colour)));
        (self.log)(Event::BedMade { seat: self.state.mover(), room, colour, hours });
    }

    #[inline(always)]
    pub(super) fn make_bed(&mut self, colour: Colour, room: Room) {
        let cost = self.game.bed_cost[colour.tile()];
        self.state.inn_mut().set_figure(Space::bed(colour.tile()));
        self.put_bed(colour, room, cost.hours);
        self.pay(cost);
    }

    #[inline(always)]
    pub(super) fn pour(&mut self, room: Room) {
        let inn = self.state.inn_mut();
        inn.set_figure(Space::pour(room));
        if let Some(colour) = inn.beds().get(room) {
            inn.add_goods(Lot::drink(colour), 1);
        }
        self.pay(self.game.pour_cost[room]);
    }

    pub(super) fn make_good(&mut self, lot: Lot) {
        let inn = self.state.inn_mut();
        inn.set_figure(Space::good(lot.size()));
        inn.add_goods(lot, 1);
        self.pay(self.game.make_cost[lot.size()]);
    }

    #[inline(always)]
    pub(super) fn recruit(&mut self, slot: Slot) {
        let card = self.state.square[slot];
        let newest = self.draw_townsfolk();
        let game = self.game;
        let state = &mut *self.state;
        state.square = Townsfolk::slide(state.square, slot.index(), newest);
        state.inn_mut().set_figure(Space::Recruit);
        state.recruit = card;
        state.slot = slot;
        state.step = Step::Assign;

        let seat = state.mover();
        match card.ability() {
            Ability::Discard if state.hands[seat].total() > 0 => state.step = Step::Discard,
            Ability::Discard => {}
            Ability::Large if game.is_innkeeper(state, seat) => {
                if !game.rooms_for(state, card.colour()).is_empty() {
                    state.step = Step::Place;
                }
            }
            Ability::Small => self.gain_good(Lot::new(Size::Small, card.colour())),
            Ability::Large => self.gain_good(Lot::new(Size::Large, card.colour())),
            Ability::Load => {
                self.offer_load();
            }
        }
    }

    /// Takes one good of `lot`, if the supply has any.
    #[inline(always)]
    fn gain_good(&mut self, lot: Lot) {
        let supply = self.game.supply(self.state, self.state.mover());
        let inn = self.state.inn_mut();
        inn.add_goods(lot, i32::from(inn.goods(lot) < supply));
    }

    pub(super) fn place_recruits_bed(&mut self, room: Room) {
        self.put_bed(self.state.recruit.colour(), room, 0);
        self.state.step = Step::Assign;
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, post: Post) {
        let state = &mut *self.state;
        let card = std::mem::replace(&mut state.recruit, Townsfolk::NONE);
        let replaced = std::mem::replace(&mut state.staff[state.mover()][post], card);
        state.town.take_back(replaced);
        let slot = std::mem::replace(&mut state.slot, Slot::First);
        self.pay(self.game.recruit_cost[slot]);
    }

    pub(super) fn activate_staff(&mut self) {
        self.state.inn_mut().set_figure(Space::Staff);
        self.offer_staff(Set::ALL);
    }

    /// Offers the first of `posts` that has something to do. The four abilities touch different
    /// things, so one fixed order reaches every outcome.
    fn offer_staff(&mut self, posts: Set<Post>) {
        // With the posts spelled out, each compiles to its own case alone, with no branch.
        let useful = self.if_useful(Post::Bartender)
            | self.if_useful(Post::Housekeeper)
            | self.if_useful(Post::Bouncer)
            | self.if_useful(Post::Security);
        match (posts & self.state.staffed(self.state.mover()) & useful).first() {
            Some(post) => self.state.step = Step::Staff(post),
            None => self.pay(self.game.staff_cost),
        }
    }

    /// `post`, or nothing if it could only pass.
    #[inline(always)]
    fn if_useful(&self, post: Post) -> Set<Post> {
        let is_useful = !self.game.staff_moves(self.state, post).can_only_pass();
        Set::from_bits(u8::from(is_useful) << post.index())
    }

    pub(super) fn after_ability(&mut self) {
        match self.state.step {
            Step::Staff(post) => self.offer_staff(Set::after(post)),
            _ => self.state.step = Step::Assign,
        }
    }

    pub(super) fn sponsor(&mut self, colour: Colour) {
        let seat = self.state.mover();
        let gold = self.game.sponsor_gold(self.state, colour);
        self.state.gold[seat] += gold;
        (self.log)(Event::Sponsored { seat, gold });
        self.after_ability();
    }

    pub(super) fn arrange(&mut self, beds: Beds) {
        self.state.inn_mut().set_beds(beds);
        (self.log)(Event::Arranged { seat: self.state.mover(), beds });
        self.after_ability();
    }

    pub(super) fn seat_brawler(&mut self, colour: Colour) {
        self.state.inn_mut().add_brawling(colour, -1);
        self.state.inn_mut().add_loyal(colour, 1);
        self.after_ability();
    }

    pub(super) fn eject(&mut self, kind: Adventurer) {
        self.state.inn_mut().add_brawling(kind, -1);
        self.state.bag.add(kind, 1);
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
        let game = self.game;
        let state = &mut *self.state;
        let to = state.hours[seat] + cost.hours;
        state.loads = game.marks_between(state.hours[seat], to);
        state.hours[seat] = to;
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
            state.seat = first;
            state.step = Step::Act;
            return;
        }
        if self.game.late_order == LateOrder::First && !state.overtime {
            state.put_latecomers_first(self.game.seats);
        }
        // The day is over. While a berth is free, the seats go on loading in turn.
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
