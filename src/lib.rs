//! Board-game strategy research with Monte Carlo search.

mod advice;
mod analysis;
mod arena;
mod bots;
mod catalog;
mod error;
mod experiment;
pub mod game;
pub mod games;
mod input;
mod limits;
mod rules;
mod search;
mod stats;
mod text;

pub use bots::{Bot, BotKind, Forfeit, Param, Params, Turn};
pub use catalog::Catalog;
pub use error::{Error, Result};
pub use game::{Game, Move, Tabletop, View};
pub use input::{Entry, Fields};
pub use rules::Ruleset;
