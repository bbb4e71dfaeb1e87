//! What a location can do: its production, action or feature.

use super::cards::{Card, Colour, Gain};
use super::goods::{Good, Goods};

#[derive(Debug, Clone)]
pub enum Ability {
    /// The owner chooses if there is more than one offer.
    Produce(Vec<Offer>),
    Action(Action),
    When(Event, Vec<Offer>),
    Store(Vec<Good>),
    /// The points that each deal good fetches in Production.
    SellDealGoods(usize),
    Bank(Bank),
    Nothing,
}

#[derive(Debug, Clone)]
pub struct Offer {
    pub gain: Gain,
    pub price: Option<Goods>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    Built(Sort),
    Raze,
    Deal,
    /// One gain holds at least this many points.
    Points(usize),
    /// With the most hires that pay in a round.
    RivalHires(Option<usize>),
}

/// A class of cards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sort {
    Any,
    Common,
    Faction,
    Coloured(Colour),
}

impl Sort {
    pub fn includes(self, card: &Card) -> bool {
        match self {
            Self::Any => true,
            Self::Common => card.is_common(),
            Self::Faction => !card.is_common(),
            Self::Coloured(colour) => card.colours.contains(&colour),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Action {
    pub cost: Goods,
    pub deeds: Vec<Deed>,
    pub gain: Gain,
    pub uses: usize,
}

impl Action {
    /// Whether a use may show a new card, which could sway the decision on a second use.
    pub fn may_show_a_card(&self) -> bool {
        const REVEALING: [Good; 5] =
            [Good::Card, Good::CommonCard, Good::FactionCard, Good::FactionPick, Good::Repeat];
        !self.deeds.is_empty() || self.gain.iter().any(|term| REVEALING.contains(&term.good))
    }
}

/// Something that an action does to a card.
#[derive(Debug, Clone, PartialEq)]
pub struct Deed {
    pub verb: Verb,
    pub own: Option<Target>,
    pub rival: Option<Target>,
    /// Whether a deal pays its goods before the verb is done to it.
    pub collects: bool,
    /// The points that each raze good can be sold for.
    pub price: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Discard,
    Raze,
    Raid,
    Flatten,
    Build,
    Collect,
    Steal,
    Share,
    Copy,
    Refresh,
    Block,
    Borrow,
    /// The only one that has no target.
    Sift,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Target {
    pub zone: Zone,
    pub sort: Sort,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Hand,
    Locations,
    Deals,
}

/// What a bank takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deposit {
    Cards,
    Resources,
}

#[derive(Debug, Clone)]
pub struct Bank {
    pub takes: Deposit,
    /// Paid at once for each deposit.
    pub points: usize,
    pub tiers: Vec<Tier>,
}

/// What a bank scores at the end if it holds at least `count`.
#[derive(Debug, Clone, Copy)]
pub struct Tier {
    pub count: usize,
    pub points: usize,
}

impl Bank {
    pub fn room(&self) -> usize {
        self.tiers.iter().map(|tier| tier.count).max().unwrap_or(0)
    }

    pub fn score(&self, held: usize) -> usize {
        let reached = self.tiers.iter().filter(|tier| tier.count <= held);
        reached.max_by_key(|tier| tier.count).map_or(0, |tier| tier.points)
    }
}
