//! Rapid action value estimation: MC-RAVE with the hand-selected schedule (Gelly and Silver, 2011).
//!
//! An edge also learns from every iteration in which its seat made its move later on. That is its
//! all-moves-as-first (AMAF) mean, which is quick to learn and biased.

use innsight_core::game::{Game, MAX_SEATS, Move};

use super::iteration::{Visit, Walker};
use super::playout::{play_on, rewards};
use super::tree::{Edge, NodeId, Tree};
use crate::eval::Evaluator;

/// The AMAF statistics of one search.
#[derive(Default)]
pub(super) struct Amaf {
    /// By an edge's slot: the sum of its rewards, and their number.
    sums: Vec<(f64, u32)>,
    /// By move and seat: the last iteration in which it was made.
    made_in: Vec<[u32; MAX_SEATS]>,
    iteration: u32,
}

/// The weight of the AMAF mean at a node with `visits`.
pub(super) fn beta(equivalence: f64, visits: u32) -> f64 {
    (equivalence / (3.0 * f64::from(visits) + equivalence)).sqrt()
}

impl Amaf {
    fn note(&mut self, seat: usize, Move(mv): Move) {
        let mv = usize::from(mv);
        if self.made_in.len() <= mv {
            self.made_in.resize(mv + 1, [0; MAX_SEATS]);
        }
        self.made_in[mv][seat] = self.iteration;
    }

    /// Rewards each edge of `node` whose move `seat` has made from there on.
    fn learn(&mut self, tree: &Tree, node: NodeId, seat: usize, reward: f32) {
        for (n, edge) in tree.edges(node).iter().enumerate() {
            let made_in = self.made_in.get(usize::from(edge.mv().0));
            if made_in.is_some_and(|by_seat| by_seat[seat] == self.iteration) {
                let (total, count) = &mut self.sums[node.edge(n).slot()];
                *total += f64::from(reward);
                *count += 1;
            }
        }
    }

    fn select(&self, tree: &mut Tree, node: NodeId, equivalence: f64, exploration: f64) {
        let visits = tree.node(node).visits;
        let beta = beta(equivalence, visits);
        let bonus = exploration * libm::log(visits.into()).sqrt();
        let score = |n: usize, edge: &Edge| match self.sums[node.edge(n).slot()] {
            // Nothing is known of it, and its total puts it before all others.
            (_, 0) => edge.total,
            (total, count) => {
                let amaf = total / f64::from(count);
                let own = if edge.visits == 0 { amaf } else { edge.mean() };
                (1.0 - beta) * own + beta * amaf + bonus * f64::from(edge.inv_sqrt_visits)
            }
        };
        let scores = tree.edges(node).iter().enumerate().map(|(n, edge)| (n, score(n, edge)));
        let best = scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(n, _)| n);
        tree.set_next(node, best);
    }
}

impl<G: Game, E: Evaluator<G>> Walker<'_, G, E> {
    /// The playout and the backup of an iteration that has come down `path` to `state`.
    #[inline(never)]
    pub(super) fn finish_rave(&mut self, path: &[Visit], mut state: G::State) -> G::State {
        let Self { view, settings, tree, evaluator, amaf, dice, rng, .. } = self;
        let game = view.game();
        let round = game.round(view.visible());
        amaf.iteration += 1;
        amaf.sums.resize(tree.len(), (0.0, 0));
        let note = |seat, mv| amaf.note(seat, mv);
        play_on(game, *evaluator, &mut state, round, settings, (dice, rng), note);

        let rewards = rewards(game, *evaluator, &state, settings);
        for &Visit { node, edge, seat } in path.iter().rev() {
            let seat = usize::from(seat);
            tree.back_up(node, edge, rewards[seat]);
            amaf.note(seat, tree.edge(edge).mv());
            amaf.learn(tree, node, seat, rewards[seat]);
            amaf.select(tree, node, settings.rave, settings.exploration);
        }
        state
    }
}
