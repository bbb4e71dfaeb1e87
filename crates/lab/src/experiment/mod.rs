//! An experiment: which bots meet at which tables and under which rules, the schedule of
//! their games, the runner that plays them, and what is found.

mod arena;
mod costs;
mod design;
mod duel;
pub mod findings;
mod group;
mod positions;
mod read;
mod rulesets;
mod runner;
mod schedule;
mod start;
mod tables;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use arena::{Arena, Played, SeatResult};
pub use costs::{Cost, Costs, SeatCost};
pub use design::Tournament;
pub(crate) use design::read_sweep;
pub use duel::{DealPlayed, Duel, Outcome};
pub use group::{Arm, Group};
pub use innsight_core::game::Metric;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::BotFactory;
pub use positions::Positions;
pub(crate) use read::DEFAULT_SPRT_GAMES;
pub use read::read_sprt_margin;
pub use rulesets::Rulesets;
pub use runner::Workers;
pub use schedule::{Fixture, Schedule, Shard};
use serde_json::{Value as Json, json};

use crate::catalog::ListedGame;

#[derive(Clone)]
pub struct Experiment {
    pub name: String,
    pub question: String,
    /// The name of the study that its report adds.
    pub study: Option<Entry>,
    pub game: Arc<ListedGame>,
    pub seed: Option<u64>,
    /// Games in each arm, before rounding up to whole deals.
    pub games: u64,
    /// The wanted half-width of the comparisons, from which a pilot run sets `games`.
    pub precision: Option<f64>,
    /// The margin of the sequential test, if there is one.
    pub sprt: Option<f64>,
    pub record_decisions: bool,
    pub rules: Ruleset,
    pub rulesets: Rulesets,
    pub positions: Positions,
    /// The gold that was measured for a `fair` handicap, by the name of the arm.
    pub handicaps: BTreeMap<String, i32>,
    pub groups: Vec<Group>,
    pub arms: Vec<Arm>,
}

impl Experiment {
    pub fn group_of(&self, arm: usize) -> &Group {
        &self.groups[self.arms[arm].group]
    }

    /// Every bot as it plays in some arm.
    pub fn bots(&self) -> impl Iterator<Item = &BotSpec> {
        self.arms.iter().flat_map(|arm| &arm.bots)
    }

    /// Every bot under the rules of its arm. One that this machine cannot make is left out, so that
    /// its games can still be reported on.
    pub(crate) fn makeable_bots(&self) -> Vec<BotFactory> {
        let mut made = Vec::new();
        for (index, arm) in self.arms.iter().enumerate() {
            let Ok(table) = self.table(index, None) else { continue };
            made.extend(arm.bots.iter().filter_map(|bot| self.game.factory(bot, &*table).ok()));
        }
        made
    }

    /// Every bot, as it is listed and as it plays in some arm.
    pub(crate) fn bots_mut(&mut self) -> impl Iterator<Item = &mut BotSpec> {
        let groups = self.groups.iter_mut();
        let listed = groups.flat_map(|group| group.bots.iter_mut().chain(&mut group.field));
        listed.chain(self.arms.iter_mut().flat_map(|arm| &mut arm.bots))
    }

    /// Whether some bot has a `never` or an `always`.
    pub fn has_constraints(&self) -> bool {
        self.bots().any(|bot| !bot.constraint_text().is_empty())
    }

    /// Whether the seed alone brings every game back.
    pub fn is_repeatable(&self) -> bool {
        self.bots().all(|bot| {
            !bot.is_timed() && self.game.bot_kind(&bot.kind).is_some_and(|kind| kind.repeatable)
        })
    }

    /// The experiment in the form of an experiment file, with every name resolved. The rules and
    /// the seed are stored beside it.
    pub fn to_json(&self) -> Json {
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
        if let Some(count) = self.rulesets.wanted() {
            json["rulesets"] = count.into();
        }
        if !self.positions.is_empty() {
            json["positions"] = self.positions.to_json();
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
