//! Measures the search: speed, memory, thread scaling and strength against budget.

use std::time::{Duration, Instant};

use serde_json::json;

use super::Monitor;
use super::play_games::in_memory;
use crate::catalog::{Catalog, Lab};
use crate::experiment::Experiment;
use crate::experiment::{Schedule, Shard, Workers};
use crate::input::Entry;
use crate::registry::{GameKind, GameState};
use crate::rules::Ruleset;
use crate::search::{Budget, NODE_BYTES, Search, Settings};
use crate::session::Session;
use crate::stats::{Interval, Moments};
use crate::store::Measurement;
use crate::{Error, Result};

pub(crate) const DEFAULT_ITERATIONS: u64 = 100_000;
/// Timings are repeated until there are this many and this much time has gone, or far more has.
const REPEATS: u64 = 5;
const LEAST_TIME: Duration = Duration::from_millis(400);
const MOST_ENDGAMES: u64 = 300;
const LADDER: [u64; 3] = [10, 100, 1_000];

/// The geometric mean of timings, given their logarithms. A timing varies by a factor, and its
/// interval then never reaches zero.
pub(super) fn geometric(logs: &Moments) -> Interval {
    let Interval { value, low, high } = logs.interval();
    Interval { value: value.exp(), low: low.exp(), high: high.exp() }
}

pub(crate) struct Bench<'a> {
    pub(crate) game: &'a (dyn GameKind + 'static),
    pub(crate) rules: &'a Ruleset,
    pub(crate) table: &'static crate::game::Table,
    pub(crate) seed: u64,
    pub(crate) workers: &'a Workers<'a>,
    pub(crate) monitor: Monitor,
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
    pub(crate) fn speed(&self, iterations: u64) -> Result<Vec<Measurement>> {
        let opening = self.opening()?;
        let most = self.workers.pool.current_num_threads();
        let mut threads: Vec<usize> =
            std::iter::successors(Some(1), |n| Some(2 * n)).take_while(|&n| n < most).collect();
        threads.push(most);
        let log_rate =
            |count: u64, clock: Instant| (count as f64 / clock.elapsed().as_secs_f64()).ln();
        let mut playouts = Moments::default();
        let mut searches = vec![Moments::default(); threads.len()];
        let mut tree_nodes = 0;
        let mut tree_bytes = 0;
        let started = Instant::now();
        while playouts.count() < 2
            || started.elapsed() < LEAST_TIME
            || (playouts.count() < REPEATS && started.elapsed() < 10 * LEAST_TIME)
        {
            let seed = self.seed.wrapping_add(playouts.count());
            let count = iterations.min(DEFAULT_ITERATIONS);
            let clock = Instant::now();
            std::hint::black_box(opening.play_out(count, seed));
            playouts.add(log_rate(count, clock));
            for (&threads, rates) in threads.iter().zip(&mut searches) {
                let mut search = Search::new(Settings {
                    threads,
                    ..Settings::plain(Budget::Iterations(iterations))
                });
                let clock = Instant::now();
                let outcome = opening.search(&mut search, seed, self.workers.stop);
                rates.add(log_rate(outcome.iterations, clock));
                tree_nodes = outcome.nodes;
                tree_bytes = outcome.bytes;
            }
            if self.workers.is_stopped() {
                return Err(Error::Interrupted("interrupted".into()));
            }
        }
        let mut figures = vec![self.figure("playouts_per_second", Some(1), geometric(&playouts))];
        for (&threads, rates) in threads.iter().zip(&searches) {
            figures.push(self.figure(
                "iterations_per_second",
                Some(threads as u64),
                geometric(rates),
            ));
        }
        let sizes = [
            ("state_bytes", opening.state_bytes()),
            ("bytes_per_node", NODE_BYTES),
            ("tree_nodes", tree_nodes),
            ("tree_bytes", tree_bytes),
        ];
        figures.extend(
            sizes.map(|(measure, size)| {
                self.figure(measure, None, Interval::around(size as f64, 0.0))
            }),
        );
        Ok(figures)
    }

    /// Plain UCT at growing budgets against `greedy`: its win rate or, alone, its score.
    pub(crate) fn strength(&self, catalog: &Catalog, games: u64) -> Result<Vec<Measurement>> {
        let file = json!({
            "game": self.game.name(), "table": self.table.name, "games": games, "seed": self.seed,
            "bots": ["uct"], "field": "greedy", "sweep": {"bot.iterations": LADDER},
        });
        let experiment = Experiment {
            rules: self.rules.clone(),
            ..Experiment::read(&catalog.registry, &Entry::from_json(&file, "bench", ""), "bench")?
        };
        let bar = self.monitor.bar(Schedule::size(&experiment, Shard::WHOLE), "games");
        let findings = in_memory(&experiment, self.workers, &bar)?;
        let figure = |(arm, iterations): (&crate::experiment::findings::ArmFindings, u64)| match arm
            .layout
            .seats
        {
            1 => self.figure("mean_score", Some(iterations), arm.bots[0].score),
            _ => self.figure("win_rate_against_greedy", Some(iterations), arm.bots[0].win),
        };
        Ok(findings.arms.iter().zip(LADDER).map(figure).collect())
    }

    /// The score that the search gives away in `positions` hard, solved endgames.
    pub(crate) fn regret(&self, catalog: &Catalog, positions: u64) -> Result<Vec<Measurement>> {
        let name = self.game.name();
        let measure =
            catalog.extras_of(name).and_then(|extras| extras.regret).ok_or_else(|| {
                Error::input(format!("--regret needs solved endgames, and {name} has none"))
            })?;
        let lab = Lab { catalog, workers: self.workers, monitor: self.monitor };
        measure(&lab, self.rules, self.seed, positions)
    }
}

/// What the page of a search study shows beside its games: every game's speed, and the regret.
pub(super) fn for_study(lab: &Lab<'_>, experiment: &Experiment) -> Result<Vec<Measurement>> {
    let Lab { catalog, workers, monitor, .. } = *lab;
    let mut figures = Vec::new();
    for game in catalog.registry.games() {
        let is_own = game.name() == experiment.game.name();
        let rules = if is_own { experiment.rules.clone() } else { game.ruleset()? };
        let seed = experiment.seed.unwrap_or(0);
        let bench = Bench {
            game: &**game,
            rules: &rules,
            table: game.table(None)?,
            seed,
            workers,
            monitor,
        };
        figures.extend(bench.speed(DEFAULT_ITERATIONS / 5)?);
        if is_own && catalog.extras_of(game.name()).is_some_and(|extras| extras.regret.is_some()) {
            figures.extend(bench.regret(catalog, experiment.games.div_ceil(2).min(MOST_ENDGAMES))?);
        }
    }
    Ok(figures)
}
