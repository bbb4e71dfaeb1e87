//! One rollout from one move.

use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::game::{Measure, Move, Rng, derive_seed};
use serde::Serialize;

use super::{Method, Question};
use crate::bots::{Forfeit, Judgement};
use crate::erased::{BotFactory, GameState, Player};
use crate::eval::Outlook;
use crate::game_loop::Halt;
use crate::session::Session;

/// The decisions after which a rollout is truncated and evaluated, if the bot has a static
/// evaluation. Stopping there leaves out the noise of all later luck.
pub const LOOK_AHEAD: usize = 16;
/// One rollout in this many goes on to the end all the same, to see where the score comes from.
const FULL_ROLLOUT_PERIOD: u64 = 6;

/// What one seat can expect.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Estimate {
    /// Its final score.
    pub score: f64,
    /// Its share of the win.
    pub win: f64,
}

impl Estimate {
    fn by_seat(outlook: &Outlook, seats: usize) -> Vec<Self> {
        let wins = outlook.wins.unwrap_or_default();
        (0..seats)
            .map(|seat| Self { score: outlook.scores[seat].into(), win: wins[seat].into() })
            .collect()
    }
}

/// What one rollout found.
#[derive(Debug, Clone, Default)]
pub(super) struct Sample {
    pub(super) estimate: Estimate,
    /// The score less the best rival's.
    pub(super) margin: f64,
    /// The final score by source. Empty if the game was not played to its end.
    pub(super) sources: Vec<f64>,
    /// The same for the rivals together.
    pub(super) rival_sources: Vec<f64>,
    /// The moves that followed the move, and the first of them if it was a rival's.
    pub(super) later_moves: usize,
    pub(super) answer: Option<Move>,
    /// The playouts that it stands for: those of its search, or one.
    pub(super) playouts: u64,
    /// The positions that the bot evaluated for it.
    pub(super) positions: u64,
}

/// A determinisation of `table` for the seat to move, after `mv`. With the same `seed`, every move
/// meets the same cards and luck (common random numbers).
pub(super) fn future(table: &dyn GameState, mv: Move, seed: u64) -> Session {
    let mut state = table.without_events();
    state.determinise(table.to_move().unwrap_or(0), &mut Rng::new(!seed));
    state.reseed(seed);
    state.play(mv);
    Session::new(state)
}

/// The score of `seat` by source. What came before the decision is missing alike from every future.
pub(super) fn sources(state: &dyn GameState, seat: usize) -> Vec<f64> {
    let game = state.kind();
    let measures = state.measures(seat);
    let mut sources = Vec::new();
    for (column, _) in game.sources() {
        let index = game.measures().iter().position(|name| name == column);
        sources.push(match index.and_then(|index| measures.get(index)) {
            Some(&Measure::Count(count)) => count.into(),
            _ => 0.0,
        });
    }
    sources
}

/// Why a rollout stops before the game ends.
enum Pause {
    Evaluated,
    Interrupted,
    Forfeit(Forfeit),
}

