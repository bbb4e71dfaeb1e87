//! The players: one trait, and the kinds of bot that implement it.

mod asset;
pub mod expert;
pub mod external;
pub mod greedy;
mod kind;
mod look_ahead;
pub mod mcts;
mod params;
mod random;
pub mod spec;
mod untrained;

use std::sync::atomic::AtomicBool;

pub use asset::Asset;
use innsight_core::game::{Game, Move, Rng, Tabletop, View};
use innsight_core::{Error, ErrorKind};
pub use kind::{AnyBotKind, BotKind};
pub use params::{Limit, Param, ParamValue, Params, Word};
pub use spec::BotSpec;
pub use untrained::Untrained;

use crate::cost::Spent;
use crate::erased::AnyConstraints;
use crate::eval::{Builtin, Outlook};

/// A player. Each seat of each game gets a new one, so a bot may keep whatever it likes.
///
/// ```
/// # use innsight_engine::game::example::{Nim, Pile};
/// use innsight_engine::bots::{Bot, Forfeit, Turn};
/// use innsight_engine::game::{Move, Rng, View};
///
/// struct Perfect;
///
/// impl Bot<Nim> for Perfect {
///     fn choose(&mut self, view: &View<'_, Nim>, _: &mut Turn<'_>) -> Result<Move, Forfeit> {
///         Ok(Move((view.visible().stones % 4).max(1)))
///     }
/// }
///
/// let view = View::new(&Nim { stones: 10 }, &Pile { stones: 7, turn: 0 }, 0);
/// assert_eq!(Perfect.choose(&view, &mut Turn::new(&mut Rng::new(1))), Ok(Move(3)));
/// ```
pub trait Bot<G: Game>: Send {
    /// Chooses one of `view.moves()`. It is asked only when two or more moves are legal.
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit>;

    /// Makes the same decision as [`choose`](Bot::choose), and says what it found on the way.
    fn analyse(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Analysis, Forfeit> {
        self.choose(view, turn).map(Analysis::of)
    }

    /// Where the outlook of its analysis comes from.
    fn judgement(&self) -> Judgement {
        Judgement::None
    }

    /// Called when the game has ended, also after a forfeit.
    fn finish(&mut self, _result: &GameOver) {}
}

/// A bot's move, and what it found on the way.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move.
    pub chosen: Move,
    /// How often its search visited each move, if it searches.
    pub visits: Vec<(Move, u32)>,
    /// What it takes each move to be worth, on its own scale, if it says. Higher is better.
    pub values: Vec<(Move, f32)>,
    /// What it expects of the game from here, if it has a [`Judgement`].
    pub outlook: Option<Outlook>,
}

impl Analysis {
    /// A move, and nothing more.
    pub fn of(chosen: Move) -> Self {
        Self { chosen, visits: Vec::new(), values: Vec::new(), outlook: None }
    }
}

/// How a bot judges a position, which decides how advice uses it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Judgement {
    /// It has no opinion, so advice has it play the game out.
    None,
    /// By a static evaluation. That is cheap, so advice first has it play on for a while.
    Static,
    /// By a search.
    Search,
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GameOver {
    /// The scores, by seat.
    pub scores: Vec<i32>,
    /// The places, by seat and counted from 1. Equal seats share one.
    pub ranks: Vec<u32>,
    /// The shares of the win, by seat.
    pub wins: Vec<f64>,
}

/// What a bot may use while it decides.
#[derive(Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The seat's own random stream, which has nothing to do with the game's.
    pub rng: &'a mut Rng,
    /// Set when the run is interrupted. A slow bot should then return any move at once.
    pub stop: &'a AtomicBool,
    /// A bot adds its work here, for the run's record of costs.
    pub spent: Spent,
    pub(crate) constraints: Option<&'a dyn AnyConstraints>,
}

impl<'a> Turn<'a> {
    /// A turn that nothing interrupts.
    pub fn new(rng: &'a mut Rng) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { rng, stop: &NEVER, spent: Spent::default(), constraints: None }
    }
}

/// Why a bot gives up the game. The reason is recorded, and the run goes on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Forfeit(pub String);

impl Forfeit {
    /// The error of a job that cannot go on without the move of the bot called `name`.
    pub fn by(self, name: &str) -> Error {
        Error::new(ErrorKind::BotFailed, format!("{name} gave up: {}", self.0))
    }
}

/// The kinds that play every game.
pub(crate) fn general<G: Tabletop>() -> Vec<AnyBotKind> {
    let kinds = [
        random::kind::<G>(),
        greedy::kind_with(Builtin),
        mcts::kind_with(Builtin),
        expert::kind(),
        external::kind(),
    ];
    kinds.map(Into::into).into()
}
