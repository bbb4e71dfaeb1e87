//! The one record of a game. A saved game, a followed game, a run's `moves.txt` and a Python pickle
//! are ways to write it down.

use std::collections::BTreeMap;
use std::sync::Arc;

use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use serde::{Deserialize, Serialize};

use crate::game_loop::Ply;

/// Where the results of draws come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chance {
    /// From the seed.
    Dice,
    /// Every draw stops the game until its result is entered.
    Entered,
    /// A real game, of which a person enters what one seat sees.
    Followed {
        /// The person's seat.
        seat: usize,
    },
}

/// A position that is put on the table, to start from or as a correction.
#[derive(Debug, Serialize, Deserialize)]
pub struct Placement {
    /// The keys of a position file.
    #[serde(with = "as_json")]
    pub position: Entry,
    /// Fills in what it leaves out, and gives the luck to come.
    pub seed: u64,
    /// What the list of moves says about it.
    pub note: String,
    /// The rules that change with it, for the rest of the game, with their values as typed.
    #[serde(default)]
    pub rules: BTreeMap<String, String>,
}

impl Placement {
    /// `before`, with its changes.
    pub fn rules_from(&self, before: &Arc<Ruleset>) -> Result<Arc<Ruleset>> {
        let mut rules = before.clone();
        for (key, value) in &self.rules {
            Arc::make_mut(&mut rules).change(key, &Entry::typed("the correction", key, value))?;
        }
        Ok(rules)
    }
}

/// One thing that was done to a game.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// A new game is dealt at the same table.
    Deal {
        /// The lead seat.
        lead: usize,
        /// The deal.
        seed: u64,
    },
    /// A new game is set up at the same table, with draws that are entered.
    SetUp {
        /// The lead seat.
        lead: usize,
    },
    /// A position replaces the present one.
    Position(Arc<Placement>),
    /// All that a seat cannot see, and all luck to come, is dealt anew: a determinisation.
    Imagine {
        /// The seat whose view stays.
        seat: usize,
        /// The new luck.
        seed: u64,
    },
    /// Draws come from another source from here on.
    Chance(Chance),
    /// A move is played, or is begun and waits for its draws.
    Move(Ply),
    /// The open draw gives the outcome of this kind.
    Draw(usize),
}

/// Every step of a game so far, forced moves included.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Record {
    pub(super) steps: Vec<Step>,
}

impl Record {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The moves, in order.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = &Ply> {
        self.steps.iter().filter_map(|step| match step {
            Step::Move(ply) => Some(ply),
            _ => None,
        })
    }

    /// The moves that were not forced.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = &Ply> {
        self.plies().filter(|ply| ply.choice.is_some())
    }

    /// Each decision's index among its legal moves. With the deal, that is the whole game.
    pub fn choices(&self) -> Vec<u16> {
        self.plies().filter_map(|ply| ply.choice).collect()
    }
}

impl Step {
    /// The step that puts `position` on the table.
    pub fn position(position: Entry, seed: u64, note: &str) -> Self {
        Self::Position(Arc::new(Placement {
            position,
            seed,
            note: note.into(),
            rules: BTreeMap::new(),
        }))
    }

    /// Whether a person chose or typed it.
    pub(super) fn is_entry(&self) -> bool {
        match self {
            Self::Move(ply) => ply.choice.is_some(),
            Self::Position(_) | Self::Draw(_) | Self::SetUp { .. } => true,
            Self::Deal { .. } | Self::Imagine { .. } | Self::Chance(_) => false,
        }
    }
}

mod as_json {
    use innsight_core::input::Entry;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(entry: &Entry, to: S) -> Result<S::Ok, S::Error> {
        entry.to_json().serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Entry, D::Error> {
        Ok(Entry::from_json(&Deserialize::deserialize(from)?, "the stored position", ""))
    }
}
