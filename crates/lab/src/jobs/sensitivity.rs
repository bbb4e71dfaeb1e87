//! Sensitivity analysis: repeats an experiment's comparisons under other plausible rules.

use indicatif::ProgressBar;
use innsight_core::game::{Rng, derive_seed};
use innsight_core::rules::{Changes, Rule};
use innsight_core::{Error, Result};

use super::Monitor;
use crate::experiment::findings::{Incidents, Sample, SampleKind};
use crate::experiment::{Arena, Experiment, Workers};

/// Each ruleset gets this share of the main run's games, but at least `MIN_DEALS` deals.
const SHARE: u64 = 20;
const MIN_DEALS: u64 = 40;
/// A rule with more plausible values than this is tried at this many, evenly spaced.
const MAX_VALUES: usize = 7;
/// The stream of the run's seed that draws the rulesets.
const STREAM: u64 = u64::MAX - 2;

/// A smaller copy of the experiment, and the rulesets to play it under.
pub(super) struct Variants {
    base: Experiment,
    rulesets: Vec<(SampleKind, Changes)>,
}

pub(super) fn plan(experiment: &Experiment, samples: u64) -> Result<Variants> {
    let mut base = Experiment { sprt: None, record_decisions: false, ..experiment.clone() };
    // They were measured for the given rules alone.
    base.handicaps.clear();
    // Arms with a limit of their own are the slow ones, and sit this out if there are others.
    let any_free = base.groups.iter().any(|group| group.max_games.is_none());
    for group in &mut base.groups {
        let sits_out = any_free && group.max_games.is_some();
        let deals = if sits_out { 0 } else { group.deals(base.games) };
        let deals = (deals / SHARE).max(MIN_DEALS).min(deals);
        group.max_games = Some(deals * group.games_per_deal());
    }
    let uncertain: Vec<&Rule> =
        base.rules.uncertain().filter(|rule| !is_set_by_every_arm(&base, rule)).collect();
    if uncertain.is_empty() {
        return Err(Error::input(
            "--sensitivity has nothing to vary: no assumed or inferred rule here has a range",
        ));
    }

    let fits = |changes: &Changes| keeps_limits(&base, changes);
    let mut rulesets = vec![(SampleKind::Base, Changes::new())];
    for rule in &uncertain {
        let alone = rule.candidates().into_iter().map(|value| vec![(rule.key.clone(), value)]);
        let is_free = !base.rules.is_limited(&rule.key);
        for changes in evenly_spaced(alone.filter(|changes| is_free || fits(changes)).collect()) {
            if changes[0].1.to_string() != rule.value.to_string() {
                rulesets.push((SampleKind::Single, changes));
            }
        }
    }
    let mut rng = Rng::new(derive_seed(base.seed.unwrap_or(0), STREAM));
    for _ in 0..samples {
        rulesets.push((SampleKind::Joint, base.rules.draw(&uncertain, &mut rng, fits)));
    }
    Ok(Variants { base, rulesets })
}

fn is_set_by_every_arm(experiment: &Experiment, rule: &Rule) -> bool {
    experiment.arms.iter().all(|arm| arm.value(&experiment.groups[arm.group], &rule.key).is_some())
}

/// Whether the joint limits hold in every arm after `changes`, which an arm's own values override.
fn keeps_limits(experiment: &Experiment, changes: &Changes) -> bool {
    let rules = &experiment.rules;
    let limited: Vec<&Rule> = rules.iter().filter(|rule| rules.is_limited(&rule.key)).collect();
    experiment.arms.iter().all(|arm| {
        let mut changes = changes.clone();
        for rule in &limited {
            if let Some(value) = arm.value(&experiment.groups[arm.group], &rule.key) {
                changes.push((rule.key.clone(), value.clone()));
            }
        }
        rules.keeps_limits(&changes)
    })
}

/// At most `MAX_VALUES` of `all`, with the first and the last among them.
fn evenly_spaced(all: Vec<Changes>) -> Vec<Changes> {
    if all.len() <= MAX_VALUES {
        return all;
    }
    (0..MAX_VALUES).map(|i| all[i * (all.len() - 1) / (MAX_VALUES - 1)].clone()).collect()
}

pub(super) fn run(
    variants: &Variants,
    workers: &Workers<'_>,
    monitor: Monitor,
) -> Result<Vec<Sample>> {
    let bar = monitor.bar(variants.rulesets.len() as u64, "rulesets");
    let mut samples = Vec::new();
    let mut refused = 0;
    let mut incidents = Incidents::default();
    for (kind, changes) in &variants.rulesets {
        let mut experiment = variants.base.clone();
        changes.iter().try_for_each(|(key, value)| experiment.rules.change(key, value))?;
        bar.inc(1);
        // Values that are plausible one by one may not fit together.
        let Ok(arena) = Arena::new(&experiment) else {
            refused += 1;
            continue;
        };
        let findings = arena.findings(workers, &ProgressBar::hidden())?;
        findings.arms.iter().for_each(|arm| incidents.absorb(&arm.incidents));
        let changes = changes.iter().map(|(key, value)| (key.clone(), value.to_string())).collect();
        samples.push(Sample { kind: *kind, changes, results: findings.results().collect() });
    }
    drop(bar);
    incidents
        .warnings("under other plausible rules")
        .iter()
        .for_each(|warning| monitor.say(warning));
    if refused > 0 {
        monitor
            .say(format!("{refused} of the sampled rulesets cannot be played, and were left out."));
    }
    Ok(samples)
}
