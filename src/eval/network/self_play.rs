//! One game of a network against itself, and the targets that TD(λ) draws from it.

use super::course::Lesson;
use super::forecast::Forecast;
use super::inputs::Held;
use super::judge::Judge;
use super::samples::Samples;
use crate::game::{Game, MAX_MOVES, MAX_SEATS, Move, Moves, Rng, View, best_move};

/// How much of a target comes from later decisions, and not from the next one's forecast.
const LAMBDA: f32 = 0.7;
/// The share of moves that are made at random.
const EXPLORATION: f64 = 0.025;
/// The share of positions that are learned as some seat sees them before the move. The search and
/// advice ask about these; a player without search asks only about what follows its own moves.
const WATCHED: f64 = 0.15;
/// An untrained network may never end a game, by never banking in Pig for one.
pub(super) const MAX_GAME_LENGTH: usize = 5_000;

/// What happened to one seat.
enum Entry {
    /// A position to learn from, by its index in the samples.
    Seen(usize, Held),
    /// A decision, with the forecast for its best move.
    Decided { best: Forecast, explored: bool },
}

/// The best of `moves` in a state that the mover has imagined from what it sees.
pub(super) fn choose<G: Game>(
    judge: &mut Judge<G>,
    game: &G,
    imagined: &G::State,
    moves: &[Move],
    seed: u64,
    rng: &mut Rng,
) -> Move {
    let mut ratings = arrayvec::ArrayVec::<f32, MAX_MOVES>::from_iter(moves.iter().map(|_| 0.0));
    judge.rate_moves(game, imagined, moves, seed, &mut ratings);
    best_move(moves, &ratings, rng)
}

pub(super) fn play<G: Game>(
    judge: &mut Judge<G>,
    lesson: &Lesson<G>,
    rng: &mut Rng,
    samples: &mut Samples,
) {
    let game = &lesson.game;
    let seats = game.seats() as u32;
    let mut trails: [Vec<Entry>; MAX_SEATS] = Default::default();
    let mut state = game.start(rng.below(seats) as usize, rng);
    let mut moves = Moves::new();
    for _ in 0..MAX_GAME_LENGTH {
        let Some(seat) = game.to_move(&state) else { break };
        if rng.unit() < WATCHED {
            let watcher = rng.below(seats) as usize;
            let held = judge.look_at(lesson.variant(watcher), &state, watcher);
            trails[watcher].push(Entry::Seen(judge.record(samples), held));
        }
        let own = lesson.variant(seat);
        moves.clear();
        own.moves(&state, &mut moves);
        if let [only] = moves[..] {
            game.step(&mut state, only, rng);
            continue;
        }

        let imagined = View::new(own, &state, seat).sample(rng);
        let seed = rng.bits();
        let best_move = choose(judge, own, &imagined, &moves, seed, rng);
        let (best, mut held) = judge.look_ahead(own, &imagined, best_move, seed, true);
        let mut mv = best_move;
        if rng.unit() < EXPLORATION {
            mv = moves[rng.below(moves.len() as u32) as usize];
            held = judge.look_ahead(own, &imagined, mv, seed, false).1;
        }
        trails[seat].push(Entry::Decided { best, explored: mv != best_move });
        game.step(&mut state, mv, rng);
        // Where the move was judged by samples of its draws, the real draws are learned from.
        let held = held.unwrap_or_else(|| judge.look_at(own, &state, seat));
        if held.settled.is_none() {
            trails[seat].push(Entry::Seen(judge.record(samples), held));
        }
    }

    let wins = crate::game::win_shares(game, &state);
    for (seat, trail) in trails.iter().enumerate().take(game.seats()) {
        let end = Held::of(seat, game.seats(), |seat| game.score(&state, seat) as f32);
        let mut outcome = Forecast { score: end.own, rivals: end.rivals, win: wins[seat] };
        for entry in trail.iter().rev() {
            match *entry {
                Entry::Seen(index, held) => samples.set_target(index, judge.target(&held, outcome)),
                // What followed a random move says nothing of good play.
                Entry::Decided { best, explored: true } => outcome = best,
                Entry::Decided { best, explored: false } => outcome = best.towards(outcome, LAMBDA),
            }
        }
    }
}
