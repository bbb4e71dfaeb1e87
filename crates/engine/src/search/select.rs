//! Which move of a node to try next.
//!
//! The answer changes only when the node is rewarded, so it is worked out then, and stored. On
//! the way up the levels do not wait for each other, and the processor overlaps them; on the way
//! down each would have to wait for the one above.

use std::sync::LazyLock;

use innsight_core::game::{Avx2, MAX_MOVES};

use super::gumbel;
use super::settings::{Selection, Settings};
use super::tree::{Edge, NodeId, Tree};

/// The square root of the logarithm, for the counts that nearly all nodes have.
static ROOT_LOG: LazyLock<[f32; 4096]> =
    LazyLock::new(|| std::array::from_fn(|n| root_log(n as u32)));

/// The same for the nodes near the root of a long search. Each reads it in order, as its visits grow.
static LONG_ROOT_LOG: LazyLock<Vec<f32>> = LazyLock::new(|| (0..1 << 17).map(root_log).collect());

fn root_log(n: u32) -> f32 {
    libm::logf(n.max(1) as f32).sqrt()
}

/// Added to every score, to make it positive.
const LIFT: f64 = 4096.0;
/// The low bits of a score, which hold its index.
const INDEX: u64 = MAX_MOVES as u64 - 1;

/// The index of the highest score. Scores are made positive, so that their bits sort like numbers,
/// and the index rides in the low bits: no branch depends on the data.
#[inline(always)]
fn highest(
    edges: &[Edge],
    is_lost: Option<&dyn Fn(usize) -> bool>,
    score: impl Fn(&Edge) -> f64,
) -> usize {
    let tagged = |(i, edge): (usize, &Edge)| {
        let lifted =
            if is_lost.is_some_and(|is_lost| is_lost(i)) { 0.0 } else { score(edge) + LIFT };
        lifted.to_bits() & !INDEX | i as u64
    };
    (edges.iter().enumerate().map(tagged).fold(0, u64::max) & INDEX) as usize
}

/// [`highest`] for plain UCB1, four edges at a time, with the same arithmetic.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn highest_ucb(edges: &[Edge], bonus: f64) -> usize {
    use std::arch::x86_64::*;
    let (mut best, last) = (_mm256_setzero_pd(), edges.len() - 1);
    for first in (0..edges.len()).step_by(4) {
        let (i, j, k, l) = (first, last.min(first + 1), last.min(first + 2), last.min(first + 3));
        let (a, b, c, d) = (&edges[i], &edges[j], &edges[k], &edges[l]);
        let total = _mm256_setr_pd(a.total, b.total, c.total, d.total);
        let (s0, s1) = (a.inv_sqrt_visits, b.inv_sqrt_visits);
        let (s2, s3) = (c.inv_sqrt_visits, d.inv_sqrt_visits);
        let scale = _mm256_cvtps_pd(_mm_setr_ps(s0, s1, s2, s3));
        let inner = _mm256_add_pd(_mm256_mul_pd(total, scale), _mm256_set1_pd(bonus));
        let score = _mm256_add_pd(_mm256_mul_pd(scale, inner), _mm256_set1_pd(LIFT));
        let high = _mm256_and_si256(_mm256_castpd_si256(score), _mm256_set1_epi64x(!INDEX as i64));
        let index = _mm256_setr_epi64x(i as i64, j as i64, k as i64, l as i64);
        best = _mm256_max_pd(best, _mm256_castsi256_pd(_mm256_or_si256(high, index)));
    }
    let pair = _mm_max_pd(_mm256_castpd256_pd128(best), _mm256_extractf128_pd::<1>(best));
    (_mm_cvtsd_f64(_mm_max_sd(pair, _mm_unpackhi_pd(pair, pair))).to_bits() & INDEX) as usize
}

/// The upper confidence bound: mean + bonus / √n, with `extra` counted as that much more reward.
#[inline(always)]
fn ucb(edge: &Edge, extra: f64, bonus: f64) -> f64 {
    let scale = f64::from(edge.inv_sqrt_visits);
    scale * ((edge.total + extra) * scale + bonus)
}

/// UCB1's bonus for an edge with one visit, at a node with `visits`.
#[inline(always)]
fn ucb_bonus(exploration: f64, visits: u32) -> f64 {
    let known = ROOT_LOG.get(visits as usize).or_else(|| LONG_ROOT_LOG.get(visits as usize));
    let root_log = known.copied().unwrap_or_else(|| root_log(visits));
    exploration * f64::from(root_log)
}

/// [`select`] at each of `nodes`, where nothing is proved. Plain UCB1 has a loop of its own, so
/// that it reads the settings once and not at every level.
#[inline(always)]
pub(super) fn select_each(
    tree: &mut Tree,
    nodes: impl IntoIterator<Item = NodeId>,
    settings: &Settings,
    avx2: Option<Avx2>,
) {
    let &Settings { selection, flat, priors, exploration, .. } = settings;
    if selection != Selection::Ucb || flat || priors > 0.0 {
        return nodes.into_iter().for_each(|node| select(tree, node, settings, None));
    }
    for node in nodes {
        let edges = tree.edges(node);
        let bonus = ucb_bonus(exploration, tree.node(node).visits);
        let chosen = match avx2 {
            // SAFETY: the token proves that the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Some(_) if edges.len() >= 4 => unsafe { highest_ucb(edges, bonus) },
            _ => highest(edges, None, |edge| ucb(edge, 0.0, bonus)),
        };
        tree.set_next(node, chosen);
    }
}

/// Chooses the edge of `node` for its next visit. `is_lost` marks those that are proved to lose.
#[inline(always)]
pub(super) fn select(
    tree: &mut Tree,
    node: NodeId,
    settings: &Settings,
    is_lost: Option<&dyn Fn(usize) -> bool>,
) {
    let edges = tree.edges(node);
    let visits = tree.node(node).visits;
    let chosen = match settings.selection {
        _ if settings.flat => {
            // The least visited, since `inv_sqrt_visits` falls with the visits.
            highest(edges, is_lost, |edge| {
                if edge.visits == 0 { edge.total } else { f64::from(edge.inv_sqrt_visits) }
            })
        }
        Selection::Ucb => {
            let bonus = ucb_bonus(settings.exploration, visits);
            if settings.priors > 0.0 {
                highest(edges, is_lost, |edge| ucb(edge, edge.probability(), bonus))
            } else {
                highest(edges, is_lost, |edge| ucb(edge, 0.0, bonus))
            }
        }
        Selection::Gumbel => gumbel::select(edges, visits),
        Selection::Puct if settings.is_warm() => {
            let bonus = settings.exploration * f64::from(visits).sqrt();
            highest(edges, is_lost, |edge| {
                (edge.total + bonus * edge.probability()) / f64::from(edge.visits)
            })
        }
        Selection::Puct => {
            // First-play urgency (FPU): an untried edge is taken to be as good as the node has been
            // so far. That value also counts as one visit of each tried edge.
            let tried = edges.iter().filter(|edge| edge.visits > 0);
            let fpu = tried.map(|edge| edge.total).sum::<f64>() / f64::from(visits.max(1));
            let bonus = settings.exploration * f64::from(visits + 1).sqrt();
            highest(edges, is_lost, |edge| match edge.visits {
                0 => fpu + bonus * edge.probability() + edge.tie_break(),
                n => (edge.total + fpu + bonus * edge.probability()) / f64::from(n + 1),
            })
        }
    };
    tree.set_next(node, chosen);
}
