//! One kind of card, and what it does.

use std::fmt;

use super::goods::{Good, Goods};
use super::pile::Pile;
use crate::text;

/// A card's place in the catalogue.
pub(super) type Kind = u8;

pub(super) const COLOURS: [&str; 8] =
    ["brown", "grey", "red", "pink", "gold", "blue", "black", "purple"];

/// Which of a player's two decks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Deck {
    Common,
    Faction,
}

impl Deck {
    pub(super) const BOTH: [Self; 2] = [Self::Common, Self::Faction];

    pub(super) fn name(self) -> &'static str {
        ["common", "faction"][self as usize]
    }

    #[inline]
    pub(super) fn cards(self) -> Pile {
        [Pile::COMMON, Pile::FACTION][self as usize]
    }
}

/// What a scaled gain counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Per {
    Colour(u8),
    Samurai,
}

/// So many of a good for each thing counted, up to `cap` of the good.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Scaled {
    pub(super) each: u8,
    pub(super) good: Good,
    pub(super) per: Per,
    pub(super) cap: u8,
}

/// Goods that a card gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Gain {
    pub(super) fixed: Goods,
    pub(super) scaled: Option<Scaled>,
}

impl Gain {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn gives(&self, good: Good) -> bool {
        self.fixed[good] > 0 || self.scaled.is_some_and(|scaled| scaled.good == good)
    }
}

/// What a location does while it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    Produce(Gain),
    /// Produces one of two gains, by its owner's choice.
    Either([Gain; 2]),
    Action {
        cost: Goods,
        gain: Gain,
        twice: bool,
    },
    Trigger {
        gain: Gain,
        colour: u8,
    },
    Store(Good),
}

#[derive(Debug, Clone)]
pub(super) struct Card {
    /// As in rule keys and notation: `gravel_pit`.
    pub(super) name: String,
    pub(super) kind: Kind,
    /// `None` for a common card.
    pub(super) faction: Option<u8>,
    pub(super) lane: Pile,
    /// One bit for each of [`COLOURS`].
    pub(super) colours: u8,
    pub(super) cost: Goods,
    /// Empty if it cannot be razed.
    pub(super) raze: Goods,
    /// Empty if it makes no deal.
    pub(super) deal: Goods,
    pub(super) bonus: Gain,
    pub(super) effect: Effect,
    /// An action location's place among the action locations.
    pub(super) action: u8,
    pub(super) stand_in: bool,
}

impl Card {
    #[inline]
    pub(super) fn deck(&self) -> Deck {
        if self.faction.is_some() { Deck::Faction } else { Deck::Common }
    }

    /// What activating it costs.
    #[inline]
    pub(super) fn cost_of_use(&self) -> Goods {
        if let Effect::Action { cost, .. } = self.effect { cost } else { Goods::NONE }
    }

    /// Whether anything on the card gives `good`.
    pub(super) fn gives(&self, good: Good) -> bool {
        let standing = match self.effect {
            Effect::Produce(gain) | Effect::Action { gain, .. } | Effect::Trigger { gain, .. } => {
                gain.gives(good)
            }
            Effect::Either(gains) => gains.iter().any(|gain| gain.gives(good)),
            Effect::None | Effect::Store(_) => false,
        };
        standing || self.bonus.gives(good) || self.deal[good] > 0 || self.raze[good] > 0
    }

    /// The name for people: "Gravel Pit".
    pub(super) fn title(&self) -> String {
        self.name.split('_').map(text::capital).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn colour_names(&self) -> impl Iterator<Item = &'static str> {
        let colours = self.colours;
        COLOURS.into_iter().enumerate().filter(move |(i, _)| colours >> i & 1 == 1).map(|c| c.1)
    }
}

impl fmt::Display for Gain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Scaled { each, good, per, cap }) = self.scaled else {
            return write!(f, "{}", self.fixed);
        };
        let per = match per {
            Per::Colour(colour) => COLOURS[usize::from(colour)],
            Per::Samurai => "samurai",
        };
        write!(f, "{} per {per} up to {cap}", Goods::of(each, good))?;
        if self.fixed.is_empty() { Ok(()) } else { write!(f, " + {}", self.fixed) }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Produce(gain) => write!(f, "produces {gain}"),
            Self::Either([one, other]) => write!(f, "produces {one} or {other}"),
            Self::Action { cost, gain, twice } => {
                write!(f, "spend {cost} for {gain}{}", if *twice { " twice" } else { "" })
            }
            Self::Trigger { gain, colour } => {
                write!(f, "gain {gain} when {} is built", COLOURS[usize::from(*colour)])
            }
            Self::Store(good) => write!(f, "store {}", good.plural()),
        }
    }
}
