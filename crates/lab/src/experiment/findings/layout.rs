//! The arms and bots that a set of games is sorted into.

use innsight_core::game::Measure;
use innsight_core::{Result, text};

use crate::experiment::{Experiment, Group, Metric};

#[derive(Debug, Clone)]
pub struct ArmLayout {
    pub name: String,
    pub bots: Vec<String>,
    /// The first this many bots are compared; one after them is the field.
    pub contenders: usize,
    pub seats: usize,
    pub metric: Metric,
    /// The arm that it is contrasted with, which may be itself.
    pub control: usize,
}

impl ArmLayout {
    /// The bots that are compared: the contenders, or a lone contender and the field.
    pub(crate) fn rivals(&self) -> usize {
        if self.contenders == 1 { self.bots.len() } else { self.contenders }
    }
}

/// One swept key of one group: a factor of its factorial design.
#[derive(Debug, Clone)]
pub struct Factor {
    pub key: String,
    pub values: Vec<String>,
    /// The first arm of its group.
    pub control: usize,
    /// Each arm, with the place of its value.
    pub levels: Vec<(usize, usize)>,
}

impl Factor {
    fn new(experiment: &Experiment, group: &Group, key: &str) -> Self {
        let mut values: Vec<String> = Vec::new();
        let mut levels = Vec::new();
        for arm in group.arms.clone() {
            let value = match experiment.arms[arm].swept.iter().find(|(swept, _)| swept == key) {
                Some((_, value)) => text::inert(&value.to_string()),
                None if group.sweep.len() == 1 => "as it is".into(),
                // The control arm differs in several keys at once.
                None => continue,
            };
            let known = values.iter().position(|known| *known == value);
            levels.push((arm, known.unwrap_or(values.len())));
            if known.is_none() {
                values.push(value);
            }
        }
        Self { key: text::inert(key), values, control: group.arms.start, levels }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Layout {
    pub arms: Vec<ArmLayout>,
    /// The game's own columns, and whether each holds numbers.
    pub measures: Vec<(String, bool)>,
    /// The margin of a sequential test between the first arm's two bots.
    pub sprt: Option<f64>,
    pub factors: Vec<Factor>,
    /// The plausible rulesets that the deals are spread over, or 0.
    pub rulesets: usize,
}

impl Layout {
    pub fn of(experiment: &Experiment) -> Result<Self> {
        let arms = experiment.arms.iter().map(|arm| {
            let group = &experiment.groups[arm.group];
            ArmLayout {
                name: arm.name.clone(),
                bots: arm.bots.iter().map(|bot| bot.name.clone()).collect(),
                contenders: group.bots.len(),
                seats: group.seats,
                metric: group.metric,
                control: group.arms.start,
            }
        });
        let sample = experiment.table(0, None)?.measures(0);
        let measures = (experiment.game.measures().iter().zip(sample))
            .map(|(name, value)| (name.to_string(), matches!(value, Measure::Count(_))))
            .collect();
        let factors = (experiment.groups.iter())
            .flat_map(|group| {
                group.sweep.iter().map(|(key, _)| Factor::new(experiment, group, key))
            })
            .filter(|factor| factor.values.len() > 1)
            .collect();
        let rulesets = experiment.rulesets.all().len();
        Ok(Self { arms: arms.collect(), measures, sprt: experiment.sprt, factors, rulesets })
    }
}
