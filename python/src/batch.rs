//! Many games at once, on NumPy arrays.

use innsight::{Batch, Match, Move};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyArray3, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::game::Game;
use crate::raise;

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Matrix<'py, T> = Bound<'py, PyArray2<T>>;
/// The seats to move, their features and their masks.
type Views<'py> = (Vector<'py, i64>, Matrix<'py, i32>, Matrix<'py, bool>);
/// The scores, the shares of the win, whether each game was terminated or truncated, and the last
/// features of those that were, by seat.
type Endings<'py> = (
    Matrix<'py, i32>,
    Matrix<'py, f32>,
    Vector<'py, bool>,
    Vector<'py, bool>,
    Bound<'py, PyArray3<i32>>,
);
/// A game's seed and its moves so far.
type Record = (u64, Vec<u16>);

/// What `innsight.Batch` is made of.
#[pyclass(module = "innsight._native")]
pub struct Tables {
    batch: Batch,
    table: Match,
    feature_count: usize,
}

impl Tables {
    fn of(table: &Game, batch: innsight::Result<Batch>) -> PyResult<Self> {
        Ok(Self {
            batch: batch.map_err(raise)?,
            table: table.0.clone(),
            feature_count: table.0.feature_names().len(),
        })
    }

    fn size(&self) -> usize {
        self.batch.records().len()
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn new(py: Python<'_>, table: &Game, records: Vec<Record>) -> PyResult<Self> {
        let records =
            records.into_iter().map(|(seed, moves)| (seed, moves.into_iter().map(Move).collect()));
        Self::of(table, py.detach(|| Batch::from_records(&table.0, records)))
    }

    fn __getnewargs__(&self) -> (Game, Vec<Record>) {
        let record = |(seed, moves): (u64, &[Move])| (seed, moves.iter().map(|mv| mv.0).collect());
        (Game(self.table.clone()), self.batch.records().map(record).collect())
    }

    #[staticmethod]
    fn dealt(py: Python<'_>, table: &Game, size: usize, seed: u64) -> PyResult<Self> {
        Self::of(table, py.detach(|| Batch::new(&table.0, size, seed)))
    }

    fn game(&self, index: usize) -> PyResult<Game> {
        self.batch.game(index).map(Game).map_err(raise)
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Views<'py>> {
        let seats = PyArray1::zeros(py, self.size(), false);
        let features = PyArray2::zeros(py, [self.size(), self.feature_count], false);
        let masks = PyArray2::zeros(py, [self.size(), self.table.move_count()], false);
        {
            let mut seats = seats.readwrite();
            let mut features = features.readwrite();
            let mut masks = masks.readwrite();
            let seats = seats.as_slice_mut()?;
            let features = features.as_slice_mut()?;
            let masks = masks.as_slice_mut()?;
            py.detach(|| self.batch.observe(seats, features, masks));
        }
        Ok((seats, features, masks))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Endings<'py>> {
        let as_move = |(index, &action): (usize, &i64)| {
            u16::try_from(action).map(Move).map_err(|_| {
                PyValueError::new_err(format!("move number {action} is not legal in game {index}"))
            })
        };
        let moves: Vec<Move> =
            actions.as_array().iter().enumerate().map(as_move).collect::<PyResult<_>>()?;
        let ended = py.detach(|| self.batch.step(&moves)).map_err(raise)?;

        let size = self.size();
        let seats = self.table.seats();
        let mut scores = vec![0; size * seats];
        let mut wins = vec![0.0; size * seats];
        let mut terminated = vec![false; size];
        let mut truncated = vec![false; size];
        let mut features = Vec::new();
        for game in &ended {
            scores[game.index * seats..][..seats].copy_from_slice(&game.scores);
            wins[game.index * seats..][..seats].copy_from_slice(&game.wins);
            terminated[game.index] = !game.cut_off;
            truncated[game.index] = game.cut_off;
            features.extend(game.features.iter().flatten().copied());
        }
        Ok((
            scores.into_pyarray(py).reshape([size, seats])?,
            wins.into_pyarray(py).reshape([size, seats])?,
            terminated.into_pyarray(py),
            truncated.into_pyarray(py),
            features.into_pyarray(py).reshape([ended.len(), seats, self.feature_count])?,
        ))
    }

    fn random_actions<'py>(&self, py: Python<'py>, seed: u64) -> Vector<'py, i64> {
        PyArray1::from_iter(py, self.batch.random_moves(seed).into_iter().map(|mv| mv.0.into()))
    }
}
