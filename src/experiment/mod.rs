//! An experiment: which bots meet at which tables, under which rules.

mod group;
mod read;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use include_dir::include_dir;
use serde_json::{Value as Json, json};

pub(crate) use group::{Arm, Group, Metric};
pub(crate) use read::{DEFAULT_SPRT_GAMES, read_sprt_margin};

use crate::bots::BotSpec;
use crate::catalog::Engine;
use crate::input::Shipped;
use crate::rules::Ruleset;

pub(crate) static SHIPPED: Shipped = Shipped(include_dir!("$CARGO_MANIFEST_DIR/experiments"));

/// What a report looks into beyond its tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Study {
    Beds,
    Loyal,
    Budget,
    Market,
}

impl Study {
    const ALL: [Self; 4] = [Self::Beds, Self::Loyal, Self::Budget, Self::Market];
    const NAMES: [&str; 4] = ["beds", "loyal", "budget", "market"];
}

#[derive(Clone)]
pub(crate) struct Experiment {
    pub(crate) name: String,
    pub(crate) question: String,
    pub(crate) study: Option<Study>,
    pub(crate) engine: Arc<dyn Engine>,
    pub(crate) seed: Option<u64>,
    /// Games in each arm, before rounding up to whole deals.
    pub(crate) games: u64,
    /// The wanted half-width of the comparisons, from which a pilot run sets `games`.
    pub(crate) precision: Option<f64>,
    /// The margin of the sequential test, if there is one.
    pub(crate) sprt: Option<f64>,
    pub(crate) record_decisions: bool,
    pub(crate) rules: Ruleset,
    pub(crate) groups: Vec<Group>,
    pub(crate) arms: Vec<Arm>,
}

impl Experiment {
    pub(crate) fn group_of(&self, arm: usize) -> &Group {
        &self.groups[self.arms[arm].group]
    }

    /// Every bot as it plays in some arm.
    pub(crate) fn bots(&self) -> impl Iterator<Item = &BotSpec> {
        self.arms.iter().flat_map(|arm| &arm.bots)
    }

    /// Whether the seed alone brings every game back.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.bots().all(|bot| {
            !bot.is_timed() && self.engine.kind(&bot.kind).is_some_and(|kind| kind.repeatable)
        })
    }

    /// The experiment in the form of an experiment file, with every name resolved. The rules and
    /// the seed are stored beside it.
    pub(crate) fn to_json(&self) -> Json {
        let mut json = json!({
            "name": self.name,
            "question": self.question,
            "game": self.engine.name(),
            "games": self.games,
            "arm": self.groups.iter().map(Group::to_json).collect::<Json>(),
        });
        if let Some(study) = self.study {
            json["study"] = Study::NAMES[study as usize].into();
        }
        if let Some(margin) = self.sprt {
            json["sprt"] = margin.into();
        }
        if self.record_decisions {
            json["record"] = "decisions".into();
        }
        json
    }
}
