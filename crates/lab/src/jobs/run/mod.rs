//! Runs an experiment or a tournament into a results folder.

mod ask;
mod audit;
mod command;
mod curve;
mod options;
mod pilot;
mod resolve;

use std::path::{Path, PathBuf};

use innsight_core::text::{counted, inert, thousands};
use innsight_core::{Error, ErrorKind, Result};
use innsight_engine::bots::BotSpec;
pub use options::Run;
use options::Source;

use super::fit::fit_experiment;
use super::handicap::level_arms;
use super::play_games::Progress;
use super::publish::{Results, files_of, publish};
use super::{Monitor, sensitivity};
use crate::catalog::{Catalog, Lab};
use crate::experiment::findings::Tally;
use crate::experiment::{Arena, Experiment, Shard, Workers};
use crate::store::{self, Folder, Manifest, RowFormat};

/// A seed that is short enough to type.
pub fn fresh_seed() -> u64 {
    innsight_core::game::system_seed() >> 32
}

/// Adds the command that resumes a run to a failure on the way.
fn with_way_on(error: Error, resume: &str) -> Error {
    if error.is_input() || error.kind() == ErrorKind::Interrupted {
        return error;
    }
    error.followed_by(format!("\nThe finished games are kept. To go on:\n  {resume}"))
}

/// Does the work that follows a run's games, and stores what it finds: the `variants` of a
/// sensitivity analysis, and the study's own measurements.
fn measure(
    lab: &Lab<'_>,
    folder: &Folder,
    run: &Manifest,
    tally: &Tally,
    variants: Option<&sensitivity::Variants>,
) -> Result<()> {
    if let Some(variants) = variants {
        let samples = sensitivity::run(variants, lab.workers, lab.monitor)?;
        let csv = store::samples_grid(&samples, &tally.layout).to_csv();
        folder.write(&[(store::SENSITIVITY, csv)])?;
    }
    if let Some(study) = lab.catalog.study_of(&run.experiment)?
        && run.shard == Shard::WHOLE
    {
        folder.write(&study.measure(lab, &run.experiment, &tally.clone().findings())?)?;
    }
    Ok(())
}

impl Run {
    /// The whole run as self-contained JSON, with every file and name resolved and the seed fixed.
    /// [`Run::from_json`] reads it on any machine, whatever files that machine has.
    pub fn to_json(&self, catalog: &Catalog) -> Result<String> {
        Ok(self.plan(catalog, &Workers::new(self.threads, &self.stop)?)?.to_portable_text())
    }

    fn monitor(&self) -> Monitor {
        Monitor { verbose: self.verbose }
    }

    /// Checks everything, and fixes the networks, the seed and the number of games.
    fn plan(&self, catalog: &Catalog, workers: &Workers<'_>) -> Result<Manifest> {
        let (mut run, own_rules) = self.resolve(catalog)?;
        for bot in run.experiment.bots() {
            bot.check_consent(self.allow_external || (self.is_tournament() && bot.typed))?;
        }
        let earlier = self.out.as_ref().filter(|_| !self.force);
        let earlier =
            earlier.and_then(|out| Manifest::read(catalog, &out.join(store::MANIFEST)).ok());
        let earlier_seed = earlier.as_ref().and_then(|earlier| earlier.experiment.seed);
        self.check_changes_count(&run.experiment, &own_rules)?;
        let game = run.experiment.game.clone();
        run.experiment.bots_mut().for_each(|bot| game.update_revision(bot));
        Arena::new(&run.experiment)?;
        self.check_can_be_split(&run)?;

        let experiment = &mut run.experiment;
        self.make_ready(experiment, earlier_seed, workers)?;
        if let Some(precision) = experiment.precision {
            experiment.games = pilot::games_for(experiment, precision, workers)?;
            self.monitor().say(format!(
                "A pilot run says that ±{precision} takes {} in each arm.",
                counted(experiment.games, "game")
            ));
        }
        run.command = self.command(&run);
        run.files = files_of(catalog, &run, !self.no_moves)?;
        if self.sensitivity.is_some() {
            run.files.push(store::SENSITIVITY.into());
        }
        run.check_size()?;
        Ok(run)
    }

    /// Fits the bots, fixes the seed, draws the rulesets and measures the handicaps.
    fn make_ready(
        &self,
        experiment: &mut Experiment,
        earlier_seed: Option<u64>,
        workers: &Workers<'_>,
    ) -> Result<()> {
        if self.no_fit {
            experiment.bots_mut().for_each(BotSpec::skip_fit);
        }
        fit_experiment(experiment, workers, self.monitor(), self.progress.as_ref())?;
        let seed = *experiment.seed.get_or_insert_with(|| self.announced(earlier_seed));
        if experiment.rulesets.all().is_empty() {
            experiment.rulesets = experiment.rulesets.drawn(&experiment.rules, seed);
        }
        level_arms(experiment, workers)
    }

    /// The `earlier` seed, or a fresh one. The user did not give it, and so is told.
    fn announced(&self, earlier: Option<u64>) -> u64 {
        let seed = earlier.unwrap_or_else(fresh_seed);
        self.monitor().say(format!("Seed {seed}."));
        seed
    }

