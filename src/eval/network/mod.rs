//! The learned evaluation. `docs/learning.md` describes the method and the file.
//!
//! A game's [`Design`] says how its positions become [`Inputs`]. A [`Judge`] evaluates them with a
//! [`Network`]. A [`Course`] plays the games from which a [`Learner`] makes one.

mod course;
mod coverage;
mod features;
mod file;
mod forecast;
mod inputs;
mod judge;
mod kernels;
mod lanes;
mod learner;
mod samples;
mod self_play;
mod weights;

pub(crate) use course::{Course, Design, Duel, Lesson, Setting, generic_course, pick, some_rules};
pub(crate) use coverage::Coverage;
pub(crate) use file::{Header, Network, seal, unseal};
pub(crate) use inputs::{Encoder, Goal, Held, Inputs, Layout, PartSlots, Slots, Strata};
pub(crate) use judge::Judge;
pub(crate) use lanes::Lanes;
pub(crate) use learner::Learner;
pub(crate) use samples::Samples;
