//! The rules that a network was trained under.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::course::Setting;
use crate::input::Entry;
use crate::rules::{Rule, Ruleset};
use crate::text;

/// The bytes of the hash that stands for all the cards.
const CARD_HASH_BYTES: usize = 8;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Coverage {
    /// Each rule's values, as they are typed. The cards are left out.
    values: BTreeMap<String, Vec<String>>,
    cards: String,
}

/// Whether training tries other values of `rule`.
pub(super) fn is_varied(rule: &Rule) -> bool {
    rule.provenance.is_uncertain() && !Ruleset::is_card(rule) && rule.candidates().len() > 1
}

fn card_hash(rules: &Ruleset) -> String {
    let mut hash = Sha256::new();
    for rule in rules.iter().filter(|rule| Ruleset::is_card(rule)) {
        hash.update(format!("{} = {}\n", rule.key, rule.value));
    }
    hash.finalize()[..CARD_HASH_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Coverage {
    /// What a training that starts from `rules` meets. It `varies` them if the inputs tell of them.
    pub(super) fn around(rules: &Ruleset, settings: &[Setting], varies: bool) -> Self {
        let mut values = BTreeMap::new();
        for rule in rules.iter().filter(|rule| !Ruleset::is_card(rule)) {
            let mut met = vec![rule.value.to_string()];
            if varies && is_varied(rule) {
                met.extend(rule.candidates().iter().map(Entry::to_string));
            }
            for setting in settings.iter().filter(|setting| setting.key == rule.key) {
                met.extend(setting.values.iter().map(ToString::to_string));
            }
            met.sort();
            met.dedup();
            values.insert(rule.key.clone(), met);
        }
        Self { values, cards: card_hash(rules) }
    }

    /// The rules whose values training never met. One that is newer than the network counts only
    /// if the user has changed it.
    pub(crate) fn unmet<'a>(&self, rules: &'a Ruleset) -> Vec<&'a Rule> {
        let is_unmet = |rule: &&Rule| match self.values.get(&rule.key) {
            Some(met) => text::find(&rule.value.to_string(), met).is_none(),
            None => !Ruleset::is_card(rule) && rule.provenance == crate::rules::Provenance::User,
        };
        rules.iter().filter(is_unmet).collect()
    }

    pub(crate) fn has_cards_of(&self, rules: &Ruleset) -> bool {
        self.cards == card_hash(rules)
    }
}
