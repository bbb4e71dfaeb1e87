//! Board-game strategy research with Monte Carlo search.
//!
//! | To | Use |
//! |---|---|
//! | run a tournament or an experiment, with its reports | [`Run`], [`merge`], [`report()`] |
//! | test a rule of your own, or look for what is broken | [`Run::ask`], [`Run::audit`] |
//! | step through any game by name | [`Match`] |
//! | write a bot | [`Bot`], [`BotKind`], [`Catalog::with_bot`] |
//! | put your own value or policy into the search | [`Evaluator`], [`BotKind::mcts`] |
//! | read a position in a bot | [`games::innkeeper`], [`games::settlers`] |
//! | write a game, with its bots and studies | [`Game`], [`Tabletop`], [`Registration`], [`Study`] |
//! | give your games and bots the whole command line | [`command_line`] |
//! | use the search, the solver or the network directly | [`engine`], which is also a crate of its own |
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
//!
//! A tournament, with its results folder:
//!
//! ```
//! use innsight::{Catalog, Run};
//!
//! let folder = tempfile::tempdir()?;
//! let results = Run::tournament(["greedy", "random"])
//!     .game("connect-four")
//!     .games(100)
//!     .seed(1)
//!     .out(folder.path())
//!     .play(&Catalog::default())?;
//! assert!(results.summary()[0].win_low > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod advice;
mod catalog;
mod cli;
pub mod games;
mod stepping;
mod studies;
mod web;

use std::path::Path;
use std::sync::atomic::AtomicBool;

pub use innsight_core::game::{Game, Move, Tabletop, View};
pub use innsight_core::input::{Entry, Fields};
pub use innsight_core::rules::Ruleset;
pub use innsight_core::{Error, ErrorKind, Result, game};
pub use innsight_engine as engine;
pub use innsight_engine::bots::{Analysis, Bot, BotKind, Forfeit, GameOver, Param, Params, Turn};
pub use innsight_engine::eval::{Evaluator, Outlook};
pub use innsight_lab as lab;
pub use innsight_lab::catalog::{Registration, Study};
pub use innsight_lab::jobs::{Results, Run};
pub use innsight_lab::report::SummaryRow;

pub use self::catalog::Catalog;
pub use self::cli::{command_line, command_line_from};
pub use self::stepping::{
    AdviceOptions, Batch, ChanceNode, Ended, Match, Outcome, StoredDecision, StoredDecisions,
};

/// Joins the `shards` of a run into the folder `out`. With `force` it replaces a run that is there.
pub fn merge(
    catalog: &Catalog,
    shards: &[impl AsRef<Path>],
    out: impl AsRef<Path>,
    force: bool,
) -> Result<Results> {
    lab::jobs::merge(catalog, shards, out, force, &AtomicBool::new(false))
}

/// Rebuilds the statistics and the page of a results folder from its `games.csv`. It starts no bot,
/// and refuses to replace a file that innsight did not write, or that has been changed since.
pub fn report(catalog: &Catalog, folder: impl AsRef<Path>) -> Result<Results> {
    lab::jobs::report(catalog, folder, false, &AtomicBool::new(false))
}
