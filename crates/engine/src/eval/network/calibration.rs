//! Turns the predictions of all the seats into their chances of winning.
//!
//! Each seat predicts its own score best, and sees only one rival in detail, so the seats' own chances
//! do not add up. A multinomial logit pools their predicted scores instead. Training fits its few
//! weights to the results of fresh games, for each table and number of seats.

use std::convert::Infallible;

use arrayvec::ArrayVec;
use innsight_core::game::{MAX_MOVES, MAX_SEATS, Rng, Tabletop, View, best_move, win_shares};
use serde::{Deserialize, Serialize};

use super::evaluator::NetworkEvaluator;
use super::line::Line;
use super::prediction::Prediction;
use super::training::Scenario;
use crate::game_loop;

/// The buckets that have an offset of their own. Any further ones share the last.
const OFFSETS: usize = 4;
/// The predictors of one seat's chance.
pub const PREDICTORS: usize = 4 + OFFSETS;
/// The share of a game's decisions at which a forecast is noted. Neighbours say much the same.
const NOTED: f64 = 0.04;

/// The weights of the predictors at one table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The name of the table.
    pub table: String,
    /// The number of players.
    pub seats: usize,
    /// A seat's logit is the sum of its predictors, each times its weight.
    pub weights: [f32; PREDICTORS],
}

/// What one seat makes of a position.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Opinion {
    pub(super) prediction: Prediction,
    /// The logarithm of what a margin of one unit counts in the log-odds of a win.
    pub(super) certainty: f32,
    pub(super) bucket: usize,
}

/// The predictors of each seat.
pub type Predictors = ArrayVec<[f32; PREDICTORS], MAX_SEATS>;

/// The scores count for more as the game nears its end, by the certainty and by its root, of which
/// the weights choose a mix. A bucket's bias fades meanwhile.
pub(super) fn predictors(opinions: &[Opinion], unit: f32) -> Predictors {
    let mean =
        opinions.iter().map(|opinion| opinion.certainty).sum::<f32>() / opinions.len() as f32;
    let root = libm::expf(mean / 2.0);
    // Only differences count, and small numbers keep them exact.
    let first = opinions[0].prediction;
    let of_seat = |opinion: &Opinion| {
        let score = (opinion.prediction.score - first.score) / unit;
        let rivals = (opinion.prediction.rivals - first.rivals) / unit;
        let mut predictors = [0.0; PREDICTORS];
        predictors[..4].copy_from_slice(&[
            root * root * score,
            root * root * rivals,
            root * score,
            root * rivals,
        ]);
        predictors[4 + opinion.bucket.min(OFFSETS - 1)] = 1.0 / root;
        predictors
    };
    opinions.iter().map(of_seat).collect()
}

/// The softmax of the seats' logits.
pub(super) fn chances(predictors: &Predictors, weights: &[f32; PREDICTORS]) -> [f32; MAX_SEATS] {
    let mut logits = [f32::NEG_INFINITY; MAX_SEATS];
    for (logit, predictors) in logits.iter_mut().zip(predictors) {
        *logit = predictors.iter().zip(weights).map(|(predictor, weight)| predictor * weight).sum();
    }
    let highest = logits.into_iter().fold(f32::MIN, f32::max);
    let odds = logits.map(|logit| libm::expf(logit - highest));
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

/// A position's predictors, and how its game ended.
#[derive(Debug, Clone)]
pub struct Forecast {
    /// By seat.
    pub predictors: Predictors,
    /// Each seat's share of the win.
    pub wins: [f32; MAX_SEATS],
}

/// Plays a game without exploring, and notes some of its forecasts.
pub(super) fn forecasts<G: Tabletop>(
    mut evaluator: NetworkEvaluator<G>,
    scenario: &Scenario<G>,
    seed: u64,
) -> Vec<Forecast> {
    let game = &scenario.game;
    let mut rng = Rng::new(seed);
    let mut line = Line::dealt(scenario, &mut rng);
    let mut noted = Vec::new();
    let Ok(_) = game_loop::run(&mut line, |line, seat, moves| {
        let determinised = View::new(game, &line.state, seat).sample(&mut rng);
        if rng.unit() < NOTED {
            noted.push(predictors(&evaluator.opinions(game, &determinised), evaluator.unit()));
        }
        let mut ratings: ArrayVec<f32, MAX_MOVES> = moves.iter().map(|_| 0.0).collect();
        evaluator.rate_moves(game, &determinised, moves, rng.bits(), &mut ratings);
        Ok::<_, Infallible>(best_move(moves, &ratings, &mut rng))
    });
    let wins = win_shares(game, &line.state);
    noted.into_iter().map(|predictors| Forecast { predictors, wins }).collect()
}
