//! Trains a value network by self-play.
//!
//! Games are played in generations. While the threads play one, with weights that stay fixed, one
//! of them learns from the generation before. So nothing depends on the threads or their timing.

mod checkpoint;
mod page;
mod trial;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use innsight_core::game::{Rng, derive_seed};
use innsight_core::rules::Ruleset;
use innsight_core::text::thousands;
use innsight_core::{Error, ErrorKind, Result};
use innsight_engine::eval::network::{Header, Learner, Network, Samples};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::checkpoint::Checkpoint;
pub use self::page::{document, results};
pub use self::trial::Trial;
use crate::catalog::ListedGame;
use crate::experiment::Workers;
use crate::experiment::findings::{Incidents, Verdict};
use crate::monitor::Monitor;
use crate::report::estimate;

/// Games that are played with the same weights.
const GENERATION: u64 = 128;
/// Games after which all have been learned from, so that training can stop and go on exactly.
const STAGE: u64 = 8 * GENERATION;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(20);
/// Points on the learning curve.
const POINTS: f64 = 10.0;

/// The highest learning rate.
const PEAK_LR: f64 = 0.0012;
/// A network that has been trained goes on at this share of it, and at less the more of its games
/// lie behind it: a short training could not relearn what a high learning rate makes it forget.
const FINE_TUNING_SHARE: f64 = 0.6;
/// A guess at the speed, to compare a time with a number of games.
const GAMES_PER_SECOND: f64 = 1_000.0;
/// The learning rate decays linearly to this share of itself. Much of the strength comes as it does.
const FINAL_LR_SHARE: f64 = 0.02;
/// The learning rate warms up over the first games, while the optimiser's moment estimates are poor.
const WARM_UP_GAMES: f64 = 512.0;

/// A fine-tuned network counts as trained for its new rules after this many games, unless it came
/// out worse, or after the second number if it came out better.
const GAMES_TO_FIT: [u64; 2] = [10_000, 1_000];

// The random streams that are derived from the seed.
const FIRST_WEIGHTS: u64 = 0;
const SELF_PLAY: u64 = 1;
const SHUFFLE: u64 = 2;
const CURVE: u64 = 3;
const FINAL_TRIAL: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Length {
    Games(u64),
    Time(Duration),
}

/// A training to be done.
pub struct Training<'a> {
    pub game: &'a Arc<ListedGame>,
    pub rules: &'a Ruleset,
    pub length: Length,
    /// Without one, that of the checkpoint, or else a fresh one.
    pub seed: Option<u64>,
    pub from: Option<Arc<Network>>,
    pub checkpoint: &'a Path,
}

/// How far a training has come.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    pub seed: u64,
    pub games: u64,
    pub elapsed: Duration,
    /// Trials at the first table, with the games that had been played by then.
    pub curve: Vec<(u64, Trial)>,
    /// What went wrong in self-play.
    #[serde(default)]
    pub incidents: Incidents,
}

pub struct Trained {
    pub network: Arc<Network>,
    pub progress: Progress,
    /// Games against the starting network, at each table.
    pub trials: Vec<Trial>,
    /// Whether it still counts as trained only for the rules of its starting point, which are not
    /// these.
    pub is_unfitted: bool,
    pub checkpoint: Checkpoint,
}

/// Whether the network is better than its starting point: at some table, and worse at none.
fn overall(trials: &[Trial]) -> Verdict {
    let verdicts: Vec<Verdict> = trials.iter().map(Trial::verdict).collect();
    [Verdict::B, Verdict::A]
        .into_iter()
        .find(|v| verdicts.contains(v))
        .unwrap_or(Verdict::Undecided)
}

impl Trained {
    /// The network compared with its starting point.
    pub fn verdict(&self) -> Verdict {
        overall(&self.trials)
    }
}

