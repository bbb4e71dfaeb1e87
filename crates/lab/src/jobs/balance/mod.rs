//! Finds the value of a rule at which two sides are level.

mod document;
mod search;
mod sides;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use innsight_core::game::derive_seed;
use innsight_core::input::{Entry, Value};
use innsight_core::{Error, Result, limits, text};
use itertools::Itertools;

pub use self::search::Crossing;
use self::search::{Effort, Search};
pub use self::sides::Sides;
use super::Monitor;
use super::fit::fit_experiment;
use crate::experiment::findings::{Comparison, Findings, Tally};
use crate::experiment::{Arena, Experiment, Metric, Schedule, Shard, Workers};
use crate::report::warnings::bot_caveats;

/// A rough trial of one value gets this share of the games, but at least `MIN_ROUGH`.
const ROUGH_SHARE: u64 = 8;
const MIN_ROUGH: u64 = 100;
/// The stream of the seed that deals the rough trials.
const ROUGH_STREAM: u64 = u64::MAX - 3;
/// Without a range, the search goes this far from the present value, or four times that value.
const REACH: i64 = 255;
/// Two factions may meet in few of the deals. No more than this many are dealt for each game.
const MAX_DEALT: u64 = 200;

pub struct Balance {
    /// One arm, with its rules, its seed, and the games for each value.
    pub experiment: Experiment,
    pub rule: Entry,
    pub sides: Sides,
    /// `None` is the win for sides that face each other, and otherwise the score.
    pub metric: Option<Metric>,
    /// The values to look among. `None` is all that the game accepts, within reach.
    pub range: Option<RangeInclusive<i64>>,
}

/// The games at one value of the rule. The sides are its first two bots.
pub struct Trial {
    experiment: Experiment,
    findings: Findings,
    /// The first side minus the second.
    pub margin: Comparison,
}

impl Trial {
    pub fn games(&self) -> u64 {
        self.findings.arms[0].games
    }

    /// How often each side, and the other seats, made each score.
    fn scores(&self) -> Vec<BTreeMap<i64, u64>> {
        self.findings.arms[0].bots.iter().map(|bot| bot.scores.clone()).collect()
    }
}

pub struct Balanced {
    experiment: Experiment,
    sides: Sides,
    pub key: String,
    pub present: i64,
    pub metric: Metric,
    pub outcome: Crossing,
    /// The fullest trial of each value that was tried.
    pub trials: BTreeMap<i64, Trial>,
    /// All the games that were played.
    pub games: u64,
    /// What the bots say of themselves at the values that were tried.
    bot_caveats: Vec<String>,
}

/// The rule's own key, and its present value.
fn numeric_rule(experiment: &Experiment, typed: &Entry) -> Result<(String, i64)> {
    let key = experiment.rules.proper_key(&typed.text()?);
    let Some(rule) = experiment.rules.rule(&key) else {
        let keys: Vec<&str> = experiment.rules.iter().map(|rule| &*rule.key).collect();
        let hint = text::suggest(&key, &keys);
        return Err(typed.error(format!("there is no rule `{}`; {hint}", text::excerpt(&key))));
    };
    match rule.value.value {
        Value::Whole(_) => Ok((key, rule.value.whole(i64::from(i32::MIN)..=i32::MAX.into())?)),
        _ => Err(typed.error(format!(
            "`{key}` is `{}`, not a whole number; compare its values with `innsight tournament --sweep`",
            text::excerpt(&rule.value.to_string())
        ))),
    }
}

impl Balance {
    pub fn run(self, workers: &Workers<'_>, monitor: Monitor) -> Result<Balanced> {
        let (key, present) = numeric_rule(&self.experiment, &self.rule)?;
        let metric = self.metric()?;
        let range = self.playable(&key, present)?;
        let mut trials = BTreeMap::new();
        let mut games = 0;
        // Trials of one effort meet the same deals, so they end alike if the rule does nothing.
        let mut endings = BTreeSet::new();
        let start = present.clamp(*range.start(), *range.end());
        let search = Search::new(range, |value, effort| {
            let trial = self.trial(&key, value, effort, metric, workers, monitor)?;
            let margin = trial.margin.difference;
            games += trial.games();
            endings.insert((effort, trial.scores()));
            trials.insert(value, trial);
            Ok(margin)
        });
        let mut outcome = search.run(start)?;
        if trials.len() > 1 && endings.iter().map(|(effort, _)| effort).all_unique() {
            outcome = Crossing::NoEffect;
        }
        let bot_caveats = bot_caveats(trials.values().map(|trial| &trial.experiment));
        let Self { experiment, sides, .. } = self;
        Ok(Balanced {
            bot_caveats,
            experiment,
            sides,
            key,
            present,
            metric,
            outcome,
            trials,
            games,
        })
    }

