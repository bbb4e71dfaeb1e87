//! New games: from the form, from a position, or from a file.

use std::path::Path;
use std::sync::Arc;

use innsight_core::input::{Entry, decode};
use innsight_core::{Error, Result, text};
use innsight_engine::bots::spec::make_names_distinct;
use innsight_lab::jobs::fresh_seed;
use innsight_lab::store::{NewGame, Rivals, SavedGame};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::board::{Board, save_new};
use super::{App, bots, position};

/// What errors call the request.
const SOURCE: &str = "the new game";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewGameForm {
    game: String,
    /// The rules that are not the shipped ones.
    #[serde(default)]
    rules: Map<String, Json>,
    table: String,
    seats: usize,
    seat: usize,
    start: Start,
    /// The kind of bot in each other seat. Without them, the game is a real one to follow.
    bots: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    /// The set-up, which is entered if the game is a real one.
    SetUp,
    /// A deal by chance, from this seed or a fresh one.
    Deal(Option<u64>),
    Position(Json),
}

fn field(key: &str, value: impl ToString) -> Entry {
    Entry::typed(SOURCE, key, &value.to_string())
}

/// Starts a game, and returns the name of its file.
pub(super) fn create(app: &App, form: NewGameForm) -> Result<String> {
    let game = app.catalog.game(Some(&field("game", form.game)))?;
    let mut rules = game.ruleset()?;
    rules.apply(&Entry::from_json(&form.rules.into(), SOURCE, "rules"))?;
    let table = game.table(Some(&field("table", form.table)))?;
    let seats = field("seats", form.seats).whole(table.seats.clone())?;
    let seat = field("seat", form.seat).whole(0..=seats - 1)?;
    let seed = match form.start {
        Start::Deal(Some(seed)) => seed,
        _ => fresh_seed(),
    };
    let position = match form.start {
        Start::Position(position) => Some((position, "Taken from another game.")),
        Start::Deal(_) if form.bots.is_none() => {
            let dealt = game.table_for(&rules, table.name, seats)?.dealt(seat, seed);
            Some((dealt.position(seat), ""))
        }
        Start::Deal(_) | Start::SetUp => None,
    };
    let position = position.map(|(position, note)| (position::entry(&position), note.into()));
    let rivals = match form.bots {
        None => Rivals::People(seats - 1),
        Some(names) if names.len() == seats - 1 => {
            let bots = names.iter().map(|name| bots::named(&game, name));
            let mut bots = bots.collect::<Result<Vec<_>>>()?;
            make_names_distinct(&mut bots);
            Rivals::Bots(bots)
        }
        Some(_) => {
            let needed = text::counted(seats - 1, "bot");
            return Err(Error::input(format!("a table of {seats} needs {needed}")));
        }
    };
    let saved = NewGame { game, rules, table, seed, seat, rivals, position }.levelled()?.begin()?;
    saved.opponents()?;
    save_new(app, &saved)
}

/// The name of the game that shows the folder's file `name`. A position is left as it is, and
/// starts a new game.
pub(super) fn open(app: &App, name: &str) -> Result<String> {
    let file = app.folder.read_entry(name)?;
    if SavedGame::is_one(&file) {
        return Board::read(app, name).map(|_| name.into());
    }
    save_new(app, &from_position_file(app, &file, name)?)
}

/// Makes a game of the folder from a file that the browser sent, and returns its name.
pub(super) fn upload(app: &App, name: &str, bytes: &[u8]) -> Result<String> {
    let name = text::excerpt(&Path::new(name).file_name().unwrap_or_default().to_string_lossy());
    let file = Entry::from_text(&decode(bytes), &name)?;
    let saved = match SavedGame::is_one(&file) {
        true => bots::read_game(app, &file)?,
        false => from_position_file(app, &file, &name)?,
    };
    save_new(app, &saved)
}

/// An impossible position opens too, to be marked and corrected on the table.
fn from_position_file(app: &App, file: &Entry, name: &str) -> Result<SavedGame> {
    if file.pairs()?.is_empty() {
        return Err(file.error("the file is empty"));
    }
    let (game, rules) = app.catalog.game_of_position(file)?;
    let mut position = file.to_json();
    if let Some(keys) = position.as_object_mut() {
        keys.retain(|key, _| !["game", "format_version", "rules"].contains(&&*text::fold(key)));
    }
    if let Ok(read) = game.position(&Arc::new(rules.clone()), file, 0) {
        position = read.state.position(read.seat);
    }
    let note = format!("Opened {name}. Chance has filled in whatever it leaves out.");
    let position = Some((position::entry(&position), note));
    // The position replaces this table.
    let table = game.table(None)?;
    let rivals = Rivals::People(table.seats.start() - 1);
    NewGame { game, rules, table, seed: 0, seat: 0, rivals, position }.levelled()?.begin()
}
