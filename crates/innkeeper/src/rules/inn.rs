//! One player's board, packed into the bit fields of one word.

use super::colour::{Adventurer, Colour, Lot, Size, Tile};
use super::crowd::Packed;
use super::index::Set;
use super::places::{ByRoom, Room, Space};

/// The beds in the three bedrooms.
// Three bits for each room: 0 for no bed, and 1 to 4 for a bed's colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Beds(u16);

impl Beds {
    /// How many different values [`Beds::code`] can have.
    pub(crate) const CODES: usize = 1 << 9;

    /// Every way to furnish the bedrooms, by number of beds.
    pub(crate) const ALL: [Self; 125] = {
        let mut all = [Self(0); 125];
        let mut found = 0;
        let mut beds = 0;
        while beds <= Room::COUNT {
            // The rooms are the digits of `n` in base 5.
            let mut n = 0;
            while n < 125 {
                let candidate = Self((n % 5) | ((n / 5 % 5) << 3) | ((n / 25) << 6));
                if candidate.count() == beds {
                    all[found] = candidate;
                    found += 1;
                }
                n += 1;
            }
            beds += 1;
        }
        all
    };

    /// Where the arrangements of 0, 1, 2 and 3 beds start in [`Beds::ALL`].
    pub(crate) const FIRST_WITH: [usize; 4] = [0, 1, 13, 61];

    pub(crate) fn new(beds: ByRoom<Option<Colour>>) -> Self {
        Room::ALL.into_iter().fold(Self::default(), |made, room| made.with(room, beds[room]))
    }

    /// A number for tables that have an entry for each arrangement.
    #[inline]
    pub(crate) fn code(self) -> usize {
        usize::from(self.0) % Self::CODES
    }

    /// 0 for an empty room, or one more than the index of its bed's colour.
    #[inline]
    pub(crate) fn lane(self, room: Room) -> usize {
        usize::from(self.0 >> (3 * room.index()) & 7)
    }

    /// The colour of the bed in `room`, if it has one.
    #[inline]
    pub fn get(self, room: Room) -> Option<Colour> {
        self.lane(room).checked_sub(1).map(Colour::at)
    }

    /// The colour of the bed in `room`, if `guest` can sleep in it.
    #[inline]
    pub(crate) fn bed_for(self, room: Room, guest: Adventurer) -> Option<Colour> {
        if self.lane(room) == guest.index() + 1 { guest.colour() } else { None }
    }

    #[inline]
    pub(crate) fn with(self, room: Room, bed: Option<Colour>) -> Self {
        let lane = bed.map_or(0, |colour| colour as u16 + 1);
        let shift = 3 * room.index();
        Self(self.0 & !(7 << shift) | lane << shift)
    }

    /// How many beds are made.
    #[inline]
    pub const fn count(self) -> usize {
        (self.0 & 0o7 != 0) as usize + (self.0 & 0o70 != 0) as usize + (self.0 > 0o77) as usize
    }

    /// The made beds.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (Room, Colour)> {
        Room::ALL.into_iter().filter_map(move |room| Some((room, self.get(room)?)))
    }

    /// The rooms that have a bed.
    #[inline]
    pub(crate) fn rooms(self) -> Set<Room> {
        Set::of(|room| self.lane(room) != 0)
    }

    /// The colour of the bed in `room`, as a set of one or none.
    #[inline]
    pub(crate) fn colour_in(self, room: Room) -> Set<Colour> {
        Set::from_bits((1 << self.lane(room)) >> 1)
    }

    /// The colours on show.
    #[inline]
    pub(crate) fn colours(self) -> Set<Colour> {
        self.colour_in(Room::Left) | self.colour_in(Room::Centre) | self.colour_in(Room::Right)
    }

    pub(crate) fn tiles_used(self, tile: Tile) -> u32 {
        self.iter().filter(|(_, colour)| colour.tile() == tile).count() as u32
    }

    /// Whether `tiles` are enough to make these beds.
    pub(super) fn fit(self, tiles: [u32; Tile::COUNT]) -> bool {
        Tile::ALL.into_iter().all(|tile| self.tiles_used(tile) <= tiles[tile])
    }
}

