//! What can be chosen about a search. `innsight list` shows each setting as a parameter of `mcts`.

use std::time::Duration;

use innsight_core::limits;
use serde::{Deserialize, Serialize};

use crate::bots::{Limit, Word};

crate::parameters! {
    /// The settings of a search. The defaults are tuned for the Innkeeper, so for a game without
    /// a heuristic start from [`Settings::uct`].
    ///
    /// ```
    /// use innsight_engine::search::{Root, Settings};
    ///
    /// let halving = Settings { root: Root::Halving, threads: 2, ..Settings::DEFAULT };
    /// let with_solver = Settings { proofs: true, ..Settings::uct(10_000) };
    /// assert_eq!((halving.iterations, with_solver.iterations), (1000, 10_000));
    /// ```
    pub struct Settings {
        /// playouts for each decision, shared between the threads
        iterations: u64 = 1000, in 0..=limits::ITERATIONS;
        /// a time for each decision instead, such as 250ms; such a run cannot be repeated
        time: Option<Duration> = None;
        /// threads for each decision, each with a tree of its own (root parallelism)
        threads: usize = 1, in 1..=limits::THREADS as usize;
        /// MiB for the trees; when they are full the search goes on without growing
        memory: f64 = 256.0, in 0.01..=65_536.0;
        /// the selection rule: ucb, puct or gumbel
        selection: Selection = Selection::Puct;
        /// the exploration constant, in units of one win
        exploration: f64 = 0.49, in 0.0..=100.0, tune 0.02..=1.5;
        /// the softmax temperature of the priors, as a share of the spread of scores; 0 for none
        priors: f32 = 0.12, in 0.0..=100.0, tune 0.01..=0.5;
        /// how playouts choose: random or heuristic; none evaluates a leaf at once
        playout: Playout = Playout::Heuristic;
        /// with playout=none, whether a new node's edges start from the value of each move
        warm_start: bool = false;
        /// with a warm start, the lead of the best move that ends the search, as a share of the spread of scores; 0 for none
        settle: f32 = 0.0, in 0.0..=100.0;
        /// rounds after which a playout stops and is evaluated, or none
        horizon: Limit = Limit(Some(1)), in 1..=1_000_000;
        /// moves after which a playout stops and is evaluated, or none
        cutoff: Limit = Limit(None), in 1..=1_000_000;
        /// win, margin over the best rival, or blend
        reward: Reward = Reward::Blend;
        /// the margin's share of a blended reward
        blend: f32 = 0.7, in 0.0..=1.0, tune 0.0..=1.0;
        /// whether all root moves meet the same luck (common random numbers)
        paired: bool = true;
        /// how the root shares out the iterations: tree, halving for sequential halving, or gumbel for that with Gumbel noise
        root: Root = Root::Tree;
        /// the weight of the priors in sequential halving
        trust: f64 = 0.1, in 0.0..=100.0, tune 0.0..=1.0;
        /// whether to prove won and lost lines (MCTS-Solver), in games that hide nothing
        proofs: bool = true;
        /// whether to keep the tree from one decision to the next
        reuse: bool = false;
        /// flat Monte Carlo: every root move equally often, and no tree
        flat: bool = false;
        /// whether a node stands for the moves so far, whatever was drawn on the way
        open_loop: bool = false;
        /// RAVE's equivalence parameter: the visits at which a node trusts its own means as much as all-moves-as-first; 0 for none
        rave: f64 = 0.0, in 0.0..=1e9;
        /// expectimax in place of the tree, at most this many decisions deep, or none; a leaf counts as an iteration
        expectimax: Limit = Limit(None), in 1..=64;
    }
}

/// How a node chooses the edge to visit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Selection {
    /// UCB1, as in UCT.
    Ucb,
    /// The rule of AlphaZero, in which the prior scales the exploration.
    Puct,
    /// The rule of Gumbel AlphaZero, whose visits follow an improved policy.
    Gumbel,
}

/// How a leaf is played on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Playout {
    /// By uniformly random moves.
    Random,
    /// By the moves that the evaluator rates highest.
    Heuristic,
    /// Not at all: the leaf is evaluated as it is.
    None,
}

/// What a seat maximises. A lone seat always plays for its score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reward {
    /// Its share of the win.
    Win,
    /// Its score less the best rival's.
    Margin,
    /// Both, weighted by [`Settings::blend`].
    Blend,
}

/// How the root shares out the iterations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Root {
    /// As every other node does.
    Tree,
    /// By sequential halving.
    Halving,
    /// By sequential halving between moves that are sampled from the priors with Gumbel noise.
    Gumbel,
}

impl Word for Selection {}
impl Word for Playout {}
impl Word for Reward {}
impl Word for Root {}

impl Settings {
    /// Textbook UCT: UCB1, one random playout to the end, and the win as the reward.
    pub fn uct(iterations: u64) -> Self {
        Self {
            iterations,
            selection: Selection::Ucb,
            exploration: std::f64::consts::FRAC_1_SQRT_2,
            priors: 0.0,
            playout: Playout::Random,
            horizon: Limit(None),
            reward: Reward::Win,
            paired: false,
            proofs: false,
            ..Self::DEFAULT
        }
    }

    /// Whether the iterations are those of a warm start.
    #[inline]
    pub(super) fn is_warm(&self) -> bool {
        self.warm_start && self.playout == Playout::None && !self.flat
    }

    #[inline]
    pub(crate) fn is_rave(&self) -> bool {
        self.rave > 0.0 && !self.is_warm() && !self.flat
    }

    /// Whether every iteration that reaches a node has the same position there, as far as the seat
    /// sees, and the tree alone holds what is known of it.
    pub(super) fn has_plain_tree(&self) -> bool {
        !self.open_loop && !self.is_rave() && self.expectimax.0.is_none()
    }

    /// The weight of the margin in the reward. The win has the rest.
    #[inline]
    pub(super) fn margin_weight(&self, seats: usize) -> f32 {
        match self.reward {
            _ if seats == 1 => 1.0,
            Reward::Win => 0.0,
            Reward::Margin => 1.0,
            Reward::Blend => self.blend,
        }
    }

    pub(super) fn bytes_per_tree(&self) -> usize {
        (self.memory * f64::from(1 << 20)) as usize / self.threads
    }
}
