//! The events that the rules log, for the narration and the measures.

use super::colour::{Adventurer, Colour};
use super::inn::Beds;
use super::places::{Berth, Boat, ByRoom, Room};

/// What a filled bed pays.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Payment {
    pub(crate) price: i32,
    /// The loyal customers of its colour, and what they multiply the price by.
    pub(crate) loyal: u32,
    pub(crate) multiplier: i32,
}

/// One Innkeeper's night.
#[derive(Debug, Clone, Copy, Default)]
pub struct Night {
    pub(crate) beds: Beds,
    pub(crate) guests: ByRoom<Option<Adventurer>>,
    pub(crate) paid: ByRoom<Option<Payment>>,
    /// Whether each guest became loyal. The others joined the Brawl.
    pub(crate) seated: ByRoom<bool>,
    /// The size of the Brawl afterwards, and so the corruption cards due.
    pub brawl: u32,
}

impl Night {
    #[inline]
    pub(crate) fn pay(&self, room: Room) -> i32 {
        self.paid[room].map_or(0, |paid| paid.price * paid.multiplier)
    }

    /// What the filled beds pay together.
    #[inline]
    pub fn gold(&self) -> i32 {
        self.pay(Room::Left) + self.pay(Room::Centre) + self.pay(Room::Right)
    }
}

/// Something that everyone at the table sees.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    /// This round began.
    Round(u8),
    /// A bed was made in `hours`. One that a townsfolk brings takes none.
    BedMade { seat: usize, room: Room, colour: Colour, hours: u8 },
    /// The Housekeeper changed the beds to these.
    Arranged { seat: usize, beds: Beds },
    /// At the solo table, chance loaded a boat in place of a rival.
    ChanceLoad { kind: Adventurer, boat: Boat },
    /// A boat took a berth.
    Docked { boat: Boat, berth: Berth },
    /// A boat found no berth, and emptied into the Halls.
    Emptied { boat: Boat },
    /// The Bartender took gold from a Hall.
    Sponsored { seat: usize, gold: i32 },
    /// One good was sold, at `price` for each customer.
    Sold { seat: usize, price: i32, customers: u32 },
    /// A seat drew corruption cards.
    Corrupted { seat: usize, cards: u32 },
    /// A Trader was given a round's part of its handicap.
    Handicap { seat: usize, gold: i32 },
    /// An Innkeeper's guests went to bed or to the Brawl.
    Night { seat: usize, round: u8, night: Night },
}
