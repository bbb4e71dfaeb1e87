//! Runs an experiment or a tournament into a results folder.

mod options;

use std::path::Path;
use std::time::Instant;

pub use options::Run;

use super::play_games::{Resumed, in_memory};
use super::publish::{Results, files_of, publish};
use super::{Monitor, sensitivity};
use crate::catalog::{Catalog, Lab};
use crate::experiment::Experiment;
use crate::experiment::{Arena, Shard, Workers};
use crate::game::derive_seed;
use crate::store::{self, Folder, Manifest, Rows};
use crate::text::{counted, thousands};
use crate::{Error, Result, limits};

/// A seed that is short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

impl Run {
    /// The whole run as self-contained JSON, with every file and name resolved and the seed fixed.
    /// [`Run::from_json`] reads it on any machine, whatever files that machine has.
    pub fn to_json(&self, catalog: &Catalog) -> Result<String> {
        Ok(self.plan(catalog, &Workers::new(self.threads, &self.stop)?)?.to_text())
    }

    fn monitor(&self) -> Monitor {
        Monitor { verbose: self.verbose }
    }

    /// Checks everything, and fixes the seed and the number of games.
    fn plan(&self, catalog: &Catalog, workers: &Workers<'_>) -> Result<Manifest> {
        let (mut experiment, shard) = (self.resolve(catalog)?, self.checked_shard()?);
        Arena::new(&experiment)?;
        if experiment.seed.is_none() {
            if shard != Shard::WHOLE {
                return Err(Error::input(
                    "--shard needs --seed, so that all the shards belong to one run",
                ));
            }
            let earlier = self
                .out
                .as_ref()
                .filter(|_| !self.force)
                .map(|out| Manifest::read(&catalog.registry, &out.join(store::MANIFEST)));
            let seed = earlier
                .and_then(|manifest| manifest.ok()?.experiment.seed)
                .unwrap_or_else(fresh_seed);
            self.monitor().say(format!("Seed {seed}."));
            experiment.seed = Some(seed);
        }
        if experiment.sprt.is_some() {
            if experiment.arms.len() != 1 || experiment.arms[0].bots.len() != 2 {
                return Err(Error::input(
                    "--sprt tests A against B, so it needs one arm with exactly two bots",
                ));
            }
            if shard != Shard::WHOLE {
                return Err(Error::input(
                    "--sprt decides after each deal whether to go on, so it cannot be split with --shard",
                ));
            }
        }
        if self.sensitivity.is_some() && shard != Shard::WHOLE {
            return Err(Error::input(
                "--sensitivity cannot be split with --shard; merge the shards, then add it to a run on the merged folder",
            ));
        }
        if let Some(precision) = experiment.precision {
            experiment.games = games_for(&experiment, precision, workers)?;
            self.monitor().say(format!(
                "A pilot run says that ±{precision} takes {} in each arm.",
                counted(experiment.games, "game")
            ));
        }
        let command = self.command(&experiment);
        let mut manifest = Manifest::new(experiment, shard, command);
        manifest.files = files_of(catalog, &manifest, self.sensitivity.is_some())?;
        Ok(manifest)
    }

