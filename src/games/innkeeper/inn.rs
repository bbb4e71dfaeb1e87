//! One player's board in one word.

use super::colour::Colour;

/// The three bedrooms: three bits each, 0 for empty and 1 to 4 for a bed's colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Beds(u16);

impl Beds {
    /// How many different values [`Beds::code`] can have.
    pub(super) const CODES: usize = 1 << 9;

    /// Every way to furnish the bedrooms, by number of beds.
    pub(super) const ALL: [Self; 125] = {
        let (mut all, mut found, mut beds) = ([Self(0); 125], 0, 0);
        while beds <= 3 {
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
    pub(super) const FIRST_WITH: [usize; 4] = [0, 1, 13, 61];

    #[inline]
    pub(super) fn code(self) -> usize {
        usize::from(self.0) % Self::CODES
    }

    #[inline]
    pub(crate) fn get(self, room: usize) -> Option<Colour> {
        let code = usize::from(self.0 >> (3 * room) & 7);
        (code != 0).then(|| Colour::at(code - 1))
    }

    #[inline]
    pub(crate) fn with(self, room: usize, bed: Option<Colour>) -> Self {
        let code = bed.map_or(0, |colour| colour as u16 + 1);
        Self(self.0 & !(7 << (3 * room)) | code << (3 * room))
    }

    #[inline]
    pub(crate) const fn count(self) -> usize {
        (self.0 & 0o7 != 0) as usize + (self.0 & 0o70 != 0) as usize + (self.0 > 0o77) as usize
    }

    /// The made beds, as (room, colour).
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = (usize, Colour)> {
        (0..3).filter_map(move |room| Some((room, self.get(room)?)))
    }

    /// One bit for each colour on show.
    #[inline]
    pub(super) fn colours(self) -> u8 {
        (0..3).fold(0, |mask, room| mask | (1u8 << (self.0 >> (3 * room) & 7)) >> 1)
    }

    /// How many of the red/green tiles (0) or the yellow/blue tiles (1) are in use.
    pub(super) fn tiles_used(self, tile: usize) -> u32 {
        self.iter().filter(|(_, colour)| colour.tile() == tile).count() as u32
    }
}

/// An action space. A Trader makes small goods on the first and large goods on the second.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Space(pub(super) u8);

impl Space {
    pub(super) const STAFF: Self = Self(0);
    pub(super) const RECRUIT: Self = Self(1);

    /// The space for red/green beds or small goods (0), or for yellow/blue beds or large goods (1).
    pub(super) const fn make(which: usize) -> Self {
        Self(2 + which as u8)
    }

    pub(super) const fn pour(room: usize) -> Self {
        Self(4 + room as u8)
    }

    pub(super) fn keys(innkeeper: bool) -> &'static [&'static str] {
        if innkeeper {
            &["staff", "recruit", "cheap_bed", "dear_bed", "pour_left", "pour_centre", "pour_right"]
        } else {
            &["staff", "recruit", "small_good", "large_good"]
        }
    }
}

/// The goods of one size and colour: 0 to 3 are small goods or drinks, 4 to 7 are large goods.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lot(pub(super) u8);

impl Lot {
    #[inline]
    pub(super) const fn new(large: bool, colour: Colour) -> Self {
        Self(large as u8 * 4 + colour as u8)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 & 7)
    }

    #[inline]
    pub(super) fn colour(self) -> Colour {
        Colour::at(self.index() & 3)
    }

    #[inline]
    pub(super) fn is_large(self) -> bool {
        self.0 >= 4
    }

    /// Where it sells without corruption: the Bazaar if large, the Plaza if small.
    #[inline]
    pub(super) fn home(self) -> usize {
        usize::from(!self.is_large())
    }
}

/// Beds (9 bits), figure (3), loyal customers (4 × 3), shelf (8 × 3) and Brawl (5 × 4). A Trader
/// has no Brawl and an Innkeeper no large goods, so those two share their bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Inn(u64);

impl Inn {
    /// The most goods in a lot, or loyal customers of a colour.
    pub(super) const MAX_OF_A_KIND: u32 = 7;
    /// The most adventurers in the Brawl.
    pub(super) const MAX_BRAWL: u32 = 15;
    const FIGURE: usize = 9;
    const LOYAL: usize = 12;
    const SHELF: usize = 24;
    const BRAWL: usize = 36;

    #[inline]
    fn lane(self, at: usize, bits: u32) -> u32 {
        (self.0 >> at) as u32 & ((1 << bits) - 1)
    }

    #[inline]
    fn shift(&mut self, at: usize, by: i32) {
        self.0 = self.0.wrapping_add_signed(i64::from(by) << at);
    }

    #[inline]
    pub(crate) fn beds(self) -> Beds {
        Beds(self.lane(0, 9) as u16)
    }

    #[inline]
    pub(crate) fn set_beds(&mut self, beds: Beds) {
        self.0 = self.0 & !0o777 | u64::from(beds.0);
    }

    #[inline]
    pub(super) fn figure(self) -> Space {
        Space(self.lane(Self::FIGURE, 3) as u8)
    }

    #[inline]
    pub(super) fn set_figure(&mut self, space: Space) {
        self.0 = self.0 & !(7 << Self::FIGURE) | u64::from(space.0) << Self::FIGURE;
    }

    #[inline]
    pub(crate) fn loyal(self, colour: Colour) -> u32 {
        self.lane(Self::LOYAL + 3 * colour.index(), 3)
    }

    #[inline]
    pub(crate) fn add_loyal(&mut self, colour: Colour, n: i32) {
        self.shift(Self::LOYAL + 3 * colour.index(), n);
    }

    #[inline]
    pub(super) fn goods(self, lot: Lot) -> u32 {
        self.lane(Self::SHELF + 3 * lot.index(), 3)
    }

    /// The drinks in the colour of the bed in `room`. With no bed, as many as there can be.
    #[inline]
    pub(super) fn drinks_below(self, room: usize) -> u32 {
        (self.lane(Self::SHELF, 12) << 3 | 7) >> (3 * self.lane(3 * room, 3)) & 7
    }

    #[inline]
    pub(super) fn add_goods(&mut self, lot: Lot, n: i32) {
        self.shift(Self::SHELF + 3 * lot.index(), n);
    }

    /// The first of the first `lots` lots, from `from` on, that is on the shelf.
    #[inline]
    pub(super) fn next_lot(self, from: u8, lots: u8) -> Option<Lot> {
        let shelf = self.lane(Self::SHELF, 3 * u32::from(lots)) >> (3 * from);
        (shelf != 0).then(|| Lot(from + shelf.trailing_zeros() as u8 / 3))
    }

    #[inline]
    pub(super) fn brawling(self, colour: Colour) -> u32 {
        self.lane(Self::BRAWL + 4 * colour.index(), 4)
    }

    #[inline]
    pub(super) fn add_brawling(&mut self, colour: Colour, n: i32) {
        self.shift(Self::BRAWL + 4 * colour.index(), n);
    }

    #[inline]
    pub(super) fn brawl_size(self) -> u32 {
        self.lane(Self::BRAWL, 20).wrapping_mul(0x11111) >> 16 & 15
    }
}
