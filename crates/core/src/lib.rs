//! What every part of innsight shares: the traits that a game implements, seeded chance, rulesets
//! with their provenance, and forgiving readers for TOML, JSON and typed values.
//!
//! Start at [`game::Game`]. The search and the bots are in `innsight-engine`.

#![warn(missing_docs)]

mod error;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;
pub mod game;
pub mod hash;
pub mod input;
pub mod limits;
mod random;
pub mod rules;
pub mod text;

pub use error::{Error, ErrorKind, Place, Result};
