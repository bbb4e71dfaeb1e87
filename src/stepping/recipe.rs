//! A [`Match`] as text: where it began, and every step since.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use sha2::{Digest, Sha256};

use super::Match;
use crate::catalog::Catalog;
use crate::game::Move;
use crate::input::Entry;
use crate::registry::GameState;
use crate::store::position_text;
use crate::{Error, Result};

pub(super) enum Start {
    Table {
        table: &'static str,
        seats: usize,
    },
    Position {
        toml: String,
        seed: u64,
    },
    /// The game of a run, which its first step imagines for `seat`. So only that seat's view counts.
    View {
        state: Box<dyn GameState>,
        seat: usize,
    },
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    Deal(u64),
    SetUp,
    Imagine { seat: usize, seed: u64 },
    ChanceNodes(bool),
    Play(u16),
    Resolve(usize),
}

impl Step {
    /// Whether the steps before it no longer matter.
    pub(super) fn begins_a_game(self) -> bool {
        matches!(self, Self::Deal(_) | Self::SetUp)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Opening {
    Table { game: String, table: String, seats: usize, rules: Map<String, Json> },
    Position { toml: String, seed: u64 },
}

#[derive(Serialize, Deserialize)]
struct Recipe {
    opening: Opening,
    steps: Vec<Step>,
    /// Shows whether the steps led to the same table, which other rules would not.
    digest: Vec<u8>,
}

impl Match {
    /// The game as text, with its hidden cards and its luck to come. [`Match::from_json`] of the
    /// same version reads it.
    pub fn to_json(&self) -> Result<String> {
        let opening = match &*self.start {
            Start::Table { table, seats } => Opening::Table {
                game: self.name().into(),
                table: (*table).into(),
                seats: *seats,
                rules: self.state().rules().changes_from(&self.game.ruleset()?),
            },
            Start::Position { toml, seed } => Opening::Position { toml: toml.clone(), seed: *seed },
            Start::View { state, seat } => {
                Opening::Position { toml: position_text(&*self.game, &**state, *seat)?, seed: 0 }
            }
        };
        let recipe = Recipe { opening, steps: self.steps.clone(), digest: self.digest() };
        serde_json::to_string(&recipe).map_err(|e| Error::Failed(e.to_string()))
    }

    /// The game that [`Match::to_json`] wrote.
    pub fn from_json(catalog: &Catalog, json: &str) -> Result<Self> {
        let recipe: Recipe = serde_json::from_str(json)
            .map_err(|e| Error::input(format!("this is not a stored game: {e}")))?;
        let mut game = match recipe.opening {
            Opening::Position { toml, seed } => Self::from_position(catalog, &toml, seed)?,
            Opening::Table { game, table, seats, rules } => {
                let plain = Self::new(catalog, &game, Some(&table), Some(seats), &[], 0)?;
                let mut ruleset = plain.game.ruleset()?;
                ruleset.apply(&Entry::from_json(&rules.into(), "the stored game", "rules"))?;
                let table = plain.game.table(Some(&Entry::typed("table", "", &table)))?.name;
                let state = plain.game.table_for(&ruleset, table, seats)?;
                Self::begin(plain.game, Start::Table { table, seats }, state)
            }
        };
        for step in recipe.steps {
            match step {
                Step::Deal(seed) => game = game.dealt(seed),
                Step::SetUp => game = game.undealt(),
                Step::Imagine { seat, seed } => game = game.imagined(seat, seed)?,
                Step::ChanceNodes(on) => game = game.with_chance_nodes(on)?,
                Step::Play(number) => game.play(Move(number))?,
                Step::Resolve(kind) => game.resolve(kind)?,
            }
        }
        if game.digest() != recipe.digest {
            return Err(Error::input(
                "the stored moves lead to another table; use the version of innsight that wrote them",
            ));
        }
        Ok(game)
    }

    fn digest(&self) -> Vec<u8> {
        const BYTES: usize = 8;
        // Before the set-up is complete, the table still shows the game before.
        let table = match self.session.open_draw() {
            Some(draw) => serde_json::json!(draw),
            None => self.state().open_position(),
        };
        Sha256::digest(table.to_string())[..BYTES].to_vec()
    }
}
