//! What a user asks of a run, and the checked experiment that follows from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::catalog::Catalog;
use crate::experiment::Shard;
use crate::experiment::{self, Experiment, read_sprt_margin};
use crate::input::{Entry, Value};
use crate::store::Manifest;
use crate::{Error, Result, limits, text};

#[derive(Debug, Clone)]
enum Source {
    Experiment(String),
    Tournament(Vec<String>),
    Json(String),
}

/// An experiment or a tournament to run. Each method stands for the flag of the same name.
///
/// ```
/// use innsight::{Catalog, Run};
///
/// let folder = tempfile::tempdir()?;
/// let results = Run::tournament(["greedy", "random"])
///     .game("connect-four")
///     .games(100)
///     .seed(1)
///     .out(folder.path())
///     .play(&Catalog::default())?;
/// assert!(results.summary()[0].win_low > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Run {
    source: Source,
    /// A tournament's game, table and seats, as (flag, value).
    setting: Vec<(&'static str, String)>,
    games: Option<u64>,
    seed: Option<u64>,
    rules: Option<PathBuf>,
    set: Vec<(String, String)>,
    shard: Option<Shard>,
    sprt: Option<f64>,
    record_decisions: bool,
    allow_external: bool,
    pub(super) sensitivity: Option<u64>,
    pub(super) threads: Option<usize>,
    pub(super) out: Option<PathBuf>,
    pub(super) force: bool,
    pub(super) verbose: bool,
    pub(super) stop: Arc<AtomicBool>,
}

/// The experiment file that `name` names, with its stem: a study's own, a shipped one or a user's.
fn open_experiment(catalog: &Catalog, name: &str) -> Result<Option<(String, Entry)>> {
    match catalog.own_experiments().find(|(own, _)| text::fold(own) == text::fold(name)) {
        Some((name, toml)) => Ok(Some((name.into(), Entry::from_toml(toml, name)?))),
        None => experiment::SHIPPED.open(name),
    }
}

impl Run {
    fn new(source: Source) -> Self {
        Self {
            source,
            setting: Vec::new(),
            games: None,
            seed: None,
            rules: None,
            set: Vec::new(),
            shard: None,
            sprt: None,
            record_decisions: false,
            allow_external: false,
            sensitivity: None,
            threads: None,
            out: None,
            force: false,
            verbose: false,
            stop: Arc::default(),
        }
    }

    /// A shipped experiment by name, or the path of an experiment file or a `run.json`.
    pub fn experiment(name: impl Into<String>) -> Self {
        Self::new(Source::Experiment(name.into()))
    }

    /// A tournament between bot specs, such as `mcts:iterations=500`.
    pub fn tournament<S: Into<String>>(bots: impl IntoIterator<Item = S>) -> Self {
        Self::new(Source::Tournament(bots.into_iter().map(Into::into).collect()))
    }

    /// The run that [`Run::to_json`] described.
    pub fn from_json(json: impl Into<String>) -> Self {
        Self::new(Source::Json(json.into()))
    }

    fn setting(mut self, key: &'static str, value: impl ToString) -> Self {
        self.setting.retain(|(old, _)| *old != key);
        self.setting.push((key, value.to_string()));
        self
    }

    /// A tournament's game. The default is the catalog's first.
    pub fn game(self, name: &str) -> Self {
        self.setting("game", name)
    }

    /// A tournament's table. The default is the game's first.
    pub fn table(self, name: &str) -> Self {
        self.setting("table", name)
    }

    /// The seats at a tournament's table. The default is one for each bot, if the table allows it.
    pub fn seats(self, seats: usize) -> Self {
        self.setting("seats", seats)
    }

