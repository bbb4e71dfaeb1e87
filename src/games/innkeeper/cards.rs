//! Townsfolk, staff posts and corruption cards.

use std::fmt::{self, Display};

use super::colour::Colour;
use super::crowd::Pile;

/// What a townsfolk does when it is recruited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ability {
    Discard,
    Small,
    Large,
    Load,
}

impl Ability {
    pub(super) const KEYS: [&str; 4] = ["discard", "small", "large", "load"];
}

/// A kind of townsfolk: its ability and its colour. The loaders, which have no icon, are one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Townsfolk(pub(super) u8);

impl Townsfolk {
    pub(super) const KINDS: usize = 13;
    /// A free slot or post. Like a loader, it has no icon.
    pub(super) const NONE: Self = Self(13);

    #[inline]
    pub(super) fn is_some(self) -> bool {
        self != Self::NONE
    }

    /// One bit for each of `cards` that is not `NONE`, the highest kind.
    #[inline]
    pub(super) fn present(cards: [Self; 4]) -> u64 {
        let kinds = u32::from_le_bytes(cards.map(|card| card.0));
        let below = (0x0101_0101 * (127 + u32::from(Self::NONE.0)) - kinds) >> 7 & 0x0101_0101;
        (below.wrapping_mul(0x1020_4080) >> 28).into()
    }

    #[inline]
    pub(super) fn ability(self) -> Ability {
        [Ability::Discard, Ability::Small, Ability::Large, Ability::Load]
            [usize::from(self.0 / 4 % 4)]
    }

    #[inline]
    pub(super) fn colour(self) -> Colour {
        Colour::at(usize::from(self.0 % 4))
    }

    /// The gold that its icons are worth, given the Halls and the Lair.
    #[inline]
    pub(super) fn icons<T: Copy + Default>(self, halls: &[T; 5]) -> (T, T) {
        let faction = if self.0 < 12 { halls[self.colour().index()] } else { T::default() };
        let corruption = if self.ability() == Ability::Large { halls[4] } else { T::default() };
        (faction, corruption)
    }
}

impl Display for Townsfolk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ability() {
            _ if !self.is_some() => f.write_str("none"),
            Ability::Load => f.write_str("load"),
            ability => write!(f, "{} {}", self.colour(), Ability::KEYS[ability as usize]),
        }
    }
}

/// The townsfolk deck, which has no order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct TownDeck([Pile; 2]);

impl TownDeck {
    #[inline]
    pub(super) fn total(self) -> u32 {
        self.0[0].total() + self.0[1].total()
    }

    pub(super) fn count(self, card: Townsfolk) -> u32 {
        self.0[usize::from(card.0 / 8)].count(usize::from(card.0 % 8))
    }

    #[inline]
    pub(super) fn add(&mut self, card: Townsfolk, n: u32) {
        self.0[usize::from(card.0 / 8 % 2)].add(usize::from(card.0 % 8), n);
    }

    #[inline]
    pub(super) fn remove(&mut self, card: Townsfolk) {
        self.0[usize::from(card.0 / 8 % 2)].remove(usize::from(card.0 % 8), 1);
    }

    #[inline]
    pub(super) fn kind_of(self, n: u32) -> usize {
        let first = self.0[0].total();
        let half = usize::from(n >= first);
        8 * half + self.0[half].kind_of(n - first * half as u32)
    }
}

/// The staff posts, in the order in which they act.
pub(super) const POSTS: [&str; 4] = ["bartender", "housekeeper", "bouncer", "security"];
pub(super) const BARTENDER: usize = 0;
pub(super) const HOUSEKEEPER: usize = 1;
pub(super) const BOUNCER: usize = 2;
pub(super) const SECURITY: usize = 3;

/// A kind of corruption card. 0 to 3 have a faction icon and one corruption icon, 4 to 7 a faction
/// icon and two, and 8 has one corruption icon alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Corruption(pub(super) u8);

impl Corruption {
    pub(super) const PLAIN: Self = Self(8);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..=8).map(Self)
    }

    #[inline]
    pub(super) fn faction(self) -> Option<Colour> {
        (self != Self::PLAIN).then(|| Colour::at(usize::from(self.0 % 4)))
    }

    #[inline]
    pub(super) fn icons(self) -> u32 {
        1 + u32::from(self.0 / 4 % 2)
    }
}

impl Display for Corruption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.faction() {
            None => f.write_str("plain"),
            Some(colour) => {
                write!(f, "{colour} {}", ["single", "double"][self.icons() as usize - 1])
            }
        }
    }
}

/// Corruption cards in a hand, the deck or the discard pile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct Cards {
    with_faction: Pile,
    plain: u8,
}

impl Cards {
    #[inline]
    pub(super) fn total(self) -> u32 {
        self.with_faction.total() + u32::from(self.plain)
    }

    #[inline]
    pub(super) fn count(self, card: Corruption) -> u32 {
        match card {
            Corruption::PLAIN => self.plain.into(),
            _ => self.with_faction.count(card.0.into()),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, card: Corruption, n: u32) {
        let plain = u32::from(card == Corruption::PLAIN);
        self.plain += (n * plain) as u8;
        self.with_faction.add(usize::from(card.0 % 8), n * (1 - plain));
    }

    #[inline]
    pub(super) fn remove(&mut self, card: Corruption) {
        let plain = u32::from(card == Corruption::PLAIN);
        self.plain -= plain as u8;
        self.with_faction.remove(usize::from(card.0 % 8), 1 - plain);
    }

    #[inline]
    pub(super) fn join(&mut self, other: Self) {
        self.plain += other.plain;
        self.with_faction.join(other.with_faction);
    }

    /// The kind of card number `n`. Past the cards with a faction, the pile answers 8: plain.
    #[inline]
    pub(super) fn kind_of(self, n: u32) -> usize {
        self.with_faction.kind_of(n.min(Pile::MAX))
    }

    /// One bit for each kind that is present.
    #[inline]
    pub(super) fn kinds(self) -> u16 {
        u16::from(self.with_faction.kinds()) | u16::from(self.plain > 0) << 8
    }

    /// The faction icons of each colour, and last the corruption icons.
    #[inline]
    pub(super) fn icons(self) -> [u32; 5] {
        let pile = self.with_faction;
        let doubles: u32 = (4..8).map(|kind| pile.count(kind)).sum();
        let faction = |colour: usize| pile.count(colour) + pile.count(colour + 4);
        [faction(0), faction(1), faction(2), faction(3), self.total() + doubles]
    }
}
