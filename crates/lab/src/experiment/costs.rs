//! What each bot's decisions cost: processor time, iterations and evaluations.

use std::collections::BTreeMap;

use innsight_core::game::derive_seed;
use innsight_engine::cost::Spent;
use serde::{Deserialize, Serialize};

use super::{Experiment, SeatResult};
use crate::grid::{Grid, number, row};
use crate::stats::{Interval, t95};

/// Reading the clock takes as long as a quick bot's decision. So after the first deals of an arm,
/// only a sample of them is clocked.
const ALL_CLOCKED: u64 = 64;
const CLOCKED_ONE_IN: u64 = 32;

pub(super) fn is_clocked(deal: u64) -> bool {
    deal < ALL_CLOCKED || derive_seed(0, deal).is_multiple_of(CLOCKED_ONE_IN)
}

/// What one seat spent in one game.
#[derive(Debug, Clone, Copy, Default)]
pub struct SeatCost {
    pub(super) decisions: u64,
    pub(super) spent: Spent,
}

/// Sums over a bot's seats in the games that were clocked.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Cost {
    games: f64,
    decisions: f64,
    seconds: f64,
    iterations: f64,
    evaluations: f64,
    /// Of a game's seconds squared, its seconds times its decisions, and its decisions squared.
    products: [f64; 3],
}

impl Cost {
    pub fn add(&mut self, SeatCost { decisions, spent }: SeatCost) {
        let (decisions, seconds) = (decisions as f64, spent.time.as_secs_f64());
        self.absorb(&Self {
            games: 1.0,
            decisions,
            seconds,
            iterations: spent.iterations as f64,
            evaluations: spent.evaluations as f64,
            products: [seconds * seconds, seconds * decisions, decisions * decisions],
        });
    }

    fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.decisions += other.decisions;
        self.seconds += other.seconds;
        self.iterations += other.iterations;
        self.evaluations += other.evaluations;
        self.products = std::array::from_fn(|i| self.products[i] + other.products[i]);
    }

    /// The mean time of a decision. Its interval is that of a ratio by the delta method, with the
    /// game as the unit, and on a logarithmic scale so that it never reaches zero.
    pub fn seconds_per_move(&self) -> Interval {
        let value = self.seconds / self.decisions.max(1.0);
        if self.games < 2.0 || value <= 0.0 {
            return Interval { value, low: 0.0, high: f64::INFINITY };
        }
        let [seconds, mixed, decisions] = self.products;
        let squares = (seconds - 2.0 * value * mixed + value * value * decisions).max(0.0);
        let relative_error = (squares * self.games / (self.games - 1.0)).sqrt() / self.seconds;
        let factor = (t95(self.games - 1.0) * relative_error).exp();
        Interval { value, low: value / factor, high: value * factor }
    }

    pub fn seconds_per_game(&self) -> f64 {
        self.seconds / self.games.max(1.0)
    }

    pub(crate) const COLUMNS: [&str; 5] = [
        "seconds_per_move",
        "seconds_low",
        "seconds_high",
        "iterations_per_move",
        "evaluations_per_move",
    ];

    pub(crate) fn cells(&self) -> Vec<serde_json::Value> {
        let Interval { value, low, high } = self.seconds_per_move();
        // To the nanosecond: the usual six decimals would round a quick bot's time away.
        let seconds = [value, low, high].map(|seconds| ((seconds * 1e9).round() / 1e9).into());
        let counts = [self.iterations, self.evaluations];
        seconds.into_iter().chain(counts.map(|sum| number(sum / self.decisions.max(1.0)))).collect()
    }
}

/// By the indices of the arm and of its bot.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Costs(BTreeMap<usize, BTreeMap<usize, Cost>>);

impl Costs {
    fn entry(&mut self, arm: usize, bot: usize) -> &mut Cost {
        self.0.entry(arm).or_default().entry(bot).or_default()
    }

    /// Adds one game, whose `costs` are by seat, or empty if it was not clocked.
    pub(crate) fn add(&mut self, arm: usize, seats: &[SeatResult], costs: &[SeatCost]) {
        for (seat, &cost) in seats.iter().zip(costs) {
            self.entry(arm, seat.bot).add(cost);
        }
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        for (&arm, bots) in &other.0 {
            bots.iter().for_each(|(&bot, cost)| self.entry(arm, bot).absorb(cost));
        }
    }

    pub fn of(&self, arm: usize, bot: usize) -> Option<&Cost> {
        self.0.get(&arm)?.get(&bot)
    }

    /// A row for each arm and bot.
    pub fn grid(&self, experiment: &Experiment) -> Grid {
        let header = [&["arm", "bot", "games_clocked", "moves_clocked"][..], &Cost::COLUMNS];
        let mut grid = Grid::new(header.concat(), []);
        for (index, arm) in experiment.arms.iter().enumerate() {
            for (bot, spec) in arm.bots.iter().enumerate() {
                let Some(cost) = self.of(index, bot) else { continue };
                let counts = row![arm.name, spec.name, cost.games as u64, cost.decisions as u64];
                grid.rows.push([counts, cost.cells()].concat());
            }
        }
        grid
    }
}
