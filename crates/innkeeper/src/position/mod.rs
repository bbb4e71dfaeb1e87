//! Position files: what a person types from the table, and what `play` writes out.

mod board;
mod doubts;
mod harbour;
mod odds;
mod parts;
mod read;
mod turn;
mod write;

pub(super) use doubts::doubts;
pub use odds::NightOdds;
pub(super) use read::Draft;
pub(super) use write::write;
