//! The learned evaluation. `docs/learning.md` describes the method and the file.
//!
//! A game's [`TrainingSetup`] says how its positions become [`Inputs`]. A [`NetworkEvaluator`] evaluates them with a
//! [`Network`]. A [`SelfPlay`] plays the games from which a [`Learner`] makes one.

mod coverage;
mod evaluator;
mod features;
mod file;
mod inputs;
mod kernels;
mod lanes;
mod learner;
mod prediction;
mod samples;
mod self_play;
mod training;
mod weights;

pub use coverage::Coverage;
pub use evaluator::NetworkEvaluator;
pub use file::{Header, Network, seal, unseal};
pub use inputs::{Banked, Encoder, Inputs, Layout, Objective, PartSlots, Slots, StratifiedLuck};
pub use lanes::Lanes;
pub use learner::Learner;
pub use samples::Samples;
pub use training::{RuleSwitch, Scenario, SelfPlay, TrainingSetup, pick, some_rules};
