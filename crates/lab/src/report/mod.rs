//! Turns findings into words, tables and charts, and those into each kind of output.

pub mod advice;
pub mod answer;
pub(crate) mod assumptions;
mod breakdown;
mod cause;
pub mod chart;
pub mod claims;
pub(crate) mod command;
mod compose;
pub mod csv;
mod document;
mod headline;
pub mod html;
pub mod markdown;
pub(crate) mod method;
pub mod phrases;
pub mod scene;
mod sensitivity;
mod setting;
pub mod skill;
mod standings;
mod summary;
mod sweeps;
pub mod terminal;
pub(crate) mod warnings;
pub mod worth;

use std::collections::BTreeMap;

pub use cause::cause;
pub(crate) use cause::cause_in_words;
pub(crate) use compose::compose;
pub use document::{Block, Document, Section};
use innsight_core::{Error, Result};
use innsight_engine::bots::BotSpec;
use itertools::Itertools;
pub use phrases::{estimate, percent};
use serde::de::DeserializeOwned;
pub use setting::{Setting, Written, distinct};
pub use summary::SummaryRow;

use crate::experiment::findings::{Findings, Robustness};
use crate::experiment::{Experiment, Metric};
use crate::store::{Manifest, Measurement};

/// All that a report is made from.
pub struct Evidence {
    /// `None` for a `games.csv` that came alone.
    pub manifest: Option<Manifest>,
    pub findings: Findings,
    /// The rules that were drawn, if the run is over plausible rulesets.
    pub unknowns: claims::Unknowns,
    pub(crate) robustness: Option<Robustness>,
    pub measurements: Vec<Measurement>,
    /// The text of each of its study's files that the folder holds.
    pub measured: BTreeMap<&'static str, String>,
    pub warnings: Vec<String>,
}

impl Evidence {
    pub fn experiment(&self) -> Option<&Experiment> {
        self.manifest.as_ref().map(|manifest| &manifest.experiment)
    }

    /// What a study stored in the JSON file `name`, if that is there.
    pub fn measured_json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let parsed = self.measured.get(name).map(|text| serde_json::from_str(text));
        parsed.transpose().map_err(|e| {
            Error::input(format!(
                "{name} is not as innsight wrote it: {e}; remove it, and run again"
            ))
        })
    }

    /// What the game's score is counted in.
    pub fn unit(&self) -> &'static str {
        self.experiment().map_or("points", |experiment| experiment.game.unit())
    }

    /// Whether one bot, under whatever names, takes every seat and role of an arm in turn.
    fn is_self_play(&self, arm: usize) -> bool {
        let found = &self.findings.arms[arm];
        let is_one_bot = match self.experiment() {
            Some(experiment) => (experiment.arms[arm].bots.iter())
                .map(|bot| BotSpec { name: String::new(), ..bot.clone() }.to_json().to_string())
                .all_equal(),
            None => found.layout.bots.iter().map(|name| without_copy_number(name)).all_equal(),
        };
        is_one_bot && found.layout.seats > 1 && found.role_of(0).is_none()
    }

    /// The metric in which a change of the rules can show. In self-play that is the score, since a
    /// bot wins its even share under any rules.
    fn sweep_metric(&self, arm: usize) -> Metric {
        let found = &self.findings.arms[arm];
        if self.is_self_play(arm) && found.roles.is_empty() {
            Metric::Score
        } else {
            found.layout.metric
        }
    }
}

/// `greedy` for `greedy#2`, which is what the second copy of a bot is called.
fn without_copy_number(name: &str) -> &str {
    match name.rsplit_once('#') {
        Some((stem, copy)) if copy.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}
