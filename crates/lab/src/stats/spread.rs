//! How an effect varies from ruleset to ruleset, with the luck of the deals taken out.
//!
//! It is a random-effects model. Each ruleset has a true effect, and the mean of its deals adds
//! noise to that. τ is the standard deviation of the true effects, and has a flat prior. For each τ,
//! every ruleset's mean is shrunk towards the mean of all, which gives a normal posterior for its
//! true effect. The mixture of those is the distribution of a new ruleset's effect. It keeps the
//! shape of the data where the noise is small, and it is wider where τ is in doubt.

use statrs::distribution::{ContinuousCDF, FisherSnedecor, Normal};

use super::{Clustered, Interval, Moments};

/// The share of the rulesets that lie below the range, and the share above it.
const TAIL: f64 = 0.05;
const MIN_RULESETS: usize = 3;
/// The posterior of τ is worked out at so many points, and stands as so many of its quantiles.
const GRID: usize = 200;
const QUANTILES: usize = 16;
const BISECTIONS: usize = 24;
/// Stands in for a variance of zero.
const TINY: f64 = 1e-12;

/// An effect over the plausible rulesets.
#[derive(Debug, Clone, Copy)]
pub struct Spread {
    /// Its mean, with a 95% interval in which the ruleset is the unit.
    pub mean: Interval,
    /// Its mean, and the ends of the middle 90% of its true values.
    pub range: Interval,
    /// The share of the rulesets in which it has the sign of its mean.
    pub holds: f64,
    /// Whether it differs significantly between rulesets.
    pub varies: bool,
}

/// One ruleset's mean, and the sampling variance of that.
type Estimate = (f64, f64);

impl Spread {
    /// An effect under one ruleset, whose range is its interval.
    pub fn of_one(mean: Interval) -> Self {
        let z = mean.value.abs() * super::normal_quantile(0.975) / mean.half_width().max(TINY);
        Self { mean, range: mean, holds: Normal::standard().cdf(z), varies: false }
    }

    /// From the deals of each ruleset.
    pub fn of(rulesets: &[Moments]) -> Self {
        let played: Vec<&Moments> = rulesets.iter().filter(|deals| deals.count() > 0).collect();
        let mut clustered = Clustered::default();
        for deals in &played {
            clustered.add(deals.count() as u32, deals.count() as f64 * deals.mean());
        }
        let mean = clustered.moments(1.0).interval();
        let degrees: f64 = played.iter().map(|deals| (deals.count() - 1) as f64).sum();
        if played.len() < MIN_RULESETS || degrees == 0.0 {
            let range = Interval::around(mean.value, f64::INFINITY);
            return Self { mean, range, holds: 0.5, varies: false };
        }

        let squares = played.iter().map(|deals| deals.variance() * (deals.count() - 1) as f64);
        let noise = (squares.sum::<f64>() / degrees).max(TINY);
        let estimates: Vec<Estimate> =
            played.iter().map(|deals| (deals.mean(), noise / deals.count() as f64)).collect();
        let mixture = Mixture::new(&estimates, mean.value);
        let below_zero = mixture.cdf(0.0);
        Self {
            mean,
            range: Interval {
                value: mean.value,
                low: mixture.quantile(TAIL).min(mean.value),
                high: mixture.quantile(1.0 - TAIL).max(mean.value),
            },
            holds: if mean.value < 0.0 { below_zero } else { 1.0 - below_zero },
            varies: is_heterogeneous(&estimates, mean.value, degrees),
        }
    }
}

/// The F test of a one-way analysis of variance, at the 5% level.
fn is_heterogeneous(estimates: &[Estimate], mean: f64, degrees: f64) -> bool {
    let between = (estimates.len() - 1) as f64;
    let f: f64 = estimates.iter().map(|(y, v)| (y - mean).powi(2) / v).sum::<f64>() / between;
    FisherSnedecor::new(between, degrees).is_ok_and(|null| null.sf(f) < 0.05)
}

/// For one τ: the variance of the estimate of the mean, and the log-likelihood of τ.
fn given_tau(estimates: &[Estimate], tau: f64) -> (f64, f64) {
    let weighted = || estimates.iter().map(|(y, v)| (y, (v + tau * tau).recip()));
    let precision: f64 = weighted().map(|(_, weight)| weight).sum();
    let mean = weighted().map(|(y, weight)| y * weight).sum::<f64>() / precision;
    let fit: f64 = weighted().map(|(y, weight)| weight.ln() - weight * (y - mean).powi(2)).sum();
    (precision.recip(), 0.5 * (fit - precision.ln()))
}

/// Evenly spaced quantiles of the posterior of τ.
fn likely_taus(estimates: &[Estimate]) -> Vec<f64> {
    let scatter = estimates.iter().map(|&(y, _)| y).collect::<Moments>().variance();
    let noise = estimates.iter().map(|&(_, v)| v).sum::<f64>() / estimates.len() as f64;
    // With few rulesets the posterior has a long tail.
    let reach = (1.0 + 12.0 / (estimates.len() as f64).sqrt()) * scatter.max(noise).sqrt();
    let grid: Vec<f64> = (0..GRID).map(|step| reach * (step as f64 + 0.5) / GRID as f64).collect();
    let logs: Vec<f64> = grid.iter().map(|&tau| given_tau(estimates, tau).1).collect();
    let highest = logs.iter().copied().fold(f64::MIN, f64::max);
    let mut total = 0.0;
    let mut so_far = Vec::new();
    for log in logs {
        total += (log - highest).exp();
        so_far.push(total);
    }
    let at = |share: f64| grid[so_far.partition_point(|&sum| sum < share * total).min(GRID - 1)];
    (0..QUANTILES).map(|step| at((step as f64 + 0.5) / QUANTILES as f64)).collect()
}

