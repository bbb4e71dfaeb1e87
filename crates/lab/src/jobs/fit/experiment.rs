//! The fits that an experiment's bots want.

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::game::Mode;
use innsight_engine::bots::Asset;
use innsight_engine::erased::GameState;
use itertools::Itertools;

use super::{Fit, SEED, give, settings_at, wanted_games};
use crate::experiment::{Experiment, Workers};
use crate::jobs::Monitor;

/// A fit for plausible rulesets meets at most this many in each arm, and so many in all.
const RULESETS_AN_ARM: usize = 32;
const RULESETS_IN_ALL: usize = 256;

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
    let count = (RULESETS_IN_ALL / experiment.arms.len()).clamp(1, RULESETS_AN_ARM);
    let group = experiment.group_of(arm);
    let rulesets = experiment.rulesets.at_most(count, &experiment.rules, SEED + arm as u64);
    let places = [None].into_iter().chain((0..rulesets.all().len()).map(Some));
    let tables = places.map(|place| {
        let rules =
            experiment.arms[arm].rules(group, &rulesets.applied(place, &experiment.rules)?)?;
        experiment.game.table_for(&rules, group.table, group.seats)
    });
    tables.collect()
}

/// Makes one fit for all the arms that want one. The other arms of their sweeps play by it too, so
/// that a sweep compares rules and not networks.
fn fit_to_rules(experiment: &mut Experiment, make: impl Fn(Fit) -> Result<Asset>) -> Result<()> {
    let mut wanted = Vec::new();
    for (index, arm) in experiment.arms.iter().enumerate() {
        wanted.push(wanted_games(&experiment.game, &arm.bots, &*experiment.table(index, None)?)?);
    }
    let Some(games) = wanted.iter().copied().max().filter(|&games| games > 0) else {
        return Ok(());
    };

    let groups = experiment.groups.iter();
    let groups =
        groups.positions(|group| wanted[group.arms.clone()].iter().any(|&games| games > 0));
    let groups = groups.collect_vec();
    let (mut unmet, mut met) = (Vec::new(), Vec::new());
    for arm in groups.iter().flat_map(|&group| experiment.groups[group].arms.clone()) {
        let kind = if wanted[arm] > 0 { &mut unmet } else { &mut met };
        for table in training_tables(experiment, arm)? {
            kind.extend(settings_at(&*table, &experiment.arms[arm].bots));
        }
    }
    let fitted = make(Fit::new(&experiment.game, unmet, met, games))?;
    for group in groups {
        let group = &mut experiment.groups[group];
        let swept = experiment.arms[group.arms.clone()].iter_mut().flat_map(|arm| &mut arm.bots);
        for bot in group.bots.iter_mut().chain(&mut group.field).chain(swept) {
            give(bot, &fitted);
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
