//! A game's numbers, each with where it comes from and what else it might plausibly be.

mod edit;
mod prior;
mod rule;
mod ruleset;
mod sample;
mod template;

pub use prior::Prior;
pub use rule::{Guide, Plausible, Provenance, Rule};
pub use ruleset::Ruleset;
pub use sample::Changes;
