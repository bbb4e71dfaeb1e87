//! Bots asked about a [`Match`], and bots that are given one.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use innsight_core::game::Move;
use innsight_core::input::Entry;
use innsight_core::{Error, ErrorKind, Result};
use innsight_engine::bots::{Analysis, AnyBotKind, Forfeit, Param, Params, Turn, external};
use innsight_engine::erased::{AnyBot, BotFactory, GameState};
use innsight_engine::session::{Session, Step};
use innsight_lab::catalog::{Adviser, ListedGame};
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::Monitor;

use super::Match;
use crate::Catalog;

const MAX_KNOWN_BOTS: usize = 16;

/// The bots that were made for one table, by their spec. A network takes far longer to load than
/// to ask, and a search in Python asks at every leaf.
pub(super) type KnownBots = Arc<Mutex<HashMap<Option<String>, Adviser>>>;

impl Match {
    /// The bot that `spec` names, or the game's strongest, fitted to the rules.
    pub(super) fn bot(&self, spec: Option<&str>, stop: &AtomicBool) -> Result<Adviser> {
        self.session.check_no_entry_due()?;
        let known = || self.bots.lock().unwrap_or_else(PoisonError::into_inner);
        let key = spec.map(String::from);
        if let Some(bot) = known().get(&key) {
            return Ok(bot.clone());
        }
        let entry = spec.map(|spec| Entry::typed("bot", "", spec));
        let mut bot = self.game.adviser(self.state(), entry.as_ref())?;
        if bot.bot.untrained().is_some() {
            let quiet = Monitor { verbose: false };
            bot = bot.fitted(&self.game, self.state(), &Workers::new(None, stop)?, quiet)?;
        }
        if entry.map_or(Ok(true), |entry| self.is_built_in(&entry))? {
            let mut known = known();
            if known.len() >= MAX_KNOWN_BOTS {
                known.clear();
            }
            known.insert(key, bot.clone());
        }
        Ok(bot)
    }

    /// Whether a spec names no file or program, which might change between two calls.
    fn is_built_in(&self, spec: &Entry) -> Result<bool> {
        let bot = self.game.bot(spec)?;
        let names_a_file = bot.assets.iter().any(|asset| bot.params.peek(&asset.param).is_some());
        Ok(bot.typed && !names_a_file && bot.kind != external::KIND)
    }

    /// The move that a new bot, given by its spec, would make for the seat to move.
    pub fn ask(&self, bot: &str, seed: u64) -> Result<Move> {
        Ok(self.decide(bot, seed, &AtomicBool::new(false))?.chosen)
    }

    /// [`Match::ask`], with the bot's visits and values, of which a forced move has none. Setting
    /// `stop` interrupts it.
    pub fn decide(&self, bot: &str, seed: u64, stop: &AtomicBool) -> Result<Analysis> {
        let Adviser { name, bot, .. } = self.bot(Some(bot), stop)?;
        match self.session.legal()[..] {
            [] => return Err(Error::new(ErrorKind::IllegalMove, "the game is over")),
            [only] => return Ok(Analysis::of(only)),
            _ => {}
        }
        let analysis = bot.player(seed).analyse(self.state(), stop);
        if stop.load(Ordering::Relaxed) {
            return Err(Error::interrupted());
        }
        analysis.map_err(|forfeit| forfeit.by(&name))
    }
}

type Choose = dyn Fn(Match, &mut Turn<'_>) -> Result<Move, Forfeit> + Send + Sync;

/// A function that is given a determinisation of the real game.
#[derive(Clone)]
struct MatchBot {
    game: Arc<ListedGame>,
    bots: KnownBots,
    choose: Arc<Choose>,
}

impl AnyBot for MatchBot {
    fn choose(&mut self, state: &dyn GameState, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let imagine = Step::Imagine { seat: state.to_move().unwrap_or(0), seed: turn.rng.bits() };
        let session = Session::from_steps(state.without_events(), [imagine]);
        let session = session.map_err(|error| Forfeit(error.to_string()))?;
        let game = Match { game: self.game.clone(), session, table: None, bots: self.bots.clone() };
        (self.choose)(game, turn)
    }
}

impl Catalog {
    /// Adds a kind of bot to every game that is there. `build` checks the parameters once, and
    /// returns the function that chooses moves, which is called from several threads.
    ///
    /// It is given a [`Match`] under the run's rules that looks to its seat like the real game,
    /// with the hidden parts and all future luck drawn anew. Runs with it count as unrepeatable.
    ///
    /// ```
    /// use innsight::{Catalog, Match, Turn};
    ///
    /// let first = |game: Match, _: &mut Turn<'_>| Ok(game.legal_moves()[0]);
    /// let catalog =
    ///     Catalog::default().with_match_bot("first", "The first move.", vec![], move |_| Ok(first));
    /// let game = Match::new(&catalog, "pig", None, None, &[], 1)?;
    /// assert_eq!(game.ask("first", 0)?, game.legal_moves()[0]);
    /// # Ok::<(), innsight::Error>(())
    /// ```
    pub fn with_match_bot<B>(
        mut self,
        name: &str,
        about: &str,
        params: Vec<Param>,
        build: impl Fn(&Params) -> Result<B> + Send + Sync + 'static,
    ) -> Self
    where
        B: Fn(Match, &mut Turn<'_>) -> Result<Move, Forfeit> + Send + Sync + 'static,
    {
        let build = Arc::new(build);
        self.0.add_to_every_game(|game| {
            let game = game.clone();
            let build = build.clone();
            let mut kind = AnyBotKind::new(name, about, params.clone(), move |params, _| {
                let choose = Arc::new(build(params)?);
                let bots = KnownBots::default();
                Ok(BotFactory::of_any(MatchBot { game: game.clone(), bots, choose }))
            });
            kind.repeatable = false;
            kind
        });
        self
    }
}