impl Training<'_> {
    pub fn run(&self, workers: &Workers<'_>, monitor: Monitor) -> Result<Trained> {
        let mut header = self.game.self_play().header(self.rules)?;
        if let Some(from) = &self.from {
            header.usual_rules.clone_from(&from.header.usual_rules);
            header.games = from.header.games;
        }
        let mut checkpoint = Checkpoint::claim(self)?;
        let saved = checkpoint.read(self.seed)?;
        let mut progress = match &saved {
            Some((progress, _)) => progress.clone(),
            None => {
                let seed = self.seed.unwrap_or_else(super::fresh_seed);
                Progress { seed, ..Progress::default() }
            }
        };
        let mut learner = match &self.from {
            Some(from) => Learner::starting_from(&from.weights),
            None => {
                let mut rng = Rng::new(derive_seed(progress.seed, FIRST_WEIGHTS));
                Learner::random(header.rows(), &mut rng)
            }
        };
        let start = snapshot(&header, &learner);
        if let Some((_, weights)) = saved {
            checkpoint.restore(&mut learner, &weights)?;
            monitor.say(format!("Going on after {} games.", thousands(progress.games)));
        }
        if self.seed.is_none() {
            monitor.say(format!("Seed {}.", progress.seed));
        }

        let bar = match self.length {
            Length::Games(games) => monitor.bar(games, "games"),
            Length::Time(time) => monitor.bar(time.as_secs(), "seconds"),
        };
        // Saving at once also shows, before any time is spent, whether the folder can be written.
        checkpoint.write(&progress, &learner.save())?;
        let mut last_saved = Instant::now();
        while self.share_done(progress.games, progress.elapsed) < 1.0 {
            let before = (progress.clone(), learner.save());
            workers.pool.install(|| self.stage(&header, &mut learner, &mut progress, workers))?;
            if workers.is_stopped() {
                // Half a stage could not be resumed exactly.
                checkpoint.write(&before.0, &before.1)?;
                return Err(stopped(&before.0));
            }
            let done = self.share_done(progress.games, progress.elapsed);
            bar.set_position((done * bar.length().unwrap_or(0) as f64) as u64);
            if done * POINTS >= (progress.curve.len() + 1) as f64 {
                let seed = derive_seed(progress.seed, CURVE);
                let networks = [&snapshot(&header, &learner), &start];
                let table = &self.game.tables()[0];
                match self.trial(networks, table, trial::CURVE_DEALS, seed, workers) {
                    Ok(trial) => {
                        let games = thousands(progress.games);
                        let margin = estimate(trial.margin());
                        let remark = format!(
                            "After {games} games the network's margin over its starting point is {margin}."
                        );
                        bar.suspend(|| monitor.say(remark));
                        progress.curve.push((progress.games, trial));
                    }
                    Err(_) if workers.is_stopped() => {}
                    Err(error) => return Err(error),
                }
            }
            if workers.is_stopped() || done >= 1.0 || last_saved.elapsed() >= CHECKPOINT_EVERY {
                checkpoint.write(&progress, &learner.save())?;
                last_saved = Instant::now();
            }
            if workers.is_stopped() {
                return Err(stopped(&progress));
            }
        }
        drop(bar);

        header.games = header.games.saturating_add(progress.games);
        let network = snapshot(&header, &learner);
        let seed = derive_seed(progress.seed, FINAL_TRIAL);
        let trials: Vec<Trial> = (self.game.tables().iter())
            .map(|table| self.trial([&network, &start], table, trial::FINAL_DEALS, seed, workers))
            .collect::<Result<_>>()?;
        let has_earned_coverage = match overall(&trials) {
            Verdict::A => progress.games >= GAMES_TO_FIT[1],
            Verdict::Undecided => progress.games >= GAMES_TO_FIT[0],
            Verdict::B => false,
        };
        let mut is_unfitted = false;
        if let Some(from) = self.from.as_ref().filter(|_| !has_earned_coverage) {
            header.trained_on = from.header.trained_on.clone();
            is_unfitted = !self.game.self_play().covers(&header, self.rules);
        }
        let network = snapshot(&header, &learner);
        Ok(Trained { network, progress, trials, is_unfitted, checkpoint })
    }

    fn share_done(&self, games: u64, elapsed: Duration) -> f64 {
        match self.length {
            Length::Games(all) => games as f64 / all as f64,
            Length::Time(all) => elapsed.div_duration_f64(all).min(1.0),
        }
    }

    fn learning_rate(&self, progress: &Progress) -> f32 {
        let planned = match self.length {
            Length::Games(games) => games as f64,
            Length::Time(time) => time.as_secs_f64() * GAMES_PER_SECOND,
        };
        let peak = match &self.from {
            Some(from) => {
                PEAK_LR
                    * FINE_TUNING_SHARE
                    * (planned / (planned + from.header.games as f64)).sqrt()
            }
            None => PEAK_LR,
        };
        let warm_up = ((progress.games + GENERATION) as f64 / WARM_UP_GAMES).min(1.0);
        let left = 1.0 - self.share_done(progress.games, progress.elapsed);
        (peak * warm_up * left.max(FINAL_LR_SHARE)) as f32
    }

    /// Plays up to [`STAGE`] games, and learns from them all. An interrupt leaves it half done.
    fn stage(
        &self,
        header: &Header,
        learner: &mut Learner,
        progress: &mut Progress,
        workers: &Workers<'_>,
    ) -> Result<()> {
        let end = match self.length {
            Length::Games(all) => all.min(progress.games + STAGE),
            Length::Time(_) => progress.games + STAGE,
        };
        let mut rng = Rng::new(derive_seed(derive_seed(progress.seed, SHUFFLE), progress.games));
        let luck = derive_seed(progress.seed, SELF_PLAY);
        let per_scenario = self.game.self_play().games_per_scenario();
        let mut unlearned: Vec<Samples> = Vec::new();
        while (progress.games < end || !unlearned.is_empty()) && !workers.is_stopped() {
            let began = Instant::now();
            let network = snapshot(header, learner);
            let last = end.min(progress.games + GENERATION);
            let firsts: Vec<u64> = (progress.games..last).step_by(per_scenario as usize).collect();
            let scenarios =
                firsts.into_par_iter().with_max_len(1).filter(|_| !workers.is_stopped());
            let scenarios = scenarios.map(|first| {
                let games = per_scenario.min(last - first);
                self.game.self_play().play(&network, self.rules, games, derive_seed(luck, first))
            });
            let rate = self.learning_rate(progress);
            let ((), played) = rayon::join(
                || learn(learner, &unlearned, rate, &mut rng),
                || scenarios.collect::<Result<_>>(),
            );
            unlearned = played?;
            count(&mut progress.incidents, last - progress.games, &unlearned);
            progress.games = last;
            progress.elapsed += began.elapsed();
        }
        Ok(())
    }
}

