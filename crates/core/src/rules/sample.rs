//! Draws rulesets evenly from the plausible values, to test a game or a verdict at their extremes.

use super::rule::Limit;
use super::{Rule, Ruleset};
use crate::input::Entry;
use crate::random::Rng;

/// New values for some rules, by key. Of two for one key, the later counts.
pub type Changes = Vec<(String, Entry)>;

/// Draws after which a joint limit is taken to be out of reach.
const ATTEMPTS: usize = 200;

impl Rule {
    /// Whether the printed game may well have another of its plausible values.
    pub fn is_unknown(&self) -> bool {
        self.provenance.is_uncertain() && self.candidates().len() > 1
    }

    /// One of its plausible values, at random. It must have some.
    pub fn draw(&self, rng: &mut Rng) -> Entry {
        let mut values = self.candidates();
        values.swap_remove(rng.below(values.len() as u32) as usize)
    }
}

impl Ruleset {
    /// The rules that may not be the printed game's, and that have other plausible values.
    pub fn uncertain(&self) -> impl Iterator<Item = &Rule> {
        self.iter().filter(|rule| rule.is_unknown())
    }

    /// These rules, with a plausible value drawn for each uncertain one.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn sample(&self, rng: &mut Rng) -> crate::Result<Self> {
        let varied: Vec<&Rule> = self.uncertain().collect();
        let mut rules = self.clone();
        for (key, value) in self.draw(&varied, rng, |changes| self.keeps_limits(changes)) {
            rules.change(&key, &value)?;
        }
        Ok(rules)
    }

    /// A value for each of `varied`, by rejection sampling: every combination that `fits` is
    /// equally likely. If none is found, the rules under a joint limit are not varied.
    pub fn draw(
        &self,
        varied: &[&Rule],
        rng: &mut Rng,
        fits: impl Fn(&Changes) -> bool,
    ) -> Changes {
        let mut changes = Changes::new();
        for _ in 0..ATTEMPTS {
            changes = varied.iter().map(|rule| (rule.key.clone(), rule.draw(rng))).collect();
            if fits(&changes) {
                return changes;
            }
        }
        changes.retain(|(key, _)| !self.is_limited(key));
        changes
    }

    fn limits(&self) -> impl Iterator<Item = &Limit> {
        self.iter().filter_map(|rule| rule.guide.limit.as_ref())
    }

    /// Whether a joint limit counts the rule `key`.
    pub fn is_limited(&self, key: &str) -> bool {
        self.limits().any(|limit| limit.keys.iter().any(|other| other == key))
    }

    /// Whether every joint limit would hold after `changes`.
    pub fn keeps_limits(&self, changes: &[(String, Entry)]) -> bool {
        self.limits().all(|limit| {
            limit.keys.iter().map(|key| self.number_after(changes, key)).sum::<i64>()
                <= limit.at_most
        })
    }

    /// The value of the rule `key` after `changes`, or 0 if it is not a whole number.
    pub(super) fn number_after(&self, changes: &[(String, Entry)], key: &str) -> i64 {
        let changed = changes.iter().rev().find(|(other, _)| other == key);
        let value = changed.map(|(_, value)| value).or_else(|| self.get(key).ok());
        value.and_then(|value| value.whole(i32::MIN..=i32::MAX).ok()).map_or(0, i64::from)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const RULES: &str = "
        a = { value = 1, range = [0, 2], limit = { plus = ['b'], at_most = 2 } }
        b = { value = 1, range = [1, 2] }
        c = { value = 5, provenance = 'sourced', range = [4, 6] }";

    fn samples(changes: &[(&str, &str)]) -> Vec<[i32; 3]> {
        let mut rules = Ruleset::shipped("test", &[("test.toml", RULES)], &[]).unwrap();
        for (key, value) in changes {
            rules.set(key, value).unwrap();
        }
        let sample = |seed| {
            let drawn = rules.sample(&mut Rng::new(seed)).unwrap();
            ["a", "b", "c"].map(|key| drawn.get(key).unwrap().whole(0..=9).unwrap())
        };
        (0..50).map(sample).collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn samples_reach_all_that_a_joint_limit_allows_and_no_more() {
        assert_eq!(samples(&[]), [[0, 1, 5], [0, 2, 5], [1, 1, 5]]);
        assert_eq!(samples(&[("b", "2")]), [[0, 2, 5]]);
        assert_eq!(samples(&[("a", "1")]), [[1, 1, 5]]);
    }

    #[test]
    fn a_limit_that_the_user_broke_holds_its_rules_still() {
        assert_eq!(samples(&[("b", "7")]), [[1, 7, 5]]);
    }
}
