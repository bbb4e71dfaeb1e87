//! A network at work on one game.

use std::sync::Arc;

use super::file::Network;
use super::forecast::{Forecast, win_share};
use super::inputs::{Encoder, Goal, Held, Inputs, Strata};
use super::samples::{Samples, Target};
use super::weights::{Accumulator, OUTPUTS};
use crate::eval::{Evaluator, Outlook};
use crate::game::{Game, MAX_SEATS, Move, Tabletop};

/// A move whose draws the encoder does not leave open is tried with at most this many outcomes.
const SAMPLES: u32 = 6;
/// Where the win is the goal, a sure one is worth this many spreads of the score.
const WIN_IN_SPREADS: f32 = 4.0;

struct Shared<G> {
    network: Arc<Network>,
    encoder: Box<dyn Encoder<G>>,
    constant_rows: Vec<u16>,
    unit: f32,
    /// `None` at a table for one.
    goal: Option<Goal>,
}

/// Tells how a game will end, and what each move is worth. Only a clone allocates, and little.
#[derive(Clone)]
pub(crate) struct Judge<G> {
    shared: Arc<Shared<G>>,
    inputs: Inputs,
    /// One for each seat, since a seat's view changes little from one call to the next.
    accumulators: Vec<Accumulator>,
}

impl<G: Tabletop> Judge<G> {
    /// Says what is wrong if the network was made for something else.
    pub(crate) fn new(
        network: Arc<Network>,
        encoder: Box<dyn Encoder<G>>,
        game: &G,
    ) -> Result<Self, String> {
        let header = &network.header;
        if header.game != G::NAME {
            let other = crate::text::excerpt(&header.game);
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
                goal: (game.seats() > 1).then(|| encoder.goal()),
                network,
                encoder,
                constant_rows,
            }),
        })
    }
}

impl<G: Game> Judge<G> {
    #[inline]
    fn outputs(&mut self, seat: usize) -> [f32; OUTPUTS] {
        let Network { header, weights } = &*self.shared.network;
        self.accumulators[seat].evaluate(weights, &header.layout, &self.inputs)
    }

    /// The forecast for the inputs at hand. Its win is right only `with_win`.
    #[inline]
    fn read(&mut self, seat: usize, held: &Held, with_win: bool) -> Forecast {
        if let Some(win) = held.settled {
            return Forecast { score: held.own, rivals: held.rivals, win };
        }
        let outputs = self.outputs(seat);
        let Shared { unit, goal, .. } = *self.shared;
        let mut forecast = Forecast::of_scores(&outputs, held, unit, goal.is_none());
        if with_win && goal.is_some() {
            forecast.win = win_share(&outputs, (held.own - held.best_rival) / unit);
        }
        forecast
    }

    /// The final score and the share of the win that `seat` can expect, from what it sees.
    pub(crate) fn forecast(&mut self, game: &G, state: &G::State, seat: usize) -> Forecast {
        let held = self.shared.encoder.position(game, state, seat, &mut self.inputs);
        self.read(seat, &held, true)
    }

    /// The mover's forecast after `mv`. Unless that is a mean over samples of its draws, the
    /// inputs are left at hand, and what is held is returned too.
    #[inline]
    pub(super) fn look_ahead(
        &mut self,
        game: &G,
        state: &G::State,
        mv: Move,
        seed: u64,
        with_win: bool,
    ) -> (Forecast, Option<Held>) {
        let seat = game.to_move(state).unwrap_or(0);
        let mut mean = Forecast::default();
        let mut sample = 0;
        loop {
            let mut luck = Strata::new(seed, sample, SAMPLES);
            let held =
                self.shared.encoder.after(game, state, seat, mv, &mut luck, &mut self.inputs);
            let forecast = self.read(seat, &held, with_win);
            let Some(samples) = luck.samples() else { return (forecast, Some(held)) };
            sample += 1;
            mean = mean.towards(forecast, 1.0 / sample as f32);
            if sample == samples {
                return (mean, None);
            }
        }
    }

    /// Writes what each of `moves` is worth to the mover, in units of score: its final score when
    /// alone, and otherwise by the encoder's [`Goal`]. All moves meet the luck of `seed`.
    pub(crate) fn rate_moves(
        &mut self,
        game: &G,
        state: &G::State,
        moves: &[Move],
        seed: u64,
        ratings: &mut [f32],
    ) {
        let is_for_win = self.shared.goal == Some(Goal::Win);
        for (rating, &mv) in ratings.iter_mut().zip(moves) {
            let (forecast, _) = self.look_ahead(game, state, mv, seed, is_for_win);
            *rating = match self.shared.goal {
                None => forecast.score,
                Some(Goal::Lead { spite }) => forecast.score - spite * forecast.rivals,
                Some(Goal::Win) => WIN_IN_SPREADS * self.shared.unit * forecast.win,
            };
        }
    }

    /// Puts the inputs of `state` at hand.
    pub(super) fn look_at(&mut self, game: &G, state: &G::State, seat: usize) -> Held {
        self.shared.encoder.position(game, state, seat, &mut self.inputs)
    }

    /// Adds the inputs at hand to `samples`, and returns their index.
    pub(super) fn record(&self, samples: &mut Samples) -> usize {
        let parts = self.shared.network.header.layout.parts;
        samples.push(&self.shared.constant_rows, &self.inputs, parts)
    }

    /// The outputs that would have foretold `outcome` for a position in which `held` was in hand.
    pub(super) fn target(&self, held: &Held, outcome: Forecast) -> Target {
        let Shared { unit, goal, .. } = *self.shared;
        Target {
            own: (outcome.score - held.own) / unit,
            rivals: (outcome.rivals - held.rivals) / unit,
            win: outcome.win,
            margin: (held.own - held.best_rival) / unit,
            goal,
        }
    }
}

impl<G: Game> Evaluator<G> for Judge<G> {
    fn value(&mut self, game: &G, state: &G::State, seat: usize) -> f32 {
        self.forecast(game, state, seat).score
    }

    fn evaluate(&mut self, game: &G, state: &G::State) -> Outlook {
        if game.to_move(state).is_none() {
            return Outlook::at_end(game, state);
        }
        // Each seat's view flatters it, most likely since its rivals in training were handicapped.
        // Taking all views cancels that, where the mover's alone would swing as the turn changes.
        let mut scores = [0.0; MAX_SEATS];
        let mut wins = [0.0; MAX_SEATS];
        if game.seats() == 2 {
            for seat in 0..2 {
                let forecast = self.forecast(game, state, seat);
                scores[seat] += forecast.score / 2.0;
                scores[1 - seat] += forecast.rivals / 2.0;
                wins[seat] += forecast.win / 2.0;
                wins[1 - seat] += (1.0 - forecast.win) / 2.0;
            }
        } else {
            for seat in 0..game.seats() {
                let forecast = self.forecast(game, state, seat);
                scores[seat] = forecast.score;
                wins[seat] = forecast.win.max(f32::EPSILON);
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
