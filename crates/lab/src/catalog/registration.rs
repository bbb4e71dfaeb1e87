//! All that one game brings to a catalog.

use std::marker::PhantomData;

use innsight_core::game::Tabletop;
use innsight_core::input::Shipped;
use innsight_engine::bots::{AnyBotKind, BotKind};
use innsight_engine::erased::GameDefinition;
use innsight_engine::eval::network::TrainingSetup;

use super::{Asking, Handicap, Level, ListedGame, Payout, Study};
use crate::migrate::History;
use crate::report::{Evidence, Section};

/// A game with its own bots and studies, for [`Catalog::register`](super::Catalog::register).
/// Every game also gets `random`, `greedy`, `mcts`, `expert` and `external`.
#[must_use]
pub struct Registration<G> {
    pub(super) game: ListedGame,
    pub(super) bots: Vec<AnyBotKind>,
    pub(super) studies: Vec<Study>,
    marker: PhantomData<G>,
}

impl<G: Tabletop> Default for Registration<G> {
    fn default() -> Self {
        Self::of(GameDefinition::of::<G>())
    }
}

impl<G: Tabletop> Registration<G> {
    /// The game alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// The game as its own crate has defined it.
    ///
    /// # Panics
    /// If `definition` is of another game.
    pub fn of(definition: GameDefinition) -> Self {
        assert_eq!(definition.name(), G::NAME);
        let game = ListedGame {
            definition,
            presets: &Shipped::NONE,
            payout: None,
            handicap: None,
            asking: Asking::default(),
            levels: &[],
            sections: None,
            endgame_bot: None,
            hard_positions: None,
            history: History::default(),
        };
        Self { game, bots: Vec::new(), studies: Vec::new(), marker: PhantomData }
    }

    /// Adds a kind of bot.
    pub fn bot(mut self, kind: BotKind<G>) -> Self {
        self.bots.push(kind.into());
        self
    }

    /// Adds a study.
    pub fn study(mut self, study: Study) -> Self {
        self.studies.push(study);
        self
    }

    /// Gives `innsight train` an encoder and scenarios of the game's own.
    pub fn training(mut self, setup: TrainingSetup<G>) -> Self {
        self.game.definition = self.game.definition.with_training(setup);
        self
    }

    /// Sets what `innsight payout` works out.
    pub fn payout(mut self, payout: Payout) -> Self {
        self.game.payout = Some(payout);
        self
    }

    /// Names the rule that evens the odds at a table with roles, so that jobs can measure it.
    pub fn handicap(mut self, handicap: Handicap) -> Self {
        self.game.handicap = Some(handicap);
        self
    }

    /// Sets the table and the effort with which `innsight ask` answers.
    pub fn asking(mut self, asking: Asking) -> Self {
        self.game.asking = asking;
        self
    }

    /// Sets the rivals that the board offers, the weakest first.
    pub fn levels(mut self, levels: &'static [Level]) -> Self {
        self.game.levels = levels;
        self
    }

    /// Sets what any report on the game adds, whatever its study.
    pub fn sections(mut self, write: fn(&Evidence) -> Vec<Section>) -> Self {
        self.game.sections = Some(write);
        self
    }

    /// Lets `innsight bench --regret` look for hard endgames in the games of `bot` at the table
    /// `solo`.
    pub fn endgames_of(mut self, bot: &'static str) -> Self {
        self.game.endgame_bot = Some(bot);
        self
    }

    /// Gives `innsight bench --regret` the positions that `--find-hard` printed for the game's rules.
    pub fn hard_positions(mut self, json: &'static str) -> Self {
        self.game.hard_positions = Some(json);
        self
    }

    /// Says what has changed since the game's first release, so that old data opens.
    pub fn history(mut self, history: History) -> Self {
        self.game.history = history;
        self
    }
}
