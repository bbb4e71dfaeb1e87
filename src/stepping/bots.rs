//! Bots asked about a [`Match`], and bots that are given one.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Match, Start};
use crate::bots::{Forfeit, Param, Params, Turn, external};
use crate::catalog::Catalog;
use crate::game::Move;
use crate::input::Entry;
use crate::registry::{Adviser, AnyBot, AnyBotKind, GameKind, GameState};
use crate::{Error, Result};

const MOST_KNOWN_BOTS: usize = 16;

/// The bots that were made for one table, by their spec. A network takes far longer to load than
/// to ask, and a search in Python asks at every leaf.
pub(super) type KnownBots = Arc<Mutex<HashMap<Option<String>, Adviser>>>;

/// A bot's move, and what it found on the way. Both lists are empty for a forced move.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub chosen: Move,
    /// How often its search visited each move, if it searches.
    pub visits: Vec<(Move, u32)>,
    /// What it takes each move to be worth, on its own scale, if it says. Higher is better.
    pub values: Vec<(Move, f32)>,
}

impl Match {
    /// The bot that `spec` names, or the game's strongest.
    pub(super) fn bot(&self, spec: Option<&str>) -> Result<Adviser> {
        self.check_no_open_draw()?;
        let known = || self.bots.lock().unwrap_or_else(PoisonError::into_inner);
        let key = spec.map(String::from);
        if let Some(bot) = known().get(&key) {
            return Ok(bot.clone());
        }
        let entry = spec.map(|spec| Entry::typed("bot", "", spec));
        let bot = self.game.adviser(self.state(), entry.as_ref())?;
        if entry.map_or(Ok(true), |entry| self.is_built_in(&entry))? {
            let mut known = known();
            if known.len() >= MOST_KNOWN_BOTS {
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

    /// [`Match::ask`], with the bot's visits and values. Setting `stop` interrupts it.
    pub fn decide(&self, bot: &str, seed: u64, stop: &AtomicBool) -> Result<Decision> {
        let state = self.state();
        let bot = self.bot(Some(bot))?;
        match self.session.legal()[..] {
            [] => return Err(Error::input("the game is over")),
            [chosen] => return Ok(Decision { chosen, visits: Vec::new(), values: Vec::new() }),
            _ => {}
        }
        let mut player = state.player(&bot.bot, seed);
        let answer = state.ask(&mut player, stop);
        if stop.load(Ordering::Relaxed) {
            return Err(Error::Interrupted("interrupted".into()));
        }
        let gave_up = |Forfeit(reason)| Error::Failed(format!("{} gave up: {reason}", bot.name));
        Ok(Decision {
            chosen: answer.map_err(gave_up)?,
            visits: state.visits(&player),
            values: state.values(&player),
        })
    }

    /// The game that a bot in a run is given.
    fn of_turn(game: Arc<dyn GameKind>, state: Box<dyn GameState>, seed: u64) -> Result<Self> {
        let seat = state.to_move().unwrap_or(0);
        Self::begin(game, Start::View { state: state.copy(), seat }, state).imagined(seat, seed)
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
        let build = move |params: &Params, game: Arc<dyn GameKind>| -> Result<AnyBot> {
            let choose = build(params)?;
            let bots = KnownBots::default();
            Ok(Arc::new(move |state, turn| {
                let game = Match::of_turn(game.clone(), state, turn.rng.bits());
                let game = game.map_err(|e| Forfeit(e.to_string()))?;
                choose(Match { bots: bots.clone(), ..game }, turn)
            }))
        };
        let kind =
            AnyBotKind { name: name.into(), about: about.into(), params, build: Arc::new(build) };
        self.registry.add_to_all(&kind);
        self
    }
}
