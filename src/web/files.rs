//! The games and positions in the folder, each in a line.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::UNIX_EPOCH;

use innsight_core::game::{Measure, ScoreSheet};
use innsight_core::input::Entry;
use innsight_core::text;
use innsight_lab::store::SavedGame;
use serde::Serialize;

use super::view::standing;
use super::{App, bots, limits, my_copy};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum FileKind {
    Played,
    Followed,
    Position,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FileInfo {
    pub(super) name: String,
    pub(super) kind: FileKind,
    pub(super) game: &'static str,
    /// When it was last changed, in seconds since 1970.
    changed: Option<u64>,
    /// How it stands. `None` for a position, and for a game that cannot be read.
    pub(super) progress: Option<GameProgress>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameProgress {
    faction: Option<String>,
    rivals: Vec<String>,
    round: u32,
    /// Those that the person has made.
    pub(super) decisions: usize,
    is_over: bool,
    /// The person's first. Rivals' are left out while they are not known.
    scores: Vec<i32>,
    /// The person's share of the win, once that is known.
    win: Option<f64>,
}

impl GameProgress {
    fn of(saved: &SavedGame) -> Self {
        let (state, seat) = (saved.session.state(), saved.seat());
        let faction = text::find("faction", saved.game.measures())
            .map(|place| state.measures(seat).swap_remove(place));
        let (mut sheets, wins) = standing(saved);
        sheets[..=seat].rotate_right(1);
        let mut rivals = saved.names();
        rivals.remove(seat);
        Self {
            faction: if let Some(Measure::Words(name)) = faction { Some(name) } else { None },
            rivals,
            round: state.round(),
            decisions: saved.session.record().decisions().filter(|ply| ply.seat == seat).count(),
            is_over: state.to_move().is_none(),
            scores: sheets.iter().filter(|sheet| sheet.is_whole).map(ScoreSheet::total).collect(),
            win: wins.get(seat).copied(),
        }
    }
}

/// A game or a position. Other files are passed over.
fn describe(app: &App, name: &str, text: &str) -> Option<FileInfo> {
    let file = Entry::from_text(text, name).ok()?;
    let game = app.catalog.game(Some(file.peek("game")?)).ok()?;
    let kind = if SavedGame::is_followed_file(&file) {
        FileKind::Followed
    } else if SavedGame::is_one(&file) {
        FileKind::Played
    } else if name != my_copy::file_name(&game) {
        let (_, rules) = app.catalog.game_of_position(&file).ok()?;
        game.position(&Arc::new(rules), &file, 0).ok()?;
        FileKind::Position
    } else {
        return None;
    };
    let saved = (kind != FileKind::Position).then(|| bots::read_game(app, &file).ok()).flatten();
    let changed = app.folder.path(name).ok()?.metadata().and_then(|file| file.modified());
    Some(FileInfo {
        name: name.into(),
        kind,
        game: game.name(),
        changed: changed
            .ok()
            .and_then(|time| Some(time.duration_since(UNIX_EPOCH).ok()?.as_secs())),
        progress: saved.as_ref().map(GameProgress::of),
    })
}

/// A game must be played through to be described, so each line is kept until its file changes.
#[derive(Default)]
pub(super) struct Files {
    /// By name, with the revision that each describes.
    known: Mutex<HashMap<String, (String, Option<FileInfo>)>>,
}

impl Files {
    /// The last changed first.
    pub(super) fn list(&self, app: &App) -> Vec<FileInfo> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let mut before = std::mem::take(&mut *known);
        let may_be_one = |name: &String| {
            [".toml", ".json"].iter().any(|ending| text::fold(name).ends_with(ending))
        };
        let listed = app.folder.names("").into_iter().filter(may_be_one).filter_map(|name| {
            let (file, text) = app.folder.read(&name).ok()?;
            let kept = before.remove(&name).filter(|(revision, _)| revision == file.revision());
            let line =
                kept.unwrap_or_else(|| (file.revision().into(), describe(app, &name, &text)));
            known.entry(name).or_insert(line).1.clone()
        });
        listed.take(limits::GAMES).collect()
    }
}
