//! What each move's number means.

use innsight_core::game::Move;

use super::cards::Corruption;
use super::colour::{Adventurer, Colour, Lot};
use super::inn::Beds;
use super::places::{Berth, Boat, Post, Room, Slot};

// The first number of each kind of move. Stored games depend on these.
pub(super) const BED: usize = 0;
pub(super) const POUR: usize = BED + Colour::COUNT * Room::COUNT;
pub(super) const RECRUIT: usize = POUR + Room::COUNT;
pub(super) const STAFF: usize = RECRUIT + Slot::COUNT;
pub(super) const WAIT: usize = STAFF + 1;
pub(super) const MAKE: usize = WAIT + 1;
pub(super) const LOAD: usize = MAKE + Lot::COUNT;
pub(super) const DOCK: usize = LOAD + Boat::COUNT;
pub(super) const ASSIGN: usize = DOCK + Berth::COUNT;
pub(super) const PLACE: usize = ASSIGN + Post::COUNT;
pub(super) const GUEST: usize = PLACE + Room::COUNT;
pub(super) const DISCARD: usize = GUEST + Adventurer::COUNT;
pub(super) const SPONSOR: usize = DISCARD + Corruption::COUNT;
pub(super) const SEAT: usize = SPONSOR + Colour::COUNT;
pub(super) const EJECT: usize = SEAT + Colour::COUNT;
pub(super) const SELL: usize = EJECT + Adventurer::COUNT;
pub(super) const SMUGGLE: usize = SELL + 1;
pub(super) const PASS: usize = SMUGGLE + 1;
pub(super) const ARRANGE: usize = PASS + 1;
pub(crate) const MOVES: usize = ARRANGE + Beds::ALL.len();

/// What a move does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Make a bed of this colour in this room.
    Bed(Colour, Room),
    /// Pour a drink below this room.
    Pour(Room),
    /// Take the card in this slot of the Town Square.
    Recruit(Slot),
    /// Activate the staff.
    Staff,
    /// Let time pass, for want of any other action.
    Wait,
    /// A Trader makes a good.
    Make(Lot),
    /// Put the drawn adventurer on this boat.
    Load(Boat),
    /// Dock the full boat at this berth.
    Dock(Berth),
    /// Give the recruit this post.
    Assign(Post),
    /// Put the recruit's bed in this room.
    Place(Room),
    /// Take this adventurer from the pier as a guest.
    Guest(Adventurer),
    /// Discard this corruption card.
    Discard(Corruption),
    /// The Bartender takes gold from this Hall.
    Sponsor(Colour),
    /// The Bouncer moves a customer from the Brawl to a seat.
    Seat(Colour),
    /// The Bouncer returns an adventurer from the Brawl to the bag.
    Eject(Adventurer),
    /// Sell one good at the Bazaar or the Plaza.
    Sell,
    /// Sell one good at the Black Market.
    Smuggle,
    /// Skip an ability, or keep the rest of a lot.
    Pass,
    /// The Housekeeper changes the beds to these.
    Arrange(Beds),
}

/// With an entry for every byte, a look-up needs no bounds check.
static ACTIONS: [Action; 256] = {
    let mut actions = [Action::Pass; 256];
    let mut n = 0;
    while n < MOVES {
        actions[n] = Action::decode(n);
        n += 1;
    }
    actions
};

impl Action {
    /// What `mv`, a move of this game, does.
    #[inline]
    pub fn of(mv: Move) -> Self {
        ACTIONS[usize::from(mv.0 as u8)]
    }

    /// The move that does this.
    #[inline(always)]
    pub fn to_move(self) -> Move {
        let n = match self {
            Self::Bed(colour, room) => BED + colour.index() * Room::COUNT + room.index(),
            Self::Pour(room) => POUR + room.index(),
            Self::Recruit(slot) => RECRUIT + slot.index(),
            Self::Staff => STAFF,
            Self::Wait => WAIT,
            Self::Make(lot) => MAKE + lot.index(),
            Self::Load(boat) => LOAD + boat.index(),
            Self::Dock(berth) => DOCK + berth.index(),
            Self::Assign(post) => ASSIGN + post.index(),
            Self::Place(room) => PLACE + room.index(),
            Self::Guest(kind) => GUEST + kind.index(),
            Self::Discard(card) => DISCARD + card.index(),
            Self::Sponsor(colour) => SPONSOR + colour.index(),
            Self::Seat(colour) => SEAT + colour.index(),
            Self::Eject(kind) => EJECT + kind.index(),
            Self::Sell => SELL,
            Self::Smuggle => SMUGGLE,
            Self::Pass => PASS,
            Self::Arrange(beds) => ARRANGE + Beds::ALL.iter().take_while(|&&b| b != beds).count(),
        };
        Move(n as u16)
    }

    const fn decode(n: usize) -> Self {
        match n {
            BED..POUR => Self::Bed(Colour::at(n / Room::COUNT), Room::at(n % Room::COUNT)),
            POUR..RECRUIT => Self::Pour(Room::at(n - POUR)),
            RECRUIT..STAFF => Self::Recruit(Slot::at(n - RECRUIT)),
            STAFF => Self::Staff,
            WAIT => Self::Wait,
            MAKE..LOAD => Self::Make(Lot::at(n - MAKE)),
            LOAD..DOCK => Self::Load(Boat::at(n - LOAD)),
            DOCK..ASSIGN => Self::Dock(Berth::at(n - DOCK)),
            ASSIGN..PLACE => Self::Assign(Post::at(n - ASSIGN)),
            PLACE..GUEST => Self::Place(Room::at(n - PLACE)),
            GUEST..DISCARD => Self::Guest(Adventurer::at(n - GUEST)),
            DISCARD..SPONSOR => Self::Discard(Corruption::at(n - DISCARD)),
            SPONSOR..SEAT => Self::Sponsor(Colour::at(n - SPONSOR)),
            SEAT..EJECT => Self::Seat(Colour::at(n - SEAT)),
            EJECT..SELL => Self::Eject(Adventurer::at(n - EJECT)),
            SELL => Self::Sell,
            SMUGGLE => Self::Smuggle,
            PASS => Self::Pass,
            ARRANGE.. => Self::Arrange(Beds::ALL[n - ARRANGE]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_comes_back_from_its_action() {
        for mv in (0..MOVES as u16).map(Move) {
            assert_eq!(Action::of(mv).to_move(), mv);
        }
    }
}
