//! One game of a network against itself, and the targets that are drawn from it.
//!
//! The policy is ε-greedy over afterstates, and the targets are those of TD(λ). As in Watkins's
//! Q(λ), an exploring move cuts the trace. It does so for every seat: one that learned from its
//! rivals' random moves would expect too much.
//!
//! A choice depends only on the differences between moves, which are far smaller than the luck in a
//! target. So some decisions also play on from a second move, with the same luck, and the network
//! learns the difference (differential training).

use std::collections::BTreeSet;
use std::convert::Infallible;

use arrayvec::ArrayVec;
use innsight_core::game::{MAX_MOVES, MAX_SEATS, Move, Rng, Tabletop, View};

use super::encoder::Banked;
use super::evaluator::NetworkEvaluator;
use super::inputs::Inputs;
use super::line::Line;
use super::prediction::Prediction;
use super::samples::{Labelled, Samples};
use super::training::Scenario;
use crate::game_loop::{self, Halt, Ply};

/// λ: how much of a target comes from later decisions, and not from the next one's prediction.
const LAMBDA: f32 = 0.7;
/// The same for the win. It is higher, so that the chances keep close to real results.
const WIN_LAMBDA: f32 = 0.85;
/// ε: the share of moves that are made at random, where siblings do most of the exploring.
const EPSILON: f64 = 0.01;
/// The same without siblings.
const EPSILON_ALONE: f64 = 0.025;
/// The share of positions that are also learned as some seat sees them before the move. The search
/// and advice ask about these; a player without search asks only about afterstates.
const OBSERVED: f64 = 0.15;

/// The seat's own decisions after which a move and its sibling are compared. With one, the network
/// learns little but its own errors, and with many the luck drifts apart.
const SIBLING_HORIZON: usize = 3;
/// The temperature of the softmax that draws a sibling, in the network's units.
const SIBLING_TEMPERATURE: f32 = 0.1;
/// The weight in that softmax of drawing none, where a move as good as the best has 1.
const NO_SIBLING: f32 = 0.2;

/// A position by its index in the samples.
#[derive(Clone, Copy)]
struct Recorded {
    index: usize,
    banked: Banked,
}

/// The afterstate of a move that was not made, and the prediction that playing on from it led to.
#[derive(Clone, Copy)]
struct Sibling {
    afterstate: Recorded,
    prediction: Prediction,
}

/// One entry of a seat's trajectory.
enum Transition {
    /// A position to learn from.
    Position(Recorded, Option<Sibling>),
    /// A decision of this seat, with the prediction for its best move.
    Decision(Prediction),
    /// Some seat made a random move.
    Exploration,
}

/// The moves of one decision, as the network values them.
struct Decision<G: Tabletop> {
    determinised: G::State,
    seed: u64,
    ratings: ArrayVec<f32, MAX_MOVES>,
    best: usize,
    prediction: Prediction,
    /// What is banked in the best move's afterstate, unless it was valued by samples of its draws.
    banked: Option<Banked>,
}

/// The network in every seat, and what it has learned from the game so far.
struct Players<G: Tabletop> {
    evaluator: NetworkEvaluator<G>,
    /// The afterstate of the best move of the last decision.
    best_inputs: Inputs,
    rng: Rng,
    samples: Samples,
    trajectories: [Vec<Transition>; MAX_SEATS],
    /// The seat whose last move has no single afterstate, so that the next position stands for it.
    unrecorded: Option<usize>,
}

impl<G: Tabletop> Players<G> {
    /// Differences are learned of scores alone.
    fn has_siblings(&self) -> bool {
        !self.evaluator.is_for_win()
    }

