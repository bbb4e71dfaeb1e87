//! Each arm's table and bots, under the given rules and under the drawn rulesets.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use innsight_core::Result;
use innsight_core::rules::Ruleset;
use innsight_engine::erased::{BotFactory, GameState};

use super::{Experiment, Fixture};

/// The tables under drawn rulesets that are kept, in all the arms together. Each is used for a few
/// deals in a row, so making it again costs little.
const KEPT: usize = 256;

/// An arm's table, with its bots checked.
pub(super) struct ArmTable {
    pub(super) table: Box<dyn GameState>,
    pub(super) bots: Vec<BotFactory>,
}

/// The places of some rulesets, with their tables.
type Recent = VecDeque<(usize, Arc<ArmTable>)>;

pub(super) struct Tables {
    given: Vec<Arc<ArmTable>>,
    recent: Vec<Mutex<Recent>>,
}

impl Experiment {
    /// The rules of `arm`, over the drawn ruleset in that `place`.
    pub fn rules_of(&self, arm: usize, place: Option<usize>) -> Result<Ruleset> {
        let drawn = self.rulesets.applied(place, &self.rules)?;
        let mut rules = self.arms[arm].rules(self.group_of(arm), &drawn)?;
        self.give_handicap(arm, &mut rules)?;
        Ok(rules)
    }

    /// Puts into `rules` the handicap that was measured for `arm`, if one was.
    pub(crate) fn give_handicap(&self, arm: usize, rules: &mut Ruleset) -> Result<()> {
        match self.game.handicap.zip(self.handicaps.get(&self.arms[arm].name)) {
            Some((handicap, &gold)) => handicap.set(rules, gold),
            None => Ok(()),
        }
    }

    /// A game under those rules, without any bot.
    pub fn table(&self, arm: usize, place: Option<usize>) -> Result<Box<dyn GameState>> {
        let group = self.group_of(arm);
        self.game.table_for(&self.rules_of(arm, place)?, group.table, group.seats)
    }
}

impl Tables {
    pub(super) fn new(experiment: &Experiment) -> Result<Self> {
        let mut given = Vec::new();
        for (index, arm) in experiment.arms.iter().enumerate() {
            let table = experiment.table(index, None)?;
            experiment.positions.check(&*table, experiment.group_of(index).field.is_some())?;
            let bots = arm.bots.iter().map(|bot| experiment.game.factory(bot, &*table));
            given.push(Arc::new(ArmTable { bots: bots.collect::<Result<_>>()?, table }));
        }
        Ok(Self { recent: given.iter().map(|_| Mutex::default()).collect(), given })
    }

    pub(super) fn given(&self, arm: usize) -> &ArmTable {
        &self.given[arm]
    }

    /// The one that `fixture` is played at.
    pub(super) fn of(&self, experiment: &Experiment, fixture: &Fixture) -> Result<Arc<ArmTable>> {
        let Some(place) = experiment.rulesets.of_deal(fixture.deal) else {
            return Ok(self.given[fixture.arm].clone());
        };
        let recent = || self.recent[fixture.arm].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, kept)) = recent().iter().rfind(|(other, _)| *other == place) {
            return Ok(kept.clone());
        }

        let table = experiment.table(fixture.arm, Some(place))?;
        let bots = experiment.arms[fixture.arm].bots.iter();
        let bots = bots.map(|bot| experiment.game.factory_under_variant(bot, &*table));
        let made = Arc::new(ArmTable { bots: bots.collect::<Result<_>>()?, table });
        let mut recent = recent();
        if recent.len() > (KEPT / self.given.len()).max(rayon::current_num_threads()) {
            recent.pop_front();
        }
        recent.push_back((place, made.clone()));
        Ok(made)
    }
}
