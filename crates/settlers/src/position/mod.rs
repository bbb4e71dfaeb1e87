//! Position files: the table as someone sitting at it would type it.

mod cards;
mod known;
mod pending;
mod player;
mod read;
mod write;

pub(super) use read::read;
#[cfg(test)]
pub(super) use write::copies_in_play;
pub(super) use write::{supply, write};
