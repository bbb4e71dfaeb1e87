//! Board-game strategy research with Monte Carlo search.
//!
//! | To | Use |
//! |---|---|
//! | run a tournament or an experiment, with its reports | [`Run`], [`merge`], [`report()`] |
//! | step through any game by name | [`Match`] |
//! | write a bot | [`Bot`], [`BotKind`], [`Catalog::with_bot`] |
//! | put your own value or policy into the search | [`Evaluator`], [`BotKind::mcts`] |
//! | read a position in a bot | [`games::innkeeper`], [`games::settlers`] |
//! | write a game, with its bots and studies | [`Game`], [`Tabletop`], [`Registration`], [`Study`] |
//! | give your games and bots the whole command line | [`command_line`] |
//!
//! `examples/new_bot.rs`, `examples/new_evaluator.rs` and `examples/new_game.rs` are complete programs.
//!
//! ```
//! use innsight::game::Rng;
//! use innsight::games::Innkeeper;
//! use innsight::{Game, Tabletop};
//!
//! let mut rules = Innkeeper::ruleset()?;
//! rules.set("bed.price.red", "7")?;
//! let (game, mut rng) = (Innkeeper::build(&rules, "mirror", 2)?, Rng::new(1));
//! let mut state = game.start(0, &mut rng);
//! game.play_out(&mut state, &mut rng);
//! assert_eq!(game.to_move(&state), None);
//! # Ok::<(), innsight::Error>(())
//! ```

mod advice;
mod bots;
mod catalog;
mod cli;
mod error;
mod eval;
mod experiment;
#[cfg(test)]
mod fuzz;
pub mod game;
pub mod games;
mod grid;
mod hash;
mod input;
mod jobs;
mod limits;
mod monitor;
mod random;
mod registry;
mod report;
mod rules;
mod search;
mod session;
mod stats;
mod stepping;
mod store;
mod text;
mod web;

pub use bots::{Bot, BotKind, Forfeit, GameOver, Param, Params, Turn};
pub use catalog::{Catalog, Registration, Study};
pub use cli::command_line;
pub use error::{Error, Result};
pub use eval::{Evaluator, Outlook};
pub use game::{Game, Move, Tabletop, View};
pub use input::{Entry, Fields};
pub use jobs::{Results, Run, merge, merge_until, report, report_until};
pub use report::SummaryRow;
pub use rules::Ruleset;
pub use stepping::{
    AdviceOptions, Batch, ChanceNode, Decision, Ended, Match, Outcome, StoredDecision,
    StoredDecisions,
};
