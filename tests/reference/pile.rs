//! Counting the pieces in a position.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::Value as Json;

/// Pieces by name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pile(pub BTreeMap<String, u64>);

impl Pile {
    pub fn of(pieces: &[impl Display]) -> Self {
        let mut pile = Self::default();
        for piece in pieces {
            pile.add(&piece.to_string(), 1);
        }
        pile
    }

    pub fn count(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub fn add(&mut self, name: &str, count: u64) {
        match self.0.get_mut(name) {
            Some(total) => *total += count,
            None if count > 0 && name != "none" => drop(self.0.insert(name.into(), count)),
            None => {}
        }
    }

    /// Adds the pieces in a part of a position: a name, names, or counts by name, at any depth.
    pub fn gather(&mut self, part: &Json) {
        match part {
            Json::String(name) => self.add(name, 1),
            Json::Array(items) => items.iter().for_each(|item| self.gather(item)),
            Json::Object(pairs) => {
                for (key, value) in pairs.iter().filter(|(key, _)| *key != "docked") {
                    match value.as_u64() {
                        Some(count) => self.add(key, count),
                        None => self.gather(value),
                    }
                }
            }
            _ => {}
        }
    }
}
