//! One look ahead from one move.

use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::{Method, Question};
use crate::bots::{Bot, Factory, Forfeit, Turn};
use crate::eval::Outlook;
use crate::game::{Dice, Game, Measure, Move, Rng, Tabletop, View, derive_seed};

/// The decisions after which a bot that can judge a position is asked to. Stopping there leaves
/// out the noise of all later luck.
pub(crate) const LOOK_AHEAD: usize = 16;
/// One look in this many goes on to the end all the same, to see where the score comes from.
const TO_THE_END: u64 = 6;
/// Bots that never end a game are stopped here.
const MOST_DECISIONS: usize = 10_000;

/// What one seat can expect.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub(crate) score: f64,
    pub(crate) win: f64,
}

impl Estimate {
    fn of(outlook: &Outlook, seat: usize) -> Self {
        Self {
            score: outlook.scores[seat].into(),
            win: outlook.wins.map_or(0.0, |wins| wins[seat].into()),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Sample {
    pub(super) estimate: Estimate,
    /// The score less the best rival's.
    pub(super) margin: f64,
    /// The final score by [`Tabletop::SOURCES`]. Empty if the game was not played to its end.
    pub(super) sources: Vec<f64>,
    /// The playouts that it stands for: those of its search, or one.
    pub(super) playouts: u64,
    /// The positions that the bot weighed for it.
    pub(super) positions: u64,
}

/// A game that is imagined from a view. Number `n` of every move meets the same cards and luck.
pub(super) struct Future<'a, G: Tabletop> {
    game: &'a G,
    pub(super) state: G::State,
    dice: Dice,
    events: Vec<G::Event>,
}

impl<'a, G: Tabletop> Future<'a, G> {
    pub(super) fn new(view: &View<'a, G>, seed: u64) -> Self {
        Self {
            game: view.game(),
            state: view.sample(&mut Rng::new(!seed)),
            dice: Dice::new(seed),
            events: Vec::new(),
        }
    }

    pub(super) fn play(&mut self, mv: Move) {
        self.game.play(&mut self.state, mv, &mut self.dice, &mut |event| self.events.push(event));
    }

    /// Plays the forced moves, and gives the seat with the next choice.
    pub(super) fn next_chooser(&mut self) -> Option<usize> {
        loop {
            let seat = self.game.to_move(&self.state)?;
            let [only] = self.game.legal(&self.state)[..] else { return Some(seat) };
            self.play(only);
        }
    }

    /// The score of `seat` by source. What came before the view is missing alike from every future.
    pub(super) fn sources(&self, seat: usize) -> Vec<f64> {
        let measures = self.game.measure(&self.state, &self.events, seat);
        let count = |&(column, _): &(&str, &str)| {
            let place = G::MEASURES.iter().position(|&name| name == column);
            match place.and_then(|place| measures.get(place)) {
                Some(&Measure::Count(count)) => count.into(),
                _ => 0.0,
            }
        };
        G::SOURCES.iter().map(count).collect()
    }
}

pub(super) struct Sampler<'a, G: Tabletop> {
    views: &'a [View<'a, G>],
    bot: &'a Factory<G>,
    pub(super) method: Method,
    seed: u64,
    pub(super) stop: &'a AtomicBool,
}

impl<'a, G: Tabletop> Sampler<'a, G> {
    /// Asks the bot about the position itself, to learn what it can do.
    pub(super) fn new(
        views: &'a [View<'a, G>],
        bot: &'a Factory<G>,
        question: &Question<'a>,
    ) -> Self {
        let Question { seed, stop, .. } = *question;
        let mut probe = bot();
        let method = match probe.foresee(&views[0], &mut Turn { rng: &mut Rng::new(seed), stop }) {
            None => Method::PlayOut,
            Some(_) if probe.visits().is_empty() => Method::LookAhead,
            Some(_) => Method::Search,
        };
        Self { views, bot, method, seed, stop }
    }

    /// Look number `n` ahead from `mv`.
    pub(super) fn sample(&self, mv: Move, n: u64) -> Result<Sample, Forfeit> {
        let view = &self.views[n as usize % self.views.len()];
        let game = view.game();
        let seed = derive_seed(self.seed, n);
        let mut future = Future::new(view, seed);
        future.play(mv);
        let mut bots: Vec<Box<dyn Bot<G>>> = (0..game.seats()).map(|_| (self.bot)()).collect();
        let mut sample = Sample { playouts: 1, positions: 1, ..Sample::default() };
        let judged_at = match self.method {
            Method::Search => Some(0),
            Method::LookAhead => Some(LOOK_AHEAD),
            Method::PlayOut | Method::Solved => None,
        };
        let goes_on = self.method == Method::LookAhead
            && !G::SOURCES.is_empty()
            && n % TO_THE_END == TO_THE_END - 1;
        let mut judged = None;
        for decision in 0..MOST_DECISIONS {
            let Some(seat) = future.next_chooser() else { break };
            let movers_view = View::new(game, &future.state, seat);
            // Each decision has luck of its own, so that futures that drift apart stay paired.
            let turn = &mut Turn {
                rng: &mut Rng::new(derive_seed(seed, decision as u64)),
                stop: self.stop,
            };
            if judged_at == Some(decision) {
                judged = bots[seat].foresee(&movers_view, turn);
                let searched: u64 =
                    bots[seat].visits().iter().map(|&(_, visits)| u64::from(visits)).sum();
                sample.playouts = searched.max(1);
                sample.positions += searched;
                if judged.is_some() && !goes_on {
                    break;
                }
            }
            let legal = movers_view.moves();
            let chosen = bots[seat].choose(&movers_view, turn)?;
            if !legal.contains(&chosen) {
                return Err(Forfeit("illegal move".into()));
            }
            sample.positions += legal.len() as u64;
            future.play(chosen);
        }
        // Games that happen to end early would be a biased sample of all endings.
        if goes_on || self.method == Method::PlayOut {
            sample.sources = future.sources(view.seat());
        }
        let outlook = judged.unwrap_or_else(|| Outlook::at_end(game, &future.state));
        sample.estimate = Estimate::of(&outlook, view.seat());
        let rivals = (0..game.seats()).filter(|&seat| seat != view.seat());
        let best_rival = rivals.map(|seat| outlook.scores[seat]).reduce(f32::max).unwrap_or(0.0);
        sample.margin = sample.estimate.score - f64::from(best_rival);
        Ok(sample)
    }
}

/// What `bot` expects for each seat from the full `state`, or `None` if it has no opinion.
pub(crate) fn foresee<G: Game>(
    game: &G,
    state: &G::State,
    bot: &mut dyn Bot<G>,
    seed: u64,
) -> Option<Vec<Estimate>> {
    let outlook = match game.to_move(state) {
        Some(seat) => {
            bot.foresee(&View::new(game, state, seat), &mut Turn::new(&mut Rng::new(seed)))?
        }
        None => Outlook::at_end(game, state),
    };
    Some((0..game.seats()).map(|seat| Estimate::of(&outlook, seat)).collect())
}
