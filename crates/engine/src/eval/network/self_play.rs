//! One game of a network against itself, and the TD(λ) targets that are drawn from it.
//!
//! The policy is ε-greedy over afterstates. As in Watkins's Q(λ), an exploring move cuts the trace.

use std::collections::BTreeSet;
use std::convert::Infallible;

use arrayvec::ArrayVec;
use innsight_core::game::{
    MAX_MOVES, MAX_SEATS, Move, Moves, Rng, Tabletop, View, best_move, win_shares,
};

use super::evaluator::NetworkEvaluator;
use super::inputs::Banked;
use super::prediction::Prediction;
use super::samples::Samples;
use super::training::Scenario;
use crate::game_loop::{self, Halt, Playable, Ply};

/// λ: how much of a target comes from later decisions, and not from the next one's prediction.
const LAMBDA: f32 = 0.7;
/// ε: the share of moves that are made at random.
const EPSILON: f64 = 0.025;
/// The share of positions that are also learned as some seat sees them before the move. The search
/// and advice ask about these; a player without search asks only about afterstates.
const OBSERVED: f64 = 0.15;

/// An untrained network may never end a game, so one is scored as it stands after this many moves.
const MAX_PLIES: usize = 5_000;

/// One entry of a seat's trajectory.
enum Transition {
    /// A position to learn from, by its index in the samples.
    Position { index: usize, banked: Banked },
    /// A decision, with the prediction for its best move.
    Decision { best: Prediction, explored: bool },
}

struct Episode<'a, G: Tabletop> {
    evaluator: &'a mut NetworkEvaluator<G>,
    scenario: &'a Scenario<G>,
    rng: &'a mut Rng,
    samples: &'a mut Samples,
    state: G::State,
    trajectories: [Vec<Transition>; MAX_SEATS],
    plies: usize,
    /// The names of the model's limits that it has met.
    limits: BTreeSet<&'static str>,
    /// What is banked in the chosen move's afterstate, if the evaluator still holds its inputs.
    afterstate: Option<Banked>,
}

impl<G: Tabletop> Playable for Episode<'_, G> {
    fn next_turn(&mut self, legal: &mut Moves) -> Result<usize, Halt> {
        if self.plies == MAX_PLIES {
            return Err(Halt::CutOff);
        }
        let game = &self.scenario.game;
        let seat = game.to_move(&self.state).ok_or(Halt::Over)?;
        if self.rng.unit() < OBSERVED {
            let observer = self.rng.below(game.seats() as u32) as usize;
            let banked = self.encode(observer);
            self.record(observer, banked);
        }
        legal.clear();
        self.scenario.variant(seat).moves(&self.state, legal);
        Ok(seat)
    }

    fn advance(&mut self, ply: Ply) {
        self.scenario.game.play(&mut self.state, ply.mv, self.rng, &mut |event| {
            self.limits.extend(G::limit_met(&event).map(|(_, limit)| limit.name));
        });
        self.plies += 1;
        if ply.choice.is_some() {
            // Where the move was valued by samples of its draws, the real draws are learned from.
            let banked = self.afterstate.unwrap_or_else(|| self.encode(ply.seat));
            if banked.settled.is_none() {
                self.record(ply.seat, banked);
            }
        }
    }
}

impl<G: Tabletop> Episode<'_, G> {
    fn encode(&mut self, seat: usize) -> Banked {
        self.evaluator.encode(self.scenario.variant(seat), &self.state, seat)
    }

    /// Adds the inputs that the evaluator holds to the trajectory of `seat`.
    fn record(&mut self, seat: usize, banked: Banked) {
        let index = self.evaluator.record(self.samples);
        self.trajectories[seat].push(Transition::Position { index, banked });
    }

    fn choose(&mut self, seat: usize, moves: &[Move]) -> Move {
        let game = self.scenario.variant(seat);
        let determinised = View::new(game, &self.state, seat).sample(self.rng);
        let seed = self.rng.bits();
        let mut ratings: ArrayVec<f32, MAX_MOVES> = moves.iter().map(|_| 0.0).collect();
        self.evaluator.rate_moves(game, &determinised, moves, seed, &mut ratings);
        let greedy = best_move(moves, &ratings, self.rng);
        let (best, banked) =
            self.evaluator.afterstate_value(game, &determinised, greedy, seed, true);
        self.afterstate = banked;
        let mut mv = greedy;
        if self.rng.unit() < EPSILON {
            mv = moves[self.rng.below(moves.len() as u32) as usize];
            self.afterstate =
                self.evaluator.afterstate_value(game, &determinised, mv, seed, false).1;
        }
        self.trajectories[seat].push(Transition::Decision { best, explored: mv != greedy });
        mv
    }

    /// Works out the λ-return of every position, from the end backwards.
    fn set_targets(self) {
        let game = &self.scenario.game;
        let wins = win_shares(game, &self.state);
        for (seat, trajectory) in self.trajectories.iter().enumerate().take(game.seats()) {
            let end = Banked::of(seat, game.seats(), |seat| game.score(&self.state, seat) as f32);
            let mut outcome = Prediction { score: end.own, rivals: end.rivals, win: wins[seat] };
            for transition in trajectory.iter().rev() {
                match *transition {
                    Transition::Position { index, banked } => {
                        self.samples.set_target(index, self.evaluator.target(&banked, outcome));
                    }
                    // What followed a random move says nothing of good play.
                    Transition::Decision { best, explored: true } => outcome = best,
                    Transition::Decision { best, .. } => outcome = best.towards(outcome, LAMBDA),
                }
            }
        }
    }
}

/// Plays one game, and adds its positions to `samples`.
pub(super) fn play<G: Tabletop>(
    evaluator: &mut NetworkEvaluator<G>,
    scenario: &Scenario<G>,
    rng: &mut Rng,
    samples: &mut Samples,
) {
    let game = &scenario.game;
    let mut episode = Episode {
        state: game.start(rng.below(game.seats() as u32) as usize, rng),
        evaluator,
        scenario,
        rng,
        samples,
        trajectories: Default::default(),
        plies: 0,
        limits: BTreeSet::new(),
        afterstate: None,
    };
    let Ok(halt) = game_loop::run(&mut episode, |episode, seat, moves| {
        Ok::<_, Infallible>(episode.choose(seat, moves))
    });
    episode.samples.cut_off += u64::from(halt == Halt::CutOff);
    episode.samples.limits.extend(&episode.limits);
    episode.set_targets();
}
