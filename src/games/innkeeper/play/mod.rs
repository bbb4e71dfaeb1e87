//! Carries out a move and all that follows from it, up to the next decision.

mod day;
mod evening;
mod harbour;
mod random;

use super::action::Action;
use super::cards::{Corruption, Townsfolk};
use super::colour::Colour;
use super::event::Event;
use super::rules::Innkeeper;
use super::state::{State, Step};
use crate::game::{Draw, Luck};

const TOWN: Draw = Draw::open(1);
const CORRUPTION_STREAM: usize = 2;
/// The boats and berths that chance picks at the solo table.
const RIVAL: Draw = Draw::open(3);
/// The bag has a stream for each round, so paired games that drifted apart meet again at Arrival.
const BAG: [Draw; 5] = [Draw::open(0), Draw::open(4), Draw::open(5), Draw::open(6), Draw::open(7)];

pub(super) struct Play<'a, L, F> {
    pub(super) game: &'a Innkeeper,
    pub(super) state: &'a mut State,
    pub(super) luck: &'a mut L,
    pub(super) log: &'a mut F,
}

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    #[inline]
    pub(super) fn apply(&mut self, action: Action) {
        match action {
            Action::Bed(colour, room) => self.make_bed(colour, room.into()),
            Action::Pour(room) => self.pour(room.into()),
            Action::Make(lot) => self.make_good(lot),
            Action::Wait => self.pay(self.game.wait),
            Action::Recruit(slot) => self.recruit(slot),
            Action::Place(room) => self.place_recruits_bed(room.into()),
            Action::Assign(post) => self.assign(post.into()),
            Action::Staff => self.activate_staff(),
            Action::Sponsor(colour) => self.sponsor(colour),
            Action::Arrange(beds) => self.arrange(beds),
            Action::Seat(colour) => self.bounce(colour, true),
            Action::Eject(colour) => self.bounce(colour, false),
            Action::Discard(card) => self.discard(card),
            Action::Load(boat) => self.load(boat.into()),
            Action::Dock(berth) => self.dock(berth.into()),
            Action::Sell => self.sell(false),
            Action::Smuggle => self.sell(true),
            Action::Guest(colour) => self.take_guest(colour),
            Action::Pass => match self.state.step {
                Step::Sell { lot, .. } => self.offer_goods(lot.0 + 1),
                _ => self.after_ability(),
            },
        }
    }

    /// Fills the Town Square and starts the first round.
    pub(super) fn set_up(&mut self) {
        for slot in (0..4).rev() {
            self.state.square[slot] = self.draw_townsfolk();
        }
        self.start_round();
    }

    #[inline(always)]
    pub(super) fn draw_adventurer(&mut self) -> Option<Colour> {
        let (bag, from) = (self.state.bag, BAG[usize::from(self.state.round - 1)]);
        (bag.total() > 0).then(|| {
            let kind = self.luck.draw(from, bag.total(), |n| bag.kind_of(n));
            self.state.bag.remove(kind, 1);
            Colour::at(kind)
        })
    }

    #[inline(always)]
    pub(super) fn draw_townsfolk(&mut self) -> Townsfolk {
        let town = self.state.town;
        if town.total() == 0 {
            return Townsfolk::NONE;
        }
        let card = Townsfolk(self.luck.draw(TOWN, town.total(), |n| town.kind_of(n)) as u8);
        self.state.town.remove(card);
        card
    }

    #[inline(always)]
    pub(super) fn draw_corruption(&mut self, seat: usize, cards: u32) {
        let state = &mut *self.state;
        self.luck.unordered(cards.min(state.deck.total()));
        let mut drawn = 0;
        while drawn < cards {
            if state.deck.total() == 0 {
                state.deck = std::mem::take(&mut state.discards);
            }
            let deck = state.deck;
            if deck.total() == 0 {
                break;
            }
            let from = Draw::secret(CORRUPTION_STREAM, seat);
            let card = Corruption(self.luck.draw(from, deck.total(), |n| deck.kind_of(n)) as u8);
            state.deck.remove(card);
            state.hands[seat].add(card, 1);
            drawn += 1;
        }
        if drawn > 0 {
            (self.log)(Event::Corrupted { seat, cards: drawn });
        }
    }
}
