//! One kind of card.

use innsight_core::text;

use super::effect::{Activation, Effect, Gain};
use super::goods::{Good, Goods};
use super::pile::Pile;

/// A card's place in card order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(crate) struct Kind(pub(crate) u8);

impl Kind {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// An action location's place among the action locations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct ActionId(pub(crate) u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) enum Faction {
    #[default]
    Barbarians,
    Japanese,
    Romans,
    Egyptians,
}

impl Faction {
    pub(crate) const ALL: [Self; 4] =
        [Self::Barbarians, Self::Japanese, Self::Romans, Self::Egyptians];
    pub(crate) const NAMES: [&str; 4] = ["barbarians", "japanese", "romans", "egyptians"];
    /// For a pile of common cards, which every faction lays out alike.
    pub(crate) const ANY: Self = Self::Barbarians;

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn title(self) -> String {
        text::capital(self.name())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colour {
    Brown,
    Grey,
    Red,
    Pink,
    Gold,
    Blue,
    Black,
    Purple,
}

impl Colour {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 8] = [
        Self::Brown, Self::Grey, Self::Red, Self::Pink,
        Self::Gold, Self::Blue, Self::Black, Self::Purple,
    ];
    pub(crate) const NAMES: [&str; 8] =
        ["brown", "grey", "red", "pink", "gold", "blue", "black", "purple"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A set of colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Colours(u8);

impl Colours {
    pub(crate) fn with(self, colour: Colour) -> Self {
        Self(self.0 | 1 << colour as u8)
    }

    #[inline]
    pub(crate) fn has(self, colour: Colour) -> bool {
        self.0 >> colour as u8 & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Colour> {
        Colour::ALL.into_iter().filter(move |&colour| self.has(colour))
    }
}

/// Which of a player's two decks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Deck {
    Common,
    Faction,
}

impl Deck {
    pub(crate) const BOTH: [Self; 2] = [Self::Common, Self::Faction];

    pub(crate) fn name(self) -> &'static str {
        ["common", "faction"][self as usize]
    }

    #[inline]
    pub(crate) fn cards(self) -> Pile {
        [Pile::COMMON, Pile::FACTION][self as usize]
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Card {
    /// As in rule keys and notation: `gravel_pit`.
    pub(crate) name: String,
    /// The English name on the card, if it is known. Several cards may have the same.
    pub(crate) printed: Option<String>,
    pub(crate) kind: Kind,
    /// `None` for a common card.
    pub(crate) faction: Option<Faction>,
    pub(crate) lane: Pile,
    pub(crate) colours: Colours,
    pub(crate) cost: Goods,
    /// Empty if it cannot be razed.
    pub(crate) raze: Goods,
    /// Empty if it makes no deal.
    pub(crate) deal: Goods,
    pub(crate) bonus: Gain,
    pub(crate) effect: Effect,
    /// Only for an action location.
    pub(crate) action_id: ActionId,
    pub(crate) stand_in: bool,
}

impl Card {
    #[inline]
    pub(crate) fn deck(&self) -> Deck {
        if self.faction.is_some() { Deck::Faction } else { Deck::Common }
    }

    /// Whether it has a lane in the piles of `faction`. Other factions' cards reuse the same bits.
    #[inline]
    pub(crate) fn belongs_with(&self, faction: Faction) -> bool {
        self.faction.is_none_or(|own| own == faction)
    }

    #[inline]
    pub(crate) fn activation(&self) -> Option<&Activation> {
        if let Effect::Action(activation) = &self.effect { Some(activation) } else { None }
    }

    /// The named goods that activating it costs.
    #[inline]
    pub(crate) fn cost_of_use(&self) -> Goods {
        self.activation().map_or(Goods::NONE, |activation| activation.cost)
    }

    /// How often it can be activated in a round.
    #[inline]
    pub(crate) fn uses(&self) -> u8 {
        self.activation().map_or(0, |activation| if activation.twice { 2 } else { 1 })
    }

    /// Whether anything on the card gives `good`.
    pub(crate) fn gives(&self, good: Good) -> bool {
        self.effect.gives(good) || self.bonus.gives(good) || (self.deal + self.raze)[good] > 0
    }

    /// The name for people: "Gravel Pit", or "Toll Gang (Saboteurs)" with the printed name.
    pub(crate) fn title(&self) -> String {
        let own = self.name.split('_').map(text::capital).collect::<Vec<_>>().join(" ");
        match &self.printed {
            Some(printed) => format!("{own} ({printed})"),
            None => own,
        }
    }
}
