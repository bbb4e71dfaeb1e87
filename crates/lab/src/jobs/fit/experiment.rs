//! The fits that an experiment's bots want.

use std::collections::{BTreeMap, BTreeSet};

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::game::Mode;
use innsight_engine::bots::{Asset, Untrained};
use innsight_engine::erased::GameState;
use itertools::Itertools;

use super::{Fit, SEED, gaps, give, settings_at};
use crate::experiment::{Experiment, Workers};
use crate::jobs::Monitor;

/// A fit for plausible rulesets meets at most this many in each arm, and so many in a sweep.
const RULESETS_AN_ARM: usize = 32;
const RULESETS_A_SWEEP: usize = 128;

/// Fits the bots of `experiment`. A `bar` replaces the one on standard error.
pub(in crate::jobs) fn fit_experiment(
    experiment: &mut Experiment,
    workers: &Workers<'_>,
    monitor: Monitor,
    bar: Option<&ProgressBar>,
) -> Result<()> {
    let make = |fit: Fit| fit.network(workers, monitor, bar);
    fit_to_rules(experiment, make)?;
    fit_to_constraints(experiment, make)
}

/// The tables of `arm` to train at: under the given rules, and under some plausible ones if the
/// run has those. They are not the run's own, which depend on its seed.
fn training_tables(experiment: &Experiment, arm: usize) -> Result<Vec<Box<dyn GameState>>> {
    let group = experiment.group_of(arm);
    let count = (RULESETS_A_SWEEP / group.arms.len()).clamp(1, RULESETS_AN_ARM);
    let seed = SEED + (arm - group.arms.start) as u64;
    let rulesets = experiment.rulesets.at_most(count, &experiment.rules, seed);
    let places = [None].into_iter().chain((0..rulesets.all().len()).map(Some));
    let tables = places.map(|place| {
        let rules =
            experiment.arms[arm].rules(group, &rulesets.applied(place, &experiment.rules)?)?;
        experiment.game.table_for(&rules, group.table, group.seats)
    });
    tables.collect()
}

/// What the bots of `arm` have not met of its rules, unless a fit of their own will see to it.
fn unmet_rules(experiment: &Experiment, arm: usize) -> Result<Vec<Untrained>> {
    let table = experiment.table(arm, None)?;
    let bots = experiment.arms[arm].bots.iter();
    let all: Vec<_> = bots.map(|bot| gaps(&experiment.game, bot, &*table)).try_collect()?;
    Ok(all.into_iter().flatten().filter(|gaps| !gaps.wants_own_fit).collect())
}

/// Makes one fit for all the groups that lack the same rules. Every arm of their sweeps plays by it,
/// so that a sweep compares rules and not networks.
fn fit_to_rules(experiment: &mut Experiment, make: impl Fn(Fit) -> Result<Asset>) -> Result<()> {
    let by_arm: Vec<_> =
        (0..experiment.arms.len()).map(|arm| unmet_rules(experiment, arm)).try_collect()?;
    let mut alike: BTreeMap<BTreeSet<&String>, Vec<usize>> = BTreeMap::new();
    for (index, group) in experiment.groups.iter().enumerate() {
        let unmet = by_arm[group.arms.clone()].iter().flatten().flat_map(|gaps| &gaps.unmet);
        alike.entry(unmet.collect()).or_default().push(index);
    }
    alike.remove(&BTreeSet::new());

    for groups in alike.into_values() {
        let (mut unmet, mut met) = (Vec::new(), Vec::new());
        let mut games = 0;
        for arm in groups.iter().flat_map(|&group| experiment.groups[group].arms.clone()) {
            games = by_arm[arm].iter().map(|gaps| gaps.fit_games).fold(games, u64::max);
            let kind = if by_arm[arm].is_empty() { &mut met } else { &mut unmet };
            for table in training_tables(experiment, arm)? {
                kind.extend(settings_at(&*table, &experiment.arms[arm].bots));
            }
        }
        let fitted = make(Fit::new(&experiment.game, unmet, met, games))?;
        for group in groups {
            let group = &mut experiment.groups[group];
            let swept =
                experiment.arms[group.arms.clone()].iter_mut().flat_map(|arm| &mut arm.bots);
            for bot in group.bots.iter_mut().chain(&mut group.field).chain(swept) {
                give(bot, &fitted);
            }
        }
    }
    Ok(())
}

/// Makes a fit for each bot whose `never` or `always` needs one. A run keeps one network for each
/// bot, so one whose constraints are swept gets none.
fn fit_to_constraints(
    experiment: &mut Experiment,
    make: impl Fn(Fit) -> Result<Asset>,
) -> Result<()> {
    for index in 0..experiment.groups.len() {
        let group = &experiment.groups[index];
        let arms = group.arms.clone();
        let is_swept =
            |mode: Mode| group.sweep.iter().any(|(key, _)| *key == format!("bot.{}", mode.name()));
        let bots = experiment.arms[arms.start].bots.clone();
        if Mode::ALL.into_iter().any(is_swept)
            || bots.iter().all(|bot| bot.constraint_text().is_empty())
        {
            continue;
        }
        let tables: Vec<_> =
            arms.clone().map(|arm| training_tables(experiment, arm)).flatten_ok().try_collect()?;
        let tables = tables.iter().map(|table| &**table).collect_vec();
        for (place, bot) in bots.iter().enumerate() {
            let Some(fit) = Fit::of_constraints(&experiment.game, bot, &tables)? else { continue };
            let fitted = make(fit)?;
            let group = &mut experiment.groups[index];
            let listed = group.bots.iter_mut().chain(&mut group.field).nth(place);
            let playing = experiment.arms[arms.clone()].iter_mut().map(|arm| &mut arm.bots[place]);
            listed.into_iter().chain(playing).for_each(|bot| give(bot, &fitted));
        }
    }
    Ok(())
}
