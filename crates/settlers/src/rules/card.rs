//! One kind of card.

use enumset::{EnumSet, EnumSetType};
use innsight_core::text;
use strum::{AsRefStr, Display, IntoStaticStr};

use super::names::Name;
use super::{Activation, Effect, Gain, Goods, Pile, When};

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, AsRefStr, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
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
    /// For a pile of common cards, which every faction lays out alike.
    pub(crate) const ANY: Self = Self::Barbarians;

    pub(crate) fn title(self) -> String {
        text::capital(self.as_ref())
    }
}

#[derive(Debug, EnumSetType, AsRefStr, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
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
}

/// Which of a player's two decks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, AsRefStr, Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Deck {
    Common,
    Faction,
}

impl Deck {
    pub(crate) const BOTH: [Self; 2] = [Self::Common, Self::Faction];

    #[inline]
    pub(crate) fn cards(self) -> Pile {
        [Pile::COMMON, Pile::FACTION][self as usize]
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Card {
    /// As in rule keys and notation: `gravel_pit`.
    pub(crate) name: String,
    /// Its name for people.
    pub(crate) label: Name,
    pub(crate) kind: Kind,
    /// `None` for a common card.
    pub(crate) faction: Option<Faction>,
    /// Its bits in a pile, one for each copy.
    pub(crate) lane: Pile,
    pub(crate) colours: EnumSet<Colour>,
    pub(crate) cost: Goods,
    /// Empty if it cannot be razed.
    pub(crate) raze: Goods,
    /// Empty if it makes no deal.
    pub(crate) deal: Goods,
    pub(crate) bonus: Gain,
    pub(crate) effect: Effect,
    /// Only for an action location.
    pub(crate) action_id: ActionId,
    /// Whether its effect is invented, and not the printed one.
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

    /// The event that sets it off, if it is a feature that waits for one.
    pub(crate) fn event(&self) -> Option<When> {
        self.effect.trigger().map(|trigger| trigger.when)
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

    /// The name for people, which no other card has: "Quarry", or "Pack (deal: 1 wood)".
    pub(crate) fn title(&self) -> String {
        self.label.title.clone()
    }
}
