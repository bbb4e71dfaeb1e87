//! Four numbers worked on at once: one for each colour, post or pier, or for each boat of a side.
//!
//! Stored games depend on the heuristic's ratings to the last bit, so the order of its additions
//! and multiplications must not change. Adding 0 and multiplying by 1 change nothing, so a flag can
//! stand in for a branch that the processor would often mispredict.

use std::ops::{Add, AddAssign, Deref, Div, Mul, Sub};

use wide::{f32x4, i32x4};

use crate::rules::{Packed, Set};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Lanes(f32x4);

impl Lanes {
    pub(crate) const ZERO: Self = Self::new([0.0; 4]);
    pub(crate) const ONE: Self = Self::new([1.0; 4]);

    #[inline(always)]
    pub(crate) const fn new(values: [f32; 4]) -> Self {
        Self(f32x4::new(values))
    }

    #[inline(always)]
    pub(crate) const fn all(value: f32) -> Self {
        Self::new([value; 4])
    }

    #[inline(always)]
    pub(crate) fn whole(values: [i32; 4]) -> Self {
        Self(i32x4::new(values).round_float())
    }

    #[inline(always)]
    pub(crate) fn counts([a, b, c, d]: [u32; 4]) -> Self {
        Self::whole([a as i32, b as i32, c as i32, d as i32])
    }

    /// The four counts of a word. Each is masked where it lies, and scaled down as a float.
    #[inline(always)]
    pub(crate) fn unpack<const BITS: u32>(Packed(word): Packed<BITS>) -> Self {
        let units = [1, 1 << BITS, 1 << (2 * BITS), 1 << (3 * BITS)];
        let mask = |lane: usize| (word & (((1 << BITS) - 1) * units[lane])) as i32;
        Self::whole([mask(0), mask(1), mask(2), mask(3)])
            * Self::new(four(|lane| 1.0 / units[lane] as f32))
    }

    /// 1 for each of the first four values that is in `set`, and 0 for the others.
    #[inline(always)]
    pub(crate) fn flags<K>(set: Set<K>) -> Self {
        Self::unpack(Packed::<1>(set.bits().into()))
    }

    /// 1 where this is below `other`, and 0 elsewhere.
    #[inline(always)]
    pub(crate) fn below(self, other: impl Into<Self>) -> Self {
        Self(self.0.simd_lt(other.into().0) & Self::ONE.0)
    }

    /// Of flags: `set` where there is a 1, and `unset` where there is a 0.
    #[inline(always)]
    pub(crate) fn choose(self, set: impl Into<Self>, unset: impl Into<Self>) -> Self {
        Self(Self::ZERO.0.simd_lt(self.0).select(set.into().0, unset.into().0))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: impl Into<Self>) -> Self {
        Self(self.0.fast_max(other.into().0))
    }

    #[inline(always)]
    pub(crate) fn min(self, other: impl Into<Self>) -> Self {
        Self(self.0.fast_min(other.into().0))
    }

    #[inline(always)]
    pub(crate) fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    pub(crate) fn sum(self) -> f32 {
        sum(*self)
    }

    #[inline(always)]
    pub(crate) fn largest(self) -> f32 {
        let [a, b, c, d] = *self;
        larger(larger(a, b), larger(c, d))
    }

    /// Each number in all four lanes.
    #[inline(always)]
    pub(crate) fn spread(self) -> [Self; 4] {
        four(|lane| Self::all(self[lane]))
    }

    #[inline(always)]
    pub(crate) fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = f32x4::transpose([a.0, b.0, c.0, d.0]);
        [Self(a), Self(b), Self(c), Self(d)]
    }
}

impl Deref for Lanes {
    type Target = [f32; 4];

    #[inline(always)]
    fn deref(&self) -> &[f32; 4] {
        self.0.as_array()
    }
}

impl From<f32> for Lanes {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self::all(value)
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident),+) => {$(
        impl<T: Into<Lanes>> $trait<T> for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: T) -> Lanes {
                Lanes(self.0.$method(other.into().0))
            }
        }

        impl $trait<Lanes> for f32 {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                Lanes::all(self).$method(other)
            }
        }
    )+};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Lanes {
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

#[inline(always)]
pub(super) fn sum<T: Add<Output = T>>([a, b, c, d]: [T; 4]) -> T {
    (a + b) + (c + d)
}

/// The largest of the four in each lane.
#[inline(always)]
pub(super) fn largest([a, b, c, d]: [Lanes; 4]) -> Lanes {
    a.max(b).max(c.max(d))
}

/// A count as a float. It goes through `i32`, which converts in one instruction.
#[inline(always)]
pub(super) fn real(count: u32) -> f32 {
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
