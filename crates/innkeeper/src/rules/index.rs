//! Small enums that index arrays, and bitsets of them in one byte.

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Not};

use innsight_core::Result;
use innsight_core::input::Entry;

/// An enum whose values are numbered from 0.
pub trait Indexed: Copy {
    const COUNT: usize;

    fn from_index(index: usize) -> Self;

    fn to_index(self) -> usize;
}

/// Reads the name of one of `choices`.
pub(crate) fn read_choice<K: Copy + Display>(entry: &Entry, choices: &[K]) -> Result<K> {
    let names: Vec<String> = choices.iter().map(K::to_string).collect();
    Ok(choices[entry.choice(&names)?])
}

/// Declares an enum, with the name that each value has in files and in moves. Its values index any
/// array with one item for each.
macro_rules! indexed {
    (
        $(#[$about:meta])*
        $vis:vis enum $type:ident { $($(#[$note:meta])* $value:ident = $name:literal,)+ }
    ) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        $vis enum $type {
            $($(#[$note])* #[doc = concat!("Written `", $name, "`.")] $value,)+
        }

        impl $type {
            /// How many values there are.
            $vis const COUNT: usize = [$($name),+].len();
            /// Every value, in order.
            $vis const ALL: [Self; Self::COUNT] = [$(Self::$value),+];
            /// The name of every value, in order.
            $vis const NAMES: [&'static str; Self::COUNT] = [$($name),+];

            /// The value numbered `index`, which must be below `COUNT`.
            #[inline(always)]
            pub(crate) const fn at(index: usize) -> Self {
                debug_assert!(index < Self::COUNT);
                $(if index == Self::$value as usize {
                    return Self::$value;
                })+
                Self::ALL[Self::COUNT - 1]
            }

            /// Its place in [`Self::ALL`].
            #[inline(always)]
            $vis const fn index(self) -> usize {
                self as usize
            }

            /// Its name in files and in moves.
            $vis fn name(self) -> &'static str {
                Self::NAMES[self.index()]
            }
        }

        impl $crate::rules::Indexed for $type {
            const COUNT: usize = Self::COUNT;

            #[inline(always)]
            fn from_index(index: usize) -> Self {
                Self::at(index)
            }

            #[inline(always)]
            fn to_index(self) -> usize {
                self.index()
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl<T> std::ops::Index<$type> for [T; $type::COUNT] {
            type Output = T;

            #[inline(always)]
            fn index(&self, key: $type) -> &T {
                &self[key as usize]
            }
        }

        impl<T> std::ops::IndexMut<$type> for [T; $type::COUNT] {
            #[inline(always)]
            fn index_mut(&mut self, key: $type) -> &mut T {
                &mut self[key as usize]
            }
        }
    };
}
pub(crate) use indexed;

/// A bitset of the values of an enum that has at most eight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<K>(u8, PhantomData<K>);

impl<K: Indexed> Set<K> {
    pub(crate) const EMPTY: Self = Self::from_bits(0);
    pub(crate) const ALL: Self = Self::from_bits(u8::MAX >> (8 - K::COUNT));

    /// The set that has value number `i` for each bit `i`.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits, PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn only(key: K) -> Self {
        Self::from_bits(1 << key.to_index())
    }

    /// The values that pass `test`.
    #[inline(always)]
    pub(crate) fn of(test: impl Fn(K) -> bool) -> Self {
        let mut bits = 0;
        for index in 0..K::COUNT {
            bits |= u8::from(test(K::from_index(index))) << index;
        }
        Self::from_bits(bits)
    }

    /// `key` and the values after it.
    #[inline(always)]
    pub(crate) fn starting_at(key: K) -> Self {
        Self::ALL & Self::from_bits(u8::MAX << key.to_index())
    }

    /// The values after `key`.
    #[inline(always)]
    pub(crate) fn after(key: K) -> Self {
        Self::ALL & Self::from_bits(!1 << key.to_index())
    }

    /// Whether `key` is in the set.
    #[inline(always)]
    pub fn contains(self, key: K) -> bool {
        self.0 >> key.to_index() & 1 == 1
    }

    /// Whether it has no value.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many values it has.
    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, key: K) {
        self.0 |= 1 << key.to_index();
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, key: K) {
        self.0 &= !(1 << key.to_index());
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<K> {
        (self.0 != 0).then(|| K::from_index(self.0.trailing_zeros() as usize))
    }

    /// The values, in order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = K> + Clone {
        ones(self.0).map(K::from_index)
    }
}

impl<K: Indexed> BitAnd for Set<K> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.0 & other.0)
    }
}

impl<K: Indexed> BitOr for Set<K> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_bits(self.0 | other.0)
    }
}

impl<K: Indexed> Not for Set<K> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_bits(self.0 ^ Self::ALL.0)
    }
}

impl<K: Indexed> FromIterator<K> for Set<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        keys.into_iter().fold(Self::EMPTY, |set, key| set | Self::only(key))
    }
}

impl<K: Indexed + Debug> Debug for Set<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The indices of the set bits of `mask`, lowest first.
#[inline(always)]
pub(super) fn ones(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut mask: u64 = mask.into();
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}
