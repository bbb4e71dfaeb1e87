//! `innsight bench`.

use serde_json::{Value as Json, json};

use super::examples;
use super::flags::{
    FormatFlag, MONITOR, RuleFlags, SeedFlag, TableFlags, ThreadsFlag, interrupt, whole,
};
use super::output;
use crate::catalog::Catalog;
use crate::experiment::Workers;
use crate::jobs::bench::{Bench, DEFAULT_ITERATIONS};
use crate::jobs::budget::measurement_sections;
use crate::report::{Document, terminal};
use crate::store::measurements_grid;
use crate::{Result, limits};

const COVERAGE: &str = "The figures after ± and in brackets are 95% intervals. Those of a speed cover only the repeats within this run: on a busy machine, another run can fall far outside them.";
const DEFAULT_GAMES: u64 = 40;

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
        let ((game, table), stop) = (self.table.resolve(catalog)?, interrupt());
        let (rules, workers) =
            (self.rules.over(game.ruleset()?)?, Workers::new(self.threads.get(), &stop)?);
        let bench = Bench {
            game: &*game,
            rules: &rules,
            table,
            seed: self.seed.seed.unwrap_or(1),
            workers: &workers,
            monitor: MONITOR,
        };
        let regret = self.regret.map(|positions| bench.regret(catalog, positions)).transpose()?;
        let iterations = self.iterations.unwrap_or(DEFAULT_ITERATIONS);
        let mut figures = bench.speed(iterations)?;
        let games = self.games.or(self.iterations.is_none().then_some(DEFAULT_GAMES));
        figures.extend(
            games
                .map(|games| bench.strength(catalog, games))
                .transpose()?
                .into_iter()
                .chain(regret)
                .flatten(),
        );

        let (grid, threads) = (measurements_grid(&figures), workers.pool.current_num_threads());
        let document = Document {
            title: game.about().into(),
            subtitle: COVERAGE.into(),
            sections: measurement_sections(&figures),
            ..Document::default()
        };
        output::choose(
            self.format.format,
            || terminal::text(&document),
            &grid,
            || {
                // Of several thread counts, the last is the one that was asked for.
                let last = |measure: &str| {
                    figures
                        .iter()
                        .rfind(|m| m.measure == measure)
                        .map_or(Json::Null, |m| (m.value.value.round() as u64).into())
                };
                let mut json =
                    json!({"game": game.name(), "iterations": iterations, "threads": threads});
                for measure in [
                    "iterations_per_second",
                    "playouts_per_second",
                    "state_bytes",
                    "bytes_per_node",
                    "tree_nodes",
                    "tree_bytes",
                ] {
                    json[measure] = last(measure);
                }
                json["intervals"] = COVERAGE.into();
                json["measurements"] = grid.to_json();
                json
            },
        )
    }
}
