//! What a user asks of a run.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indicatif::ProgressBar;

use crate::experiment::Shard;

#[derive(Debug, Clone)]
pub(super) enum Source {
    Experiment(String),
    Tournament(Vec<String>),
    /// The JSON of an experiment file.
    Definition(String),
    /// The text of a `run.json`.
    Json(String),
}

impl Default for Source {
    fn default() -> Self {
        Self::Tournament(Vec::new())
    }
}

/// An experiment or a tournament to run. Each method stands for the flag of the same name.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Run {
    pub(super) source: Source,
    pub(super) game: Option<String>,
    pub(super) table: Option<String>,
    pub(super) seats: Option<usize>,
    pub(super) field: Option<String>,
    /// Each as `KEY=VALUES`.
    pub(super) sweep: Vec<String>,
    pub(super) positions: Option<PathBuf>,
    pub(super) games: Option<u64>,
    pub(super) seed: Option<u64>,
    pub(super) rules: Option<PathBuf>,
    pub(super) set: Vec<(String, String)>,
    pub(super) rulesets: Option<String>,
    pub(super) shard: Option<Shard>,
    pub(super) sprt: Option<f64>,
    pub(super) record_decisions: bool,
    pub(super) no_moves: bool,
    pub(super) no_fit: bool,
    pub(super) allow_external: bool,
    pub(super) sensitivity: Option<u64>,
    pub(super) threads: Option<usize>,
    pub(super) out: Option<PathBuf>,
    pub(super) force: bool,
    pub(super) verbose: bool,
    pub(super) progress: Option<ProgressBar>,
    pub(super) stop: Arc<AtomicBool>,
}

impl Run {
    fn new(source: Source) -> Self {
        Self { source, ..Self::default() }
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

    /// An experiment as a JSON object with the keys of an experiment file.
    pub fn definition(json: impl Into<String>) -> Self {
        Self::new(Source::Definition(json.into()))
    }

    /// A tournament's game. The default is the catalog's first.
    pub fn game(self, name: &str) -> Self {
        Self { game: Some(name.into()), ..self }
    }

    /// A tournament's table. The default is the game's first.
    pub fn table(self, name: &str) -> Self {
        Self { table: Some(name.into()), ..self }
    }

    /// The seats at every table that has a choice. A tournament's default is one for each bot, if
    /// the table allows it.
    pub fn seats(self, seats: usize) -> Self {
        Self { seats: Some(seats), ..self }
    }

    /// A bot for all the other seats of a tournament. Each of its bots then plays against this one.
    pub fn field(self, spec: &str) -> Self {
        Self { field: Some(spec.into()), ..self }
    }

    /// Plays a tournament with each of the `values` of a rule, or of a parameter as `bot.NAME`:
    /// `"4,5,6"`, or `"4..9"` for the whole numbers from 4 to 9. Several sweeps are multiplied out.
    pub fn sweep(mut self, key: &str, values: impl ToString) -> Self {
        self.sweep.push(format!("{key}={}", values.to_string()));
        self
    }

    /// Starts a tournament's games from a position file, or from each in a folder in turn. The game,
    /// the table and the seats are then those of the positions.
    pub fn positions(self, path: impl Into<PathBuf>) -> Self {
        Self { positions: Some(path.into()), ..self }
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

    /// Spreads the deals over so many plausible rulesets or, with `"given"`, keeps to the rules as
    /// given.
    pub fn rulesets(self, count: impl ToString) -> Self {
        Self { rulesets: Some(count.to_string()), ..self }
    }

    /// Plays only part `index` of `count`, counted from 1. [`merge`](crate::jobs::merge) joins the parts.
    pub fn shard(self, index: u64, count: u64) -> Self {
        Self { shard: Some(Shard { index, count }), ..self }
    }

    /// Stops as soon as a sequential test (SPRT) has decided whether one of two bots is ahead by `margin`
    /// in win rate.
    pub fn sprt(self, margin: f64) -> Self {
        Self { sprt: Some(margin), ..self }
    }

    /// Whether to write `decisions.csv`.
    pub fn record_decisions(self, record_decisions: bool) -> Self {
        Self { record_decisions, ..self }
    }

    /// Whether to leave out `moves.txt`. A replay then has to play the bots again.
    pub fn no_moves(self, no_moves: bool) -> Self {
        Self { no_moves, ..self }
    }

    /// Whether `expert` plays by the shipped network even under rules that lie outside its training.
    pub fn no_fit(self, no_fit: bool) -> Self {
        Self { no_fit, ..self }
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

    /// A bar that counts the games, in place of the one on standard error.
    pub fn progress(self, bar: ProgressBar) -> Self {
        Self { progress: Some(bar), ..self }
    }

    /// A flag that interrupts the run when it is set.
    pub fn stop_with(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }
}
