//! Sets of moves as bitsets, and the tables that they are looked up in.

use std::hint::select_unpredictable;

use innsight_core::game::{Avx2, FastRng, Move, Moves, nth_one};

use super::action::{BED, MAKE, PASS, POUR, RECRUIT, STAFF};
use super::cards::Townsfolk;
use super::colour::{Colour, Tile};
use super::index::{Set, ones};
use super::inn::Beds;
use super::places::{BySpace, Room, Slot};
use super::state::State;

/// The moves `first + i` for each bit `i` of `mask`, and the pass if `optional`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MoveSet {
    first: u16,
    mask: u64,
    optional: bool,
}

impl MoveSet {
    /// What [`MoveSet::random_index`] returns for the pass.
    pub(super) const PASS: usize = 64;

    #[inline]
    pub(super) fn new(first: usize, mask: impl Into<u64>) -> Self {
        Self { first: first as u16, mask: mask.into(), optional: false }
    }

    #[inline]
    pub(super) fn or_pass(first: usize, mask: impl Into<u64>) -> Self {
        Self { optional: true, ..Self::new(first, mask) }
    }

    #[inline]
    pub(super) fn can_only_pass(self) -> bool {
        self.mask == 0
    }

    #[inline(always)]
    pub(crate) fn list(self, moves: &mut Moves) {
        moves.extend(ones(self.mask).map(|i| Move(self.first + i as u16)));
        if self.optional {
            moves.push(Move(PASS as u16));
        }
    }

    /// The bit of a uniformly random move.
    #[inline(always)]
    pub(super) fn random_index(self, rng: &mut FastRng, avx2: Option<Avx2>) -> usize {
        let n = rng.below(self.mask.count_ones() + u32::from(self.optional));
        nth_one(self.mask, n, avx2) as usize
    }

    /// A uniformly random move.
    #[inline(always)]
    pub(super) fn random_move(self, rng: &mut FastRng, avx2: Option<Avx2>) -> Move {
        let index = self.random_index(rng, avx2);
        let passes = self.optional && index == Self::PASS;
        Move(select_unpredictable(passes, PASS as u16, self.first + index as u16))
    }
}

/// The bits of `count` moves from number `first` on.
const fn span(first: usize, count: usize) -> u64 {
    ((1 << count) - 1) << first
}

/// The moves of each action space.
pub(super) const SPACE_MOVES: BySpace<u64> = {
    let beds_on_a_tile = 2 * Room::COUNT;
    [
        span(STAFF, 1),
        span(RECRUIT, Slot::COUNT),
        span(BED, beds_on_a_tile),
        span(BED + beds_on_a_tile, beds_on_a_tile),
        span(POUR, 1),
        span(POUR + 1, 1),
        span(POUR + 2, 1),
        span(MAKE, Colour::COUNT),
        span(MAKE + Colour::COUNT, Colour::COUNT),
    ]
};

/// The moves that make a bed of one of `colours` in one of `rooms`.
#[inline]
pub(super) fn bed_moves(colours: Set<Colour>, rooms: Set<Room>) -> u64 {
    let mut moves = 0;
    for colour in Colour::ALL {
        let rooms = u64::from(rooms.bits()) * u64::from(colours.contains(colour));
        moves |= rooms << (BED + Room::COUNT * colour.index());
    }
    moves
}

/// The moves that recruit one of the cards that pass `test`.
#[inline]
pub(super) fn recruit_moves(state: &State, test: impl Fn(Townsfolk) -> bool) -> u64 {
    u64::from(Set::of(|slot: Slot| test(state.square[slot])).bits()) << RECRUIT
}

/// What the double-sided tiles allow.
#[derive(Debug, Clone)]
pub(super) struct BedTables {
    /// By [`Beds::code`]: the moves that make one more bed.
    pub(super) additions: [u16; Beds::CODES],
    /// By [`Beds::code`]: its place among the arrangements of as many beds.
    pub(super) place: [u8; Beds::CODES],
    /// By number of beds and set of colours: a bit at the place of each possible arrangement.
    pub(super) arrangements: [[u64; 1 << Colour::COUNT]; Room::COUNT + 1],
}

impl BedTables {
    pub(super) fn new(tiles: [u32; Tile::COUNT]) -> Self {
        let mut tables = Self {
            additions: [0; Beds::CODES],
            place: [0; Beds::CODES],
            arrangements: Default::default(),
        };
        for (n, beds) in Beds::ALL.into_iter().enumerate() {
            let place = n - Beds::FIRST_WITH[beds.count()];
            tables.place[beds.code()] = place as u8;
            for (colours, places) in tables.arrangements[beds.count()].iter_mut().enumerate() {
                let strays = beds.colours() & !Set::from_bits(colours as u8);
                *places |= u64::from(beds.fit(tiles) && strays.is_empty()) << place;
            }
            for room in (!beds.rooms()).iter() {
                let colours = Set::of(|colour| beds.with(room, Some(colour)).fit(tiles));
                tables.additions[beds.code()] |= bed_moves(colours, Set::only(room)) as u16;
            }
        }
        tables
    }

    /// A bit at the place of each arrangement of `count` beds that uses one of `rooms`.
    #[cold]
    pub(super) fn using(count: usize, rooms: Set<Room>) -> u64 {
        let arrangements = Beds::ALL.into_iter().filter(|beds| beds.count() == count);
        let uses = arrangements.map(|beds| !(beds.rooms() & rooms).is_empty());
        uses.enumerate().map(|(place, uses)| u64::from(uses) << place).sum()
    }
}
