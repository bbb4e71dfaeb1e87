//! Holm's correction for many comparisons.

/// Adjusts p-values so that the chance of any false verdict among them stays at the chosen level.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut highest) = (vec![1.0; p_values.len()], 0.0f64);
    for (rank, &i) in order.iter().enumerate() {
        highest = highest.max(p_values[i] * (p_values.len() - rank) as f64);
        adjusted[i] = highest.min(1.0);
    }
    adjusted
}
