//! One game of a catalog.

use std::ops::Deref;

use innsight_core::Result;
use innsight_core::input::{Entry, Shipped};
use innsight_core::rules::Ruleset;
use innsight_engine::bots::{BotSpec, Judgement};
use innsight_engine::erased::{BotFactory, GameDefinition, GameState};
use serde_json::Value as Json;

use crate::grid::Grid;
use crate::migrate::{self, History};
use crate::report::{Document, Evidence, Section};

/// The most moves that a game may have and still count as small.
const SMALL_GAME: usize = 16;
/// Advice looks ahead by its own rollouts, and gains more from many of those than from a deeper player.
const ADVISING_EXPERT: &str = "expert:depth=1,name=expert";

/// One result in the three forms that `--format` chooses from.
pub struct Printout {
    pub document: Document,
    pub grid: Grid,
    pub json: Json,
}

/// What `innsight payout` works out for a game.
#[derive(Clone, Copy)]
pub struct Payout {
    /// What the rules pay in general.
    pub of_rules: Option<fn(&Ruleset) -> Result<Printout>>,
    /// What one position file pays.
    pub of_position: fn(&Ruleset, &Entry) -> Result<Printout>,
}

/// A rule that gives gold to every seat but the lead seat at one table, and that may be `fair`.
#[derive(Debug, Clone, Copy)]
pub struct Handicap {
    pub key: &'static str,
    pub table: &'static str,
}

impl Handicap {
    pub fn is_fair(self, rules: &Ruleset) -> bool {
        rules.get(self.key).is_ok_and(|value| value.choice(&["fair"]).is_ok())
    }

    /// Gives it a value that is not the user's own.
    pub fn set(self, rules: &mut Ruleset, gold: i32) -> Result<()> {
        let rule = serde_json::json!({"value": gold, "provenance": "setting"});
        rules.change(self.key, &Entry::from_json(&rule, "the measured handicap", self.key))
    }
}

/// How `innsight ask` answers for a game, unless it is told otherwise.
#[derive(Debug, Clone, Copy)]
pub struct Asking {
    /// `None` for the game's first.
    pub table: Option<&'static str>,
    /// The games with a rule, and as many without.
    pub games: u64,
    /// Whether `expert` first learns to play by the rule, which must take no more than seconds.
    pub fits: bool,
    /// Rules that `innsight list` shows.
    pub examples: &'static [&'static str],
}

impl Default for Asking {
    fn default() -> Self {
        Self { table: None, games: 2_000, fits: true, examples: &[] }
    }
}

/// A rival of a known strength, for a person to play against.
#[derive(Debug, Clone, Copy)]
pub struct Level {
    pub name: &'static str,
    /// Its bot's spec.
    pub bot: &'static str,
    /// Its measured rating.
    pub elo: i32,
}

/// A bot that gives advice.
#[derive(Clone)]
pub struct Adviser {
    pub name: String,
    pub bot: BotFactory,
    pub spec: BotSpec,
}

/// A game with its bots, and all else that it has brought to a catalog.
#[derive(Clone)]
pub struct ListedGame {
    pub(super) definition: GameDefinition,
    /// The bot files that a spec may name.
    pub(super) presets: &'static Shipped,
    pub payout: Option<Payout>,
    pub handicap: Option<Handicap>,
    pub asking: Asking,
    /// The weakest first.
    pub levels: &'static [Level],
    /// What any report on the game adds, whatever its study.
    pub(super) sections: Option<fn(&Evidence) -> Vec<Section>>,
    /// The bot in whose solo games `innsight bench --regret` looks for hard endgames.
    pub(crate) endgame_bot: Option<&'static str>,
    /// The text of its positions for regret in the middle of a game.
    pub(crate) hard_positions: Option<&'static str>,
    pub(crate) history: History,
}

impl Deref for ListedGame {
    type Target = GameDefinition;

    fn deref(&self) -> &GameDefinition {
        &self.definition
    }
}

impl ListedGame {
    /// Reads a bot spec or table, and fixes its revision, defaults and files.
    pub fn bot(&self, entry: &Entry) -> Result<BotSpec> {
        let mut bot = self.read_bot(entry, self.presets)?;
        migrate::bot(&mut bot, &self.history);
        if let Some(kind) = self.bot_kind(&bot.kind) {
            kind.pin(&mut bot)?;
        }
        Ok(bot)
    }

    /// Gives `bot` the revision that it will play by, which is never an earlier one.
    pub fn update_revision(&self, bot: &mut BotSpec) {
        bot.revision = bot.revision.max(self.bot_kind(&bot.kind).map(|kind| kind.revision));
    }

    /// The name of the last kind of bot that has weights to tune, which is the game's own heuristic
    /// if it has one.
    pub fn tunable_bot(&self) -> &str {
        let mut kinds = self.bot_kinds().iter();
        let own = kinds.rfind(|kind| {
            kind.name != "mcts" && kind.params.iter().any(|param| param.tunable.is_some())
        });
        own.map_or("mcts", |kind| &kind.name)
    }

    /// The name of a bot that plays quickly and sensibly: the game's own heuristic, or `greedy`.
    pub fn heuristic_bot(&self) -> &str {
        Some(self.tunable_bot()).filter(|&name| name != "mcts").unwrap_or("greedy")
    }

    /// The bot that gives advice at `table`: the one that `chosen` names, or the strongest there is.
    /// It is not yet fitted to the rules.
    pub fn adviser(&self, table: &dyn GameState, chosen: Option<&Entry>) -> Result<Adviser> {
        if let Some(entry) = chosen {
            let spec = self.bot(entry)?;
            spec.check_consent(spec.typed)?;
            return self.adviser_of(spec, table);
        }
        // A large game's search must be small, since each of its many moves gets searches of its own.
        let search = match self.move_count() {
            ..=SMALL_GAME => "mcts:iterations=4000,reward=win,name=mcts",
            _ => "mcts:iterations=16,name=mcts",
        };
        self.expert_or(search, table)
    }

    pub(crate) fn adviser_of(&self, spec: BotSpec, table: &dyn GameState) -> Result<Adviser> {
        Ok(Adviser { bot: self.factory(&spec, table)?, name: spec.name.clone(), spec })
    }

    /// The bot that plays games to their end for `adviser`: itself, unless it searches, which is
    /// too slow for thousands of games.
    pub fn finisher(&self, table: &dyn GameState, adviser: &Adviser) -> Result<Adviser> {
        let quick = match self.move_count() {
            _ if adviser.bot.judgement() != Judgement::Search => return Ok(adviser.clone()),
            ..=SMALL_GAME => "mcts:iterations=50,reward=win,name=a short search",
            _ => self.heuristic_bot(),
        };
        let finisher = self.expert_or(quick, table)?;
        match &adviser.spec.assets[..] {
            [fitted] if adviser.bot.fit().is_some() => finisher.given(self, table, fitted),
            _ => Ok(finisher),
        }
    }

    /// Only a game with a network for its rules has an expert.
    fn expert_or(&self, spec: &str, table: &dyn GameState) -> Result<Adviser> {
        self.adviser(table, Some(&Entry::of_flag("bot", ADVISING_EXPERT)))
            .or_else(|_| self.adviser(table, Some(&Entry::of_flag("bot", spec))))
    }
}
