//! The catalog that is shipped.

use std::ops::Deref;

use include_dir::include_dir;
use innsight_core::game::Tabletop;
use innsight_core::input::Shipped;
use innsight_engine::bots::BotKind;
use innsight_lab::catalog::{self, Registration};
use innsight_lab::jobs::budget;

use crate::games::{ConnectFour, pig};
use crate::studies;

/// The experiment that `innsight run` plays when none is named.
pub(crate) const MAIN_QUESTION: &str = "bed-colours";

static BOTS: Shipped = Shipped(include_dir!("$CARGO_MANIFEST_DIR/bots"));
static EXPERIMENTS: Shipped = Shipped(include_dir!("$CARGO_MANIFEST_DIR/experiments"));

/// The lab's catalog, filled with the shipped games, bots and studies. Add your own, and then pass
/// it to a [`Run`](crate::Run), a [`Match`](crate::Match) or [`command_line`](crate::command_line).
#[derive(Clone)]
pub struct Catalog(pub(crate) catalog::Catalog);

impl Default for Catalog {
    fn default() -> Self {
        Self(catalog::Catalog::new(&BOTS, &EXPERIMENTS, vec![budget::study()]))
            .register(studies::innkeeper::registration())
            .register(studies::settlers::registration())
            .with_game::<ConnectFour>()
            .register(pig::registration())
    }
}

impl Deref for Catalog {
    type Target = catalog::Catalog;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Catalog {
    /// Adds a game with all that it brings. A game that is already there keeps what it has, apart
    /// from bots and studies of the same names.
    pub fn register<G: Tabletop>(mut self, game: Registration<G>) -> Self {
        self.0.register(game);
        self
    }

    /// Adds a game, which `random`, `greedy`, `mcts` and `external` can play at once.
    pub fn with_game<G: Tabletop>(self) -> Self {
        self.register(Registration::<G>::new())
    }

    /// Adds a kind of bot, and its game if that is new. It replaces a kind of the same name.
    pub fn with_bot<G: Tabletop>(self, kind: BotKind<G>) -> Self {
        self.register(Registration::new().bot(kind))
    }
}
