//! The first screen: the games that can be started, and what the folder holds.

use std::sync::Arc;

use innsight_core::{Result, text};
use innsight_lab::catalog::ListedGame;
use innsight_lab::store::{self, SavedGame};
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{App, bots, limits, my_copy, page};

/// Where a run puts its results unless it is told otherwise.
pub(super) const RUNS: &str = "runs";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Lobby {
    folder: String,
    games: Vec<GameInfo>,
    files: Vec<FileInfo>,
    runs: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameInfo {
    name: &'static str,
    title: &'static str,
    drawn: bool,
    tables: Vec<TableInfo>,
    bots: Vec<BotInfo>,
    #[cfg_attr(test, ts(type = "Rules"))]
    my_copy: Map<String, Json>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TableInfo {
    name: &'static str,
    about: &'static str,
    least: usize,
    most: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BotInfo {
    name: String,
    about: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FileInfo {
    name: String,
    #[cfg_attr(test, ts(type = "'played' | 'followed' | 'position'"))]
    kind: &'static str,
    game: &'static str,
    /// The decisions of a game against bots.
    moves: Option<usize>,
}

fn describe_game(app: &App, game: &ListedGame) -> GameInfo {
    let tables = game.tables().iter().map(|table| {
        let (least, most) = table.seats.clone().into_inner();
        TableInfo { name: table.name, about: table.about, least, most }
    });
    let bots = bots::kinds(game).into_iter();
    GameInfo {
        name: game.name(),
        title: game.about(),
        drawn: page::has_drawing(game.name()),
        tables: tables.collect(),
        bots: bots
            .map(|kind| BotInfo { name: kind.name.clone(), about: kind.about.clone() })
            .collect(),
        // A damaged file is reported on its own screen.
        my_copy: my_copy::changes(app, game).unwrap_or_default(),
    }
}

/// A game or a position in the folder. Other files are passed over.
fn describe_file(app: &App, name: String) -> Option<FileInfo> {
    if ![".toml", ".json"].iter().any(|ending| text::fold(&name).ends_with(ending)) {
        return None;
    }
    let file = app.folder.read_entry(&name).ok()?;
    let game = app.catalog.game(Some(file.peek("game")?)).ok()?;
    let (kind, moves) = if SavedGame::is_followed_file(&file) {
        ("followed", None)
    } else if SavedGame::is_one(&file) {
        ("played", Some(file.peek("moves")?.items().len()))
    } else if name != my_copy::file_name(&game) {
        let (_, rules) = app.catalog.game_of_position(&file).ok()?;
        game.position(&Arc::new(rules), &file, 0).ok()?;
        ("position", None)
    } else {
        return None;
    };
    Some(FileInfo { name, kind, game: game.name(), moves })
}

/// The results folders: this one, those in it, and those under `runs`.
fn runs(app: &App) -> Vec<String> {
    let under_runs = app.folder.names(RUNS).into_iter().map(|name| format!("{RUNS}/{name}"));
    let mut folders = vec![".".to_string()];
    folders.extend(app.folder.names(""));
    folders.extend(under_runs);
    folders.retain(|folder| {
        app.folder.path(&format!("{folder}/{}", store::MANIFEST)).is_ok_and(|path| path.is_file())
    });
    folders
}

pub(super) fn describe(app: &App) -> Result<Lobby> {
    let files = app.folder.names("").into_iter().filter_map(|name| describe_file(app, name));
    Ok(Lobby {
        folder: app.folder.root().to_string_lossy().into(),
        games: app.catalog.games().iter().map(|game| describe_game(app, game)).collect(),
        files: files.take(limits::GAMES).collect(),
        runs: runs(app),
    })
}
