//! Monte Carlo tree search over any [`Game`], and an exact solver for small endgames.
//!
//! The search is single-observer information set MCTS (ISMCTS). Each iteration starts from a new
//! determinisation, which deals the hidden cards anew. After every move the tree branches on what
//! the searching seat would then see, so chance and hidden cards are handled alike. An edge's reward
//! belongs to the seat that chose it (max^n), so turns may come in any order.

mod halving;
mod iteration;
mod playout;
mod proof;
mod root;
mod select;
mod settings;
pub mod solver;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use innsight_core::game::{Game, Move, Rng, View, derive_seed};
use innsight_core::limits;

use self::iteration::Walker;
use self::proof::Proof;
use self::root::{Leaves, Share};
pub use self::settings::{Playout, Reward, Root, Selection, Settings};
pub use self::tree::NODE_BYTES;
use self::tree::Tree;
use crate::eval::{Builtin, Evaluator, Outlook};

/// What a search learned about one of the moves at its root.
#[derive(Debug, Clone, Copy, Default)]
pub struct RootMove {
    pub mv: Move,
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

#[derive(Debug, Clone)]
pub struct SearchResult {
    /// Best first.
    pub moves: Vec<RootMove>,
    pub iterations: u64,
    pub nodes: usize,
    /// The memory that the trees hold.
    pub bytes: usize,
}

/// A search with a tree and an evaluator for each thread. The threads share nothing until their
/// roots are added up, so an iteration budget gives the same move on every run.
#[derive(Debug, Clone)]
pub struct Search<E = Builtin> {
    settings: Settings,
    threads: Vec<(Tree, E)>,
}

impl Search {
    pub fn new(settings: Settings) -> Self {
        Self::with(settings, Builtin)
    }
}

impl<E: Clone> Search<E> {
    pub fn with(settings: Settings, evaluator: E) -> Self {
        let tree = Tree::new(settings.bytes_per_tree());
        Self { threads: vec![(tree, evaluator); settings.threads], settings }
    }

    /// Searches from `view`, whose seat must be the one to move.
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
        let outcome = self.run_with(view, rng, stop, true);
        let RootMove { mv, leaves, proof, .. } = outcome.moves[0];
        if leaves.count == 0.0 {
            // The proof came before the move's first visit.
            let outlook = self.outlook_after(view, mv, rng);
            return (outcome, Outlook { wins: proof.map(Proof::wins).or(outlook.wins), ..outlook });
        }
        let mean = |sum: f64| (sum / leaves.count) as f32;
        let wins = proof.map_or(leaves.wins.map(mean), Proof::wins);
        (outcome, Outlook { scores: leaves.scores.map(mean), wins: Some(wins) })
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
        leaves: bool,
    ) -> SearchResult
    where
        E: Evaluator<G>,
    {
        let settings = &self.settings;
        let seed = rng.bits();
        let started = Instant::now();
        let grow = |(thread, (tree, evaluator)): (u64, &mut (Tree, E))| {
            let threads = settings.threads as u64;
            let iterations = match settings.time {
                Some(_) => limits::ITERATIONS / threads,
                None => (settings.iterations + threads - 1 - thread) / threads,
            };
            let share = Share { iterations, time: settings.time.map(|time| (started, time)), stop };
            // A tree on this thread's own stack shares no cache line with its neighbour.
            let mut own = std::mem::take(tree);
            let walker =
                Walker::new(view, settings, &mut own, evaluator, derive_seed(seed, thread));
            let found = walker.search(&share, leaves);
            *tree = own;
            found
        };
        let mut threads = (0..).zip(&mut self.threads);
        let first = threads.next();
        // If the system has no more threads to give, the search makes do with fewer trees.
        let found: Vec<(u64, Vec<RootMove>)> = std::thread::scope(|scope| {
            let spawn =
                |thread| std::thread::Builder::new().spawn_scoped(scope, || grow(thread)).ok();
            let others: Vec<_> = threads.map_while(spawn).collect();
            let own = first.map(grow);
            let joined = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            own.into_iter().chain(joined).collect()
        });
        SearchResult {
            iterations: found.iter().map(|(iterations, _)| iterations).sum(),
            moves: self.rank(
                found.into_iter().flat_map(|(_, moves)| moves).collect(),
                view.seat(),
                seed,
            ),
            nodes: self.threads.iter().map(|(tree, _)| tree.len()).sum(),
            bytes: self.threads.iter().map(|(tree, _)| tree.bytes()).sum(),
        }
    }

    /// Adds up the threads' `found`, and puts the best move of `seat` first.
    fn rank(&self, mut found: Vec<RootMove>, seat: usize, seed: u64) -> Vec<RootMove> {
        found.sort_by_key(|choice| choice.mv);
        let same_moves = found.chunk_by(|a, b| a.mv == b.mv);
        let mut moves: Vec<RootMove> =
            same_moves.filter_map(|same| same.iter().copied().reduce(RootMove::merge)).collect();
        let all_proved = moves.iter().all(|choice| choice.proof.is_some());
        let by_proof = |a: &RootMove, b: &RootMove| {
            let is_won =
                |choice: &RootMove| choice.proof.is_some_and(|proof| proof.is_win_for(seat));
            let is_lost =
                |choice: &RootMove| choice.proof.is_some_and(|proof| proof.is_loss_for(seat));
            let by_result = is_won(a).cmp(&is_won(b)).then(is_lost(b).cmp(&is_lost(a)));
            match (a.proof, b.proof) {
                (Some(own), Some(other)) if all_proved || is_won(a) || is_lost(a) => {
                    by_result.then(own.compare(other, seat))
                }
                _ => by_result,
            }
        };
        let by_search = |choice: &RootMove| {
            // Flat search visits all moves alike, so only their means tell them apart.
            let visits = if self.settings.flat { choice.visits.min(1) } else { choice.visits };
            // Without this, exact ties would go to the first move listed.
            let tie_break = derive_seed(seed, choice.mv.0.into());
            (choice.votes, visits, choice.value(), tie_break)
        };
        moves.sort_by(|a, b| {
            by_proof(b, a).then(by_search(b).partial_cmp(&by_search(a)).unwrap_or(Ordering::Equal))
        });
        moves
    }
}
