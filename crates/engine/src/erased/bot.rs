//! A bot of any game.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use innsight_core::game::{Move, Rng, Tabletop};

use super::{GameState, StateOf};
use crate::bots::{Analysis, Bot, Forfeit, GameOver, Judgement, Turn, Untrained};
use crate::eval::network::FitRecord;

/// A [`Bot`] that needs no game's type. It is given the full state, and must use only what the seat
/// to move can see.
pub trait AnyBot: Send {
    /// See [`Bot::choose`].
    fn choose(&mut self, state: &dyn GameState, turn: &mut Turn<'_>) -> Result<Move, Forfeit>;

    /// See [`Bot::analyse`].
    fn analyse(&mut self, state: &dyn GameState, turn: &mut Turn<'_>) -> Result<Analysis, Forfeit> {
        self.choose(state, turn).map(Analysis::of)
    }

    /// See [`Bot::finish`].
    fn finish(&mut self, _result: &GameOver) {}
}

/// Shows a [`Bot`] nothing but its view.
struct TypedBot<G, B>(B, PhantomData<G>);

impl<G: Tabletop, B: Bot<G>> AnyBot for TypedBot<G, B> {
    fn choose(&mut self, state: &dyn GameState, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        self.0.choose(&StateOf::<G>::of(state).movers_view(), turn)
    }

    fn analyse(&mut self, state: &dyn GameState, turn: &mut Turn<'_>) -> Result<Analysis, Forfeit> {
        self.0.analyse(&StateOf::<G>::of(state).movers_view(), turn)
    }

    fn finish(&mut self, result: &GameOver) {
        self.0.finish(result);
    }
}

/// A bot whose parameters have been checked. It makes a new [`Player`] for each seat of each game.
#[derive(Clone)]
pub struct BotFactory {
    make: Arc<dyn Fn() -> Box<dyn AnyBot> + Send + Sync>,
    judgement: Judgement,
    untrained: Option<Arc<Untrained>>,
    fit: Option<FitRecord>,
}

impl BotFactory {
    /// Makes clones of `bot`, for the game `G` alone.
    pub fn new<G: Tabletop, B: Bot<G> + Clone + Sync + 'static>(bot: B) -> Self {
        Self {
            judgement: bot.judgement(),
            untrained: None,
            fit: None,
            make: Arc::new(move || Box::new(TypedBot(bot.clone(), PhantomData::<G>))),
        }
    }

    /// Makes clones of a `bot` that plays any game.
    pub fn of_any(bot: impl AnyBot + Clone + Sync + 'static) -> Self {
        let make = Arc::new(move || Box::new(bot.clone()) as _);
        Self { make, judgement: Judgement::None, untrained: None, fit: None }
    }

    /// A new bot, whose random stream starts from `seed`.
    pub fn player(&self, seed: u64) -> Player {
        Player { bot: (self.make)(), rng: Rng::new(seed) }
    }

    pub(crate) fn with_training(
        self,
        untrained: Option<Untrained>,
        fit: Option<FitRecord>,
    ) -> Self {
        Self { untrained: untrained.map(Arc::new), fit, ..self }
    }

    /// How its bots judge a position, if they do.
    pub fn judgement(&self) -> Judgement {
        self.judgement
    }

    /// The warning that its network was not trained under these rules, if so.
    pub fn untrained(&self) -> Option<&Untrained> {
        self.untrained.as_deref()
    }

    /// How its network was fitted to a run's rules, if it was.
    pub fn fit(&self) -> Option<FitRecord> {
        self.fit
    }
}

/// One bot in one seat, with its own random stream.
pub struct Player {
    bot: Box<dyn AnyBot>,
    pub(crate) rng: Rng,
}

impl Player {
    /// Its move for the seat to move, which may be an illegal one. Setting `stop` hurries it.
    pub fn choose(&mut self, state: &dyn GameState, stop: &AtomicBool) -> Result<Move, Forfeit> {
        self.bot.choose(state, &mut Turn { rng: &mut self.rng, stop })
    }

    /// The same move, with what it found on the way.
    pub fn analyse(
        &mut self,
        state: &dyn GameState,
        stop: &AtomicBool,
    ) -> Result<Analysis, Forfeit> {
        self.bot.analyse(state, &mut Turn { rng: &mut self.rng, stop })
    }

    /// Tells it how the game ended.
    pub fn finish(&mut self, result: &GameOver) {
        self.bot.finish(result);
    }
}
