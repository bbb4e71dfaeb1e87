//! The mean and variance of a stream of independent values, and what follows from them.

use super::interval::{Interval, Z95, normal_quantile, t_test, t95, wilson};

/// A running count, mean and variance (Welford's method).
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moments {
    count: u64,
    mean: f64,
    squares: f64,
}

impl Moments {
    /// `squares` is the sum of the squared distances from the mean.
    pub fn from_parts(count: u64, mean: f64, squares: f64) -> Self {
        Self { count, mean, squares }
    }

    /// The same mean, with a standard error that is `factor` times as large.
    pub fn widened(&self, factor: f64) -> Self {
        Self { squares: self.squares * factor * factor, ..*self }
    }

    /// The moments of the same values with their signs reversed.
    pub fn negated(&self) -> Self {
        Self { mean: -self.mean, ..*self }
    }

    /// Takes in one more value.
    #[inline]
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let step = value - self.mean;
        self.mean += step / self.count as f64;
        self.squares += step * (value - self.mean);
    }

    /// The number of values.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean, or 0 if there are none.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The sample variance, or 0 for fewer than two values.
    pub fn variance(&self) -> f64 {
        if self.count < 2 { 0.0 } else { (self.squares / (self.count - 1) as f64).max(0.0) }
    }

    /// The standard error of the mean.
    pub fn standard_error(&self) -> f64 {
        (self.variance() / self.count.max(1) as f64).sqrt()
    }

    fn is_constant(&self) -> bool {
        self.variance() < 1e-20
    }

    /// Student's interval for the mean.
    pub fn interval(&self) -> Interval {
        match self.count {
            0 | 1 => Interval::around(self.mean, f64::INFINITY),
            n => Interval::around(self.mean, t95((n - 1) as f64) * self.standard_error()),
        }
    }

    /// For values from 0 to 1, each the mean of several games: Wilson's interval on the number of
    /// independent trials that would vary as much. One imagined all-or-nothing value, and Student's
    /// allowance for a small sample, keep a short run of equal values from looking certain.
    pub fn rate_interval(&self) -> Interval {
        let (n, rate) = (self.count as f64, self.mean.clamp(0.0, 1.0));
        let spread = rate * (1.0 - rate);
        if spread == 0.0 {
            return wilson(rate, n);
        }
        let trials = n * n * spread / (self.squares + spread);
        wilson(rate, trials * (Z95 / t95(n - 1.0)).powi(2))
    }

    /// For differences of rates, from -1 to 1. If they never varied, the rule of three bounds how
    /// often another value could turn up.
    pub fn rate_difference_interval(&self) -> Interval {
        if !self.is_constant() {
            return self.interval().clamped(-1.0, 1.0);
        }
        let unseen = (3.0 / self.count as f64).min(1.0);
        let low = self.mean + unseen * (-1.0 - self.mean);
        let high = self.mean + unseen * (1.0 - self.mean);
        Interval { value: self.mean, low, high }
    }

    /// The two-sided p-value for a mean of zero: a t test, but never below what a sign test would
    /// give if every value had the same sign.
    pub fn p_value(&self) -> f64 {
        let floor = 0.5f64.powi(self.count.clamp(1, 2000) as i32 - 1);
        match self.is_constant() {
            true if self.mean.abs() < 1e-12 => 1.0,
            true => floor,
            false => t_test(self.mean / self.standard_error(), (self.count - 1) as f64).max(floor),
        }
    }

    /// How many more values would show a mean of the present size with 80% power at level `alpha`.
    /// `None` if the mean is zero.
    pub fn more_needed(&self, alpha: f64) -> Option<f64> {
        let z = normal_quantile(1.0 - alpha / 2.0) + normal_quantile(0.8);
        let needed = (self.variance() * (z / self.mean).powi(2)).max(1.0 - alpha.log2());
        (self.mean.abs() > 1e-12).then(|| (needed.ceil() - self.count as f64).max(1.0))
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}
