//! What a game must provide: [`Game`] for the search, and [`Tabletop`] for everything around it.

mod bits;
mod cards;
mod constraint;
mod cpu;
#[doc(hidden)]
pub mod example;
mod luck;
mod move_parts;
mod quantity;
mod scene;
mod score_sheet;
mod tabletop;
mod view;

use std::fmt::Debug;
use std::hash::Hash;
use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
pub use bits::nth_one;
pub use cards::{CardInfo, Holding, Workbench};
pub use constraint::{Constraints, Mode};
pub use cpu::{Avx2, fastest};
pub use luck::{Dice, Draw, FastRng, Luck};
pub use move_parts::MoveParts;
pub use quantity::Quantity;
pub use scene::{Frame, Group, Panel, Piece, Scene, Shape, Tint};
pub use score_sheet::{ScoreLine, ScoreSheet};
use serde::{Deserialize, Serialize};
pub use tabletop::{Limit, Measure, Position, Table, Tabletop};
pub use view::{View, ViewAccessors};

pub use crate::random::{Rng, derive_seed, system_seed};

/// The most seats at any table.
pub const MAX_SEATS: usize = 5;

/// The most legal moves in any position.
pub const MAX_MOVES: usize = 512;

/// The most moves in a playout. One that is longer goes round in circles, and is valued as it
/// stands.
pub const MAX_PLAYOUT: u32 = 10_000;

/// A move: a small number whose meaning is the game's own.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Serialize, Deserialize,
)]
pub struct Move(pub u16);

/// What a seat plays for, or is judged by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// The final score.
    #[default]
    Score,
    /// The share of the win.
    Win,
}

impl Metric {
    /// Both metrics.
    pub const ALL: [Self; 2] = [Self::Score, Self::Win];
    /// Their names, in the same order.
    pub const NAMES: [&str; 2] = ["score", "win"];

    /// Its name in files and flags.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A list of moves on the stack.
pub type Moves = ArrayVec<Move, MAX_MOVES>;

/// The rules of a game at one table, compiled and ready to play.
///
/// All chance goes through a [`Luck`], and a step that needs no decision happens inside
/// [`play`](Game::play). No method here may allocate: the search calls them millions of times.
///
/// ```
/// use innsight_core::game::{Draw, Game, Luck, Move, Moves, Rng};
///
/// /// One player chooses a die of 4 or 6 sides, and scores its roll.
/// #[derive(Clone)]
/// struct OneRoll;
///
/// impl Game for OneRoll {
///     type State = Option<i32>;
///     type Event = ();
///
///     fn seats(&self) -> usize {
///         1
///     }
///     fn start(&self, _lead: usize, _: &mut impl Luck) -> Option<i32> {
///         None
///     }
///     fn to_move(&self, roll: &Option<i32>) -> Option<usize> {
///         roll.is_none().then_some(0)
///     }
///     fn moves(&self, _: &Option<i32>, moves: &mut Moves) {
///         moves.extend([Move(4), Move(6)]);
///     }
///     fn play(&self, roll: &mut Option<i32>, mv: Move, luck: &mut impl Luck, _: &mut impl FnMut(())) {
///         *roll = Some(1 + luck.roll(Draw::open(0), mv.0.into()) as i32);
///     }
///     fn score(&self, roll: &Option<i32>, _seat: usize) -> i32 {
///         roll.unwrap_or(0)
///     }
/// }
///
/// let mut rng = Rng::new(1);
/// let mut state = OneRoll.start(0, &mut rng);
/// OneRoll.play_out(&mut state, &mut rng);
/// assert!((1..=6).contains(&OneRoll.score(&state, 0)));
/// ```
pub trait Game: Clone + Send + Sync + 'static {
    /// Everything that changes during a game, hidden cards included.
    type State: Copy + Eq + Hash + Debug + Send + Sync;

    /// Something that happened, for narration and measures. `()` if there is nothing to tell.
    type Event: Clone + Debug + Send + Sync;

    /// Whether a state holds anything that some seat may not see. Such a game also implements
    /// [`conceal`](Game::conceal) and [`imagine`](Game::imagine).
    const HIDDEN: bool = false;

    /// The highest score that there is, if the game has one. The exact solver looks no further
    /// once a seat has won with it.
    const TOP_SCORE: Option<i32> = None;

    /// The number of players, from 1 to [`MAX_SEATS`].
    fn seats(&self) -> usize;

    /// Sets up a game. `lead` is the seat that takes the table's special role, if it has one.
    fn start(&self, lead: usize, luck: &mut impl Luck) -> Self::State;

