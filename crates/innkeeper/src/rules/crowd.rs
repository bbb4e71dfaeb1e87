//! SIMD within a register (SWAR): counts packed into the lanes of one word, and summed at once.

use std::iter::repeat_n;

use super::colour::{Adventurer, ByAdventurer};
use super::index::Set;

/// A count for each colour, `BITS` wide, from the low end of a word. Higher bits mean nothing.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Packed<const BITS: u32>(pub(crate) u32);

/// Adventurers on a boat, on a pier or in the Halls: six bits for each kind, 63 at most in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Crowd(pub(super) u32);

impl Crowd {
    pub(crate) const MAX: u32 = 63;
    const LOW_BITS: u32 = 0o01_01_01_01_01;

    /// `counts` must add up to at most [`Self::MAX`].
    #[inline]
    pub(crate) fn new(counts: ByAdventurer<u32>) -> Self {
        Self(Adventurer::ALL.into_iter().map(|kind| counts[kind] << Self::lane(kind)).sum())
    }

    #[inline]
    fn lane(kind: impl Into<Adventurer>) -> usize {
        6 * kind.into().index()
    }

    #[inline]
    pub(crate) fn count(self, kind: impl Into<Adventurer>) -> u32 {
        self.0 >> Self::lane(kind) & Self::MAX
    }

    #[inline]
    pub(crate) fn counts(self) -> ByAdventurer<u32> {
        Adventurer::ALL.map(|kind| self.count(kind))
    }

    #[inline]
    pub(crate) fn total(self) -> u32 {
        // The product's last lane is the sum of all five.
        Self(self.0.wrapping_mul(Self::LOW_BITS)).count(Adventurer::Rogue)
    }

    #[inline]
    pub(crate) fn customers(self) -> Packed<6> {
        Packed(self.0)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn add(&mut self, kind: impl Into<Adventurer>, n: u32) {
        self.0 += n << Self::lane(kind);
    }

    #[inline]
    pub(crate) fn remove(&mut self, kind: Adventurer) {
        self.0 -= 1 << Self::lane(kind);
    }

    #[inline]
    pub(crate) fn join(&mut self, other: Self) {
        self.0 += other.0;
    }

    /// The most common kinds, ties included. An empty crowd has none.
    #[inline]
    pub(crate) fn majority(self) -> Set<Adventurer> {
        let counts = self.counts();
        let largest = counts.into_iter().fold(1, u32::max);
        Set::of(|kind: Adventurer| counts[kind] == largest)
    }

    /// The adventurers one by one.
    pub(crate) fn iter(self) -> impl Iterator<Item = Adventurer> {
        Adventurer::ALL.into_iter().flat_map(move |kind| repeat_n(kind, self.count(kind) as usize))
    }
}

/// The bag of adventurers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Bag(pub(super) Pile);

impl Bag {
    pub(crate) const MAX: u32 = Pile::MAX;

    /// `counts` must add up to at most [`Self::MAX`].
    pub(crate) fn new(counts: ByAdventurer<u32>) -> Self {
        Self(Pile(std::array::from_fn(|kind| counts.get(kind).map_or(0, |&count| count as u8))))
    }

    #[inline]
    pub(crate) fn count(self, kind: impl Into<Adventurer>) -> u32 {
        self.0.count(kind.into().index())
    }

    #[inline]
    pub(crate) fn total(self) -> u32 {
        self.0.total()
    }

    #[inline]
    pub(crate) fn add(&mut self, kind: impl Into<Adventurer>, n: u32) {
        self.0.add(kind.into().index(), n);
    }

    #[inline]
    pub(crate) fn remove(&mut self, kind: impl Into<Adventurer>, n: u32) {
        self.0.remove(kind.into().index(), n);
    }

    #[inline]
    pub(crate) fn customers(self) -> Packed<8> {
        self.0.four_from(0)
    }

    #[inline]
    pub(crate) fn take_back(&mut self, crowd: Crowd) {
        for kind in Adventurer::ALL {
            self.add(kind, crowd.count(kind));
        }
    }

    /// The index of the kind of adventurer number `n`, with all of them lined up by kind.
    #[inline]
    pub(crate) fn kind_of(self, n: u32) -> usize {
        self.0.kind_of(n)
    }
}

/// Things to draw from: a byte for each of eight kinds, 127 at most in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Pile([u8; 8]);

impl Pile {
    pub(crate) const MAX: u32 = 127;
    const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

    #[inline]
    pub(super) fn word(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    #[inline]
    pub(crate) fn count(self, kind: usize) -> u32 {
        (self.word() >> (8 * kind)) as u32 & 255
    }

    #[inline]
    pub(crate) fn total(self) -> u32 {
        (self.word().wrapping_mul(Self::LOW_BITS) >> 56) as u32
    }

    #[inline]
    pub(crate) fn add(&mut self, kind: usize, n: u32) {
        self.0 = (self.word() + (u64::from(n) << (8 * kind))).to_le_bytes();
    }

    #[inline]
    pub(crate) fn remove(&mut self, kind: usize, n: u32) {
        self.0 = (self.word() - (u64::from(n) << (8 * kind))).to_le_bytes();
    }

    #[inline]
    pub(crate) fn join(&mut self, other: Self) {
        self.0 = (self.word() + other.word()).to_le_bytes();
    }

    /// The counts of `kind` and the three kinds after it.
    #[inline]
    pub(crate) fn four_from(self, kind: usize) -> Packed<8> {
        Packed((self.word() >> (8 * kind)) as u32)
    }

    /// The kind of item number `n`, with the items lined up by kind.
    #[inline]
    pub(crate) fn kind_of(self, n: u32) -> usize {
        // Each lane of the product is a running total. Adding 127 - n sets the top bit of the
        // lanes whose total is past n, and the first of those is the answer.
        let running = self.word().wrapping_mul(Self::LOW_BITS);
        let past = running + Self::LOW_BITS * u64::from(Self::MAX - n);
        (past & Self::LOW_BITS << 7).trailing_zeros() as usize / 8
    }

    /// One bit for each kind that is present.
    #[inline]
    pub(crate) fn kinds(self) -> u8 {
        let present = (self.word() + Self::LOW_BITS * 127) >> 7 & Self::LOW_BITS;
        (present.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }
}

#[cfg(test)]
mod tests {
    use innsight_core::game::Rng;

    use super::*;

    #[test]
    fn a_pile_lines_up_like_a_list_even_when_full() {
        let mut rng = Rng::new(1);
        for size in (0..200).map(|i| i % Pile::MAX + 1) {
            let kinds = rng.below(8) + 1;
            let mut list: Vec<usize> = (0..size).map(|_| rng.below(kinds) as usize).collect();
            list.sort_unstable();
            let mut pile = Pile::default();
            list.iter().for_each(|&kind| pile.add(kind, 1));
            assert_eq!((0..pile.total()).map(|n| pile.kind_of(n)).collect::<Vec<_>>(), list);
            assert_eq!(pile.kinds(), list.iter().fold(0, |mask, kind| mask | 1 << kind));
        }
    }

    #[test]
    fn a_majority_keeps_every_tied_colour() {
        assert!(Crowd::default().majority().is_empty());
        let crowd = Crowd::new([1, 2, 0, 0, 2]);
        assert_eq!(crowd.majority(), Set::from_iter([Adventurer::Green, Adventurer::Rogue]));
        assert_eq!(crowd.total(), 5);
    }
}
