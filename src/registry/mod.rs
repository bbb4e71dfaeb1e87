//! Games and their bots by name: the one place where a game's type is erased.

mod batch;
mod entered;
mod kind;
mod situation;
mod state;

use std::any::Any;
use std::sync::Arc;

pub(crate) use self::batch::Tables;
pub(crate) use self::entered::{OpenDraw, Step};
use self::kind::KindOf;
pub(crate) use self::kind::{Adviser, AnyBot, AnyBotKind, GameKind};
pub(crate) use self::situation::Situation;
pub(crate) use self::state::{BotFactory, GameState, Player};
use crate::Result;
use crate::bots::{self, BotKind};
use crate::game::Tabletop;
use crate::input::{Entry, check_version};
use crate::rules::Ruleset;

/// The format version of positions.
pub(crate) const POSITION_VERSION: u32 = 1;

/// The games that can be named. The first is the default.
#[derive(Clone, Default)]
pub(crate) struct Registry {
    games: Vec<Arc<dyn GameKind>>,
}

impl Registry {
    /// Adds `G` if it is new, and `bots` to it. A kind replaces an older one of the same name.
    pub(crate) fn add<G: Tabletop>(&mut self, bots: Vec<BotKind<G>>) {
        let place = self.games.iter().position(|game| game.name() == G::NAME);
        let known = place.and_then(|i| (&*self.games[i] as &dyn Any).downcast_ref::<KindOf<G>>());
        let mut kinds = known.map_or_else(bots::general, |game| game.kinds.to_vec());
        for bot in bots {
            kinds.retain(|old| old.info.name != bot.info.name);
            kinds.push(bot);
        }
        let game = Arc::new(KindOf { kinds: kinds.into() });
        match place {
            Some(i) => self.games[i] = game,
            None => self.games.push(game),
        }
    }

    /// Adds to every game a kind of bot that needs no game's type.
    pub(crate) fn add_to_all(&mut self, kind: &AnyBotKind) {
        for game in &mut self.games {
            *game = game.with_any_bot(kind);
        }
    }

    pub(crate) fn games(&self) -> &[Arc<dyn GameKind>] {
        &self.games
    }

    /// The game that `name` names, or the first.
    pub(crate) fn game(&self, name: Option<&Entry>) -> Result<Arc<dyn GameKind>> {
        let names: Vec<&str> = self.games.iter().map(|game| game.name()).collect();
        Ok(self.games[name.map_or(Ok(0), |name| name.choice(&names))?].clone())
    }

    /// The game of a position, and its rules with the file's `[rules]` over them.
    pub(crate) fn for_file(&self, file: &Entry) -> Result<(Arc<dyn GameKind>, Ruleset)> {
        check_version(file, POSITION_VERSION)?;
        let game = self.game(file.peek("game"))?;
        let mut rules = game.ruleset()?;
        if let Some(changes) = file.peek("rules") {
            rules.apply(changes)?;
        }
        Ok((game, rules))
    }
}
