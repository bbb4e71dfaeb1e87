//! `innsight run` and `innsight tournament`.

use std::path::PathBuf;

use innsight_core::input::Entry;
use innsight_core::{Result, limits};
use innsight_lab::catalog::Catalog;
use innsight_lab::experiment::{Shard, read_sprt_margin};
use innsight_lab::jobs::Run;

use super::flags::{FitFlag, FormatFlag, RuleFlags, SeedFlag, TableFlags, ThreadsFlag, whole};
use super::signals::interrupt;
use super::{examples, output};

/// Run an experiment and print its answer
#[derive(clap::Args)]
#[command(after_help = examples::RUN)]
pub(super) struct RunArgs {
    /// A shipped experiment, an experiment file, or the run.json of an earlier run
    #[arg(default_value = crate::catalog::MAIN_QUESTION)]
    experiment: String,
    /// Players at every table that has a choice [default: the experiment's]
    #[arg(long, value_name = "N", value_parser = whole(1..=100), allow_hyphen_values = true)]
    seats: Option<u64>,
    /// Spread the deals over N plausible rulesets, or keep to the rules as given [default: the experiment's]
    #[arg(long, value_name = "N|given", allow_hyphen_values = true)]
    rulesets: Option<String>,
    #[command(flatten)]
    common: Common,
}

/// Play bots against each other, in every seating of the same deals
#[derive(clap::Args)]
#[command(after_help = examples::TOURNAMENT)]
pub(super) struct TournamentArgs {
    /// NAME, NAME:key=value,key=value, or a bot file; repeat for each bot
    #[arg(long, value_name = "SPEC", required = true)]
    bot: Vec<String>,
    #[command(flatten)]
    table: TableFlags,
    /// Seats at the table [default: one for each bot if they fit, or else the fewest]
    #[arg(long, value_name = "N", value_parser = whole(1..=100), allow_hyphen_values = true)]
    seats: Option<u64>,
    /// A bot for all the other seats; each --bot then plays against it
    #[arg(long, value_name = "SPEC")]
    field: Option<String>,
    /// Play with each value of a rule, or of a parameter as bot.NAME: KEY=4,5,6 or KEY=4..9; repeat for more
    #[arg(long, value_name = "KEY=VALUES")]
    sweep: Vec<String>,
    /// Start the games from a position file, or from each in a folder in turn
    #[arg(long, value_name = "FILE|DIR")]
    positions: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// Games in each arm, rounded up to whole seat rotations [default: the experiment's, or 1000]
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::GAMES), allow_hyphen_values = true)]
    games: Option<u64>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// The results folder; the same run resumes there [default: a new one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the run in that folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
    /// Play part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Stop as soon as a sequential test (SPRT) of two bots decides; MARGIN is the smallest edge over a 50% win rate that matters [default: 0.05]
    #[arg(long, value_name = "MARGIN", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    sprt: Option<String>,
    /// Play the rules as given, and then repeat the comparisons across the range of each unknown rule
    #[arg(long)]
    sensitivity: bool,
    /// How many random rulesets --sensitivity tries, with all unknown rules varied at once
    #[arg(long, value_name = "N", default_value = "100", requires = "sensitivity", value_parser = whole(1..=limits::SAMPLES), allow_hyphen_values = true)]
    samples: u64,
    /// Also write decisions.csv, with one row for each decision
    #[arg(long, value_name = "WHAT", value_parser = ["decisions"], ignore_case = true)]
    record: Option<String>,
    /// Leave out moves.txt, from which `replay` reads a game
    #[arg(long)]
    no_moves: bool,
    #[command(flatten)]
    fit: FitFlag,
    /// Let a file start the programs that it names as external bots
    #[arg(long)]
    allow_external: bool,
    #[command(flatten)]
    format: FormatFlag,
}

/// Applies `set` to `run` if there is a `value`.
pub(super) fn set_if<T>(run: Run, value: Option<T>, set: impl FnOnce(Run, T) -> Run) -> Run {
    match value {
        Some(value) => set(run, value),
        None => run,
    }
}

impl Common {
    fn play(self, run: Run, catalog: &Catalog) -> Result<()> {
        let mut run = self.rules.applied_to(run)?;
        run = set_if(run, self.games, Run::games);
        run = set_if(run, self.seed.seed, Run::seed);
        run = set_if(run, self.threads.get(), Run::threads);
        run = set_if(run, self.out, Run::out);
        run = set_if(run, self.sensitivity.then_some(self.samples), Run::sensitivity);
        if let Some(margin) = Entry::of_option("sprt", self.sprt) {
            run = set_if(run, read_sprt_margin(&margin)?, Run::sprt);
        }
        if let Some(shard) = Entry::of_option("shard", self.shard) {
            let Shard { index, count } = Shard::read(&shard)?;
            run = run.shard(index, count);
        }
        run = run
            .force(self.force)
            .record_decisions(self.record.is_some())
            .no_moves(self.no_moves)
            .no_fit(self.fit.no_fit)
            .allow_external(self.allow_external)
            .verbose(true)
            .stop_with(interrupt());
        output::results(&run.play(catalog)?, self.format.format)
    }
}

impl RunArgs {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let run = set_if(Run::experiment(self.experiment), self.rulesets, Run::rulesets);
        self.common.play(set_if(run, self.seats.map(|seats| seats as usize), Run::seats), catalog)
    }
}

impl TournamentArgs {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let run = set_if(Run::tournament(self.bot), self.table.game.as_deref(), Run::game);
        let run = set_if(run, self.table.table.as_deref(), Run::table);
        let run = set_if(run, self.positions, Run::positions);
        let mut run = set_if(run, self.field.as_deref(), Run::field);
        for sweep in &self.sweep {
            let (key, values) = Entry::assignment("--sweep", sweep)?;
            run = run.sweep(&key, values);
        }
        self.common.play(set_if(run, self.seats.map(|seats| seats as usize), Run::seats), catalog)
    }
}
