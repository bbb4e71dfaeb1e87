//! A game in its file: played against bots, or followed at a real table.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use axum::http::StatusCode;
use innsight_core::input::Entry;
use innsight_core::limits::FILE_BYTES;
use innsight_core::{Error, ErrorKind, Result};
use innsight_engine::session::Step;
use innsight_lab::store::{SaveFile, SavedGame, position_text};
use serde::Deserialize;
use serde_json::Value as Json;

use super::refusal::Refusal;
use super::remedy::Changes;
use super::view::View;
use super::{App, bots, limits, my_copy, position};

/// How the names of new games start: those against bots, and those that are followed.
const PLAYED: &str = "innsight-game";
const FOLLOWED: &str = "innsight-table";

/// What a person does to a game.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Action {
    /// A move, by its notation.
    Move(String),
    Undo,
    /// The result of the open draw.
    Draw(usize),
    /// Puts another position in place of the present one.
    Correct {
        #[cfg_attr(test, ts(type = "unknown"))]
        position: Json,
        /// What the list of moves says about it.
        note: String,
        /// The rules that change with it, here and in the person's copy.
        #[serde(default)]
        rules: Changes,
        /// What is then entered, in the same breath.
        then: Option<Box<Action>>,
    },
}

impl Action {
    fn apply(self, saved: &mut SavedGame) -> Result<()> {
        let is_own_move = saved.session.state().to_move() == Some(saved.seat());
        match self {
            Self::Move(notation) if saved.is_followed() || is_own_move => {
                saved.session.play(saved.session.find_move(&notation)?)
            }
            Self::Move(_) => Err(Error::new(ErrorKind::IllegalMove, "it is not your move")),
            Self::Undo => {
                let steps = saved.undo_point();
                let steps = steps.ok_or_else(|| Error::input("there is nothing to take back"))?;
                saved.session.rewind(steps);
                Ok(())
            }
            _ if !saved.is_followed() => {
                Err(Error::input("only a real game can be corrected, or have its draws entered"))
            }
            Self::Draw(kind) => saved.session.take(Step::Draw(kind)),
            Self::Correct { position, note, rules, then } => {
                let placement = saved.placement(position::entry(&position), &note, rules);
                saved.session.correct(placement)?;
                then.map_or(Ok(()), |action| action.apply(saved))
            }
        }
    }

    fn rule_changes(&self) -> Changes {
        match self {
            Self::Correct { rules, .. } => rules.clone(),
            _ => Changes::new(),
        }
    }
}

/// Saves a game under a new name, which it returns.
pub(super) fn save_new(app: &App, saved: &SavedGame) -> Result<String> {
    let names = app.folder.names("");
    let games = names.iter().filter(|name| name.starts_with(PLAYED) || name.starts_with(FOLLOWED));
    if games.count() >= limits::GAMES {
        let problem = format!(
            "the folder already holds the limit of {} games; move or delete some",
            limits::GAMES
        );
        return Err(Error::new(ErrorKind::OverLimit, problem));
    }
    let name =
        if saved.is_followed() { format!("{FOLLOWED}.json") } else { format!("{PLAYED}.toml") };
    let file = SaveFile::numbered(&app.folder.root().join(&name), text_of(saved, &name)?)?;
    Ok(file.path().file_name().unwrap_or_default().to_string_lossy().into())
}

/// The text of the file `name`, unless it would be too large to read again.
fn text_of(saved: &SavedGame, name: &str) -> Result<String> {
    let text = saved.to_text(Path::new(name))?;
    if text.len() as u64 > FILE_BYTES {
        let limit = FILE_BYTES >> 20;
        return Err(Error::input(format!("{name} would pass the limit of {limit} MiB")));
    }
    Ok(text)
}

pub(super) struct Board {
    name: String,
    file: SaveFile,
    pub(super) saved: SavedGame,
}

fn stale() -> Refusal {
    Refusal::new(StatusCode::CONFLICT, "the game has moved on in another window")
}

impl Board {
    pub(super) fn read(app: &App, name: &str) -> Result<Self> {
        let (file, text) = app.folder.read(name)?;
        let saved = bots::read_game(app, &Entry::from_text(&text, name)?)?;
        Ok(Self { name: name.into(), file, saved })
    }

    /// The game, if it still is as the page saw it.
    pub(super) fn read_at(app: &App, name: &str, revision: &str) -> Result<Self, Refusal> {
        let board = Self::read(app, name)?;
        if board.file.revision() == revision { Ok(board) } else { Err(stale()) }
    }

    pub(super) fn act(mut self, app: &App, action: Action) -> Result<View, Refusal> {
        let before = self.saved.session.state().rules().clone();
        let (mut values, is_undo) = (action.rule_changes(), matches!(action, Action::Undo));
        action.apply(&mut self.saved)?;
        if is_undo {
            let after = self.saved.session.state().rules();
            values = my_copy::taken_back(app, &self.saved.game, &before, after);
        }
        if !values.is_empty() {
            my_copy::save(app, self.saved.game.name(), my_copy::Own { values })?;
        }
        self.save()
    }

    /// Takes back the decision at `point`. Bots may have moved since the page saw the game, or do so
    /// meanwhile, and that is no reason to refuse.
    pub(super) fn undo_against_bots(app: &App, name: &str, point: usize) -> Result<View, Refusal> {
        let undo = || {
            let board = Self::read(app, name)?;
            let is_meant = !board.saved.is_followed() && board.saved.undo_point() == Some(point);
            if is_meant { board.act(app, Action::Undo) } else { Err(stale()) }
        };
        undo().or_else(|_| undo())
    }

    /// Has the bots make one decision or, with `all`, every one up to the person's next.
    pub(super) fn move_bots(
        mut self,
        app: &App,
        all: bool,
        stop: &AtomicBool,
    ) -> Result<View, Refusal> {
        bots::play(app, &mut self.saved, all, stop)?;
        self.save()
    }

    pub(super) fn remove(self) -> Result<()> {
        self.file.remove()
    }

    fn save(mut self) -> Result<View, Refusal> {
        self.saved.session.play_forced();
        match self.file.save(text_of(&self.saved, &self.name)?) {
            Err(error) if error.kind() == ErrorKind::Conflict => Err(stale()),
            saved => Ok(saved.and_then(|()| self.show())?),
        }
    }

    pub(super) fn show(self) -> Result<View> {
        View::of(&self.saved, self.name, self.file.revision().into())
    }

    pub(super) fn position_file(&self) -> Result<String> {
        self.saved.session.check_no_entry_due()?;
        position_text(self.saved.session.state(), self.saved.seat())
    }
}
