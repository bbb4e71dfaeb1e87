//! Playing on from a leaf, and what the result is worth to each seat.

use arrayvec::ArrayVec;

use super::settings::{Playout, Settings};
use crate::game::{Dice, Game, MAX_MOVES, MAX_SEATS, Moves, Rng, best_move, win_shares};

/// Plays until the game ends or the settings cut it off. `round` is the round at the root.
#[inline(always)]
pub(super) fn playout<G: Game>(
    game: &G,
    state: &mut G::State,
    round: u32,
    settings: &Settings,
    dice: &mut Dice,
    rng: &mut Rng,
) {
    if settings.playout == Playout::Random && settings.horizon.or(settings.cutoff).is_none() {
        return game.play_out(state, rng);
    }
    let last_round = settings.horizon.map_or(u32::MAX, |rounds| round + rounds - 1);
    let most = settings.cutoff.unwrap_or(u32::MAX);
    let go_on = |state: &G::State, played| played < most && game.round(state) <= last_round;
    play(game, state, settings.playout, dice, rng, go_on);
}

/// Plays to the end, each seat taking its best-rated move. Returns the number of moves.
pub(crate) fn play_by_ratings<G: Game>(
    game: &G,
    state: &mut G::State,
    dice: &mut Dice,
    rng: &mut Rng,
) -> u32 {
    play(game, state, Playout::Heuristic, dice, rng, |_, _| true)
}

#[inline]
fn play<G: Game>(
    game: &G,
    state: &mut G::State,
    policy: Playout,
    dice: &mut Dice,
    rng: &mut Rng,
    go_on: impl Fn(&G::State, u32) -> bool,
) -> u32 {
    let (mut moves, mut ratings) = (Moves::new(), ArrayVec::<f32, MAX_MOVES>::new());
    let mut played = 0;
    while game.to_move(state).is_some() && go_on(state, played) {
        moves.clear();
        game.moves(state, &mut moves);
        let mv = if moves.len() == 1 || policy == Playout::Random {
            moves[rng.below(moves.len() as u32) as usize]
        } else {
            ratings.clear();
            ratings.extend(moves.iter().map(|_| 0.0));
            game.rate(state, &moves, &mut ratings);
            best_move(&moves, &ratings, rng)
        };
        game.step(state, mv, dice);
        played += 1;
    }
    played
}

/// Each seat's reward: its share of the win, its margin over its best rival, or a blend. A game
/// that was cut off is judged by its evaluation, and a lone seat always plays for its score.
#[inline(always)]
pub(super) fn rewards<G: Game>(
    game: &G,
    state: &G::State,
    settings: &Settings,
) -> [f32; MAX_SEATS] {
    let (seats, over) = (game.seats(), game.to_move(state).is_none());
    let weight = if seats == 1 { 1.0 } else { settings.margin };
    let wins = if over { win_shares(game, state) } else { [0.0; MAX_SEATS] };
    if over && weight == 0.0 {
        return wins;
    }
    let mut scores = [0.0; MAX_SEATS];
    for (seat, score) in scores.iter_mut().enumerate().take(seats) {
        *score = if over { game.score(state, seat) as f32 } else { game.evaluate(state, seat) };
    }
    let mut rewards = [0.0; MAX_SEATS];
    for seat in 0..seats {
        let rival =
            (0..seats).filter(|&other| other != seat).map(|other| scores[other]).reduce(f32::max);
        let lead = ((scores[seat] - rival.unwrap_or(0.0)) / game.spread()).clamp(-1000.0, 1000.0);
        let win = if over { wins[seat] } else { 0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt() };
        rewards[seat] = (1.0 - weight) * win + weight * (0.5 + 0.25 * lead);
    }
    rewards
}
