//! Carries out a move and all that follows from it, up to the next decision.

mod day;
mod evening;
mod harbour;
mod random;

use innsight_core::game::{Draw, Luck};

use super::{Action, Adventurer, Corruption, Event, Innkeeper, Slot, State, Step, Townsfolk};

const TOWN: Draw = Draw::open(1);
const CORRUPTION_STREAM: usize = 2;
/// The boats and berths that chance picks at the solo table.
const RIVAL: Draw = Draw::open(3);
/// The bag has a stream for each round, so that paired games that have drifted apart share their
/// draws again from the next Arrival on (common random numbers).
const BAG: [Draw; 5] = [Draw::open(0), Draw::open(4), Draw::open(5), Draw::open(6), Draw::open(7)];

/// What a draw is taken from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Bag,
    Town,
    Corruption,
    /// The stand-in for a rival at the solo table.
    Rival,
}

impl Source {
    pub(crate) fn of(draw: Draw) -> Self {
        match draw {
            TOWN => Self::Town,
            RIVAL => Self::Rival,
            _ if draw.stream() == CORRUPTION_STREAM => Self::Corruption,
            _ => Self::Bag,
        }
    }
}

/// A state being played on, with the luck that it draws from and the log that it writes to.
pub(crate) struct Play<'a, L, F> {
    pub(crate) game: &'a Innkeeper,
    pub(crate) state: &'a mut State,
    pub(crate) luck: &'a mut L,
    pub(crate) log: &'a mut F,
}

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    #[inline]
    pub(crate) fn apply(&mut self, action: Action) {
        match action {
            Action::Bed(colour, room) => self.make_bed(colour, room),
            Action::Pour(room) => self.pour(room),
            Action::Make(lot) => self.make_good(lot),
            Action::Wait => self.pay(self.game.wait),
            Action::Recruit(slot) => self.recruit(slot),
            Action::Place(room) => self.place_recruits_bed(room),
            Action::Assign(post) => self.assign(post),
            Action::Staff => self.activate_staff(),
            Action::Sponsor(colour) => self.sponsor(colour),
            Action::Arrange(beds) => self.arrange(beds),
            Action::Seat(colour) => self.seat_brawler(colour),
            Action::Eject(kind) => self.eject(kind),
            Action::Discard(card) => self.discard(card),
            Action::Load(boat) => self.load(boat),
            Action::Dock(berth) => self.dock(berth),
            Action::Sell => self.sell(false),
            Action::Smuggle => self.sell(true),
            Action::Guest(kind) => self.take_guest(kind),
            Action::Pass => match self.state.step {
                Step::Sell { lot, .. } => self.offer_goods(lot.index() + 1),
                _ => self.after_ability(),
            },
        }
    }

    /// Fills the Town Square and starts the first round.
    pub(crate) fn set_up(&mut self) {
        self.deal_square();
        self.start_round();
    }

    fn deal_square(&mut self) {
        for slot in Slot::ALL.into_iter().rev() {
            self.state.square[slot] = self.draw_townsfolk();
        }
    }

    #[inline(always)]
    pub(crate) fn draw_adventurer(&mut self) -> Option<Adventurer> {
        let bag = self.state.bag;
        let from = BAG[usize::from(self.state.round - 1)];
        (bag.total() > 0).then(|| {
            let kind = Adventurer::at(self.luck.draw(from, bag.total(), |n| bag.kind_of(n)));
            self.state.bag.remove(kind, 1);
            kind
        })
    }

    #[inline(always)]
    pub(crate) fn draw_townsfolk(&mut self) -> Townsfolk {
        let town = self.state.town;
        if town.total() == 0 {
            return Townsfolk::NONE;
        }
        let card = Townsfolk::at(self.luck.draw(TOWN, town.total(), |n| town.kind_of(n)));
        self.state.town.remove(card);
        card
    }

    #[inline(always)]
    pub(crate) fn draw_corruption(&mut self, seat: usize, cards: u32) {
        let state = &mut *self.state;
        self.luck.unordered(cards.min(state.deck.total()));
        let mut drawn = 0;
        while drawn < cards {
            if state.deck.total() == 0 {
                state.deck = std::mem::take(&mut state.discards);
                state.reshuffled = state.deck;
            }
            let deck = state.deck;
            if deck.total() == 0 {
                break;
            }
            let from = Draw::secret(CORRUPTION_STREAM, seat);
            let card = Corruption::at(self.luck.draw(from, deck.total(), |n| deck.kind_of(n)));
            state.deck.remove(card);
            state.hands[seat].add(card, 1);
            drawn += 1;
        }
        if drawn > 0 {
            (self.log)(Event::Corrupted { seat, cards: drawn });
        }
    }
}
