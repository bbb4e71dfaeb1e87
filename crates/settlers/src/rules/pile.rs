//! A multiset of cards, as a 128-bit bitset.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

use innsight_core::game::{Avx2, nth_one};

/// Room for common cards. The bits above are for one faction's cards.
pub(crate) const COMMON_CARDS: u32 = 92;
/// Room for the cards of one faction.
pub(crate) const FACTION_CARDS: u32 = u128::BITS - COMMON_CARDS;

/// Each kind of card owns a *lane* of one bit per copy, and a pile with `n` copies sets the lane's
/// lowest `n` bits. So equal piles are equal words, and a masked popcount counts cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Pile(u128);

impl Pile {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(u128::MAX);
    pub(crate) const COMMON: Self = Self((1 << COMMON_CARDS) - 1);
    pub(crate) const FACTION: Self = Self(!Self::COMMON.0);

    /// The lane of `copies` bits from bit `start`.
    pub(crate) fn lane(start: u32, copies: u32) -> Self {
        Self(((1 << copies) - 1) << start)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// How many cards of `other` are here.
    #[inline]
    pub(crate) fn count(self, other: Self) -> u32 {
        (self & other).len()
    }

    /// Whether any card of `other` is here.
    #[inline]
    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Adds one copy to a lane that is not full.
    #[inline]
    pub(crate) fn put(&mut self, lane: Self) {
        let lowest = lane.0 & lane.0.wrapping_neg();
        self.0 |= (self.0 & lane.0).wrapping_add(lowest) & lane.0;
    }

    /// Removes one copy from a lane, if it has any.
    #[inline]
    pub(crate) fn take(&mut self, lane: Self) {
        self.0 = self.0 & !lane.0 | (self.0 & lane.0) >> 1 & lane.0;
    }

    /// The bit of the first card of a pile that is not empty.
    #[inline]
    pub(crate) fn first(self) -> usize {
        self.0.trailing_zeros() as usize % 128
    }

    /// The bit of the card that has `n` cards before it.
    #[inline(always)]
    pub(crate) fn nth(self, n: u32, avx2: Option<Avx2>) -> usize {
        let low = self.0 as u64;
        let high = (self.0 >> 64) as u64;
        let later = (high, n.wrapping_sub(low.count_ones()), 64);
        let (word, n, start) = select_unpredictable(n < low.count_ones(), (low, n, 0), later);
        (start + nth_one(word, n, avx2) as usize) % 128
    }

    /// Without its first card.
    #[inline]
    pub(crate) fn rest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// One card of each kind. `starts` has the lowest bit of every lane.
    #[inline]
    pub(crate) fn one_of_each(self, starts: Self) -> Self {
        Self(self.0 & !(self.0 << 1 & !starts.0))
    }
}

/// A pile is hashed as bytes. The search's FxHash only adds and multiplies whole words, so that a
/// word's top bits never reach the others, and a card there would hash alike in different piles.
impl Hash for Pile {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0.to_le_bytes());
    }
}

impl BitAnd for Pile {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Pile {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The copies beyond those in the other pile. The result is for counting and listing only.
impl Sub for Pile {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
