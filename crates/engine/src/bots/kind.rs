//! A kind of bot: its parameters, and how to make one from them.

use std::marker::PhantomData;
use std::sync::Arc;

use innsight_core::game::{Mode, Tabletop};
use innsight_core::input::Entry;
use innsight_core::{ErrorKind, Result};

use super::{Asset, Bot, BotSpec, Param, Params};
use crate::erased::{BotFactory, GameState, StateOf};

type Builder = dyn Fn(&Params, &dyn GameState) -> Result<BotFactory> + Send + Sync;

/// A kind of bot for the game `G`, which a bot spec can name.
///
/// ```
/// # use innsight_engine::game::example::Nim;
/// use innsight_engine::bots::BotKind;
/// use innsight_engine::erased::GameDefinition;
/// use innsight_engine::eval::Builtin;
///
/// let kind = BotKind::<Nim>::mcts("mine", "The tree search with my evaluator.", Builtin);
/// let nim = GameDefinition::of::<Nim>().with_bot(kind);
/// let table = nim.table_for(&nim.ruleset()?, "duel", 2)?;
/// assert!(nim.bot_for("mine:iterations=200,selection=ucb", &*table).is_ok());
/// assert!(nim.bot_for("mine:iterations=0", &*table).is_err());
/// # Ok::<(), innsight_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct BotKind<G>(AnyBotKind, PhantomData<G>);

impl<G: Tabletop> BotKind<G> {
    /// A kind whose `build` checks the parameters once and returns a bot. Every seat of every
    /// game then gets a clone of that bot.
    pub fn new<B: Bot<G> + Clone + Sync + 'static>(
        name: &str,
        about: &str,
        params: Vec<Param>,
        build: impl Fn(&Params, &G) -> Result<B> + Send + Sync + 'static,
    ) -> Self {
        Self::of_factories(name, about, params, move |params, game| {
            build(params, game).map(BotFactory::new)
        })
    }

    /// A kind whose parameters decide the type of its bot.
    pub(super) fn of_factories(
        name: &str,
        about: &str,
        params: Vec<Param>,
        build: impl Fn(&Params, &G) -> Result<BotFactory> + Send + Sync + 'static,
    ) -> Self {
        let kind = AnyBotKind::new(name, about, params, move |params, table| {
            build(params, StateOf::<G>::of(table).game())
        });
        Self(kind, PhantomData)
    }

    /// Marks a kind whose moves depend on more than its view and its [`Turn`](super::Turn).
    pub fn unrepeatable(self) -> Self {
        Self(AnyBotKind { repeatable: false, ..self.0 }, PhantomData)
    }

    /// Numbers this version of the bot; the first is 1. Raise it whenever the same parameters give
    /// other moves, so that runs of different versions are never mixed.
    pub fn revision(self, revision: u32) -> Self {
        Self(AnyBotKind { revision, ..self.0 }, PhantomData)
    }
}

impl<G> From<BotKind<G>> for AnyBotKind {
    fn from(kind: BotKind<G>) -> Self {
        kind.0
    }
}

/// A [`BotKind`] of any game.
#[derive(Clone)]
pub struct AnyBotKind {
    /// Its name in a bot spec.
    pub name: String,
    /// What `innsight list` says about it.
    pub about: String,
    /// The parameters that it takes.
    pub params: Vec<Param>,
    /// Whether the same seed gives the same moves.
    pub repeatable: bool,
    /// See [`BotKind::revision`].
    pub revision: u32,
    build: Arc<Builder>,
}

impl AnyBotKind {
    /// A kind whose `build` checks the parameters for games like the one that it is given.
    pub fn new(
        name: &str,
        about: &str,
        params: Vec<Param>,
        build: impl Fn(&Params, &dyn GameState) -> Result<BotFactory> + Send + Sync + 'static,
    ) -> Self {
        let build = Arc::new(build);
        Self {
            name: name.into(),
            about: about.into(),
            params,
            repeatable: true,
            revision: 1,
            build,
        }
    }

    /// Writes into `bot` all that it leaves open, so that a stored run says how it played.
    pub fn pin(&self, bot: &mut BotSpec) -> Result<()> {
        bot.revision.get_or_insert(self.revision);
        bot.defaults = self.defaults(bot);
        bot.assets = self.assets(bot)?;
        Ok(())
    }

    pub(crate) fn factory(&self, bot: &BotSpec, table: &dyn GameState) -> Result<BotFactory> {
        let own = self.params.iter().map(|param| param.name);
        let names: Vec<&str> = own.chain(Mode::ALL.map(Mode::name)).collect();
        let given = bot.params.fields(&names)?;
        if let Some(newer) = bot.revision.filter(|&revision| revision > self.revision) {
            let problem = format!(
                "this program has revision {} of `{}`, and cannot play revision {newer}; use the program that has it",
                self.revision, self.name
            );
            return Err(bot.params.error(problem).with_kind(ErrorKind::NewerFormat));
        }
        let params = Params {
            given,
            defaults: self.defaults(bot),
            assets: self.assets(bot)?,
            rules: table.rules().clone(),
            constraints: bot.constraints_at(table)?,
            constraint_text: bot.constraint_text(),
        };
        Ok((self.build)(&params, table)?.held_to(params.constraints))
    }

    /// The default of each parameter that has one. Those that `bot` was stored with win.
    fn defaults(&self, bot: &BotSpec) -> Vec<(String, Entry)> {
        let mut defaults = Vec::new();
        for param in self.params.iter().filter(|param| !param.default.is_empty()) {
            let value = match bot.defaults.iter().find(|(key, _)| key == param.name) {
                Some((_, stored)) => stored.clone(),
                None => Entry::typed(&bot.params.origin.source, param.name, &param.default),
            };
            defaults.push((param.name.into(), value));
        }
        defaults
    }

    fn assets(&self, bot: &BotSpec) -> Result<Vec<Asset>> {
        let params = self.params.iter().filter(|param| param.is_asset);
        params.filter_map(|param| Asset::find(param, bot).transpose()).collect()
    }
}
