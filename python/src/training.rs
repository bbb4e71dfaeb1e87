//! A run's decisions, as NumPy arrays.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use innsight::{Error, StoredDecision, StoredDecisions};
use numpy::prelude::*;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::interrupt::interruptible;
use crate::{CATALOG, raise};

/// What `Results.training_data` reads from.
#[pyclass(frozen, module = "innsight._native")]
pub struct Decisions {
    stored: Mutex<StoredDecisions>,
    move_count: usize,
    bot: Option<String>,
}

impl Decisions {
    fn read(&self, count: usize, stop: &AtomicBool) -> innsight::Result<Vec<StoredDecision>> {
        let mut stored = self.stored.lock().unwrap_or_else(PoisonError::into_inner);
        let mut rows = Vec::new();
        while rows.len() < count {
            if stop.load(Ordering::Relaxed) {
                return Err(Error::interrupted());
            }
            let Some(row) = stored.next().transpose()? else { break };
            if self.bot.as_ref().is_none_or(|bot| **bot == *row.bot) {
                rows.push(row);
            }
        }
        Ok(rows)
    }
}

fn column<'py, T: Element>(
    py: Python<'py>,
    rows: &[StoredDecision],
    cell: impl FnMut(&StoredDecision) -> T,
) -> Bound<'py, PyArray1<T>> {
    PyArray1::from_iter(py, rows.iter().map(cell))
}

#[pymethods]
impl Decisions {
    #[new]
    fn new(folder: PathBuf, bot: Option<String>) -> PyResult<Self> {
        let stored = StoredDecisions::open(&CATALOG, folder).map_err(raise)?;
        Ok(Self { move_count: stored.move_count(), stored: Mutex::new(stored), bot })
    }

    /// What must be said of the games that were left out so far, if any were.
    fn warning(&self) -> Option<String> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner).warning()
    }

    /// The columns of the next `count` decisions or fewer, or None after the last.
    fn take<'py>(&self, py: Python<'py>, count: usize) -> PyResult<Option<Bound<'py, PyDict>>> {
        let rows = interruptible(py, |stop| self.read(count, stop))?;
        let Some(first) = rows.first() else { return Ok(None) };
        let mut features = Vec::with_capacity(rows.len() * first.features.len());
        let mut masks = vec![false; rows.len() * self.move_count];
        for (row, mask) in rows.iter().zip(masks.chunks_mut(self.move_count)) {
            features.extend_from_slice(&row.features);
            for mv in &row.legal {
                mask[usize::from(mv.0)] = true;
            }
        }
        let mut strings: HashMap<Arc<str>, Py<PyAny>> = HashMap::new();
        let mut shared = |name: &Arc<str>| {
            let new = || PyString::new(py, name).into_any().unbind();
            strings.entry(name.clone()).or_insert_with(new).clone_ref(py)
        };

        let columns = PyDict::new(py);
        columns.set_item(
            "features",
            features.into_pyarray(py).reshape([rows.len(), first.features.len()])?,
        )?;
        columns
            .set_item("masks", masks.into_pyarray(py).reshape([rows.len(), self.move_count])?)?;
        columns.set_item("actions", column(py, &rows, |row| i64::from(row.chosen.0)))?;
        columns.set_item("scores", column(py, &rows, |row| row.score as f32))?;
        columns.set_item("wins", column(py, &rows, |row| row.win as f32))?;
        columns.set_item("seats", column(py, &rows, |row| row.seat as i64))?;
        columns.set_item("game_ids", column(py, &rows, |row| row.game_id as i64))?;
        columns.set_item("arms", column(py, &rows, |row| shared(&row.arm)))?;
        columns.set_item("bots", column(py, &rows, |row| shared(&row.bot)))?;
        Ok(Some(columns))
    }
}