    /// The folder of a job that cannot resume: the one that was named, or a new one.
    fn vacant_folder(&self, name: &str) -> Result<PathBuf> {
        let Some(out) = &self.out else { return Folder::fresh(name) };
        Folder::check_vacant("out", out)?;
        std::fs::create_dir_all(out).map_err(|e| Error::writing(out, e))?;
        Ok(out.clone())
    }

    fn check_can_be_split(&self, run: &Manifest) -> Result<()> {
        let experiment = &run.experiment;
        let is_shard = run.shard != Shard::WHOLE;
        let is_a_pair = experiment.arms.len() == 1
            && (experiment.arms[0].bots.len() == 2 || experiment.groups[0].bots.len() == 2);
        let problem = if is_shard && experiment.seed.is_none() {
            "--shard needs --seed, so that all the shards belong to one run"
        } else if experiment.sprt.is_some() && !is_a_pair {
            "--sprt tests A against B, so it needs one arm with exactly two bots"
        } else if experiment.sprt.is_some() && is_shard {
            "--sprt decides after each deal whether to go on, so it cannot be split with --shard"
        } else if self.sensitivity.is_some() && is_shard {
            "--sensitivity cannot be split with --shard; merge the shards, then add it to a run on the merged folder"
        } else {
            return Ok(());
        };
        Err(Error::input(problem))
    }

    /// Plays the games and writes the results folder. If that folder already holds some of this
    /// run's games, only the rest are played.
    ///
    /// When it is stopped through [`Run::stop_with`], the finished games and a summary marked as
    /// partial are kept, and the error is of the kind [`ErrorKind::Interrupted`].
    pub fn play(&self, catalog: &Catalog) -> Result<Results> {
        let workers = Workers::new(self.threads, &self.stop)?;
        let monitor = self.monitor();
        let mut run = self.plan(catalog, &workers)?;
        let variants = self
            .sensitivity
            .map(|samples| sensitivity::plan(&run.experiment, samples))
            .transpose()?;
        let path = self.out.clone().map_or_else(|| Folder::fresh(self.folder_name(catalog)), Ok)?;
        let folder = Folder::claim(catalog, &path, &mut run, self.force)?;
        run.threads = workers.pool.current_num_threads();
        let resume = self.resume_command(&run, &path);

        let (run, tally) =
            self.play_games(&folder, run, &workers).map_err(|e| with_way_on(e, &resume))?;
        let lab = Lab { catalog, workers: &workers, monitor };
        let measured = match run.complete {
            true => measure(&lab, &folder, &run, &tally, variants.as_ref()),
            false => Ok(()),
        };
        let was_stopped = !run.complete
            || measured.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted);
        let interruption = Error::new(
            ErrorKind::Interrupted,
            format!(
                "interrupted after {} of {}; they and their summary are in {}. To resume:\n  {resume}",
                thousands(run.games_played),
                counted(run.games_planned(), "game"),
                inert(&path.to_string_lossy())
            ),
        );
        let results = publish(catalog, &folder, Some(run), tally, Vec::new())
            .map_err(|e| with_way_on(e, &resume))?;
        if was_stopped {
            return Err(interruption);
        }
        measured.map(|()| results).map_err(|e| with_way_on(e, &resume))
    }

    fn play_games(
        &self,
        folder: &Folder,
        mut run: Manifest,
        workers: &Workers<'_>,
    ) -> Result<(Manifest, Tally)> {
        let monitor = self.monitor();
        let format = RowFormat::new(&run)?;
        let is_repeatable = run.experiment.is_repeatable();
        if let Some(file) = run.file_cut_short(&folder.path)
            && is_repeatable
            && format.has_its_header(&folder.path, file)
        {
            monitor.say(format!(
                "{file} is shorter than the run left it, so the games are played again. What is there now is kept in {}.",
                store::TORN_ENDS
            ));
            run.start_again();
        }
        let progress = Progress::read(folder, &run, &format, workers)?;
        let stored = progress.committed.games;
        let planned = run.games_planned();
        if stored > 0 {
            monitor.say(format!(
                "Resuming {}: {} of {} are there.",
                inert(&folder.path.to_string_lossy()),
                thousands(stored),
                counted(planned, "game")
            ));
        }
        if !is_repeatable {
            monitor.say("A bot here is timed or runs outside code, so the seed will not repeat this run; its moves are stored for replay.");
        }
        let bar = self.progress.clone().unwrap_or_else(|| monitor.bar(planned, "games"));
        bar.set_length(planned);
        bar.set_position(stored);
        progress.play_on(folder, &run, &format, workers, &bar)
    }

    fn resume_command(&self, run: &Manifest, folder: &Path) -> String {
        match self.source {
            // It has no file but the folder's own.
            Source::Definition(_) => run.resume_command_by_file(folder),
            _ => run.resume_command(folder),
        }
    }

    /// The start of a new folder's name. It comes from the program, never from a user's text.
    fn folder_name(&self, catalog: &Catalog) -> &'static str {
        match &self.source {
            Source::Tournament(_) => "tournament",
            Source::Experiment(name) => {
                catalog.experiment_file(name).map_or("experiment", |(name, _)| name)
            }
            Source::Definition(_) | Source::Json(_) => "experiment",
        }
    }
}
