//! A network against its starting point, on deals that it has not met.

use std::sync::Arc;

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::game::{Metric, Table};
use innsight_core::input::Entry;
use innsight_engine::bots::{Asset, BotSpec, expert};
use innsight_engine::eval::network::Network;
use serde::{Deserialize, Serialize};

use super::Training;
use crate::experiment::findings::{Incidents, Verdict};
use crate::experiment::{Duel, Tournament, Workers};
use crate::stats::Interval;

/// The most deals for a point of the curve, and at the end.
pub(super) const CURVE_DEALS: u64 = 200;
pub(super) const FINAL_DEALS: u64 = 2_000;
/// A short training gets a deal for every this many games, but at least [`MIN_DEALS`].
const GAMES_PER_DEAL: u64 = 50;
const MIN_DEALS: u64 = 20;
/// Where two networks repeat their games, each deal opens with so many random decisions.
pub(super) const RANDOM_OPENING: usize = 4;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trial {
    pub table: String,
    pub seats: usize,
    pub deals: u64,
    /// Each as the estimate and the ends of its interval.
    #[serde(rename = "lead")]
    margin: [f64; 3],
    win: [f64; 3],
    #[serde(default)]
    pub has_random_openings: bool,
    #[serde(default)]
    pub incidents: Incidents,
}

fn stored(interval: Interval) -> [f64; 3] {
    // JSON has no infinity.
    [interval.value, interval.low, interval.high].map(|end| end.clamp(f64::MIN, f64::MAX))
}

fn restored(stored: [f64; 3]) -> Interval {
    let [value, low, high] =
        stored.map(|x| if x.abs() == f64::MAX { x * f64::INFINITY } else { x });
    Interval { value, low, high }
}

impl Trial {
    /// Its score minus the starting point's.
    pub fn margin(&self) -> Interval {
        restored(self.margin)
    }

    /// Its share of the wins, at a table with rivals.
    pub fn win(&self) -> Option<Interval> {
        (self.seats > 1).then(|| restored(self.win))
    }

    /// The network compared with its starting point: by wins or, alone, by score.
    pub fn verdict(&self) -> Verdict {
        let (measure, even) = match self.win() {
            Some(win) => (win, 1.0 / self.seats as f64),
            None => (self.margin(), 0.0),
        };
        if measure.low > even {
            Verdict::A
        } else if measure.high < even {
            Verdict::B
        } else {
            Verdict::Undecided
        }
    }
}

impl Training<'_> {
    /// Plays the first network against the second, with the fewest seats that `table` allows.
    pub(super) fn trial(
        &self,
        networks: [&Arc<Network>; 2],
        table: &'static Table,
        most_deals: u64,
        seed: u64,
        workers: &Workers<'_>,
    ) -> Result<Trial> {
        let deals = match self.length {
            super::Length::Games(games) => (games / GAMES_PER_DEAL).clamp(MIN_DEALS, most_deals),
            super::Length::Time(_) => most_deals,
        };
        let seats = *table.seats.start();
        let bots = vec![self.expert(networks[0])?, self.expert(networks[1])?];
        let tournament = Tournament {
            seats: Some(Entry::of_flag("seats", seats)),
            ..Tournament::new(self.game.clone(), table, bots)
        };
        let duel = Duel::new(tournament, self.rules, seed)?;
        let games = deals * duel.games_per_deal();
        let bar = ProgressBar::hidden();
        let mut found = duel.clone().play(games, workers, &bar)?;
        let has_random_openings = found.incidents.repetition.is_some();
        if has_random_openings {
            found = duel.with_random_opening(RANDOM_OPENING).play(games, workers, &bar)?;
        }
        let margin = found.compare(0, 1, Metric::Score).map(|c| c.difference);
        Ok(Trial {
            table: table.name.into(),
            seats,
            deals,
            // Two networks that never end a game have no margin.
            margin: stored(margin.unwrap_or(Interval::around(0.0, f64::INFINITY))),
            win: stored(found.bots[0].win),
            has_random_openings,
            incidents: found.incidents,
        })
    }

    fn expert(&self, network: &Network) -> Result<BotSpec> {
        let assets = vec![Asset::new(expert::NETWORK, network.to_bytes().into())];
        Ok(BotSpec { assets, ..self.game.bot(&Entry::of_flag("bot", "expert"))? })
    }
}
