//! What a run's results rest on.

use innsight_core::rules::{Provenance, Rule, Ruleset};
use innsight_core::text::{and_list, excerpt};
use itertools::Itertools;

use super::{Block, Section, distinct};
use crate::experiment::Experiment;
use crate::grid::{Grid, row};

/// A warning names at most this many changed rules.
const MAX_NAMED: usize = 8;

/// The rules that are facts about the game, apart from its cards.
fn facts(rules: &Ruleset) -> impl Iterator<Item = &Rule> {
    rules.iter().filter(|rule| !Ruleset::is_card(rule) && rule.provenance != Provenance::Setting)
}

fn uncertain(rules: &Ruleset) -> Vec<&Rule> {
    facts(rules).filter(|rule| rule.provenance.is_uncertain()).collect()
}

/// The rules that the user has changed, and those that a stored run keeps from its day.
fn changed(rules: &Ruleset) -> Vec<&Rule> {
    let is_of_its_day = |rule: &Rule| {
        rule.guide
            .formerly
            .as_ref()
            .is_some_and(|former| former.to_string() == rule.value.to_string())
    };
    rules.iter().filter(|rule| rule.provenance == Provenance::User || is_of_its_day(rule)).collect()
}

/// The warnings that go with the answer. `advice` follows the one on uncertain rules.
pub(crate) fn caveats(experiment: &Experiment, advice: &str) -> Vec<String> {
    let rules = &experiment.rules;
    let mut caveats = Vec::new();
    let uncertain = uncertain(rules).len();
    if uncertain > 0 {
        caveats.push(format!(
            "{uncertain} of the {} rules are assumed or inferred, and may not be the printed game's.{advice}",
            facts(rules).count()
        ));
    }
    caveats.extend(changes(experiment));
    caveats.extend(table_caveats(experiment));
    caveats
}

/// Names the rules that were changed.
pub(super) fn changes(experiment: &Experiment) -> Option<String> {
    let changed = changed(&experiment.rules);
    let mut named = (changed.iter().take(MAX_NAMED))
        .map(|rule| format!("{} = {}", rule.key, excerpt(&rule.value.to_string())))
        .collect_vec();
    if changed.len() > MAX_NAMED {
        named.push(format!("{} more", changed.len() - MAX_NAMED));
    }
    (!named.is_empty()).then(|| format!("Changed rules: {}.", and_list(named)))
}

/// What the game says of its tables. The arms' own changes are left out: a value that an experiment
/// tries is no better known for that.
fn table_caveats(experiment: &Experiment) -> Vec<String> {
    let groups = experiment.groups.iter().unique_by(|group| (group.table, group.seats));
    let states = groups.filter_map(|group| {
        let mut rules = experiment.rules.clone();
        experiment.give_handicap(group.arms.start, &mut rules).ok()?;
        experiment.game.table_for(&rules, group.table, group.seats).ok()
    });
    distinct(states.flat_map(|state| state.caveats()))
}

pub(super) fn section(experiment: &Experiment) -> Section {
    let caveats = table_caveats(experiment).join(" ");
    let blocks = [
        (!caveats.is_empty()).then_some(Block::Aside(caveats)),
        table("Assumed and inferred rules", &uncertain(&experiment.rules)),
        table("Changed rules", &changed(&experiment.rules)),
    ];
    Section::new("Which rules are assumed?", blocks.into_iter().flatten())
}

fn table(caption: &str, rules: &[&Rule]) -> Option<Block> {
    let mut grid = Grid::new(["rule", "value", "provenance", "plausible", "meaning"], []);
    for Rule { key, value, provenance, plausible, note, .. } in rules {
        grid.rows.push(row![
            key,
            value.to_string(),
            provenance.name(),
            plausible.to_string(),
            note
        ]);
    }
    (!rules.is_empty()).then(|| Block::Details(caption.into(), grid))
}
