//! Any game, one move at a time.

use std::path::PathBuf;

use innsight::{AdviceOptions, Error, Match, Move};
use numpy::{IntoPyArray, PyArray1};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::interrupt::interruptible;
use crate::{CATALOG, from_json, or_fresh, raise, rule_changes};

type Vector<'py, T> = Bound<'py, PyArray1<T>>;

/// The most that `outcomes` may be asked for. Each holds a whole game.
const MAX_OUTCOMES: usize = 100_000;

#[derive(FromPyObject)]
pub enum NameOrNumber {
    Name(String),
    Number(i64),
}

impl NameOrNumber {
    /// The move that it stands for. A number may still be illegal.
    pub fn find(self, game: &Match) -> innsight::Result<Move> {
        match self {
            Self::Name(name) => game.find_move(&name),
            Self::Number(number) => u16::try_from(number)
                .map(Move)
                .map_err(|_| Error::input(format!("move number {number} is not legal here"))),
        }
    }
}

/// An instance of one of the named tuples in `_records.py`.
fn record<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("innsight._records")?.call_method1(class, fields)
}

/// A game in progress. Chance is resolved from the seed as moves are played.
#[pyclass(module = "innsight")]
pub struct Game(pub Match);

impl Game {
    fn find(&self, mv: NameOrNumber) -> PyResult<Move> {
        mv.find(&self.0).map_err(raise)
    }

