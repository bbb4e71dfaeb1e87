//! Which move of a branch to try next.
//!
//! The answer changes only when the branch is rewarded, so it is worked out then, and stored. On
//! the way up the levels do not wait for each other, and the processor overlaps them; on the way
//! down each would have to wait for the one above.

use std::sync::LazyLock;

use super::settings::{Selection, Settings};
use super::tree::{Node, Tree};
use crate::game::MAX_MOVES;

/// The square root of the logarithm, for the counts that nearly all branches have.
static ROOT_LOG: LazyLock<[f32; 4096]> =
    LazyLock::new(|| std::array::from_fn(|n| root_log(n as u32)));

fn root_log(n: u32) -> f32 {
    libm::logf(n.max(1) as f32).sqrt()
}

/// The index of the highest score. Scores are made positive, so that their bits sort like numbers,
/// and the index rides in the low bits: no branch depends on the data.
#[inline]
fn highest(nodes: &[Node], score: impl Fn(&Node) -> f64) -> usize {
    const INDEX: u64 = MAX_MOVES as u64 - 1;
    let tagged = |(i, node): (usize, &Node)| (score(node) + 4096.0).to_bits() & !INDEX | i as u64;
    (nodes.iter().enumerate().map(tagged).fold(0, u64::max) & INDEX) as usize
}

/// Chooses the move of `branch` for its next visit.
#[inline(always)]
pub(super) fn select(tree: &mut Tree, branch: usize, settings: &Settings) {
    let (nodes, visits) = (tree.children(branch), tree.node(branch).visits);
    let prior = |node: &Node| f64::from(node.prior) / 65535.0;
    let chosen = match settings.selection {
        _ if settings.flat => {
            highest(
                nodes,
                |node| if node.visits == 0 { node.total } else { f64::from(node.shrink) },
            )
        }
        Selection::Ucb => {
            let root_log =
                ROOT_LOG.get(visits as usize).copied().unwrap_or_else(|| root_log(visits));
            let bonus = settings.exploration * f64::from(root_log);
            // mean + bonus / √n, with the prior counted as that much extra reward.
            let ucb = |node: &Node, extra: f64| {
                let shrink = f64::from(node.shrink);
                shrink * ((node.total + extra) * shrink + bonus)
            };
            if settings.priors > 0.0 {
                highest(nodes, |node| ucb(node, prior(node)))
            } else {
                highest(nodes, |node| ucb(node, 0.0))
            }
        }
        Selection::Puct => {
            // An untried move is taken to be as good as the branch has been so far.
            let tried = nodes.iter().filter(|node| node.visits > 0);
            let usual = tried.map(|node| node.total).sum::<f64>() / f64::from(visits.max(1));
            let bonus = settings.exploration * f64::from(visits + 1).sqrt();
            highest(nodes, |node| match node.visits {
                0 => usual + bonus * prior(node) + node.tie_break(),
                n => (node.total + usual + bonus * prior(node)) / f64::from(n + 1),
            })
        }
    };
    tree.set_next(branch, chosen);
}
