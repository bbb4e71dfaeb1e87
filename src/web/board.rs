//! A game in its file: played against bots, or followed at a real table.

use std::sync::PoisonError;
use std::sync::atomic::AtomicBool;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::follow::Followed;
use super::refusal::Refusal;
use super::view::View;
use super::{App, limits, lobby, play};
use crate::input::Entry;
use crate::registry::{GameKind, GameState};
use crate::store::{SavedGame, position_text};
use crate::{Error, Result};

/// What a person does to a game.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Action {
    /// A move, by its notation.
    Move(String),
    Undo,
    /// The result of the open draw.
    Draw(usize),
    /// Puts another position in place of the present one.
    Correct {
        position: Json,
        /// What the list of moves says about it.
        note: String,
    },
}

pub(super) enum Game {
    Played(SavedGame),
    Followed(Followed),
}

impl Game {
    fn to_text(&self) -> Result<String> {
        match self {
            Self::Played(saved) => saved.to_text(),
            Self::Followed(followed) => followed.to_text(),
        }
    }

    /// Saves it under a new name, which it returns.
    pub(super) fn save_new(&self, app: &App) -> Result<String> {
        let _writing = app.writing.lock().unwrap_or_else(PoisonError::into_inner);
        if lobby::count_games(app) >= limits::GAMES {
            return Err(Error::input(format!(
                "the folder already holds the limit of {} games; move or delete some",
                limits::GAMES
            )));
        }
        let name = match self {
            Self::Played(_) => app.folder.unused(play::STEM, "toml"),
            Self::Followed(_) => app.folder.unused(Followed::STEM, "json"),
        };
        app.folder.write(&name, &self.to_text()?)?;
        Ok(name)
    }
}

pub(super) struct Board {
    name: String,
    /// Names the content of the file, so that a tap on a stale page is noticed.
    revision: String,
    pub(super) game: Game,
}

#[derive(Serialize)]
pub(super) struct Shown {
    name: String,
    revision: String,
    #[serde(flatten)]
    view: View,
}

/// A short name for `text`, which any change to it changes.
pub(super) fn revision_of(text: &str) -> String {
    crate::hash::short(text, 16)
}

fn stale() -> Refusal {
    Refusal::new(StatusCode::CONFLICT, "the game has moved on in another window")
}

impl Board {
    pub(super) fn read(app: &App, name: &str) -> Result<Self> {
        let text = app.folder.read(name)?;
        let game = if Followed::is_name(name) {
            Game::Followed(Followed::read(&app.catalog.registry, &text, name)?)
        } else {
            Game::Played(play::read(app, &Entry::from_toml(&text, name)?)?)
        };
        Ok(Self { name: name.into(), revision: revision_of(&text), game })
    }

    /// The game, if it still is as the page saw it.
    pub(super) fn read_at(app: &App, name: &str, revision: &str) -> Result<Self, Refusal> {
        let board = Self::read(app, name)?;
        if board.revision == revision { Ok(board) } else { Err(stale()) }
    }

    pub(super) fn act(mut self, app: &App, action: Action) -> Result<Shown, Refusal> {
        match &mut self.game {
            Game::Played(saved) => play::act(saved, action)?,
            Game::Followed(followed) => followed.act(action)?,
        }
        self.save(app)
    }

    /// Lets the bot whose turn it is make one decision.
    pub(super) fn move_bot(mut self, app: &App, stop: &AtomicBool) -> Result<Shown, Refusal> {
        match &mut self.game {
            Game::Played(saved) => play::move_bot(saved, stop)?,
            Game::Followed(_) => return Err(Error::input("a real game has no bots").into()),
        }
        self.save(app)
    }

    fn save(mut self, app: &App) -> Result<Shown, Refusal> {
        let text = self.game.to_text()?;
        let writing = app.writing.lock().unwrap_or_else(PoisonError::into_inner);
        if revision_of(&app.folder.read(&self.name)?) != self.revision {
            return Err(stale());
        }
        app.folder.write(&self.name, &text)?;
        drop(writing);
        self.revision = revision_of(&text);
        Ok(self.show()?)
    }

    pub(super) fn show(self) -> Result<Shown> {
        let view = match &self.game {
            Game::Played(saved) => play::view(saved)?,
            Game::Followed(followed) => followed.view()?,
        };
        Ok(Shown { name: self.name, revision: self.revision, view })
    }

    /// The table between two moves, and the person's seat.
    fn table(&self) -> Result<(&dyn GameState, usize)> {
        match &self.game {
            Game::Played(saved) => Ok((saved.session.state(), saved.seat)),
            Game::Followed(followed) => followed.at_rest(),
        }
    }

    /// The table, if the person is to move. Advice for a rival would show its hidden cards.
    pub(super) fn own_decision(&self) -> Result<&dyn GameState> {
        match self.table()? {
            (state, seat) if state.to_move() == Some(seat) => Ok(state),
            _ => Err(Error::input("it is not your move")),
        }
    }

    pub(super) fn kind(&self) -> &(dyn GameKind + 'static) {
        match &self.game {
            Game::Played(saved) => &*saved.game,
            Game::Followed(followed) => &*followed.game,
        }
    }

    pub(super) fn position_file(&self) -> Result<String> {
        let (state, seat) = self.table()?;
        position_text(self.kind(), state, seat)
    }
}
