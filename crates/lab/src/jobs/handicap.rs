//! Measures a `fair` handicap under rules that are not the shipped ones.
//!
//! The game itself reads `fair` from a formula. That is quick enough for hundreds of drawn rulesets,
//! and is right on average over them, but it can be several gold off for any one.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::rules::{Provenance, Ruleset};

use crate::catalog::{Handicap, ListedGame};
use crate::experiment::{Duel, Experiment, Tournament, Workers};
use crate::store::NewGame;

const PLAYER: &str = "expert:depth=1";
/// Enough for a standard error of about one point of win rate.
const GAMES: u64 = 1_400;
/// It is fixed, so that every run and shard with the same rules finds the same handicap.
const SEED: u64 = u64::MAX - 30;

/// A measurement that is wanted.
struct Levelling<'a> {
    game: &'a Arc<ListedGame>,
    handicap: Handicap,
    /// With no handicap, and no switch for experiments: what those do must not be evened out.
    rules: Ruleset,
    seats: usize,
}

impl<'a> Levelling<'a> {
    fn of(
        game: &'a Arc<ListedGame>,
        given: &Ruleset,
        table: &str,
        seats: usize,
    ) -> Result<Option<Self>> {
        let is_wanted = |handicap: &Handicap| handicap.table == table && handicap.is_fair(given);
        let Some(handicap) = game.handicap.filter(is_wanted) else { return Ok(None) };
        // Bad rules are refused in their own words.
        game.table_for(given, table, seats)?;
        let shipped = game.ruleset()?;
        let mut rules = shipped.clone();
        let mut is_changed = false;
        for rule in shipped.iter().filter(|rule| rule.provenance != Provenance::Setting) {
            let value = given.get(&rule.key)?;
            if value.to_string() != rule.value.to_string() {
                rules.change(&rule.key, value)?;
                is_changed = true;
            }
        }
        handicap.set(&mut rules, 0)?;
        Ok(is_changed.then_some(Self { game, handicap, rules, seats }))
    }

    /// The lead that the lead seat exceeds once in `seats` games.
    fn gold(&self, workers: &Workers<'_>) -> Result<i32> {
        let table = self.game.table(Some(&Entry::of_flag("table", self.handicap.table)))?;
        let bot = self.game.bot(&Entry::of_flag("bot", PLAYER))?;
        let tournament = Tournament {
            seats: Some(Entry::of_flag("seats", self.seats)),
            ..Tournament::new(self.game.clone(), table, vec![bot])
        };
        let duel = Duel::new(tournament, &self.rules, SEED)?;
        let outcomes = duel.arena()?.each_deal(0..GAMES, workers, |game| game.outcome())?;
        let mut leads: Vec<f64> = outcomes.into_iter().flatten().map(|game| game.lead).collect();
        leads.sort_by(|a, b| b.total_cmp(a));
        Ok(leads.get(leads.len() / self.seats).map_or(0, |lead| lead.round() as i32))
    }
}

/// Puts the measured gold in the place of `fair` in `rules`, if this table wants that.
pub fn level_table(
    game: &Arc<ListedGame>,
    rules: &mut Ruleset,
    table: &str,
    seats: usize,
    workers: &Workers<'_>,
) -> Result<()> {
    match Levelling::of(game, rules, table, seats)? {
        Some(levelling) => levelling.handicap.set(rules, levelling.gold(workers)?),
        None => Ok(()),
    }
}

impl NewGame {
    /// The same game, with its handicap measured if it wants that.
    pub fn levelled(mut self) -> Result<Self> {
        // It takes a second or two, which is not worth interrupting.
        let never = AtomicBool::new(false);
        let seats = self.seats();
        level_table(
            &self.game,
            &mut self.rules,
            self.table.name,
            seats,
            &Workers::new(None, &never)?,
        )?;
        Ok(self)
    }
}

/// Measures the handicap of each arm that wants it, in an experiment that plays its rules as given.
pub(super) fn level_arms(experiment: &mut Experiment, workers: &Workers<'_>) -> Result<()> {
    if !experiment.rulesets.all().is_empty() || !experiment.handicaps.is_empty() {
        return Ok(());
    }
    let mut measured = HashMap::new();
    for arm in 0..experiment.arms.len() {
        let group = experiment.group_of(arm);
        let rules = experiment.rules_of(arm, None)?;
        let Some(levelling) = Levelling::of(&experiment.game, &rules, group.table, group.seats)?
        else {
            continue;
        };
        let key = (levelling.seats, levelling.rules.values());
        let gold = measured.get(&key).copied().map_or_else(|| levelling.gold(workers), Ok)?;
        measured.insert(key, gold);
        experiment.handicaps.insert(experiment.arms[arm].name.clone(), gold);
    }
    Ok(())
}
