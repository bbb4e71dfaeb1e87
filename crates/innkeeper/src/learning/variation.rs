//! The rules that change how to play, in the form in which the inputs need them.
//!
//! A rule's own row only shifts every position alike. These rules change what an hour, a space or
//! a post is worth, so the inputs have feature crosses of the rule and those things.

use super::pieces::Factor;
use crate::rules::{ByRoom, Colour, Innkeeper, Lot, Overrun, Room, Set, Space};

/// The bedrooms in the order of what their drink costs, so that what is learned of the cheapest
/// holds wherever it is.
#[derive(Clone)]
pub(super) struct PourOrder {
    pub(super) cheapest_first: [Room; Room::COUNT],
    pub(super) rank: ByRoom<u32>,
    /// By the bits of a set of rooms, the bits of their ranks.
    rank_bits: [u32; 1 << Room::COUNT],
    /// Each space's index, with the Pour spaces by rank.
    spaces: [u32; Space::COUNT],
}

impl PourOrder {
    pub(super) fn new(game: &Innkeeper) -> Self {
        let mut cheapest_first = Room::ALL;
        cheapest_first
            .sort_by_key(|&room| (game.pour_cost[room].hours, game.pour_cost[room].cards));
        let mut rank = [0; Room::COUNT];
        let mut spaces = Space::ALL.map(|space| space.index() as u32);
        for (place, room) in cheapest_first.into_iter().enumerate() {
            rank[room] = place as u32;
            spaces[Space::pour(room)] = Space::pour(Room::at(place)).index() as u32;
        }
        let rank_bits = std::array::from_fn(|bits| {
            Set::<Room>::from_bits(bits as u8).iter().map(|room| 1 << rank[room]).sum()
        });
        Self { cheapest_first, rank, rank_bits, spaces }
    }

    #[inline(always)]
    pub(super) fn rooms(&self, rooms: Set<Room>) -> Factor {
        const SETS: usize = 1 << Room::COUNT;
        (self.rank_bits[usize::from(rooms.bits()) % SETS], SETS as u32)
    }

    #[inline(always)]
    pub(super) fn space(&self, space: Space) -> Factor {
        (self.spaces[space], Space::COUNT as u32)
    }
}

/// The class of each rule, or `None` for the middle one, which needs no rows of its own.
#[derive(Clone, Copy, PartialEq, Default)]
pub(super) struct Variation {
    /// No hour is left after the last boat has docked, or several are.
    pub(super) closing: Option<u32>,
    /// An action past the day's end is barred, or carried over.
    pub(super) overrun: Option<u32>,
    /// None, one or all three of the Pour spaces take one hour, or the third takes over two.
    pub(super) pouring: Option<u32>,
    /// Drinks are cheap, or dear.
    pub(super) prices: Option<u32>,
    pub(super) has_rich_sponsors: bool,
}

impl Variation {
    pub(super) fn new(game: &Innkeeper, pours: &PourOrder) -> Self {
        let drink_prices: i32 =
            Colour::ALL.map(|colour| game.price[Lot::drink(colour)]).iter().sum();
        Self {
            closing: match game.closing {
                0 => Some(0),
                1 => None,
                _ => Some(1),
            },
            overrun: match game.overrun {
                Overrun::Free => None,
                Overrun::Barred => Some(0),
                Overrun::Carried => Some(1),
            },
            pouring: match pours.cheapest_first.map(|room| game.pour_cost[room].hours) {
                [1, 1, 2] => None,
                [1, 1, 1] => Some(2),
                [1, 1, _] => Some(3),
                [1, _, _] => Some(1),
                _ => Some(0),
            },
            prices: match drink_prices {
                ..=12 => Some(0),
                13..=15 => None,
                _ => Some(1),
            },
            has_rich_sponsors: game.sponsorship > 1,
        }
    }
}
