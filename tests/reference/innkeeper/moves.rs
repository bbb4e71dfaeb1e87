//! The moves, and their notation.

use std::fmt;

use super::pieces::{Beds, Berth, Boat, Colour, Corruption, Good, Post, Room, Space, name_or_none};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Bed(Colour, Room),
    Pour(Room),
    Make(Good),
    /// A slot of the Town Square, from 0 for the newest.
    Recruit(usize),
    Staff,
    Wait,
    Place(Room),
    Assign(Post),
    Sponsor(Colour),
    Arrange(Beds),
    Seat(Colour),
    Eject(Colour),
    Discard(Corruption),
    Load(Boat),
    Dock(Berth),
    Sell,
    Smuggle,
    Guest(Colour),
    Pass,
}

impl Move {
    /// Where this move puts the figure, if it is an action.
    pub fn space(self) -> Option<Space> {
        match self {
            Self::Bed(colour, _) => Some(Space::Bed(colour.tile())),
            Self::Pour(room) => Some(Space::Pour(room)),
            Self::Make(good) => Some(Space::Make(good.size)),
            Self::Recruit(_) => Some(Space::Recruit),
            Self::Staff => Some(Space::Staff),
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bed(colour, room) => write!(f, "bed {colour} {room}"),
            Self::Pour(room) => write!(f, "pour {room}"),
            Self::Make(good) => write!(f, "make {good}"),
            Self::Recruit(slot) => write!(f, "recruit {}", slot + 1),
            Self::Staff => write!(f, "staff"),
            Self::Wait => write!(f, "wait"),
            Self::Place(room) => write!(f, "place {room}"),
            Self::Assign(post) => write!(f, "assign {post}"),
            Self::Sponsor(colour) => write!(f, "sponsor {colour}"),
            Self::Arrange(beds) => write!(f, "arrange {}", beds.map(name_or_none).join(" ")),
            Self::Seat(colour) => write!(f, "seat {colour}"),
            Self::Eject(colour) => write!(f, "eject {colour}"),
            Self::Discard(card) => write!(f, "discard {card}"),
            Self::Load(boat) => write!(f, "load {boat}"),
            Self::Dock(berth) => write!(f, "dock {berth}"),
            Self::Sell => write!(f, "sell"),
            Self::Smuggle => write!(f, "smuggle"),
            Self::Guest(colour) => write!(f, "guest {colour}"),
            Self::Pass => write!(f, "pass"),
        }
    }
}
