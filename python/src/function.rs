//! Python functions as bots.

use std::ffi::{c_long, c_ulong};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use innsight::{Catalog, Forfeit, Match, Move, Param, Params, Turn};
use pyo3::prelude::*;

use crate::CATALOG;
use crate::game::{Game, NameOrNumber};

/// The functions of one call. Each takes a `Game` and a seed, and returns a move.
#[derive(Default)]
pub struct Functions {
    all: Vec<Py<PyAny>>,
    /// The threads that are inside one, by Python's number for them.
    busy: Mutex<Vec<c_ulong>>,
}

impl Functions {
    pub fn new(all: Vec<Py<PyAny>>) -> Arc<Self> {
        Arc::new(Self { all, busy: Mutex::default() })
    }

    /// The shipped catalog, in which `python:function=1` names the first function.
    pub fn catalog(self: &Arc<Self>) -> Catalog {
        let functions = self.clone();
        let build = move |params: &Params| {
            if functions.all.is_empty() {
                let problem = "a function cannot be read from a file; pass it to the call itself";
                return Err(params.get("function")?.error(problem));
            }
            let index = params.get("function")?.whole(1..=functions.all.len())? - 1;
            let functions = functions.clone();
            Ok(move |game: Match, turn: &mut Turn<'_>| functions.choose(index, game, turn))
        };
        let params = vec![Param::new("function", "", "its place in the call")];
        CATALOG.clone().with_match_bot("python", "A Python function.", params, build)
    }

    /// Raises KeyboardInterrupt inside every function that is still thinking.
    pub fn interrupt(&self, _attached: Python<'_>) {
        for &thread in self.busy().iter() {
            // SAFETY: this thread is attached, and the exception's type is never freed.
            unsafe {
                pyo3::ffi::PyThreadState_SetAsyncExc(
                    thread as c_long,
                    pyo3::ffi::PyExc_KeyboardInterrupt,
                );
            }
        }
    }

    fn busy(&self) -> MutexGuard<'_, Vec<c_ulong>> {
        self.busy.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn choose(&self, index: usize, game: Match, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let seed = turn.rng.bits() >> 32;
        let reply = Python::attach(|py| {
            let call = || {
                let thread = py.import("_thread")?.call_method0("get_ident")?.extract()?;
                self.busy().push(thread);
                let reply = if turn.stop.load(Ordering::Relaxed) {
                    Ok(py.None())
                } else {
                    self.all[index].call1(py, (Game(game.clone()), seed))
                };
                self.busy().retain(|&other| other != thread);
                reply
            };
            let reply = call().map_err(|e| Forfeit(format!("crashed: {e}")))?.into_bound(py);
            reply.extract::<NameOrNumber>().map_err(|_| {
                Forfeit(format!("bad reply: expected a move's name or number, not {reply:?}"))
            })
        })?;
        reply.find(&game).map_err(|e| Forfeit(format!("illegal move: {e}")))
    }
}
