//! Any game, one move at a time.

use std::hash::{BuildHasher, RandomState};

use innsight::{Catalog, Match, Move};
use pyo3::prelude::*;

use crate::{raise, rule_changes};

#[derive(FromPyObject)]
enum NameOrNumber {
    Name(String),
    Number(u16),
}

fn or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

/// A game in progress. Chance is resolved from the seed as moves are played.
#[pyclass(module = "innsight")]
pub struct Game(Match);

impl Game {
    fn find(&self, mv: NameOrNumber) -> PyResult<Move> {
        match mv {
            NameOrNumber::Name(name) => self.0.find_move(&name).map_err(raise),
            NameOrNumber::Number(number) => Ok(Move(number)),
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (name="innkeeper", *, table=None, seats=None, set=None, seed=None))]
    fn new(
        name: &str,
        table: Option<&str>,
        seats: Option<usize>,
        set: Option<&Bound<'_, PyAny>>,
        seed: Option<u64>,
    ) -> PyResult<Self> {
        let changes = rule_changes(set)?;
        let changes: Vec<_> = changes.iter().map(|(key, value)| (&**key, &**value)).collect();
        let game = Match::new(&Catalog::default(), name, table, seats, &changes, or_fresh(seed));
        game.map(Self).map_err(raise)
    }

    /// The position in the text of a position file. What it leaves out is sampled.
    #[staticmethod]
    #[pyo3(signature = (text, seed=None))]
    fn from_position(text: &str, seed: Option<u64>) -> PyResult<Self> {
        Match::from_position(&Catalog::default(), text, or_fresh(seed)).map(Self).map_err(raise)
    }

    /// A new game at the same table and under the same rules.
    fn dealt(&self, seed: u64) -> Self {
        Self(self.0.dealt(seed))
    }

    /// A copy that meets the same luck.
    #[pyo3(name = "clone")]
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    /// A copy that looks the same to `seat`, with hidden cards and future luck drawn anew.
    #[pyo3(signature = (seat, seed=None))]
    fn imagined(&self, seat: usize, seed: Option<u64>) -> PyResult<Self> {
        self.0.imagined(seat, or_fresh(seed)).map(Self).map_err(raise)
    }

    /// The number of players.
    #[getter]
    fn seats(&self) -> usize {
        self.0.seats()
    }

    /// The seat that decides next, or None when the game is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.0.to_move()
    }

    /// Every move's number is below this.
    #[getter]
    fn action_count(&self) -> usize {
        self.0.move_count()
    }

    /// The names of the legal moves.
    fn legal_moves(&self) -> PyResult<Vec<String>> {
        self.0.legal_moves().into_iter().map(|mv| self.0.notation(mv).map_err(raise)).collect()
    }

    /// The numbers of the legal moves, in the same order.
    fn legal_actions(&self) -> Vec<u16> {
        self.0.legal_moves().into_iter().map(|mv| mv.0).collect()
    }

    /// A legal move in the game's own words.
    fn explain(&self, r#move: NameOrNumber) -> PyResult<String> {
        self.0.explain(self.find(r#move)?).map_err(raise)
    }

    /// Plays a move, given by name or number. An illegal one raises ValueError.
    fn play(&mut self, r#move: NameOrNumber) -> PyResult<()> {
        let mv = self.find(r#move)?;
        self.0.play(mv).map_err(raise)
    }

    /// The move that a bot, given by its spec, would make.
    #[pyo3(signature = (bot, seed=None))]
    fn ask(&self, py: Python<'_>, bot: &str, seed: Option<u64>) -> PyResult<String> {
        py.detach(|| self.0.notation(self.0.ask(bot, or_fresh(seed))?)).map_err(raise)
    }

    /// Each seat's score if the game ended now. It counts hidden cards.
    fn scores(&self) -> Vec<i32> {
        self.0.scores()
    }

    /// Each seat's share of the win if the game ended now.
    fn wins(&self) -> Vec<f64> {
        self.0.wins()
    }

    /// What `seat` sees, with the keys of a position file.
    fn observe<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Bound<'py, PyAny>> {
        let view = self.0.observe(seat).map_err(raise)?;
        py.import("json")?.call_method1("loads", (view.to_string(),))
    }

    /// What `seat` sees, as the text of a position file.
    fn position(&self, seat: usize) -> PyResult<String> {
        self.0.position(seat).map_err(raise)
    }

    /// What `seat` sees, as one number for each feature name.
    fn features(&self, seat: usize) -> PyResult<Vec<i32>> {
        self.0.features(seat).map_err(raise)
    }

    /// The names of the features.
    fn feature_names(&self) -> Vec<String> {
        self.0.feature_names()
    }

    /// The table as `seat` sees it, in plain text.
    fn draw(&self, seat: usize) -> PyResult<String> {
        self.0.draw(seat).map_err(raise)
    }
}
