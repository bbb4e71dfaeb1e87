//! From games to verdicts. The deal is the unit of inference throughout.

mod comparison;
mod layout;
mod sensitivity;
mod summary;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use comparison::{Comparison, Verdict};
pub(crate) use layout::{ArmLayout, Layout};
pub(crate) use sensitivity::{Claim, Robustness, Sample, SampleKind};
pub(crate) use summary::{ArmFindings, BotSummary, Findings};
pub(crate) use tally::Tally;