    fn metric(&self) -> Result<Metric> {
        let group = self.experiment.group_of(0);
        let face_each_other =
            group.seats > 1 && group.field.is_none() && self.sides.role().is_none();
        match self.metric {
            Some(Metric::Win) if group.seats == 1 => {
                Err(Error::input("--metric: alone at the table everyone wins; use `score`"))
            }
            Some(metric) => Ok(metric),
            None => Ok(if face_each_other { Metric::Win } else { Metric::Score }),
        }
    }

    fn with_value(&self, key: &str, value: i64) -> Result<Experiment> {
        let mut experiment = self.experiment.clone();
        experiment.rules.change(key, &Entry::typed("--range", key, &value.to_string()))?;
        Ok(experiment)
    }

    fn check_value(&self, key: &str, value: i64) -> Result<()> {
        self.with_value(key, value)?.table(0, None).map(drop)
    }

    /// The values to look among, all of which the game accepts.
    fn playable(&self, key: &str, present: i64) -> Result<RangeInclusive<i64>> {
        if let Some(range) = &self.range {
            self.check_value(key, *range.start())?;
            self.check_value(key, *range.end())?;
            return Ok(range.clone());
        }
        let reach = REACH.max(4 * present.abs()) + 1;
        let [low, high] = [present - reach, present + reach].map(|mut refused| {
            // Bisection finds the furthest value that the game accepts on this side.
            let mut accepted = present;
            while (refused - accepted).abs() > 1 {
                let middle = accepted.midpoint(refused);
                if self.check_value(key, middle).is_ok() {
                    accepted = middle
                } else {
                    refused = middle
                }
            }
            accepted
        });
        if low == high {
            let problem = format!("the game accepts no value of `{key}` next to {present}");
            return Err(self.rule.error(problem));
        }
        Ok(low..=high)
    }

    fn trial(
        &self,
        key: &str,
        value: i64,
        effort: Effort,
        metric: Metric,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<Trial> {
        let mut experiment = self.with_value(key, value)?;
        // Which values are tried depends on the results, so each has a fit of its own.
        fit_experiment(&mut experiment, workers, monitor, None)?;
        if effort == Effort::Rough {
            // Deals of its own, so that choosing where to look does not bias what is found there.
            experiment.seed = experiment.seed.map(|seed| derive_seed(seed, ROUGH_STREAM));
            experiment.games =
                (experiment.games / ROUGH_SHARE).max(MIN_ROUGH).min(experiment.games);
        }
        let group = experiment.group_of(0);
        let games = group.deals(experiment.games) * group.games_per_deal();
        experiment.games = games.saturating_mul(MAX_DEALT).min(limits::GAMES);

        let arena = Arena::new(&experiment)?;
        let mut tally = Tally::new(self.sides.layout(&experiment, metric)?);
        let bar = monitor.bar(games, "games").with_message(format!("games at {value}"));
        let schedule = Schedule::new(&experiment, Shard::WHOLE);
        let fixtures =
            schedule.filter(|fixture| self.sides.meet(&arena, fixture)).take(games as usize);
        arena.tally(fixtures, &mut tally, |seats| self.sides.relabel(seats), workers, &bar)?;
        let findings = tally.findings();
        let margin = findings.arms[0].compare(0, 1, metric).ok_or_else(|| {
            Error::failed(format!(
                "with {key} = {value} no deal was finished by both sides; --range can leave that value out"
            ))
        })?;
        Ok(Trial { experiment, findings, margin })
    }
}
