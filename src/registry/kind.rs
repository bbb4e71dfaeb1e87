//! One game of the catalog, whatever its type.

use std::any::Any;
use std::sync::Arc;

use super::Situation;
use super::state::{BotFactory, GameState, Shared, StateOf};
use crate::Result;
use crate::bots::{Bot, BotKind, BotSpec, Forfeit, KindInfo, Param, Params, Turn};
use crate::game::{Dice, Move, Rng, Table, Tabletop, View};
use crate::input::Entry;
use crate::rules::Ruleset;

/// The most moves that a game may have and still count as small.
const SMALL_GAME: usize = 16;

/// A bot that gives advice.
#[derive(Clone)]
pub(crate) struct Adviser {
    pub(crate) name: String,
    pub(crate) bot: BotFactory,
}

pub(crate) trait GameKind: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    fn unit(&self) -> &'static str;
    fn tables(&self) -> &'static [Table];
    fn measures(&self) -> &'static [&'static str];
    fn move_count(&self) -> usize;
    fn kinds(&self) -> Vec<&KindInfo>;
    fn with_any_bot(&self, kind: &AnyBotKind) -> Arc<dyn GameKind>;
    fn rule_files(&self) -> &'static [(&'static str, &'static str)];
    fn ruleset(&self) -> Result<Ruleset>;
    /// The rules that a run or a saved game of format 1 had wherever it names no others.
    fn format_1_ruleset(&self) -> Result<Ruleset>;
    /// The measures that add up to the score, as (column, plain name).
    fn sources(&self) -> &'static [(&'static str, &'static str)];
    /// A game at `table`, dealt from seed 0.
    fn table_for(&self, rules: &Ruleset, table: &str, seats: usize) -> Result<Box<dyn GameState>>;
    /// The position in `file`, with its gaps sampled from `seed`.
    fn position(&self, rules: &Ruleset, file: &Entry, seed: u64) -> Result<Box<dyn GameState>>;
    /// What is odd about the position in `file`, though not impossible.
    fn doubts(&self, rules: &Ruleset, file: &Entry) -> Result<Vec<String>>;
    /// The next decision of the position in `file`, in many ways to fill in its gaps.
    fn situation(&self, rules: &Ruleset, file: &Entry, seed: u64) -> Result<Situation>;
}

impl dyn GameKind {
    pub(crate) fn kind(&self, name: &str) -> Option<&KindInfo> {
        self.kinds().into_iter().find(|kind| kind.name == name)
    }

    /// Reads a bot spec or table, and fixes its revision, defaults and files.
    pub(crate) fn bot(&self, entry: &Entry) -> Result<BotSpec> {
        let kinds: Vec<&str> = self.kinds().iter().map(|kind| &*kind.name).collect();
        let mut bot = BotSpec::read(entry, &kinds)?;
        if let Some(kind) = self.kind(&bot.kind) {
            kind.pin(&mut bot)?;
        }
        Ok(bot)
    }

    /// The bot that gives advice at `table`: the one that `chosen` names, or the strongest there is.
    pub(crate) fn adviser(&self, table: &dyn GameState, chosen: Option<&Entry>) -> Result<Adviser> {
        let adviser = |entry: &Entry| {
            let spec = self.bot(entry)?;
            spec.check_consent(spec.typed)?;
            Ok(Adviser { bot: table.factory(&spec)?, name: spec.name })
        };
        let shipped = |spec| adviser(&Entry::of_flag("bot", spec));
        match chosen {
            Some(entry) => adviser(entry),
            // Only a game with a network for its rules has an expert. A large game's search must be
            // small, since each of its many moves gets searches of its own.
            None => shipped("expert").or_else(|_| match self.move_count() {
                ..=SMALL_GAME => shipped("mcts:iterations=4000,reward=win,name=mcts"),
                _ => shipped("mcts:iterations=16,name=mcts"),
            }),
        }
    }

    /// The table that `name` names, or the first.
    pub(crate) fn table(&self, name: Option<&Entry>) -> Result<&'static Table> {
        let names: Vec<&str> = self.tables().iter().map(|table| table.name).collect();
        Ok(&self.tables()[name.map_or(Ok(0), |name| name.choice(&names))?])
    }
}

