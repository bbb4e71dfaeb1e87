//! `innsight bench`.

use std::path::PathBuf;

use innsight_core::{Error, Result, limits, text};
use innsight_lab::catalog::Catalog;
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::Run;
use innsight_lab::jobs::bench::{Bench, DEFAULT_ITERATIONS};
use innsight_lab::jobs::budget::measurement_sections;
use innsight_lab::jobs::regret::HardSet;
use innsight_lab::report::{Document, terminal};
use innsight_lab::store::{self, Measurement, measurements_grid};
use serde_json::json;

use super::flags::{
    FitFlag, FormatFlag, MONITOR, RuleFlags, SeedFlag, TableFlags, ThreadsFlag, whole,
};
use super::run::set_if;
use super::signals::interrupt;
use super::{examples, output};

const COVERAGE: &str = "The figures after ± and in brackets are 95% intervals. Those of a speed cover only the repeats within this run: on a busy machine, another run can fall far outside them.";
const DEFAULT_GAMES: u64 = 40;
const DEFAULT_SEED: u64 = 1;
/// The measures that have keys of their own in the JSON.
const HEADLINE: [&str; 6] = [
    "iterations_per_second",
    "playouts_per_second",
    "state_bytes",
    "bytes_per_node",
    "tree_nodes",
    "tree_bytes",
];

