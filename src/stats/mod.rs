//! Intervals, tests and ratings. Nothing here knows a game; `docs/method.md` gives the formulas.

mod clustered;
mod holm;
mod interval;
mod moments;
mod ratings;
mod sprt;
#[cfg(test)]
mod tests;

pub(crate) use clustered::Clustered;
pub(crate) use holm::holm;
pub(crate) use interval::{Interval, normal_quantile, wilson};
pub(crate) use moments::Moments;
pub(crate) use ratings::{Covariance, bradley_terry};
pub(crate) use sprt::{Sprt, SprtVerdict};
