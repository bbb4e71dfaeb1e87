//! An iteration with a warm start: a new node's edges begin with the evaluator's value of each move,
//! counted as one visit, and the best of those values is backed up in place of a playout.

use arrayvec::ArrayVec;
use innsight_core::game::{Draw, Game, Luck, MAX_MOVES, MAX_SEATS, Rng, derive_seed};

use super::iteration::{MAX_DEPTH, Visit, Walker, softmax};
use super::playout::{REWARD_PER_SPREAD, rewards, rewards_of};
use super::tree::{EdgeId, Gap, NodeId};
use crate::eval::Evaluator;

/// The lead that settles a search falls as the noise does, as if it had begun with so many iterations.
const SETTLING_ITERATIONS: f32 = 32.0;

/// The fractional parts of the square roots of the first primes, in 32 bits.
const IRRATIONALS: [u32; 8] = [
    0x6a09_e667,
    0xbb67_ae85,
    0x3c6e_f372,
    0xa54f_f53a,
    0x510e_527f,
    0x9b05_688c,
    0x1f83_d9ab,
    0x5be0_cd19,
];

/// Quasi-Monte Carlo luck. Over successive samples, each draw steps through its outcomes by an
/// irrational stride (a Kronecker sequence), which covers them more evenly than chance would.
struct EvenLuck {
    seed: u64,
    sample: u32,
    /// The draws made so far from each stream.
    draws: [u32; IRRATIONALS.len()],
}

impl Luck for EvenLuck {
    #[inline]
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let stream = from.stream();
        let draw = self.draws[stream];
        self.draws[stream] += 1;
        let start = derive_seed(self.seed, u64::from(draw) << 8 | stream as u64);
        let stride = IRRATIONALS[(stream + 3 * draw as usize) % IRRATIONALS.len()];
        let point = (start as u32).wrapping_add(self.sample.wrapping_mul(stride));
        kind_of(((u64::from(point) * u64::from(total)) >> 32) as u32)
    }
}

impl<G: Game, E: Evaluator<G>> Walker<'_, G, E> {
    /// [`Walker::iterate`], which goes down until it has made a node.
    #[inline(never)]
    pub(super) fn iterate_warm(&mut self, mut edge: EdgeId) -> G::State {
        let game = self.view.game();
        let mut node = NodeId::ROOT;
        let mut seat = self.view.seat();
        let sample = self.tree.edge(edge).visits;
        let seed = if self.settings.paired { self.seed } else { self.rng.bits() };
        self.rng = Rng::new(derive_seed(!seed, sample.into()));
        let mut luck = EvenLuck { seed, sample, draws: Default::default() };
        let mut state = self.view.sample(&mut self.rng);

        let mut path = ArrayVec::<Visit, MAX_DEPTH>::new();
        self.new_leaf = None;
        while self.new_leaf.is_none() && !path.is_full() {
            path.push(Visit { node, edge, seat: seat as u8 });
            game.step(&mut state, self.tree.edge(edge).mv(), &mut luck);
            let Some(below) = self.descend(edge, &mut state, None) else { break };
            (node, seat) = below;
            edge = self.tree.next(node);
        }

        let rewards =
            self.new_leaf.unwrap_or_else(|| rewards(game, self.evaluator, &state, self.settings));
        for visit in &path {
            self.tree.back_up(visit.node, visit.edge, rewards[usize::from(visit.seat)]);
        }
        self.select_along(&path, None);
        state
    }

    /// Whether the best move leads by so much, after `done` iterations, that more would be wasted.
    pub(super) fn is_settled(&self, done: u64) -> bool {
        if !self.settings.is_warm() || self.settings.settle == 0.0 {
            return false;
        }
        let [mut first, mut second] = [f64::MIN; 2];
        for edge in self.tree.edges(NodeId::ROOT) {
            second = second.max(first.min(edge.mean()));
            first = first.max(edge.mean());
        }
        let enough = self.settings.settle * REWARD_PER_SPREAD
            / (1.0 + done as f32 / SETTLING_ITERATIONS).sqrt();
        first - second > enough.into()
    }

    #[inline(never)]
    pub(super) fn expand_warm(
        &mut self,
        gap: Gap,
        key: u64,
        state: &G::State,
        seat: usize,
    ) -> NodeId {
        let game = self.view.game();
        let spread = self.evaluator.spread(game);
        let seed = self.rng.bits();
        let mut values = ArrayVec::<f32, MAX_MOVES>::new();
        let mut best = [f32::MIN; MAX_SEATS];
        for &mv in &self.moves {
            let outlook = self.evaluator.evaluate_move(game, state, mv, seed);
            let rewards = rewards_of(&outlook, game.seats(), spread, self.settings);
            values.push(rewards[seat]);
            if rewards[seat] > best[seat] {
                best = rewards;
            }
        }
        self.new_leaf = Some(best);

        let mut priors = ArrayVec::<f32, MAX_MOVES>::new();
        if self.settings.priors > 0.0 {
            priors.clone_from(&values);
            softmax(&mut priors, self.settings.priors * REWARD_PER_SPREAD);
        }
        let node = self.tree.expand(gap, key, &self.moves, &priors, &mut self.rng);
        for (n, &value) in values.iter().enumerate() {
            self.tree.back_up(node, node.edge(n), value);
        }
        self.prepare(node, state, seat, None);
        node
    }
}
