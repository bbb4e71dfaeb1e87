//! The legal moves.

use innsight_core::game::Move;

use super::action::*;
use super::cards::{Ability, Townsfolk};
use super::colour::{Adventurer, Colour, Lot};
use super::index::{Set, ones};
use super::inn::Beds;
use super::masks::{BedTables, MoveSet, SPACE_MOVES, bed_moves, recruit_moves};
use super::numbers::{Cost, Innkeeper, Overrun, Seating};
use super::places::{Pier, Post, Room, Slot, Space};
use super::state::{State, Step};
use super::strategy::Strategy;

impl Innkeeper {
    #[inline]
    pub(crate) fn is_innkeeper(&self, state: &State, seat: usize) -> bool {
        self.seating != Seating::Traders || seat == usize::from(state.lead)
    }

    pub(crate) fn role(&self, state: &State, seat: usize) -> &'static str {
        if self.is_innkeeper(state, seat) { "innkeeper" } else { "trader" }
    }

    /// The lots that `seat` can own: an Innkeeper has only drinks.
    #[inline]
    pub(crate) fn lots(&self, state: &State, seat: usize) -> &'static [Lot] {
        if self.is_innkeeper(state, seat) { &Lot::ALL[..Colour::COUNT] } else { &Lot::ALL }
    }

    /// How many goods of each lot `seat` can have.
    #[inline]
    pub(crate) fn supply(&self, state: &State, seat: usize) -> u32 {
        if self.is_innkeeper(state, seat) { self.drink_supply } else { self.trader_supply }
    }

    /// The posts that `seat` can give a recruit.
    #[inline]
    pub(crate) fn posts(&self, state: &State, seat: usize) -> Set<Post> {
        if self.is_innkeeper(state, seat) { !self.lacks(state, seat).posts } else { Post::TRADERS }
    }

    /// The rooms in which the seat to move can put a bed of `colour`.
    #[inline]
    pub(crate) fn rooms_for(&self, state: &State, colour: Colour) -> Set<Room> {
        let moves = self.bed_tables.additions[state.inn().beds().code()];
        let rooms = Set::from_bits((moves >> (Room::COUNT * colour.index())) as u8);
        rooms & !self.lacks(state, state.mover()).rooms
    }

    /// What one good of `lot` sells for at `pier`.
    #[inline(always)]
    pub(crate) fn sale_gold(&self, state: &State, lot: Lot, pier: Pier) -> i32 {
        self.price[lot] * state.piers[pier].count(lot.colour()) as i32
    }

    /// What the Bartender takes from `hall`.
    #[inline(always)]
    pub(crate) fn sponsor_gold(&self, state: &State, hall: Colour) -> i32 {
        self.sponsorship * state.halls.count(hall) as i32
    }

    /// What `action` costs, if it is one that takes time.
    #[inline]
    pub(crate) fn cost(&self, action: Action) -> Cost {
        match action {
            Action::Bed(colour, _) => self.bed_cost[colour.tile()],
            Action::Pour(room) => self.pour_cost[room],
            Action::Recruit(slot) => self.recruit_cost[slot],
            Action::Staff => self.staff_cost,
            Action::Wait => self.wait,
            Action::Make(lot) => self.make_cost[lot.size()],
            _ => Cost::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn legal_set(&self, state: &State) -> MoveSet {
        match state.step {
            Step::Act => MoveSet::new(0, self.actions(state)),
            Step::Discard => MoveSet::or_pass(DISCARD, state.hands[state.mover()].kind_bits()),
            Step::Place => {
                MoveSet::new(PLACE, self.rooms_for(state, state.recruit.colour()).bits())
            }
            Step::Assign => MoveSet::new(ASSIGN, self.posts(state, state.mover()).bits()),
            Step::Staff(post) => self.staff_moves(state, post),
            Step::Load(_) => MoveSet::new(LOAD, state.at_sea.bits()),
            Step::Dock(boat) => MoveSet::new(DOCK, state.berths_for(boat).bits()),
            Step::Sell { lot, smuggling } => Self::sales(state, lot, smuggling),
            Step::Guest(pier) => MoveSet::new(GUEST, state.piers[pier].majority().bits()),
            Step::Over => MoveSet::new(0, 0u8),
        }
    }

    /// Whether anything but the usual rules can take a move away. It keeps those checks off the
    /// usual path.
    #[inline(always)]
    fn is_limited(&self, state: &State) -> bool {
        state.restriction.is_some()
            | self.restriction.is_some()
            | self.without.is_some()
            | (self.overrun == Overrun::Barred)
    }

    #[inline(always)]
    fn actions(&self, state: &State) -> u64 {
        let inn = state.inn();
        let recruits = Townsfolk::present::<Slot>(state.square);
        let mut open = 1 << STAFF | u64::from(recruits.bits()) << RECRUIT;
        if self.is_innkeeper(state, state.mover()) {
            let pours = Set::of(|room| inn.drinks_below(room) < self.drink_supply);
            open |= u64::from(self.bed_tables.additions[inn.beds().code()]);
            open |= u64::from(pours.bits()) << POUR;
        } else {
            let goods = Set::of(|lot| inn.goods(lot) < self.trader_supply);
            open |= u64::from(goods.bits()) << MAKE;
        }
        // The figure must move to a different space.
        open &= !SPACE_MOVES[inn.figure()];
        if self.is_limited(state) {
            open = self.limit(state, open);
        }
        if open == 0 { 1 << WAIT } else { open }
    }

    /// The actions of `open` that the day's end, `without` and the seat's strategy leave.
    #[inline(never)]
    fn limit(&self, state: &State, mut open: u64) -> u64 {
        let seat = state.mover();
        if self.overrun == Overrun::Barred {
            let left = state.hours_left(seat);
            for n in ones(open) {
                if self.cost(Action::of(Move(n as u16))).hours > left {
                    open &= !(1 << n);
                }
            }
        }
        if self.without.is_some() {
            let lacks = self.lacks(state, seat);
            open &= !bed_moves(Set::ALL, lacks.rooms);
            open &= !recruit_moves(state, |card| lacks.townsfolk.contains(card.ability()));
            for space in Space::ALL.into_iter().filter(|&space| lacks.spaces[space]) {
                open &= !SPACE_MOVES[space];
            }
        }
        let strategy = self.strategy(state, seat);
        if strategy == Strategy::ADAPT || !self.is_innkeeper(state, seat) {
            return open;
        }
        let banned = !strategy.colours(state.inn());
        let brings_banned_bed = recruit_moves(state, |card| {
            card.ability() == Ability::Large && banned.contains(card.colour())
        });
        let kept = open & !bed_moves(banned, Set::ALL) & !brings_banned_bed;
        // The rules allow no waiting while an action is legal, so the strategy then gives way.
        if kept == 0 { open } else { kept }
    }

    #[inline(always)]
    pub(super) fn staff_moves(&self, state: &State, post: Post) -> MoveSet {
        let inn = state.inn();
        match post {
            Post::Bartender => {
                // Halls of equal size pay the same, so only the first is offered.
                let halls = Colour::ALL.map(|colour| state.halls.count(colour));
                let offered = Set::of(|hall: Colour| {
                    let earlier = halls[..hall.index()].iter();
                    earlier.fold(halls[hall] > 0, |first, &size| first & (size != halls[hall]))
                });
                MoveSet::or_pass(SPONSOR, offered.bits())
            }
            Post::Housekeeper => {
                let beds = inn.beds();
                let places = if self.is_limited(state) {
                    self.limited_arrangements(state)
                } else {
                    self.arrangements(beds.count(), Set::ALL)
                };
                let as_they_are = 1 << self.bed_tables.place[beds.code()];
                MoveSet::or_pass(ARRANGE + Beds::FIRST_WITH[beds.count()], places & !as_they_are)
            }
            Post::Bouncer => {
                let brawling = Set::of(|kind: Adventurer| inn.brawling(kind) > 0).bits();
                let free = Set::of(|colour| self.has_free_seat(inn, colour)).bits();
                let ejections = u64::from(brawling) << (EJECT - SEAT);
                MoveSet::or_pass(SEAT, u64::from(brawling & free) | ejections)
            }
            Post::Security => MoveSet::or_pass(DISCARD, state.hands[state.mover()].kind_bits()),
        }
    }

    #[inline(always)]
    fn arrangements(&self, beds: usize, colours: Set<Colour>) -> u64 {
        self.bed_tables.arrangements[beds][usize::from(colours.bits())]
    }

    /// The arrangements in the strategy's colours or those already made, and in usable rooms.
    #[inline(never)]
    fn limited_arrangements(&self, state: &State) -> u64 {
        let beds = state.inn().beds();
        let colours = self.strategy(state, state.mover()).colours(state.inn()) | beds.colours();
        let places = self.arrangements(beds.count(), colours);
        let closed = self.lacks(state, state.mover()).rooms;
        if closed.is_empty() { places } else { places & !BedTables::using(beds.count(), closed) }
    }

    #[inline]
    pub(super) fn sales(state: &State, lot: Lot, smuggling: bool) -> MoveSet {
        let sell = u8::from(state.piers[lot.home()].count(lot.colour()) > 0 && !smuggling);
        let smuggle = u8::from(state.piers[Pier::BlackMarket].count(lot.colour()) > 0);
        MoveSet::or_pass(SELL, sell | smuggle << (SMUGGLE - SELL))
    }
}
