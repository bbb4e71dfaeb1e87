//! Monte Carlo tree search over any [`Game`], and an exact solver for small endgames.
//!
//! The search is single-observer information set MCTS (ISMCTS). Each iteration starts from a new
//! determinisation, which deals the hidden cards anew. After every move the tree branches on what
//! the searching seat would then see, so chance and hidden cards are handled alike. An edge's
//! reward belongs to the seat that chose it (max^n), so turns may come in any order.

#[cfg(test)]
mod baseline_tests;
mod expectimax;
mod gumbel;
mod halving;
mod iteration;
mod playout;
mod proof;
mod rave;
mod root;
mod select;
mod settings;
pub mod solver;
#[cfg(test)]
mod tests;
mod tree;
mod warm_start;

use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use innsight_core::game::{Game, Move, Rng, View, derive_seed};

use self::iteration::Walker;
use self::proof::Proof;
use self::root::{Budget, Leaves};
pub use self::settings::{Playout, Reward, Root, Selection, Settings};
pub use self::tree::NODE_BYTES;
use self::tree::Tree;
use crate::cost::{Counted, Spent, clocked};
use crate::eval::{Builtin, Evaluator, Outlook};

/// What a search learned about one of the moves at its root.
#[derive(Debug, Clone, Copy, Default)]
pub struct RootMove {
    /// The move.
    pub mv: Move,
    /// The iterations that began with it.
    pub visits: u32,
    /// The sum of its rewards.
    total: f64,
    /// The threads in which it won the sequential halving.
    votes: u32,
    proof: Option<Proof>,
    leaves: Leaves,
}

impl RootMove {
    /// Its mean reward.
    pub fn value(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    fn is_win_for(&self, seat: usize) -> bool {
        self.proof.is_some_and(|proof| proof.is_win_for(seat))
    }

    fn is_loss_for(&self, seat: usize) -> bool {
        self.proof.is_some_and(|proof| proof.is_loss_for(seat))
    }

    /// Proved wins are best and proved losses worst. A proved tie counts only if `all_proved`.
    fn compare_proofs(&self, other: &Self, seat: usize, all_proved: bool) -> Ordering {
        let (is_won, is_lost) = (self.is_win_for(seat), self.is_loss_for(seat));
        let by_result =
            is_won.cmp(&other.is_win_for(seat)).then(other.is_loss_for(seat).cmp(&is_lost));
        match (self.proof, other.proof) {
            (Some(own), Some(other)) if all_proved || is_won || is_lost => {
                by_result.then(own.compare(other, seat))
            }
            _ => by_result,
        }
    }

    /// What ranks it where no proof does. Higher is better.
    fn merit(&self, is_flat: bool, seed: u64) -> impl PartialOrd + use<> {
        // Flat search visits all moves alike, so only their means differ.
        let visits = if is_flat { self.visits.min(1) } else { self.visits };
        // Without this, exact ties would go to the first move listed.
        let tie_break = derive_seed(seed, self.mv.0.into());
        (self.votes, visits, self.value(), tie_break)
    }

    /// Adds what another thread found of the same move.
    fn merge(self, other: Self) -> Self {
        Self {
            visits: self.visits + other.visits,
            total: self.total + other.total,
            votes: self.votes + other.votes,
            proof: self.proof.or(other.proof),
            ..self
        }
    }
}

/// What a search found, and what it cost.
#[derive(Debug, Clone)]
pub struct SearchResult {
    /// Every legal move, best first.
    pub moves: Vec<RootMove>,
    /// The iterations done, which a proof or the stop flag may cut short.
    pub iterations: u64,
    /// All its work, with the time of the threads that it started.
    pub spent: Spent,
    /// The nodes and edges in the trees.
    pub nodes: usize,
    /// The memory that the trees hold.
    pub bytes: usize,
}

/// A search with a tree and an evaluator for each thread (root parallelism). The threads share
/// nothing until their roots are added up, so an iteration budget gives the same move on every run.
///
/// ```
/// # use std::sync::atomic::AtomicBool;
/// # use innsight_engine::game::example::Nim;
/// use innsight_engine::game::{Game, Move, Rng, View};
/// use innsight_engine::search::{Search, Settings};
///
/// let game = Nim { stones: 10 };
/// let mut rng = Rng::new(1);
/// let view = View::new(&game, &game.start(0, &mut rng), 0);
///
/// let mut search = Search::new(Settings::uct(5_000));
/// let result = search.run(&view, &mut rng, &AtomicBool::new(false));
/// assert_eq!(result.moves[0].mv, Move(2));
/// ```
#[derive(Debug, Clone)]
pub struct Search<E = Builtin> {
    settings: Settings,
    threads: Vec<(Tree, Counted<E>)>,
}

impl Search {
    /// A search that uses the game's own evaluation.
    pub fn new(settings: Settings) -> Self {
        Self::with(settings, Builtin)
    }
}

impl<E: Clone> Search<E> {
    /// A search guided by `evaluator`. It panics if `settings.threads` is 0.
    pub fn with(settings: Settings, evaluator: E) -> Self {
        let tree = Tree::new(settings.bytes_per_tree());
        Self { threads: vec![(tree, Counted::new(evaluator)); settings.threads], settings }
    }

