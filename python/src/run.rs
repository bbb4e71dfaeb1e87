//! Runs, merges and reports, all with the interpreter's lock released.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use innsight::{Catalog, Entry, Results, Run};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::function::{Functions, catalog};
use crate::{raise, rule_changes};

/// The folder and the answer.
type Finished = (PathBuf, Vec<String>);

fn finished(results: innsight::Result<Results>) -> PyResult<Finished> {
    results.map(|results| (results.folder().into(), results.answer())).map_err(raise)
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
        "games" => run.games(whole(name, value)?),
        "seed" => run.seed(whole(name, value)?),
        "threads" => run.threads(whole(name, value)?),
        "out" => run.out(value.extract::<PathBuf>()?),
        "force" => run.force(value.extract()?),
        "rules" => run.rules(value.extract::<PathBuf>()?),
        "set" => rule_changes(Some(value))?.iter().fold(run, |run, (key, to)| run.set(key, to)),
        "shard" => value.extract().map(|(index, count)| run.shard(index, count))?,
        "sprt" => run.sprt(value.extract()?),
        "sensitivity" => run.sensitivity(whole(name, value)?),
        "record_decisions" => run.record_decisions(value.extract()?),
        "allow_external" => run.allow_external(value.extract()?),
        "verbose" => run.verbose(value.extract()?),
        _ => return Err(PyTypeError::new_err(format!("there is no option `{name}`"))),
    })
}

/// A run that is ready to be played.
#[pyclass(frozen, module = "innsight._native")]
pub struct Job {
    run: Run,
    functions: Functions,
}

impl Job {
    fn new(mut run: Run, functions: Functions, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        for (name, value) in options.iter().filter(|(_, value)| !value.is_none()) {
            run = with_option(run, &name.to_string(), &value)?;
        }
        Ok(Self { run, functions })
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
        Self::new(Run::tournament(bots), functions.into(), options)
    }

    #[staticmethod]
    fn from_json(plan: String, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        Self::new(Run::from_json(plan), Arc::default(), options)
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.run.to_json(&catalog(&self.functions))).map_err(raise)
    }

    /// The games run on other threads, while this one passes Ctrl-C on to them.
    fn play(&self, py: Python<'_>) -> PyResult<Finished> {
        let (stop, mut signal) = (Arc::new(AtomicBool::new(false)), Ok(()));
        let (run, waiter) = (self.run.clone().stop_with(stop.clone()), std::thread::current());
        let results = py.detach(|| {
            std::thread::scope(|scope| {
                let worker = scope.spawn(|| {
                    let results = run.play(&catalog(&self.functions));
                    waiter.unpark();
                    results
                });
                while !worker.is_finished() && signal.is_ok() {
                    std::thread::park_timeout(Duration::from_millis(20));
                    signal = Python::attach(|py| py.check_signals());
                }
                stop.store(signal.is_err(), Ordering::Relaxed);
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        // The run's own error says where the finished games are.
        finished(results).and_then(|finished| signal.map(|()| finished))
    }
}

#[pyfunction]
pub fn merge(
    py: Python<'_>,
    shards: Vec<PathBuf>,
    out: PathBuf,
    force: bool,
) -> PyResult<Finished> {
    finished(py.detach(|| innsight::merge(&Catalog::default(), &shards, out, force)))
}

#[pyfunction]
pub fn report(py: Python<'_>, folder: PathBuf) -> PyResult<Finished> {
    finished(py.detach(|| innsight::report(&Catalog::default(), folder)))
}
