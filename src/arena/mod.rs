//! Plays an experiment's games: in a fixed order, from fixed seeds, on any number of threads.

mod referee;
mod runner;
mod schedule;

pub(crate) use referee::{Arena, Played, SeatResult, bot_seed, settle};
pub(crate) use runner::{Workers, run_in_order};
pub(crate) use schedule::{Fixture, Schedule, Shard};
