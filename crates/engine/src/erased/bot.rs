//! A bot of any game.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use innsight_core::Error;
use innsight_core::game::{Move, Rng, Tabletop, View};

use super::{AnyConstraints, GameState, StateOf};
use crate::bots::{Analysis, Bot, Forfeit, GameOver, Judgement, Turn, Untrained};
use crate::cost::Spent;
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

fn view<'a, G: Tabletop>(
    state: &'a dyn GameState,
    constraints: Option<&'a dyn AnyConstraints>,
) -> View<'a, G> {
    StateOf::<G>::of(state).movers_view().held_to(constraints.map(|any| any.typed()))
}

impl<G: Tabletop, B: Bot<G>> AnyBot for TypedBot<G, B> {
    fn choose(&mut self, state: &dyn GameState, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        self.0.choose(&view(state, turn.constraints), turn)
    }

    fn analyse(&mut self, state: &dyn GameState, turn: &mut Turn<'_>) -> Result<Analysis, Forfeit> {
        self.0.analyse(&view(state, turn.constraints), turn)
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
    only_obeys: bool,
    constraints: Option<Arc<dyn AnyConstraints>>,
}

impl BotFactory {
    /// Makes clones of `bot`, for the game `G` alone.
    pub fn new<G: Tabletop, B: Bot<G> + Clone + Sync + 'static>(bot: B) -> Self {
        Self {
            judgement: bot.judgement(),
            untrained: None,
            fit: None,
            only_obeys: false,
            constraints: None,
            make: Arc::new(move || Box::new(TypedBot(bot.clone(), PhantomData::<G>))),
        }
    }

    /// Makes clones of a `bot` that plays any game.
    pub fn of_any(bot: impl AnyBot + Clone + Sync + 'static) -> Self {
        let make = Arc::new(move || Box::new(bot.clone()) as _);
        Self {
            make,
            judgement: Judgement::None,
            untrained: None,
            fit: None,
            only_obeys: false,
            constraints: None,
        }
    }

    /// A new bot, whose random stream starts from `seed`.
    pub fn player(&self, seed: u64) -> Player {
        let constraints = self.constraints.clone();
        Player {
            bot: (self.make)(),
            rng: Rng::new(seed),
            constraints,
            set_aside: 0,
            spent: Spent::default(),
        }
    }

    pub(crate) fn held_to(self, constraints: Option<Arc<dyn AnyConstraints>>) -> Self {
        Self { constraints, ..self }
    }

    /// The error for a pattern of its `never` or `always` that matches no move.
    pub(super) fn unmatched(&self) -> Option<&Error> {
        self.constraints.as_ref()?.unmatched()
    }

    pub(crate) fn with_training(
        self,
        untrained: Option<Untrained>,
        fit: Option<FitRecord>,
    ) -> Self {
        Self { untrained: untrained.map(Arc::new), fit, ..self }
    }

    pub(crate) fn only_obeying(self, only_obeys: bool) -> Self {
        Self { only_obeys, ..self }
    }

    /// Whether it judges by a network that knows nothing of its `never` and `always`.
    pub fn only_obeys(&self) -> bool {
        self.only_obeys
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
    constraints: Option<Arc<dyn AnyConstraints>>,
    set_aside: u32,
    spent: Spent,
}

impl Player {
    /// Its move for the seat to move, which may be an illegal one. Setting `stop` hurries it.
    pub fn choose(&mut self, state: &dyn GameState, stop: &AtomicBool) -> Result<Move, Forfeit> {
        let chosen = self.take_turn(stop, |bot, turn| bot.choose(state, turn))?;
        Ok(self.within_constraints(state, chosen))
    }

    /// The same move, with what it found on the way.
    pub fn analyse(
        &mut self,
        state: &dyn GameState,
        stop: &AtomicBool,
    ) -> Result<Analysis, Forfeit> {
        let mut found = self.take_turn(stop, |bot, turn| bot.analyse(state, turn))?;
        found.chosen = self.within_constraints(state, found.chosen);
        Ok(found)
    }

    fn take_turn<R>(
        &mut self,
        stop: &AtomicBool,
        decide: impl FnOnce(&mut dyn AnyBot, &mut Turn<'_>) -> R,
    ) -> R {
        let constraints = self.constraints.as_deref();
        let mut turn = Turn { rng: &mut self.rng, stop, spent: self.spent, constraints };
        let answer = decide(&mut *self.bot, &mut turn);
        self.spent = turn.spent;
        answer
    }

    /// The work that its bot has reported so far.
    pub fn spent(&self) -> Spent {
        self.spent
    }

    /// A bot need not choose among the moves of its view. If it takes a legal one that its
    /// constraints rule out, a random allowed one is played instead.
    fn within_constraints(&mut self, state: &dyn GameState, chosen: Move) -> Move {
        let Some(constraints) = &self.constraints else { return chosen };
        let (allowed, has_set_aside) = constraints.allowed(state);
        self.set_aside += u32::from(has_set_aside);
        if allowed.contains(&chosen) || !state.legal().contains(&chosen) {
            return chosen;
        }
        allowed[self.rng.below(allowed.len() as u32) as usize]
    }

    /// The decisions so far in which a line of its `never` or `always` would have left no move.
    pub fn set_aside(&self) -> u32 {
        self.set_aside
    }

    /// Tells it how the game ended.
    pub fn finish(&mut self, result: &GameOver) {
        self.bot.finish(result);
    }
}
