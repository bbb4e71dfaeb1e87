//! The four colours, and what comes in them: adventurers, bed tiles and goods.

use innsight_core::game::Tint;
use innsight_core::input::Entry;
use innsight_core::{Result, text};

use super::index::indexed;
use super::places::Pier;

/// An array that a [`Colour`] indexes.
pub type ByColour<T> = [T; Colour::COUNT];
/// An array that an [`Adventurer`] indexes.
pub type ByAdventurer<T> = [T; Adventurer::COUNT];
pub(crate) type ByLot<T> = [T; Lot::COUNT];

indexed! {
    /// The colour of a customer, a bed, a drink, a seat or a Faction Hall.
    pub enum Colour {
        Red = "red",
        Green = "green",
        Yellow = "yellow",
        Blue = "blue",
    }
}

impl Colour {
    /// The kind of bed tile that shows this colour.
    #[inline]
    pub(crate) const fn tile(self) -> Tile {
        Tile::at(self.index() / 2)
    }

    /// The customer of this colour.
    #[inline]
    pub(crate) const fn customer(self) -> Adventurer {
        Adventurer::at(self.index())
    }

    pub(crate) fn tint(self) -> Tint {
        self.customer().tint()
    }

    /// Reads a customer's colour, or `none`.
    pub(crate) fn read_optional(entry: &Entry) -> Result<Option<Self>> {
        let word = entry.text()?;
        match text::fold(&word).as_str() {
            "none" | "empty" | "" | "_" => Ok(None),
            _ => Ok(Adventurer::read_word(&word, entry, &Adventurer::CUSTOMERS)?.colour()),
        }
    }
}

indexed! {
    /// A customer of one of the four colours, or a rogue.
    pub enum Adventurer {
        Red = "red",
        Green = "green",
        Yellow = "yellow",
        Blue = "blue",
        Rogue = "rogue",
    }
}

impl From<Colour> for Adventurer {
    #[inline]
    fn from(colour: Colour) -> Self {
        colour.customer()
    }
}

impl Adventurer {
    pub(crate) const CUSTOMERS: [Self; 4] = [Self::Red, Self::Green, Self::Yellow, Self::Blue];

    const PEOPLE: ByAdventurer<&str> = ["Warrior", "Bard", "Noble", "Wizard", "rogue"];

    /// A customer's colour. A rogue has none.
    #[inline]
    pub const fn colour(self) -> Option<Colour> {
        match self {
            Self::Rogue => None,
            _ => Some(Colour::at(self.index())),
        }
    }

    /// Its name in a sentence, such as "green Bard" or "rogue".
    pub(crate) fn person(self) -> String {
        match self {
            Self::Rogue => "rogue".into(),
            _ => format!("{self} {}", Self::PEOPLE[self]),
        }
    }

    pub(crate) fn letter(self) -> &'static str {
        ["R", "G", "Y", "B", "X"][self]
    }

    pub(crate) fn tint(self) -> Tint {
        [Tint::Red, Tint::Green, Tint::Yellow, Tint::Blue, Tint::Grey][self]
    }

    /// "Green", "bard" and "Bards" all mean green.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let word = text::fold(word);
        let word = word.strip_suffix('s').unwrap_or(&word);
        if matches!(word, "grey" | "gray") {
            return Some(Self::Rogue);
        }
        text::find(word, &Self::NAMES).or_else(|| text::find(word, &Self::PEOPLE)).map(Self::at)
    }

    /// Reads `word`, which stands at `entry`, as one of `allowed`.
    pub(crate) fn read_word(word: &str, entry: &Entry, allowed: &[Self]) -> Result<Self> {
        Self::parse(word).filter(|kind| allowed.contains(kind)).ok_or_else(|| {
            let names: Vec<&str> = allowed.iter().map(|kind| kind.name()).collect();
            let hint = text::suggest(word, &names);
            entry.error(format!("`{}` is not a colour that fits here; {hint}", text::excerpt(word)))
        })
    }
}

indexed! {
    /// A kind of double-sided bed tile.
    pub(crate) enum Tile {
        /// Red and green.
        Cheap = "cheap",
        /// Yellow and blue.
        Dear = "dear",
    }
}

indexed! {
    /// The size of a good. The Innkeeper's drinks are small goods.
    pub enum Size {
        Small = "small",
        Large = "large",
    }
}

impl Size {
    /// Where goods of this size sell without corruption.
    #[inline]
    pub(crate) const fn home(self) -> Pier {
        match self {
            Self::Small => Pier::Plaza,
            Self::Large => Pier::Bazaar,
        }
    }
}

indexed! {
    /// The goods of one size and colour.
    pub enum Lot {
        SmallRed = "small red",
        SmallGreen = "small green",
        SmallYellow = "small yellow",
        SmallBlue = "small blue",
        LargeRed = "large red",
        LargeGreen = "large green",
        LargeYellow = "large yellow",
        LargeBlue = "large blue",
    }
}

impl Lot {
    /// The goods of `size` and `colour`.
    #[inline]
    pub const fn new(size: Size, colour: Colour) -> Self {
        Self::at(size.index() * Colour::COUNT + colour.index())
    }

    /// The drinks of `colour`.
    #[inline]
    pub const fn drink(colour: Colour) -> Self {
        Self::new(Size::Small, colour)
    }

    /// The colour of the customers who buy it.
    #[inline]
    pub const fn colour(self) -> Colour {
        Colour::at(self.index() % Colour::COUNT)
    }

    /// Small or large.
    #[inline]
    pub const fn size(self) -> Size {
        Size::at(self.index() / Colour::COUNT)
    }

    /// Where it sells without corruption.
    #[inline]
    pub const fn home(self) -> Pier {
        self.size().home()
    }
}
