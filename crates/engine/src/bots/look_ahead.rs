//! `expert` without a tree search: it values each move's afterstate, and looks further ahead from
//! the moves that come close to the best.

use arrayvec::ArrayVec;
use innsight_core::game::{
    Draw, Game, Luck, MAX_MOVES, Move, Moves, Rng, Tabletop, View, best_move,
};

use super::mcts::Variants;
use super::{Analysis, Bot, Forfeit, Judgement, Turn};
use crate::eval::Evaluator;
use crate::eval::network::NetworkEvaluator;
use crate::game_loop::{self, Halt, Playable, Ply};

/// The most moves between two decisions of a seat that a look-ahead plays through.
const MAX_PLIES: usize = 32;
/// The most moves that get a further look, at the root and below it.
const ROOT_WIDTH: usize = 3;
const INNER_WIDTH: usize = 2;
/// Below the root, a move must come this much closer to the best.
const INNER_SHARE: f32 = 0.16;
/// The weight of a deeper value beside the shallower one. Their errors differ, so a blend is best.
const TRUST: f32 = 0.7;

/// A line of play that ends where `seat` would see a draw. Beyond it lies a mean over outcomes,
/// which the afterstate's value estimates better than one sample would.
struct QuietLine<'a, G: Game> {
    view: &'a View<'a, G>,
    state: G::State,
    luck: WatchedLuck,
    plies: usize,
}

/// Luck that notes whether `seat` has seen a draw.
struct WatchedLuck {
    rng: Rng,
    seat: usize,
    has_seen: bool,
}

impl Luck for WatchedLuck {
    #[inline]
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        self.has_seen |= from.is_seen_by(self.seat);
        self.rng.draw(from, total, kind_of)
    }
}

impl<G: Game> Playable for QuietLine<'_, G> {
    fn next_turn(&mut self, legal: &mut Moves) -> Result<usize, Halt> {
        if self.luck.has_seen || self.plies == MAX_PLIES {
            return Err(Halt::CutOff);
        }
        let seat = self.view.game().to_move(&self.state).ok_or(Halt::Over)?;
        legal.clear();
        self.view.game().moves(&self.state, legal);
        self.view.keep_allowed(&self.state, legal);
        Ok(seat)
    }

    fn advance(&mut self, ply: Ply) {
        self.view.game().step(&mut self.state, ply.mv, &mut self.luck);
        self.plies += 1;
    }
}

/// Takes the move that the network values highest, `depth` of its own decisions ahead.
#[derive(Clone)]
pub(super) struct LookAhead<G: Game> {
    evaluator: NetworkEvaluator<G>,
    variants: Variants<G>,
    depth: u32,
    /// The most that it misjudges a move by, on purpose.
    slip: f32,
}

type Ratings = ArrayVec<f32, MAX_MOVES>;

fn highest(ratings: &[f32]) -> f32 {
    ratings.iter().copied().fold(f32::MIN, f32::max)
}

/// One decision's look-ahead. Every line meets the luck of `seed`.
struct Searcher<'a, G: Game> {
    evaluator: &'a mut NetworkEvaluator<G>,
    view: &'a View<'a, G>,
    seed: u64,
    evaluations: u64,
}

impl<G: Game> Searcher<'_, G> {
    fn afterstate_values(&mut self, state: &G::State, moves: &[Move]) -> Ratings {
        let mut ratings: Ratings = moves.iter().map(|_| 0.0).collect();
        self.evaluations += moves.len() as u64;
        self.evaluator.rate_moves(self.view.game(), state, moves, self.seed, &mut ratings);
        ratings
    }

    /// The indices of the moves that are worth a further look, best first.
    fn candidates(&self, ratings: &[f32], is_root: bool) -> ArrayVec<usize, ROOT_WIDTH> {
        let (width, share) = if is_root { (ROOT_WIDTH, 1.0) } else { (INNER_WIDTH, INNER_SHARE) };
        let floor = highest(ratings) - share * self.evaluator.close_call();
        let mut close: ArrayVec<usize, MAX_MOVES> =
            (0..ratings.len()).filter(|&index| ratings[index] >= floor).collect();
        close.sort_unstable_by(|&a, &b| ratings[b].total_cmp(&ratings[a]).then(a.cmp(&b)));
        close.into_iter().take(width).collect()
    }

    /// What each of `moves` is worth, looking `depth` decisions ahead.
    fn values(&mut self, state: &G::State, moves: &[Move], depth: u32, is_root: bool) -> Ratings {
        let mut ratings = self.afterstate_values(state, moves);
        if depth == 1 {
            return ratings;
        }
        let candidates = self.candidates(&ratings, is_root);
        if is_root && candidates.len() == 1 {
            return ratings;
        }
        for index in candidates {
            if let Some(deeper) = self.value_at_next_decision(state, moves[index], depth - 1) {
                ratings[index] += TRUST * (deeper - ratings[index]);
            }
        }
        ratings
    }

    /// The value of the seat's best move at its next decision after `mv`, if no draw comes between.
    fn value_at_next_decision(&mut self, state: &G::State, mv: Move, depth: u32) -> Option<f32> {
        let seat = self.view.seat();
        let luck = WatchedLuck { rng: Rng::new(self.seed), seat, has_seen: false };
        let mut line = QuietLine { view: self.view, state: *state, luck, plies: 0 };
        line.advance(Ply { seat, mv, choice: None });
        let stopped = game_loop::run(&mut line, |line, mover, moves| {
            if mover == seat {
                return Err(Some(highest(&self.values(&line.state, moves, depth, false))));
            }
            // A reply that rests on guessed cards costs much time, and gains little.
            if G::HIDDEN {
                return Err(None);
            }
            let ratings = self.afterstate_values(&line.state, moves);
            Ok(best_move(moves, &ratings, &mut line.luck.rng))
        });
        stopped.err().flatten()
    }
}

impl<G: Tabletop> LookAhead<G> {
    pub(super) fn new(
        evaluator: NetworkEvaluator<G>,
        variants: Variants<G>,
        depth: u32,
        slip: f32,
    ) -> Self {
        Self { evaluator, variants, depth, slip }
    }

    /// The best move, each move's value, and the determinisation in which they were found.
    fn decide(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> (Move, Ratings, G::State) {
        let rng = &mut *turn.rng;
        let view = self.variants.restrict(view);
        let moves = view.moves();
        let determinised = view.sample(rng);
        let mut searcher = Searcher {
            evaluator: &mut self.evaluator,
            view: &view,
            seed: rng.bits(),
            evaluations: 0,
        };
        let mut values = searcher.values(&determinised, &moves, self.depth, true);
        if self.slip > 0.0 {
            values.iter_mut().for_each(|value| *value -= self.slip * rng.unit() as f32);
        }
        turn.spent.evaluations += searcher.evaluations;
        (best_move(&moves, &values, rng), values, determinised)
    }
}

impl<G: Tabletop> Bot<G> for LookAhead<G> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        Ok(self.decide(view, turn).0)
    }

    fn analyse(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Analysis, Forfeit> {
        let (chosen, values, determinised) = self.decide(view, turn);
        let view = self.variants.restrict(view);
        Ok(Analysis {
            values: view.moves().into_iter().zip(values).collect(),
            outlook: Some(self.evaluator.evaluate(view.game(), &determinised)),
            ..Analysis::of(chosen)
        })
    }

    fn judgement(&self) -> Judgement {
        Judgement::Static
    }
}
