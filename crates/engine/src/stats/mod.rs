//! Running means, and the 95% intervals around them.

mod interval;
mod moments;

pub use interval::{Interval, Z95, normal_quantile, t95, wilson};
pub use moments::Moments;
