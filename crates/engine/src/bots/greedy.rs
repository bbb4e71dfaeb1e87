//! Looks one move ahead.

use innsight_core::game::{Dice, Game, Move, Tabletop, View, best_move};

use super::{Bot, BotKind, Forfeit, Turn};
use crate::eval::Evaluator;

crate::parameters! {
    struct Settings {
        /// how often each move is tried, to average over chance
        samples: u32 = 4, in 1..=1000;
    }
}

#[derive(Clone)]
struct Greedy<E> {
    evaluator: E,
    samples: u32,
}

/// The expected score of `seat` less the mean of its rivals'.
fn margin<G: Game>(
    game: &G,
    evaluator: &mut impl Evaluator<G>,
    state: &G::State,
    seat: usize,
) -> f32 {
    let scores = evaluator.evaluate(game, state).scores;
    let rivals = (0..game.seats()).filter(|&other| other != seat);
    let total: f32 = rivals.map(|other| scores[other]).sum();
    scores[seat] - total / (game.seats() - 1).max(1) as f32
}

impl<G: Game, E: Evaluator<G>> Bot<G> for Greedy<E> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let game = view.game();
        let moves = view.moves();
        let mut gains = vec![0.0; moves.len()];
        for _ in 0..self.samples {
            // Every move meets the same determinisation and luck (common random numbers).
            let state = view.sample(turn.rng);
            let dice = Dice::new(turn.rng.bits());
            for (&mv, gain) in moves.iter().zip(&mut gains) {
                let mut next = state;
                game.step(&mut next, mv, &mut dice.clone());
                *gain += margin(game, &mut self.evaluator, &next, view.seat());
            }
        }
        turn.spent.evaluations += u64::from(self.samples) * moves.len() as u64;
        Ok(best_move(&moves, &gains, turn.rng))
    }
}

impl<G: Tabletop> BotKind<G> {
    /// A bot that takes the move after which your own evaluator likes its position best.
    pub fn greedy(name: &str, about: &str, evaluator: impl Evaluator<G>) -> Self {
        Self::new(name, about, Settings::DEFAULT.params(), move |params, _| {
            let Settings { samples } = Settings::read(params)?;
            Ok(Greedy { evaluator: evaluator.clone(), samples })
        })
    }
}

/// `greedy`, with a game's own `evaluator`.
pub fn kind_with<G: Tabletop>(evaluator: impl Evaluator<G>) -> BotKind<G> {
    let about = "Takes the move that most improves its evaluation over its rivals'.";
    BotKind::greedy("greedy", about, evaluator)
}
