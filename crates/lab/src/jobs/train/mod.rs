//! Trains a value network by self-play.

mod checkpoint;
mod page;
pub(super) mod trial;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use innsight_core::game::{Table, derive_seed};
use innsight_core::rules::Ruleset;
use innsight_core::text::{counted, thousands};
use innsight_core::{Error, ErrorKind, Result};
use innsight_engine::eval::network::{
    Calibration, Curriculum, Generation, Network, Schedule, Trainer,
};
use serde::{Deserialize, Serialize};

pub use self::checkpoint::Checkpoint;
pub use self::page::{document, results};
pub use self::trial::Trial;
use crate::catalog::ListedGame;
use crate::experiment::Workers;
use crate::experiment::findings::{Incidents, Verdict};
use crate::monitor::Monitor;
use crate::report::estimate;
use crate::stats::fit_logit;

const CHECKPOINT_EVERY: Duration = Duration::from_secs(20);
/// Points on the learning curve.
const POINTS: f64 = 10.0;

/// A guess at the speed, to compare a time with a number of games.
const GAMES_PER_SECOND: f64 = 500.0;

/// A fine-tuned network counts as trained for its new rules after this many games, unless it came
/// out worse, or after the second number if it came out better.
const GAMES_TO_FIT: [u64; 2] = [10_000, 1_000];

/// The most deals for a point of the curve, and at the end.
const CURVE_DEALS: u64 = 200;
const FINAL_DEALS: u64 = 2_000;
/// A short training gets a deal for every this many games, but at least [`MIN_DEALS`].
const GAMES_PER_DEAL: u64 = 50;
const MIN_DEALS: u64 = 20;
/// Each table's calibration gets a game for every this many of the training, within these limits.
const GAMES_PER_CALIBRATING: u64 = 30;
const CALIBRATING_GAMES: RangeInclusive<u64> = 500..=5_000;

