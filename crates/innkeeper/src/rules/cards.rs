//! Townsfolk and corruption cards.

use std::fmt::{self, Display};

use super::colour::{ByColour, Colour};
use super::crowd::{Packed, Pile};
use super::index::{Indexed, Set, indexed, ones};

indexed! {
    /// What a townsfolk does when it is recruited.
    pub enum Ability {
        /// Discard a corruption card.
        Discard = "discard",
        /// Gain a drink or a small good.
        Small = "small",
        /// Gain a bed or a large good.
        Large = "large",
        /// Draw and load an adventurer.
        Load = "load",
    }
}

/// A kind of townsfolk: its ability and its colour. The loaders, which have no icon, are one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Townsfolk(u8);

impl Townsfolk {
    pub(crate) const KINDS: usize = 13;
    const LOADER: Self = Self(Self::KINDS as u8 - 1);
    /// A free slot or post. Like a loader, it has no icon.
    pub(crate) const NONE: Self = Self(Self::KINDS as u8);

    pub(crate) fn new(ability: Ability, colour: Colour) -> Self {
        match ability {
            Ability::Load => Self::LOADER,
            _ => Self::at(ability.index() * Colour::COUNT + colour.index()),
        }
    }

    /// The kind numbered `index`. `KINDS` is the number of `NONE`.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn is_some(self) -> bool {
        self != Self::NONE
    }

    /// The slots or posts that hold a card.
    #[inline]
    pub(crate) fn present<K: Indexed>(cards: [Self; 4]) -> Set<K> {
        // SWAR: in each byte, the subtraction leaves the top bit set unless the card is `NONE`, the
        // highest kind. The product gathers those four bits.
        let kinds = u32::from_le_bytes(cards.map(|card| card.0));
        let below = (0x0101_0101 * (127 + u32::from(Self::NONE.0)) - kinds) >> 7 & 0x0101_0101;
        Set::from_bits((below.wrapping_mul(0x1020_4080) >> 28) as u8)
    }

    /// `row` without card number `taken`: the cards before it slide along, and `newest` comes first.
    #[inline(always)]
    pub(crate) fn slide(row: [Self; 4], taken: usize, newest: Self) -> [Self; 4] {
        let cards = u32::from_le_bytes(row.map(|card| card.0));
        let sliding = u32::MAX >> (24 - 8 * taken);
        let slid = (cards << 8 | u32::from(newest.0)) & sliding;
        (slid | cards & !sliding).to_le_bytes().map(Self)
    }

    /// What it does when it is recruited.
    #[inline]
    pub fn ability(self) -> Ability {
        Ability::at(self.index() / Colour::COUNT % Ability::COUNT)
    }

    /// The colour of its icon and its good. Meaningless for a loader.
    #[inline]
    pub(crate) fn colour(self) -> Colour {
        Colour::at(self.index() % Colour::COUNT)
    }

    /// The colour of its faction icon, and of any good that it gives. A loader has none.
    #[inline]
    pub fn faction(self) -> Option<Colour> {
        (self.0 < Self::LOADER.0).then(|| self.colour())
    }

    #[inline]
    pub(crate) fn has_corruption_icon(self) -> bool {
        self.ability() == Ability::Large
    }
}

impl Display for Townsfolk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.faction() {
            Some(colour) => write!(f, "{colour} {}", self.ability()),
            None if self.is_some() => f.write_str("load"),
            None => f.write_str("none"),
        }
    }
}

/// The townsfolk deck, which has no order. A pile holds eight kinds, so it takes two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct TownDeck(pub(super) [Pile; 2]);

impl TownDeck {
    #[inline]
    pub(crate) fn total(self) -> u32 {
        self.0[0].total() + self.0[1].total()
    }

    pub(crate) fn count(self, card: Townsfolk) -> u32 {
        self.0[card.index() / 8].count(card.index() % 8)
    }

    #[inline]
    pub(crate) fn add(&mut self, card: Townsfolk, n: u32) {
        self.0[card.index() / 8 % 2].add(card.index() % 8, n);
    }

    /// Shuffles `card` in, unless it is `NONE`.
    #[inline]
    pub(crate) fn take_back(&mut self, card: Townsfolk) {
        self.add(card, card.is_some().into());
    }

