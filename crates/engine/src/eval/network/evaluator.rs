//! Inference: a network as the evaluator of one game.

use std::sync::Arc;

use arrayvec::ArrayVec;
use innsight_core::game::{Game, MAX_SEATS, Move, Tabletop};

use super::calibration::{self, Opinion, PREDICTORS};
use super::encoder::{Banked, Encoder, Objective, StratifiedLuck};
use super::file::Network;
use super::inputs::Inputs;
use super::prediction::{CERTAINTY, MAX_CERTAINTY, Prediction, win_share};
use super::samples::{Samples, Target};
use super::weights::{Accumulator, OUTPUTS};
use crate::eval::{Evaluator, Outlook};

/// The most outcomes that are sampled of a move whose afterstate depends on a draw.
const SAMPLES: u32 = 6;
/// Where the win is the objective, a certain one is worth this many spreads of the score.
const WIN_IN_SPREADS: f32 = 4.0;

/// What is kept for each seat, since its view changes little from one call to the next.
#[derive(Clone)]
struct Seat<G: Game> {
    encoder: Box<dyn Encoder<G>>,
    /// With the bucket that it is for.
    accumulator: (usize, Accumulator),
}

/// Predicts how a game will end, and what each move is worth. Evaluation allocates nothing, and
/// clones share the weights.
#[derive(Clone)]
pub struct NetworkEvaluator<G: Game> {
    network: Arc<Network>,
    constant_rows: Arc<[u16]>,
    unit: f32,
    /// `None` at a table for one.
    objective: Option<Objective>,
    /// The weights of its calibration for this table, if it has one.
    calibration: Option<[f32; PREDICTORS]>,
    seats: Vec<Seat<G>>,
    /// The position that was encoded last.
    pub(super) inputs: Inputs,
}

impl<G: Tabletop> NetworkEvaluator<G> {
    /// An evaluator for `game`, with a `network` that was read for the inputs of `encoder`.
    pub fn new(network: Arc<Network>, encoder: Box<dyn Encoder<G>>, game: &G) -> Self {
        let layout = &network.header.layout;
        let constant_rows = network.header.constant_rows(&encoder.rules());
        let accumulator = (0, Accumulator::new(&network.buckets[0], layout, &constant_rows));
        let mut calibrations = network.header.calibrations.iter();
        let calibration =
            calibrations.find(|at| at.table == game.table() && at.seats == game.seats());
        Self {
            calibration: calibration.map(|calibration| calibration.weights),
            constant_rows: constant_rows.into(),
            unit: encoder.unit(),
            objective: (game.seats() > 1).then(|| encoder.objective()),
            seats: vec![Seat { encoder, accumulator }; game.seats()],
            inputs: Inputs::new(layout),
            network,
        }
    }
}

impl<G: Game> NetworkEvaluator<G> {
    /// The score that the network counts as 1.
    pub fn unit(&self) -> f32 {
        self.unit
    }

    /// See [`Encoder::close_call`].
    pub(crate) fn close_call(&self) -> f32 {
        self.seats[0].encoder.close_call()
    }

    /// Whether moves are chosen by the win, and not by the scores.
    pub(crate) fn is_for_win(&self) -> bool {
        self.objective == Some(Objective::Win)
    }

    /// The forward pass on `self.inputs`.
    #[inline]
    fn outputs(&mut self, seat: usize) -> [f32; OUTPUTS] {
        let weights = &self.network.buckets[self.inputs.bucket];
        let (bucket, accumulator) = &mut self.seats[seat].accumulator;
        if *bucket != self.inputs.bucket {
            *bucket = self.inputs.bucket;
            accumulator.reset(weights, &self.constant_rows);
        }
        accumulator.evaluate(weights, &self.network.header.layout, &self.inputs)
    }

    /// What `self.inputs` predict. The win is worked out only `with_win`.
    #[inline]
    fn forward(&mut self, seat: usize, banked: &Banked, with_win: bool) -> Prediction {
        if let Some(win) = banked.settled {
            return Prediction { score: banked.own, rivals: banked.rivals, win };
        }
        let outputs = self.outputs(seat);
        self.prediction(&outputs, banked, with_win)
    }

    #[inline]
    fn prediction(&self, outputs: &[f32; OUTPUTS], banked: &Banked, with_win: bool) -> Prediction {
        let is_solo = self.objective.is_none();
        let mut prediction = Prediction::of_scores(outputs, banked, self.unit, is_solo);
        if with_win && !is_solo {
            prediction.win = win_share(outputs, (banked.own - banked.best_rival) / self.unit);
        }
        prediction
    }

    /// What each seat makes of a game that goes on.
    pub(super) fn opinions(&mut self, game: &G, state: &G::State) -> ArrayVec<Opinion, MAX_SEATS> {
        let mut opinions = ArrayVec::new();
        for seat in 0..game.seats() {
            let banked = self.encode(game, state, seat);
            let outputs = self.outputs(seat);
            opinions.push(Opinion {
                prediction: self.prediction(&outputs, &banked, true),
                certainty: outputs[CERTAINTY].clamp(-MAX_CERTAINTY, MAX_CERTAINTY),
                bucket: self.inputs.bucket,
            });
        }
        opinions
    }

    /// The final score and the share of the win that `seat` can expect, from what it sees.
    pub fn predict(&mut self, game: &G, state: &G::State, seat: usize) -> Prediction {
        let banked = self.encode(game, state, seat);
        self.forward(seat, &banked, true)
    }

