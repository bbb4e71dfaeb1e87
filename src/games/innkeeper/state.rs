//! Everything that changes during a game.

use super::cards::{Cards, TownDeck, Townsfolk};
use super::colour::Colour;
use super::crowd::{Crowd, Pile};
use super::inn::{Inn, Lot};
use crate::game::MAX_SEATS;

/// The decision that is due.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Step {
    /// Choose an action space.
    Act,
    /// The recruit may discard a corruption card.
    Discard,
    /// The recruit's large good becomes a bed.
    Place,
    /// Give the recruit a post.
    Assign,
    /// Use this post's ability, or pass.
    Staff(u8),
    /// Put this adventurer on a boat.
    Load(Colour),
    /// Dock this boat.
    Dock(u8),
    /// Sell one good of this lot, or keep the rest. Once one has gone to the Black Market the
    /// others of the lot can only follow it, so no sale is reached in two ways.
    Sell {
        lot: Lot,
        smuggling: bool,
    },
    /// Take a guest from this pier.
    Guest(u8),
    Over,
}

/// A position of the Innkeeper. Fields that the current step does not use are zero, so equal
/// positions are equal states.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) inns: [Inn; MAX_SEATS],
    pub(super) gold: [i32; MAX_SEATS],
    pub(super) staff: [[Townsfolk; 4]; MAX_SEATS],
    pub(super) hands: [Cards; MAX_SEATS],
    /// In a concealed state, the size of each hidden hand. Its cards are then in `deck`.
    pub(super) unseen: [u8; MAX_SEATS],
    pub(super) hours: [u8; MAX_SEATS],
    /// The seats, furthest back on the clock first.
    pub(super) order: [u8; MAX_SEATS],

    pub(super) bag: Pile,
    /// Three on the left, then three on the right. A boat that has left the sea is empty.
    pub(super) boats: [Crowd; 6],
    pub(super) piers: [Crowd; 3],
    /// The four Faction Halls, and the Lair in the rogues' lane.
    pub(super) halls: Crowd,
    /// One bit for each boat still at sea.
    pub(super) at_sea: u8,
    /// One bit for each free berth.
    pub(super) free_berths: u8,

    pub(super) town: TownDeck,
    /// From the newest card to the oldest.
    pub(super) square: [Townsfolk; 4],
    pub(super) deck: Cards,
    pub(super) discards: Cards,

    pub(super) round: u8,
    pub(super) day_end: u8,
    pub(super) lead: u8,
    pub(super) seat: u8,
    pub(super) step: Step,
    /// The card being recruited, and the slot that it came from.
    pub(super) recruit: Townsfolk,
    pub(super) slot: u8,
    /// Loads that the seat to move still has to make after the current one.
    pub(super) loads: u8,
    /// Whether the day is over and the seats are loading in turn.
    pub(super) overtime: bool,
    /// Whether the seat to move has sold at the Black Market in this Market.
    pub(super) smuggled: bool,
    /// The guests that the seat to move has taken so far tonight.
    pub(super) guests: [Option<Colour>; 3],
}

const _: () = assert!(size_of::<State>() <= 256);

impl State {
    #[inline]
    pub(super) fn mover(&self) -> usize {
        usize::from(self.seat)
    }

    #[inline]
    pub(super) fn inn(&self) -> Inn {
        self.inns[self.mover()]
    }

    #[inline]
    pub(super) fn inn_mut(&mut self) -> &mut Inn {
        &mut self.inns[usize::from(self.seat)]
    }

    /// Where `seat` stands in turn order.
    #[inline]
    pub(super) fn place_of(&self, seat: usize) -> usize {
        self.order.iter().position(|&other| usize::from(other) == seat).unwrap_or(0)
    }

    #[inline]
    pub(super) fn is_daytime(&self) -> bool {
        !matches!(self.step, Step::Sell { .. } | Step::Guest(_) | Step::Over)
    }

    pub(super) fn hand_size(&self, seat: usize) -> u32 {
        self.hands[seat].total() + u32::from(self.unseen[seat])
    }

    /// The gold from the faction icons of `seat`, and the gold lost to its corruption icons.
    #[inline]
    pub(super) fn icon_gold(&self, seat: usize) -> (i32, i32) {
        let (halls, icons) = (self.halls.counts(), self.hands[seat].icons());
        let mut faction: u32 = (0..4).map(|colour| icons[colour] * halls[colour]).sum();
        let mut corruption = icons[4] * halls[4];
        for card in self.staff[seat] {
            let (gain, loss) = card.icons(&halls);
            faction += gain;
            corruption += loss;
        }
        (faction as i32, corruption as i32)
    }
}
