//! An experiment: which bots meet at which tables and under which rules, the schedule of
//! their games, the runner that plays them, and what is found.

mod arena;
mod design;
pub(crate) mod findings;
mod group;
mod read;
mod runner;
mod schedule;
mod start;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use include_dir::include_dir;
use serde_json::{Value as Json, json};

pub(crate) use arena::{Arena, Played, SeatResult};
pub(crate) use design::{Tournament, read_sweep};
pub(crate) use group::{Arm, Group};
pub(crate) use read::{DEFAULT_SPRT_GAMES, read_sprt_margin};
pub(crate) use runner::{Workers, run_in_order};
pub(crate) use schedule::{Fixture, Schedule, Shard};
pub(crate) use start::StartCheck;

use crate::bots::BotSpec;
pub(crate) use crate::game::Metric;
use crate::input::{Entry, Shipped};
use crate::registry::GameKind;
use crate::rules::Ruleset;

pub(crate) static SHIPPED: Shipped = Shipped(include_dir!("$CARGO_MANIFEST_DIR/experiments"));

#[derive(Clone)]
pub(crate) struct Experiment {
    pub(crate) name: String,
    pub(crate) question: String,
    /// The name of the study that its report adds.
    pub(crate) study: Option<Entry>,
    pub(crate) game: Arc<dyn GameKind>,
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
            !bot.is_timed() && self.game.kind(&bot.kind).is_some_and(|kind| kind.repeatable)
        })
    }

    /// The experiment in the form of an experiment file, with every name resolved. The rules and
    /// the seed are stored beside it.
    pub(crate) fn to_json(&self) -> Json {
        let mut json = json!({
            "name": self.name,
            "question": self.question,
            "game": self.game.name(),
            "games": self.games,
            "arm": self.groups.iter().map(Group::to_json).collect::<Json>(),
        });
        if let Some(study) = &self.study {
            json["study"] = study.to_json();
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
