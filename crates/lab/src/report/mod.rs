//! Turns findings into words, tables and charts, and those into each kind of output.

pub mod advice;
pub mod answer;
pub mod assumptions;
mod breakdown;
mod cause;
pub mod chart;
mod compose;
pub mod csv;
mod document;
mod headline;
pub mod html;
pub mod markdown;
pub mod phrases;
pub mod scene;
mod sensitivity;
mod setting;
pub mod skill;
mod standings;
mod summary;
mod sweeps;
pub mod terminal;
pub mod warnings;
pub mod worth;

use std::collections::BTreeMap;

pub use cause::{cause, cause_in_words};
pub use compose::compose;
pub use document::{Block, Document, Section};
use innsight_core::{Error, Result};
use innsight_engine::bots::BotSpec;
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
    pub robustness: Option<Robustness>,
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
        let damaged = |e| {
            Error::input(format!(
                "{name} is not as innsight wrote it: {e}; remove it, and run again"
            ))
        };
        self.measured.get(name).map(|text| serde_json::from_str(text).map_err(damaged)).transpose()
    }

    pub fn unit(&self) -> &'static str {
        self.experiment().map_or("points", |experiment| experiment.game.unit())
    }

    /// Whether one bot, under whatever names, takes every seat and role of an arm in turn.
    fn plays_itself(&self, arm: usize) -> bool {
        let found = &self.findings.arms[arm];
        let bots: Vec<String> = match self.experiment() {
            Some(experiment) => {
                let nameless = |bot: &BotSpec| BotSpec { name: String::new(), ..bot.clone() };
                let bots = experiment.arms[arm].bots.iter();
                bots.map(|bot| nameless(bot).to_json().to_string()).collect()
            }
            // The copies of a bot are called `greedy#2` and so on.
            None => {
                let stem = |name: &String| match name.rsplit_once('#') {
                    Some((stem, copy)) if copy.parse::<u32>().is_ok() => stem.to_string(),
                    _ => name.clone(),
                };
                found.layout.bots.iter().map(stem).collect()
            }
        };
        found.layout.seats > 1 && found.role_of(0).is_none() && distinct(bots).len() == 1
    }

    /// The metric in which a change of the rules can show. Against itself a bot wins its share
    /// under any rules.
    fn telling_metric(&self, arm: usize) -> Metric {
        let found = &self.findings.arms[arm];
        if self.plays_itself(arm) && found.roles.is_empty() {
            Metric::Score
        } else {
            found.layout.metric
        }
    }

    /// Whether the games are not all of a run: it was interrupted, or is one shard.
    pub fn is_partial(&self) -> bool {
        self.manifest
            .as_ref()
            .is_some_and(|manifest| !manifest.complete || manifest.shard.count > 1)
    }
}
