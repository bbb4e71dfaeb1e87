//! What happens in a game, for narration and measures.

use innsight_core::game::Limit;

use super::{Goods, Kind, Pile, Stand, Verb};

pub(crate) const ACTION_LIMIT: Limit = Limit { name: "action_limit", effect: "made a player pass" };
pub(crate) const BANK_LIMIT: Limit =
    Limit { name: "bank_limit", effect: "kept a player from banking more" };
pub(crate) const GOODS_LIMIT: Limit =
    Limit { name: "goods", effect: "stopped a count of goods at 255" };
pub(crate) const ROOM_LIMIT: Limit = Limit {
    name: "room",
    effect: "left a player no room for more borrowed, stolen or shared cards",
};

/// Where goods come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// The board, deals and production locations.
    Production,
    /// Building bonuses, and features that a building sets off.
    Building,
    /// Any other gain of a feature.
    Feature,
    Action,
    Razing,
    Market,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EventKind {
    /// The seat is the first player of this round.
    Round(u8),
    /// A draft has been dealt.
    Offer(Pile),
    Gained(Source, Goods),
    Built,
    /// The seat's location was razed.
    Lost(Kind),
    /// The seat razed a rival's location.
    Raided,
    /// A rival's deed, other than razing, hit the seat's card.
    Suffered(Verb, Kind),
    /// The seat's location came back from a loan.
    Regained(Kind),
    /// The seat entered the market in this round.
    Visited(u8),
    Traded(Stand),
    /// The seat met a limit of the model.
    Met(Limit),
}

/// Something public that happened in a game of Imperial Settlers.
#[derive(Debug, Clone, Copy)]
pub struct Event {
    pub(crate) seat: usize,
    pub(crate) what: EventKind,
}
