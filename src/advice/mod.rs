//! Ranks the moves of a position: exactly if the rest of the game is small, and otherwise by
//! playing each move out many times against the same luck.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::eval::{Builtin, Policy, roll_out};
use crate::game::{Dice, Game, Move, Rng, Tabletop, View, derive_seed, win_shares};
use crate::search::Solver;
use crate::stats::{Interval, Moments, normal_quantile};

/// Playouts of each move between two looks at the budget.
const BATCH: u64 = 64;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Effort {
    Time(Duration),
    Playouts(u64),
    /// Moves played in all. Unlike playouts, these take about as long in any position.
    Moves(u64),
}

impl Effort {
    /// The moves that the exact solver may try first: a fraction of the effort, within bounds that
    /// let it solve any night and keep its memory small.
    fn solver_work(self) -> u64 {
        let work = match self {
            Self::Time(time) => 2 * time.as_micros() as u64,
            Self::Playouts(playouts) => 20 * playouts,
            Self::Moves(moves) => moves / 3,
        };
        work.clamp(100_000, 4_000_000)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Ranked {
    pub(crate) mv: Move,
    pub(crate) notation: String,
    pub(crate) text: String,
    pub(crate) reason: Option<String>,
    pub(crate) score: Interval,
    pub(crate) win: Interval,
    /// How far its score is below the best move's, from paired playouts.
    pub(crate) behind: Interval,
    /// Whether it cannot be told from the best move.
    pub(crate) close: bool,
    pub(crate) playouts: u64,
}

#[derive(Debug, Clone)]
pub(crate) struct Advice {
    /// Best first.
    pub(crate) moves: Vec<Ranked>,
    pub(crate) exact: bool,
    pub(crate) seats: usize,
}

/// One move's playouts. Playout n of every move meets the same world and the same luck.
#[derive(Clone, Default)]
struct Trial {
    scores: Moments,
    wins: Moments,
    /// Its score less each other move's.
    leads: Vec<Moments>,
}

/// Ranks the moves that are legal in all of `worlds`: views of one position that differ in what
/// its description left to chance. The same seat must be to move in each. `None` if no move is.
pub(crate) fn advise<G: Tabletop>(
    worlds: &[View<'_, G>],
    effort: Effort,
    seed: u64,
) -> Option<Advice> {
    let started = Instant::now();
    let game = worlds[0].game();
    let mut moves = worlds[0].moves();
    moves.retain(|mv| worlds.iter().all(|world| world.moves().contains(mv)));
    if moves.is_empty() {
        return None;
    }
    let describe = |mv: Move| {
        let in_every_world = |say: &dyn Fn(&G::State) -> Option<String>| {
            say(worlds[0].visible())
                .filter(|said| worlds.iter().all(|w| say(w.visible()).as_ref() == Some(said)))
        };
        let (notation, nothing) = (game.notation(mv), Interval::around(0.0, 0.0));
        let text = in_every_world(&|state| Some(game.explain(state, mv)));
        let reason = in_every_world(&|state| game.reason(state, mv));
        let unsure = reason.is_none() && game.reason(worlds[0].visible(), mv).is_some();
        Ranked {
            mv,
            text: text.unwrap_or_else(|| crate::text::capital(&notation)),
            reason: if unsure {
                Some("depends on what the position leaves out".into())
            } else {
                reason
            },
            notation,
            score: nothing,
            win: nothing,
            behind: nothing,
            close: false,
            playouts: 0,
        }
    };
    let mut ranked: Vec<Ranked> = moves.iter().map(|&mv| describe(mv)).collect();
    let solved = solve(worlds, &moves, effort.solver_work(), seed);
    if let Some(values) = &solved {
        let best = values.iter().map(|value| value.0).fold(f64::MIN, f64::max);
        for (mv, &(score, win)) in ranked.iter_mut().zip(values) {
            (mv.score, mv.win) =
                (Interval::around(score, 0.0), Interval::around(win.clamp(0.0, 1.0), 0.0));
            (mv.behind, mv.close) = (Interval::around(best - score, 0.0), best - score < 1e-9);
        }
    } else {
        let (trials, best) = race(worlds, &moves, effort, seed, started);
        // The best move is compared with all the others at once.
        let z = normal_quantile(1.0 - 0.025 / (moves.len().max(2) - 1) as f64);
        for (i, (mv, trial)) in ranked.iter_mut().zip(&trials).enumerate() {
            let lead = &trials[best].leads[i];
            (mv.score, mv.win, mv.playouts) =
                (trial.scores.interval(), trial.wins.rate_interval(), trial.scores.count());
            (mv.behind, mv.close) = (lead.interval(), lead.mean() <= z * lead.standard_error());
            // A move that was dropped early met less of the luck. Its distance from the best move
            // is known better than its own mean, so its estimate is anchored there.
            if mv.playouts < trials[best].scores.count() {
                let top = trials[best].scores.interval();
                mv.score = Interval::around(
                    top.value - lead.mean().max(0.0),
                    top.half_width().hypot(mv.behind.half_width()),
                );
            }
        }
    }
    ranked.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
    Some(Advice { moves: ranked, exact: solved.is_some(), seats: game.seats() })
}

/// Each move's exact score and chance of winning, if they do not depend on anything unknown.
fn solve<G: Game>(
    worlds: &[View<'_, G>],
    moves: &[Move],
    work: u64,
    seed: u64,
) -> Option<Vec<(f64, f64)>> {
    const DEALS: usize = 16;
    let (mut rng, seat) = (Rng::new(seed), worlds[0].seat());
    let (mut states, mut agreed) = (Vec::new(), None::<Vec<(f64, f64)>>);
    let mut solver = Solver::new(worlds[0].game(), work);
    for world in worlds.iter().cycle().take(DEALS) {
        let state = world.sample(&mut rng);
        if states.contains(&state) {
            continue;
        }
        states.push(state);
        let solve =
            |&mv: &Move| solver.solve(&state, mv).map(|value| (value.score[seat], value.win[seat]));
        let values: Vec<(f64, f64)> = moves.iter().map(solve).collect::<Option<_>>()?;
        let same =
            |(a, b): (&(f64, f64), &(f64, f64))| (a.0 - b.0).abs() + (a.1 - b.1).abs() < 1e-9;
        if !agreed.get_or_insert_with(|| values.clone()).iter().zip(&values).all(same) {
            return None;
        }
    }
    agreed
}

/// Plays all the moves out in batches, dropping those that are far behind. Returns the best's index.
fn race<G: Game>(
    worlds: &[View<'_, G>],
    moves: &[Move],
    effort: Effort,
    seed: u64,
    started: Instant,
) -> (Vec<Trial>, usize) {
    let mut trials = vec![
        Trial { leads: vec![Moments::default(); moves.len()], ..Trial::default() };
        moves.len()
    ];
    let mut running: Vec<usize> = (0..moves.len()).collect();
    let (mut done, mut playouts, mut played) = (0, 0, 0);
    loop {
        let size = match effort {
            Effort::Playouts(most) => {
                (most.saturating_sub(playouts) / running.len() as u64).clamp(2, BATCH)
            }
            _ => BATCH,
        };
        let play_all = |n: u64| -> Vec<(f64, f64, u32)> {
            let (world, seed) = (&worlds[n as usize % worlds.len()], derive_seed(seed, n));
            let (game, start) = (world.game(), world.sample(&mut Rng::new(!seed)));
            let play = |&i: &usize| {
                let (mut state, mut dice) = (start, Dice::new(seed));
                game.step(&mut state, moves[i], &mut dice);
                let length = std::cell::Cell::new(0);
                roll_out(
                    game,
                    &mut Builtin,
                    Policy::BestRated,
                    &mut state,
                    &mut dice,
                    &mut Rng::new(seed),
                    |_, played| {
                        length.set(played + 1);
                        true
                    },
                );
                (
                    game.score(&state, world.seat()).into(),
                    win_shares(game, &state)[world.seat()].into(),
                    length.get() + 4,
                )
            };
            running.iter().map(play).collect()
        };
        let batch: Vec<_> = (done..done + size).into_par_iter().map(play_all).collect();
        for results in &batch {
            for (&i, &(score, win, length)) in running.iter().zip(results) {
                trials[i].scores.add(score);
                trials[i].wins.add(win);
                running
                    .iter()
                    .zip(results)
                    .for_each(|(&j, other)| trials[i].leads[j].add(score - other.0));
                played += u64::from(length);
            }
        }
        (done, playouts) = (done + size, playouts + size * running.len() as u64);
        let mean = |&i: &usize| trials[i].scores.mean();
        let best = running.iter().copied().max_by(|a, b| mean(a).total_cmp(&mean(b))).unwrap_or(0);
        let spent = match effort {
            Effort::Time(time) => started.elapsed() >= time,
            Effort::Playouts(most) => playouts >= most,
            Effort::Moves(most) => played >= most,
        };
        if spent {
            return (trials, best);
        }
        if done >= 8 * BATCH {
            running.retain(|&i| {
                trials[best].leads[i].mean() <= 8.0 * trials[best].leads[i].standard_error()
            });
        }
    }
}
