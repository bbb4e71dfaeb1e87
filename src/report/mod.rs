//! Turns findings into words, tables and charts, and those into each kind of output.

pub(crate) mod advice;
pub(crate) mod answer;
pub(crate) mod assumptions;
mod breakdown;
mod cause;
pub(crate) mod chart;
mod compose;
pub(crate) mod csv;
mod document;
mod headline;
pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod phrases;
pub(crate) mod scene;
mod sensitivity;
mod setting;
pub(crate) mod skill;
mod standings;
mod summary;
mod sweeps;
pub(crate) mod terminal;
pub(crate) mod warnings;
pub(crate) mod worth;

pub(crate) use cause::{cause, cause_in_words};
pub(crate) use compose::compose;
pub(crate) use document::{Block, Document, Section};
pub(crate) use phrases::{estimate, percent};
pub(crate) use setting::{Setting, Written, distinct};
pub use summary::SummaryRow;

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use crate::bots::BotSpec;
use crate::experiment::findings::{Findings, Robustness};
use crate::experiment::{Experiment, Metric};
use crate::store::{Manifest, Measurement};
use crate::{Error, Result};

/// All that a report is made from.
pub(crate) struct Evidence {
    /// `None` for a `games.csv` that came alone.
    pub(crate) manifest: Option<Manifest>,
    pub(crate) findings: Findings,
    pub(crate) robustness: Option<Robustness>,
    pub(crate) measurements: Vec<Measurement>,
    /// The text of each of its study's files that the folder holds.
    pub(crate) measured: BTreeMap<&'static str, String>,
    pub(crate) warnings: Vec<String>,
}

impl Evidence {
    pub(crate) fn experiment(&self) -> Option<&Experiment> {
        self.manifest.as_ref().map(|manifest| &manifest.experiment)
    }

    /// What a study stored in the JSON file `name`, if that is there.
    pub(crate) fn measured_json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let damaged = |e| {
            Error::input(format!(
                "{name} is not as innsight wrote it: {e}; remove it, and run again"
            ))
        };
        self.measured.get(name).map(|text| serde_json::from_str(text).map_err(damaged)).transpose()
    }

    pub(crate) fn unit(&self) -> &'static str {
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
    pub(crate) fn is_partial(&self) -> bool {
        self.manifest
            .as_ref()
            .is_some_and(|manifest| !manifest.complete || manifest.shard.count > 1)
    }
}
