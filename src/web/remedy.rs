//! Where a real table contradicts a guessed number: the other numbers with which it would not.

use std::collections::BTreeMap;
use std::sync::Arc;

use innsight_core::Result;
use innsight_core::input::{Entry, Value};
use innsight_core::rules::{Plausible, Rule, Ruleset};
use innsight_engine::erased::GameState;
use innsight_lab::store::SavedGame;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::position::{self, Problem};
use super::words::label;

/// How far from its guess a number is tried, in the order of trying.
const STEPS: [i64; 12] = [1, -1, 2, -2, 3, -3, 4, 5, 6, 8, 12, 24];
const MAX_OFFERED: usize = 3;
/// The most numbers that one remedy changes.
const MAX_CHANGES: usize = 3;

/// Rules with their values as typed.
pub(super) type Changes = BTreeMap<String, String>;

/// One guess, put right.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RuleChange {
    key: String,
    label: String,
    from: String,
    to: String,
}

/// A position that is being corrected, with the rules that have been changed for it so far.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Draft {
    position: Json,
    #[serde(default)]
    rules: Changes,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Checked {
    problem: Option<Problem>,
    /// What is odd about the position, though not impossible.
    doubts: Vec<String>,
    /// Each would make it possible.
    remedies: Vec<Vec<RuleChange>>,
}

/// A result that the open draw could give if a guess were otherwise.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OtherOutcome {
    kind: usize,
    name: String,
    change: RuleChange,
}

/// The values to try for the guessed `rule`, which is now `present`.
fn alternatives(rule: &Rule, present: &Entry) -> Vec<RuleChange> {
    let values = match (&rule.plausible, &present.value) {
        (Plausible::OneOf(choices), _) => choices.iter().map(Entry::to_string).collect(),
        (_, &Value::Whole(now)) => STEPS.map(|step| (now + i128::from(step)).to_string()).into(),
        _ => Vec::new(),
    };
    let from = present.to_string();
    let others = values.into_iter().filter(|to| *to != from);
    others
        .map(|to| RuleChange {
            key: rule.key.clone(),
            label: label(rule).into(),
            from: from.clone(),
            to,
        })
        .collect()
}

struct Search<'a> {
    table: &'a dyn GameState,
    guesses: Vec<&'a Rule>,
    position: Entry,
}

impl Search<'_> {
    /// `rules` with `change`, if a game can be played by them, and what is then wrong with the position.
    fn try_out(
        &self,
        rules: &Ruleset,
        change: &RuleChange,
    ) -> Option<(Arc<Ruleset>, Option<Problem>)> {
        let mut changed = rules.clone();
        changed.set(&change.key, &change.to).ok()?;
        let table =
            self.table.kind().table_for(&changed, self.table.table(), self.table.seats()).ok()?;
        Some((table.rules().clone(), position::check(&*table, &self.position).err()))
    }

    /// The remedies for `problem` of at most so many `changes`. Only a change that ends it is followed up.
    fn remedies(&self, rules: &Ruleset, problem: &Problem, changes: usize) -> Vec<Vec<RuleChange>> {
        let ending = self.guesses.iter().filter_map(|rule| {
            let mut alternatives = alternatives(rule, rules.get(&rule.key).ok()?).into_iter();
            alternatives.find_map(|change| {
                let (rules, left) = self.try_out(rules, &change)?;
                left.as_ref()
                    .is_none_or(|left| !left.is_like(problem))
                    .then_some((change, rules, left))
            })
        });
        let (whole, partial): (Vec<_>, Vec<_>) = ending.partition(|(.., left)| left.is_none());
        if !whole.is_empty() || changes == 1 {
            return whole.into_iter().map(|(change, ..)| vec![change]).take(MAX_OFFERED).collect();
        }
        let followed_up =
            partial.into_iter().take(MAX_OFFERED).filter_map(|(change, rules, left)| {
                let rest = self.remedies(&rules, &left?, changes - 1).into_iter().next()?;
                Some([vec![change], rest].concat())
            });
        let is_sound =
            |remedy: &Vec<RuleChange>| remedy.iter().map(|change| &change.key).all_unique();
        followed_up.filter(is_sound).take(1).collect()
    }
}

pub(super) fn check(saved: &SavedGame, draft: Draft) -> Result<Checked> {
    let now = saved.session.state();
    let placement = saved.placement(position::entry(&draft.position), "", draft.rules);
    let table =
        now.kind().table_for(&*placement.rules_from(now.rules())?, now.table(), now.seats())?;
    let problem = match position::check(&*table, &placement.position) {
        Ok(doubts) => return Ok(Checked { problem: None, doubts, remedies: Vec::new() }),
        Err(problem) => problem,
    };
    let shipped = saved.game.ruleset()?;
    let search =
        Search { table: &*table, guesses: shipped.unknowns(), position: placement.position };
    let remedies = search.remedies(table.rules(), &problem, MAX_CHANGES);
    Ok(Checked { problem: Some(problem), doubts: Vec::new(), remedies })
}

/// What else the open draw could give, if one guess were one step off. `draft` is the table before it.
pub(super) fn other_outcomes(saved: &SavedGame, draft: &Draft) -> Result<Vec<OtherOutcome>> {
    let Some(open) = saved.session.pooled_draw() else { return Ok(Vec::new()) };
    let rules = saved.session.state().rules();
    let mut others: Vec<OtherOutcome> = Vec::new();
    for rule in saved.game.ruleset()?.unknowns() {
        let Some(change) = alternatives(rule, rules.get(&rule.key)?).into_iter().next() else {
            continue;
        };
        let changes = Changes::from([(change.key.clone(), change.to.clone())]);
        let mut session = saved.session.clone();
        let corrected =
            session.correct(saved.placement(position::entry(&draft.position), "", changes));
        let draw = corrected.ok().and_then(|()| session.pooled_draw());
        let Some(draw) = draw.filter(|draw| draw.source == open.source) else { continue };
        let new = draw
            .outcomes
            .into_iter()
            .filter(|new| open.outcomes.iter().all(|old| old.kind != new.kind));
        others.extend(new.map(|new| OtherOutcome {
            kind: new.kind,
            name: new.name,
            change: change.clone(),
        }));
    }
    Ok(others)
}
