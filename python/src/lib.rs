//! `innsight._native`. The Python package around it is the public interface.

mod function;
mod game;
mod run;

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

fn raise(error: innsight::Error) -> PyErr {
    match error {
        innsight::Error::Input(message) => PyValueError::new_err(message),
        innsight::Error::Interrupted(message) => PyKeyboardInterrupt::new_err(message),
        other => PyRuntimeError::new_err(other.to_string()),
    }
}

/// A rule's value as `--set` takes it. Python's own spelling of switches and lists is understood.
fn rule_changes(changes: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<(String, String)>> {
    let Some(changes) = changes else { return Ok(Vec::new()) };
    let change = |pair: PyResult<Bound<'_, PyAny>>| {
        let (key, value): (String, Bound<'_, PyAny>) = pair?.extract()?;
        Ok((key, value.str()?.to_string()))
    };
    changes.call_method0("items")?.try_iter()?.map(change).collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::run::{Job, merge, report};
}
