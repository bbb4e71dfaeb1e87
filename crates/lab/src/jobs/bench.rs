//! Measures the search: speed, memory, thread scaling and strength by budget.

use std::time::{Duration, Instant};

use innsight_core::game::Table;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Error, Result};
use innsight_engine::erased::GameState;
use innsight_engine::search::{NODE_BYTES, Search, Settings};
use innsight_engine::session::Session;
use serde_json::json;

use super::Monitor;
use crate::catalog::{Catalog, Lab, ListedGame};
use crate::experiment::{Arena, Experiment, Schedule, Shard, Workers};
use crate::stats::{Interval, Moments};
use crate::store::Measurement;

pub const DEFAULT_ITERATIONS: u64 = 100_000;
/// Timings are repeated until there are this many and this much time has gone, or far more has.
const REPEATS: u64 = 5;
const MIN_TIME: Duration = Duration::from_millis(400);
const MAX_ENDGAMES: u64 = 300;
/// The iterations at which a search's strength and regret are measured.
pub(super) const BUDGETS: [u64; 3] = [10, 100, 1_000];

// Names in the `measure` column.
pub(super) const PLAYOUT_RATE: &str = "playouts_per_second";
pub(super) const ITERATION_RATE: &str = "iterations_per_second";
pub(super) const STATE_SIZE: &str = "state_bytes";
pub(super) const NODE_SIZE: &str = "bytes_per_node";

/// The geometric mean of timings, given their logarithms. A timing varies by a factor, and its
/// interval then never reaches zero.
fn geometric_mean(logs: &Moments) -> Interval {
    let Interval { value, low, high } = logs.interval();
    Interval { value: value.exp(), low: low.exp(), high: high.exp() }
}

/// The logarithm of the rate a second at which `count` things were done since `start`.
fn log_rate(count: u64, start: Instant) -> f64 {
    (count as f64 / start.elapsed().as_secs_f64()).ln()
}

pub struct Bench<'a> {
    pub game: &'a ListedGame,
    pub rules: &'a Ruleset,
    pub table: &'static Table,
    /// The specs of the bots whose regret is measured, in place of the usual ones.
    pub bots: &'a [String],
    pub allow_external: bool,
    pub seed: u64,
    pub workers: &'a Workers<'a>,
    pub monitor: Monitor,
}

impl Bench<'_> {
    pub(super) fn figure(
        &self,
        measure: &str,
        setting: Option<u64>,
        value: Interval,
    ) -> Measurement {
        Measurement { game: self.game.name().into(), measure: measure.into(), setting, value }
    }

    /// The first real choice of a game.
    fn opening(&self) -> Result<Box<dyn GameState>> {
        let table = self.game.table_for(self.rules, self.table.name, *self.table.seats.start())?;
        let mut session = Session::new(table.dealt(0, self.seed));
        session.play_forced();
        if session.legal().is_empty() {
            return Err(Error::input("under these rules the game has no decision to search"));
        }
        Ok(session.state().copy())
    }

    /// Plain UCT and bare playouts from the opening, taking turns so that both meet the same machine.
    pub fn speed(&self, iterations: u64) -> Result<Vec<Measurement>> {
        let opening = self.opening()?;
        let most = self.workers.pool.current_num_threads();
        let mut threads: Vec<usize> =
            std::iter::successors(Some(1), |n| Some(2 * n)).take_while(|&n| n < most).collect();
        threads.push(most);
        let mut playouts = Moments::default();
        let mut searches = vec![Moments::default(); threads.len()];
        let mut tree_nodes = 0;
        let mut tree_bytes = 0;
        let started = Instant::now();
        while playouts.count() < 2
            || started.elapsed() < MIN_TIME
            || (playouts.count() < REPEATS && started.elapsed() < 10 * MIN_TIME)
        {
            let seed = self.seed.wrapping_add(playouts.count());
            let count = iterations.min(DEFAULT_ITERATIONS);
            let clock = Instant::now();
            std::hint::black_box(opening.tools().play_out(count, seed));
            playouts.add(log_rate(count, clock));
            for (&threads, rates) in threads.iter().zip(&mut searches) {
                let mut search = Search::new(Settings { threads, ..Settings::uct(iterations) });
                let clock = Instant::now();
                let outcome = opening.tools().search(&mut search, seed, self.workers.stop);
                rates.add(log_rate(outcome.iterations, clock));
                tree_nodes = outcome.nodes;
                tree_bytes = outcome.bytes;
            }
            self.workers.check_stop()?;
        }
        let mut figures = vec![self.figure(PLAYOUT_RATE, Some(1), geometric_mean(&playouts))];
        for (&threads, rates) in threads.iter().zip(&searches) {
            figures.push(self.figure(ITERATION_RATE, Some(threads as u64), geometric_mean(rates)));
        }
        for (measure, size) in [
            (STATE_SIZE, opening.tools().state_bytes()),
            (NODE_SIZE, NODE_BYTES),
            ("tree_nodes", tree_nodes),
            ("tree_bytes", tree_bytes),
        ] {
            figures.push(self.figure(measure, None, Interval::around(size as f64, 0.0)));
        }
        Ok(figures)
    }

    /// Plain UCT at growing budgets against `greedy`: its win rate or, alone, its score.
    pub fn strength(&self, catalog: &Catalog, games: u64) -> Result<Vec<Measurement>> {
        let file = json!({
            "game": self.game.name(), "table": self.table.name, "games": games, "seed": self.seed,
            "bots": ["uct"], "field": "greedy", "sweep": {"bot.iterations": BUDGETS},
        });
        let experiment = Experiment {
            rules: self.rules.clone(),
            ..Experiment::read(catalog, &Entry::from_json(&file, "bench", ""), "bench")?
        };
        let bar = self.monitor.bar(Schedule::size(&experiment, Shard::WHOLE), "games");
        let findings = Arena::new(&experiment)?.findings(self.workers, &bar)?;
        for (arm, budget) in findings.arms.iter().zip(BUDGETS) {
            let place = format!("at {}", innsight_core::text::counted(budget, "iteration"));
            arm.incidents.warnings(&place).iter().for_each(|warning| self.monitor.say(warning));
        }
        let figures =
            findings.arms.iter().zip(BUDGETS).map(|(arm, budget)| match arm.layout.seats {
                1 => self.figure("mean_score", Some(budget), arm.bots[0].score),
                _ => self.figure("win_rate_against_greedy", Some(budget), arm.bots[0].win),
            });
        Ok(figures.collect())
    }
}

/// What the page of a search study shows beside its games: every game's speed, and the regret.
pub(super) fn for_study(lab: &Lab<'_>, experiment: &Experiment) -> Result<Vec<Measurement>> {
    let Lab { catalog, workers, monitor, .. } = *lab;
    let mut figures = Vec::new();
    for game in catalog.games() {
        let is_own = game.name() == experiment.game.name();
        let rules = if is_own { experiment.rules.clone() } else { game.ruleset()? };
        let seed = experiment.seed.unwrap_or(0);
        let table = game.table(None)?;
        let bench = Bench {
            game,
            rules: &rules,
            table,
            bots: &[],
            allow_external: false,
            seed,
            workers,
            monitor,
        };
        figures.extend(bench.speed(DEFAULT_ITERATIONS / 5)?);
        if is_own && game.endgame_bot.is_some() {
            figures.extend(bench.regret(experiment.games.div_ceil(2).min(MAX_ENDGAMES), None)?);
        }
    }
    Ok(figures)
}
