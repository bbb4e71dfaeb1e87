//! Why one move is ahead of another, from what was measured and from nothing else.

use innsight_core::game::Metric;
use innsight_core::text::and_list;

use super::ranking::is_negligible;
use crate::search::solver::EPSILON;
use crate::stats::Interval;

const MAX_SOURCES: usize = 3;
/// A smaller gain would print as 0.0.
const MIN_GAIN: f64 = 0.05;

/// One move's figures less another's.
pub(super) struct Gain {
    pub(super) score: Interval,
    pub(super) win: Interval,
    /// The margin is the mover's score less its best rival's.
    pub(super) margin: Interval,
    /// By [`Tabletop::SOURCES`](crate::game::Tabletop::SOURCES), or empty.
    pub(super) sources: Vec<Interval>,
    pub(super) is_exact: bool,
}

/// The sources that clearly favour the move: "3.1 more gold from sales and 1.2 from icons".
pub(super) fn favouring(gain: &Gain, sources: &[(&str, &str)], unit: &str) -> Option<String> {
    let mut clear: Vec<(f64, &str)> = (gain.sources.iter().zip(sources))
        .filter(|(amount, _)| amount.low > 0.0 && amount.value >= MIN_GAIN)
        .map(|(amount, &(_, name))| (amount.value, name))
        .collect();
    clear.sort_by(|a, b| b.0.total_cmp(&a.0));
    let ((largest, name), others) = clear.split_first()?;
    let mut parts = vec![format!("{largest:.1} more {unit} from {name}")];
    for (amount, name) in others.iter().take(MAX_SOURCES - 1) {
        parts.push(format!("{amount:.1} from {name}"));
    }
    Some(and_list(parts))
}

fn is_significant(gain: Interval) -> bool {
    gain.low > EPSILON
}

/// What a move gains over the next one in the ranking.
pub(super) fn over_next(
    gain: &Gain,
    metric: Metric,
    sources: &[(&str, &str)],
    unit: &str,
) -> String {
    let mut parts = Vec::new();
    if metric == Metric::Win && is_significant(gain.win) && !is_negligible(gain.win, gain.is_exact)
    {
        parts.push(format!("{:.1} more wins in 100 games", 100.0 * gain.win.value));
    }
    if is_significant(gain.score) && gain.score.value >= MIN_GAIN {
        parts.push(format!("{:.1} more {unit} in all", gain.score.value));
    }
    if parts.is_empty()
        && !gain.is_exact
        && is_significant(gain.margin)
        && gain.margin.value >= MIN_GAIN
    {
        parts.push(format!("{:.1} {unit} more margin over the best rival", gain.margin.value));
    }
    match (parts.is_empty(), favouring(gain, sources, unit)) {
        (true, None) if gain.is_exact && !is_significant(gain.score) => {
            "as good as the next best".into()
        }
        (true, None) if gain.is_exact => "ahead of the next best by a hair".into(),
        (true, None) => "no clear difference from the next best".into(),
        (true, Some(from)) => format!("over the next best: {from}"),
        (false, None) => format!("over the next best: {}", and_list(parts)),
        (false, Some(from)) => format!("over the next best: {}, with {from}", and_list(parts)),
    }
}
