//! The formulas of Gumbel AlphaZero (Danihelka, Guez, Schrittwieser and Silver, 2022).

use arrayvec::ArrayVec;
use innsight_core::game::{MAX_MOVES, Rng};

use super::tree::Edge;

/// The paper's constants for board games, whose values lie between 0 and 1.
const C_VISIT: f64 = 50.0;
const C_SCALE: f64 = 1.0;

/// A draw from the standard Gumbel distribution.
pub(super) fn noise(rng: &mut Rng) -> f64 {
    -libm::log(-libm::log(rng.unit().max(f64::MIN_POSITIVE)))
}

pub(super) fn logit(edge: &Edge) -> f64 {
    libm::log(edge.probability().max(f64::EPSILON))
}

/// The factor of σ, which puts a value on the scale of the logits, at a node with these `edges`.
pub(super) fn value_scale(edges: &[Edge]) -> f64 {
    let most_visits = edges.iter().map(|edge| edge.visits).max().unwrap_or(0);
    (C_VISIT + f64::from(most_visits)) * C_SCALE
}

/// The edge whose share of the `visits` lags furthest behind the improved policy.
///
/// An untried edge counts as the mean of the tried ones, weighted by their priors. The paper also
/// mixes in the node's own first value, with the weight of one visit, which the tree does not keep.
#[inline(never)]
pub(super) fn select(edges: &[Edge], visits: u32) -> usize {
    let tried = || edges.iter().filter(|edge| edge.visits > 0);
    let weight: f64 = tried().map(Edge::probability).sum();
    let mixed = tried().map(|edge| edge.probability() * edge.mean()).sum::<f64>()
        / weight.max(f64::EPSILON);
    let scale = value_scale(edges);
    let improved = |edge: &Edge| match edge.visits {
        0 => logit(edge) + scale * mixed + edge.tie_break(),
        _ => logit(edge) + scale * edge.mean(),
    };
    let mut policy: ArrayVec<f64, MAX_MOVES> = edges.iter().map(improved).collect();
    let highest = policy.iter().copied().fold(f64::MIN, f64::max);
    policy.iter_mut().for_each(|logit| *logit = libm::exp(*logit - highest));
    let total: f64 = policy.iter().sum();
    let lag = |n: usize| policy[n] / total - f64::from(edges[n].visits) / f64::from(1 + visits);
    (0..edges.len()).max_by(|&a, &b| lag(a).total_cmp(&lag(b))).unwrap_or(0)
}
