//! Expectimax over every move and every draw, for endgames that are small enough.

mod cyclic;
mod outcomes;

use std::time::Instant;

use innsight_core::game::{Game, MAX_SEATS, Metric, Move, View, win_shares};
use rustc_hash::FxHashMap;

use self::outcomes::outcomes;

/// Differences smaller than this are rounding.
pub(crate) const EPSILON: f64 = 1e-9;
/// A line this long is no endgame, unless the game goes round in circles.
const MAX_DEPTH: usize = 100;
/// Moves between two checks of the clock.
const CLOCK_PERIOD: u64 = 1024;

/// What each seat can expect when all play perfectly.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Value {
    /// The expected final scores, by seat.
    pub score: [f64; MAX_SEATS],
    /// The expected shares of the win, by seat.
    pub win: [f64; MAX_SEATS],
}

impl Value {
    fn at_end<G: Game>(game: &G, state: &G::State) -> Self {
        let score = |seat| if seat < game.seats() { game.score(state, seat).into() } else { 0.0 };
        Self { score: std::array::from_fn(score), win: win_shares(game, state).map(f64::from) }
    }

    fn add(&mut self, chance: f64, other: &Self) {
        for seat in 0..MAX_SEATS {
            self.score[seat] += chance * other.score[seat];
            self.win[seat] += chance * other.win[seat];
        }
    }

    /// Whether `seat` prefers it to `other`: by `metric`, and among equals by the other one.
    fn beats(&self, other: &Self, seat: usize, metric: Metric) -> bool {
        let win = self.win[seat] - other.win[seat];
        let score = self.score[seat] - other.score[seat];
        let (first, second) = match metric {
            Metric::Win => (win, score),
            Metric::Score => (score, win),
        };
        first > EPSILON || (first >= -EPSILON && second > EPSILON)
    }
}

/// Why a position has no exact value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unsolved {
    /// The [`Work`] ran out. More may be enough.
    OutOfWork,
    /// The game is far from its end, or comes back to earlier positions.
    TooDeep,
    /// A seat would have to choose without having seen a card, and expectimax would let it peek.
    Hidden,
}

/// A limit on the moves that the solver tries.
#[derive(Debug, Clone, Copy)]
pub struct Work {
    /// The moves that it may still try. Each outcome of a move's draws counts as one.
    pub moves: u64,
    /// When it must stop.
    pub deadline: Option<Instant>,
}

impl Work {
    /// So many moves, with no deadline.
    pub fn moves(moves: u64) -> Self {
        Self { moves, deadline: None }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.moves == 0 || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    fn spend(&mut self) -> Result<(), Unsolved> {
        if self.moves.is_multiple_of(CLOCK_PERIOD) && self.is_spent() {
            self.moves = 0;
        }
        self.moves = self.moves.checked_sub(1).ok_or(Unsolved::OutOfWork)?;
        Ok(())
    }
}

/// An exact solver: max^n expectimax with a transposition table.
///
/// ```
/// # use innsight_engine::game::example::Nim;
/// use innsight_engine::game::{Game, Metric, Move, Rng};
/// use innsight_engine::search::solver::{Solver, Unsolved, Work};
///
/// let game = Nim { stones: 10 };
/// let state = game.start(0, &mut Rng::new(1));
/// let mut solver = Solver::new(&game, Metric::Win, Work::moves(1_000));
/// assert_eq!(solver.solve(&state, Move(2))?.win[0], 1.0);
/// assert_eq!(solver.solve(&state, Move(1))?.win[0], 0.0);
/// # Ok::<(), Unsolved>(())
/// ```
pub struct Solver<'a, G: Game> {
    game: &'a G,
    /// What every seat plays for first.
    metric: Metric,
    /// The value and the best move, by position and by the seats that have missed a card.
    known: FxHashMap<(G::State, u8), (Value, Move)>,
    /// The work that it may still do.
    pub work: Work,
}

impl<'a, G: Game> Solver<'a, G> {
    /// A solver in which every seat plays for `metric`, and breaks ties by the other metric.
    pub fn new(game: &'a G, metric: Metric, work: Work) -> Self {
        Self { game, metric, known: FxHashMap::default(), work }
    }

    /// The value of playing `mv` in the full `state`. What is learned is kept for later calls.
    pub fn solve(&mut self, state: &G::State, mv: Move) -> Result<Value, Unsolved> {
        self.after(state, mv, self.blind_seats(state), 0)
    }

    /// The best move in a position on the best lines of one that was solved.
    pub fn best_move(&self, state: &G::State) -> Option<Move> {
        let mut blind_sets = 0..1 << self.game.seats();
        blind_sets.find_map(|blind| self.known.get(&(*state, blind))).map(|&(_, mv)| mv)
    }

    /// One bit for each seat that does not see all of `state`.
    fn blind_seats(&self, state: &G::State) -> u8 {
        let is_blind = |&seat: &usize| !View::new(self.game, state, seat).is_complete();
        (0..self.game.seats()).filter(is_blind).map(|seat| 1 << seat).sum()
    }

    fn after(
        &mut self,
        state: &G::State,
        mv: Move,
        blind: u8,
        depth: usize,
    ) -> Result<Value, Unsolved> {
        if depth >= MAX_DEPTH {
            return Err(Unsolved::TooDeep);
        }
        let mut mean = Value::default();
        for outcome in outcomes(self.game, *state, mv) {
            self.work.spend()?;
            if outcome.chance > 0.0 {
                let value = self.value(&outcome.state, blind | outcome.blind, depth + 1)?;
                mean.add(outcome.chance, &value);
            }
        }
        Ok(mean)
    }

    fn value(&mut self, state: &G::State, blind: u8, depth: usize) -> Result<Value, Unsolved> {
        let game = self.game;
        let Some(seat) = game.to_move(state) else { return Ok(Value::at_end(game, state)) };
        if let Some(&(value, _)) = self.known.get(&(*state, blind)) {
            return Ok(value);
        }
        let moves = self.ordered_moves(state);
        if moves.len() > 1 && blind >> seat & 1 == 1 {
            return Err(Unsolved::Hidden);
        }
        let mut best = (self.after(state, moves[0], blind, depth)?, moves[0]);
        for &mv in &moves[1..] {
            let has_top_score = |top| best.0.score[seat] >= f64::from(top) - EPSILON;
            if best.0.win[seat] >= 1.0 - EPSILON && G::TOP_SCORE.is_some_and(has_top_score) {
                break;
            }
            let value = self.after(state, mv, blind, depth)?;
            if value.beats(&best.0, seat, self.metric) {
                best = (value, mv);
            }
        }
        self.known.insert((*state, blind), best);
        Ok(best.0)
    }

    /// The legal moves. Their order matters only where a perfect result prunes the rest.
    fn ordered_moves(&self, state: &G::State) -> Vec<Move> {
        let moves = self.game.legal(state);
        if G::TOP_SCORE.is_none() {
            return moves.to_vec();
        }
        let mut ratings = vec![0.0; moves.len()];
        self.game.rate(state, &moves, &mut ratings);
        let mut rated: Vec<(Move, f32)> = moves.iter().copied().zip(ratings).collect();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        rated.into_iter().map(|(mv, _)| mv).collect()
    }
}
