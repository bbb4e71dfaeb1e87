//! A network against its starting point, on deals that it has not met.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Training;
use crate::Result;
use crate::eval::network::{Duel, Network};
use crate::experiment::Workers;
use crate::game::Table;
use crate::stats::{Interval, Moments};

/// The most deals for a point of the curve, and at the end.
pub(super) const CURVE_DEALS: u64 = 200;
pub(super) const FINAL_DEALS: u64 = 2_000;
/// A short training gets a deal for every this many games, but at least [`CHUNK`].
const GAMES_PER_DEAL: u64 = 50;
/// The deals that a thread takes at a time.
const CHUNK: u64 = 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(crate) table: String,
    pub(crate) seats: usize,
    pub(crate) deals: u64,
    /// Each as the estimate and the ends of its interval.
    lead: [f64; 3],
    win: [f64; 3],
}

fn stored(interval: Interval) -> [f64; 3] {
    // JSON has no infinity.
    [interval.value, interval.low, interval.high].map(|end| end.clamp(f64::MIN, f64::MAX))
}

fn restored([value, low, high]: [f64; 3]) -> Interval {
    Interval { value, low, high }
}

impl Trial {
    /// Its score less the starting point's.
    pub(crate) fn lead(&self) -> Interval {
        restored(self.lead)
    }

    /// Its share of the wins, at a table with rivals.
    pub(crate) fn win(&self) -> Option<Interval> {
        (self.seats > 1).then(|| restored(self.win))
    }
}

impl Training<'_> {
    /// Plays the first network against the second, with the fewest seats that `table` allows.
    pub(super) fn trial(
        &self,
        networks: [&Arc<Network>; 2],
        table: &Table,
        most_deals: u64,
        seed: u64,
        workers: &Workers<'_>,
    ) -> Result<Trial> {
        let deals = match self.length {
            super::Length::Games(games) => (games / GAMES_PER_DEAL).clamp(CHUNK, most_deals),
            super::Length::Time(_) => most_deals,
        };
        let seats = *table.seats.start();
        let play = |chunk: u64| {
            let deals = chunk * CHUNK..deals.min((chunk + 1) * CHUNK);
            self.course.duel(networks, self.rules, (table.name, seats), seed, deals)
        };
        let chunks: Result<Vec<Vec<Duel>>> =
            workers.pool.install(|| (0..deals.div_ceil(CHUNK)).into_par_iter().map(play).collect());
        let duels = chunks?.concat();
        let leads: Moments = duels.iter().map(|duel| duel.lead).collect();
        let wins: Moments = duels.iter().map(|duel| duel.win).collect();
        Ok(Trial {
            table: table.name.into(),
            seats,
            deals,
            lead: stored(leads.interval()),
            win: stored(wins.rate_interval()),
        })
    }
}
