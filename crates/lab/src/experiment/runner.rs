//! Spreads jobs over threads and hands their results on in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use innsight_core::input::Entry;
use innsight_core::{Error, Result, limits};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A thread takes about this much work at a time.
const CHUNK_TIME: Duration = Duration::from_millis(4);
const MAX_CHUNK: usize = 256;
/// Chunks for each thread that may wait for a slower one before them. This bounds the memory.
const WINDOW: usize = 8;

/// A pool of threads, and the flag that interrupts them.
pub struct Workers<'a> {
    pub pool: ThreadPool,
    pub stop: &'a AtomicBool,
}

impl<'a> Workers<'a> {
    /// `threads` threads, or one for each core.
    pub fn new(threads: Option<usize>, stop: &'a AtomicBool) -> Result<Self> {
        let threads = match threads {
            Some(n) => Entry::of_flag("threads", n).whole(1..=limits::THREADS as usize)?,
            None => std::thread::available_parallelism().map_or(1, usize::from),
        };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|e| Error::failed(format!("cannot start {threads} threads: {e}")))?;
        Ok(Self { pool, stop })
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Fails once the job has been asked to stop.
    pub fn check_stop(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::interrupted()) } else { Ok(()) }
    }
}

/// The jobs, and a reorder buffer for their results.
struct Queue<J, R, S> {
    jobs: J,
    /// The chunks that have been handed out, and those that have reached the sink.
    issued: usize,
    accepted: usize,
    /// Finished chunks by number, and whether each is whole.
    finished: BTreeMap<usize, (Vec<R>, bool)>,
    sink: S,
    /// Set once no more results are wanted.
    end: Option<Result<()>>,
}

impl<J, R, S: FnMut(Vec<R>) -> Result<ControlFlow<()>>> Queue<J, R, S> {
    /// Takes a finished chunk, and passes on all that are next in line. The workers do the
    /// writing in this way, so no extra thread competes with them.
    fn deliver(&mut self, number: usize, results: Vec<R>, is_whole: bool) {
        self.finished.insert(number, (results, is_whole));
        while self.end.is_none()
            && let Some((results, is_whole)) = self.finished.remove(&self.accepted)
        {
            self.accepted += 1;
            match (self.sink)(results) {
                Ok(ControlFlow::Continue(())) if is_whole => {}
                ending => self.end = Some(ending.map(drop)),
            }
        }
    }
}

/// Runs `work` on every job, and gives the results to `sink` in the order of the jobs, a chunk at
/// a time. It ends early when `sink` breaks or fails, or when `work` gives `None`.
pub(super) fn run_in_order<J: Send, R: Send, S>(
    workers: &Workers<'_>,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> Option<R> + Sync,
    sink: S,
) -> Result<()>
where
    S: FnMut(Vec<R>) -> Result<ControlFlow<()>> + Send,
{
    let finished = BTreeMap::new();
    let queue = Mutex::new(Queue { jobs, issued: 0, accepted: 0, finished, sink, end: None });
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let delivered = Condvar::new();
    let window = WINDOW * workers.pool.current_num_threads();
    workers.pool.broadcast(|_| {
        let mut size = 1;
        loop {
            let mut queue = delivered
                .wait_while(lock(), |queue| {
                    queue.end.is_none() && queue.issued >= queue.accepted + window
                })
                .unwrap_or_else(PoisonError::into_inner);
            let chunk: Vec<J> = queue.jobs.by_ref().take(size).collect();
            if chunk.is_empty() || queue.end.is_some() {
                return;
            }
            let (number, count) = (queue.issued, chunk.len());
            queue.issued += 1;
            drop(queue);

            let started = Instant::now();
            let results =
                catch_unwind(AssertUnwindSafe(|| chunk.into_iter().map_while(&work).collect()));
            let results: Vec<R> = results.unwrap_or_else(|panic| {
                // The other threads must not wait for this chunk.
                lock().deliver(number, Vec::new(), false);
                delivered.notify_all();
                resume_unwind(panic)
            });
            let was_quick = started.elapsed() < CHUNK_TIME;
            size = if was_quick { (2 * size).min(MAX_CHUNK) } else { size.div_ceil(4) };
            let is_whole = results.len() == count;
            lock().deliver(number, results, is_whole);
            delivered.notify_all();
        }
    });
    lock().end.take().unwrap_or(Ok(()))
}
