//! Random changes to a ruleset.

use std::fmt::Display;
use std::ops::RangeInclusive;

use innsight::Ruleset;
use innsight::game::Rng;

/// Keys and values, as `--set` takes them.
pub type Changes = Vec<(String, String)>;

pub fn changed(shipped: &Ruleset, changes: &Changes) -> Ruleset {
    let mut ruleset = shipped.clone();
    for (key, value) in changes {
        ruleset.set(key, value).unwrap();
    }
    ruleset
}

/// Builds a random list of rule changes.
pub struct Shuffler<'a> {
    pub rng: &'a mut Rng,
    pub changes: Changes,
}

impl Shuffler<'_> {
    pub fn roll(&mut self, range: &RangeInclusive<u32>) -> u32 {
        range.start() + self.rng.below(range.end() - range.start() + 1)
    }

    pub fn one_in(&mut self, n: u32) -> bool {
        self.rng.below(n) == 0
    }

    /// A later change to a key replaces an earlier one.
    pub fn set(&mut self, key: &str, value: impl Display) {
        self.changes.retain(|(other, _)| other != key);
        self.changes.push((key.into(), value.to_string()));
    }

    pub fn number(&mut self, key: &str, range: RangeInclusive<u32>) -> u32 {
        let value = self.roll(&range);
        self.set(key, value);
        value
    }

    pub fn each(&mut self, prefix: &str, names: &[&str], range: RangeInclusive<u32>) {
        for name in names {
            self.number(&format!("{prefix}.{name}"), range.clone());
        }
    }

    pub fn list(&mut self, key: &str, length: u32, range: RangeInclusive<u32>) {
        let items: Vec<String> = (0..length).map(|_| self.roll(&range).to_string()).collect();
        self.set(key, format!("[{}]", items.join(",")));
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.below(items.len() as u32) as usize]
    }
}