    /// Games in each arm, rounded up to whole deals.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Fixes every result.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Threads to play on. It never changes a result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The results folder. The default is a new one under `runs/`.
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { out: Some(folder.into()), ..self }
    }

    /// Whether to replace whatever run the folder holds.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// A ruleset file with changes.
    pub fn rules(self, file: impl Into<PathBuf>) -> Self {
        Self { rules: Some(file.into()), ..self }
    }

    /// Changes one rule.
    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.set.push((key.into(), value.to_string()));
        self
    }

    /// Plays only part `index` of `count`, counted from 1. [`merge`](crate::merge) joins the parts.
    pub fn shard(self, index: u64, count: u64) -> Self {
        Self { shard: Some(Shard { index, count }), ..self }
    }

    /// Stops as soon as a sequential test can tell whether one of two bots is ahead by `margin`
    /// in win rate.
    pub fn sprt(self, margin: f64) -> Self {
        Self { sprt: Some(margin), ..self }
    }

    /// Whether to write `decisions.csv`.
    pub fn record_decisions(self, record_decisions: bool) -> Self {
        Self { record_decisions, ..self }
    }

    /// Repeats the comparisons across the uncertain rules, with `samples` rulesets drawn jointly.
    pub fn sensitivity(self, samples: u64) -> Self {
        Self { sensitivity: Some(samples), ..self }
    }

    /// Whether a file may name programs to start as bots.
    pub fn allow_external(self, allow_external: bool) -> Self {
        Self { allow_external, ..self }
    }

    /// Whether to show a progress bar and remarks on standard error.
    pub fn verbose(self, verbose: bool) -> Self {
        Self { verbose, ..self }
    }

    /// A flag that interrupts the run when it is set.
    pub fn stop_with(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    pub(super) fn checked_shard(&self) -> Result<Shard> {
        self.shard.map_or(Ok(Shard::WHOLE), |shard| Shard::read(&Entry::of_flag("shard", shard)))
    }

    fn open(&self, catalog: &Catalog) -> Result<Experiment> {
        match &self.source {
            Source::Tournament(bots) => {
                let spec =
                    |spec: &String| Entry::of_flag(&format!("bot {}", text::excerpt(spec)), spec);
                let mut keys = vec![(
                    "bots".to_string(),
                    Entry::of_flag("bot", "").with(Value::List(bots.iter().map(spec).collect())),
                )];
                keys.extend(
                    self.setting
                        .iter()
                        .map(|(key, value)| (key.to_string(), Entry::of_flag(key, value))),
                );
                Experiment::read(
                    &catalog.registry,
                    &Entry::typed("tournament", "", "").with(Value::Table(keys)),
                    "tournament",
                )
            }
            _ if !self.setting.is_empty() => {
                Err(Error::input("an experiment names its own game, tables and seats"))
            }
            Source::Json(json) => {
                Ok(Manifest::parse(&catalog.registry, json, "the run's JSON")?.experiment)
            }
            Source::Experiment(path) if text::fold(path).ends_with(".json") => {
                Ok(Manifest::read(&catalog.registry, Path::new(path))?.experiment)
            }
            Source::Experiment(name) => match open_experiment(catalog, name)? {
                Some((stem, file)) => Experiment::read(&catalog.registry, &file, &stem),
                None => {
                    let mut names = experiment::SHIPPED.names();
                    names.extend(catalog.own_experiments().map(|(name, _)| name));
                    let hint = text::suggest(name, &names);
                    Err(Error::input(format!(
                        "there is no experiment or file `{}`; {hint}",
                        text::excerpt(name)
                    )))
                }
            },
        }
    }

    /// The experiment with these options laid over it.
    pub(super) fn resolve(&self, catalog: &Catalog) -> Result<Experiment> {
        let mut experiment = self.open(catalog)?;
        let is_tournament = matches!(self.source, Source::Tournament(_));
        experiment.bots().try_for_each(|bot| {
            bot.check_consent(self.allow_external || (is_tournament && bot.typed))
        })?;
        self.rules.iter().try_for_each(|file| experiment.rules.apply_file(file))?;
        for (key, value) in &self.set {
            experiment.rules.set(key, value)?;
            let own = |arm: &&crate::experiment::Arm| {
                arm.value(&experiment.groups[arm.group], &experiment.rules.proper_key(key))
                    .is_some()
            };
            if experiment.arms.iter().all(|arm| own(&arm)) {
                return Err(Entry::of_flag("set", "").error(format!(
                    "every arm of this experiment sets `{key}` itself; copy its file to change that"
                )));
            }
        }
        if let Some(margin) = self.sprt {
            experiment.sprt = read_sprt_margin(&Entry::of_flag("sprt", margin))?;
            if is_tournament {
                experiment.games = experiment::DEFAULT_SPRT_GAMES;
            }
        }
        if let Some(games) = self.games {
            (experiment.games, experiment.precision) =
                (Entry::of_flag("games", games).whole(1..=limits::GAMES)?, None);
        }
        self.sensitivity
            .map(|samples| Entry::of_flag("samples", samples).whole(1..=limits::SAMPLES))
            .transpose()?;
        experiment.seed = self.seed.or(experiment.seed);
        experiment.record_decisions |= self.record_decisions;
        Ok(experiment)
    }

    /// The start of a new folder's name. It comes from the program, never from a user's text.
    pub(super) fn folder_name(&self) -> &'static str {
        match &self.source {
            Source::Tournament(_) => "tournament",
            Source::Experiment(name) => {
                experiment::SHIPPED.source(name).map_or("experiment", |(name, _)| name)
            }
            Source::Json(_) => "experiment",
        }
    }

    /// The command line that repeats the whole run.
    pub(super) fn command(&self, experiment: &Experiment) -> String {
        let unchanged = self.games.or(self.seed).is_none() && self.rules.is_none();
        if let Source::Json(json) = &self.source
            && (unchanged && self.set.is_empty())
            && let Ok(stored) = serde_json::from_str::<serde_json::Value>(json)
            && let Some(command) = stored["command"].as_str()
        {
            return text::inert(command);
        }
        let mut words: Vec<String> = match &self.source {
            Source::Tournament(_) => vec!["tournament".into()],
            Source::Experiment(name) => vec!["run".into(), name.clone()],
            Source::Json(_) => vec!["run".into(), crate::store::MANIFEST.into()],
        };
        let mut add = |name: &str, value: Option<String>| {
            words.extend(value.into_iter().flat_map(|value| [format!("--{name}"), value]))
        };
        if let Source::Tournament(bots) = &self.source {
            bots.iter().for_each(|bot| add("bot", Some(bot.clone())));
        }
        self.setting.iter().for_each(|(key, value)| add(key, Some(value.clone())));
        add("rules", self.rules.as_ref().map(|file| file.display().to_string()));
        self.set.iter().for_each(|(key, value)| add("set", Some(format!("{key}={value}"))));
        add("games", Some(experiment.games.to_string()));
        add("seed", experiment.seed.map(|seed| seed.to_string()));
        add("record", self.record_decisions.then(|| "decisions".into()));
        add("samples", self.sensitivity.map(|samples| samples.to_string()));
        words.extend(self.sensitivity.map(|_| "--sensitivity".into()));
        words.extend(self.sprt.map(|margin| format!("--sprt={margin}")));
        words.extend(self.allow_external.then(|| "--allow-external".into()));
        format!(
            "innsight {}",
            words.iter().map(|word| text::shell_word(word)).collect::<Vec<_>>().join(" ")
        )
    }
}
