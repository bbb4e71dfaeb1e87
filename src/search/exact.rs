//! Expectimax over every move and every draw, for endgames that are small enough.

use rustc_hash::FxHashMap;

use crate::game::{Draw, Game, Luck, MAX_SEATS, Move, win_shares};

/// What each seat can expect when every seat plays for its own score.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Value {
    pub(crate) score: [f64; MAX_SEATS],
    pub(crate) win: [f64; MAX_SEATS],
}

/// A [`Luck`] that goes through every outcome of one move, like an odometer.
#[derive(Default)]
struct Script {
    /// For each draw so far, the outcomes still to try, with the present one last.
    wheels: Vec<Vec<(usize, u32)>>,
    next: usize,
    chance: f64,
    /// One bit for each seat that missed a draw.
    blind: u8,
    /// Draws left in an unordered run, draws made in it, the last kind, and how often it came.
    run: (u32, u32, usize, u32),
}

impl Script {
    fn rewind(&mut self) {
        (self.next, self.chance, self.blind, self.run) = (0, 1.0, 0, (0, 0, 0, 0));
    }

    fn advance(&mut self) -> bool {
        while let Some(wheel) = self.wheels.last_mut() {
            wheel.pop();
            if !wheel.is_empty() {
                return true;
            }
            self.wheels.pop();
        }
        false
    }
}

impl Luck for Script {
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let (left, made, last, repeats) = self.run;
        if self.next == self.wheels.len() {
            // An unordered run is tried in rising order of kinds only.
            let mut kinds: Vec<usize> =
                (0..total).map(&kind_of).filter(|&k| left == 0 || k >= last).collect();
            kinds.sort_unstable();
            let wheel: Vec<_> =
                kinds.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)).collect();
            self.wheels.push(if wheel.is_empty() { vec![(kind_of(0), 0)] } else { wheel });
        }
        let (kind, ways) = self.wheels[self.next].last().copied().unwrap_or_default();
        self.next += 1;
        self.chance *= f64::from(ways) / f64::from(total);
        if left > 0 {
            // It stands for all its orders, whose number is a multinomial coefficient.
            let repeats = if kind == last { repeats + 1 } else { 1 };
            self.chance *= f64::from(made + 1) / f64::from(repeats);
            self.run = (left - 1, made + 1, kind, repeats);
        }
        self.blind |=
            (0..MAX_SEATS).fold(0, |mask, seat| mask | u8::from(!from.is_seen_by(seat)) << seat);
        kind
    }

    fn unordered(&mut self, draws: u32) {
        self.run = (draws, 0, 0, 0);
    }
}

const MAX_DEPTH: usize = 100;

pub(crate) struct Solver<'a, G: Game> {
    game: &'a G,
    known: FxHashMap<(G::State, u8), Value>,
    /// The moves that it may still play before it gives up.
    work: u64,
}

impl<'a, G: Game> Solver<'a, G> {
    pub(crate) fn new(game: &'a G, work: u64) -> Self {
        Self { game, known: FxHashMap::default(), work }
    }

    /// The value of playing `mv`. `None` if that is too much work, or if a seat would have to
    /// choose without having seen an earlier draw: expectimax would let it peek.
    pub(crate) fn solve(&mut self, state: &G::State, mv: Move) -> Option<Value> {
        self.after(state, mv, 0, 0)
    }

    fn after(&mut self, state: &G::State, mv: Move, blind: u8, depth: usize) -> Option<Value> {
        let (mut script, mut mean) = (Script::default(), Value::default());
        loop {
            self.work = self.work.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
            let mut next = *state;
            script.rewind();
            self.game.step(&mut next, mv, &mut script);
            if script.chance > 0.0 {
                let value = self.value(&next, blind | script.blind, depth + 1)?;
                for seat in 0..self.game.seats() {
                    mean.score[seat] += script.chance * value.score[seat];
                    mean.win[seat] += script.chance * value.win[seat];
                }
            }
            if !script.advance() {
                return Some(mean);
            }
        }
    }

    fn value(&mut self, state: &G::State, blind: u8, depth: usize) -> Option<Value> {
        let game = self.game;
        let Some(seat) = game.to_move(state) else {
            let score =
                |seat| if seat < game.seats() { game.score(state, seat).into() } else { 0.0 };
            return Some(Value {
                score: std::array::from_fn(score),
                win: win_shares(game, state).map(f64::from),
            });
        };
        if let Some(&value) = self.known.get(&(*state, blind)) {
            return Some(value);
        }
        let moves = game.legal(state);
        if moves.len() > 1 && blind >> seat & 1 == 1 {
            return None;
        }
        let mut best: Option<Value> = None;
        for &mv in &moves {
            let value = self.after(state, mv, blind, depth)?;
            best = Some(best.filter(|best| best.score[seat] >= value.score[seat]).unwrap_or(value));
        }
        self.known.insert((*state, blind), best?);
        best
    }
}
