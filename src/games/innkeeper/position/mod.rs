//! Position files: what a person types from the table, and what `play` writes out.

mod board;
mod harbour;
mod odds;
mod parts;
mod read;
mod turn;
mod write;

#[cfg(test)]
pub(super) use odds::NightOdds;
pub(super) use read::Draft;
pub(super) use write::write;
