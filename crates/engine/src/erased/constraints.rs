//! A bot's `never` and `always`, for a game of any type.

use std::any::Any;
use std::fmt::Debug;

use innsight_core::Error;
use innsight_core::game::{Constraints, Move, Moves, Tabletop};

use super::{GameState, StateOf};

/// The [`Constraints`] of any game.
pub trait AnyConstraints: Any + Debug + Send + Sync {
    /// The moves that the seat to move may make, and whether a line was set aside to leave it one.
    fn allowed(&self, state: &dyn GameState) -> (Moves, bool);

    /// See [`Constraints::covers`]. `mv` is a move of the seat to move.
    fn covers(&self, state: &dyn GameState, mv: Move) -> bool;
    /// See [`Constraints::unmatched`].
    fn unmatched(&self) -> Option<&Error>;
}

impl<G: Tabletop> AnyConstraints for Constraints<G> {
    fn allowed(&self, state: &dyn GameState) -> (Moves, bool) {
        let typed = StateOf::<G>::of(state);
        let mut moves = state.legal();
        let seat = state.to_move().unwrap_or(0);
        let has_set_aside = self.narrow(typed.game(), &typed.state, seat, &mut moves);
        (moves, has_set_aside)
    }

    fn covers(&self, state: &dyn GameState, mv: Move) -> bool {
        let typed = StateOf::<G>::of(state);
        self.covers(typed.game(), &typed.state, state.to_move().unwrap_or(0), mv)
    }

    fn unmatched(&self) -> Option<&Error> {
        self.unmatched()
    }
}

impl dyn AnyConstraints {
    /// Recovers the type.
    pub(crate) fn typed<G: Tabletop>(&self) -> &Constraints<G> {
        (self as &dyn Any).downcast_ref().expect("constraints are read for their bot's game")
    }
}