/// Beds (9 bits), figure (4), loyal customers (4 × 3), shelf (8 × 3) and Brawl (5 × 4). A Trader
/// has no Brawl and an Innkeeper no large goods, so those two share their bits: ask
/// `Innkeeper::is_innkeeper` before reading either.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Inn(pub(super) u64);

impl Inn {
    /// The most goods in a lot, or loyal customers of a colour.
    pub(crate) const MAX_OF_A_KIND: u32 = 7;
    /// The most adventurers in the Brawl.
    pub(crate) const MAX_BRAWL: u32 = 15;
    // The first bit of each part.
    const FIGURE: usize = 9;
    const LOYAL: usize = 13;
    const SHELF: usize = 25;
    const BRAWL: usize = 37;

    #[inline]
    fn lane(self, at: usize, bits: u32) -> u32 {
        (self.0 >> at) as u32 & ((1 << bits) - 1)
    }

    #[inline]
    fn add(&mut self, at: usize, n: i32) {
        self.0 = self.0.wrapping_add_signed(i64::from(n) << at);
    }

    #[inline]
    pub(crate) fn beds(self) -> Beds {
        Beds(self.lane(0, 9) as u16)
    }

    #[inline]
    pub(crate) fn set_beds(&mut self, beds: Beds) {
        self.0 = self.0 & !0o777 | u64::from(beds.0);
    }

    /// The space that the figure stands on.
    #[inline]
    pub(crate) fn figure(self) -> Space {
        Space::at(self.lane(Self::FIGURE, 4) as usize)
    }

    #[inline]
    pub(crate) fn set_figure(&mut self, space: Space) {
        self.0 = self.0 & !(15 << Self::FIGURE) | (space as u64) << Self::FIGURE;
    }

    #[inline]
    pub(crate) fn loyal(self, colour: Colour) -> u32 {
        self.lane(Self::LOYAL + 3 * colour.index(), 3)
    }

    #[inline]
    pub(crate) fn loyal_customers(self) -> Packed<3> {
        Packed((self.0 >> Self::LOYAL) as u32)
    }

    #[inline]
    pub(crate) fn add_loyal(&mut self, colour: Colour, n: i32) {
        self.add(Self::LOYAL + 3 * colour.index(), n);
    }

    #[inline]
    pub(crate) fn goods(self, lot: Lot) -> u32 {
        self.lane(Self::SHELF + 3 * lot.index(), 3)
    }

    #[inline]
    pub(crate) fn shelf(self, size: Size) -> Packed<3> {
        Packed((self.0 >> (Self::SHELF + 3 * Lot::new(size, Colour::Red).index())) as u32)
    }

    /// The drinks in the colour of the bed in `room`. With no bed, as many as there can be.
    #[inline]
    pub(crate) fn drinks_below(self, room: Room) -> u32 {
        let by_bed = self.lane(Self::SHELF, 12) << 3 | Self::MAX_OF_A_KIND;
        by_bed >> (3 * self.beds().lane(room)) & 7
    }

    #[inline]
    pub(crate) fn add_goods(&mut self, lot: Lot, n: i32) {
        self.add(Self::SHELF + 3 * lot.index(), n);
    }

    /// The first lot on the shelf whose index is at least `from` and below `to`.
    #[inline]
    pub(super) fn next_lot(self, from: usize, to: usize) -> Option<Lot> {
        let shelf = self.lane(Self::SHELF, 3 * to as u32) >> (3 * from);
        (shelf != 0).then(|| Lot::at(from + usize::from(shelf.trailing_zeros() as u8 / 3)))
    }

    #[inline]
    pub(crate) fn brawling(self, kind: impl Into<Adventurer>) -> u32 {
        self.lane(Self::BRAWL + 4 * kind.into().index(), 4)
    }

    #[inline]
    pub(crate) fn brawling_customers(self) -> Packed<4> {
        Packed((self.0 >> Self::BRAWL) as u32)
    }

    #[inline]
    pub(crate) fn add_brawling(&mut self, kind: impl Into<Adventurer>, n: i32) {
        self.add(Self::BRAWL + 4 * kind.into().index(), n);
    }

    #[inline]
    pub(crate) fn brawl_size(self) -> u32 {
        // The product's last lane is the sum of all five.
        self.lane(Self::BRAWL, 20).wrapping_mul(0x11111) >> 16 & 15
    }
}
