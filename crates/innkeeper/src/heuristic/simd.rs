//! A SIMD vector of four floats: a lane for each colour, post or pier, or for each boat of a side.
//!
//! Stored games depend on the heuristic's ratings to the last bit, so the order of its additions
//! and multiplications must not change. Adding 0 and multiplying by 1 change nothing, so a flag can
//! stand in for a branch that the processor would often mispredict.

use std::ops::{Add, AddAssign, Deref, Div, Mul, Sub};

use wide::{f32x4, i32x4};

use crate::rules::{Indexed, Packed, Set};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Vec4(f32x4);

impl Vec4 {
    pub(super) const ZERO: Self = Self::new([0.0; 4]);
    pub(super) const ONE: Self = Self::new([1.0; 4]);

    #[inline(always)]
    pub(super) const fn new(values: [f32; 4]) -> Self {
        Self(f32x4::new(values))
    }

    #[inline(always)]
    pub(super) const fn splat(value: f32) -> Self {
        Self::new([value; 4])
    }

    #[inline(always)]
    pub(super) fn whole(values: [i32; 4]) -> Self {
        Self(i32x4::new(values).round_float())
    }

    #[inline(always)]
    pub(super) fn counts([a, b, c, d]: [u32; 4]) -> Self {
        Self::whole([a as i32, b as i32, c as i32, d as i32])
    }

    /// The four counts of a word. Each is masked where it lies, and scaled down as a float.
    #[inline(always)]
    pub(super) fn unpack<const BITS: u32>(Packed(word): Packed<BITS>) -> Self {
        let units = [1, 1 << BITS, 1 << (2 * BITS), 1 << (3 * BITS)];
        Self::whole(four(|lane| (word & (((1 << BITS) - 1) * units[lane])) as i32))
            * Self::new(four(|lane| 1.0 / units[lane] as f32))
    }

    /// 1 for each of the first four values that is in `set`, and 0 for the others.
    #[inline(always)]
    pub(super) fn flags<K: Indexed>(set: Set<K>) -> Self {
        Self::unpack(Packed::<1>(set.bits().into()))
    }

    /// 1 where this is below `other`, and 0 elsewhere.
    #[inline(always)]
    pub(super) fn below(self, other: impl Into<Self>) -> Self {
        Self(self.0.simd_lt(other.into().0) & Self::ONE.0)
    }

    /// For a vector of flags: `set` where there is a 1, and `unset` where there is a 0.
    #[inline(always)]
    pub(super) fn select(self, set: impl Into<Self>, unset: impl Into<Self>) -> Self {
        Self(Self::ZERO.0.simd_lt(self.0).select(set.into().0, unset.into().0))
    }

    #[inline(always)]
    pub(super) fn max(self, other: impl Into<Self>) -> Self {
        Self(self.0.fast_max(other.into().0))
    }

    #[inline(always)]
    pub(super) fn min(self, other: impl Into<Self>) -> Self {
        Self(self.0.fast_min(other.into().0))
    }

    #[inline(always)]
    pub(super) fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    pub(super) fn sum(self) -> f32 {
        sum(*self)
    }

    #[inline(always)]
    pub(super) fn largest(self) -> f32 {
        let [a, b, c, d] = *self;
        larger(larger(a, b), larger(c, d))
    }

    /// Each lane, broadcast to a vector of its own.
    #[inline(always)]
    pub(super) fn broadcast(self) -> [Self; 4] {
        four(|lane| Self::splat(self[lane]))
    }

    #[inline(always)]
    pub(super) fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = f32x4::transpose([a.0, b.0, c.0, d.0]);
        [Self(a), Self(b), Self(c), Self(d)]
    }
}

impl Deref for Vec4 {
    type Target = [f32; 4];

    #[inline(always)]
    fn deref(&self) -> &[f32; 4] {
        self.0.as_array()
    }
}

impl From<f32> for Vec4 {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self::splat(value)
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident),+) => {$(
        impl<T: Into<Vec4>> $trait<T> for Vec4 {
            type Output = Vec4;

            #[inline(always)]
            fn $method(self, other: T) -> Vec4 {
                Vec4(self.0.$method(other.into().0))
            }
        }

        impl $trait<Vec4> for f32 {
            type Output = Vec4;

            #[inline(always)]
            fn $method(self, other: Vec4) -> Vec4 {
                Vec4::splat(self).$method(other)
            }
        }
    )+};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Vec4 {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// `std::array::from_fn`, which is not always inlined.
#[inline(always)]
pub(super) fn four<T>(item: impl Fn(usize) -> T) -> [T; 4] {
    [item(0), item(1), item(2), item(3)]
}

/// The sum from left to right, which rounds differently from [`sum`].
#[inline(always)]
pub(super) fn sum_in_order<T: Add<Output = T>>([a, b, c, d]: [T; 4]) -> T {
    a + b + c + d
}

/// The pairwise sum.
#[inline(always)]
pub(super) fn sum<T: Add<Output = T>>([a, b, c, d]: [T; 4]) -> T {
    (a + b) + (c + d)
}

/// The largest of the four in each lane.
#[inline(always)]
pub(super) fn largest([a, b, c, d]: [Vec4; 4]) -> Vec4 {
    a.max(b).max(c.max(d))
}

/// A count as a float. It goes through `i32`, which converts in one instruction.
#[inline(always)]
pub(super) fn to_f32(count: u32) -> f32 {
    count as i32 as f32
}

/// `f32::max`, without the cost of its care for NaN.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::min`, without the cost of its care for NaN.
#[inline(always)]
pub(super) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
