//! A network against its starting point, on deals that it has not met.

use std::sync::Arc;

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_core::input::Entry;
use innsight_engine::bots::{Asset, BotSpec, expert};
use innsight_engine::erased::GameState;
use innsight_engine::eval::network::Network;
use serde::{Deserialize, Serialize};

use crate::catalog::ListedGame;
use crate::experiment::findings::{Incidents, Verdict};
use crate::experiment::{Duel, Tournament, Workers};
use crate::stats::Interval;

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

    /// Plays the first of two `players` against the second, under the rules and with the seats of
    /// `board`, whose table is called `table`.
    pub(crate) fn play(
        game: &Arc<ListedGame>,
        board: &dyn GameState,
        table: &str,
        players: &[BotSpec; 2],
        deals: u64,
        seed: u64,
        workers: &Workers<'_>,
    ) -> Result<Self> {
        let seats = board.seats();
        let table = game.table(Some(&Entry::of_flag("table", table)))?;
        let tournament = Tournament {
            seats: Some(Entry::of_flag("seats", seats)),
            ..Tournament::new(game.clone(), table, players.into())
        };
        let duel = Duel::new(tournament, board.rules(), seed)?;
        let games = deals * duel.games_per_deal();
        let bar = ProgressBar::hidden();
        let mut found = duel.clone().play(games, workers, &bar)?;
        let has_random_openings = found.incidents.repetition.is_some();
        if has_random_openings {
            found = duel.with_random_opening(RANDOM_OPENING).play(games, workers, &bar)?;
        }
        let margin = found.compare(0, 1, Metric::Score).map(|c| c.difference);
        Ok(Self {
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
}

/// The default `expert`, with `network`.
pub(crate) fn expert(game: &ListedGame, network: &Network) -> Result<BotSpec> {
    let assets = vec![Asset::new(expert::NETWORK, network.to_bytes().into())];
    Ok(BotSpec { assets, ..game.bot(&Entry::of_flag("bot", "expert"))? })
}
