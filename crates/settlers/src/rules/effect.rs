//! What a location does: the parts of the card language. `docs/settlers-cards.md` defines them.

use strum::{AsRefStr, Display, VariantArray};

use super::{Colour, Deck, Good, Goods, InlineVec};

pub(crate) const MAX_DEEDS: usize = 2;
pub(crate) const MAX_TIERS: usize = 4;

/// What a scaled gain counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Per {
    Colour(Colour),
    Samurai,
}

/// So many of a good for each thing counted, up to `cap` of the good.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Scaled {
    pub(crate) each: u8,
    pub(crate) good: Good,
    pub(crate) per: Per,
    pub(crate) cap: u8,
}

/// Goods that a card gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Gain {
    pub(crate) fixed: Goods,
    pub(crate) scaled: Option<Scaled>,
}

impl Gain {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn gives(&self, good: Good) -> bool {
        self.fixed[good] > 0 || self.scaled.is_some_and(|scaled| scaled.good == good)
    }
}

/// A gain, which may have a price.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Offer {
    pub(crate) gain: Gain,
    pub(crate) price: Goods,
}

/// Where a player keeps cards. Each has the name of a card there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display, VariantArray)]
pub(crate) enum Zone {
    #[strum(to_string = "hand card")]
    Hand,
    #[strum(to_string = "location")]
    Empire,
    #[strum(to_string = "deal")]
    Deals,
}

/// The cards of one player that a deed may be aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) zone: Zone,
    /// `None` for both decks.
    pub(crate) deck: Option<Deck>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Verb {
    #[default]
    Discard,
    /// Razes for no tokens.
    Raze,
    /// Razes for the usual tokens.
    Raid,
    /// Makes a foundation.
    Flatten,
    /// Builds without giving up a location.
    Build,
    /// Gains a deal's goods.
    Collect,
    Steal,
    /// Makes a deal with a rival's location.
    Share,
    /// Gains one of a location's raze goods.
    Copy,
    Refresh,
    Block,
    Borrow,
    /// Draws two cards, and discards one. It has no target.
    Sift,
}

/// A targeted effect: one thing that an action location does to a card. The card language, its
/// messages and position files call this a deed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Deed {
    pub(crate) verb: Verb,
    pub(crate) own: Option<Target>,
    pub(crate) rival: Option<Target>,
    /// Whether the goods of the chosen deal are gained first.
    pub(crate) collects: bool,
    /// The points for which each raze good may be sold.
    pub(crate) sells_at: Option<u8>,
}

impl Deed {
    #[inline]
    pub(crate) fn target(&self, is_own: bool) -> Option<Target> {
        if is_own { self.own } else { self.rival }
    }

    /// Where it is aimed, among the mover's own cards or else a rival's.
    #[inline]
    pub(crate) fn zone(&self, is_own: bool) -> Option<Zone> {
        self.target(is_own).map(|target| target.zone)
    }
}

/// What an action location does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Activation {
    pub(crate) cost: Goods,
    /// Resources of any sort, paid beyond `cost`.
    pub(crate) resources: u8,
    pub(crate) deeds: InlineVec<Deed, MAX_DEEDS>,
    pub(crate) gain: Gain,
    pub(crate) twice: bool,
}

impl Activation {
    /// Whether it only swaps named goods for a gain.
    #[inline]
    pub(crate) fn is_exchange(&self) -> bool {
        self.resources == 0 && self.deeds.is_empty()
    }

    /// Whether a use may show the player a new card.
    #[inline]
    pub(crate) fn may_draw(&self) -> bool {
        let cards = [Good::Card, Good::CommonCard, Good::FactionCard, Good::Pick, Good::Repeat];
        !self.deeds.is_empty() || cards.into_iter().any(|good| self.gain.gives(good))
    }
}

/// What sets off a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum When {
    ColourBuilt(Colour),
    DeckBuilt(Deck),
    Raze,
    Deal,
    /// One gain holds at least so many points.
    Points(u8),
    RivalHires {
        limit: Option<u8>,
    },
}

/// A feature that pays at an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub(crate) offers: InlineVec<Offer, 2>,
    pub(crate) when: When,
}

impl Trigger {
    /// Its gain, unless the owner has a choice to make.
    #[inline]
    pub(crate) fn automatic_gain(&self) -> Option<&Gain> {
        match &self.offers[..] {
            [only] if only.price.is_empty() => Some(&only.gain),
            _ => None,
        }
    }
}

/// What a bank takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum BankKind {
    Cards,
    Resources,
}

impl BankKind {
    pub(crate) const BOTH: [Self; 2] = [Self::Cards, Self::Resources];
}

/// The points that a bank scores once it holds `count`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Tier {
    pub(crate) count: u8,
    pub(crate) points: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bank {
    pub(crate) takes: BankKind,
    /// Gained at once for each thing banked.
    pub(crate) points: u8,
    /// By rising count.
    pub(crate) tiers: InlineVec<Tier, MAX_TIERS>,
}

impl Bank {
    /// The count beyond which it scores no more.
    pub(crate) fn capacity(&self) -> u8 {
        self.tiers.last().map_or(0, |tier| tier.count)
    }

    pub(crate) fn score(&self, count: u8) -> u8 {
        self.tiers.iter().rfind(|tier| tier.count <= count).map_or(0, |tier| tier.points)
    }
}

/// What a location does while it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Effect {
    #[default]
    None,
    Produce(Gain),
    /// Produces one of two gains, by its owner's choice. Neither has a price.
    Either([Offer; 2]),
    Action(Activation),
    Trigger(Trigger),
    /// Keeps any amount of each of these goods.
    Store(Goods),
    /// Buys the goods of deals in Production, for so many points each.
    SellDeals(u8),
    Bank(Bank),
}

impl Effect {
    #[inline]
    pub(crate) fn is_production(&self) -> bool {
        matches!(self, Self::Produce(_) | Self::Either(_))
    }

    /// Whether a `repeat` may choose it.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.is_production() && !self.gives(Good::Repeat)
    }

    /// What its owner chooses from when it produces or is set off.
    pub(crate) fn offers(&self) -> &[Offer] {
        match self {
            Self::Either(offers) => offers,
            Self::Trigger(trigger) => &trigger.offers,
            _ => &[],
        }
    }

    /// Whether it makes its owner choose among [offers](Effect::offers).
    #[inline]
    pub(crate) fn has_choice(&self) -> bool {
        matches!(self, Self::Either(_))
            || self.trigger().is_some_and(|t| t.automatic_gain().is_none())
    }

    #[inline]
    pub(crate) fn trigger(&self) -> Option<&Trigger> {
        if let Self::Trigger(trigger) = self { Some(trigger) } else { None }
    }

    pub(crate) fn gives(&self, good: Good) -> bool {
        match self {
            Self::Produce(gain) | Self::Action(Activation { gain, .. }) => gain.gives(good),
            _ => self.offers().iter().any(|offer| offer.gain.gives(good)),
        }
    }
}
