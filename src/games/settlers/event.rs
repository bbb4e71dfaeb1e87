//! What happens in a game, for narration and measures.

use super::card::Kind;
use super::goods::Goods;
use super::pile::Pile;

/// Where goods come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// The board, deals and production locations.
    Production,
    /// Building bonuses, and features that a building sets off.
    Building,
    Action,
    Razing,
    Market,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Happening {
    /// The seat is the first player of this round.
    Round(u8),
    Offer(Pile),
    Gained(Source, Goods),
    Built,
    /// The seat's location was razed.
    Lost(Kind),
    Raided,
    /// The seat entered the market in this round.
    Visited(u8),
    Traded {
        stand: usize,
    },
}

/// Something public that happened in a game of Imperial Settlers.
#[derive(Debug, Clone, Copy)]
pub struct Event {
    pub(super) seat: usize,
    pub(super) what: Happening,
}
