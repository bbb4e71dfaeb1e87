//! innsight's search and bots, for any game that implements the traits of [`innsight_core::game`].
//! It has no server, charts or file store, so a program that wants only the search compiles little.
//!
//! | Module | Job |
//! |---|---|
//! | [`eval`] | The [`Evaluator`](eval::Evaluator) trait, and an NNUE-style value network |
//! | [`search`] | Information set Monte Carlo tree search (ISMCTS), and an exact solver |
//! | [`bots`] | The [`Bot`](bots::Bot) trait, typed parameters, and the bots that play any game |
//! | [`erased`] | The same games and bots behind trait objects, so that they can be chosen by name |
//! | [`session`] | A game in progress, with its record |
//! | [`advice`] | Ranks the moves of a position |
//! | [`race`], [`stats`] | Racing with common random numbers, and confidence intervals |
//!
//! `examples/search.rs` is a whole program: a game, a search of it, and a game between two bots.

#![warn(missing_docs)]

pub mod advice;
pub mod bots;
pub mod cost;
pub mod erased;
pub mod eval;
pub mod game_loop;
pub mod race;
pub mod search;
pub mod session;
pub mod stats;

pub use innsight_core::{Error, ErrorKind, Result, game, input, rules};
