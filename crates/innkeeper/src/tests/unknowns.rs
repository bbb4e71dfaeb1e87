//! The prior over the unknown rules, and the Trader's handicap.

use std::collections::HashMap;

use innsight_core::game::{Game, Tabletop};

use super::{game, read, ruleset};
use crate::Innkeeper;

#[test]
fn every_drawn_ruleset_keeps_to_what_is_known_and_the_defaults_are_likeliest() {
    let shipped = ruleset(&[]);
    let prior = shipped.prior();
    let mut counts: HashMap<(String, String), u32> = HashMap::new();
    for seed in 0..1_500 {
        let mut rules = shipped.clone();
        prior.draw(seed).iter().for_each(|(key, value)| rules.change(key, value).unwrap());
        let number = |key: &str| rules.get(key).unwrap().whole(0..=99).unwrap();
        assert_eq!(number("bed.hours.cheap") + number("bed.hours.dear"), 3);
        assert!(number("bag.rogue") + number("hall.rogues") <= 8);
        assert!(number("goods.small.blue") > number("goods.small.red"));
        assert!(number("goods.large.yellow") > number("goods.large.green"));
        for rule in shipped.uncertain() {
            let value = rules.get(&rule.key).unwrap().to_string();
            *counts.entry((rule.key.clone(), value)).or_default() += 1;
        }
    }
    // With 25 values, the neighbours of the likeliest are too close to tell from it.
    for rule in shipped.uncertain().filter(|rule| rule.candidates().len() < 10) {
        let count = |value: String| counts.get(&(rule.key.clone(), value)).copied().unwrap_or(0);
        let most = rule.candidates().iter().map(|value| count(value.to_string())).max();
        assert_eq!(most, Some(count(rule.value.to_string())), "{}", rule.key);
        assert!(!rule.guide.label.is_empty() && !rule.weights.is_empty(), "{}", rule.key);
    }
}

#[test]
fn a_weaker_trader_is_given_more() {
    let handicap = |changes: &[(&str, &str)]| game("traders", 2, changes).handicap();
    assert!(handicap(&[("trader.hours.small", "2")]) > handicap(&[]) + 10);
    assert_eq!(handicap(&[("trader.handicap", "-7")]), -7);
    assert_eq!(game("mirror", 2, &[("trader.handicap", "50")]).handicap(), 0);
    assert!(Innkeeper::build(&ruleset(&[("trader.handicap", "even")]), "solo", 1).is_err());
}

#[test]
fn a_real_table_gets_only_the_handicap_of_the_rounds_to_come() {
    let rules = ruleset(&[("trader.handicap", "30")]);
    let traders_score = |round: u32| {
        let toml = format!("table = 'traders'\nround = {round}\n[[rivals]]\ngold = 100");
        let position = read(&rules, &toml).unwrap();
        position.game.score(&position.state, 1)
    };
    assert_eq!([1, 2, 3].map(traders_score), [130, 120, 110]);
}
