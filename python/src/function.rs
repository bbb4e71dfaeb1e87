//! Python functions as bots.

use std::ffi::{c_long, c_ulong};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use innsight::engine::cost::clocked;
use innsight::{Catalog, Forfeit, Match, Move, Param, Params, Turn};
use pyo3::prelude::*;

use crate::CATALOG;
use crate::game::{Game, NameOrNumber};
use crate::interrupt::Signals;
use crate::threads::PythonThreads;

/// The functions of one call. Each takes a `Game` and a seed, and returns a move.
#[derive(Default)]
pub struct Functions {
    all: Vec<Py<PyAny>>,
    /// The threads that are inside one, by Python's number for them.
    busy: Mutex<Vec<c_ulong>>,
}

/// How one run reaches its functions.
#[derive(Clone)]
struct Caller {
    functions: Arc<Functions>,
    threads: Arc<PythonThreads>,
    stop: Arc<AtomicBool>,
    signals: Signals,
}

impl Functions {
    pub fn new(all: Vec<Py<PyAny>>) -> Arc<Self> {
        Arc::new(Self { all, busy: Mutex::default() })
    }

    /// Does `work` with the shipped catalog, in which `python:function=1` names the first function.
    pub fn with_catalog<T>(
        self: &Arc<Self>,
        stop: Arc<AtomicBool>,
        signals: Signals,
        work: impl FnOnce(&Catalog) -> T,
    ) -> T {
        let threads = Arc::new(PythonThreads::default());
        let caller = Caller { functions: self.clone(), threads: threads.clone(), stop, signals };
        let result = work(&caller.catalog());
        threads.join();
        result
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

    fn call(
        &self,
        py: Python<'_>,
        index: usize,
        arguments: (Game, u64),
        stop: &AtomicBool,
    ) -> Result<NameOrNumber, Forfeit> {
        let call = || {
            let thread = py.import("_thread")?.call_method0("get_ident")?.extract()?;
            self.busy().push(thread);
            let reply = if stop.load(Ordering::Relaxed) {
                Ok(py.None())
            } else {
                self.all[index].call1(py, arguments)
            };
            self.busy().retain(|&other| other != thread);
            reply
        };
        let reply = call().map_err(crash)?.into_bound(py);
        reply.extract().map_err(|_| {
            Forfeit(format!("bad reply: expected a move's name or number, not {reply:?}"))
        })
    }
}

fn crash(cause: impl std::fmt::Display) -> Forfeit {
    Forfeit(format!("crashed: {cause}"))
}

impl Caller {
    fn catalog(self) -> Catalog {
        let build = move |params: &Params| {
            let count = self.functions.all.len();
            if count == 0 {
                let problem = "a function cannot be read from a file; pass it to the call itself";
                return Err(params.get("function")?.error(problem));
            }
            let index = params.get("function")?.whole(1..=count)? - 1;
            let caller = self.clone();
            Ok(move |game: Match, turn: &mut Turn<'_>| {
                // A Ctrl-C that has just ended the function's own child process is not its fault.
                caller.choose(index, game, turn).inspect_err(|_| caller.signals.catch_up())
            })
        };
        let params = vec![Param::new("function", "", "its place in the call")];
        CATALOG.clone().with_match_bot("python", "A Python function.", params, build)
    }

    fn choose(&self, index: usize, game: Match, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let arguments = (Game(game.clone()), turn.rng.bits() >> 32);
        let (functions, stop) = (self.functions.clone(), self.stop.clone());
        let call = move |py: Python<'_>| clocked(|| functions.call(py, index, arguments, &stop));
        let (reply, time) = self.threads.call(call).map_err(crash)?;
        turn.spent.time += time;
        reply?.find(&game).map_err(|e| Forfeit(format!("illegal move: {e}")))
    }
}
