//! Sequential halving at the root (Karnin, Koren and Somekh, 2013).
//!
//! The root wants the best move at the end, not a good mean on the way. So its moves get equal
//! shares of each phase, and the worse half is dropped after it. Equal visits also mean that the
//! moves compared have met the same luck.

use innsight_core::game::Rng;

use super::gumbel;
use super::tree::{EdgeId, NodeId, Tree};
use crate::race::Race;

/// At most this many moves start: those with the highest priors.
const MAX_CANDIDATES: usize = 16;

pub(super) struct Halving {
    race: Race<EdgeId>,
    /// The index of the next running edge to visit.
    turn: usize,
    phases: u32,
    phases_done: u32,
    ranking: Ranking,
}

/// What is added to a move's mean reward.
enum Ranking {
    /// The reward that a prior e times as large is worth, before any visit dilutes it.
    Trust(f64),
    /// Each root edge's logit with Gumbel noise, by its slot.
    Gumbel(Vec<f64>),
}

fn phases_for(candidates: usize) -> u32 {
    candidates.next_power_of_two().ilog2().max(1)
}

impl Halving {
    pub(super) fn new(tree: &Tree, iterations: u64, trust: f64) -> Self {
        let mut alive = tree.root_edges();
        alive.sort_by_key(|&edge| std::cmp::Reverse(tree.edge(edge).prior));
        // If all priors are equal, no move may be left out untried.
        let last_prior = alive.last().map(|&edge| tree.edge(edge).prior);
        if Some(tree.edge(alive[0]).prior) != last_prior {
            // Each candidate must get a visit in the first phase.
            let affordable =
                (2..=MAX_CANDIDATES).rfind(|&n| n as u64 * u64::from(phases_for(n)) <= iterations);
            alive.truncate(affordable.unwrap_or(2));
        }
        Self::between(alive, Ranking::Trust(trust))
    }

    /// Between moves that are sampled from the priors without replacement (Gumbel-top-k).
    pub(super) fn gumbel(tree: &Tree, iterations: u64, rng: &mut Rng) -> Self {
        let mut alive = tree.root_edges();
        let mut noisy = vec![0.0; alive.len() + 1];
        for &edge in &alive {
            noisy[edge.slot()] = gumbel::logit(tree.edge(edge)) + gumbel::noise(rng);
        }
        alive.sort_by(|a, b| noisy[b.slot()].total_cmp(&noisy[a.slot()]));
        alive.truncate(iterations.clamp(1, MAX_CANDIDATES as u64) as usize);
        Self::between(alive, Ranking::Gumbel(noisy))
    }

    fn between(candidates: Vec<EdgeId>, ranking: Ranking) -> Self {
        let phases = phases_for(candidates.len());
        Self { race: Race::new(candidates), turn: 0, phases, phases_done: 0, ranking }
    }

    /// The edge to visit when `progress`, from 0 to 1, of the budget is spent.
    pub(super) fn next(
        &mut self,
        tree: &Tree,
        progress: f64,
        is_lost: impl Fn(EdgeId) -> bool,
    ) -> EdgeId {
        if self.turn == self.race.running().len() {
            self.turn = 0;
            if self.race.running().iter().any(|&edge| !is_lost(edge)) {
                self.race.eliminate(|&edge| is_lost(edge));
            }
            let phase_end = f64::from(self.phases_done + 1) / f64::from(self.phases);
            let running = self.race.running().len();
            if progress >= phase_end && running > 2 {
                self.phases_done += 1;
                self.keep_best(running.div_ceil(2), tree);
            }
        }
        self.turn += 1;
        self.race.running()[self.turn - 1]
    }

    pub(super) fn winner(mut self, tree: &Tree) -> EdgeId {
        self.keep_best(1, tree);
        self.race.running()[0]
    }

    fn keep_best(&mut self, count: usize, tree: &Tree) {
        let scale = gumbel::value_scale(tree.edges(NodeId::ROOT));
        self.race.keep_best(count, |&id| {
            let edge = tree.edge(id);
            match &self.ranking {
                _ if edge.visits == 0 => f64::NEG_INFINITY,
                Ranking::Trust(trust) => {
                    edge.mean() + trust * gumbel::logit(edge) / f64::from(edge.visits).sqrt()
                }
                Ranking::Gumbel(noisy) => noisy[id.slot()] + scale * edge.mean(),
            }
        });
    }
}
