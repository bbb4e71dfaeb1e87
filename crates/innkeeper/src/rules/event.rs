//! What the rules tell the narrator and the measures.

use super::colour::{Adventurer, Colour, Lot};
use super::inn::Beds;
use super::places::{Berth, Boat, ByRoom, Pier, Room};

/// One Innkeeper's night.
#[derive(Debug, Clone, Copy, Default)]
pub struct Night {
    pub(crate) beds: Beds,
    pub(crate) guests: ByRoom<Option<Adventurer>>,
    /// For each filled bed, its price and the loyal customers that multiplied it.
    pub(crate) paid: ByRoom<Option<(i32, u32)>>,
    /// Whether each guest became loyal. The others joined the Brawl.
    pub(crate) seated: ByRoom<bool>,
    /// The size of the Brawl afterwards, and so the corruption cards due.
    pub brawl: u32,
}

impl Night {
    #[inline]
    pub(crate) fn pay(&self, room: Room) -> i32 {
        self.paid[room].map_or(0, |(price, loyal)| price * (1 + loyal as i32))
    }

    #[inline]
    pub fn gold(&self) -> i32 {
        self.pay(Room::Left) + self.pay(Room::Centre) + self.pay(Room::Right)
    }
}

/// Something that everyone at the table sees.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    Round(u8),
    /// `hours` is what the bed cost; one from a townsfolk costs none.
    BedMade {
        seat: usize,
        room: Room,
        colour: Colour,
        hours: u8,
    },
    Arranged {
        seat: usize,
        beds: Beds,
    },
    /// At the solo table, chance loads in place of a rival.
    ChanceLoad {
        colour: Adventurer,
        boat: Boat,
    },
    Docked {
        boat: Boat,
        berth: Berth,
    },
    Emptied {
        boat: Boat,
    },
    Sponsored {
        seat: usize,
        gold: i32,
    },
    Sold {
        seat: usize,
        lot: Lot,
        pier: Pier,
        price: i32,
        customers: u32,
    },
    Corrupted {
        seat: usize,
        cards: u32,
    },
    Night {
        seat: usize,
        round: u8,
        night: Night,
    },
}
