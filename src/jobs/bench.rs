//! Measures the search: speed, memory, thread scaling and strength against budget.

use std::time::{Duration, Instant};

use serde_json::json;

use super::Monitor;
use super::play_games::in_memory;
use crate::catalog::{Catalog, Lab};
use crate::experiment::Experiment;
use crate::experiment::{Schedule, Shard, Workers};
use crate::game::Moves;
use crate::input::Entry;
use crate::registry::{GameKind, GameState};
use crate::rules::Ruleset;
use crate::search::{Budget, NODE_BYTES, Search, Settings};
use crate::stats::{Interval, Moments};
use crate::store::Measurement;
use crate::{Error, Result};

pub(crate) const DEFAULT_ITERATIONS: u64 = 100_000;
/// Timings are repeated until there are this many and this much time has gone, or far more has.
const REPEATS: u64 = 5;
const LEAST_TIME: Duration = Duration::from_millis(400);
const LADDER: [u64; 3] = [10, 100, 1_000];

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
        let mut board = self
            .game
            .table_for(self.rules, self.table.name, *self.table.seats.start())?
            .dealt(0, self.seed);
        let mut moves = Moves::new();
        loop {
            board.moves(&mut moves);
            match moves[..] {
                [] => {
                    return Err(Error::input(
                        "under these rules the game has no decision to search",
                    ));
                }
                [only] => board.play(only),
                _ => return Ok(board),
            }
        }
    }

    /// Plain UCT and bare playouts from the opening, taking turns so that both meet the same machine.
    pub(crate) fn speed(&self, iterations: u64) -> Result<Vec<Measurement>> {
        let (board, most) = (self.opening()?, self.workers.pool.current_num_threads());
        let mut threads: Vec<usize> =
            std::iter::successors(Some(1), |n| Some(2 * n)).take_while(|&n| n < most).collect();
        threads.push(most);
        let (mut playouts, mut searches) =
            (Moments::default(), vec![Moments::default(); threads.len()]);
        let (started, mut tree) = (Instant::now(), (0, 0));
        while playouts.count() < 2
            || started.elapsed() < LEAST_TIME
            || (playouts.count() < REPEATS && started.elapsed() < 10 * LEAST_TIME)
        {
            let (seed, clock) = (self.seed.wrapping_add(playouts.count()), Instant::now());
            let count = iterations.min(DEFAULT_ITERATIONS);
            std::hint::black_box(board.play_out(count, seed));
            playouts.add(count as f64 / clock.elapsed().as_secs_f64());
            for (&threads, rate) in threads.iter().zip(&mut searches) {
                let mut search = Search::new(Settings {
                    threads,
                    ..Settings::plain(Budget::Iterations(iterations))
                });
                let clock = Instant::now();
                let outcome = board.search(&mut search, seed, self.workers.stop);
                rate.add(outcome.iterations as f64 / clock.elapsed().as_secs_f64());
                tree = (outcome.nodes, outcome.bytes);
            }
            if self.workers.is_stopped() {
                return Err(Error::Interrupted("interrupted".into()));
            }
        }
        let exact =
            |measure, value: usize| self.figure(measure, None, Interval::around(value as f64, 0.0));
        let rate = |moments: &Moments| moments.interval().clamped(0.0, f64::INFINITY);
        let mut figures = vec![self.figure("playouts_per_second", Some(1), rate(&playouts))];
        figures.extend(threads.iter().zip(&searches).map(|(&n, moments)| {
            self.figure("iterations_per_second", Some(n as u64), rate(moments))
        }));
        figures.extend([
            exact("state_bytes", board.state_bytes()),
            exact("bytes_per_node", NODE_BYTES),
        ]);
        figures.extend([exact("tree_nodes", tree.0), exact("tree_bytes", tree.1)]);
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

    /// The score that the search gives away in `positions` solved endgames.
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
pub(super) fn for_study(
    catalog: &Catalog,
    experiment: &Experiment,
    workers: &Workers<'_>,
    monitor: Monitor,
) -> Result<Vec<Measurement>> {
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
            figures.extend(bench.regret(catalog, experiment.games.min(300))?);
        }
    }
    Ok(figures)
}
