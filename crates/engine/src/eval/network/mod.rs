//! An NNUE-style value network, and its training by TD(λ) self-play.
//!
//! A game's [`Encoder`] turns a position into sparse [`Inputs`]. A [`NetworkEvaluator`] keeps the
//! first layer's sums in an accumulator, which it updates incrementally, and runs the small dense
//! layers of a [`Network`] in quantised integers. A [`Trainer`] fits the weights to the games that
//! a game's [`SelfPlay`] plays. `docs/learning.md` describes the method and the file.

mod backprop;
mod calibration;
mod coverage;
mod encoder;
mod evaluator;
mod features;
mod file;
mod inputs;
mod kernels;
mod lanes;
mod learner;
mod line;
mod loss;
mod prediction;
mod samples;
mod schedule;
mod self_play;
#[cfg(test)]
mod tests;
mod trainer;
mod training;
mod weights;

pub use calibration::{Calibration, Forecast, PREDICTORS, Predictors};
pub use coverage::Coverage;
pub use encoder::{Banked, Encoder, Memo, Objective, StratifiedLuck};
pub use evaluator::NetworkEvaluator;
pub use file::{FitRecord, Header, Network, seal, unseal};
pub use inputs::{BLOCK, Factor, Inputs, Layout, List, MAX_PARTS, PartSlots, Slots};
pub use lanes::Lanes;
pub use prediction::Prediction;
pub use schedule::Schedule;
pub use self_play::Episode;
pub use trainer::{Generation, Trainer};
pub use training::{Curriculum, RuleSwitch, SelfPlay, Setting, TrainingSetup, pick, some_rules};