// The random streams that are derived from the seed. The trainer has the lower ones.
const CURVE: u64 = 3;
const FINAL_TRIAL: u64 = 4;
const CALIBRATION: u64 = 5;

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
    /// The network to go on from, with the bytes of its file.
    pub from: Option<(Network, &'a [u8])>,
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
        let header = self.game.self_play().header(self.rules)?;
        let mut checkpoint = Checkpoint::claim(self)?;
        let saved = checkpoint.read(self.seed)?;
        let mut progress = match &saved {
            Some(saved) => saved.progress.clone(),
            None => {
                let seed = self.seed.unwrap_or_else(super::fresh_seed);
                Progress { seed, ..Progress::default() }
            }
        };
        let mut trainer = match &self.from {
            Some((from, _)) => Trainer::starting_from(from),
            None => Trainer::random(header.clone(), progress.seed),
        };
        trainer.header.trained_on = header.trained_on;
        trainer.header.fit = None;
        let start = trainer.network();
        if let Some(saved) = saved {
            checkpoint.restore(&mut trainer, &saved)?;
            monitor.say(format!("Going on after {}.", counted(progress.games, "game")));
        }
        if self.seed.is_none() {
            monitor.say(format!("Seed {}.", progress.seed));
        }
        self.learn(&mut trainer, &start, &mut progress, &mut checkpoint, workers, monitor)?;

        trainer.header.games = trainer.header.games.saturating_add(progress.games);
        self.calibrate(&mut trainer, &progress, workers, monitor)?;
        let networks = [&*trainer.network(), &*start];
        let seed = derive_seed(progress.seed, FINAL_TRIAL);
        let trials: Vec<Trial> = (self.game.tables().iter())
            .map(|table| self.trial(networks, table, FINAL_DEALS, seed, workers))
            .collect::<Result<_>>()?;
        let has_earned_coverage = match overall(&trials) {
            Verdict::A => progress.games >= GAMES_TO_FIT[1],
            Verdict::Undecided => progress.games >= GAMES_TO_FIT[0],
            Verdict::B => false,
        };
        let mut is_unfitted = false;
        if let Some((from, _)) = self.from.as_ref().filter(|_| !has_earned_coverage) {
            trainer.header.trained_on = from.header.trained_on.clone();
            is_unfitted = !self.game.self_play().covers(&trainer.header, self.rules);
        }
        Ok(Trained { network: trainer.network(), progress, trials, is_unfitted, checkpoint })
    }

    /// Trains to the end, with checkpoints and the points of the learning curve.
    fn learn(
        &self,
        trainer: &mut Trainer,
        start: &Network,
        progress: &mut Progress,
        checkpoint: &mut Checkpoint,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<()> {
        let bar = match self.length {
            Length::Games(games) => monitor.bar(games, "games"),
            Length::Time(time) => monitor.bar(time.as_secs(), "seconds"),
        };
        // Saving at once also shows, before any time is spent, whether the folder can be written.
        checkpoint.write(progress, trainer)?;
        let mut last_saved = Instant::now();
        while self.share_done(progress) < 1.0 {
            self.play_generation(trainer, progress, workers)?;
            let done = self.share_done(progress);
            bar.set_position((done * bar.length().unwrap_or(0) as f64) as u64);
            if done * POINTS >= (progress.curve.len() + 1) as f64 {
                let seed = derive_seed(progress.seed, CURVE);
                let table = &self.game.tables()[0];
                match self.trial([&trainer.network(), start], table, CURVE_DEALS, seed, workers) {
                    Ok(trial) => {
                        let games = counted(progress.games, "game");
                        let margin = estimate(trial.margin());
                        let remark = format!(
                            "After {games} the network's margin over its starting point is {margin}."
                        );
                        bar.suspend(|| monitor.say(remark));
                        progress.curve.push((progress.games, trial));
                    }
                    Err(_) if workers.is_stopped() => {}
                    Err(error) => return Err(error),
                }
            }
            if workers.is_stopped() || done >= 1.0 || last_saved.elapsed() >= CHECKPOINT_EVERY {
                checkpoint.write(progress, trainer)?;
                last_saved = Instant::now();
            }
            if workers.is_stopped() {
                return Err(stopped(progress));
            }
        }
        Ok(())
    }

    /// Fits the chances to fresh games at every table. A short training keeps those that it began with.
    fn calibrate(
        &self,
        trainer: &mut Trainer,
        progress: &Progress,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<()> {
        let games = (progress.games / GAMES_PER_CALIBRATING).min(*CALIBRATING_GAMES.end());
        if !CALIBRATING_GAMES.contains(&games) {
            return Ok(());
        }
        let tables = self.game.tables().iter();
        let tables = tables.flat_map(|table| table.seats.clone().map(|seats| (table.name, seats)));
        let tables: Vec<_> = tables.filter(|&(_, seats)| seats > 1).collect();
        let bar = monitor.bar(tables.len() as u64, "tables calibrated");
        let network = trainer.network();
        let seed = derive_seed(progress.seed, CALIBRATION);
        trainer.header.calibrations.clear();
        for (table, seats) in bar.wrap_iter(tables.into_iter()) {
            // The rules may not allow every number of seats.
            let Ok(board) = self.game.table_for(self.rules, table, seats) else { continue };
            let self_play = self.game.self_play();
            let forecasts = workers
                .pool
                .install(|| self_play.forecasts(&network, &*board, games, seed, workers.stop))?;
            workers.check_stop()?;
            let calibration = fit_logit(&forecasts).map(|weights| Calibration {
                table: table.into(),
                seats,
                weights,
            });
            trainer.header.calibrations.extend(calibration);
        }
        Ok(())
    }

    fn share_done(&self, progress: &Progress) -> f64 {
        match self.length {
            Length::Games(all) => progress.games as f64 / all as f64,
            Length::Time(all) => progress.elapsed.div_duration_f64(all).min(1.0),
        }
    }

    /// Plays the next generation and learns from it. An interrupt leaves all as it was.
    fn play_generation(
        &self,
        trainer: &mut Trainer,
        progress: &mut Progress,
        workers: &Workers<'_>,
    ) -> Result<()> {
        let (planned, end) = match self.length {
            Length::Games(games) => (games, games),
            Length::Time(time) => ((time.as_secs_f64() * GAMES_PER_SECOND) as u64, u64::MAX),
        };
        let schedule =
            Schedule::new(planned, self.from.as_ref().map(|(from, _)| from.header.games));
        let generation = Generation {
            curriculum: Curriculum::Around(self.rules),
            games: progress.games..end.min(progress.games + schedule.generation),
            seed: progress.seed,
            learning_rate: schedule.learning_rate(progress.games, self.share_done(progress)),
        };
        let began = Instant::now();
        let self_play = self.game.self_play();
        let played =
            workers.pool.install(|| trainer.train(self_play, &generation, workers.stop))?;
        if let Some(episodes) = played {
            episodes.iter().for_each(|episode| progress.incidents.add_episode(episode));
            progress.games = generation.games.end;
            progress.elapsed += began.elapsed();
        }
        Ok(())
    }

    /// Plays the first network against the second, with the fewest seats that `table` allows.
    fn trial(
        &self,
        networks: [&Network; 2],
        table: &Table,
        most_deals: u64,
        seed: u64,
        workers: &Workers<'_>,
    ) -> Result<Trial> {
        let deals = match self.length {
            Length::Games(games) => (games / GAMES_PER_DEAL).clamp(MIN_DEALS, most_deals),
            Length::Time(_) => most_deals,
        };
        let board = self.game.table_for(self.rules, table.name, *table.seats.start())?;
        let players =
            [trial::expert(self.game, networks[0])?, trial::expert(self.game, networks[1])?];
        Trial::play(self.game, &*board, table.name, &players, deals, seed, workers)
    }
}

fn stopped(progress: &Progress) -> Error {
    let games = thousands(progress.games);
    let message = format!("stopped after {games} games; the same command resumes the training");
    Error::new(ErrorKind::Interrupted, message)
}
