//! What each move's number means.

use super::cards::Corruption;
use super::colour::Colour;
use super::inn::{Beds, Lot};
use crate::game::Move;

// The first number of each kind of move. Stored games depend on these.
pub(super) const BED: u16 = 0;
pub(super) const POUR: u16 = BED + 12;
pub(super) const RECRUIT: u16 = POUR + 3;
pub(super) const STAFF: u16 = RECRUIT + 4;
pub(super) const WAIT: u16 = STAFF + 1;
pub(super) const MAKE: u16 = WAIT + 1;
pub(super) const LOAD: u16 = MAKE + 8;
pub(super) const DOCK: u16 = LOAD + 6;
pub(super) const ASSIGN: u16 = DOCK + 4;
pub(super) const PLACE: u16 = ASSIGN + 4;
pub(super) const GUEST: u16 = PLACE + 3;
pub(super) const DISCARD: u16 = GUEST + 5;
pub(super) const SPONSOR: u16 = DISCARD + 9;
pub(super) const SEAT: u16 = SPONSOR + 4;
pub(super) const EJECT: u16 = SEAT + 4;
pub(super) const SELL: u16 = EJECT + 5;
pub(super) const SMUGGLE: u16 = SELL + 1;
pub(super) const PASS: u16 = SMUGGLE + 1;
pub(super) const ARRANGE: u16 = PASS + 1;
pub(super) const MOVES: usize = ARRANGE as usize + Beds::ALL.len();

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// Make a bed of this colour in this room.
    Bed(Colour, u8),
    /// Pour a drink below this room.
    Pour(u8),
    /// Take the card in this slot of the Town Square.
    Recruit(u8),
    Staff,
    Wait,
    /// A Trader makes a good.
    Make(Lot),
    /// Put the drawn adventurer on this boat.
    Load(u8),
    /// Dock the full boat at this berth.
    Dock(u8),
    /// Give the recruit this post.
    Assign(u8),
    /// Put the recruit's bed in this room.
    Place(u8),
    Guest(Colour),
    Discard(Corruption),
    Sponsor(Colour),
    /// Move a customer from the Brawl to a seat.
    Seat(Colour),
    /// Return an adventurer from the Brawl to the bag.
    Eject(Colour),
    /// Sell one good at the Bazaar or the Plaza.
    Sell,
    /// Sell one good at the Black Market.
    Smuggle,
    Pass,
    Arrange(Beds),
}

static ACTIONS: [Action; 256] = {
    let mut actions = [Action::Pass; 256];
    let mut n = 0;
    while n < MOVES {
        actions[n] = Action::decode(n as u16);
        n += 1;
    }
    actions
};

impl Action {
    #[inline]
    pub(super) fn of(mv: Move) -> Self {
        ACTIONS[usize::from(mv.0 as u8)]
    }

    const fn decode(n: u16) -> Self {
        match n {
            BED..POUR => Self::Bed(Colour::at(n as usize / 3), n as u8 % 3),
            POUR..RECRUIT => Self::Pour((n - POUR) as u8),
            RECRUIT..STAFF => Self::Recruit((n - RECRUIT) as u8),
            STAFF => Self::Staff,
            WAIT => Self::Wait,
            MAKE..LOAD => Self::Make(Lot((n - MAKE) as u8)),
            LOAD..DOCK => Self::Load((n - LOAD) as u8),
            DOCK..ASSIGN => Self::Dock((n - DOCK) as u8),
            ASSIGN..PLACE => Self::Assign((n - ASSIGN) as u8),
            PLACE..GUEST => Self::Place((n - PLACE) as u8),
            GUEST..DISCARD => Self::Guest(Colour::at((n - GUEST) as usize)),
            DISCARD..SPONSOR => Self::Discard(Corruption((n - DISCARD) as u8)),
            SPONSOR..SEAT => Self::Sponsor(Colour::at((n - SPONSOR) as usize)),
            SEAT..EJECT => Self::Seat(Colour::at((n - SEAT) as usize)),
            EJECT..SELL => Self::Eject(Colour::at((n - EJECT) as usize)),
            SELL => Self::Sell,
            SMUGGLE => Self::Smuggle,
            PASS => Self::Pass,
            ARRANGE.. => Self::Arrange(Beds::ALL[(n - ARRANGE) as usize]),
        }
    }
}
