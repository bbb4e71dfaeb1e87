//! What a bot spends on its decisions.

use std::ops::AddAssign;
use std::time::Duration;

use cpu_time::ThreadTime;
use innsight_core::game::{Game, Move};

use crate::eval::{Evaluator, Outlook};

/// The work behind some decisions.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Spent {
    /// Iterations of a search.
    pub iterations: u64,
    /// Positions and moves that an evaluator has valued.
    pub evaluations: u64,
    /// Processor time. A bot reports only that of other threads and programs, since its caller
    /// clocks the thread that it decides on.
    pub time: Duration,
}

impl AddAssign for Spent {
    fn add_assign(&mut self, other: Self) {
        self.iterations += other.iterations;
        self.evaluations += other.evaluations;
        self.time += other.time;
    }
}

/// Does `work`, and returns the processor time that this thread took for it too.
pub fn clocked<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let start = ThreadTime::now();
    let result = work();
    (result, start.elapsed())
}

/// An evaluator that counts what it values.
#[derive(Debug, Clone)]
pub(crate) struct Counted<E> {
    evaluator: E,
    count: u64,
}

impl<E> Counted<E> {
    pub(crate) fn new(evaluator: E) -> Self {
        Self { evaluator, count: 0 }
    }

    /// The evaluations since this was last called.
    pub(crate) fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count)
    }
}

impl<G: Game, E: Evaluator<G>> Evaluator<G> for Counted<E> {
    #[inline]
    fn value(&mut self, game: &G, state: &G::State, seat: usize) -> f32 {
        self.count += 1;
        self.evaluator.value(game, state, seat)
    }

    #[inline]
    fn evaluate(&mut self, game: &G, state: &G::State) -> Outlook {
        self.count += 1;
        self.evaluator.evaluate(game, state)
    }

    #[inline]
    fn evaluate_move(&mut self, game: &G, state: &G::State, mv: Move, seed: u64) -> Outlook {
        self.count += 1;
        self.evaluator.evaluate_move(game, state, mv, seed)
    }

    #[inline]
    fn rate(&mut self, game: &G, state: &G::State, moves: &[Move], ratings: &mut [f32]) {
        self.count += moves.len() as u64;
        self.evaluator.rate(game, state, moves, ratings);
    }

    #[inline]
    fn spread(&self, game: &G) -> f32 {
        self.evaluator.spread(game)
    }
}
