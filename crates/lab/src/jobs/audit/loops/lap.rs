//! Recognises a lap: some moves that one player can repeat for ever, and gains by.
//!
//! The player follows a fixed order of preference, so a loop shows as moves that repeat. They are a lap
//! if nothing that the player sees is less after them than before, so that nothing can run out.

use innsight_core::game::{Move, Moves, Rng};
use innsight_engine::erased::{GameState, Reading};

const MAX_LAP: usize = 24;
/// A lap must have been played so often in a row.
const REPEATS: usize = 4;
/// The moves are searched for a lap at every so many, until there are `MAX_MOVES`.
const CHECKED_EVERY: usize = 32;
const MAX_MOVES: usize = 160;

/// A player that makes the first legal move of its list.
#[derive(Clone)]
pub(super) struct Policy {
    pub(super) preferred: Vec<Move>,
    /// The moves that end its round. Where one is legal and no preferred one, it has stopped.
    pub(super) leaving: Vec<Move>,
}

#[derive(Clone)]
pub(super) struct Lap {
    pub(super) moves: Vec<Move>,
    pub(super) points: i32,
    /// Each other quantity that a lap raises, and by how much.
    pub(super) gains: Vec<(String, i32)>,
}

/// The legal moves of `state` after which the same player no longer acts in the same round.
pub(super) fn leaving(state: &dyn GameState) -> Vec<Move> {
    let mut moves = state.legal().to_vec();
    moves.retain(|&mv| {
        let mut after = state.copy();
        after.play(mv);
        (after.to_move(), after.round()) != (state.to_move(), state.round())
    });
    moves
}

/// The length of the shortest run with which `made` ends `REPEATS` times.
fn period(made: &[Move]) -> Option<usize> {
    (1..=MAX_LAP.min(made.len() / REPEATS)).find(|&length| {
        let tail = &made[made.len() - REPEATS * length..];
        tail[length..] == tail[..tail.len() - length]
    })
}

impl Policy {
    pub(super) fn choose(&self, legal: &[Move]) -> Option<Move> {
        let preferred = self.preferred.iter().find(|mv| legal.contains(mv));
        let is_midway = !self.leaving.iter().any(|mv| legal.contains(mv));
        preferred.or(legal.first().filter(|_| is_midway)).copied()
    }

    /// Makes one move for `seat`, unless it has stopped.
    fn step(
        &self,
        state: &mut dyn GameState,
        seat: usize,
        legal: &mut Moves,
        rng: &mut Rng,
    ) -> Option<Move> {
        if state.to_move() != Some(seat) {
            return None;
        }
        state.moves(legal);
        let mv = self.choose(legal)?;
        state.step(mv, rng);
        Some(mv)
    }

    /// The lap that the seat to move falls into from `state`, if it does.
    pub(super) fn lap(&self, mut state: Box<dyn GameState>, rng: &mut Rng) -> Option<Lap> {
        let (seat, round) = (state.to_move()?, state.round());
        let (mut made, mut legal) = (Vec::new(), Moves::new());
        while made.len() < MAX_MOVES && state.round() == round {
            made.push(self.step(&mut *state, seat, &mut legal, rng)?);
            if made.len().is_multiple_of(CHECKED_EVERY)
                && let Some(length) = period(&made)
                && let Some(lap) = self.checked(&*state, &made[made.len() - length..], rng)
            {
                return Some(lap);
            }
        }
        None
    }

    /// `moves` as a lap, if they go on repeating from `start`, use nothing up and gain something.
    fn checked(&self, start: &dyn GameState, moves: &[Move], rng: &mut Rng) -> Option<Lap> {
        let seat = start.to_move()?;
        let (mut state, mut legal) = (start.copy(), Moves::new());
        let mut before = state.copy();
        for _ in 0..REPEATS {
            before = state.copy();
            for &mv in moves {
                self.step(&mut *state, seat, &mut legal, rng).filter(|&made| made == mv)?;
            }
            let (earlier, later) = (before.feature_values(seat), state.feature_values(seat));
            if earlier.iter().zip(later).any(|(&earlier, later)| later < earlier) {
                return None;
            }
        }
        let readings = before.tools().readings(seat).into_iter().zip(state.tools().readings(seat));
        let rises =
            readings.map(|(Reading { name, value, .. }, later)| (name, later.value - value));
        let gains: Vec<_> = rises.filter(|(name, rise)| *rise > 0 && name != "score").collect();
        let points = state.score(seat) - before.score(seat);
        let is_endless =
            state.round() == start.round() && !reaches_an_end(&*state, self, seat, moves, rng);
        (points >= 0 && (points > 0 || !gains.is_empty()) && is_endless).then(|| Lap {
            moves: moves.into(),
            points,
            gains,
        })
    }
}

/// Whether many more laps come to a stop before any limit of the model does. A run of luck stops, and
/// so does a pile that fills up.
fn reaches_an_end(
    start: &dyn GameState,
    policy: &Policy,
    seat: usize,
    moves: &[Move],
    rng: &mut Rng,
) -> bool {
    const LAPS: usize = 300;
    let mut state = start.copy();
    state.reseed(rng.below(u32::MAX).into());
    for &mv in moves.iter().cycle().take(LAPS * moves.len()) {
        let is_possible =
            state.to_move() == Some(seat) && policy.choose(&state.legal()) == Some(mv);
        if !is_possible {
            // The model may report its limit only as the player gives up.
            let forced = state.legal().first().copied();
            forced.into_iter().for_each(|mv| state.play(mv));
            return state.limits_met(seat).is_empty();
        }
        state.play(mv);
    }
    false
}
