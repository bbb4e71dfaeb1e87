//! Racing: finding the best of several candidates without measuring them all to the end.
//!
//! Every candidate that is still running meets the same numbered samples (common random numbers),
//! so their differences are far less noisy than their means. Between rounds the weak ones are
//! eliminated. The search's sequential halving, advice, tuning and the playbook's fit all race.

use std::ops::Range;

/// The candidates that are still running, and how many samples each has met.
///
/// ```
/// use innsight_engine::race::Race;
///
/// // Each candidate is its true worth and the sum of its samples.
/// let mut race = Race::new([(1.0, 0.0), (3.0, 0.0), (2.0, 0.0), (0.0, 0.0)]);
/// for (samples, survivors) in [(4, 2), (16, 1)] {
///     for sample in race.advance_to(samples) {
///         let noise = (sample % 7) as f64;
///         race.running_mut().iter_mut().for_each(|(worth, sum)| *sum += *worth + noise);
///     }
///     race.keep_best(survivors, |&(_, sum)| sum);
/// }
/// assert_eq!(race.running()[0].0, 3.0);
/// ```
#[derive(Debug, Clone)]
pub struct Race<T> {
    running: Vec<T>,
    samples: u64,
}

impl<T> Race<T> {
    /// A race that has not begun.
    pub fn new(candidates: impl IntoIterator<Item = T>) -> Self {
        Self { running: candidates.into_iter().collect(), samples: 0 }
    }

    /// The candidates that have not been eliminated.
    pub fn running(&self) -> &[T] {
        &self.running
    }

    /// The same, to add their samples to.
    pub fn running_mut(&mut self) -> &mut [T] {
        &mut self.running
    }

    /// The samples that each of them has met.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// The numbers of the samples that bring each candidate to `total`.
    pub fn advance_to(&mut self, total: u64) -> Range<u64> {
        let first = self.samples;
        self.samples = total.max(first);
        first..self.samples
    }

    /// Keeps the `count` candidates of the highest `merit`, best first. Equals keep their order.
    pub fn keep_best(&mut self, count: usize, merit: impl Fn(&T) -> f64) {
        self.running.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        self.running.truncate(count);
    }

    /// Eliminates the candidates that are `hopeless`.
    pub fn eliminate(&mut self, hopeless: impl Fn(&T) -> bool) {
        self.running.retain(|candidate| !hopeless(candidate));
    }
}
