//! Any game of a catalog, stepped one move at a time.

mod advice;
mod batch;
mod bots;
mod chance;
mod json;
mod stored;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use innsight_core::Result;
use innsight_core::game::Move;
use innsight_core::input::Entry;
use innsight_engine::erased::GameState;
use innsight_engine::game_loop;
use innsight_engine::session::{Chance, PlayedMove, Session, Step};
use innsight_lab::catalog::{Catalog, ListedGame};
use innsight_lab::store::{SavedGame, position_text};
use serde_json::Value as Json;

pub use self::advice::AdviceOptions;
pub use self::batch::{Batch, Ended};
use self::bots::KnownBots;
pub use self::chance::{ChanceNode, Outcome};
pub use self::stored::{StoredDecision, StoredDecisions};

/// A game in progress, chosen by name. Chance is resolved from the seed as moves are played.
///
/// ```
/// use innsight::{Catalog, Match};
///
/// let mut game = Match::new(&Catalog::default(), "pig", None, None, &[], 7)?;
/// while game.to_move().is_some() {
///     game.play(game.ask("greedy", 0)?)?;
/// }
/// assert!(game.wins().contains(&1.0));
/// # Ok::<(), innsight::Error>(())
/// ```
///
/// A clone meets the same luck as the original. [`Match::imagined`] gives a copy that does not.
#[derive(Clone)]
pub struct Match {
    game: Arc<ListedGame>,
    session: Session,
    /// The name of the table, unless the game began with a position.
    table: Option<&'static str>,
    bots: KnownBots,
}

impl Match {
    /// A run stops a game that has not ended after this many decisions, and so should any loop.
    pub const MAX_DECISIONS: usize = game_loop::MAX_DECISIONS;

    fn of(game: Arc<ListedGame>, table: Option<&'static str>, session: Session) -> Self {
        Self { game, session, table, bots: KnownBots::default() }
    }

    /// A copy that has taken one more step.
    fn after(&self, step: Step) -> Result<Self> {
        let mut copy = self.clone();
        copy.session.take(step)?;
        Ok(copy)
    }

    /// A new game at the same table, which `steps` begin.
    fn restarted(&self, steps: &[Step]) -> Self {
        let session = Session::from_steps(self.session.opening().copy(), steps.to_vec());
        let session = session.expect("any table can be dealt or set up");
        Self { game: self.game.clone(), session, table: self.table, bots: self.bots.clone() }
    }

    /// A new game. The table defaults to the first that has so many `seats`, and those to its
    /// fewest. `rules` are changes as for `--set`.
    pub fn new(
        catalog: &Catalog,
        game: &str,
        table: Option<&str>,
        seats: Option<usize>,
        rules: &[(&str, &str)],
        seed: u64,
    ) -> Result<Self> {
        let game = catalog.game(Some(&Entry::typed("game", "", game)))?;
        let of_that_size =
            seats.and_then(|seats| game.tables().iter().find(|table| table.seats.contains(&seats)));
        let table = table.or(of_that_size.map(|table| table.name));
        let table = game.table(table.map(|name| Entry::typed("table", "", name)).as_ref())?;
        let seats = seats.unwrap_or(*table.seats.start());
        let seats = Entry::typed("seats", "", &seats.to_string()).whole(table.seats.clone())?;
        let mut ruleset = game.ruleset()?;
        rules.iter().try_for_each(|(key, value)| ruleset.set(key, value))?;
        let state = game.table_for(&ruleset, table.name, seats)?;
        Ok(Self::of(game, Some(table.name), Session::new(state)).dealt(seed))
    }

    /// The position in the text of a position file. What it leaves out is sampled from `seed`.
    pub fn from_position(catalog: &Catalog, toml: &str, seed: u64) -> Result<Self> {
        let file = Entry::from_toml(toml, "the position")?;
        let (game, rules) = catalog.game_of_position(&file)?;
        let opening = game.position(&Arc::new(rules), &file, seed)?.state;
        let session = Session::from_steps(opening, [Step::position(file, seed, "")])?;
        Ok(Self::of(game, None, session))
    }

    /// A game that `innsight play` or the board has saved, as far as it has come. In a followed
    /// game the rivals' hidden cards are a guess, and a draw that was not yet entered still waits.
    pub fn load(catalog: &Catalog, path: impl AsRef<Path>) -> Result<Self> {
        let SavedGame { game, table, mut session, .. } = SavedGame::read(catalog, path.as_ref())?;
        if session.open_draw().is_none() {
            session.take(Step::Chance(Chance::Dice))?;
        }
        Ok(Self::of(game, Some(table.name), session))
    }

    /// A new game at the same table and under the same rules.
    pub fn dealt(&self, seed: u64) -> Self {
        self.restarted(&[Step::Deal { lead: 0, seed }])
    }

