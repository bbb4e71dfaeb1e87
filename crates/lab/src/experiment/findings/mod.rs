//! From games to verdicts. The deal is the unit of inference throughout.

mod breakdown;
mod comparison;
mod conclude;
mod deal;
mod effects;
mod incidents;
mod layout;
mod sensitivity;
mod standings;
mod summary;
mod tally;
#[cfg(test)]
mod tests;

pub use breakdown::{By, Part};
pub use comparison::{Comparison, Verdict};
pub(crate) use effects::Effect;
pub use incidents::{Incidents, Repetition};
pub use layout::{ArmLayout, Factor, Layout};
pub(crate) use sensitivity::{Robustness, TestedVerdict};
pub use sensitivity::{Sample, SampleKind};
pub use summary::{ArmFindings, BotSummary, Findings};
pub use tally::Tally;
