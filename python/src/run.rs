//! Runs, merges and reports, all with the interpreter's lock released.

use std::path::PathBuf;
use std::sync::Arc;

use innsight::lab::catalog::{Catalog, Printout};
use innsight::lab::jobs::{self, Monitor};
use innsight::lab::report::terminal;
use innsight::{Entry, Results, Run};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::function::Functions;
use crate::interrupt::{interruptible, interruptible_with};
use crate::{CATALOG, from_json, raise, rule_changes};

/// The folder and the answer.
type Finished = (PathBuf, Vec<String>);

fn finished(results: Results) -> Finished {
    (results.folder().into(), results.answer())
}

/// The text that the command prints, and its JSON.
type Printed<'py> = (String, Bound<'py, PyAny>);

fn printed<'py>(py: Python<'py>, printout: &Printout) -> PyResult<Printed<'py>> {
    Ok((terminal::text(&printout.document), from_json(py, &printout.json)?))
}

/// A whole number, which may be spelled as on the command line: 10000, 1e4 or "10k".
fn whole<T: TryFrom<u64>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    let entry = Entry::typed(name, "", &value.str()?.to_string());
    let number = entry.whole(0..=u64::MAX).map_err(raise)?;
    T::try_from(number).map_err(|_| raise(entry.error("it is too large")))
}

fn with_option(run: Run, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Run> {
    Ok(match name {
        "game" => run.game(&value.extract::<String>()?),
        "table" => run.table(&value.extract::<String>()?),
        "seats" => run.seats(whole(name, value)?),
        "field" => run.field(&value.extract::<String>()?),
        "sweep" => rule_changes(Some(value))?.iter().fold(run, |run, (key, to)| run.sweep(key, to)),
        "positions" => run.positions(value.extract::<PathBuf>()?),
        "games" => run.games(whole(name, value)?),
        "seed" => run.seed(whole(name, value)?),
        "threads" => run.threads(whole(name, value)?),
        "out" => run.out(value.extract::<PathBuf>()?),
        "force" => run.force(value.extract()?),
        "rules" => run.rules(value.extract::<PathBuf>()?),
        "set" => rule_changes(Some(value))?.iter().fold(run, |run, (key, to)| run.set(key, to)),
        "rulesets" => run.rulesets(value.str()?),
        "shard" => value.extract().map(|(index, count)| run.shard(index, count))?,
        "sprt" => run.sprt(value.extract()?),
        "sensitivity" => run.sensitivity(whole(name, value)?),
        "record_decisions" => run.record_decisions(value.extract()?),
        "no_fit" => run.no_fit(value.extract()?),
        "no_moves" => run.no_moves(value.extract()?),
        "allow_external" => run.allow_external(value.extract()?),
        "verbose" => run.verbose(value.extract()?),
        _ => return Err(PyTypeError::new_err(format!("there is no option `{name}`"))),
    })
}

/// A run that is ready to be played.
#[pyclass(frozen, module = "innsight._native")]
pub struct Job {
    run: Run,
    functions: Arc<Functions>,
}

impl Job {
    fn new(mut run: Run, functions: Arc<Functions>, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        for (name, value) in options.iter().filter(|(_, value)| !value.is_none()) {
            run = with_option(run, &name.to_string(), &value)?;
        }
        Ok(Self { run, functions })
    }

    fn perform<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Fn(&Run, &Catalog) -> innsight::Result<T> + Send + Sync,
    ) -> PyResult<T> {
        interruptible_with(
            py,
            |stop, signals| {
                let run = self.run.clone().stop_with(stop.clone());
                self.functions.with_catalog(stop.clone(), signals, |catalog| work(&run, catalog))
            },
            |py| self.functions.interrupt(py),
        )
    }
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn experiment(name: String, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        Self::new(Run::experiment(name), Arc::default(), options)
    }

    #[staticmethod]
    fn tournament(
        bots: Vec<String>,
        functions: Vec<Py<PyAny>>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        Self::new(Run::tournament(bots), Functions::new(functions), options)
    }

    #[staticmethod]
    fn definition(
        json: String,
        functions: Vec<Py<PyAny>>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        Self::new(Run::definition(json), Functions::new(functions), options)
    }

    #[staticmethod]
    fn from_json(
        plan: String,
        functions: Vec<Py<PyAny>>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        Self::new(Run::from_json(plan), Functions::new(functions), options)
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        self.perform(py, Run::to_json)
    }

    fn play(&self, py: Python<'_>) -> PyResult<Finished> {
        self.perform(py, Run::play).map(finished)
    }

    fn curve(&self, py: Python<'_>, precision: Option<f64>) -> PyResult<Finished> {
        let curve = self.perform(py, |run, catalog| run.curve(catalog, precision))?;
        Ok((curve.folder, [curve.document.answer, curve.document.warnings].concat()))
    }

    fn ask<'py>(&self, py: Python<'py>, rules: Vec<String>) -> PyResult<Printed<'py>> {
        printed(py, &self.perform(py, |run, catalog| run.ask(catalog, &rules))?)
    }

    fn audit<'py>(&self, py: Python<'py>, time: Option<String>) -> PyResult<Printed<'py>> {
        let time = time.map(|time| Entry::typed("time", "", &time).duration());
        let time = time.transpose().map_err(raise)?;
        printed(py, &self.perform(py, |run, catalog| run.audit(catalog, time))?.printout)
    }
}

#[pyfunction]
pub fn merge(
    py: Python<'_>,
    shards: Vec<PathBuf>,
    out: PathBuf,
    force: bool,
) -> PyResult<Finished> {
    interruptible(py, |stop| jobs::merge(&CATALOG, &shards, out, force, stop)).map(finished)
}

#[pyfunction]
pub fn report(py: Python<'_>, folder: PathBuf, force: bool) -> PyResult<Finished> {
    interruptible(py, |stop| jobs::report(&CATALOG, folder, force, stop)).map(finished)
}

#[pyfunction]
pub fn count(py: Python<'_>, folder: PathBuf, patterns: Vec<String>) -> PyResult<Printed<'_>> {
    let monitor = Monitor { verbose: false };
    let counts =
        interruptible(py, |stop| jobs::count::count(&CATALOG, &folder, &patterns, monitor, stop))?;
    printed(py, &counts)
}