/// Makes the rollouts for one question.
pub(super) struct Sampler<'a> {
    worlds: &'a [Box<dyn GameState>],
    bot: &'a BotFactory,
    pub(super) method: Method,
    seed: u64,
    stop: &'a AtomicBool,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(
        worlds: &'a [Box<dyn GameState>],
        bot: &'a BotFactory,
        question: &Question<'a>,
    ) -> Self {
        let method = match bot.judgement() {
            Judgement::None => Method::PlayOut,
            Judgement::Static => Method::LookAhead,
            Judgement::Search => Method::Search,
        };
        Self { worlds, bot, method, seed: question.seed, stop: question.stop }
    }

    /// One whose rollouts are whole games, whatever `bot` can judge.
    pub(super) fn to_the_end(
        worlds: &'a [Box<dyn GameState>],
        bot: &'a BotFactory,
        seed: u64,
        stop: &'a AtomicBool,
    ) -> Self {
        Self { worlds, bot, method: Method::PlayOut, seed, stop }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Rollout number `n` from `mv`. One that is interrupted is worth nothing.
    pub(super) fn sample(&self, mv: Move, n: u64) -> Result<Sample, Forfeit> {
        let table = &*self.worlds[n as usize % self.worlds.len()];
        let own = table.to_move().unwrap_or(0);
        let seed = derive_seed(self.seed, n);
        let evaluated_at = match self.method {
            Method::Search => Some(0),
            Method::LookAhead => Some(LOOK_AHEAD),
            Method::PlayOut | Method::Solved => None,
        };
        let plays_to_end = self.method == Method::LookAhead
            && !table.kind().sources().is_empty()
            && n % FULL_ROLLOUT_PERIOD == FULL_ROLLOUT_PERIOD - 1;

        let mut session = future(table, mv, seed);
        let mut players: Vec<Player> = (0..table.seats()).map(|_| self.bot.player(0)).collect();
        let mut sample = Sample { playouts: 1, positions: 1, ..Sample::default() };
        let mut outlook = None;
        let mut decisions = 0..;
        let halt = session.run(|session, seat, legal| {
            if self.is_stopped() {
                return Err(Pause::Interrupted);
            }
            let decision = decisions.next().unwrap_or_default();
            let (player, state) = (&mut players[seat], session.state());
            // Each decision has luck of its own, so that futures that drift apart stay paired.
            // The seed is inverted, since the dice take their streams from the plain one.
            let mut rng = Rng::new(derive_seed(!seed, decision as u64));
            if evaluated_at == Some(decision) {
                player.rng = rng.clone();
                let analysis = player.analyse(state, self.stop).map_err(Pause::Forfeit)?;
                let searched: u64 = analysis.visits.iter().map(|&(_, n)| u64::from(n)).sum();
                sample.playouts = searched.max(1);
                sample.positions += searched;
                outlook = analysis.outlook;
                if outlook.is_some() && !plays_to_end {
                    return Err(Pause::Evaluated);
                }
                // The move is chosen in the next determinisation, not in the one that was
                // evaluated.
                state.without_events().determinise(seat, &mut rng);
            }
            sample.positions += legal.len() as u64;
            player.rng = rng;
            player.choose(state, self.stop).map_err(Pause::Forfeit)
        });
        match halt {
            Err(Pause::Forfeit(forfeit)) => return Err(forfeit),
            Ok(Halt::Illegal { .. }) => return Err(Forfeit("illegal move".into())),
            Ok(_) | Err(Pause::Evaluated | Pause::Interrupted) => {}
        }
        sample.later_moves = session.record().plies().count();
        let first = session.record().plies().next();
        sample.answer = first.filter(|ply| ply.seat != own).map(|ply| ply.mv);

        // Games that happen to end early would be a biased sample of all endings.
        if plays_to_end || self.method == Method::PlayOut {
            sample.sources = sources(session.state(), own);
        }
        if self.method == Method::PlayOut {
            sample.rival_sources = vec![0.0; sample.sources.len()];
            for rival in (0..table.seats()).filter(|&seat| seat != own) {
                let theirs = sources(session.state(), rival);
                sample.rival_sources.iter_mut().zip(theirs).for_each(|(sum, more)| *sum += more);
            }
        }
        let outlook = outlook.unwrap_or_else(|| session.state().outlook_at_end());
        let mut estimates = Estimate::by_seat(&outlook, table.seats());
        sample.estimate = estimates.remove(own);
        let best_rival = estimates.iter().map(|rival| rival.score).reduce(f64::max);
        sample.margin = sample.estimate.score - best_rival.unwrap_or(0.0);
        Ok(sample)
    }
}

/// What `bot` expects for each seat, from what the seat to move sees. `None` if it has no opinion.
pub fn prospects(
    table: &dyn GameState,
    bot: &BotFactory,
    seed: u64,
    stop: &AtomicBool,
) -> Option<Vec<Estimate>> {
    if table.to_move().is_none() {
        return Some(Estimate::by_seat(&table.outlook_at_end(), table.seats()));
    }
    if bot.judgement() == Judgement::None {
        return None;
    }
    let outlook = bot.player(seed).analyse(table, stop).ok()?.outlook?;
    Some(Estimate::by_seat(&outlook, table.seats()))
}
