//! What can be chosen about a search. `innsight list` describes each as a parameter of `mcts`.

use std::time::Duration;

use crate::eval::Policy;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Budget {
    /// Shared between the threads.
    Iterations(u64),
    Time(Duration),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selection {
    Ucb,
    Puct,
}

/// How the root shares out the iterations.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Root {
    /// As every other node does.
    Tree,
    /// By sequential halving. `trust` is the weight of the priors against the rewards.
    Halving { trust: f64 },
}

#[derive(Debug, Clone)]
pub(crate) struct Settings {
    pub(crate) budget: Budget,
    pub(crate) threads: usize,
    /// Bytes for all the trees together.
    pub(crate) memory: usize,
    pub(crate) exploration: f64,
    pub(crate) selection: Selection,
    /// The temperature of the priors as a share of the game's spread, or 0 for no priors.
    pub(crate) priors: f32,
    /// `None` judges a leaf by the evaluator at once.
    pub(crate) playout: Option<Policy>,
    /// Playouts stop after this many rounds, counting the present one.
    pub(crate) horizon: Option<u32>,
    /// Playouts stop after this many moves.
    pub(crate) cutoff: Option<u32>,
    /// The weight of the margin in the reward; the win has the rest.
    pub(crate) margin: f32,
    /// Whether the n-th visit of every root move meets the same luck.
    pub(crate) paired: bool,
    pub(crate) reuse: bool,
    /// Whether to try each root move equally often, with no tree below.
    pub(crate) flat: bool,
    pub(crate) root: Root,
    /// Whether to prove won and lost lines, where the game allows it.
    pub(crate) proofs: bool,
}

impl Settings {
    /// Textbook UCT: UCB1, one random playout to the end, and the win as the reward.
    pub(crate) fn plain(budget: Budget) -> Self {
        Self {
            budget,
            threads: 1,
            memory: 256 << 20,
            exploration: std::f64::consts::FRAC_1_SQRT_2,
            selection: Selection::Ucb,
            priors: 0.0,
            playout: Some(Policy::Random),
            horizon: None,
            cutoff: None,
            margin: 0.0,
            paired: false,
            reuse: false,
            flat: false,
            root: Root::Tree,
            proofs: false,
        }
    }
}
