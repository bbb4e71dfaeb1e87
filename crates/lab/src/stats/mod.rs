//! Intervals, tests and ratings. Nothing here knows a game; `docs/method.md` gives the formulas.

mod clustered;
mod holm;
mod ratings;
mod sprt;
#[cfg(test)]
mod tests;

pub use clustered::Clustered;
pub use holm::holm;
pub use innsight_engine::stats::{Interval, Moments, normal_quantile, wilson};
pub use ratings::{Covariance, bradley_terry};
pub use sprt::{Sprt, SprtVerdict};
