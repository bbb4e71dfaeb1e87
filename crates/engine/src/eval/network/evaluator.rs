//! Inference: a network as the evaluator of one game.

use std::sync::Arc;

use innsight_core::game::{Game, MAX_SEATS, Move, Tabletop};

use super::file::Network;
use super::inputs::{Banked, Encoder, Inputs, Objective, StratifiedLuck};
use super::prediction::{Prediction, win_share};
use super::samples::{Samples, Target};
use super::weights::{Accumulator, OUTPUTS};
use crate::eval::{Evaluator, Outlook};

/// The most outcomes that are sampled of a move whose afterstate depends on a draw.
const SAMPLES: u32 = 6;
/// Where the win is the objective, a certain one is worth this many spreads of the score.
const WIN_IN_SPREADS: f32 = 4.0;

struct Shared<G> {
    network: Arc<Network>,
    encoder: Box<dyn Encoder<G>>,
    constant_rows: Vec<u16>,
    unit: f32,
    /// `None` at a table for one.
    objective: Option<Objective>,
}

/// Predicts how a game will end, and what each move is worth. Evaluation allocates nothing, and
/// clones share the weights.
#[derive(Clone)]
pub struct NetworkEvaluator<G> {
    shared: Arc<Shared<G>>,
    inputs: Inputs,
    /// One for each seat, since a seat's view changes little from one call to the next.
    accumulators: Vec<Accumulator>,
}

impl<G: Tabletop> NetworkEvaluator<G> {
    /// An evaluator for `game`. The error says why the network does not fit it.
    pub fn new(
        network: Arc<Network>,
        encoder: Box<dyn Encoder<G>>,
        game: &G,
    ) -> Result<Self, String> {
        let header = &network.header;
        if header.game != G::NAME {
            let other = innsight_core::text::excerpt(&header.game);
            return Err(format!("it is a network for {other}, not for {}", G::NAME));
        }
        let rules = encoder.rules();
        if header.layout != encoder.layout() || header.usual_rules.len() != rules.len() {
            return Err(format!(
                "it has other inputs than {} has here; `innsight train` makes a new one",
                G::NAME
            ));
        }
        let constant_rows = header.constant_rows(&rules);
        let accumulator = Accumulator::new(&network.weights, &header.layout, &constant_rows);
        Ok(Self {
            inputs: Inputs::new(&header.layout),
            accumulators: vec![accumulator; game.seats()],
            shared: Arc::new(Shared {
                unit: encoder.unit(),
                objective: (game.seats() > 1).then(|| encoder.objective()),
                network,
                encoder,
                constant_rows,
            }),
        })
    }
}

impl<G: Game> NetworkEvaluator<G> {
    #[inline]
    fn outputs(&mut self, seat: usize) -> [f32; OUTPUTS] {
        let Network { header, weights } = &*self.shared.network;
        self.accumulators[seat].evaluate(weights, &header.layout, &self.inputs)
    }

    /// The forward pass on `self.inputs`. The win is worked out only `with_win`.
    #[inline]
    fn forward(&mut self, seat: usize, banked: &Banked, with_win: bool) -> Prediction {
        if let Some(win) = banked.settled {
            return Prediction { score: banked.own, rivals: banked.rivals, win };
        }
        let outputs = self.outputs(seat);
        let Shared { unit, objective, .. } = *self.shared;
        let mut prediction = Prediction::of_scores(&outputs, banked, unit, objective.is_none());
        if with_win && objective.is_some() {
            prediction.win = win_share(&outputs, (banked.own - banked.best_rival) / unit);
        }
        prediction
    }

    /// The final score and the share of the win that `seat` can expect, from what it sees.
    pub fn predict(&mut self, game: &G, state: &G::State, seat: usize) -> Prediction {
        let banked = self.shared.encoder.position(game, state, seat, &mut self.inputs);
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
            let banked =
                self.shared.encoder.after(game, state, seat, mv, &mut luck, &mut self.inputs);
            let prediction = self.forward(seat, &banked, with_win);
            let Some(samples) = luck.samples() else { return (prediction, Some(banked)) };
            sample += 1;
            mean = mean.towards(prediction, 1.0 / sample as f32);
            if sample == samples {
                return (mean, None);
            }
        }
    }

    /// Writes what each of `moves` is worth to the mover, in units of score: its final score when
    /// alone, and otherwise by the encoder's [`Objective`]. All moves meet the luck of `seed`.
    pub fn rate_moves(
        &mut self,
        game: &G,
        state: &G::State,
        moves: &[Move],
        seed: u64,
        ratings: &mut [f32],
    ) {
        let is_for_win = self.shared.objective == Some(Objective::Win);
        for (rating, &mv) in ratings.iter_mut().zip(moves) {
            let (prediction, _) = self.afterstate_value(game, state, mv, seed, is_for_win);
            *rating = match self.shared.objective {
                None => prediction.score,
                Some(Objective::Margin { rival_weight }) => {
                    prediction.score - rival_weight * prediction.rivals
                }
                Some(Objective::Win) => WIN_IN_SPREADS * self.shared.unit * prediction.win,
            };
        }
    }

    /// Encodes `state` into `self.inputs`.
    pub(super) fn encode(&mut self, game: &G, state: &G::State, seat: usize) -> Banked {
        self.shared.encoder.position(game, state, seat, &mut self.inputs)
    }

    /// Adds `self.inputs` to `samples`, and returns their index.
    pub(super) fn record(&self, samples: &mut Samples) -> usize {
        let parts = self.shared.network.header.layout.parts;
        samples.push(&self.shared.constant_rows, &self.inputs, parts)
    }

    /// The outputs that would have predicted `outcome` in a position with the score `banked`.
    pub(super) fn target(&self, banked: &Banked, outcome: Prediction) -> Target {
        let Shared { unit, objective, .. } = *self.shared;
        Target {
            own: (outcome.score - banked.own) / unit,
            rivals: (outcome.rivals - banked.rivals) / unit,
            win: outcome.win,
            margin: (banked.own - banked.best_rival) / unit,
            objective,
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
        // Each seat's view is optimistic, most likely since its rivals in training were
        // handicapped. Taking all views cancels that, where the mover's alone would swing as the
        // turn changes.
        let mut scores = [0.0; MAX_SEATS];
        let mut wins = [0.0; MAX_SEATS];
        if game.seats() == 2 {
            for seat in 0..2 {
                let prediction = self.predict(game, state, seat);
                scores[seat] += prediction.score / 2.0;
                scores[1 - seat] += prediction.rivals / 2.0;
                wins[seat] += prediction.win / 2.0;
                wins[1 - seat] += (1.0 - prediction.win) / 2.0;
            }
        } else {
            for seat in 0..game.seats() {
                let prediction = self.predict(game, state, seat);
                scores[seat] = prediction.score;
                wins[seat] = prediction.win.max(f32::EPSILON);
            }
            let total: f32 = wins.iter().sum();
            wins = wins.map(|win| win / total);
        }
        Outlook { scores, wins: Some(wins) }
    }

    fn rate(&mut self, game: &G, state: &G::State, moves: &[Move], ratings: &mut [f32]) {
        self.rate_moves(game, state, moves, 0, ratings);
    }
}
