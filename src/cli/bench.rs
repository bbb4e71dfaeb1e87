//! `innsight bench`.

use innsight_core::{Result, limits};
use innsight_lab::catalog::Catalog;
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::bench::{Bench, DEFAULT_ITERATIONS};
use innsight_lab::jobs::budget::measurement_sections;
use innsight_lab::report::{Document, terminal};
use innsight_lab::store::measurements_grid;
use serde_json::json;

use super::flags::{FormatFlag, MONITOR, RuleFlags, SeedFlag, TableFlags, ThreadsFlag, whole};
use super::signals::interrupt;
use super::{examples, output};

const COVERAGE: &str = "The figures after ± and in brackets are 95% intervals. Those of a speed cover only the repeats within this run: on a busy machine, another run can fall far outside them.";
const DEFAULT_GAMES: u64 = 40;
/// The measures that have keys of their own in the JSON.
const HEADLINE: [&str; 6] = [
    "iterations_per_second",
    "playouts_per_second",
    "state_bytes",
    "bytes_per_node",
    "tree_nodes",
    "tree_bytes",
];

/// Measure the speed and the strength of the search
#[derive(clap::Args)]
#[command(after_help = examples::BENCH)]
pub(super) struct Args {
    #[command(flatten)]
    table: TableFlags,
    /// Iterations in each timed search; given alone, only speed is measured [default: 100000]
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::ITERATIONS), allow_hyphen_values = true)]
    iterations: Option<u64>,
    /// Games against greedy at each of three budgets [default: 40]
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::GAMES), allow_hyphen_values = true)]
    games: Option<u64>,
    /// Also measure the score lost in this many hard, solved endgames
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::SAMPLES), allow_hyphen_values = true)]
    regret: Option<u64>,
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
        let (game, table) = self.table.resolve(catalog)?;
        let rules = self.rules.over(game.ruleset()?)?;
        let stop = interrupt();
        let workers = Workers::new(self.threads.get(), &stop)?;
        let bench = Bench {
            game: &game,
            rules: &rules,
            table,
            seed: self.seed.seed.unwrap_or(1),
            workers: &workers,
            monitor: MONITOR,
        };
        let regret = self.regret.map(|positions| bench.regret(positions)).transpose()?;
        let iterations = self.iterations.unwrap_or(DEFAULT_ITERATIONS);
        let mut figures = bench.speed(iterations)?;
        if let Some(games) = self.games.or(self.iterations.is_none().then_some(DEFAULT_GAMES)) {
            figures.extend(bench.strength(catalog, games)?);
        }
        figures.extend(regret.unwrap_or_default());

        let grid = measurements_grid(&figures);
        let document = Document {
            title: game.about().into(),
            subtitle: COVERAGE.into(),
            sections: measurement_sections(&figures),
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
