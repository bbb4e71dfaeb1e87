//! Spreads jobs over threads and hands their results on in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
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
        let check = |n: usize| Entry::of_flag("threads", n).whole(1..=limits::THREADS as usize);
        let threads = threads
            .map(check)
            .transpose()?
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        Ok(Self {
            pool: pool
                .map_err(|e| Error::failed(format!("cannot start {threads} threads: {e}")))?,
            stop,
        })
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Fails once the job has been asked to stop.
    pub fn check_stop(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::interrupted()) } else { Ok(()) }
    }
}

struct Queue<J, R, S> {
    jobs: J,
    issued: usize,
    /// Finished chunks by number, and whether each is whole.
    finished: BTreeMap<usize, (Vec<R>, bool)>,
    accepted: usize,
    sink: S,
    /// Set once no more results are wanted.
    end: Option<Result<()>>,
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
    let queue = Mutex::new(Queue {
        jobs,
        issued: 0,
        finished: BTreeMap::new(),
        accepted: 0,
        sink,
        end: None,
    });
    let moved_on = Condvar::new();
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let window = WINDOW * workers.pool.current_num_threads();
    // Whichever thread finishes the next chunk in line does the writing, so there is no extra
    // thread to compete with the workers.
    let deliver = |mut queue: MutexGuard<'_, Queue<_, R, S>>, number, results, whole| {
        let queue: &mut Queue<_, R, S> = &mut queue;
        queue.finished.insert(number, (results, whole));
        while let Some((results, whole)) =
            queue.finished.remove(&queue.accepted).filter(|_| queue.end.is_none())
        {
            queue.accepted += 1;
            match (queue.sink)(results) {
                Ok(ControlFlow::Continue(())) if whole => {}
                ending => queue.end = Some(ending.map(drop)),
            }
        }
        moved_on.notify_all();
    };
    workers.pool.broadcast(|_| {
        let mut size = 1;
        loop {
            let full = |queue: &mut Queue<_, R, S>| {
                queue.end.is_none() && queue.issued >= queue.accepted + window
            };
            let mut queue =
                moved_on.wait_while(lock(), full).unwrap_or_else(PoisonError::into_inner);
            let chunk: Vec<J> = queue.jobs.by_ref().take(size).collect();
            if chunk.is_empty() || queue.end.is_some() {
                return;
            }
            let (number, count, started) = (queue.issued, chunk.len(), Instant::now());
            queue.issued += 1;
            drop(queue);
            let work_through = || chunk.into_iter().map_while(&work).collect::<Vec<R>>();
            let results = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work_through))
                .unwrap_or_else(|panic| {
                    // The other threads must not wait for this chunk.
                    deliver(lock(), number, Vec::new(), false);
                    std::panic::resume_unwind(panic)
                });
            let whole = results.len() == count;
            size = if started.elapsed() < CHUNK_TIME {
                (2 * size).min(MAX_CHUNK)
            } else {
                size.div_ceil(4)
            };
            deliver(lock(), number, results, whole);
        }
    });
    lock().end.take().unwrap_or(Ok(()))
}
