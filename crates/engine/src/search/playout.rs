//! Playing on from a leaf, and what the result is worth to each seat.

use arrayvec::ArrayVec;
use innsight_core::game::{
    Dice, Game, MAX_MOVES, MAX_PLAYOUT, MAX_SEATS, Move, Moves, Rng, best_move, fastest, win_shares,
};

use super::settings::{Playout, Settings};
use crate::eval::{Evaluator, Outlook};

/// Keeps a wild evaluation from overflowing the sums. It is in units of the spread of scores.
const MAX_MARGIN: f32 = 1000.0;

/// What a margin of one spread adds to the reward.
pub(super) const REWARD_PER_SPREAD: f32 = 0.25;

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
    match (settings.playout, settings.horizon.0, settings.cutoff.0) {
        (Playout::Random, None, None) => game.play_out(state, rng),
        _ => play_on(game, evaluator, state, round, settings, (dice, rng), |_, _| {}),
    }
}

/// [`playout`], which tells `note` the seat and the move of each decision.
#[inline(always)]
pub(super) fn play_on<G: Game>(
    game: &G,
    evaluator: &mut impl Evaluator<G>,
    state: &mut G::State,
    round: u32,
    settings: &Settings,
    (dice, rng): (&mut Dice, &mut Rng),
    mut note: impl FnMut(usize, Move),
) {
    let Settings { playout, horizon, cutoff, .. } = *settings;
    if playout == Playout::None {
        return;
    }
    let last_round = horizon.0.map_or(u32::MAX, |rounds| round + rounds - 1);
    fastest(
        #[inline(always)]
        |_| {
            let mut moves = Moves::new();
            let mut ratings = ArrayVec::<f32, MAX_MOVES>::new();
            for _ in 0..cutoff.0.unwrap_or(MAX_PLAYOUT) {
                let Some(seat) = game.to_move(state) else { break };
                if game.round(state) > last_round {
                    break;
                }
                moves.clear();
                game.moves(state, &mut moves);
                let mv = if moves.len() == 1 || playout == Playout::Random {
                    moves[rng.below(moves.len() as u32) as usize]
                } else {
                    ratings.clear();
                    ratings.extend(moves.iter().map(|_| 0.0));
                    evaluator.rate(game, state, &moves, &mut ratings);
                    best_move(&moves, &ratings, rng)
                };
                if moves.len() > 1 {
                    note(seat, mv);
                }
                game.step(state, mv, dice);
            }
        },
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

/// The margin of `seat` over its best rival, in spreads of the scores, and its share of the win.
/// Without a prediction of the win, a sigmoid of the margin stands for it.
#[inline(always)]
pub(super) fn margin_and_win(
    outlook: &Outlook,
    seats: usize,
    seat: usize,
    spread: f32,
) -> (f32, f32) {
    let rivals = (0..seats).filter(|&other| other != seat);
    let best_rival = rivals.map(|other| outlook.scores[other]).reduce(f32::max).unwrap_or(0.0);
    let margin = ((outlook.scores[seat] - best_rival) / spread).clamp(-MAX_MARGIN, MAX_MARGIN);
    let win = match outlook.wins {
        Some(wins) => wins[seat],
        None => 0.5 + 0.5 * margin / (1.0 + margin * margin).sqrt(),
    };
    (margin, win)
}

/// Each seat's reward: its share of the win, its margin over its best rival, or a blend. A game
/// that is not over is valued by the evaluator, and a lone seat always plays for its score.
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
    if settings.margin_weight(game.seats()) == 0.0 && game.to_move(state).is_none() {
        return win_shares(game, state);
    }
    let outlook = evaluate_leaf(game, evaluator, state);
    rewards_of(&outlook, game.seats(), evaluator.spread(game), settings)
}

/// [`rewards`] for an `outlook`.
#[inline(always)]
pub(super) fn rewards_of(
    outlook: &Outlook,
    seats: usize,
    spread: f32,
    settings: &Settings,
) -> [f32; MAX_SEATS] {
    let weight = settings.margin_weight(seats);
    let mut rewards = [0.0; MAX_SEATS];
    for (seat, reward) in rewards.iter_mut().enumerate().take(seats) {
        let (margin, win) = margin_and_win(outlook, seats, seat, spread);
        *reward = (1.0 - weight) * win + weight * (0.5 + REWARD_PER_SPREAD * margin);
    }
    rewards
}
