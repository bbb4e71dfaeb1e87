//! What a run's results rest on.

use innsight_core::rules::{Provenance, Rule, Ruleset};
use innsight_core::text::{and_list, excerpt};

use super::{Block, Section, distinct};
use crate::experiment::Experiment;
use crate::grid::{Grid, row};

/// The changed rules that a warning names.
const MAX_NAMED: usize = 8;

/// The rules that are facts about the game, apart from its cards.
fn numbers(rules: &Ruleset) -> impl Iterator<Item = &Rule> {
    rules.iter().filter(|rule| !Ruleset::is_card(rule) && rule.provenance != Provenance::Setting)
}

fn uncertain(rules: &Ruleset) -> Vec<&Rule> {
    numbers(rules).filter(|rule| rule.provenance.is_uncertain()).collect()
}

fn changed(rules: &Ruleset) -> Vec<&Rule> {
    rules.iter().filter(|rule| rule.provenance == Provenance::User).collect()
}

/// The warnings that go with the answer. `advice` follows the one on uncertain rules.
pub fn caveats(experiment: &Experiment, advice: &str) -> Vec<String> {
    let rules = &experiment.rules;
    let mut caveats = Vec::new();
    let uncertain = uncertain(rules).len();
    if uncertain > 0 {
        caveats.push(format!(
            "{uncertain} of the {} rules are assumed or inferred, and may not be the printed game's.{advice}",
            numbers(rules).count()
        ));
    }
    let changed = changed(rules);
    if !changed.is_empty() {
        let name = |rule: &&Rule| format!("{} = {}", rule.key, excerpt(&rule.value.to_string()));
        let mut named: Vec<String> = changed.iter().take(MAX_NAMED).map(name).collect();
        if changed.len() > MAX_NAMED {
            named.push(format!("{} more", changed.len() - MAX_NAMED));
        }
        caveats.push(format!("Changed rules: {}.", and_list(named)));
    }
    // The arms' own changes are left out: a value that an experiment tries is no better known for that.
    for (table, seats) in distinct(experiment.groups.iter().map(|group| (group.table, group.seats)))
    {
        if let Ok(state) = experiment.game.table_for(rules, table, seats) {
            caveats.extend(state.caveats());
        }
    }
    distinct(caveats)
}

pub(super) fn section(rules: &Ruleset) -> Section {
    let line = |rule: &Rule| {
        row![
            rule.key,
            rule.value.to_string(),
            rule.provenance.name(),
            rule.plausible.to_string(),
            rule.note
        ]
    };
    let table = |(caption, rules): (&str, Vec<&Rule>)| {
        let header = ["rule", "value", "provenance", "plausible", "meaning"];
        Block::Details(caption.into(), Grid::new(header, rules.into_iter().map(line)))
    };
    let lists =
        [("Assumed and inferred rules", uncertain(rules)), ("Changed rules", changed(rules))];
    Section::new(
        "Which rules are assumed?",
        lists.into_iter().filter(|(_, rules)| !rules.is_empty()).map(table),
    )
}