/// Rate any bots against their time, or measure the speed of the search
#[derive(clap::Args)]
#[command(after_help = examples::BENCH)]
pub(super) struct Args {
    /// A bot to rate, as in `tournament`; repeat for each. Without any, plain UCT is measured
    #[arg(long, value_name = "SPEC", conflicts_with_all = ["iterations", "find_hard"])]
    bot: Vec<String>,
    #[command(flatten)]
    table: TableFlags,
    /// Games for each bot, on average [default: 200]; without --bot, against greedy at each of three budgets [default: 40]
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::GAMES), allow_hyphen_values = true)]
    games: Option<u64>,
    /// In place of --games: play until every rating is within so many Elo
    #[arg(long, value_name = "ELO", requires = "bot", conflicts_with = "games", value_parser = whole(1..=1000), allow_hyphen_values = true)]
    precision: Option<u64>,
    /// Start the bots' games from a position file, or from each in a folder in turn
    #[arg(long, value_name = "FILE|DIR", requires = "bot")]
    positions: Option<PathBuf>,
    /// A new folder for the bots' chart and tables [default: one under runs/]
    #[arg(long, value_name = "DIR", requires = "bot")]
    out: Option<PathBuf>,
    /// Iterations in each timed search; given alone, only speed is measured [default: 100000]
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::ITERATIONS), allow_hyphen_values = true)]
    iterations: Option<u64>,
    /// Measure the score lost in up to so many hard endgames, and as many middle-game positions; with --bot, in place of the ratings
    #[arg(long, value_name = "N", conflicts_with_all = ["precision", "positions", "out"], value_parser = whole(1..=limits::SAMPLES), allow_hyphen_values = true)]
    regret: Option<u64>,
    /// Middle-game positions of your own for --regret, from --find-hard
    #[arg(long, value_name = "FILE", requires = "regret")]
    hard: Option<PathBuf>,
    /// Print so many hard middle-game positions as JSON, with each move's loss
    #[arg(long, value_name = "N", conflicts_with_all = ["games", "iterations", "regret"], value_parser = whole(1..=limits::HARD_POSITIONS), allow_hyphen_values = true)]
    find_hard: Option<u64>,
    /// Games to the end for each move of --find-hard
    #[arg(long, value_name = "N", default_value = "1000", requires = "find_hard", value_parser = whole(2..=limits::PLAYOUTS), allow_hyphen_values = true)]
    playouts: u64,
    #[command(flatten)]
    fit: FitFlag,
    /// Let a bot file start the program that it names
    #[arg(long)]
    allow_external: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        if !self.bot.is_empty() && self.regret.is_none() {
            return self.rate(catalog);
        }
        if !self.bot.is_empty() && self.games.is_some() {
            return Err(Error::input("with --regret the bots play no games; leave out --games"));
        }
        let (game, table) = self.table.resolve(catalog)?;
        let rules = self.rules.over(game.ruleset()?)?;
        let stop = interrupt();
        let workers = Workers::new(self.threads.get(), &stop)?;
        let bench = Bench {
            game: &game,
            rules: &rules,
            table,
            bots: &self.bot,
            allow_external: self.allow_external,
            seed: self.seed.seed.unwrap_or(DEFAULT_SEED),
            workers: &workers,
            monitor: MONITOR,
        };
        if let Some(count) = self.find_hard {
            return output::print(&bench.find_hard(count, self.playouts)?);
        }
        let own = self.hard.as_ref().map(|path| HardSet::open(path, &game, &rules)).transpose()?;
        let regret = self.regret.map(|positions| bench.regret(positions, own)).transpose()?;
        let mut figures = Vec::new();
        if self.bot.is_empty() {
            figures.extend(bench.speed(self.iterations.unwrap_or(DEFAULT_ITERATIONS))?);
            if let Some(games) = self.games.or(self.iterations.is_none().then_some(DEFAULT_GAMES)) {
                figures.extend(bench.strength(catalog, games)?);
            }
        }
        figures.extend(regret.unwrap_or_default());
        self.show(&bench, &figures)
    }

    fn rate(self, catalog: &Catalog) -> Result<()> {
        let run = Run::tournament(self.bot).seed(self.seed.seed.unwrap_or(DEFAULT_SEED));
        let mut run = self.rules.applied_to(run)?;
        run = set_if(run, self.table.game.as_deref(), Run::game);
        run = set_if(run, self.table.table.as_deref(), Run::table);
        run = set_if(run, self.positions, Run::positions);
        run = set_if(run, self.games, Run::games);
        run = set_if(run, self.threads.get(), Run::threads);
        run = set_if(run, self.out, Run::out);
        run = run.no_fit(self.fit.no_fit).allow_external(self.allow_external);
        let precision = self.precision.map(|elo| elo as f64);
        let curve = run.verbose(true).stop_with(interrupt()).curve(catalog, precision)?;

        let document = &curve.document;
        let json = || {
            json!({
                "folder": curve.folder.to_string_lossy(),
                "answer": document.answer,
                "warnings": document.warnings,
                "curve": curve.points.to_json(),
                "pairings": curve.pairings.to_json(),
            })
        };
        output::choose(self.format.format, || terminal::text(document), &curve.points, json)?;
        output::warn_beside_csv(self.format.format, &document.warnings);
        let page = curve.folder.join(store::PAGE);
        MONITOR.say(format!("\nThe page with the chart: {}", text::inert(&page.to_string_lossy())));
        Ok(())
    }

    fn show(&self, bench: &Bench<'_>, figures: &[Measurement]) -> Result<()> {
        let Bench { game, workers, .. } = bench;
        let iterations = self.iterations.unwrap_or(DEFAULT_ITERATIONS);
        let grid = measurements_grid(figures);
        let document = Document {
            title: game.about().into(),
            subtitle: COVERAGE.into(),
            sections: measurement_sections(figures),
            ..Document::default()
        };
        let threads = workers.pool.current_num_threads();
        let mut json = json!({"game": game.name(), "iterations": iterations, "threads": threads});
        for measure in HEADLINE {
            // Of several thread counts, the last is the one that was asked for.
            let last = figures.iter().rfind(|figure| figure.measure == measure);
            json[measure] = json!(last.map(|figure| figure.value.value.round() as u64));
        }
        json["intervals"] = COVERAGE.into();
        json["measurements"] = grid.to_json();
        output::choose(self.format.format, || terminal::text(&document), &grid, || json)
    }
}
