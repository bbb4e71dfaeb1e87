//! Moves and their notation.

use std::fmt::{self, Display};

use super::cards::Card;
use super::goods::Good;
use super::market::Trade;

/// A rival is counted clockwise from the mover, and an option from 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Move<'a> {
    Pass,
    Done,
    Choose(&'a Card),
    Build(&'a Card),
    Foundation,
    Deal(&'a Card),
    Raze(&'a Card),
    Raid { rival: usize },
    Use(&'a Card),
    Hire(Good),
    Guard,
    Samurai,
    Visit,
    Trade(&'a Trade),
    Option(usize),
    Loot { rival: usize, good: Good },
    DrawCommon,
    DrawFaction,
    Give(Good),
    Take(Good),
    Target { rival: usize },
    Bank(Good),
}

impl Display for Move<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => write!(f, "pass"),
            Self::Done => write!(f, "done"),
            Self::Choose(card) => write!(f, "choose {card}"),
            Self::Build(card) => write!(f, "build {card}"),
            Self::Foundation => write!(f, "foundation"),
            Self::Deal(card) => write!(f, "deal {card}"),
            Self::Raze(card) => write!(f, "raze {card}"),
            Self::Raid { rival } => write!(f, "raid {rival}"),
            Self::Use(card) => write!(f, "use {card}"),
            Self::Hire(good) => write!(f, "hire {good}"),
            Self::Guard => write!(f, "guard"),
            Self::Samurai => write!(f, "samurai"),
            Self::Visit => write!(f, "visit"),
            Self::Trade(trade) => write!(f, "{trade}"),
            Self::Option(option) => write!(f, "option {}", option + 1),
            Self::Loot { rival, good } => write!(f, "loot {rival} {good}"),
            Self::DrawCommon => write!(f, "draw common"),
            Self::DrawFaction => write!(f, "draw faction"),
            Self::Give(good) => write!(f, "give {good}"),
            Self::Take(good) => write!(f, "take {good}"),
            Self::Target { rival } => write!(f, "target {rival}"),
            Self::Bank(good) => write!(f, "bank {good}"),
        }
    }
}