    fn by_name<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        pairs: Vec<(Move, T)>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let named = PyDict::new(py);
        for (mv, value) in pairs {
            named.set_item(self.0.notation(mv).map_err(raise)?, value)?;
        }
        Ok(named)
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
        let game = Match::new(&CATALOG, name, table, seats, &changes, or_fresh(seed));
        game.map(Self).map_err(raise)
    }

    /// The position in the text of a position file. What it leaves out is sampled.
    #[staticmethod]
    #[pyo3(signature = (text, seed=None))]
    fn from_position(text: &str, seed: Option<u64>) -> PyResult<Self> {
        Match::from_position(&CATALOG, text, or_fresh(seed)).map(Self).map_err(raise)
    }

    /// A game that `innsight play` or the board has saved, a followed one included.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        Match::load(&CATALOG, path).map(Self).map_err(raise)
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_from_json")?, (self.0.to_json().map_err(raise)?,)))
    }

    #[staticmethod]
    fn _from_json(json: &str) -> PyResult<Self> {
        Match::from_json(&CATALOG, json).map(Self).map_err(raise)
    }

    /// A copy that looks the same to `seat`, with hidden cards and future luck drawn anew.
    #[pyo3(signature = (seat, seed=None))]
    fn imagined(&self, seat: usize, seed: Option<u64>) -> PyResult<Self> {
        self.0.imagined(seat, or_fresh(seed)).map(Self).map_err(raise)
    }

    /// The name of the game.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// The value of every rule, by its dotted key.
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &self.0.rules())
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

    /// For each move's number, whether it is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> Vector<'py, bool> {
        let mut mask = vec![false; self.0.move_count()];
        for mv in self.0.legal_moves() {
            mask[usize::from(mv.0)] = true;
        }
        mask.into_pyarray(py)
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
        interruptible(py, |stop| self.0.notation(self.0.decide(bot, or_fresh(seed), stop)?.chosen))
    }

    /// The same, with the bot's visits and values.
    #[pyo3(signature = (bot, seed=None))]
    fn decide<'py>(
        &self,
        py: Python<'py>,
        bot: &str,
        seed: Option<u64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let decision = interruptible(py, |stop| self.0.decide(bot, or_fresh(seed), stop))?;
        let chosen = self.0.notation(decision.chosen).map_err(raise)?;
        let visits = self.by_name(py, decision.visits)?;
        record(py, "Decision", (chosen, visits, self.by_name(py, decision.values)?))
    }

    /// Each seat's expected final score and share of the win, as a bot judges them from what the
    /// seat to move sees. The default is `expert`, or `mcts` in a game without a network.
    #[pyo3(signature = (bot=None, seed=None))]
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        bot: Option<&str>,
        seed: Option<u64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let estimates = interruptible(py, |stop| self.0.evaluate(bot, or_fresh(seed), stop))?;
        let (scores, wins): (Vec<f64>, Vec<f64>) = estimates.into_iter().unzip();
        record(py, "Evaluation", (scores, wins))
    }

    /// Ranks the moves of the seat to move, with the options and the keys of
    /// `innsight advise --format json`.
    #[pyo3(signature = (*, time=None, iterations=None, metric=None, bot=None, seed=None, threads=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn advise<'py>(
        &self,
        py: Python<'py>,
        time: Option<String>,
        iterations: Option<u64>,
        metric: Option<String>,
        bot: Option<String>,
        seed: Option<u64>,
        threads: Option<usize>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut options = AdviceOptions::default();
        options.time = time;
        options.iterations = iterations;
        options.metric = metric;
        options.bot = bot;
        options.threads = threads;
        from_json(py, &interruptible(py, |stop| self.0.advise(&options, or_fresh(seed), stop))?)
    }

    /// Every way in which a move can turn out, the likeliest first. A move with more than `limit`
    /// sequences of draws raises ValueError.
    #[pyo3(signature = (r#move, limit=10_000))]
    fn outcomes<'py>(
        &self,
        py: Python<'py>,
        r#move: NameOrNumber,
        limit: usize,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        if limit > MAX_OUTCOMES {
            return Err(raise(Error::input(format!(
                "limit must be at most {MAX_OUTCOMES}, not {limit}"
            ))));
        }
        let mv = self.find(r#move)?;
        let outcomes = py.detach(|| self.0.outcomes(mv, limit)).map_err(raise)?;
        let as_record = |one: innsight::Outcome| {
            record(py, "Outcome", (one.probability, one.draws, Self(one.game)))
        };
        outcomes.into_iter().map(as_record).collect()
    }

    /// A copy that stops at every draw until `resolve` gives its result or, if not `on`, one that
    /// takes its draws from the seed again.
    #[pyo3(signature = (on=true))]
    fn with_chance_nodes(&self, on: bool) -> PyResult<Self> {
        self.0.with_chance_nodes(on).map(Self).map_err(raise)
    }

    /// A new game at the same table that stops at every draw, from the set-up on.
    fn undealt(&self) -> Self {
        Self(self.0.undealt())
    }

    /// Whether a draw waits. There is then no legal move, and the table is as before the last one.
    #[getter]
    fn at_chance_node(&self) -> bool {
        self.0.is_at_chance_node()
    }

    /// The draw that waits, or None.
    fn chance_node<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0
            .chance_node()
            .map(|node| record(py, "ChanceNode", (node.source, node.results)))
            .transpose()
    }

    /// Gives the waiting draw the result with this number.
    fn resolve(&mut self, result: usize) -> PyResult<()> {
        self.0.resolve(result).map_err(raise)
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
        from_json(py, &self.0.observe(seat).map_err(raise)?)
    }

    /// What `seat` sees, as the text of a position file.
    fn position(&self, seat: usize) -> PyResult<String> {
        self.0.position(seat).map_err(raise)
    }

    /// What `seat` sees, as one number for each feature name.
    fn features(&self, seat: usize) -> PyResult<Vec<i32>> {
        self.0.features(seat).map_err(raise)
    }

    /// The same as an array.
    fn feature_array<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Vector<'py, i32>> {
        Ok(self.features(seat)?.into_pyarray(py))
    }

    /// The least and the most that each feature can be under these rules, as two arrays.
    fn feature_bounds<'py>(&self, py: Python<'py>) -> (Vector<'py, i32>, Vector<'py, i32>) {
        let bounds = self.0.feature_bounds().into_iter().map(|range| range.into_inner());
        let (low, high): (Vec<i32>, Vec<i32>) = bounds.unzip();
        (low.into_pyarray(py), high.into_pyarray(py))
    }

    /// All that `seat` has seen since the game was dealt or imagined, a line for each move.
    fn recall(&self, seat: usize) -> PyResult<Vec<String>> {
        self.0.recall(seat).map_err(raise)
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
