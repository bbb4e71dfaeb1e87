//! What a study reads and writes. A study recognises its arms by what they set or
//! sweep, so it goes on working in a changed copy of its experiment, and says nothing of arms that
//! are not there.

use innsight_core::text::inert;

use super::claims::Claim;
use super::{Block, Evidence, Section};
use crate::experiment::findings::{ArmFindings, Findings};
use crate::experiment::{Arm, Experiment, Group};
use crate::grid::Grid;

/// A study's part of a report.
#[derive(Default)]
pub struct Written {
    /// Empty if the general answer should stand.
    pub answer: Vec<String>,
    /// Who played, and against whom. With this the answer is a first screen: a list of points, the
    /// most important first, which is followed only by what it rests on.
    pub players: Option<String>,
    /// The rows of `claims.csv`. If there are none, it has every comparison.
    pub claims: Vec<Claim>,
    /// What went wrong in games of its own.
    pub warnings: Vec<String>,
    /// What is shown unfolded under the answer: one chart, and perhaps a short table or list.
    pub opening: Vec<Block>,
    pub sections: Vec<Section>,
    /// Whether its sections cover the standings and sweeps, so that the general ones can be brief.
    pub has_own_tables: bool,
    /// CSV files that follow from the games, by name.
    pub files: Vec<(&'static str, Grid)>,
}

/// An arm with its settings and its results.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// Its place among the experiment's arms.
    pub index: usize,
    pub group: &'a Group,
    pub arm: &'a Arm,
    pub found: &'a ArmFindings,
}

impl<'a> Setting<'a> {
    pub fn all(experiment: &'a Experiment, evidence: &'a Evidence) -> Vec<Self> {
        Self::of(experiment, &evidence.findings)
    }

    /// The arms that have been played.
    pub fn of(experiment: &'a Experiment, findings: &'a Findings) -> Vec<Self> {
        let settings = findings.arms.iter().enumerate().map(|(index, found)| Self {
            index,
            group: experiment.group_of(index),
            arm: &experiment.arms[index],
            found,
        });
        settings.filter(|setting| setting.found.games > 0).collect()
    }

    /// Whether its group sweeps exactly `keys`.
    pub fn sweeps(&self, keys: &[&str]) -> bool {
        self.group.sweep.len() == keys.len()
            && self.group.sweep.iter().all(|(key, _)| keys.contains(&key.as_str()))
    }

    /// The value that it gives to `key`, in lower case, or nothing.
    pub fn value(&self, key: &str) -> String {
        let value = self.arm.value(self.group, key);
        value.map(|value| inert(&value.to_string().to_lowercase())).unwrap_or_default()
    }
}

/// The different values, in the order in which they first come.
pub fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for value in values {
        if !seen.contains(&value) {
            seen.push(value);
        }
    }
    seen
}
