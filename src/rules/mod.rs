//! A game's numbers, each with where it comes from and what else it might plausibly be.

mod rule;
mod ruleset;

pub(crate) use rule::{Plausible, Provenance, Rule};
pub use ruleset::Ruleset;
