//! Monte Carlo tree search over any [`Game`], and an exact solver for small endgames.
//!
//! Each iteration deals the hidden cards anew. After every move the tree branches on what the
//! searching seat would then see, which makes it right under chance and hidden cards alike. A
//! node's reward belongs to the seat that chose it, so turns may come in any order.

pub(crate) mod advice;
mod exact;
mod iteration;
mod playout;
mod select;
mod settings;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub(crate) use exact::Solver;
use iteration::Walker;
pub(crate) use settings::{Budget, Selection, Settings};
pub(crate) use tree::NODE_BYTES;
use tree::Tree;

use crate::eval::{Builtin, Evaluator};
use crate::game::{Game, Move, Rng, View, derive_seed, fastest};

/// What a search learned about one of the moves at its root.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) mv: Move,
    pub(crate) visits: u32,
    total: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Outcome {
    /// Best first.
    pub(crate) choices: Vec<Choice>,
    pub(crate) iterations: u64,
    pub(crate) nodes: usize,
    /// The memory that the trees hold.
    pub(crate) bytes: usize,
}

/// A search with its trees, one for each thread. The threads share nothing until their roots are
/// added up, so an iteration budget gives the same move on every run.
#[derive(Debug, Clone)]
pub(crate) struct Search<E = Builtin> {
    settings: Settings,
    trees: Vec<Tree>,
    evaluators: Vec<E>,
}

impl Search {
    pub(crate) fn new(settings: Settings) -> Self {
        Self::with(settings, Builtin)
    }
}

impl Choice {
    /// A move that needed no search.
    pub(crate) fn forced(mv: Move) -> Self {
        Self { mv, visits: 1, total: 0.0 }
    }

    /// Its mean reward.
    pub(crate) fn value(&self) -> f32 {
        (self.total / f64::from(self.visits.max(1))) as f32
    }
}

impl<E: Clone> Search<E> {
    pub(crate) fn with(settings: Settings, evaluator: E) -> Self {
        Self {
            evaluators: vec![evaluator; settings.threads],
            trees: vec![Tree::new(settings.memory / settings.threads); settings.threads],
            settings,
        }
    }

    /// Searches from `view`, whose seat must be the one to move.
    pub(crate) fn run<G: Game>(
        &mut self,
        view: &View<'_, G>,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) -> Outcome
    where
        E: Evaluator<G>,
    {
        let (settings, seed, started) = (&self.settings, rng.bits(), Instant::now());
        let grow = |(thread, (tree, evaluator)): (usize, (&mut Tree, &mut E))| {
            let threads = settings.threads as u64;
            let (most, deadline) = match settings.budget {
                Budget::Iterations(n) => ((n + threads - 1 - thread as u64) / threads, None),
                Budget::Time(time) => (crate::limits::ITERATIONS / threads, Some(started + time)),
            };
            // A tree on this thread's own stack shares no cache line with its neighbour.
            let mut own = std::mem::take(tree);
            let mut walker =
                Walker::new(view, settings, &mut own, evaluator, derive_seed(seed, thread as u64));
            let mut done = 0;
            while done < most {
                let batch = (most - done).min(16);
                fastest(
                    #[inline(always)]
                    |avx2| {
                        for _ in 0..batch {
                            walker.iterate(avx2);
                        }
                    },
                );
                done += batch;
                if stop.load(Ordering::Relaxed) || deadline.is_some_and(|end| Instant::now() >= end)
                {
                    break;
                }
            }
            *tree = own;
            done
        };
        let mut trees = self.trees.iter_mut().zip(&mut self.evaluators).enumerate();
        let first = trees.next();
        // If the system has no more threads to give, the search makes do with fewer trees.
        let (iterations, grown) = std::thread::scope(|scope| {
            let spawn = |tree| std::thread::Builder::new().spawn_scoped(scope, || grow(tree)).ok();
            let others: Vec<_> = trees.map_while(spawn).collect();
            let (own, grown) = (first.map_or(0, grow), 1 + others.len());
            let join = |thread: std::thread::ScopedJoinHandle<'_, u64>| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            (own + others.into_iter().map(join).sum::<u64>(), grown)
        });
        Outcome {
            choices: self.choices(grown, seed),
            iterations,
            nodes: self.trees.iter().map(Tree::len).sum(),
            bytes: self.trees.iter().map(Tree::bytes).sum(),
        }
    }

    fn choices(&self, trees: usize, salt: u64) -> Vec<Choice> {
        let mut nodes: Vec<_> =
            self.trees[..trees].iter().flat_map(|tree| tree.children(Tree::ROOT)).collect();
        nodes.sort_by_key(|node| node.mv);
        let add_up = |same: &[&tree::Node]| Choice {
            mv: same[0].mv,
            visits: same.iter().map(|node| node.visits).sum(),
            total: same.iter().filter(|node| node.visits > 0).map(|node| node.total).sum(),
        };
        let mut choices: Vec<Choice> = nodes.chunk_by(|a, b| a.mv == b.mv).map(add_up).collect();
        // Flat search visits all moves alike, so only their means tell them apart. A whisper of
        // chance breaks exact ties, which would otherwise go to the first move listed.
        let flat = self.settings.flat;
        let key = |c: &Choice| {
            let mean = c.total / f64::from(c.visits.max(1));
            (if flat { c.visits.min(1) } else { c.visits }, mean, derive_seed(salt, c.mv.0.into()))
        };
        choices.sort_by(|a, b| key(b).partial_cmp(&key(a)).unwrap_or(std::cmp::Ordering::Equal));
        choices
    }
}
