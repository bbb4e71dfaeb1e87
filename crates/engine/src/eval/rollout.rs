//! Playing on from a position without a tree.

use arrayvec::ArrayVec;
use innsight_core::game::{Dice, Game, MAX_MOVES, Moves, Rng, best_move};

use super::Evaluator;

/// How a rollout chooses its moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    Random,
    /// The move that the evaluator rates highest.
    BestRated,
}

/// Plays until the game ends or `go_on`, given the state and the moves played, says no more.
#[inline(always)]
pub fn roll_out<G: Game>(
    game: &G,
    evaluator: &mut impl Evaluator<G>,
    policy: Policy,
    state: &mut G::State,
    dice: &mut Dice,
    rng: &mut Rng,
    go_on: impl Fn(&G::State, u32) -> bool,
) {
    let mut moves = Moves::new();
    let mut ratings = ArrayVec::<f32, MAX_MOVES>::new();
    let mut played = 0;
    while game.to_move(state).is_some() && go_on(state, played) {
        moves.clear();
        game.moves(state, &mut moves);
        let mv = if moves.len() == 1 || policy == Policy::Random {
            moves[rng.below(moves.len() as u32) as usize]
        } else {
            ratings.clear();
            ratings.extend(moves.iter().map(|_| 0.0));
            evaluator.rate(game, state, &moves, &mut ratings);
            best_move(&moves, &ratings, rng)
        };
        game.step(state, mv, dice);
        played += 1;
    }
}