    /// The seat that decides next, or `None` when the game is over.
    fn to_move(&self, state: &Self::State) -> Option<usize>;

    /// Appends the legal moves: at least one until the game is over. They may depend only on what
    /// the seat to move can see.
    fn moves(&self, state: &Self::State, moves: &mut Moves);

    /// Plays a move, which must be legal, and all that follows up to the next decision.
    fn play(
        &self,
        state: &mut Self::State,
        mv: Move,
        luck: &mut impl Luck,
        log: &mut impl FnMut(Self::Event),
    );

    /// The score of `seat` if the game ended now.
    fn score(&self, state: &Self::State, seat: usize) -> i32;

    /// What ranks the seats: the score, then the game's tie-breaks. Equal seats share a place.
    fn standing(&self, state: &Self::State, seat: usize) -> i64 {
        self.score(state, seat).into()
    }

    /// Erases what `seat` may not see, so that states that look alike to it become equal.
    fn conceal(&self, _state: &mut Self::State, _seat: usize) {}

    /// Fills in at random what [`conceal`](Game::conceal) erased: a determinisation. It must agree
    /// with all that the seat has seen, so the state must remember that.
    fn imagine(&self, _state: &mut Self::State, _seat: usize, _rng: &mut Rng) {}

    /// A quick estimate of the final score of `seat`. With [`rate`](Game::rate) and
    /// [`spread`](Game::spread), it is the evaluator that bots use unless they are given another.
    fn evaluate(&self, state: &Self::State, seat: usize) -> f32 {
        self.score(state, seat) as f32
    }

    /// About one standard deviation of the final scores, to scale rewards.
    fn spread(&self) -> f32 {
        1.0
    }

    /// Writes how good each of `moves` looks to the seat to move, in units of score, into
    /// `ratings`, which holds zeros. Heuristic playouts take the best; priors favour it.
    fn rate(&self, _state: &Self::State, _moves: &[Move], _ratings: &mut [f32]) {}

    /// The round, counted upwards, for playouts that stop at the end of one.
    fn round(&self, _state: &Self::State) -> u32 {
        0
    }

    /// Plays uniformly random moves to the end, or [`MAX_PLAYOUT`] of them. A game may replace it
    /// with a faster loop that has the same distribution.
    #[inline]
    fn play_out(&self, state: &mut Self::State, rng: &mut Rng) {
        let mut moves = Moves::new();
        for _ in 0..MAX_PLAYOUT {
            if self.to_move(state).is_none() {
                break;
            }
            moves.clear();
            self.moves(state, &mut moves);
            let mv = moves[rng.below(moves.len() as u32) as usize];
            self.step(state, mv, rng);
        }
    }

    /// [`play`](Game::play), without the events.
    #[inline]
    fn step(&self, state: &mut Self::State, mv: Move, luck: &mut impl Luck) {
        self.play(state, mv, luck, &mut drop);
    }

    /// The legal moves, as a new list.
    fn legal(&self, state: &Self::State) -> Moves {
        let mut moves = Moves::new();
        self.moves(state, &mut moves);
        moves
    }
}

/// Each seat's share of the win: 1 for a sole winner, 0.5 each in a two-way tie.
#[inline]
pub fn win_shares<G: Game>(game: &G, state: &G::State) -> [f32; MAX_SEATS] {
    let seats = game.seats();
    let mut standings = [i64::MIN; MAX_SEATS];
    for (seat, standing) in standings.iter_mut().enumerate().take(seats) {
        *standing = game.standing(state, seat);
    }
    let best = standings.into_iter().max().unwrap_or(0);
    let share = 1.0 / standings.iter().filter(|&&s| s == best).count() as f32;
    standings.map(|standing| f32::from(standing == best) * share)
}

/// The move with the highest rating. Ties are broken at random, not by the order of the moves.
#[inline(always)]
pub fn best_move(moves: &[Move], ratings: &[f32], rng: &mut Rng) -> Move {
    let mut best = f32::NEG_INFINITY;
    let mut first = 0;
    let mut ties = 0;
    for (i, &rating) in ratings.iter().enumerate() {
        let is_better = rating > best;
        ties = select_unpredictable(is_better, 1, ties + u32::from(rating == best));
        first = select_unpredictable(is_better, i, first);
        best = if is_better { rating } else { best };
    }
    let pick = rng.below(ties) as usize;
    if pick == 0 {
        return moves[first];
    }
    let mut tied = moves.iter().zip(ratings).filter(|&(_, &rating)| rating == best);
    tied.nth(pick).map_or(moves[0], |(&mv, _)| mv)
}
