//! Everything that changes during a game.

use super::card::{Deck, Kind};
use super::goods::{Good, Goods};
use super::market::Stands;
use super::pile::Pile;

pub(super) const SEATS: usize = 4;
/// The cards drawn for a `faction pick`.
pub(super) const PICK_FROM: u8 = 2;

/// A deck and its discards. In a concealed state, `deck` also holds the hidden cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct Stack {
    pub(super) deck: Pile,
    pub(super) discards: Pile,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct Player {
    pub(super) hand: Pile,
    pub(super) empire: Pile,
    /// Action locations used at least once, and twice, this round.
    pub(super) used: [Pile; 2],
    /// Common locations under a defence token, and faction locations under a samurai.
    pub(super) guarded: Pile,
    pub(super) deals: Pile,
    pub(super) foundations: Pile,
    pub(super) stack: Stack,
    /// The supply and, for the seat to move, the choices that it is owed.
    pub(super) goods: Goods,
    pub(super) points: u16,
    pub(super) faction: u8,
    /// In a concealed state, the size of the hidden hand, by deck.
    pub(super) unseen: [u8; 2],
    /// Actions taken this round.
    pub(super) actions: u8,
    pub(super) passed: bool,
    pub(super) visited: bool,
    /// Kept out of the market by `market.access`.
    pub(super) barred: bool,
}

impl Player {
    /// The number of cards in hand from one deck, which everyone can see.
    #[inline]
    pub(super) fn holding(&self, deck: Deck) -> u32 {
        (self.hand & deck.cards()).len() + u32::from(self.unseen[deck as usize])
    }

    #[inline]
    pub(super) fn hand_size(&self) -> u32 {
        self.hand.len() + u32::from(self.unseen[0] + self.unseen[1])
    }

    /// What can be paid at a stand: the supply, and the hand as a number of cards.
    #[inline]
    pub(super) fn purse(&self) -> Goods {
        self.goods + Goods::of(self.hand_size() as u8, Good::Card)
    }

    /// Faction locations with no samurai.
    #[inline]
    pub(super) fn posts(&self) -> Pile {
        (self.empire - self.guarded) & Pile::FACTION
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// A draft of the Lookout phase, counted from 0.
    Draft(u8),
    Production,
    Action,
    Over,
}

/// What the seat to move is deciding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    /// A card of the draft, or the start of an action.
    Turn,
    /// What to give up for `card`, whose goods are paid and which has left the hand.
    GiveUp { card: Kind, left: u8 },
    /// Where a defence token goes.
    Guard,
    /// Where a worker goes as a samurai.
    Enlist,
    /// Which location of the seat `target` to raze.
    Raid { target: u8 },
    /// Whether workers fetch more, from errand number `from` onwards.
    Hire { from: u8 },
    /// The next stand or, while `stake` is above zero, a card to pay with.
    Market { open: Stands, stake: u8 },
    /// Which gain the first location in [`State::either`] produces.
    Either,
    /// Which card of [`State::drawn`] to discard.
    Pick,
    /// How to take one of a good that is owed.
    Owed(Good),
}

/// A position of Imperial Settlers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) players: [Player; SEATS],
    pub(super) common: Stack,
    /// The face-up cards of a draft.
    pub(super) offer: Pile,
    /// The mover's locations that wait for a choice of what to produce.
    pub(super) either: Pile,
    /// The cards of a `faction pick`, which only the mover sees.
    pub(super) drawn: Pile,
    pub(super) stands: Stands,
    /// Counted from 1.
    pub(super) round: u8,
    pub(super) phase: Phase,
    pub(super) step: Step,
    pub(super) first: u8,
    pub(super) turn: u8,
}

const _: () = assert!(size_of::<State>() <= 1024);

impl State {
    /// A table with no cards or goods, in the first Action phase.
    pub(super) fn bare(stands: Stands) -> Self {
        Self {
            players: Default::default(),
            common: Stack::default(),
            offer: Pile::EMPTY,
            either: Pile::EMPTY,
            drawn: Pile::EMPTY,
            stands,
            round: 1,
            phase: Phase::Action,
            step: Step::Turn,
            first: 0,
            turn: 0,
        }
    }

    #[inline]
    pub(super) fn seat(&self) -> usize {
        usize::from(self.turn) % SEATS
    }

    #[inline]
    pub(super) fn mover(&self) -> &Player {
        &self.players[self.seat()]
    }

    #[inline]
    pub(super) fn mover_mut(&mut self) -> &mut Player {
        &mut self.players[self.seat()]
    }

    #[inline]
    pub(super) fn stack_mut(&mut self, seat: usize, deck: Deck) -> &mut Stack {
        match deck {
            Deck::Common => &mut self.common,
            Deck::Faction => &mut self.players[seat].stack,
        }
    }

    /// How many of the cards stored in a deck of `seat` are really hidden elsewhere.
    #[inline]
    pub(super) fn hidden(&self, seat: usize, deck: Deck) -> u32 {
        match deck {
            Deck::Common => self.players.iter().map(|player| u32::from(player.unseen[0])).sum(),
            Deck::Faction => {
                let is_hidden = self.step == Step::Pick && self.drawn.is_empty();
                let drawn = PICK_FROM * u8::from(is_hidden && seat == self.seat());
                u32::from(self.players[seat].unseen[1] + drawn)
            }
        }
    }

    /// The number of cards in a deck of `seat`, whether or not the state is concealed.
    #[inline]
    pub(super) fn deck_size(&self, seat: usize, deck: Deck) -> u32 {
        let stack = if deck == Deck::Common { &self.common } else { &self.players[seat].stack };
        stack.deck.len() - self.hidden(seat, deck)
    }

    /// Whether the seat to move can draw from a deck.
    #[inline]
    pub(super) fn can_draw(&self, deck: Deck) -> bool {
        let stack = if deck == Deck::Common { &self.common } else { &self.mover().stack };
        !stack.discards.is_empty() || self.deck_size(self.seat(), deck) > 0
    }
}
