//! The games and bots that can be named, and the boundary behind which a game's type is hidden.

mod board;
mod engine;

use std::any::Any;
use std::sync::Arc;

pub(crate) use board::{Board, Hired, Player};
use engine::EngineOf;
pub(crate) use engine::{Engine, Situation};

use crate::Result;
use crate::bots::{self, BotKind};
use crate::game::Tabletop;
use crate::games::{ConnectFour, Innkeeper, Pig, Settlers};
use crate::input::{Entry, check_version};
use crate::rules::Ruleset;

/// The format version of positions and saved games.
pub(crate) const FILE_VERSION: u32 = 1;

/// The games, each with its kinds of bot. Add your own, then pass the catalog to a
/// [`Run`](crate::Run), a [`Match`](crate::Match) or [`command_line`](crate::command_line).
#[derive(Clone)]
pub struct Catalog {
    engines: Vec<Arc<dyn Engine>>,
}

impl Default for Catalog {
    /// The shipped games and bots.
    fn default() -> Self {
        Self { engines: Vec::new() }
            .with_bot::<Innkeeper>(bots::beds::kind())
            .with_bot::<Settlers>(bots::economy::kind())
            .with_game::<ConnectFour>()
            .with_game::<Pig>()
    }
}

impl Catalog {
    /// Adds a game, which `random`, `greedy`, `mcts` and `external` can play at once.
    pub fn with_game<G: Tabletop>(self) -> Self {
        self.with_kinds::<G>(None)
    }

    /// Adds a kind of bot, and its game if that is new. It replaces a kind of the same name.
    pub fn with_bot<G: Tabletop>(self, kind: BotKind<G>) -> Self {
        self.with_kinds(Some(kind))
    }

    fn with_kinds<G: Tabletop>(mut self, kind: Option<BotKind<G>>) -> Self {
        let place = self.engines.iter().position(|engine| engine.name() == G::NAME);
        let known =
            place.and_then(|i| (&*self.engines[i] as &dyn Any).downcast_ref::<EngineOf<G>>());
        let mut kinds = known.map_or_else(bots::general, |engine| engine.kinds.to_vec());
        kinds.retain(|old| kind.as_ref().is_none_or(|new| new.info.name != old.info.name));
        kinds.extend(kind);
        let engine = Arc::new(EngineOf { kinds: kinds.into() });
        match place {
            Some(i) => self.engines[i] = engine,
            None => self.engines.push(engine),
        }
        self
    }

    /// The game of a position or a saved game, and its rules with the file's `[rules]` over them.
    pub(crate) fn for_file(&self, file: &Entry) -> Result<(Arc<dyn Engine>, Ruleset)> {
        check_version(file, FILE_VERSION)?;
        let engine = self.engine(file.peek("game"))?;
        let mut rules = engine.ruleset()?;
        file.peek("rules").map(|changes| rules.apply(changes)).transpose()?;
        Ok((engine, rules))
    }

    pub(crate) fn engines(&self) -> &[Arc<dyn Engine>] {
        &self.engines
    }

    /// The game that `name` names, or the first.
    pub(crate) fn engine(&self, name: Option<&Entry>) -> Result<Arc<dyn Engine>> {
        let names: Vec<&str> = self.engines.iter().map(|engine| engine.name()).collect();
        Ok(self.engines[name.map_or(Ok(0), |name| name.choice(&names))?].clone())
    }
}