/// Normal distributions of equal weight, as (mean, standard deviation).
struct Mixture(Vec<(f64, f64)>);

impl Mixture {
    fn new(estimates: &[Estimate], mean: f64) -> Self {
        let mut parts = Vec::new();
        for tau in likely_taus(estimates) {
            let (doubt_of_mean, _) = given_tau(estimates, tau);
            parts.extend(estimates.iter().map(|(y, v)| {
                let trust = tau * tau / (tau * tau + v);
                (mean + trust * (y - mean), (trust * v + doubt_of_mean).sqrt())
            }));
        }
        Self(parts)
    }

    fn cdf(&self, x: f64) -> f64 {
        let shares = self.0.iter().map(|(mean, sd)| Normal::standard().cdf((x - mean) / sd));
        shares.sum::<f64>() / self.0.len() as f64
    }

    fn quantile(&self, share: f64) -> f64 {
        let mut low = self.0.iter().map(|(mean, sd)| mean - 4.0 * sd).fold(f64::MAX, f64::min);
        let mut high = self.0.iter().map(|(mean, sd)| mean + 4.0 * sd).fold(f64::MIN, f64::max);
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            if self.cdf(middle) < share {
                low = middle;
            } else {
                high = middle;
            }
        }
        (low + high) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use innsight_core::game::Rng;

    use super::super::normal_quantile;
    use super::*;

    /// About the standard deviation of one deal's difference in the Innkeeper.
    const LUCK: f64 = 28.0;
    const RUNS: u64 = 60;

    /// Draws the true effect of a ruleset.
    type Truth = fn(&mut Rng) -> f64;

    fn normal(rng: &mut Rng) -> f64 {
        normal_quantile(rng.unit().max(1e-12))
    }

    /// The mean share of new rulesets that the range covers, and the mean error of `holds`.
    fn simulate(rulesets: usize, deals: usize, truth: Truth) -> (f64, f64) {
        let mut covered = Moments::default();
        let mut error = Moments::default();
        for seed in 0..RUNS {
            let rng = &mut Rng::new(seed);
            let play = |_| {
                let effect = truth(rng);
                (0..deals).map(|_| effect + LUCK * normal(rng)).collect()
            };
            let spread = Spread::of(&(0..rulesets).map(play).collect::<Vec<Moments>>());
            for _ in 0..200 {
                let effect = truth(rng);
                covered.add((spread.range.low..=spread.range.high).contains(&effect).into());
                error.add(spread.holds - f64::from(effect * spread.mean.value > 0.0));
            }
        }
        (covered.mean(), error.mean())
    }

    #[test]
    fn the_range_covers_nine_rulesets_in_ten_whatever_their_shape() {
        let shapes: [(&str, Truth); 3] = [
            ("normal", |rng| 8.0 + 12.0 * normal(rng)),
            ("two kinds", |rng| 5.0 * normal(rng) + if rng.unit() < 0.8 { 12.0 } else { -20.0 }),
            ("skewed", |rng| 12.0 * -(1.0 - rng.unit()).ln() - 4.0),
        ];
        for (shape, truth) in shapes {
            for (rulesets, deals) in [(128, 8), (24, 60)] {
                let (covered, error) = simulate(rulesets, deals, truth);
                println!("{shape}, {rulesets} x {deals}: covers {covered:.3}, holds {error:+.3}");
                assert!((0.86..0.95).contains(&covered));
                // Where luck blurs two kinds into one, `holds` errs on the cautious side.
                assert!((-0.1..0.03).contains(&error));
            }
        }
    }

    #[test]
    fn a_spread_that_luck_hides_is_not_taken_for_none() {
        let (covered, error) = simulate(128, 8, |rng| 6.0 + 3.0 * normal(rng));
        println!("hidden: covers {covered:.3}, holds {error:+.3}");
        assert!(covered > 0.86 && error < 0.01);
    }

    #[test]
    fn the_luck_of_the_deals_is_taken_out() {
        let rng = &mut Rng::new(1);
        let play = |_| (0..40).map(|_| 5.0 + LUCK * normal(rng)).collect();
        let spread = Spread::of(&(0..128).map(play).collect::<Vec<Moments>>());
        // The rulesets' own means lie within about 7 of the truth.
        assert!(spread.range.half_width() < 3.0 && spread.holds > 0.98 && !spread.varies);
    }

    #[test]
    fn too_few_rulesets_give_no_range() {
        let deals: Moments = [1.0, 2.0, 4.0].into_iter().collect();
        assert!(Spread::of(&[deals; 2]).range.half_width().is_infinite());
    }
}
