//! Gives the exact solver its share of the effort.

use std::sync::atomic::Ordering;
use std::time::Instant;

use super::race::Race;
use super::sample::{Estimate, Future};
use super::{Effort, Question};
use crate::game::{Move, Rng, Tabletop, View, derive_seed};
use crate::search::solver::{Solver, Unsolved, Value, Work};

/// Enough to solve the last few decisions of any shipped game, and little enough to keep the solver's memory small.
const LEAST_WORK: u64 = 100_000;
const MOST_WORK: u64 = 4_000_000;
/// The moves take turns at this much work, so that a hard one does not starve an easy one.
const SLICE: u64 = 20_000;
/// Futures of perfect play, from which the sources of a solved move's score are measured.
const FUTURES: u64 = 200;

fn share_of(effort: Effort, started: Instant) -> Work {
    let bounded = |moves: u64| Work::moves(moves.clamp(LEAST_WORK, MOST_WORK));
    match effort {
        Effort::Time(time) => Work { moves: MOST_WORK, deadline: Some(started + time / 2) },
        Effort::Playouts(playouts) => bounded(20 * playouts),
        Effort::Positions(positions) => bounded(2 * positions),
    }
}

/// Tells `race` the value of each of `moves` that can be solved. `view` must hide nothing.
pub(super) fn solve<G: Tabletop>(
    view: &View<'_, G>,
    moves: &[Move],
    question: &Question<'_>,
    started: Instant,
    race: &mut Race,
) {
    let state = view.sample(&mut Rng::new(0));
    let estimate = |value: Value| Estimate {
        score: value.score[view.seat()],
        win: value.win[view.seat()].clamp(0.0, 1.0),
    };
    let mut left = share_of(question.effort, started);
    let mut solver = Solver::new(view.game(), question.metric, left);
    let mut open = moves.to_vec();
    let mut is_too_deep = false;
    let may_go_on = |left: &Work| {
        left.moves > 0
            && left.deadline.is_none_or(|end| Instant::now() < end)
            && !question.stop.load(Ordering::Relaxed)
    };
    while !open.is_empty() && may_go_on(&left) {
        let mv = open.remove(0);
        let slice = SLICE.min(left.moves);
        solver.work.moves = slice;
        match solver.solve(&state, mv) {
            Ok(value) => race.set_exact(mv, estimate(value)),
            Err(Unsolved::OutOfWork) => open.push(mv),
            Err(Unsolved::TooDeep) => is_too_deep = true,
            Err(Unsolved::Hidden) => {}
        }
        left.moves -= slice - solver.work.moves;
    }
    if is_too_deep {
        solver.work = left;
        for (mv, value) in solver.solve_cyclic(&state).unwrap_or_default() {
            race.set_exact(mv, estimate(value));
        }
    } else if race.is_solved() && !G::SOURCES.is_empty() {
        let sources = |mv: Move, n: u64| {
            let mut future = Future::new(view, derive_seed(question.seed, n));
            future.play(mv);
            while let Some(best) =
                future.next_chooser().and_then(|_| solver.best_move(&future.state))
            {
                future.play(best);
            }
            future.sources(view.seat())
        };
        race.set_sources((0..FUTURES).map(|n| moves.iter().map(|&mv| sources(mv, n)).collect()));
    }
}