    /// A copy that looks the same to `seat`, with all hidden cards and future luck drawn anew.
    pub fn imagined(&self, seat: usize, seed: u64) -> Result<Self> {
        self.after(Step::Imagine { seat, seed })
    }

    fn state(&self) -> &dyn GameState {
        self.session.state()
    }

    fn checked(&self, seat: usize) -> Result<usize> {
        self.state().check_seat(seat).map(|()| seat)
    }

    /// The name of the game.
    pub fn name(&self) -> &'static str {
        self.game.name()
    }

    /// The value of every rule, by its dotted key.
    pub fn rules(&self) -> Json {
        self.state().rules().values().into()
    }

    /// The number of players.
    pub fn seats(&self) -> usize {
        self.state().seats()
    }

    /// The seat that decides next, or `None` when the game is over.
    pub fn to_move(&self) -> Option<usize> {
        self.state().to_move()
    }

    /// Every move's number is below this.
    pub fn move_count(&self) -> usize {
        self.game.move_count()
    }

    /// The legal moves of the seat to move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.session.legal().to_vec()
    }

    /// The short name of a legal move.
    pub fn notation(&self, mv: Move) -> Result<String> {
        self.session.legal_ply(mv).map(|_| self.state().notation(mv))
    }

    /// A legal move in the game's own words.
    pub fn explain(&self, mv: Move) -> Result<String> {
        self.session.legal_ply(mv).map(|_| self.state().explain(mv))
    }

    /// The legal move with this short name.
    pub fn find_move(&self, notation: &str) -> Result<Move> {
        self.session.find_move(notation)
    }

    /// Plays a move, or refuses it if it is not legal.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.session.play(mv)
    }

    /// Each seat's score if the game ended now. It counts hidden cards.
    pub fn scores(&self) -> Vec<i32> {
        (0..self.seats()).map(|seat| self.state().score(seat)).collect()
    }

    /// Each seat's share of the win if the game ended now.
    pub fn wins(&self) -> Vec<f64> {
        self.session.result(None).wins
    }

    /// What `seat` sees, with the keys of a position file.
    pub fn observe(&self, seat: usize) -> Result<Json> {
        Ok(self.state().position(self.checked(seat)?))
    }

    /// What `seat` sees, as the text of a position file.
    pub fn position(&self, seat: usize) -> Result<String> {
        position_text(self.state(), self.checked(seat)?)
    }

    /// What `seat` sees, as one number for each of [`Match::feature_names`].
    pub fn features(&self, seat: usize) -> Result<Vec<i32>> {
        Ok(self.state().feature_values(self.checked(seat)?))
    }

    /// The names of the features.
    pub fn feature_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.state().features(0, &mut |name, _| names.push(name.to_string()));
        names
    }

    /// The least and the most that each feature can be under these rules. A game that does not say
    /// gets the whole range of the type.
    pub fn feature_bounds(&self) -> Vec<RangeInclusive<i32>> {
        let mut bounds = self.state().feature_bounds();
        bounds.resize(self.state().feature_values(0).len(), i32::MIN..=i32::MAX);
        bounds
    }

    /// All that `seat` has seen since the game was dealt or imagined, a line for each move: the
    /// move, what followed, and how its features changed. With the present view, that is its
    /// information state.
    pub fn recall(&self, seat: usize) -> Result<Vec<String>> {
        let seat = self.checked(seat)?;
        let features = self.feature_names();
        let names = self.seat_names();
        let steps = self.session.record().steps();
        let imagined = steps.iter().rposition(|step| matches!(step, Step::Imagine { .. }));
        let moves = self.session.history(imagined.unwrap_or(0));
        Ok(moves.map(|played| as_seen(&played, seat, &names, &features)).collect())
    }

    fn seat_names(&self) -> Vec<String> {
        (0..self.seats()).map(|seat| format!("seat {seat}")).collect()
    }

    /// The table as `seat` sees it, in plain text.
    pub fn draw(&self, seat: usize) -> Result<String> {
        let scene = self.state().scene(Some(self.checked(seat)?), &self.seat_names());
        let drawn = innsight_lab::report::scene::draw(&scene);
        Ok(anstream::adapter::strip_str(&drawn).to_string())
    }
}

/// One line of [`Match::recall`].
fn as_seen(played: &PlayedMove, seat: usize, names: &[String], features: &[String]) -> String {
    let mut parts = vec![format!("{}: {}", names[played.ply.seat], played.text())];
    parts.extend(played.events(names));
    let before = played.before.feature_values(seat);
    let after = played.after.feature_values(seat);
    for (name, (old, new)) in features.iter().zip(before.into_iter().zip(after)) {
        if old != new {
            parts.push(format!("{name} {:+}", i64::from(new) - i64::from(old)));
        }
    }
    parts.join("; ")
}