    fn decide(&mut self, line: &Line<'_, G>, seat: usize, moves: &[Move]) -> Decision<G> {
        let game = line.scenario.variant(seat);
        let mut decision = Decision {
            determinised: View::new(game, &line.state, seat).sample(&mut self.rng),
            seed: self.rng.bits(),
            ratings: ArrayVec::new(),
            best: 0,
            prediction: Prediction::default(),
            banked: None,
        };
        for (index, &mv) in moves.iter().enumerate() {
            let (prediction, banked) = (self.evaluator).afterstate_value(
                game,
                &decision.determinised,
                mv,
                decision.seed,
                true,
            );
            decision.ratings.push(self.evaluator.rating(prediction));
            if index == 0 || decision.ratings[index] > decision.ratings[decision.best] {
                (decision.best, decision.prediction, decision.banked) = (index, prediction, banked);
                std::mem::swap(&mut self.best_inputs, &mut self.evaluator.inputs);
            }
        }
        decision
    }

    /// Records the position as `seat` sees it.
    fn observe(&mut self, line: &Line<'_, G>, seat: usize) {
        let banked = self.evaluator.encode(line.scenario.variant(seat), &line.state, seat);
        let index = self.evaluator.record(&self.evaluator.inputs, &mut self.samples);
        self.trajectories[seat].push(Transition::Position(Recorded { index, banked }, None));
    }

    /// Records the afterstate of `mv`, if it has a single one and the game goes on.
    fn record(&mut self, game: &G, decision: &Decision<G>, mv: Move) -> Option<Recorded> {
        let Decision { determinised, seed, .. } = decision;
        let (_, banked) = self.evaluator.afterstate_value(game, determinised, mv, *seed, false);
        let banked = banked.filter(|banked| banked.settled.is_none())?;
        let index = self.evaluator.record(&self.evaluator.inputs, &mut self.samples);
        Some(Recorded { index, banked })
    }

    fn choose(&mut self, line: &Line<'_, G>, seat: usize, moves: &[Move]) -> Move {
        if let Some(mover) = self.unrecorded.take() {
            self.observe(line, mover);
        }
        if self.rng.unit() < OBSERVED {
            let observer = self.rng.below(line.scenario.game.seats() as u32) as usize;
            self.observe(line, observer);
        }
        let decision = self.decide(line, seat, moves);
        self.trajectories[seat].push(Transition::Decision(decision.prediction));

        let mut choice = decision.best;
        let epsilon = if self.has_siblings() { EPSILON } else { EPSILON_ALONE };
        if self.rng.unit() < epsilon {
            choice = self.rng.below(moves.len() as u32) as usize;
        }
        let mut sibling = None;
        let afterstate = if choice == decision.best {
            decision.banked.filter(|banked| banked.settled.is_none()).map(|banked| {
                let index = self.evaluator.record(&self.best_inputs, &mut self.samples);
                sibling = self.sibling(line, seat, moves, &decision);
                Recorded { index, banked }
            })
        } else {
            for trajectory in &mut self.trajectories {
                trajectory.push(Transition::Exploration);
            }
            self.record(line.scenario.variant(seat), &decision, moves[choice])
        };
        match afterstate {
            Some(recorded) => self.trajectories[seat].push(Transition::Position(recorded, sibling)),
            None => self.unrecorded = Some(seat),
        }
        moves[choice]
    }

    /// Sometimes plays on from a move other than the best, for [`SIBLING_HORIZON`] decisions of `seat`.
    fn sibling(
        &mut self,
        line: &Line<'_, G>,
        seat: usize,
        moves: &[Move],
        decision: &Decision<G>,
    ) -> Option<Sibling> {
        if !self.has_siblings() || !line.scenario.learns(seat) {
            return None;
        }
        let mv = moves[self.runner_up(decision, line.scenario.game.seats())?];
        let afterstate = self.record(line.scenario.variant(seat), decision, mv)?;
        let mut branch = line.branch(Ply { seat, mv, choice: None });
        let mut left = SIBLING_HORIZON;
        let stopped = game_loop::run(&mut branch, |branch, mover, moves| {
            let decision = self.decide(branch, mover, moves);
            left -= usize::from(mover == seat);
            if left == 0 { Err(decision.prediction) } else { Ok(moves[decision.best]) }
        });
        Some(Sibling {
            afterstate,
            prediction: stopped.err().unwrap_or_else(|| branch.result(seat)),
        })
    }

