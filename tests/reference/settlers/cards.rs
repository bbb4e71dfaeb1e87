//! Cards, and the gains that they show.

use std::fmt::{self, Display};

use super::abilities::{Ability, Action, Offer};
use super::goods::{Good, Goods};
use crate::reference::chance::Kind;

/// The decks in card order: the common one, and then one for each faction.
pub const DECKS: [&str; 5] = ["common", "barbarians", "japanese", "romans", "egyptians"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    Brown,
    Grey,
    Red,
    Pink,
    Gold,
    Blue,
    Black,
    Purple,
}

/// What a gain can be multiplied by.
#[derive(Debug, Clone, Copy)]
pub enum Counted {
    Locations(Colour),
    Samurai,
}

/// One part of a gain.
#[derive(Debug, Clone, Copy)]
pub struct Term {
    pub count: usize,
    pub good: Good,
    /// The multiplier, and the most that the term can give.
    pub per: Option<(Counted, usize)>,
}

pub type Gain = Vec<Term>;

impl Term {
    pub fn of(count: usize, good: Good) -> Self {
        Self { count, good, per: None }
    }
}

#[derive(Debug, Clone)]
pub struct Card {
    /// Its place in card order.
    pub index: usize,
    pub name: String,
    /// An index into [`DECKS`].
    pub deck: usize,
    pub copies: usize,
    pub colours: Vec<Colour>,
    pub cost: Goods,
    pub raze: Gain,
    pub deal: Gain,
    pub bonus: Gain,
    pub ability: Ability,
}

impl Card {
    pub fn is_common(&self) -> bool {
        self.deck == 0
    }

    pub fn deck_name(&self) -> &'static str {
        DECKS[self.deck]
    }

    pub fn can_be_razed(&self) -> bool {
        !self.raze.is_empty()
    }

    pub fn action(&self) -> Option<&Action> {
        match &self.ability {
            Ability::Action(action) => Some(action),
            _ => None,
        }
    }

    /// What its production or its event gives.
    pub fn offers(&self) -> &[Offer] {
        match &self.ability {
            Ability::Produce(offers) | Ability::When(_, offers) => offers,
            _ => &[],
        }
    }

    pub fn produces(&self) -> bool {
        matches!(self.ability, Ability::Produce(_))
    }

    pub fn can_be_repeated(&self) -> bool {
        let mut terms = self.offers().iter().flat_map(|offer| &offer.gain);
        self.produces() && terms.all(|term| term.good != Good::Repeat)
    }
}

impl PartialEq for Card {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Kind for &Card {
    fn kind(&self) -> usize {
        self.index
    }
}

impl Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Takes one copy of `card` out of `pile`.
pub fn remove(pile: &mut Vec<&Card>, card: &Card) {
    let at = pile.iter().position(|&other| other == card).expect("the card is in the pile");
    pile.swap_remove(at);
}

/// Takes out whichever card of `pile` comes first in card order.
pub fn take_first<'a>(pile: &mut Vec<&'a Card>) -> &'a Card {
    let card = *pile.iter().min_by_key(|card| card.index).expect("the pile has a card");
    remove(pile, card);
    card
}
