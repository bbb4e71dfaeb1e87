//! A [`Match`] as text, for Python's pickles: its table, its rules and its record.

use std::sync::Arc;

use innsight_core::input::Entry;
use innsight_core::{Error, ErrorKind, Result, hash};
use innsight_engine::session::{Record, Session};
use innsight_lab::catalog::Catalog;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::Match;

/// What errors call the text.
const SOURCE: &str = "the stored game";

/// The table before the first step of the record.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Opening {
    Table { name: String, seats: usize },
    Position(Json),
}

#[derive(Serialize, Deserialize)]
struct StoredMatch {
    game: String,
    /// Those that are not the shipped ones.
    rules: Map<String, Json>,
    opening: Opening,
    record: Record,
    /// Shows whether the record leads to the same table, which under other rules it would not.
    digest: String,
}

impl Match {
    /// The game as text, with its hidden cards and its luck to come. [`Match::from_json`] of the
    /// same version reads it.
    pub fn to_json(&self) -> Result<String> {
        let table = self.session.opening();
        let opening = match self.table {
            Some(name) => Opening::Table { name: name.into(), seats: table.seats() },
            // The first step replaces all that the seat to move cannot see.
            None => Opening::Position(table.position(table.to_move().unwrap_or(0))),
        };
        let stored = StoredMatch {
            game: self.name().into(),
            rules: table.rules().changes_from(&self.game.ruleset()?),
            opening,
            record: self.session.record().clone(),
            digest: self.digest(),
        };
        Ok(json!(stored).to_string())
    }

    /// The game that [`Match::to_json`] wrote.
    pub fn from_json(catalog: &Catalog, json: &str) -> Result<Self> {
        let stored: StoredMatch = serde_json::from_str(json).map_err(|e| {
            Error::new(ErrorKind::Syntax, format!("this is not a stored game: {e}"))
        })?;
        let game = catalog.game(Some(&Entry::typed(SOURCE, "game", &stored.game)))?;
        let mut rules = game.ruleset()?;
        rules.apply(&Entry::from_json(&stored.rules.into(), SOURCE, "rules"))?;
        let (table, opening) = match stored.opening {
            Opening::Table { name, seats } => {
                let name = game.table(Some(&Entry::typed(SOURCE, "table", &name)))?.name;
                (Some(name), game.table_for(&rules, name, seats)?)
            }
            Opening::Position(position) => {
                let position = Entry::from_json(&position, SOURCE, "position");
                (None, game.position(&Arc::new(rules), &position, 0)?.state)
            }
        };
        let session = Session::from_steps(opening, stored.record.steps().to_vec())?;
        let restored = Self::of(game, table, session);
        if restored.digest() != stored.digest {
            return Err(Error::input(
                "the stored moves lead to another table; use the version of innsight that wrote them",
            ));
        }
        Ok(restored)
    }

    fn digest(&self) -> String {
        // Before the set-up is complete, the table still shows the game before.
        let table = match self.session.open_draw() {
            Some(draw) => json!(draw),
            None => self.state().open_position(),
        };
        hash::short(table.to_string(), 16)
    }
}
