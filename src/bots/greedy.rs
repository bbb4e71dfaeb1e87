//! Looks one move ahead.

use super::{Bot, BotKind, Forfeit, Param, Turn};
use crate::game::{Dice, Game, Move, View, best_move};

#[derive(Clone)]
struct Greedy {
    samples: u32,
}

/// The evaluation of `seat` less the mean of its rivals'.
fn lead<G: Game>(game: &G, state: &G::State, seat: usize) -> f32 {
    let rivals = (0..game.seats()).filter(|&other| other != seat);
    let total: f32 = rivals.map(|other| game.evaluate(state, other)).sum();
    game.evaluate(state, seat) - total / (game.seats() - 1).max(1) as f32
}

impl<G: Game> Bot<G> for Greedy {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let (game, moves) = (view.game(), view.moves());
        let mut gains = vec![0.0; moves.len()];
        for _ in 0..self.samples {
            // Every move meets the same imagined cards and luck.
            let (state, dice) = (view.sample(turn.rng), Dice::new(turn.rng.bits()));
            for (&mv, gain) in moves.iter().zip(&mut gains) {
                let mut next = state;
                game.step(&mut next, mv, &mut dice.clone());
                *gain += lead(game, &next, view.seat());
            }
        }
        Ok(best_move(&moves, &gains, turn.rng))
    }
}

pub(crate) fn kind<G: Game>() -> BotKind<G> {
    BotKind::new(
        "greedy",
        "Takes the move that most improves its evaluation over its rivals'.",
        vec![Param::new("samples", 4, "how often each move is tried, to average over chance")],
        |params, _| Ok(Greedy { samples: params.get("samples")?.whole(1..=1000)? }),
    )
}
