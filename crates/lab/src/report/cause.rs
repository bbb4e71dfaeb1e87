//! Where a difference in score comes from, by the game's own sources.

use innsight_core::text::and_list;

use super::Evidence;
use super::phrases::brief;
use crate::experiment::findings::Comparison;
use crate::stats::Interval;

/// A source that moves less than this share of the largest is not named.
const MIN_SHARE: f64 = 0.15;
const MAX_NAMED: usize = 3;

impl Evidence {
    /// The paired difference in each source of score, between the two sides of `comparison`. They
    /// sum to the difference in score. Empty if the game is not known or names no sources.
    pub fn sources(&self, comparison: &Comparison) -> Vec<(&'static str, Interval)> {
        let game = self.experiment().map(|experiment| &*experiment.game);
        game.map(|game| self.findings.sources(game, comparison)).unwrap_or_default()
    }
}

/// "drinks (+31.2 ±1.1) and icons (+9.1 ±0.8), partly offset by loyalty (-3.0 ±0.4)". `None` if no source
/// differs significantly in the same direction as the score.
pub fn cause(evidence: &Evidence, comparison: &Comparison) -> Option<String> {
    cause_in_words(evidence.sources(comparison))
}

/// The same, from the differences by source.
pub(crate) fn cause_in_words(mut sources: Vec<(&str, Interval)>) -> Option<String> {
    let total: f64 = sources.iter().map(|(_, change)| change.value).sum();
    sources.sort_by(|a, b| b.1.value.abs().total_cmp(&a.1.value.abs()));
    let threshold = MIN_SHARE * sources.first()?.1.value.abs();
    let (adding, opposing): (Vec<_>, Vec<_>) = (sources.into_iter())
        .filter(|(_, change)| change.excludes_zero() && change.value.abs() >= threshold)
        .partition(|(_, change)| change.value * total > 0.0);
    if adding.is_empty() {
        return None;
    }
    if opposing.is_empty() {
        return Some(named(&adding));
    }
    let link = if total > 0.0 { "partly offset by" } else { "despite" };
    Some(format!("{}, {link} {}", named(&adding), named(&opposing)))
}

fn named(sources: &[(&str, Interval)]) -> String {
    let largest = sources.iter().take(MAX_NAMED);
    and_list(largest.map(|(name, change)| format!("{name} ({})", brief(*change))))
}

/// " The change in gold comes from drinks (+3.1 ±0.4).", or nothing.
pub(super) fn cause_of_change(evidence: &Evidence, change: &Comparison) -> String {
    let Some(cause) = cause(evidence, change) else { return String::new() };
    format!(" The change in {} comes from {cause}.", evidence.unit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_significant_and_sizeable_sources_are_named() {
        let sources =
            [("a", 9.0, 1.0), ("b", 30.0, 1.0), ("c", -6.0, 1.0), ("d", 8.0, 9.0), ("e", 1.0, 0.1)];
        let sources = sources.map(|(name, value, half)| (name, Interval::around(value, half)));
        let words = "b (+30.0 ±1.0) and a (+9.0 ±1.0), partly offset by c (-6.0 ±1.0)";
        assert_eq!(cause_in_words(sources.to_vec()).unwrap(), words);
        assert_eq!(cause_in_words(vec![sources[3]]), None);
    }
}
