//! From games to verdicts. The deal is the unit of inference throughout.

mod breakdown;
mod comparison;
mod conclude;
mod deal;
mod effects;
mod layout;
mod sensitivity;
mod standings;
mod summary;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use breakdown::{By, Part};
pub(crate) use comparison::{Comparison, Verdict};
pub(crate) use effects::Effect;
pub(crate) use layout::{ArmLayout, Layout};
pub(crate) use sensitivity::{Claim, Robustness, Sample, SampleKind};
pub(crate) use summary::{ArmFindings, BotSummary, Findings};
pub(crate) use tally::Tally;
