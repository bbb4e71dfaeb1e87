//! The first screen: the games that can be started, and what the folder holds.

use innsight_core::Result;
use innsight_lab::catalog::{Level, ListedGame};
use innsight_lab::store;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::files::FileInfo;
use super::{App, bots, my_copy, page};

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
    /// The levels, the weakest first, and then the kinds of bot.
    bots: Vec<BotInfo>,
    #[cfg_attr(test, ts(type = "Rules"))]
    my_copy: Map<String, Json>,
    /// Why the person's copy cannot be read, if so.
    copy_problem: Option<String>,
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
    /// Only a level has a rating.
    elo: Option<i32>,
}

/// How `level` fares against its neighbour among `all`.
fn describe_level(level: &Level, all: &[Level]) -> BotInfo {
    let below = all.iter().rfind(|other| other.elo < level.elo);
    let about = below.or(all.get(1)).map(|other| {
        let wins = 100.0 / (1.0 + 10f64.powf(f64::from(other.elo - level.elo) / 400.0));
        format!("It wins about {wins:.0} games in 100 against {}.", other.name)
    });
    BotInfo { name: level.name.into(), about: about.unwrap_or_default(), elo: Some(level.elo) }
}

fn describe_game(app: &App, game: &ListedGame) -> Result<GameInfo> {
    let tables = game.tables().iter().map(|table| {
        let (least, most) = table.seats.clone().into_inner();
        TableInfo { name: table.name, about: table.about, least, most }
    });
    let levels = game.levels.iter().map(|level| describe_level(level, game.levels));
    let kinds = bots::kinds(game)?.into_iter();
    let kinds =
        kinds.map(|kind| BotInfo { name: kind.name.clone(), about: kind.about.clone(), elo: None });
    let my_copy = my_copy::changes(app, game);
    Ok(GameInfo {
        name: game.name(),
        title: game.about(),
        drawn: page::has_drawing(game.name()),
        tables: tables.collect(),
        bots: levels.chain(kinds).collect(),
        copy_problem: my_copy.as_ref().err().map(ToString::to_string),
        my_copy: my_copy.unwrap_or_default(),
    })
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
    let games = app.catalog.games().iter().map(|game| describe_game(app, game));
    Ok(Lobby {
        folder: app.folder.root().to_string_lossy().into(),
        games: games.collect::<Result<_>>()?,
        files: app.files.list(app),
        runs: runs(app),
    })
}