    #[inline]
    pub(crate) fn remove(&mut self, card: Townsfolk) {
        self.0[card.index() / 8 % 2].remove(card.index() % 8, 1);
    }

    /// The index of the kind of card number `n`, with the cards lined up by kind.
    #[inline]
    pub(crate) fn kind_of(self, n: u32) -> usize {
        let first = self.0[0].total();
        let half = usize::from(n >= first);
        8 * half + self.0[half].kind_of(n - first * half as u32)
    }
}

indexed! {
    /// A kind of corruption card: a faction icon with one or two corruption icons, or one corruption
    /// icon alone.
    pub enum Corruption {
        RedSingle = "red single",
        GreenSingle = "green single",
        YellowSingle = "yellow single",
        BlueSingle = "blue single",
        RedDouble = "red double",
        GreenDouble = "green double",
        YellowDouble = "yellow double",
        BlueDouble = "blue double",
        Plain = "plain",
    }
}

impl Corruption {
    /// The colour of its faction icon, if it has one.
    #[inline]
    pub fn faction(self) -> Option<Colour> {
        (self != Self::Plain).then(|| Colour::at(self.index() % Colour::COUNT))
    }

    /// How many corruption icons it shows.
    #[inline]
    pub fn icons(self) -> u32 {
        1 + u32::from((Self::RedDouble..=Self::BlueDouble).contains(&self))
    }
}

/// The icons on some cards.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Icons {
    pub(crate) faction: ByColour<u32>,
    pub(crate) corruption: u32,
}

/// Corruption cards in a hand, the deck or the discard pile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Cards {
    pub(super) with_faction: Pile,
    pub(super) plain: u8,
}

impl Cards {
    #[inline]
    pub(crate) fn total(self) -> u32 {
        self.with_faction.total() + u32::from(self.plain)
    }

    #[inline]
    pub(crate) fn count(self, card: Corruption) -> u32 {
        match card {
            Corruption::Plain => self.plain.into(),
            _ => self.with_faction.count(card.index()),
        }
    }

    // `add` and `remove` change both fields, one of them by nothing: a branch on a drawn card
    // would be mispredicted.
    #[inline]
    pub(crate) fn add(&mut self, card: Corruption, n: u32) {
        let plain = u32::from(card == Corruption::Plain);
        self.plain += (n * plain) as u8;
        self.with_faction.add(card.index() % 8, n * (1 - plain));
    }

    #[inline]
    pub(crate) fn remove(&mut self, card: Corruption) {
        let plain = u32::from(card == Corruption::Plain);
        self.plain -= plain as u8;
        self.with_faction.remove(card.index() % 8, 1 - plain);
    }

    #[inline]
    pub(crate) fn join(&mut self, other: Self) {
        self.plain += other.plain;
        self.with_faction.join(other.with_faction);
    }

    /// The index of the kind of card number `n`. Past the cards with a faction, the pile answers 8:
    /// plain.
    #[inline]
    pub(crate) fn kind_of(self, n: u32) -> usize {
        self.with_faction.kind_of(n.min(Pile::MAX))
    }

    /// One bit for each kind that is present.
    #[inline]
    pub(super) fn kind_bits(self) -> u16 {
        let plain = u16::from(self.plain > 0) << Corruption::Plain.index();
        u16::from(self.with_faction.kinds()) | plain
    }

    /// The kinds that are present.
    pub(crate) fn kinds(self) -> impl Iterator<Item = Corruption> {
        ones(self.kind_bits()).map(Corruption::at)
    }

    #[inline]
    pub(crate) fn singles(self) -> Packed<8> {
        self.with_faction.four_from(Corruption::RedSingle.index())
    }

    #[inline]
    pub(crate) fn doubles(self) -> Packed<8> {
        self.with_faction.four_from(Corruption::RedDouble.index())
    }

    #[inline]
    pub(crate) fn icons(self) -> Icons {
        let mut icons = Icons { faction: [0; Colour::COUNT], corruption: self.total() };
        for colour in Colour::ALL {
            let doubles = self.with_faction.count(Colour::COUNT + colour.index());
            icons.faction[colour] = self.with_faction.count(colour.index()) + doubles;
            icons.corruption += doubles;
        }
        icons
    }
}
