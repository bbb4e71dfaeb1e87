//! The shipped games.

mod settlers;

pub use settlers::Settlers;
pub(crate) use settlers::{MarketPolicy, Steward, Visits, Weights, visits};
