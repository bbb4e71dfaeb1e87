//! Which move of a branch to try next.
//!
//! The answer changes only when the branch is rewarded, so it is worked out then, and stored. On
//! the way up the levels do not wait for each other, and the processor overlaps them; on the way
//! down each would have to wait for the one above.

use std::sync::LazyLock;

use super::settings::{Selection, Settings};
use super::tree::{Node, Tree};
use crate::game::{Avx2, MAX_MOVES};

/// The square root of the logarithm, for the counts that nearly all branches have.
static ROOT_LOG: LazyLock<[f32; 4096]> =
    LazyLock::new(|| std::array::from_fn(|n| root_log(n as u32)));

fn root_log(n: u32) -> f32 {
    libm::logf(n.max(1) as f32).sqrt()
}

/// What makes every score positive, and the low bits of a score that hold its index.
const LIFT: f64 = 4096.0;
const INDEX: u64 = MAX_MOVES as u64 - 1;

/// The index of the highest score. Scores are made positive, so that their bits sort like numbers,
/// and the index rides in the low bits: no branch depends on the data.
#[inline]
fn highest(nodes: &[Node], score: impl Fn(&Node) -> f64) -> usize {
    let tagged = |(i, node): (usize, &Node)| (score(node) + LIFT).to_bits() & !INDEX | i as u64;
    (nodes.iter().enumerate().map(tagged).fold(0, u64::max) & INDEX) as usize
}

/// [`highest`] for plain UCB1, four nodes at a time, with the same arithmetic.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn highest_ucb(nodes: &[Node], bonus: f64) -> usize {
    use std::arch::x86_64::*;
    let (mut best, last) = (_mm256_setzero_pd(), nodes.len() - 1);
    for first in (0..nodes.len()).step_by(4) {
        let (i, j, k, l) = (first, last.min(first + 1), last.min(first + 2), last.min(first + 3));
        let (a, b, c, d) = (&nodes[i], &nodes[j], &nodes[k], &nodes[l]);
        let total = _mm256_setr_pd(a.total, b.total, c.total, d.total);
        let shrink = _mm256_cvtps_pd(_mm_setr_ps(a.shrink, b.shrink, c.shrink, d.shrink));
        let inner = _mm256_add_pd(_mm256_mul_pd(total, shrink), _mm256_set1_pd(bonus));
        let score = _mm256_add_pd(_mm256_mul_pd(shrink, inner), _mm256_set1_pd(LIFT));
        let high = _mm256_and_si256(_mm256_castpd_si256(score), _mm256_set1_epi64x(!INDEX as i64));
        let index = _mm256_setr_epi64x(i as i64, j as i64, k as i64, l as i64);
        best = _mm256_max_pd(best, _mm256_castsi256_pd(_mm256_or_si256(high, index)));
    }
    let pair = _mm_max_pd(_mm256_castpd256_pd128(best), _mm256_extractf128_pd::<1>(best));
    (_mm_cvtsd_f64(_mm_max_sd(pair, _mm_unpackhi_pd(pair, pair))).to_bits() & INDEX) as usize
}

/// Chooses the move of `branch` for its next visit.
#[inline(always)]
pub(super) fn select(tree: &mut Tree, branch: usize, settings: &Settings, avx2: Option<Avx2>) {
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
            match avx2 {
                _ if settings.priors > 0.0 => highest(nodes, |node| ucb(node, prior(node))),
                // SAFETY: the token proves that the processor has AVX2.
                #[cfg(target_arch = "x86_64")]
                Some(_) if nodes.len() >= 4 => unsafe { highest_ucb(nodes, bonus) },
                _ => highest(nodes, |node| ucb(node, 0.0)),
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
