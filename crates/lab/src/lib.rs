//! innsight's experiments: from a question to games, statistics, a results folder and a report.
//! It knows no game. Most programs use it through the `innsight` crate.
//!
//! | Module | Job |
//! |---|---|
//! | [`catalog`] | The games, bots and studies that can be named |
//! | [`experiment`] | Experiment files, their schedule, the runner, and what is found |
//! | [`stats`] | Intervals, tests and ratings |
//! | [`store`] | Results folders and saved games |
//! | [`migrate`] | Reads what earlier releases stored |
//! | [`report`] | Sentences, tables and charts |
//! | [`jobs`] | Whole jobs: run, ask, count, audit, merge, replay, train, tune, balance and bench |

pub mod catalog;
pub mod experiment;
pub mod grid;
pub mod jobs;
pub mod migrate;
pub mod monitor;
pub mod report;
pub mod stats;
pub mod store;