pub(super) struct KindOf<G: Tabletop> {
    pub(super) kinds: Arc<[BotKind<G>]>,
}

impl<G: Tabletop> KindOf<G> {
    fn share(&self, game: G, rules: &Ruleset) -> Arc<Shared<G>> {
        Arc::new(Shared { game, rules: Arc::new(rules.clone()), kinds: self.kinds.clone() })
    }
}

/// A bot that needs no game's type. It gets a state that looks to its seat like the real one, with
/// the hidden parts and all future luck drawn anew.
pub(crate) type AnyBot =
    Arc<dyn Fn(Box<dyn GameState>, &mut Turn<'_>) -> Result<Move, Forfeit> + Send + Sync>;
type AnyBuilder = Arc<dyn Fn(&Params, Arc<dyn GameKind>) -> Result<AnyBot> + Send + Sync>;

/// A kind of [`AnyBot`]. Runs with it are not repeatable.
pub(crate) struct AnyBotKind {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) params: Vec<Param>,
    pub(crate) build: AnyBuilder,
}

#[derive(Clone)]
struct Typed<G: Tabletop> {
    bot: AnyBot,
    shared: Arc<Shared<G>>,
}

impl<G: Tabletop> Bot<G> for Typed<G> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let state = view.sample(turn.rng);
        let dice = Dice::new(turn.rng.bits());
        (self.bot)(StateOf::boxed(self.shared.clone(), state, dice), turn)
    }
}

impl<G: Tabletop> GameKind for KindOf<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn about(&self) -> &'static str {
        G::ABOUT
    }

    fn unit(&self) -> &'static str {
        G::UNIT
    }

    fn tables(&self) -> &'static [Table] {
        G::TABLES
    }

    fn measures(&self) -> &'static [&'static str] {
        G::MEASURES
    }

    fn move_count(&self) -> usize {
        G::MOVES
    }

    fn kinds(&self) -> Vec<&KindInfo> {
        self.kinds.iter().map(|kind| &kind.info).collect()
    }

    fn with_any_bot(&self, kind: &AnyBotKind) -> Arc<dyn GameKind> {
        let plain = Arc::new(Self { kinds: self.kinds.clone() });
        let build = kind.build.clone();
        let typed = move |params: &Params, game: &G| {
            let shared = plain.share(game.clone(), &params.rules);
            Ok(Typed { bot: build(params, plain.clone())?, shared })
        };
        let new = BotKind::new(&kind.name, &kind.about, kind.params.clone(), typed).unrepeatable();
        let others = self.kinds.iter().filter(|old| old.info.name != kind.name).cloned();
        Arc::new(Self { kinds: others.chain([new]).collect() })
    }

    fn rule_files(&self) -> &'static [(&'static str, &'static str)] {
        G::RULES
    }

    fn ruleset(&self) -> Result<Ruleset> {
        G::ruleset()
    }

    fn format_1_ruleset(&self) -> Result<Ruleset> {
        let mut rules = G::ruleset()?;
        if let Some(name) = G::FORMAT_1_RULESET {
            rules.apply_named(name)?;
        }
        Ok(rules)
    }

    fn sources(&self) -> &'static [(&'static str, &'static str)] {
        G::SOURCES
    }

    fn table_for(&self, rules: &Ruleset, table: &str, seats: usize) -> Result<Box<dyn GameState>> {
        let (game, mut dice) = (G::build(rules, table, seats)?, Dice::new(0));
        let state = game.start(0, &mut dice);
        Ok(StateOf::boxed(self.share(game, rules), state, dice))
    }

    fn position(&self, rules: &Ruleset, file: &Entry, seed: u64) -> Result<Box<dyn GameState>> {
        let position = G::read_position(rules, file, &mut Rng::new(seed))?;
        Ok(StateOf::boxed(self.share(position.game, rules), position.state, Dice::new(seed)))
    }

    fn doubts(&self, rules: &Ruleset, file: &Entry) -> Result<Vec<String>> {
        Ok(G::doubts(&G::read_position(rules, file, &mut Rng::new(0))?, file))
    }

    fn situation(&self, rules: &Ruleset, file: &Entry, seed: u64) -> Result<Situation> {
        Situation::read(rules, file, seed, |game| self.share(game, rules))
    }
}
