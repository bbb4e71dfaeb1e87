//! The rules that a network was trained under.

use std::collections::BTreeMap;

use innsight_core::input::Entry;
use innsight_core::rules::{Provenance, Rule, Ruleset};
use innsight_core::{hash, text};
use serde::{Deserialize, Serialize};

use super::training::TrainingSetup;

/// The length of the hash that stands for all that a card says.
const CARD_HASH_DIGITS: usize = 8;

/// The key of the constraints that a fit was made for.
const CONSTRAINTS: &str = "bot.constraints";

/// The values of the rules, and the cards, that a network was trained with.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// Each rule's values, as they are typed: none if any will do. A card has its hash.
    values: BTreeMap<String, Vec<String>>,
}

/// What a network has not met of some rules.
pub(crate) struct Gaps<'a> {
    pub(crate) rules: Vec<&'a Rule>,
    /// The keys of the cards that are new or changed.
    pub(crate) cards: Vec<&'a str>,
}

impl Gaps<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.cards.is_empty()
    }
}

/// Whether training tries other values of `rule`.
pub(super) fn is_varied(rule: &Rule) -> bool {
    rule.is_unknown() && !Ruleset::is_card(rule)
}

/// A hash of each card's fields, by the key of its table.
fn cards(rules: &Ruleset) -> BTreeMap<&str, String> {
    let mut fields: BTreeMap<&str, String> = BTreeMap::new();
    for rule in rules.iter().filter(|rule| Ruleset::is_card(rule)) {
        let (card, field) = rule.key.rsplit_once('.').unwrap_or_default();
        *fields.entry(card).or_default() += &format!("{field} = {}\n", rule.value);
    }
    fields.into_iter().map(|(card, text)| (card, hash::short(text, CARD_HASH_DIGITS))).collect()
}

impl Coverage {
    /// What a training that starts from `rules` meets. It `varies` them if they are among the
    /// inputs.
    pub(super) fn around<G>(rules: &Ruleset, setup: &TrainingSetup<G>, varies: bool) -> Self {
        let mut values = BTreeMap::new();
        for rule in rules.iter().filter(|rule| !Ruleset::is_card(rule)) {
            let mut met = vec![rule.value.to_string()];
            if varies && is_varied(rule) {
                met.extend(rule.candidates().iter().map(Entry::to_string));
            }
            for switch in setup.switches.iter().filter(|switch| switch.key == rule.key) {
                met.extend(switch.values.iter().map(ToString::to_string));
            }
            if setup.harmless.contains(&&*rule.key) {
                met.clear();
            }
            met.sort();
            met.dedup();
            values.insert(rule.key.clone(), met);
        }
        values.extend(cards(rules).into_iter().map(|(card, hash)| (card.into(), vec![hash])));
        Self { values }
    }

    /// Counts the values and the cards of `rules` as met too.
    pub fn add(&mut self, rules: &Ruleset) {
        let Gaps { rules: unmet, .. } = self.gaps(rules, &[]);
        let values = unmet.into_iter().map(|rule| (&*rule.key, rule.value.to_string()));
        for (key, value) in values.chain(cards(rules)) {
            let met = self.values.entry(key.into()).or_default();
            if !met.contains(&value) {
                met.push(value);
            }
        }
    }

    /// Says that the network was fitted to play by the constraints of this `text`.
    pub fn add_constraints(&mut self, text: &str) {
        self.values.insert(CONSTRAINTS.into(), vec![text.into()]);
    }

    pub(crate) fn has_constraints(&self, text: &str) -> bool {
        self.values.get(CONSTRAINTS).is_some_and(|met| met.iter().any(|met| met == text))
    }

    /// What training never met of `rules`, apart from the `harmless` ones.
    pub(crate) fn gaps<'a>(&self, rules: &'a Ruleset, harmless: &[&str]) -> Gaps<'a> {
        Gaps { rules: self.unmet_rules(rules, harmless), cards: self.unmet_cards(rules) }
    }

    /// The rules whose values training never met. Of a rule that is newer than the network, it met
    /// the value that was in force then.
    fn unmet_rules<'a>(&self, rules: &'a Ruleset, harmless: &[&str]) -> Vec<&'a Rule> {
        let is_unmet = |rule: &&Rule| match (self.values.get(&rule.key), &rule.guide.formerly) {
            (Some(met), _) => !met.is_empty() && text::find(&rule.value.to_string(), met).is_none(),
            (None, Some(former)) => text::fold(&rule.value.to_string()) != former.to_string(),
            (None, None) => !Ruleset::is_card(rule) && rule.provenance == Provenance::User,
        };
        rules.iter().filter(|rule| !harmless.contains(&&*rule.key)).filter(is_unmet).collect()
    }

    fn unmet_cards<'a>(&self, rules: &'a Ruleset) -> Vec<&'a str> {
        let mut cards = cards(rules);
        cards.retain(|card, hash| self.values.get(*card).is_none_or(|met| !met.contains(hash)));
        cards.into_keys().collect()
    }
}
