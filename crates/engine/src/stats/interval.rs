//! An estimate with its 95% interval.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The 97.5% point of the standard normal distribution.
pub const Z95: f64 = 1.959_963_984_540_054;

/// An estimate with its 95% confidence interval. The ends are infinite when the data say nothing
/// about them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Interval {
    /// The estimate.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// A symmetric interval.
    pub fn around(value: f64, half_width: f64) -> Self {
        Self { value, low: value - half_width, high: value + half_width }
    }

    /// Half the distance between the ends.
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether the estimate differs significantly from zero.
    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// The interval multiplied by a factor, which may be negative.
    pub fn scaled(self, by: f64) -> Self {
        let (a, b) = (self.low * by, self.high * by);
        Self { value: self.value * by, low: a.min(b), high: a.max(b) }
    }

    /// The difference from an independent estimate.
    pub fn less(self, other: Self) -> Self {
        Self::around(self.value - other.value, self.half_width().hypot(other.half_width()))
    }

    /// The same estimate, with its ends kept within bounds.
    pub fn clamped(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }
}

/// The inverse of the standard normal distribution function.
pub fn normal_quantile(p: f64) -> f64 {
    Normal::standard().inverse_cdf(p)
}

/// The 97.5% point of Student's t.
pub fn t95(degrees: f64) -> f64 {
    match StudentsT::new(0.0, 1.0, degrees) {
        // This series is good to nine digits here, and the exact inverse is slow.
        _ if degrees > 2000.0 => {
            Z95 + 2.372_271_230_298_562 / degrees + 2.822_498_615_739_611 / degrees.powi(2)
        }
        Ok(t) => t.inverse_cdf(0.975),
        Err(_) => f64::INFINITY,
    }
}

/// The two-sided p-value of a t statistic.
pub(super) fn t_test(t: f64, degrees: f64) -> f64 {
    match StudentsT::new(0.0, 1.0, degrees) {
        _ if degrees > 1e6 => 2.0 * Normal::standard().sf(t.abs()),
        Ok(student) => 2.0 * student.sf(t.abs()),
        Err(_) => 1.0,
    }
}

/// Wilson's interval for a `rate` seen in `trials` independent trials.
pub fn wilson(rate: f64, trials: f64) -> Interval {
    if trials <= 0.0 {
        return Interval { value: rate, low: 0.0, high: 1.0 };
    }
    let shrink = Z95 * Z95 / trials;
    let centre = (rate + shrink / 2.0) / (1.0 + shrink);
    let half = (shrink * (rate * (1.0 - rate) + shrink / 4.0)).sqrt() / (1.0 + shrink);
    Interval {
        value: rate,
        low: (centre - half).clamp(0.0, rate),
        high: (centre + half).clamp(rate, 1.0),
    }
}
