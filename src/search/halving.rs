//! Sequential halving at the root (Karnin, Koren and Somekh, 2013).
//!
//! The root wants the best move at the end, not a good mean on the way. So its moves get equal
//! shares of each phase, and the worse half is dropped after it. Equal visits also mean that the
//! moves compared have met the same luck.

use super::tree::{EdgeId, NodeId, Tree};

/// The moves that start, by their priors.
const MOST_CANDIDATES: usize = 16;
/// Each candidate should get this many visits in the first phase.
const LEAST_VISITS: u64 = 1;

pub(super) struct Halving {
    /// Best first, as of the last phase.
    alive: Vec<EdgeId>,
    /// The place in `alive` of the next one to visit.
    turn: usize,
    phases: u32,
    phases_done: u32,
    /// The reward that a prior e times as large is worth, before any visit dilutes it.
    trust: f64,
}

impl Halving {
    pub(super) fn new(tree: &Tree, iterations: u64, trust: f64) -> Self {
        let phases_for = |candidates: usize| candidates.next_power_of_two().ilog2().max(1);
        let mut alive: Vec<EdgeId> =
            (0..tree.edges(NodeId::ROOT).len()).map(|n| NodeId::ROOT.edge(n)).collect();
        alive.sort_by_key(|&edge| std::cmp::Reverse(tree.edge(edge).prior));
        // Without priors that tell moves apart, none may be left out unseen.
        let last_prior = alive.last().map(|&edge| tree.edge(edge).prior);
        if Some(tree.edge(alive[0]).prior) != last_prior {
            let fits = |&candidates: &usize| {
                candidates as u64 * u64::from(phases_for(candidates)) * LEAST_VISITS <= iterations
            };
            alive.truncate((2..=MOST_CANDIDATES).rfind(fits).unwrap_or(2));
        }
        Self { phases: phases_for(alive.len()), alive, turn: 0, phases_done: 0, trust }
    }

    /// The edge to visit when `progress`, from 0 to 1, of the budget is spent.
    pub(super) fn next(
        &mut self,
        tree: &Tree,
        progress: f64,
        is_lost: impl Fn(EdgeId) -> bool,
    ) -> EdgeId {
        if self.turn == self.alive.len() {
            self.turn = 0;
            if self.alive.iter().any(|&edge| !is_lost(edge)) {
                self.alive.retain(|&edge| !is_lost(edge));
            }
            let phase_end = f64::from(self.phases_done + 1) / f64::from(self.phases);
            if progress >= phase_end && self.alive.len() > 2 {
                self.phases_done += 1;
                self.rank(tree);
                self.alive.truncate(self.alive.len().div_ceil(2));
            }
        }
        self.turn += 1;
        self.alive[self.turn - 1]
    }

    pub(super) fn winner(mut self, tree: &Tree) -> EdgeId {
        self.rank(tree);
        self.alive[0]
    }

    fn rank(&mut self, tree: &Tree) {
        let worth = |&id: &EdgeId| {
            let edge = tree.edge(id);
            let lean = self.trust * libm::log(edge.probability().max(f64::EPSILON));
            match edge.visits {
                0 => f64::NEG_INFINITY,
                visits => edge.total / f64::from(visits) + lean / f64::from(visits).sqrt(),
            }
        };
        self.alive.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    }
}
