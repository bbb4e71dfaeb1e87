//! A kind of bot: its parameters, and how to make one from them.

use std::sync::Arc;

use super::{Asset, Bot, BotSpec};
use crate::game::Game;
use crate::input::{Entry, Fields};
use crate::rules::Ruleset;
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
    /// The defaults of earlier revisions, as (the last revision that had it, value), oldest first.
    former: Vec<(u32, String)>,
    /// Whether its value is the path of an [`Asset`].
    pub(crate) is_asset: bool,
    /// The asset that it stands for when it is not given.
    pub(super) shipped: Option<&'static [u8]>,
}

impl Param {
    /// A parameter. An empty `default` means that it has no value unless one is given.
    pub fn new(name: &'static str, default: impl ToString, about: &'static str) -> Self {
        Self {
            name,
            default: default.to_string(),
            about,
            tunable: None,
            former: Vec::new(),
            is_asset: false,
            shipped: None,
        }
    }

    /// Lets `innsight tune` try any number from `low` to `high`.
    pub fn tunable(self, low: f64, high: f64) -> Self {
        Self { tunable: Some((low, high)), ..self }
    }

    /// The default that it had up to `revision`, or the value that does what the bot did then.
    pub(crate) fn formerly(mut self, revision: u32, default: impl ToString) -> Self {
        self.former.push((revision, default.to_string()));
        self
    }

    /// Makes it the path of a file, which [`Params::asset`] reads and a run keeps a copy of.
    pub(crate) fn asset(self, shipped: Option<&'static [u8]>) -> Self {
        Self { is_asset: true, shipped, ..self }
    }

    fn default_at(&self, revision: u32) -> &str {
        let former = self.former.iter().find(|(last, _)| revision <= *last);
        former.map_or(&self.default, |(_, value)| value)
    }
}

/// One bot's parameters: what the user gave, over the defaults.
#[derive(Debug, Clone)]
pub struct Params {
    given: Fields,
    defaults: Vec<(String, Entry)>,
    assets: Vec<Asset>,
    /// The rules of the game that the bot is made for.
    pub(crate) rules: Arc<Ruleset>,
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

    /// Whether the parameter `name` stands for no file, given or shipped.
    pub(crate) fn lacks_asset(&self, name: &str) -> bool {
        self.assets.iter().all(|asset| asset.param != name)
    }

    /// The file that the parameter `name` stands for, with its bytes.
    pub(crate) fn asset(&self, name: &str) -> Result<(&Asset, &[u8])> {
        let asset = self.assets.iter().find(|asset| asset.param == name);
        let asset = asset.ok_or_else(|| self.error(format!("this bot needs `{name}`")))?;
        let bytes = asset.bytes.as_deref().ok_or_else(|| {
            let file = asset.file_name();
            self.error(format!(
                "its {name} is missing or changed; put {file} back beside this file"
            ))
        })?;
        Ok((asset, bytes))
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
            info: KindInfo {
                name: name.into(),
                about: about.into(),
                params,
                repeatable: true,
                revision: 1,
            },
            builder,
        }
    }

    /// Marks a kind whose moves depend on more than its view and its [`Turn`](super::Turn).
    pub fn unrepeatable(self) -> Self {
        Self { info: KindInfo { repeatable: false, ..self.info }, ..self }
    }

    /// Numbers this version of the bot; the first is 1. Raise it whenever the same parameters give
    /// other moves, so that runs of different versions are never mixed.
    pub fn revision(self, revision: u32) -> Self {
        Self { info: KindInfo { revision, ..self.info }, ..self }
    }

    /// Gives the present revision other `defaults`, as (parameter, value), where they suit the game.
    pub(crate) fn retuned(mut self, defaults: &[(&str, &str)]) -> Self {
        for param in &mut self.info.params {
            if let Some((_, value)) = defaults.iter().find(|(name, _)| *name == param.name) {
                let old = std::mem::replace(&mut param.default, value.to_string());
                param.former.push((self.info.revision - 1, old));
            }
        }
        self
    }

    /// Checks a bot's parameters, and returns the means to make such bots.
    pub(crate) fn factory(
        &self,
        bot: &BotSpec,
        game: &G,
        rules: &Arc<Ruleset>,
    ) -> Result<Factory<G>> {
        let names: Vec<&str> = self.info.params.iter().map(|param| param.name).collect();
        let given = bot.params.fields(&names)?;
        let revision = self.info.revision_of(bot);
        if !self.info.has_revision(revision) {
            let KindInfo { name, revision: present, .. } = &self.info;
            return Err(bot.params.error(format!(
                "this program has revision {present} of `{name}`, and cannot play revision {revision}; use the program that has it"
            )));
        }
        let params = Params {
            given,
            defaults: self.info.defaults(bot),
            assets: self.info.assets(bot)?,
            rules: rules.clone(),
        };
        (self.builder)(&params, game)
    }
}

/// What can be said of a kind without knowing its game.
#[derive(Debug, Clone)]
pub(crate) struct KindInfo {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) params: Vec<Param>,
    /// Whether the same seed gives the same moves.
    pub(crate) repeatable: bool,
    pub(crate) revision: u32,
}

impl KindInfo {
    /// Fixes all that `bot` leaves open, so that it means the same in every later release.
    pub(crate) fn pin(&self, bot: &mut BotSpec) -> Result<()> {
        bot.revision = Some(self.revision_of(bot));
        bot.defaults = self.defaults(bot);
        bot.assets = self.assets(bot)?;
        Ok(())
    }

    fn revision_of(&self, bot: &BotSpec) -> u32 {
        bot.revision.unwrap_or(self.revision)
    }

    /// An earlier revision can be played only if the parameters say how it differed.
    fn has_revision(&self, revision: u32) -> bool {
        let mut former = self.params.iter().flat_map(|param| &param.former);
        revision == self.revision || former.any(|(last, _)| *last == revision)
    }

    /// The default of each parameter that has one, as it applies to `bot`.
    fn defaults(&self, bot: &BotSpec) -> Vec<(String, Entry)> {
        let revision = self.revision_of(bot);
        let default = |param: &Param| {
            let stored = bot.defaults.iter().find(|(key, _)| key == param.name).cloned();
            stored.unwrap_or_else(|| {
                let source = &bot.params.origin.source;
                (param.name.into(), Entry::typed(source, param.name, param.default_at(revision)))
            })
        };
        self.params.iter().filter(|param| !param.default.is_empty()).map(default).collect()
    }

    fn assets(&self, bot: &BotSpec) -> Result<Vec<Asset>> {
        let params = self.params.iter().filter(|param| param.is_asset);
        params.filter_map(|param| Asset::find(param, bot).transpose()).collect()
    }
}
