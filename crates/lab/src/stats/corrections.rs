//! Corrections for multiple comparisons.

use itertools::Itertools;

use super::normal_quantile;

/// Holm's step-down method: adjusts p-values so that the chance of any false verdict among them
/// (the family-wise error rate) stays at the chosen level.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let ascending = p_values.iter().enumerate().sorted_by(|(_, a), (_, b)| a.total_cmp(b));
    let mut adjusted = vec![1.0; p_values.len()];
    let mut highest = 0.0f64;
    for (rank, (place, p)) in ascending.enumerate() {
        highest = highest.max(p * (p_values.len() - rank) as f64);
        adjusted[place] = highest.min(1.0);
    }
    adjusted
}

/// Bonferroni's correction: how many times as wide a 95% interval must be, as one of `tests`.
pub(crate) fn bonferroni_widening(tests: usize) -> f64 {
    normal_quantile(1.0 - 0.025 / tests.max(1) as f64) / normal_quantile(0.975)
}
