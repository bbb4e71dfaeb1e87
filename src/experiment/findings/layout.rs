//! The arms and bots that a set of games is sorted into.

use crate::Result;
use crate::experiment::Arena;
use crate::experiment::{Experiment, Metric};
use crate::game::Measure;

#[derive(Debug, Clone)]
pub(crate) struct ArmLayout {
    pub(crate) name: String,
    pub(crate) bots: Vec<String>,
    /// The first this many bots are compared; one after them is the field.
    pub(crate) contenders: usize,
    pub(crate) seats: usize,
    pub(crate) metric: Metric,
    /// The arm that it is contrasted with, which may be itself.
    pub(crate) control: usize,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Layout {
    pub(crate) arms: Vec<ArmLayout>,
    /// The game's own columns, and whether each holds numbers.
    pub(crate) measures: Vec<(String, bool)>,
    /// The margin of a sequential test between the first arm's two bots.
    pub(crate) sprt: Option<f64>,
}

impl Layout {
    pub(crate) fn of(experiment: &Experiment) -> Result<Self> {
        let sample = Arena::table(experiment, 0)?.measures(0);
        let column = |(name, value): (&&str, Measure)| {
            (name.to_string(), matches!(value, Measure::Count(_)))
        };
        let arm = |arm: &crate::experiment::Arm| {
            let group = &experiment.groups[arm.group];
            ArmLayout {
                name: arm.name.clone(),
                bots: arm.bots.iter().map(|bot| bot.name.clone()).collect(),
                contenders: group.bots.len(),
                seats: group.seats,
                metric: group.metric,
                control: group.arms.start,
            }
        };
        Ok(Self {
            arms: experiment.arms.iter().map(arm).collect(),
            measures: experiment.game.measures().iter().zip(sample).map(column).collect(),
            sprt: experiment.sprt,
        })
    }
}