    /// A move that is rated lower than the best, drawn by a softmax. Close decisions get one most.
    fn runner_up(&mut self, decision: &Decision<G>, seats: usize) -> Option<usize> {
        let best = decision.ratings[decision.best];
        let temperature = SIBLING_TEMPERATURE * self.evaluator.unit();
        let weights: ArrayVec<f32, MAX_MOVES> = (decision.ratings.iter())
            .map(
                |&rating| {
                    if rating < best { libm::expf((rating - best) / temperature) } else { 0.0 }
                },
            )
            .collect();
        // A sibling's line takes longer the more seats there are, so it is drawn less often.
        let total = (weights.iter().sum::<f32>() + NO_SIBLING) * seats as f32;
        let mut left = self.rng.unit() as f32 * total;
        weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        })
    }

    /// Works out the λ-return of every position of `seat`, from the end backwards.
    fn label(&mut self, seat: usize, result: Prediction) {
        // `None` just before a random move, where nothing says what good play would have led to.
        let mut outcome = Some(result);
        // The predictions at the seat's next decisions, the furthest first.
        let mut ahead = [outcome; SIBLING_HORIZON];
        for transition in self.trajectories[seat].iter().rev() {
            match *transition {
                Transition::Exploration => (outcome, ahead) = (None, [None; SIBLING_HORIZON]),
                Transition::Decision(best) => {
                    outcome = Some(outcome.map_or(best, |later| lambda_return(best, later)));
                    ahead.rotate_left(1);
                    ahead[SIBLING_HORIZON - 1] = Some(best);
                }
                Transition::Position(Recorded { index, banked }, sibling) => {
                    let Some(outcome) = outcome else { continue };
                    let sibling =
                        sibling.zip(ahead[0]).map(|(Sibling { afterstate, prediction }, own)| {
                            let outcome = outcome.shifted(own, prediction);
                            let target = self.evaluator.target(&afterstate.banked, outcome);
                            Labelled { index: afterstate.index, target }
                        });
                    let target = self.evaluator.target(&banked, outcome);
                    self.samples.label(Labelled { index, target }, sibling);
                }
            }
        }
    }
}

/// The λ-return at a decision, from its `best` move's prediction and the return that came `later`.
fn lambda_return(best: Prediction, later: Prediction) -> Prediction {
    Prediction { win: best.towards(later, WIN_LAMBDA).win, ..best.towards(later, LAMBDA) }
}

/// One game of self-play.
pub struct Episode {
    pub(super) samples: Samples,
    /// Whether it was cut off unfinished, and scored as it stood.
    pub is_cut_off: bool,
    /// The names of the model's limits that it met.
    pub limits: BTreeSet<&'static str>,
}

pub(super) fn play<G: Tabletop>(
    evaluator: NetworkEvaluator<G>,
    scenario: &Scenario<G>,
    seed: u64,
) -> Episode {
    let game = &scenario.game;
    let mut rng = Rng::new(seed);
    let mut line = Line::dealt(scenario, &mut rng);
    let mut players = Players {
        best_inputs: evaluator.inputs.clone(),
        evaluator,
        rng,
        samples: Samples::default(),
        trajectories: Default::default(),
        unrecorded: None,
    };
    let Ok(halt) = game_loop::run(&mut line, |line, seat, moves| {
        Ok::<_, Infallible>(players.choose(line, seat, moves))
    });
    for seat in (0..game.seats()).filter(|&seat| scenario.learns(seat)) {
        players.label(seat, line.result(seat));
    }
    Episode { samples: players.samples, is_cut_off: halt == Halt::CutOff, limits: line.limits }
}
