//! What a run's results rest on.

use super::{Block, Section, distinct};
use crate::experiment::Experiment;
use crate::grid::{Grid, row};
use crate::rules::{Provenance, Rule, Ruleset};
use crate::text::and_list;

/// The warnings that go with the answer, and the full list.
pub(super) fn describe(experiment: &Experiment, tested: bool) -> (Vec<String>, Section) {
    let numbers = || {
        experiment
            .rules
            .iter()
            .filter(|rule| !Ruleset::is_card(rule) && rule.provenance != Provenance::Setting)
    };
    let uncertain: Vec<&Rule> = numbers().filter(|rule| rule.provenance.is_uncertain()).collect();
    let changed: Vec<&Rule> =
        experiment.rules.iter().filter(|rule| rule.provenance == Provenance::User).collect();

    let mut caveats: Vec<String> = Vec::new();
    if !uncertain.is_empty() {
        let advice = if tested {
            ""
        } else {
            " Add --sensitivity to see whether the verdicts depend on them."
        };
        caveats.push(format!(
            "{} of the {} rules are assumed or inferred, and may not be the printed game's.{advice}",
            uncertain.len(),
            numbers().count()
        ));
    }
    if !changed.is_empty() {
        let shown = changed.iter().take(8).map(|rule| {
            format!("{} = {}", rule.key, crate::text::excerpt(&rule.value.to_string()))
        });
        caveats.push(format!(
            "Changed rules: {}.",
            and_list(
                shown.chain((changed.len() > 8).then(|| format!("{} more", changed.len() - 8)))
            )
        ));
    }
    // The arms' own changes are left out: a value that an experiment tries is no better known for that.
    let mut tables: Vec<_> =
        experiment.groups.iter().map(|group| (group.table, group.seats)).collect();
    tables.dedup();
    for board in tables.into_iter().filter_map(|(table, seats)| {
        experiment.game.table_for(&experiment.rules, table, seats).ok()
    }) {
        caveats.extend(board.caveats());
    }
    let table = |rules: &[&Rule]| {
        let line = |rule: &&Rule| {
            row![
                rule.key,
                rule.value.to_string(),
                rule.provenance.name(),
                rule.plausible.to_string(),
                rule.note
            ]
        };
        Grid::new(["rule", "value", "provenance", "plausible", "meaning"], rules.iter().map(line))
    };
    let lists = [("Assumed and inferred rules", uncertain), ("Changed rules", changed)];
    let blocks = lists
        .into_iter()
        .filter(|(_, rules)| !rules.is_empty())
        .map(|(caption, rules)| Block::Details(caption.into(), table(&rules)));
    (distinct(caveats), Section::new("Which rules are assumed?", blocks))
}
