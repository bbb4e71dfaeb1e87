//! Board-game strategy research with Monte Carlo search.

mod bots;
mod error;
pub mod game;
pub mod games;
mod input;
mod limits;
mod rules;
mod text;

pub use bots::{Bot, BotKind, Forfeit, Param, Params, Turn};
pub use error::{Error, Result};
pub use game::{Game, Move, Tabletop, View};
pub use input::{Entry, Fields};
pub use rules::Ruleset;
