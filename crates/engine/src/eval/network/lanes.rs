//! One small number for each part of a position, so that the slots of all are worked out at once.

use std::ops::{Add, BitAnd, BitOr, Mul, Sub};

use wide::i16x8;

use super::inputs::MAX_PARTS;

/// A SIMD vector with one 16-bit lane for each part. A boolean is 0 or 1. The other lanes are
/// unused.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lanes(i16x8);

impl Lanes {
    /// Each part's own number.
    pub const INDICES: Self = Self(i16x8::new([0, 1, 2, 3, 0, 0, 0, 0]));

    /// One value for each part.
    #[inline(always)]
    pub fn new([a, b, c, d]: [u32; MAX_PARTS]) -> Self {
        Self(i16x8::new([a as i16, b as i16, c as i16, d as i16, 0, 0, 0, 0]))
    }

    /// The same value for every part.
    #[inline(always)]
    pub fn all(value: impl Into<u32>) -> Self {
        Self(i16x8::splat(value.into() as i16))
    }

    /// True for the part numbered `index` alone, or for none.
    #[inline(always)]
    pub fn only(index: Option<usize>) -> Self {
        Self::INDICES.equals(index.unwrap_or(MAX_PARTS) as u32)
    }

    /// 1 where the lanes are equal, and 0 elsewhere.
    #[inline(always)]
    pub fn equals(self, other: impl Into<Self>) -> Self {
        Self(self.0.simd_eq(other.into().0) & i16x8::splat(1))
    }

    /// 1 where this lane is the greater, and 0 elsewhere.
    #[inline(always)]
    pub fn above(self, other: impl Into<Self>) -> Self {
        Self(self.0.simd_gt(other.into().0) & i16x8::splat(1))
    }

    /// The smaller value in each lane.
    #[inline(always)]
    pub fn min(self, other: impl Into<Self>) -> Self {
        Self(self.0.min(other.into().0))
    }

    /// The larger value in each lane.
    #[inline(always)]
    pub fn max(self, other: impl Into<Self>) -> Self {
        Self(self.0.max(other.into().0))
    }

    /// How many whole `step`s each value lies above `start`, and 0 below it. Exact for steps up to
    /// 8, and values up to 4,000 above.
    #[inline(always)]
    pub fn steps(self, start: u32, step: u32) -> Self {
        let reciprocal = i16x8::splat((1u32 << 15).div_ceil(step) as i16);
        let above = (self - start).max(0u32).min(4000u32);
        Self((above.0 + above.0).mul_keep_high(reciprocal))
    }

    /// The sum of the parts' products, which may be past 16 bits.
    #[inline(always)]
    pub fn dot(self, other: impl Into<Self>) -> i32 {
        let [first, second, ..] = self.0.dot(other.into().0).to_array();
        first + second
    }

    #[inline(always)]
    pub(super) fn to_rows(self) -> [u16; MAX_PARTS] {
        let [a, b, c, d, ..] = self.0.to_array();
        [a as u16, b as u16, c as u16, d as u16]
    }
}

impl From<u32> for Lanes {
    #[inline(always)]
    fn from(value: u32) -> Self {
        Self::all(value)
    }
}

impl From<bool> for Lanes {
    #[inline(always)]
    fn from(value: bool) -> Self {
        Self::all(value)
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident),+) => {$(
        impl<T: Into<Self>> $operator<T> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }
    )+};
}
lane_by_lane!(Add::add, Sub::sub, Mul::mul, BitAnd::bitand, BitOr::bitor);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_divide_exactly() {
        for step in 2..=8 {
            for value in 0..4000u32 {
                let expected = value.saturating_sub(5) / step;
                assert_eq!(
                    Lanes::all(value).steps(5, step).to_rows(),
                    [expected as u16; MAX_PARTS]
                );
            }
        }
    }
}
