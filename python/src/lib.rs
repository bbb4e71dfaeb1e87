//! `innsight._native`. The Python package around it is the public interface.

mod batch;
mod command;
mod function;
mod game;
mod interrupt;
mod run;
mod threads;
mod training;

use std::sync::LazyLock;

use innsight::{Catalog, ErrorKind};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::default);

fn raise(error: innsight::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(error.to_string()),
        _ if error.is_input() => PyValueError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

fn or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(innsight::game::system_seed)
}

fn from_json<'py>(py: Python<'py>, json: &serde_json::Value) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json.to_string(),))
}

/// `value` without NumPy's types, and with a list for a tuple.
fn plain<'py>(value: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
        return without_numpy(value);
    }
    let items = value.try_iter()?.map(|item| without_numpy(item?));
    Ok(PyList::new(value.py(), items.collect::<PyResult<Vec<_>>>()?)?.into_any())
}

fn without_numpy(value: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyAny>> {
    if value.hasattr("tolist")? { value.call_method0("tolist") } else { Ok(value) }
}

/// A rule's value as `--set` takes it. Python's own spelling of switches and lists is understood.
fn rule_changes(changes: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<(String, String)>> {
    let Some(changes) = changes else { return Ok(Vec::new()) };
    let change = |pair: PyResult<Bound<'_, PyAny>>| {
        let (key, value): (String, Bound<'_, PyAny>) = pair?.extract()?;
        Ok((key, plain(value)?.str()?.to_string()))
    };
    changes.call_method0("items")?.try_iter()?.map(change).collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    const MAX_DECISIONS: usize = innsight::Match::MAX_DECISIONS;
    #[pymodule_export]
    use super::batch::Tables;
    #[pymodule_export]
    use super::command::command_line;
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::run::{Job, count, merge, report};
    #[pymodule_export]
    use super::training::Decisions;
}