    /// Plays the games and writes the results folder. If that folder already holds some of this
    /// run's games, only the rest are played.
    ///
    /// When it is stopped through [`Run::stop_with`], the finished games and a summary marked as
    /// partial are kept, and the error is [`Error::Interrupted`].
    pub fn play(&self, catalog: &Catalog) -> Result<Results> {
        let (workers, monitor) = (Workers::new(self.threads, &self.stop)?, self.monitor());
        let mut manifest = self.plan(catalog, &workers)?;
        let variants = self
            .sensitivity
            .map(|samples| sensitivity::plan(&manifest.experiment, samples))
            .transpose()?;
        let path = self.out.clone().map_or_else(|| Folder::fresh(self.folder_name()), Ok)?;
        let folder = Folder::claim(
            &catalog.registry,
            &catalog.study_files(),
            &path,
            &mut manifest,
            self.force,
        )?;
        let resume = self.resume_command(&manifest, &path);
        let with_advice = |error| match error {
            Error::Failed(message) => Error::Failed(format!(
                "{message}\nThe finished games are kept. To go on:\n  {resume}"
            )),
            other => other,
        };

        let (experiment, planned) = (&manifest.experiment, manifest.games_planned());
        let (arena, format, started) =
            (Arena::new(experiment)?, Rows::new(experiment), Instant::now());
        let resumed = Resumed::open(&folder, &manifest, &format).map_err(with_advice)?;
        let before = resumed.tally.games();
        if before > 0 {
            monitor.say(format!(
                "Resuming {}: {} of {} are there.",
                path.display(),
                thousands(before),
                counted(planned, "game")
            ));
        }
        if !experiment.is_repeatable() {
            monitor.say("A bot here is timed or runs outside code, so the seed will not repeat this run; its moves are stored for replay.");
        }
        let bar = monitor.bar(planned, "games").with_position(before);
        let tally = resumed.play(&arena, &format, &workers, &bar).map_err(with_advice)?;
        drop((bar, arena));
        manifest.games_played = tally.games();
        manifest.complete = tally.games() == planned || tally.is_decided();
        manifest.seconds += started.elapsed().as_secs_f64();
        manifest.threads = workers.pool.current_num_threads();

        let extras = || -> Result<()> {
            if let Some(variants) = variants {
                let samples = sensitivity::run(&variants, &workers, monitor)?;
                folder.write(
                    store::SENSITIVITY,
                    &store::samples_grid(&samples, &tally.layout).to_csv(),
                )?;
            }
            if let Some(study) = catalog.study_of(&manifest.experiment)?
                && manifest.shard == Shard::WHOLE
            {
                let lab = Lab { catalog, workers: &workers, monitor };
                for (name, content) in study.measure(&lab, &manifest.experiment)? {
                    folder.write(name, &content)?;
                }
            }
            Ok(())
        };
        let extras = if manifest.complete { extras() } else { Ok(()) };
        folder.write(store::MANIFEST, &manifest.to_text()).map_err(with_advice)?;
        let (played, stopped) = (
            manifest.games_played,
            !manifest.complete || matches!(extras, Err(Error::Interrupted(_))),
        );
        let results =
            publish(catalog, &folder, Some(manifest), tally, Vec::new()).map_err(with_advice)?;
        if stopped {
            return Err(Error::Interrupted(format!(
                "interrupted after {} of {}; they and their summary are in {}. To resume:\n  {resume}",
                thousands(played),
                counted(planned, "game"),
                path.display()
            )));
        }
        extras.map(|()| results).map_err(with_advice)
    }

    fn resume_command(&self, manifest: &Manifest, path: &Path) -> String {
        let shard = if manifest.shard == Shard::WHOLE {
            String::new()
        } else {
            format!(" --shard {}", manifest.shard)
        };
        format!(
            "{}{shard} --out {}",
            manifest.command,
            crate::text::shell_word(&path.display().to_string())
        )
    }
}

/// The games in each arm that bring every comparison to within `precision`, judged from a pilot
/// run on deals of its own, so that the choice does not bias the main run.
fn games_for(experiment: &Experiment, precision: f64, workers: &Workers<'_>) -> Result<u64> {
    const PILOT_DEALS: u64 = 200;
    let mut pilot = Experiment {
        sprt: None,
        record_decisions: false,
        games: limits::GAMES,
        ..experiment.clone()
    };
    pilot.seed = experiment.seed.map(|seed| derive_seed(seed, u64::MAX - 1));
    let any_free = experiment.groups.iter().any(|group| group.max_games.is_none());
    let counts = |group: &crate::experiment::Group| group.max_games.is_none() || !any_free;
    for group in &mut pilot.groups {
        let deals = if counts(group) { PILOT_DEALS } else { 1 };
        group.max_games = Some(deals * group.games_per_deal());
    }
    let findings = in_memory(&pilot, workers, &indicatif::ProgressBar::hidden())?;
    let mut games: f64 = 0.0;
    for (index, arm) in
        findings.arms.iter().enumerate().filter(|(index, _)| counts(experiment.group_of(*index)))
    {
        let alone = || {
            PILOT_DEALS as f64
                * (arm.bots[0].of(arm.layout.metric).half_width() / precision).powi(2)
        };
        let deals = arm
            .differences()
            .map(|c| c.deals_for(precision))
            .reduce(f64::max)
            .unwrap_or_else(alone);
        // The pilot's variance is itself uncertain by about a tenth, so allow for three times that.
        games =
            games.max((1.3 * deals).max(30.0) * experiment.group_of(index).games_per_deal() as f64);
    }
    if games > limits::GAMES as f64 {
        return Err(Error::input(format!(
            "a precision of {precision} would take more than the limit of {} in an arm; ask for less",
            counted(limits::GAMES, "game")
        )));
    }
    Ok(games.ceil() as u64)
}
