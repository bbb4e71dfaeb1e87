//! The warning that a network plays under rules which it never met in training.

use std::fmt;

use innsight_core::text::{and_list, counted};

/// The warning names at most this many rules.
const RULES_NAMED: usize = 8;

/// The rules and cards that a network was not trained with, and how to fine-tune it.
#[derive(Debug, Clone)]
pub struct Untrained {
    /// Each in a few words, such as `rounds = 5`.
    pub unmet: Vec<String>,
    pub(super) remedy: String,
    /// The games of the fit that should mend this, each counted once for every seat. 0 if the
    /// network is to play as it is.
    pub fit_games: u64,
    /// Whether the bot has a `never` or an `always` that only a fit of its own can plan for.
    pub wants_own_fit: bool,
}

impl Untrained {
    /// One warning for each network, however many arms of a run it played in.
    pub fn merged(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for mut one in all {
            // The remedy names the network.
            match merged.iter_mut().find(|known| known.remedy == one.remedy) {
                Some(known) => {
                    one.unmet.retain(|rule| !known.unmet.contains(rule));
                    known.unmet.append(&mut one.unmet);
                }
                None => merged.push(one),
            }
        }
        merged
    }
}

impl fmt::Display for Untrained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut named = self.unmet.clone();
        if named.len() > RULES_NAMED {
            let others = named.split_off(RULES_NAMED - 1);
            named.push(counted(others.len(), "other value"));
        }
        write!(
            f,
            "The network of `expert` was not trained with {}, so it may play below its strength there. {}.",
            and_list(named),
            self.remedy
        )
    }
}
