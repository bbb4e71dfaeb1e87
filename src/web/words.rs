//! Messages for the page, which speaks of rules and cards by their names and not by their keys.

use innsight_core::game::CardInfo;
use innsight_core::rules::{Rule, Ruleset};
use innsight_engine::erased::GameState;
use itertools::Itertools;

/// What a sentence calls `rule`: "the price of a red bed".
pub(super) fn label(rule: &Rule) -> &str {
    [&rule.guide.label, &rule.note].into_iter().find(|name| !name.is_empty()).unwrap_or(&rule.key)
}

fn name(key: &str, rules: &Ruleset, cards: &[CardInfo]) -> Option<String> {
    let rule = rules.rule(key).filter(|_| key.contains(['.', '_'])).map(|rule| label(rule).into());
    rule.or_else(|| Some(cards.iter().find(|card| card.key == key)?.title.clone()))
}

/// `message`, with a name in the place of each key.
pub(super) fn plain(message: &str, table: &dyn GameState) -> String {
    let (rules, cards) = (table.rules(), table.tools().cards());
    let outside_quotes = |text: &str| {
        let words = text.split(' ').map(|word| {
            let key = word.trim_matches(['(', ')', ',', '.', ';']);
            name(key, rules, &[]).map_or(word.into(), |name| word.replace(key, &name))
        });
        words.collect_vec().join(" ")
    };
    let parts = message.split('`').enumerate().map(|(place, part)| match place % 2 {
        0 => outside_quotes(part),
        _ => name(part, rules, &cards).unwrap_or_else(|| format!("“{}”", part.replace('_', " "))),
    });
    parts.collect()
}
