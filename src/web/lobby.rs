//! The first screen: the games that can be started, and what the folder holds.

use std::sync::Arc;

use innsight_core::{Result, text};
use innsight_lab::catalog::ListedGame;
use innsight_lab::store::{self, SavedGame};
use serde_json::{Value as Json, json};

use super::{App, bots, limits, my_copy, page};

/// Where a run puts its results unless it is told otherwise.
pub(super) const RUNS: &str = "runs";

fn describe_game(app: &App, game: &ListedGame) -> Json {
    let tables = game.tables().iter().map(|table| {
        json!({
            "name": table.name,
            "about": table.about,
            "least": table.seats.start(),
            "most": table.seats.end(),
        })
    });
    let bots = bots::kinds(game).into_iter();
    json!({
        "name": game.name(),
        "title": game.about(),
        "drawn": page::has_drawing(game.name()),
        "tables": tables.collect::<Json>(),
        "bots": bots.map(|kind| json!({"name": kind.name, "about": kind.about})).collect::<Json>(),
        // A damaged file is reported on its own screen.
        "my_copy": my_copy::changes(app, game).unwrap_or_default(),
    })
}

/// A game or a position in the folder. Other files are passed over.
fn describe_file(app: &App, name: &str) -> Option<Json> {
    if ![".toml", ".json"].iter().any(|ending| text::fold(name).ends_with(ending)) {
        return None;
    }
    let file = app.folder.read_entry(name).ok()?;
    let game = app.catalog.game(Some(file.peek("game")?)).ok()?;
    if SavedGame::is_followed_file(&file) {
        return Some(json!({"name": name, "kind": "followed", "game": game.name()}));
    }
    if SavedGame::is_one(&file) {
        let moves = file.peek("moves")?.items().len();
        return Some(json!({"name": name, "kind": "played", "game": game.name(), "moves": moves}));
    }
    let (game, rules) = app.catalog.game_of_position(&file).ok()?;
    game.position(&Arc::new(rules), &file, 0).ok()?;
    let is_position = name != my_copy::file_name(&game);
    is_position.then(|| json!({"name": name, "kind": "position", "game": game.name()}))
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

pub(super) fn describe(app: &App) -> Result<Json> {
    let games = app.catalog.games().iter().map(|game| describe_game(app, game));
    let names = app.folder.names("");
    let files = names.iter().filter_map(|name| describe_file(app, name)).take(limits::GAMES);
    Ok(json!({
        "folder": app.folder.root().to_string_lossy(),
        "games": games.collect::<Json>(),
        "files": files.collect::<Json>(),
        "runs": runs(app),
    }))
}
