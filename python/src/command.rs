//! The command line, for the wheel's `innsight` command.

use std::ffi::OsString;
use std::panic::catch_unwind;

use pyo3::prelude::*;

use crate::CATALOG;

/// What a Rust program exits with after a panic.
const PANIC_STATUS: u8 = 101;

/// Runs the command line, and returns its exit status. It takes over the process's signals.
#[pyfunction]
pub fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let run = || innsight::command_line_from(&CATALOG, arguments);
    py.detach(|| catch_unwind(run).unwrap_or(PANIC_STATUS))
}
