//! A kind of bot: its parameters, and how to make one from them.

use std::sync::Arc;

use super::{Bot, BotSpec};
use crate::game::Game;
use crate::input::{Entry, Fields};
use crate::{Error, Result};

/// Makes a new bot for each game.
pub(crate) type Factory<G> = Arc<dyn Fn() -> Box<dyn Bot<G>> + Send + Sync>;
type Builder<G> = Arc<dyn Fn(&Params, &G) -> Result<Factory<G>> + Send + Sync>;

/// A parameter that a kind of bot takes.
#[derive(Debug, Clone)]
pub struct Param {
    pub(crate) name: &'static str,
    pub(crate) default: String,
    pub(crate) about: &'static str,
    /// Where `innsight tune` looks.
    pub(crate) tunable: Option<(f64, f64)>,
}

impl Param {
    /// A parameter. An empty `default` means that it has no value unless one is given.
    pub fn new(name: &'static str, default: impl ToString, about: &'static str) -> Self {
        Self { name, default: default.to_string(), about, tunable: None }
    }

    /// Lets `innsight tune` try any number from `low` to `high`.
    pub fn tunable(self, low: f64, high: f64) -> Self {
        Self { tunable: Some((low, high)), ..self }
    }
}

/// One bot's parameters: what the user gave, over the defaults.
#[derive(Debug, Clone)]
pub struct Params {
    given: Fields,
    defaults: Vec<(String, Entry)>,
}

impl Params {
    /// The value of `name`, given or default.
    pub fn get(&self, name: &str) -> Result<&Entry> {
        (self.given.get(name))
            .or_else(|| self.defaults.iter().find(|(key, _)| key == name).map(|(_, entry)| entry))
            .ok_or_else(|| self.error(format!("this bot needs `{name}`")))
    }

    /// The value of `name`, only if the user gave it.
    pub fn given(&self, name: &str) -> Option<&Entry> {
        self.given.get(name)
    }

    pub(crate) fn error(&self, problem: impl std::fmt::Display) -> Error {
        self.given.error(problem)
    }
}

/// A kind of bot for the game `G`, which a bot spec can name.
#[derive(Clone)]
pub struct BotKind<G: Game> {
    pub(crate) info: KindInfo,
    builder: Builder<G>,
}

impl<G: Game> BotKind<G> {
    /// A kind whose `build` checks the parameters once and returns a bot. Every seat of every
    /// game then gets a clone of that bot.
    pub fn new<B: Bot<G> + Clone + Sync + 'static>(
        name: &str,
        about: &str,
        params: Vec<Param>,
        build: impl Fn(&Params, &G) -> Result<B> + Send + Sync + 'static,
    ) -> Self {
        let builder: Builder<G> = Arc::new(move |params, game| {
            let bot = build(params, game)?;
            Ok(Arc::new(move || Box::new(bot.clone())))
        });
        Self {
            info: KindInfo { name: name.into(), about: about.into(), params, repeatable: true },
            builder,
        }
    }

    /// Marks a kind whose moves depend on more than its view and its [`Turn`](super::Turn).
    pub fn unrepeatable(self) -> Self {
        Self { info: KindInfo { repeatable: false, ..self.info }, ..self }
    }

    /// Checks a bot's parameters, and returns the means to make such bots.
    pub(crate) fn factory(&self, bot: &BotSpec, game: &G) -> Result<Factory<G>> {
        let names: Vec<&str> = self.info.params.iter().map(|param| param.name).collect();
        let given = bot.params.fields(&names)?;
        (self.builder)(&Params { given, defaults: self.info.defaults(bot) }, game)
    }
}

/// What can be said of a kind without knowing its game.
#[derive(Debug, Clone)]
pub(crate) struct KindInfo {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) params: Vec<Param>,
    /// Whether the same seed gives the same moves. If not, runs store the moves for `replay`.
    pub(crate) repeatable: bool,
}

impl KindInfo {
    /// The default of each parameter that has one, as it applies to `bot`.
    pub(crate) fn defaults(&self, bot: &BotSpec) -> Vec<(String, Entry)> {
        let default = |param: &Param| {
            let stored = bot.defaults.iter().find(|(key, _)| key == param.name).cloned();
            stored.unwrap_or_else(|| {
                (
                    param.name.into(),
                    Entry::typed(&bot.params.origin.source, param.name, &param.default),
                )
            })
        };
        self.params.iter().filter(|param| !param.default.is_empty()).map(default).collect()
    }
}
