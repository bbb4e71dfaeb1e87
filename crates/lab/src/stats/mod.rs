//! Intervals, tests and ratings. Nothing here knows a game; `docs/method.md` gives the formulas.

mod clustered;
mod corrections;
mod ladder;
mod logit;
mod ratings;
mod spread;
mod sprt;
#[cfg(test)]
mod tests;

pub(crate) use clustered::Clustered;
pub(crate) use corrections::{bonferroni_widening, holm};
pub use innsight_engine::stats::{Interval, Moments, normal_quantile, t95, wilson};
pub(crate) use ladder::{Ladder, Pair, Ratings};
pub(crate) use logit::fit_logit;
pub(crate) use ratings::{Covariance, bradley_terry};
pub use spread::Spread;
pub(crate) use sprt::{Sprt, SprtVerdict};
