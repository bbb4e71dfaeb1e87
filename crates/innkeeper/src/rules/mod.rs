//! The rules: the compiled numbers, the pieces, the state, the legal moves and their effects.

mod action;
mod cards;
mod colour;
mod crowd;
mod event;
mod handicap;
mod hash;
mod hidden;
mod index;
mod inn;
mod legal;
mod masks;
mod numbers;
mod odds;
mod places;
mod play;
mod settings;
mod state;
mod strategy;

pub use action::Action;
pub(crate) use action::MOVES;
pub(crate) use cards::Cards;
pub use cards::{Ability, Corruption, Townsfolk};
pub(crate) use colour::Tile;
pub use colour::{Adventurer, ByAdventurer, ByColour, Colour, Lot, Size};
pub(crate) use crowd::{Bag, Crowd, Packed};
pub use event::Night;
pub(crate) use event::{Event, Payment};
pub use index::Set;
pub(crate) use index::{Indexed, indexed, read_choice};
pub use inn::Beds;
pub(crate) use inn::Inn;
pub use numbers::Innkeeper;
pub(crate) use numbers::{Cost, LateOrder, Overrun, Seating};
pub use odds::Majority;
pub(crate) use odds::completions;
#[cfg(test)]
pub(crate) use odds::majority_chances;
pub use places::{Berth, Boat, ByRoom, Pier, Post, Room, Slot, Space};
pub(crate) use places::{ByBoat, ByPier, BySide, Side};
pub(crate) use play::{Play, Source};
pub use state::Step;
pub(crate) use state::{Phase, State};
pub use strategy::Strategy;
