//! Value iteration, for games such as Pig whose positions can come round again.

use std::ops::Range;

use innsight_core::game::{Game, Move};
use rustc_hash::FxHashMap;

use super::outcomes::outcomes;
use super::{Solver, Unsolved, Value};

/// The values have converged when a sweep moves none by more than this.
const TOLERANCE: f64 = 1e-10;
/// A sweep does far less for each position than listing it did, so it is charged for one in this
/// many.
const SWEEP_DISCOUNT: usize = 2;

struct Position {
    seat: usize,
    /// Its moves' places in [`Graph::moves`]. None when the game is over.
    moves: Range<usize>,
}

/// Every position that can be reached. The first is the start.
#[derive(Default)]
struct Graph {
    positions: Vec<Position>,
    values: Vec<Value>,
    /// Each move's outcomes, as places in [`Graph::outcomes`].
    moves: Vec<Range<usize>>,
    /// As (position, chance).
    outcomes: Vec<(usize, f64)>,
}

impl Graph {
    fn value_of(&self, mv: usize) -> Value {
        let mut mean = Value::default();
        for &(position, chance) in &self.outcomes[self.moves[mv].clone()] {
            mean.add(chance, &self.values[position]);
        }
        mean
    }
}

impl<G: Game> Solver<'_, G> {
    /// The value of each legal move of `state`, in a game that hides nothing.
    pub fn solve_cyclic(&mut self, state: &G::State) -> Result<Vec<(Move, Value)>, Unsolved> {
        if G::HIDDEN {
            return Err(Unsolved::Hidden);
        }
        let mut graph = self.explore(state)?;
        while self.sweep(&mut graph)? > TOLERANCE {}
        let values = graph.positions[0].moves.clone().map(|mv| graph.value_of(mv));
        Ok(self.game.legal(state).into_iter().zip(values).collect())
    }

    fn explore(&mut self, start: &G::State) -> Result<Graph, Unsolved> {
        let game = self.game;
        let mut graph = Graph::default();
        let mut states = vec![*start];
        let mut places = FxHashMap::from_iter([(*start, 0)]);
        while let Some(&state) = states.get(graph.positions.len()) {
            let first_move = graph.moves.len();
            let Some(seat) = game.to_move(&state) else {
                graph.positions.push(Position { seat: 0, moves: 0..0 });
                graph.values.push(Value::at_end(game, &state));
                continue;
            };
            for mv in game.legal(&state) {
                let first_outcome = graph.outcomes.len();
                for outcome in outcomes(game, state, mv) {
                    self.work.spend()?;
                    let place = *places.entry(outcome.state).or_insert(states.len());
                    if place == states.len() {
                        states.push(outcome.state);
                    }
                    graph.outcomes.push((place, outcome.chance));
                }
                graph.moves.push(first_outcome..graph.outcomes.len());
            }
            graph.positions.push(Position { seat, moves: first_move..graph.moves.len() });
            // Starting from nothing makes a game that never ends worth nothing to anyone.
            graph.values.push(Value::default());
        }
        Ok(graph)
    }

    /// Updates every position, the furthest first, and returns the largest change.
    fn sweep(&mut self, graph: &mut Graph) -> Result<f64, Unsolved> {
        let mut largest: f64 = 0.0;
        for (place, position) in graph.positions.iter().enumerate().rev() {
            if place.is_multiple_of(SWEEP_DISCOUNT) {
                self.work.spend()?;
            }
            let seat = position.seat;
            let values = position.moves.clone().map(|mv| graph.value_of(mv));
            let best = values.reduce(|a, b| if b.beats(&a, seat, self.metric) { b } else { a });
            let Some(best) = best else { continue };
            let old = std::mem::replace(&mut graph.values[place], best);
            let score_change =
                (best.score[seat] - old.score[seat]) / (1.0 + best.score[seat].abs());
            largest = largest.max((best.win[seat] - old.win[seat]).abs()).max(score_change.abs());
        }
        Ok(largest)
    }
}