fn stopped(progress: &Progress) -> Error {
    let games = thousands(progress.games);
    let message = format!("stopped after {games} games; the same command resumes the training");
    Error::new(ErrorKind::Interrupted, message)
}

fn count(incidents: &mut Incidents, games: u64, scenarios: &[Samples]) {
    incidents.games += games;
    for samples in scenarios {
        incidents.cut_off += samples.cut_off;
        for &limit in &samples.limits {
            *incidents.limits.entry(limit.into()).or_default() += 1;
        }
    }
}

fn snapshot(header: &Header, learner: &Learner) -> Arc<Network> {
    Arc::new(Network { header: header.clone(), weights: learner.weights() })
}

fn learn(learner: &mut Learner, scenarios: &[Samples], rate: f32, rng: &mut Rng) {
    let mut samples: Vec<_> = scenarios.iter().flat_map(Samples::iter).collect();
    // A Fisher–Yates shuffle by our own generator, whose sequence no release of a library changes.
    for last in (1..samples.len()).rev() {
        samples.swap(last, rng.below(last as u32 + 1) as usize);
    }
    learner.learn(&samples, rate);
}

/// The bytes of a network or a checkpoint.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    const MAX_MIB: u64 = 64;
    let file = path.metadata().map_err(|e| Error::reading(path, e))?;
    if !file.is_file() || file.len() > MAX_MIB << 20 {
        return Err(Error::reading(path, format!("it is not a file of at most {MAX_MIB} MiB")));
    }
    std::fs::read(path).map_err(|e| Error::reading(path, e))
}
