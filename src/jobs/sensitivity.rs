//! Repeats an experiment's comparisons under other plausible rules.

use indicatif::ProgressBar;

use super::Monitor;
use super::play_games::in_memory;
use crate::experiment::Experiment;
use crate::experiment::findings::{Sample, SampleKind};
use crate::experiment::{Arena, Workers};
use crate::game::{Rng, derive_seed};
use crate::input::Entry;
use crate::rules::Rule;
use crate::{Error, Result};

/// Each ruleset gets this share of the main run's games, but at least `LEAST_DEALS` deals.
const SHARE: u64 = 20;
const LEAST_DEALS: u64 = 40;
/// A rule with more plausible values than this is tried at this many, evenly spaced.
const MOST_VALUES: usize = 7;

type Changes = Vec<(String, Entry)>;

/// A smaller copy of the experiment, and the rulesets to play it under.
pub(super) struct Variants {
    base: Experiment,
    rulesets: Vec<(SampleKind, Changes)>,
}

pub(super) fn plan(experiment: &Experiment, samples: u64) -> Result<Variants> {
    let mut base = Experiment { sprt: None, record_decisions: false, ..experiment.clone() };
    // Arms with a limit of their own are the slow ones, and sit this out if there are others.
    let any_free = base.groups.iter().any(|group| group.max_games.is_none());
    for group in &mut base.groups {
        let deals = group.deals(base.games);
        let deals = if any_free && group.max_games.is_some() {
            0
        } else {
            (deals / SHARE).max(LEAST_DEALS).min(deals)
        };
        group.max_games = Some(deals * group.games_per_deal());
    }
    let is_varied = |rule: &Rule| {
        base.arms.iter().all(|arm| arm.value(&base.groups[arm.group], &rule.key).is_some())
    };
    let uncertain = |rule: &&Rule| {
        rule.provenance.is_uncertain() && rule.candidates().len() > 1 && !is_varied(rule)
    };
    let uncertain: Vec<&Rule> = base.rules.iter().filter(uncertain).collect();
    if uncertain.is_empty() {
        return Err(Error::input(
            "--sensitivity has nothing to vary: no assumed or inferred rule here has a range",
        ));
    }

    let mut rulesets = vec![(SampleKind::Base, Vec::new())];
    for rule in &uncertain {
        let all = rule.candidates();
        let count = all.len().min(MOST_VALUES);
        let values = (0..count).map(|i| all[i * (all.len() - 1) / (count - 1)].clone());
        let others = values.filter(|value| value.to_string() != rule.value.to_string());
        rulesets.extend(others.map(|value| (SampleKind::Single, vec![(rule.key.clone(), value)])));
    }
    let mut rng = Rng::new(derive_seed(base.seed.unwrap_or(0), u64::MAX - 2));
    for _ in 0..samples {
        let mut draw = |rule: &&Rule| {
            let mut all = rule.candidates();
            (rule.key.clone(), all.swap_remove(rng.below(all.len() as u32) as usize))
        };
        rulesets.push((SampleKind::Joint, uncertain.iter().map(&mut draw).collect()));
    }
    Ok(Variants { base, rulesets })
}

pub(super) fn run(
    variants: &Variants,
    workers: &Workers<'_>,
    monitor: Monitor,
) -> Result<Vec<Sample>> {
    let (bar, mut samples) = (monitor.bar(variants.rulesets.len() as u64, "rulesets"), Vec::new());
    let mut refused = 0;
    for (kind, changes) in &variants.rulesets {
        let mut experiment = variants.base.clone();
        changes.iter().try_for_each(|(key, value)| experiment.rules.change(key, value))?;
        bar.inc(1);
        // Values that are plausible one by one may not fit together.
        if Arena::new(&experiment).is_err() {
            refused += 1;
            continue;
        }
        let findings = in_memory(&experiment, workers, &ProgressBar::hidden())?;
        let changes = changes.iter().map(|(key, value)| (key.clone(), value.to_string())).collect();
        samples.push(Sample { kind: *kind, changes, results: findings.results().collect() });
    }
    drop(bar);
    if refused > 0 {
        monitor
            .say(format!("{refused} of the sampled rulesets cannot be played, and were left out."));
    }
    Ok(samples)
}
