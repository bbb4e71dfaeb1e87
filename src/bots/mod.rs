//! The players: one trait, and the kinds of bot that implement it.

mod asset;
pub(crate) mod expert;
pub(crate) mod external;
pub(crate) mod greedy;
mod kind;
pub(crate) mod mcts;
pub(crate) mod random;
pub(crate) mod spec;
mod untrained;

use std::sync::atomic::AtomicBool;

pub(crate) use asset::Asset;
pub use kind::{BotKind, Param, Params};
pub(crate) use kind::{Factory, KindInfo};
pub(crate) use spec::BotSpec;
pub(crate) use untrained::Untrained;

use crate::eval::Outlook;
use crate::game::{Game, Move, Rng, Tabletop, View};

/// A player. Each seat of each game gets a new one, so a bot may keep whatever it likes.
pub trait Bot<G: Game>: Send {
    /// Chooses one of `view.moves()`. It is asked only when there are two or more.
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit>;

    /// How often the last search visited each move, if this bot searches.
    fn visits(&self) -> Vec<(Move, u32)> {
        Vec::new()
    }

    /// What the last decision took each move to be worth, on the bot's own scale. Higher is better.
    fn values(&self) -> Vec<(Move, f32)> {
        Vec::new()
    }

    /// What it expects of the game from here, for advice. It is the turn of the view's seat. A bot
    /// with no opinion is asked to play the game out instead.
    fn foresee(&mut self, _view: &View<'_, G>, _turn: &mut Turn<'_>) -> Option<Outlook> {
        None
    }

    /// Hears how the game ended, also after a forfeit.
    fn finish(&mut self, _result: &GameOver) {}

    /// What its network has not met of these rules. Only `expert` has one.
    #[doc(hidden)]
    fn untrained(&self) -> Option<&Untrained> {
        None
    }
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
}

impl<'a> Turn<'a> {
    /// A turn that nothing interrupts.
    pub fn new(rng: &'a mut Rng) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { rng, stop: &NEVER }
    }
}

/// Why a bot gives up the game. The reason is recorded, and the run goes on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Forfeit(pub String);

/// The kinds that play every game.
pub(crate) fn general<G: Tabletop>() -> Vec<BotKind<G>> {
    vec![random::kind(), greedy::kind(), mcts::kind(), expert::kind(), external::kind()]
}