    /// Searches from `view`, whose seat must be the one to move. Setting `stop` ends it early.
    pub fn run<G: Game>(
        &mut self,
        view: &View<'_, G>,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) -> SearchResult
    where
        E: Evaluator<G>,
    {
        self.run_with(view, rng, stop, false)
    }

    /// A search, with the mean of the leaves below its best move.
    pub(crate) fn run_with_outlook<G: Game>(
        &mut self,
        view: &View<'_, G>,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) -> (SearchResult, Outlook)
    where
        E: Evaluator<G>,
    {
        let result = self.run_with(view, rng, stop, true);
        let RootMove { mv, leaves, proof, .. } = result.moves[0];
        if leaves.count == 0.0 {
            // The proof came before the move's first visit.
            let outlook = self.outlook_after(view, mv, rng);
            return (result, Outlook { wins: proof.map(Proof::wins).or(outlook.wins), ..outlook });
        }
        let mean = |sum: f64| (sum / leaves.count) as f32;
        let wins = proof.map_or(leaves.wins.map(mean), Proof::wins);
        (result, Outlook { scores: leaves.scores.map(mean), wins: Some(wins) })
    }

    /// The evaluation after `mv`, with no search. It takes nothing from `rng`, so that asking does
    /// not change later moves.
    pub(crate) fn outlook_after<G: Game>(
        &mut self,
        view: &View<'_, G>,
        mv: Move,
        rng: &Rng,
    ) -> Outlook
    where
        E: Evaluator<G>,
    {
        let rng = &mut rng.clone();
        let mut state = view.sample(rng);
        view.game().step(&mut state, mv, rng);
        playout::evaluate_leaf(view.game(), &mut self.threads[0].1, &state)
    }

    fn run_with<G: Game>(
        &mut self,
        view: &View<'_, G>,
        rng: &mut Rng,
        stop: &AtomicBool,
        sum_leaves: bool,
    ) -> SearchResult
    where
        E: Evaluator<G>,
    {
        let settings = &self.settings;
        let seed = rng.bits();
        let started = Instant::now();
        let grow = |(thread, (tree, evaluator)): (u64, &mut (Tree, Counted<E>))| {
            // A tree on this thread's own stack shares no cache line with its neighbour.
            let mut own = std::mem::take(tree);
            let walker =
                Walker::new(view, settings, &mut own, evaluator, derive_seed(seed, thread));
            let budget = Budget::of_thread(thread, settings, started, stop);
            let (iterations, moves) = match settings.expectimax.0 {
                Some(depth) => walker.expectimax(&budget, depth),
                None => walker.search(&budget, sum_leaves),
            };
            *tree = own;
            (Spent { iterations, evaluations: evaluator.take_count(), ..Spent::default() }, moves)
        };
        let grow_beside = |thread| {
            let ((spent, moves), time) = clocked(|| grow(thread));
            (Spent { time, ..spent }, moves)
        };
        let mut threads = (0..).zip(&mut self.threads);
        let first = threads.next();
        // If the system has no more threads to give, the search makes do with fewer trees.
        let found: Vec<(Spent, Vec<RootMove>)> = std::thread::scope(|scope| {
            let spawn = |thread| {
                std::thread::Builder::new().spawn_scoped(scope, || grow_beside(thread)).ok()
            };
            let others: Vec<_> = threads.map_while(spawn).collect();
            let own = first.map(grow);
            let joined = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            own.into_iter().chain(joined).collect()
        });
        let mut spent = Spent::default();
        found.iter().for_each(|&(own, _)| spent += own);
        let moves = found.into_iter().flat_map(|(_, moves)| moves).collect();
        SearchResult {
            iterations: spent.iterations,
            spent,
            moves: self.rank(moves, view.seat(), seed),
            nodes: self.threads.iter().map(|(tree, _)| tree.len()).sum(),
            bytes: self.threads.iter().map(|(tree, _)| tree.bytes()).sum(),
        }
    }

    /// Adds up the threads' `found`, and puts the best move of `seat` first.
    fn rank(&self, mut found: Vec<RootMove>, seat: usize, seed: u64) -> Vec<RootMove> {
        found.sort_by_key(|root| root.mv);
        let same_moves = found.chunk_by(|a, b| a.mv == b.mv);
        let mut moves: Vec<RootMove> =
            same_moves.filter_map(|same| same.iter().copied().reduce(RootMove::merge)).collect();
        let all_proved = moves.iter().all(|root| root.proof.is_some());
        let is_flat = self.settings.flat;
        moves.sort_by(|a, b| {
            let by_merit = b.merit(is_flat, seed).partial_cmp(&a.merit(is_flat, seed));
            b.compare_proofs(a, seat, all_proved).then(by_merit.unwrap_or(Ordering::Equal))
        });
        moves
    }
}
