//! Position files: the table as someone sitting at it would type it.

mod cards;
mod pending;
mod player;
mod read;
mod steps;
mod write;

pub(super) use read::read;
pub(super) use steps::{STEPS, step_number};
pub(super) use write::{supply, write};

/// The phases after the drafts, which are `draft-1` and so on.
const PHASES: [&str; 3] = ["production", "action", "over"];
