//! What the shipped questions add to a report. Each study recognises its arms by what they set or
//! sweep, so it goes on working in a changed copy of its experiment, and says nothing of arms that
//! are not there.

mod bed_colours;
mod bedrooms;
mod budget;
mod loyal;
mod market;
pub(crate) mod payout;

pub(super) use bedrooms::{beds_grid, innkeeper_sections};
pub(crate) use budget::measurement_sections;

use super::{Evidence, Section};
use crate::Result;
use crate::analysis::{ArmFindings, Comparison};
use crate::experiment::{Experiment, Group, Metric, Study};

#[derive(Default)]
pub(super) struct Written {
    /// Empty if the general answer should stand.
    pub(super) answer: Vec<String>,
    pub(super) sections: Vec<Section>,
    pub(super) has_own_tables: bool,
}

/// An arm with its settings and its results.
#[derive(Clone, Copy)]
struct Setting<'a> {
    group: &'a Group,
    arm: &'a crate::experiment::Arm,
    found: &'a ArmFindings,
}

impl<'a> Setting<'a> {
    fn all(experiment: &'a Experiment, evidence: &'a Evidence) -> Vec<Self> {
        let setting = |(arm, found): (&'a crate::experiment::Arm, _)| Self {
            group: &experiment.groups[arm.group],
            arm,
            found,
        };
        experiment
            .arms
            .iter()
            .zip(&evidence.findings.arms)
            .map(setting)
            .filter(|setting| setting.found.games > 0)
            .collect()
    }

    /// Whether its group sweeps exactly `keys`.
    fn sweeps(&self, keys: &[&str]) -> bool {
        self.group.sweep.len() == keys.len()
            && self.group.sweep.iter().all(|(key, _)| keys.contains(&key.as_str()))
    }

    /// The value that it gives to `key`, in lower case, or nothing.
    fn value(&self, key: &str) -> String {
        self.arm
            .value(self.group, key)
            .map(|value| crate::text::inert(&value.to_string().to_lowercase()))
            .unwrap_or_default()
    }

    /// Its first bot's change from the control arm.
    fn change(&self, metric: Metric) -> Option<&'a Comparison> {
        self.found.contrast(0, metric)
    }
}

/// The different values, in the order in which they first come.
fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    values.into_iter().for_each(|value| seen.extend((!seen.contains(&value)).then_some(value)));
    seen
}

pub(super) fn of(evidence: &Evidence) -> Result<Written> {
    let Some(experiment) = evidence.experiment() else { return Ok(Written::default()) };
    let arms = Setting::all(experiment, evidence);
    let mut written = match experiment.study {
        Some(Study::Beds) => bed_colours::write(&arms, evidence),
        Some(Study::Loyal) => loyal::write(&arms, experiment)?,
        Some(Study::Budget) => budget::write(&arms, evidence),
        Some(Study::Market) => market::write(&arms, experiment),
        None => Written::default(),
    };
    written.has_own_tables &= !written.answer.is_empty();
    Ok(written)
}
