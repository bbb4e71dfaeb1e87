//! The places on the table. Each kind is listed from left to right.

use super::colour::{Size, Tile};
use super::index::{Set, indexed};

/// An array that a [`Room`] indexes.
pub type ByRoom<T> = [T; Room::COUNT];
pub(crate) type ByPier<T> = [T; Pier::COUNT];
pub(crate) type BySide<T> = [T; Side::COUNT];
pub(crate) type ByBoat<T> = [T; Boat::COUNT];
pub(crate) type BySlot<T> = [T; Slot::COUNT];
pub(crate) type ByPost<T> = [T; Post::COUNT];
pub(crate) type BySpace<T> = [T; Space::COUNT];

indexed! {
    /// A bedroom of the inn.
    pub enum Room {
        Left = "left",
        Centre = "centre",
        Right = "right",
    }
}

impl Room {
    /// The pier that its guest comes from.
    #[inline]
    pub const fn pier(self) -> Pier {
        Pier::at(self.index())
    }
}

indexed! {
    /// A pier, where goods are sold and guests are found.
    pub enum Pier {
        Bazaar = "bazaar",
        Plaza = "plaza",
        BlackMarket = "black_market",
    }
}

impl Pier {
    /// The bedroom that its guest goes to.
    #[inline]
    pub const fn room(self) -> Room {
        Room::at(self.index())
    }

    /// Its name in a sentence.
    pub fn title(self) -> &'static str {
        ["Bazaar", "Plaza", "Black Market"][self]
    }

    pub(crate) fn berths(self) -> Set<Berth> {
        Set::of(|berth: Berth| berth.pier() == self)
    }
}

indexed! {
    /// A side of the harbour. A boat docks on its own side.
    pub(crate) enum Side {
        Left = "left",
        Right = "right",
    }
}

impl Side {
    #[inline]
    pub(crate) const fn all_boats(self) -> [Boat; 3] {
        match self {
            Self::Left => [Boat::L1, Boat::L2, Boat::L3],
            Self::Right => [Boat::R1, Boat::R2, Boat::R3],
        }
    }

    #[inline]
    pub(crate) const fn boats(self) -> Set<Boat> {
        Set::from_bits(0b111 << (3 * self.index()))
    }

    #[inline]
    pub(crate) const fn berths(self) -> Set<Berth> {
        Set::from_bits(0b11 << (2 * self.index()))
    }

    /// Its berth at the Bazaar or the Black Market.
    #[inline]
    pub(crate) const fn outer_berth(self) -> Berth {
        match self {
            Self::Left => Berth::Bazaar,
            Self::Right => Berth::BlackMarket,
        }
    }

    #[inline]
    pub(crate) const fn plaza_berth(self) -> Berth {
        match self {
            Self::Left => Berth::PlazaLeft,
            Self::Right => Berth::PlazaRight,
        }
    }
}

indexed! {
    /// A boat: three on the left, and three on the right.
    pub enum Boat {
        L1 = "L1",
        L2 = "L2",
        L3 = "L3",
        R1 = "R1",
        R2 = "R2",
        R3 = "R3",
    }
}

impl Boat {
    #[inline]
    pub(crate) const fn side(self) -> Side {
        if self.index() < Self::R1.index() { Side::Left } else { Side::Right }
    }
}

indexed! {
    /// A place for one boat at a pier.
    pub enum Berth {
        Bazaar = "bazaar",
        PlazaLeft = "plaza_left",
        PlazaRight = "plaza_right",
        BlackMarket = "black_market",
    }
}

impl Berth {
    /// The pier that it belongs to.
    #[inline]
    pub const fn pier(self) -> Pier {
        Pier::at(self.index().div_ceil(2))
    }

    #[inline]
    pub(crate) const fn side(self) -> Side {
        Side::at(self.index() / 2)
    }
}

indexed! {
    /// A place in the Town Square, from the newest card to the oldest.
    pub enum Slot {
        First = "1",
        Second = "2",
        Third = "3",
        Fourth = "4",
    }
}

indexed! {
    /// A staff post. They act in this order.
    pub enum Post {
        Bartender = "bartender",
        Housekeeper = "housekeeper",
        Bouncer = "bouncer",
        Security = "security",
    }
}

impl Post {
    /// The posts on a Trader's board.
    pub(crate) const TRADERS: Set<Self> =
        Set::from_bits(1 << Self::Bartender.index() | 1 << Self::Security.index());
}

indexed! {
    /// An action space. The last two are a Trader's.
    pub enum Space {
        Staff = "staff",
        Recruit = "recruit",
        CheapBed = "cheap_bed",
        DearBed = "dear_bed",
        PourLeft = "pour_left",
        PourCentre = "pour_centre",
        PourRight = "pour_right",
        SmallGood = "small_good",
        LargeGood = "large_good",
    }
}

impl Space {
    #[inline]
    pub(crate) const fn bed(tile: Tile) -> Self {
        Self::at(Self::CheapBed.index() + tile.index())
    }

    #[inline]
    pub(crate) const fn pour(room: Room) -> Self {
        Self::at(Self::PourLeft.index() + room.index())
    }

    #[inline]
    pub(crate) const fn good(size: Size) -> Self {
        Self::at(Self::SmallGood.index() + size.index())
    }

    /// The spaces on an Innkeeper's board, or on a Trader's.
    pub(crate) fn on_board(innkeeper: bool) -> &'static [Self] {
        use Space::*;
        if innkeeper {
            &[Staff, Recruit, CheapBed, DearBed, PourLeft, PourCentre, PourRight]
        } else {
            &[Staff, Recruit, SmallGood, LargeGood]
        }
    }
}
