//! New games: from the form, from a position, or from a file.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::board::{Board, Game};
use super::follow::{self, Followed};
use super::{App, play};
use crate::bots::spec::make_names_distinct;
use crate::game::Table;
use crate::input::{Entry, decode};
use crate::jobs::fresh_seed;
use crate::registry::GameKind;
use crate::store::SavedGame;
use crate::{Error, Result, text};

/// What errors call the request.
const SOURCE: &str = "the new game";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewGame {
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

/// The table called `name`, if it has that many seats and that one among them.
pub(super) fn table(
    game: &(dyn GameKind + 'static),
    name: &str,
    seats: usize,
    seat: usize,
) -> Result<&'static Table> {
    let field = |key, value: &dyn ToString| Entry::typed(SOURCE, key, &value.to_string());
    let table = game.table(Some(&field("table", &name)))?;
    field("seats", &seats).whole(table.seats.clone())?;
    field("seat", &seat).whole(0..=seats - 1)?;
    Ok(table)
}

/// Starts a game, and returns the name of its file.
pub(super) fn create(app: &App, new: NewGame) -> Result<String> {
    let NewGame { seats, seat, start, .. } = new;
    let game = app.catalog.registry.game(Some(&Entry::typed(SOURCE, "game", &new.game)))?;
    let mut rules = game.ruleset()?;
    rules.apply(&Entry::from_json(&new.rules.into(), SOURCE, "rules"))?;
    let table = table(&*game, &new.table, seats, seat)?;
    let seed = match start {
        Start::Deal(Some(seed)) => seed,
        _ => fresh_seed(),
    };
    let Some(bots) = new.bots else {
        let followed = match start {
            Start::SetUp => Followed::from_set_up(game, rules, table.name, seats, seat),
            Start::Deal(_) => {
                let dealt = game.table_for(&rules, table.name, seats)?.dealt(seat, seed);
                Followed::from_position(game, rules, dealt.position(seat), "Dealt by chance.")
            }
            Start::Position(position) => {
                Followed::from_position(game, rules, position, "Taken from another game.")
            }
        };
        return Game::Followed(followed?).save_new(app);
    };
    if bots.len() + 1 != seats {
        let needed = text::counted(seats - 1, "bot");
        return Err(Error::input(format!("a table of {seats} needs {needed}")));
    }
    let mut bots: Vec<_> = bots.iter().map(|bot| play::bot(&*game, bot)).collect::<Result<_>>()?;
    make_names_distinct(&mut bots);
    let mut saved = SavedGame::new(game, &rules, table, seed, seat, bots)?;
    if let Start::Position(position) = start {
        saved = saved.starting_at(&Entry::from_json(&position, SOURCE, "position"))?;
    }
    saved.opponents()?;
    Game::Played(saved).save_new(app)
}

/// The name of the game that shows the folder's file `name`. A position is left as it is, and
/// starts a new game.
pub(super) fn open(app: &App, name: &str) -> Result<String> {
    if !Followed::is_name(name) {
        let file = app.folder.read_toml(name)?;
        if !SavedGame::is_one(&file) {
            return from_position_file(app, &file, name)?.save_new(app);
        }
    }
    Board::read(app, name).map(|_| name.into())
}

/// Makes a game of the folder from a file that the browser sent, and returns its name.
pub(super) fn upload(app: &App, name: &str, bytes: &[u8]) -> Result<String> {
    let name = text::excerpt(&Path::new(name).file_name().unwrap_or_default().to_string_lossy());
    let text = decode(bytes);
    if Followed::is_name(&name) {
        return Game::Followed(Followed::read(&app.catalog.registry, &text, &name)?).save_new(app);
    }
    let file = Entry::from_toml(&text, &name)?;
    if SavedGame::is_one(&file) {
        return Game::Played(play::read(app, &file)?).save_new(app);
    }
    from_position_file(app, &file, &name)?.save_new(app)
}

/// An impossible position opens too, to be marked and corrected on the table.
fn from_position_file(app: &App, file: &Entry, name: &str) -> Result<Game> {
    if file.pairs()?.is_empty() {
        return Err(file.error("the file is empty"));
    }
    let (game, rules) = app.catalog.registry.for_file(file)?;
    let mut position = file.to_json();
    if let Some(keys) = position.as_object_mut() {
        keys.retain(|key, _| !["game", "format_version", "rules"].contains(&&*text::fold(key)));
    }
    if let Ok(state) = game.position(&rules, file, 0) {
        position = state.position(follow::viewer(&position).unwrap_or(0));
    }
    let note = format!("Opened {name}. Chance has filled in whatever it leaves out.");
    Followed::from_position(game, rules, position, &note).map(Game::Followed)
}
