//! Fits `expert` to a game's rules in the background, while the person plays on.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use indicatif::ProgressBar;
use innsight_core::{Error, Result};
use innsight_engine::bots::{Asset, BotSpec};
use innsight_engine::erased::GameState;
use innsight_lab::catalog::ListedGame;
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::Monitor;
use innsight_lab::jobs::fit::Fit;

use super::feed::Feed;

pub(super) const FITTING: &str = "Fitting expert to these rules";
const PAUSE: Duration = Duration::from_millis(100);

/// A fit on a thread of its own. It goes on when the request that began it ends.
struct Job {
    key: String,
    bar: ProgressBar,
    result: OnceLock<Result<Asset>>,
}

impl Job {
    fn work(&self, fit: &Fit) -> Result<Asset> {
        let never = AtomicBool::new(false);
        fit.network(&Workers::new(None, &never)?, Monitor { verbose: false }, Some(&self.bar))
    }
}

/// Makes one fit at a time.
pub(super) struct Fitter {
    /// `false` under `--no-fit`.
    pub(super) is_on: bool,
    latest: Mutex<Option<Arc<Job>>>,
}

impl Fitter {
    pub(super) fn new(is_on: bool) -> Self {
        Self { is_on, latest: Mutex::default() }
    }

    /// The fit that some of `bots` want at `table`.
    pub(super) fn wanted(
        &self,
        game: &Arc<ListedGame>,
        bots: &[BotSpec],
        table: &dyn GameState,
    ) -> Result<Option<Arc<Fit>>> {
        Ok(Fit::at_table(game, bots, table)?.filter(|_| self.is_on).map(Arc::new))
    }

    /// The result of `fit` if there is one yet. If not, it is begun as soon as no other is under way.
    pub(super) fn ready(&self, fit: &Arc<Fit>) -> Result<Option<Asset>> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(job) = latest.as_ref().filter(|job| job.key == fit.key()) {
            return job.result.get().cloned().transpose();
        }
        if let Some(asset) = fit.kept() {
            return Ok(Some(asset));
        }
        if latest.as_ref().is_none_or(|job| job.result.get().is_some()) {
            let job =
                Job { key: fit.key().into(), bar: ProgressBar::hidden(), result: OnceLock::new() };
            let (job, fit) = (latest.insert(Arc::new(job)).clone(), fit.clone());
            std::thread::spawn(move || drop(job.result.set(job.work(&fit))));
        }
        Ok(None)
    }

    /// Waits for the result of `fit`, and tells the page how far it has come.
    pub(super) fn wait(&self, fit: &Arc<Fit>, feed: &Feed) -> Result<Asset> {
        feed.with_progress(FITTING, |bar| {
            while !feed.stop.load(Ordering::Relaxed) {
                if let Some(asset) = self.ready(fit)? {
                    return Ok(asset);
                }
                if let Some(job) = &*self.latest.lock().unwrap_or_else(PoisonError::into_inner) {
                    bar.set_length(job.bar.length().unwrap_or(0));
                    bar.set_position(job.bar.position());
                }
                std::thread::sleep(PAUSE);
            }
            Err(Error::interrupted())
        })
    }
}
