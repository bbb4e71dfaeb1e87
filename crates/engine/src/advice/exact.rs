//! Gives the exact solver its share of the effort.

use std::sync::atomic::Ordering;
use std::time::Instant;

use innsight_core::game::{Move, Rng, derive_seed};

use super::ranking::MoveRace;
use super::sample::{self, Estimate};
use super::{Effort, Question};
use crate::erased::{AnySolver, GameState};
use crate::search::solver::{Unsolved, Value, Work};

/// Enough to solve the last few decisions of any shipped game.
const MIN_WORK: u64 = 100_000;
/// Little enough to keep the solver's memory small.
const MAX_WORK: u64 = 4_000_000;
/// The moves take turns at this much work, so that a hard one does not starve an easy one.
const SLICE: u64 = 20_000;
/// Futures of perfect play, from which the sources of a solved move's score are measured.
const FUTURES: u64 = 200;

fn share_of(effort: Effort, started: Instant) -> Work {
    let moves = match effort {
        Effort::Time(time) => return Work { moves: MAX_WORK, deadline: Some(started + time / 2) },
        Effort::Playouts(playouts) => playouts.saturating_mul(20),
        Effort::Positions(positions) => positions.saturating_mul(2),
    };
    Work::moves(moves.clamp(MIN_WORK, MAX_WORK))
}

/// Tells `race` the value of each of `moves` that can be solved. `table` must hide nothing from the
/// seat to move.
pub(super) fn solve(
    table: &dyn GameState,
    moves: &[Move],
    question: &Question<'_>,
    started: Instant,
    race: &mut MoveRace,
) {
    let seat = table.to_move().unwrap_or(0);
    // Rollouts start from a determinisation, so the solver must know the position in that form.
    let mut table = table.without_events();
    table.determinise(seat, &mut Rng::new(0));
    let table = &*table;
    let mut left = share_of(question.effort, started);
    let mut solver = table.tools().solver(question.metric, left);
    let mut open = moves.to_vec();
    let mut is_too_deep = false;
    while !open.is_empty() && !left.is_spent() && !question.stop.load(Ordering::Relaxed) {
        let mv = open.remove(0);
        let slice = SLICE.min(left.moves);
        solver.work().moves = slice;
        match solver.solve(table, mv) {
            Ok(value) => {
                race.set_exact(mv, estimate(&value, seat), margin(&value, seat, table.seats()))
            }
            Err(Unsolved::OutOfWork) => open.push(mv),
            Err(Unsolved::TooDeep) => is_too_deep = true,
            Err(Unsolved::Hidden) => {}
        }
        left.moves -= slice - solver.work().moves;
    }
    if is_too_deep {
        *solver.work() = left;
        for (mv, value) in solver.solve_cyclic(table).unwrap_or_default() {
            race.set_exact(mv, estimate(&value, seat), margin(&value, seat, table.seats()));
        }
    } else if race.is_solved() && !table.kind().sources().is_empty() {
        race.set_sources((0..FUTURES).map(|n| {
            let seed = derive_seed(question.seed, n);
            moves.iter().map(|&mv| sources_in_perfect_play(table, mv, &*solver, seed)).collect()
        }));
    }
}

fn estimate(value: &Value, seat: usize) -> Estimate {
    Estimate { score: value.score[seat], win: value.win[seat].clamp(0.0, 1.0) }
}

fn margin(value: &Value, seat: usize, seats: usize) -> f64 {
    let rivals = (0..seats).filter(|&rival| rival != seat).map(|rival| value.score[rival]);
    value.score[seat] - rivals.reduce(f64::max).unwrap_or(0.0)
}

fn sources_in_perfect_play(
    table: &dyn GameState,
    mv: Move,
    solver: &dyn AnySolver,
    seed: u64,
) -> Vec<f64> {
    let mut future = sample::future(table, mv, seed);
    // Every position after a solved move is solved, so this never pauses.
    let _ = future.run(|session, _, _| solver.best_move(session.state()).ok_or(()));
    sample::sources(future.state(), table.to_move().unwrap_or(0))
}
