//! A game with the bots that play it.

use std::ops::Deref;
use std::sync::Arc;

use innsight_core::game::Tabletop;
use innsight_core::input::{Entry, Shipped};
use innsight_core::{ErrorKind, Result};

use super::kind::KindOf;
use super::{BotFactory, GameKind, GameState};
use crate::bots::{self, AnyBotKind, BotSpec};
use crate::eval::network::{SelfPlay, TrainingSetup};

/// A game, its kinds of bot, and how a network learns it.
///
/// Making one compiles the search for that game. A game's crate should export a function that
/// returns it, so that the search is compiled there and not again in every program.
#[derive(Clone)]
pub struct GameDefinition {
    kind: &'static dyn GameKind,
    bots: Vec<AnyBotKind>,
    self_play: Arc<dyn SelfPlay>,
}

impl Deref for GameDefinition {
    type Target = dyn GameKind;

    fn deref(&self) -> &Self::Target {
        self.kind
    }
}

impl GameDefinition {
    /// `G` with the bots that play every game. A network learns it from its features.
    pub fn of<G: Tabletop>() -> Self {
        Self {
            kind: KindOf::<G>::ERASED,
            bots: bots::general::<G>(),
            self_play: Arc::new(TrainingSetup::<G>::generic()),
        }
    }

    /// Adds a kind of bot for this game. It replaces a kind of the same name.
    pub fn with_bot(mut self, kind: impl Into<AnyBotKind>) -> Self {
        let kind = kind.into();
        self.bots.retain(|old| old.name != kind.name);
        self.bots.push(kind);
        self
    }

    /// Gives the game an encoder and training scenarios of its own.
    pub fn with_training<G: Tabletop>(self, setup: TrainingSetup<G>) -> Self {
        Self { self_play: Arc::new(setup), ..self }
    }

    /// Every kind of bot that plays it.
    pub fn bot_kinds(&self) -> &[AnyBotKind] {
        &self.bots
    }

    /// The kind of bot called `name`.
    pub fn bot_kind(&self, name: &str) -> Option<&AnyBotKind> {
        self.bots.iter().find(|kind| kind.name == name)
    }

    /// How a network learns it.
    pub fn self_play(&self) -> &dyn SelfPlay {
        &*self.self_play
    }

    /// Reads a bot spec, or a table in the form of a bot file. It may name one of `presets`.
    pub fn read_bot(&self, entry: &Entry, presets: &Shipped) -> Result<BotSpec> {
        let kinds: Vec<&str> = self.bots.iter().map(|kind| &*kind.name).collect();
        BotSpec::read(entry, &kinds, presets)
    }

    /// Checks the parameters of `bot` for games like `table`.
    pub fn factory(&self, bot: &BotSpec, table: &dyn GameState) -> Result<BotFactory> {
        let factory = self.factory_under_variant(bot, table)?;
        factory.unmatched().cloned().map_or(Ok(factory), Err)
    }

    /// The same under a variant of the rules that `bot` was checked for. There a pattern of its
    /// `never` or `always` may match no move.
    pub fn factory_under_variant(
        &self,
        bot: &BotSpec,
        table: &dyn GameState,
    ) -> Result<BotFactory> {
        let Some(kind) = self.bot_kind(&bot.kind) else {
            let problem = format!(
                "{} has no bot `{}` here; use the program that has it",
                self.name(),
                bot.kind
            );
            return Err(bot.params.error(problem).with_kind(ErrorKind::UnknownName));
        };
        kind.factory(bot, table)
    }

    /// The bot that a `spec` such as `mcts:iterations=500` names, for games like `table`.
    pub fn bot_for(&self, spec: &str, table: &dyn GameState) -> Result<BotFactory> {
        let bot = self.read_bot(&Entry::typed("bot", "", spec), &Shipped::NONE)?;
        self.factory(&bot, table)
    }
}
