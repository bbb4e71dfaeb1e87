//! The one loop that plays a game: in a tournament, at the board, in advice and in self-play.

use innsight_core::game::{Move, Moves};
use serde::{Deserialize, Serialize};

/// A game that takes more decisions than this is going round in circles, as Pig does between two
/// bots that always hold.
pub const MAX_DECISIONS: usize = 10_000;

/// One move by one seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ply {
    /// Who moved.
    pub seat: usize,
    /// The move.
    pub mv: Move,
    /// Its index among the legal moves, or `None` if it was forced.
    pub choice: Option<u16>,
}

impl Ply {
    /// `None` if `mv` is not one of `legal`.
    #[inline]
    pub(crate) fn among(legal: &[Move], seat: usize, mv: Move) -> Option<Self> {
        let index = legal.iter().position(|&other| other == mv)?;
        Some(Self { seat, mv, choice: (legal.len() > 1).then_some(index as u16) })
    }
}

/// Why the loop stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    /// The game has ended.
    Over,
    /// The game has reached its limit, which for a session is [`MAX_DECISIONS`] decisions.
    CutOff,
    /// A seat chose a move that is not legal. Nothing was played.
    Illegal {
        /// The seat that chose it.
        seat: usize,
        /// The move.
        mv: Move,
    },
    /// A person must first enter a draw, or correct the position.
    AwaitsEntry,
}

/// A game that the loop can play.
pub(crate) trait Playable {
    /// The seat to move, with its moves in `legal`, or why there is none. Each game has a limit
    /// on its length, at which this gives [`Halt::CutOff`].
    fn next_turn(&mut self, legal: &mut Moves) -> Result<usize, Halt>;

    /// Plays a legal move.
    fn advance(&mut self, ply: Ply);
}

/// Plays forced moves itself, and asks `choose` for the others. An error from `choose` pauses the
/// game, and is passed on.
#[inline]
pub(crate) fn run<T: Playable, Pause>(
    game: &mut T,
    mut choose: impl FnMut(&mut T, usize, &[Move]) -> Result<Move, Pause>,
) -> Result<Halt, Pause> {
    let mut legal = Moves::new();
    loop {
        let seat = match game.next_turn(&mut legal) {
            Ok(seat) => seat,
            Err(halt) => return Ok(halt),
        };
        let mv = match legal[..] {
            [only] => only,
            _ => choose(game, seat, &legal)?,
        };
        match Ply::among(&legal, seat, mv) {
            Some(ply) => game.advance(ply),
            None => return Ok(Halt::Illegal { seat, mv }),
        }
    }
}
