//! Any game of a catalog, stepped one move at a time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::Value as Json;

use crate::catalog::Catalog;
use crate::game::Move;
use crate::input::Entry;
use crate::registry::{GameKind, GameState};
use crate::session::Session;
use crate::store::position_text;
use crate::{Error, Result};

/// A game in progress, chosen by name. Chance is resolved from the seed as moves are played.
///
/// ```
/// use innsight::{Catalog, Match};
///
/// let mut game = Match::new(&Catalog::default(), "innkeeper", Some("solo"), None, &[], 7)?;
/// while game.to_move().is_some() {
///     game.play(game.ask("beds", 0)?)?;
/// }
/// assert!(game.scores()[0] > 0);
/// # Ok::<(), innsight::Error>(())
/// ```
pub struct Match {
    game: Arc<dyn GameKind>,
    session: Session,
}

impl Clone for Match {
    /// The copy meets the same luck as the original. [`Match::imagined`] gives one that does not.
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), session: self.session.clone() }
    }
}

impl Match {
    /// A new game. The table and its size default to the game's first and smallest, and `rules`
    /// are changes as for `--set`.
    pub fn new(
        catalog: &Catalog,
        game: &str,
        table: Option<&str>,
        seats: Option<usize>,
        rules: &[(&str, &str)],
        seed: u64,
    ) -> Result<Self> {
        let game = catalog.registry.game(Some(&Entry::typed("game", "", game)))?;
        let table = game.table(table.map(|name| Entry::typed("table", "", name)).as_ref())?;
        let seats = Entry::typed("seats", "", &seats.unwrap_or(*table.seats.start()).to_string())
            .whole(table.seats.clone())?;
        let mut ruleset = game.ruleset()?;
        rules.iter().try_for_each(|(key, value)| ruleset.set(key, value))?;
        Ok(Self {
            session: Session::new(game.table_for(&ruleset, table.name, seats)?.dealt(0, seed)),
            game,
        })
    }

    /// The position in the text of a position file. What it leaves out is sampled from `seed`.
    pub fn from_position(catalog: &Catalog, toml: &str, seed: u64) -> Result<Self> {
        let file = Entry::from_toml(toml, "the position")?;
        let (game, rules) = catalog.registry.for_file(&file)?;
        Ok(Self { session: Session::new(game.position(&rules, &file, seed)?), game })
    }

    /// A new game at the same table and under the same rules.
    pub fn dealt(&self, seed: u64) -> Self {
        Self { session: Session::new(self.state().dealt(0, seed)), ..self.clone() }
    }

    /// A copy that looks the same to `seat`, with all hidden cards and future luck drawn anew.
    pub fn imagined(&self, seat: usize, seed: u64) -> Result<Self> {
        let mut state = self.state().copy();
        state.resample(self.checked(seat)?, seed);
        Ok(Self { game: self.game.clone(), session: Session::new(state) })
    }

    fn state(&self) -> &dyn GameState {
        self.session.state()
    }

    fn checked(&self, seat: usize) -> Result<usize> {
        if seat >= self.seats() {
            let last = self.seats() - 1;
            return Err(Error::input(format!(
                "seat: must be a whole number from 0 to {last}, not `{seat}`"
            )));
        }
        Ok(seat)
    }

    fn check_legal(&self, mv: Move) -> Result<()> {
        let illegal = || Error::input(format!("move number {} is not legal here", mv.0));
        self.legal_moves().contains(&mv).then_some(()).ok_or_else(illegal)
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
        self.check_legal(mv).map(|()| self.state().notation(mv))
    }

    /// A legal move in the game's own words.
    pub fn explain(&self, mv: Move) -> Result<String> {
        self.check_legal(mv).map(|()| self.state().explain(mv))
    }

    /// The legal move with this short name.
    pub fn find_move(&self, notation: &str) -> Result<Move> {
        self.to_move().ok_or_else(|| Error::input("the game is over"))?;
        self.state().find_move(notation)
    }

    /// Plays a move, or refuses it if it is not legal.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.session.play(mv)
    }

    /// The move that a new bot, given by its spec, would make for the seat to move.
    pub fn ask(&self, bot: &str, seed: u64) -> Result<Move> {
        let spec = self.game.bot(&Entry::typed("bot", "", bot))?;
        spec.check_consent(spec.typed)?;
        let hired = self.state().factory(&spec)?;
        match self.legal_moves()[..] {
            [] => Err(Error::input("the game is over")),
            [only] => Ok(only),
            _ => (self
                .state()
                .ask(&mut self.state().player(&hired, seed), &AtomicBool::new(false)))
            .map_err(|forfeit| Error::Failed(format!("{} gave up: {}", spec.name, forfeit.0))),
        }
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
        position_text(&*self.game, self.state(), self.checked(seat)?)
    }

    /// What `seat` sees, as one number for each of [`Match::feature_names`].
    pub fn features(&self, seat: usize) -> Result<Vec<i32>> {
        let mut values = Vec::new();
        self.state().features(self.checked(seat)?, &mut |_, value| values.push(value));
        Ok(values)
    }

    /// The names of the features.
    pub fn feature_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.state().features(0, &mut |name, _| names.push(name.to_string()));
        names
    }

    /// The table as `seat` sees it, in plain text.
    pub fn draw(&self, seat: usize) -> Result<String> {
        let names: Vec<String> = (0..self.seats()).map(|seat| format!("seat {seat}")).collect();
        let drawn =
            crate::report::scene::draw(&self.state().scene(Some(self.checked(seat)?), &names));
        Ok(anstream::adapter::strip_str(&drawn).to_string())
    }
}
