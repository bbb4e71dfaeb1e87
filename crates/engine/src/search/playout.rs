//! Playing on from a leaf, and what the result is worth to each seat.

use innsight_core::game::{Dice, Game, MAX_SEATS, Rng, fastest, win_shares};

use super::settings::{Playout, Settings};
use crate::eval::{Evaluator, Outlook, Policy, roll_out};

/// Keeps a wild evaluation from overflowing the sums. It is in units of the spread of scores.
const MAX_LEAD: f32 = 1000.0;

/// Plays until the game ends or the settings cut it off. `round` is the round at the root.
#[inline(always)]
pub(super) fn playout<G: Game>(
    game: &G,
    evaluator: &mut impl Evaluator<G>,
    state: &mut G::State,
    round: u32,
    settings: &Settings,
    dice: &mut Dice,
    rng: &mut Rng,
) {
    let policy = match settings.playout {
        Playout::Random => Policy::Random,
        Playout::Heuristic => Policy::BestRated,
        Playout::None => return,
    };
    if policy == Policy::Random && settings.horizon.0.is_none() && settings.cutoff.0.is_none() {
        return game.play_out(state, rng);
    }
    let last_round = settings.horizon.0.map_or(u32::MAX, |rounds| round + rounds - 1);
    let most = settings.cutoff.0.unwrap_or(u32::MAX);
    let go_on = |state: &G::State, played| played < most && game.round(state) <= last_round;
    fastest(
        #[inline(always)]
        |_| roll_out(game, evaluator, policy, state, dice, rng, go_on),
    );
}

/// What each seat can expect from a leaf.
#[inline(always)]
pub(super) fn evaluate_leaf<G: Game>(
    game: &G,
    evaluator: &mut impl Evaluator<G>,
    state: &G::State,
) -> Outlook {
    match game.to_move(state) {
        Some(_) => evaluator.evaluate(game, state),
        None => Outlook::at_end(game, state),
    }
}

/// The lead of `seat` over its best rival, in spreads of the scores, and its share of the win.
/// Without a prediction of the win, the lead stands for it.
#[inline(always)]
pub(super) fn lead_and_win(
    outlook: &Outlook,
    seats: usize,
    seat: usize,
    spread: f32,
) -> (f32, f32) {
    let rivals = (0..seats).filter(|&other| other != seat);
    let best_rival = rivals.map(|other| outlook.scores[other]).reduce(f32::max).unwrap_or(0.0);
    let lead = ((outlook.scores[seat] - best_rival) / spread).clamp(-MAX_LEAD, MAX_LEAD);
    let win = match outlook.wins {
        Some(wins) => wins[seat],
        None => 0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt(),
    };
    (lead, win)
}

/// Each seat's reward: its share of the win, its margin over its best rival, or a blend. A game
/// that is not over is judged by the evaluator, and a lone seat always plays for its score.
///
/// The win lies between 0 and 1. The margin counts 0.5 for a level game and 0.25 more for each
/// spread of scores, so it has no bounds.
#[inline(always)]
pub(super) fn rewards<G: Game>(
    game: &G,
    evaluator: &mut impl Evaluator<G>,
    state: &G::State,
    settings: &Settings,
) -> [f32; MAX_SEATS] {
    let seats = game.seats();
    let weight = if seats == 1 { 1.0 } else { settings.margin_weight() };
    if weight == 0.0 && game.to_move(state).is_none() {
        return win_shares(game, state);
    }
    let outlook = evaluate_leaf(game, evaluator, state);
    let mut rewards = [0.0; MAX_SEATS];
    for (seat, reward) in rewards.iter_mut().enumerate().take(seats) {
        let (lead, win) = lead_and_win(&outlook, seats, seat, evaluator.spread(game));
        *reward = (1.0 - weight) * win + weight * (0.5 + 0.25 * lead);
    }
    rewards
}
