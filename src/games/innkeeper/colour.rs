//! The five kinds of adventurer, and the three bedrooms with their piers.

use std::fmt::{self, Display};

use crate::game::Tint;
use crate::input::Entry;
use crate::{Result, text};

/// An adventurer's colour. Beds, drinks and seats come in the first four.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Colour {
    Red,
    Green,
    Yellow,
    Blue,
    Rogue,
}

impl Colour {
    pub(crate) const CUSTOMERS: [Self; 4] = [Self::Red, Self::Green, Self::Yellow, Self::Blue];
    pub(crate) const ALL: [Self; 5] =
        [Self::Red, Self::Green, Self::Yellow, Self::Blue, Self::Rogue];
    const NAMES: [&str; 5] = ["red", "green", "yellow", "blue", "rogue"];
    const PEOPLE: [&str; 5] = ["Warrior", "Bard", "Noble", "Wizard", "rogue"];

    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        match index {
            0 => Self::Red,
            1 => Self::Green,
            2 => Self::Yellow,
            3 => Self::Blue,
            _ => Self::Rogue,
        }
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// Which bed tiles show this colour: 0 for red and green, 1 for yellow and blue.
    #[inline]
    pub(crate) const fn tile(self) -> usize {
        self as usize >> 1 & 1
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// "green Bard", "rogue".
    pub(crate) fn person(self) -> String {
        match self {
            Self::Rogue => "rogue".into(),
            _ => format!("{self} {}", Self::PEOPLE[self.index()]),
        }
    }

    pub(crate) fn letter(self) -> &'static str {
        ["R", "G", "Y", "B", "X"][self.index()]
    }

    pub(crate) fn tint(self) -> Tint {
        [Tint::Red, Tint::Green, Tint::Yellow, Tint::Blue, Tint::Grey][self.index()]
    }

    /// "Green", "bard" and "Bards" all mean green.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let word = text::fold(word);
        let word = word.strip_suffix('s').unwrap_or(&word);
        let index = text::find(word, &Self::NAMES).or_else(|| text::find(word, &Self::PEOPLE));
        index.map(Self::at).or_else(|| matches!(word, "grey" | "gray").then_some(Self::Rogue))
    }

    /// Reads `word`, which stands at `entry`, as one of `allowed`.
    pub(crate) fn read_word(word: &str, entry: &Entry, allowed: &[Self]) -> Result<Self> {
        Self::parse(word).filter(|colour| allowed.contains(colour)).ok_or_else(|| {
            let names: Vec<&str> = allowed.iter().map(|colour| colour.name()).collect();
            let hint = text::suggest(word, &names);
            entry.error(format!("`{}` is not a colour that fits here; {hint}", text::excerpt(word)))
        })
    }

    /// Reads a customer's colour, or `none`.
    pub(crate) fn read_optional(entry: &Entry) -> Result<Option<Self>> {
        match text::fold(&entry.text()?).as_str() {
            "none" | "empty" | "" | "_" => Ok(None),
            _ => Self::read_word(&entry.text()?, entry, &Self::CUSTOMERS).map(Some),
        }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The bedrooms from left to right. Each takes its guest from the pier with the same index.
pub(crate) const ROOMS: [&str; 3] = ["left", "centre", "right"];
pub(crate) const PIERS: [&str; 3] = ["Bazaar", "Plaza", "Black Market"];
pub(crate) const PIER_KEYS: [&str; 3] = ["bazaar", "plaza", "black_market"];
pub(super) const PLAZA: usize = 1;
pub(super) const BLACK_MARKET: usize = 2;

/// The berths from left to right. Boats 0 to 2 use the first two, and boats 3 to 5 the others.
pub(super) const BERTH_KEYS: [&str; 4] = ["bazaar", "plaza_left", "plaza_right", "black_market"];

#[inline]
pub(super) const fn pier_of(berth: usize) -> usize {
    berth.div_ceil(2)
}

/// The indices of the set bits of `mask`, lowest first.
#[inline]
pub(super) fn ones(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask: u64 = mask.into();
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}
