//! An NNUE-style value network, and its training by TD(λ) self-play.
//!
//! A game's [`Encoder`] turns a position into sparse [`Inputs`]. A [`NetworkEvaluator`] keeps the
//! first layer's sums in an accumulator, which it updates incrementally, and runs the small dense
//! layers of a [`Network`] in quantised integers. [`SelfPlay`] plays games that yield [`Samples`],
//! and a [`Learner`] fits the weights to them. `docs/learning.md` describes the method and the
//! file.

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
pub use inputs::{
    BLOCK, Banked, Encoder, Factor, Inputs, Layout, MAX_PARTS, Objective, PartSlots, Slots,
    StratifiedLuck,
};
pub use lanes::Lanes;
pub use learner::Learner;
pub use prediction::Prediction;
pub use samples::{Sample, Samples};
pub use training::{RuleSwitch, Scenario, SelfPlay, TrainingSetup, pick, some_rules};
pub use weights::Weights;
