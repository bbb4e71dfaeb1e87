//! One thread's search: it spends its budget, and says what it found of each root move.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use innsight_core::game::{Game, MAX_SEATS, fastest};
use innsight_core::limits;

use super::RootMove;
use super::halving::Halving;
use super::iteration::Walker;
use super::playout::{evaluate_leaf, margin_and_win};
use super::settings::{Root, Settings};
use super::tree::NodeId;
use crate::eval::Evaluator;

/// Iterations between two checks of the clock and the stop flag.
const BATCH: u64 = 16;
/// Moves that the search for a quicker win may try, for each iteration that the proof has saved.
const QUICKEN_WORK: u64 = 20;
const MAX_QUICKEN_WORK: u64 = 200_000;

/// One thread's share of the budget.
pub(super) struct Budget<'a> {
    iterations: u64,
    /// When the search began, and how long it may take.
    time: Option<(Instant, Duration)>,
    stop: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub(super) fn of_thread(
        thread: u64,
        settings: &Settings,
        started: Instant,
        stop: &'a AtomicBool,
    ) -> Self {
        let threads = settings.threads as u64;
        let iterations = match settings.time {
            Some(_) => limits::ITERATIONS / threads,
            None => (settings.iterations + threads - 1 - thread) / threads,
        };
        Self { iterations, time: settings.time.map(|time| (started, time)), stop }
    }

    /// Whether nothing is left after `done` iterations.
    pub(super) fn is_spent(&self, done: u64) -> bool {
        let is_late = |(started, time): (Instant, Duration)| started.elapsed() >= time;
        done >= self.iterations
            || self.is_stopped()
            || (done.is_multiple_of(BATCH) && self.time.is_some_and(is_late))
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

/// Sums of the leaves below one root move, for those who want more than its reward.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Leaves {
    pub(super) count: f64,
    pub(super) scores: [f64; MAX_SEATS],
    pub(super) wins: [f64; MAX_SEATS],
}

impl<G: Game, E: Evaluator<G>> Walker<'_, G, E> {
    /// Returns the iterations done and the root's moves. With `sum_leaves`, those carry their sums.
    pub(super) fn search(mut self, budget: &Budget<'_>, sum_leaves: bool) -> (u64, Vec<RootMove>) {
        let seat = self.view.seat();
        let edges = self.tree.root_edges();
        let mut leaves = vec![Leaves::default(); edges.len()];
        let mut halving = match self.settings.root {
            Root::Tree => None,
            Root::Halving => Some(Halving::new(self.tree, budget.iterations, self.settings.trust)),
            Root::Gumbel => Some(Halving::gumbel(self.tree, budget.iterations, &mut self.rng)),
        };
        let mut done = 0;
        let mut time_spent = 0.0;
        while done < budget.iterations
            && time_spent < 1.0
            && !self.is_proved()
            && !self.is_settled(done)
        {
            let batch = done..budget.iterations.min(done + BATCH);
            done = batch.end;
            fastest(
                #[inline(always)]
                |avx2| {
                    for iteration in batch {
                        let edge = match &mut halving {
                            None => self.tree.next(NodeId::ROOT),
                            Some(halving) => {
                                let progress =
                                    (iteration as f64 / budget.iterations as f64).max(time_spent);
                                let is_lost = |edge| {
                                    self.proofs.as_ref().is_some_and(|all| all.is_lost(edge, seat))
                                };
                                halving.next(self.tree, progress, is_lost)
                            }
                        };
                        let leaf = self.iterate(edge, avx2);
                        if sum_leaves {
                            self.add_leaf(&mut leaves[edge.slot() - edges[0].slot()], &leaf);
                        }
                    }
                },
            );
            if budget.is_stopped() {
                break;
            }
            if let Some((started, time)) = budget.time {
                time_spent = started.elapsed().div_duration_f64(time);
            }
        }
        if let Some(proofs) = &mut self.proofs {
            let work = (QUICKEN_WORK * (budget.iterations - done)).min(MAX_QUICKEN_WORK);
            proofs.quicken(self.view.game(), self.view.visible(), self.tree, seat, work);
        }
        let winner = halving.map(|halving| halving.winner(self.tree));
        let moves = edges.into_iter().zip(leaves).map(|(id, leaves)| {
            let edge = self.tree.edge(id);
            // A warm start's first value counts in the mean, but was no iteration.
            let visits = edge.visits - u32::from(self.settings.is_warm());
            let total = match edge.visits {
                0 => 0.0,
                all if all == visits => edge.total,
                _ => edge.mean() * f64::from(visits.max(1)),
            };
            RootMove {
                mv: edge.mv(),
                visits,
                total,
                votes: u32::from(winner == Some(id)),
                proof: self.proofs.as_ref().and_then(|proofs| proofs.of_edge(id)),
                leaves,
            }
        });
        (done, moves.collect())
    }

    fn is_proved(&self) -> bool {
        let Some(proofs) = &self.proofs else { return false };
        proofs.of_node(self.tree, NodeId::ROOT, self.view.seat()).is_some()
    }

    fn add_leaf(&mut self, sums: &mut Leaves, leaf: &G::State) {
        let game = self.view.game();
        let outlook = evaluate_leaf(game, self.evaluator, leaf);
        sums.count += 1.0;
        for seat in 0..game.seats() {
            let (_, win) =
                margin_and_win(&outlook, game.seats(), seat, self.evaluator.spread(game));
            sums.scores[seat] += f64::from(outlook.scores[seat]);
            sums.wins[seat] += f64::from(win);
        }
    }
}
