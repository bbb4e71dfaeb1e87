//! What the rules tell the narrator and the measures.

use super::colour::Colour;
use super::inn::{Beds, Lot};

/// One Innkeeper's night.
#[derive(Debug, Clone, Copy, Default)]
pub struct Night {
    pub(crate) beds: Beds,
    pub(crate) guests: [Option<Colour>; 3],
    /// For each filled bed, its price and the loyal customers that multiplied it.
    pub(crate) paid: [Option<(i32, u32)>; 3],
    /// Whether each guest became loyal. The others joined the Brawl.
    pub(crate) seated: [bool; 3],
    /// The size of the Brawl afterwards, and so the corruption cards due.
    pub(crate) brawl: u32,
}

impl Night {
    #[inline]
    pub(crate) fn pay(&self, room: usize) -> i32 {
        self.paid[room].map_or(0, |(price, loyal)| price * (1 + loyal as i32))
    }

    #[inline]
    pub(crate) fn gold(&self) -> i32 {
        (0..3).map(|room| self.pay(room)).sum()
    }
}

/// Something that everyone at the table sees.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    Round(u8),
    /// `hours` is what the bed cost; one from a townsfolk costs none.
    BedMade {
        seat: usize,
        room: usize,
        colour: Colour,
        hours: u8,
    },
    Arranged {
        seat: usize,
        beds: Beds,
    },
    /// At the solo table, chance loads in place of a rival.
    ChanceLoad {
        colour: Colour,
        boat: usize,
    },
    Docked {
        boat: usize,
        berth: usize,
    },
    Emptied {
        boat: usize,
    },
    Sponsored {
        seat: usize,
        gold: i32,
    },
    Sold {
        seat: usize,
        lot: Lot,
        pier: usize,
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