    /// The mover's prediction for the afterstate of `mv`. Unless that is a mean over samples of its
    /// draws, the afterstate stays in `self.inputs`, and its banked score is returned too.
    #[inline]
    pub(super) fn afterstate_value(
        &mut self,
        game: &G,
        state: &G::State,
        mv: Move,
        seed: u64,
        with_win: bool,
    ) -> (Prediction, Option<Banked>) {
        let seat = game.to_move(state).unwrap_or(0);
        let mut mean = Prediction::default();
        let mut sample = 0;
        loop {
            let mut luck = StratifiedLuck::new(seed, sample, SAMPLES);
            let encoder = &mut self.seats[seat].encoder;
            let banked = encoder.after(game, state, seat, mv, &mut luck, &mut self.inputs);
            let prediction = self.forward(seat, &banked, with_win);
            let Some(samples) = luck.samples() else { return (prediction, Some(banked)) };
            sample += 1;
            mean = mean.towards(prediction, 1.0 / sample as f32);
            if sample == samples {
                return (mean, None);
            }
        }
    }

    /// What a `prediction` is worth to its seat, in units of score: its final score when alone, and
    /// otherwise by the encoder's [`Objective`].
    #[inline]
    pub(crate) fn rating(&self, prediction: Prediction) -> f32 {
        match self.objective {
            None => prediction.score,
            Some(Objective::Margin { rival_weight }) => {
                prediction.score - rival_weight * prediction.rivals
            }
            Some(Objective::Win) => WIN_IN_SPREADS * self.unit * prediction.win,
        }
    }

    /// Writes what each of `moves` is worth to the mover. All meet the luck of `seed`.
    pub fn rate_moves(
        &mut self,
        game: &G,
        state: &G::State,
        moves: &[Move],
        seed: u64,
        ratings: &mut [f32],
    ) {
        for (rating, &mv) in ratings.iter_mut().zip(moves) {
            let (prediction, _) = self.afterstate_value(game, state, mv, seed, self.is_for_win());
            *rating = self.rating(prediction);
        }
    }

    /// Encodes `state` into `self.inputs`.
    pub(super) fn encode(&mut self, game: &G, state: &G::State, seat: usize) -> Banked {
        self.seats[seat].encoder.position(game, state, seat, &mut self.inputs)
    }

    /// Adds `inputs` to `samples`, and returns their index.
    pub(super) fn record(&self, inputs: &Inputs, samples: &mut Samples) -> usize {
        samples.push(&self.constant_rows, inputs, self.network.header.layout.parts)
    }

    /// The outputs that would have predicted `outcome` in a position with the score `banked`.
    pub(super) fn target(&self, banked: &Banked, outcome: Prediction) -> Target {
        Target {
            own: (outcome.score - banked.own) / self.unit,
            rivals: (outcome.rivals - banked.rivals) / self.unit,
            win: outcome.win,
            margin: (banked.own - banked.best_rival) / self.unit,
            objective: self.objective,
        }
    }
}

impl<G: Game> Evaluator<G> for NetworkEvaluator<G> {
    fn value(&mut self, game: &G, state: &G::State, seat: usize) -> f32 {
        self.predict(game, state, seat).score
    }

    fn evaluate(&mut self, game: &G, state: &G::State) -> Outlook {
        if game.to_move(state).is_none() {
            return Outlook::at_end(game, state);
        }
        // The mover's view alone would swing as the turn changes, so all the views are pooled.
        let opinions = self.opinions(game, state);
        let mut scores = [0.0; MAX_SEATS];
        let mut wins = [0.0; MAX_SEATS];
        if let [first, second] = &opinions[..] {
            for (seat, Opinion { prediction, .. }) in [first, second].into_iter().enumerate() {
                scores[seat] += prediction.score / 2.0;
                scores[1 - seat] += prediction.rivals / 2.0;
                wins[seat] += prediction.win / 2.0;
                wins[1 - seat] += (1.0 - prediction.win) / 2.0;
            }
        } else {
            for (seat, Opinion { prediction, .. }) in opinions.iter().enumerate() {
                scores[seat] = prediction.score;
                wins[seat] = prediction.win.max(f32::EPSILON);
            }
            let total: f32 = wins.iter().sum();
            wins = wins.map(|win| win / total);
        }
        if let Some(weights) = &self.calibration {
            wins = calibration::chances(&calibration::predictors(&opinions, self.unit), weights);
        }
        Outlook { scores, wins: Some(wins) }
    }

    /// The mover's view of the afterstate, in which all its rivals fare alike.
    fn evaluate_move(&mut self, game: &G, state: &G::State, mv: Move, seed: u64) -> Outlook {
        let seat = game.to_move(state).unwrap_or(0);
        let (Prediction { score, rivals, win }, _) =
            self.afterstate_value(game, state, mv, seed, true);
        let mut scores = [rivals; MAX_SEATS];
        let mut wins = [(1.0 - win) / (game.seats() - 1).max(1) as f32; MAX_SEATS];
        (scores[seat], wins[seat]) = (score, win);
        Outlook { scores, wins: Some(wins) }
    }

    fn rate(&mut self, game: &G, state: &G::State, moves: &[Move], ratings: &mut [f32]) {
        self.rate_moves(game, state, moves, 0, ratings);
    }
}
