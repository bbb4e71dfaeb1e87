//! The things on the table, and their names.

use std::fmt;

use super::super::chance::Kind;

/// Declares an enum with a name for each value, and the list of all values.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($value:ident = $text:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($value),+ }

        impl $name {
            pub const ALL: [Self; [$($text),+].len()] = [$(Self::$value),+];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$value => $text),+ })
            }
        }
    };
}

named! {
    /// An adventurer, or the colour of a bed, a good or a faction.
    Colour { Red = "red", Green = "green", Yellow = "yellow", Blue = "blue", Rogue = "rogue" }
}
named!(Pier { Bazaar = "bazaar", Plaza = "plaza", BlackMarket = "black_market" });
named! {
    Berth {
        Bazaar = "bazaar",
        PlazaLeft = "plaza_left",
        PlazaRight = "plaza_right",
        BlackMarket = "black_market",
    }
}
named!(Boat { L1 = "L1", L2 = "L2", L3 = "L3", R1 = "R1", R2 = "R2", R3 = "R3" });
named! {
    /// A bedroom. They match the piers from left to right.
    Room { Left = "left", Centre = "centre", Right = "right" }
}
named!(Size { Small = "small", Large = "large" });
named! {
    /// A double-sided bed: red and green, or yellow and blue.
    Tile { Cheap = "cheap", Dear = "dear" }
}
named! {
    Post {
        Bartender = "bartender",
        Housekeeper = "housekeeper",
        Bouncer = "bouncer",
        Security = "security",
    }
}
named!(Role { Innkeeper = "innkeeper", Trader = "trader" });

impl Colour {
    pub const CUSTOMERS: [Self; 4] = [Self::Red, Self::Green, Self::Yellow, Self::Blue];

    pub fn tile(self) -> Tile {
        match self {
            Self::Red | Self::Green => Tile::Cheap,
            Self::Yellow | Self::Blue => Tile::Dear,
            Self::Rogue => unreachable!("rogues have no beds"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Boat {
    pub fn side(self) -> Side {
        match self {
            Self::L1 | Self::L2 | Self::L3 => Side::Left,
            Self::R1 | Self::R2 | Self::R3 => Side::Right,
        }
    }
}

impl Berth {
    pub fn side(self) -> Side {
        match self {
            Self::Bazaar | Self::PlazaLeft => Side::Left,
            Self::PlazaRight | Self::BlackMarket => Side::Right,
        }
    }

    pub fn pier(self) -> Pier {
        match self {
            Self::Bazaar => Pier::Bazaar,
            Self::PlazaLeft | Self::PlazaRight => Pier::Plaza,
            Self::BlackMarket => Pier::BlackMarket,
        }
    }
}

/// The bed in each [`Room`].
pub type Beds = [Option<Colour>; 3];

/// A drink is a small good.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Good {
    pub size: Size,
    pub colour: Colour,
}

impl Good {
    /// Every kind, in the order of the Market.
    pub fn all() -> impl Iterator<Item = Self> {
        Size::ALL.into_iter().flat_map(|size| Colour::CUSTOMERS.map(|colour| Self { size, colour }))
    }

    pub fn usual_pier(self) -> Pier {
        match self.size {
            Size::Small => Pier::Plaza,
            Size::Large => Pier::Bazaar,
        }
    }
}

/// An action space.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Staff,
    Recruit,
    Bed(Tile),
    Pour(Room),
    Make(Size),
}

/// The icons on a card, which count at the end.
pub struct Icons {
    pub faction: Option<Colour>,
    pub corruption: usize,
}

/// A townsfolk card, by its ability.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Townsfolk {
    Discard(Colour),
    Small(Colour),
    Large(Colour),
    Load,
}

impl Townsfolk {
    pub fn icons(self) -> Icons {
        match self {
            Self::Discard(c) | Self::Small(c) => Icons { faction: Some(c), corruption: 0 },
            Self::Large(c) => Icons { faction: Some(c), corruption: 1 },
            Self::Load => Icons { faction: None, corruption: 0 },
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Corruption {
    Single(Colour),
    Double(Colour),
    Plain,
}

impl Corruption {
    pub fn icons(self) -> Icons {
        match self {
            Self::Single(c) => Icons { faction: Some(c), corruption: 1 },
            Self::Double(c) => Icons { faction: Some(c), corruption: 2 },
            Self::Plain => Icons { faction: None, corruption: 1 },
        }
    }
}

impl Kind for Colour {
    fn kind(&self) -> usize {
        *self as usize
    }
}

impl Kind for Boat {
    fn kind(&self) -> usize {
        *self as usize
    }
}

impl Kind for Berth {
    fn kind(&self) -> usize {
        *self as usize
    }
}

impl Kind for Townsfolk {
    fn kind(&self) -> usize {
        match self {
            Self::Discard(colour) => colour.kind(),
            Self::Small(colour) => 4 + colour.kind(),
            Self::Large(colour) => 8 + colour.kind(),
            Self::Load => 12,
        }
    }
}

impl Kind for Corruption {
    fn kind(&self) -> usize {
        match self {
            Self::Single(colour) => colour.kind(),
            Self::Double(colour) => 4 + colour.kind(),
            Self::Plain => 8,
        }
    }
}

impl fmt::Display for Good {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size, self.colour)
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Staff => write!(f, "staff"),
            Self::Recruit => write!(f, "recruit"),
            Self::Bed(tile) => write!(f, "{tile}_bed"),
            Self::Pour(room) => write!(f, "pour_{room}"),
            Self::Make(size) => write!(f, "{size}_good"),
        }
    }
}

impl fmt::Display for Townsfolk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Discard(colour) => write!(f, "{colour} discard"),
            Self::Small(colour) => write!(f, "{colour} small"),
            Self::Large(colour) => write!(f, "{colour} large"),
            Self::Load => write!(f, "load"),
        }
    }
}

impl fmt::Display for Corruption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Single(colour) => write!(f, "{colour} single"),
            Self::Double(colour) => write!(f, "{colour} double"),
            Self::Plain => write!(f, "plain"),
        }
    }
}

/// The name of what lies in a place that may be empty.
pub fn name_or_none(piece: Option<impl fmt::Display>) -> String {
    piece.map_or_else(|| "none".into(), |piece| piece.to_string())
}

/// How many of `pile` are like `piece`.
pub fn count<T: PartialEq>(pile: &[T], piece: T) -> usize {
    pile.iter().filter(|&other| *other == piece).count()
}

/// Takes one `piece` out of an unordered pile that has it.
pub fn remove<T: PartialEq>(pile: &mut Vec<T>, piece: T) {
    let index = pile.iter().position(|other| *other == piece).expect("the pile has the piece");
    pile.swap_remove(index);
}
