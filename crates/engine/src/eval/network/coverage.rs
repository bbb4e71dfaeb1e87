//! The rules that a network was trained under.

use std::collections::BTreeMap;

use innsight_core::input::Entry;
use innsight_core::rules::{Provenance, Rule, Ruleset};
use innsight_core::{hash, text};
use serde::{Deserialize, Serialize};

use super::training::TrainingSetup;

/// The length of the hash that stands for all that a card says.
const CARD_HASH_DIGITS: usize = 8;

/// The values of the rules, and the cards, that a network was trained with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// Each rule's values, as they are typed: none if any will do. A card has its hash.
    values: BTreeMap<String, Vec<String>>,
}

/// Whether training tries other values of `rule`.
pub(super) fn is_varied(rule: &Rule) -> bool {
    rule.provenance.is_uncertain() && !Ruleset::is_card(rule) && rule.candidates().len() > 1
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

    /// The rules whose values training never met. Of a rule that is newer than the network, it met
    /// the value that was in force then.
    pub(crate) fn unmet_rules<'a>(&self, rules: &'a Ruleset, harmless: &[&str]) -> Vec<&'a Rule> {
        let is_unmet = |rule: &&Rule| match (self.values.get(&rule.key), &rule.guide.formerly) {
            (Some(met), _) => !met.is_empty() && text::find(&rule.value.to_string(), met).is_none(),
            (None, Some(former)) => text::fold(&rule.value.to_string()) != former.to_string(),
            (None, None) => !Ruleset::is_card(rule) && rule.provenance == Provenance::User,
        };
        rules.iter().filter(|rule| !harmless.contains(&&*rule.key)).filter(is_unmet).collect()
    }

    /// The keys of the cards that are new or changed.
    pub(crate) fn unmet_cards<'a>(&self, rules: &'a Ruleset) -> Vec<&'a str> {
        let mut cards = cards(rules);
        cards.retain(|card, hash| self.values.get(*card).is_none_or(|met| !met.contains(hash)));
        cards.into_keys().collect()
    }
}
