//! Rates any bots by games between neighbours in strength, and clocks their moves.

mod document;

use std::ops::ControlFlow;
use std::path::PathBuf;

use innsight_core::{Error, Result};
use itertools::Itertools;

use super::Monitor;
use crate::experiment::findings::Incidents;
use crate::experiment::{Arena, Cost, Experiment, Fixture, Played, Workers};
use crate::grid::Grid;
use crate::report::{Document, html, markdown};
use crate::stats::{Ladder, Pair, Ratings};
use crate::store::SaveFile;

/// For each bot.
pub const DEFAULT_GAMES: u64 = 200;
/// The deals that first link each bot to the next one listed.
const FIRST_DEALS: u64 = 4;
/// A pair then plays at least so many deals at a time, or a quarter as many as it has.
const MIN_DEALS: u64 = 8;
/// The random moves that open each deal of a game that would otherwise always start alike.
const RANDOM_OPENING: usize = 4;
/// The time that a game takes apart from its bots, roughly.
const GAME_SECONDS: f64 = 1e-4;

/// When the games end.
#[derive(Debug, Clone, Copy)]
pub enum Goal {
    /// When each bot has played so many on average. The seed repeats them.
    Games(u64),
    /// When every rating is within so many Elo. Quick pairings are favoured, so the games depend on
    /// the machine.
    Precision(f64),
}

/// Bots' ratings and costs, in every form.
pub struct Curve {
    pub folder: PathBuf,
    /// A row for each bot, the strongest first.
    pub points: Grid,
    /// A row for each pair that met.
    pub pairings: Grid,
    pub document: Document,
}

/// The games so far.
struct Contest<'a> {
    arena: Arena<'a>,
    ladder: Ladder,
    costs: Vec<Cost>,
    incidents: Incidents,
    /// Each deal is played by one pair alone, so that the pairs' results are independent.
    next_deal: u64,
}

/// Whether every deal of a game meets the same luck, as far as a few lines of play show.
fn lacks_chance(arena: &Arena<'_>) -> bool {
    const MOVES: usize = 50;
    let lines = (0..8).map(|seed| {
        let mut state = arena.board(0).dealt(0, seed);
        let line = (0..MOVES).map_while(|_| {
            state.play(*state.legal().first()?);
            Some((state.open_position(), state.feature_values(0), state.legal()))
        });
        line.collect_vec()
    });
    lines.into_iter().all_equal()
}

impl<'a> Contest<'a> {
    fn new(experiment: &'a Experiment) -> Result<Self> {
        let mut arena = Arena::new(experiment)?;
        arena.clocks_all = true;
        if experiment.positions.is_empty() && lacks_chance(&arena) {
            arena.random_opening = RANDOM_OPENING;
        }
        let bots = experiment.arms[0].bots.len();
        let costs = vec![Cost::default(); bots];
        Ok(Self {
            arena,
            ladder: Ladder::new(bots),
            costs,
            incidents: Incidents::default(),
            next_deal: 0,
        })
    }

    fn play(&mut self, pair: Pair, deals: u64, workers: &Workers<'_>) -> Result<()> {
        let experiment = self.arena.experiment;
        let lineups = &experiment.group_of(0).lineups;
        let lineup = lineups.iter().position(|bots| bots[..] == [pair.0, pair.1]);
        let lineup = lineup.expect("every two bots are a line-up");
        let deals = self.next_deal..self.next_deal + deals;
        self.next_deal = deals.end;

        let names = experiment.arms[0].bots.iter().map(|bot| &bot.name).collect_vec();
        let mut first_game = None;
        let count = |games: Vec<Played>| {
            for Played { seats, costs, .. } in games {
                self.incidents.add(&seats, &names);
                seats.iter().zip(costs).for_each(|(seat, cost)| self.costs[seat.bot].add(cost));
                let own = &seats[usize::from(seats[1].bot == pair.0)];
                let win = (!own.is_cut_off()).then_some(own.win);
                match (first_game.take(), win) {
                    (None, _) => first_game = Some(win),
                    (Some(Some(first)), Some(second)) => {
                        self.ladder.add(pair, (first + second) / 2.0)
                    }
                    _ => {}
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        let fixtures = deals.flat_map(|deal| Fixture::of_lineup(experiment, lineup, deal));
        self.arena.play_all(fixtures, workers, |_, played| played, count)
    }

    fn ratings(&self) -> Result<Ratings> {
        self.ladder.ratings().ok_or_else(|| {
            let warnings = self.incidents.warnings("in this run").join(" ");
            Error::failed(format!("some bots finished no game, so they have no rating. {warnings}"))
        })
    }

    /// Plays on until the `goal` is met.
    fn climb(&mut self, goal: Goal, workers: &Workers<'_>, monitor: Monitor) -> Result<()> {
        let bots = self.costs.len() as u64;
        let (all_deals, enough) = match goal {
            Goal::Games(games) => ((games * bots).div_ceil(4), 0.0),
            Goal::Precision(elo) => (u64::MAX, elo),
        };
        let bar = match goal {
            Goal::Games(_) => monitor.bar(2 * all_deals, "games"),
            Goal::Precision(_) => monitor.bar(100, "percent"),
        };
        let first_deals = (all_deals / (bots - 1)).clamp(1, FIRST_DEALS);
        for bot in 1..bots as usize {
            self.play((bot - 1, bot), first_deals, workers)?;
        }
        while self.next_deal < all_deals {
            let ratings = self.ratings()?;
            let widest = (0..self.costs.len()).map(|bot| ratings.elo(bot).half_width());
            bar.set_position(match goal {
                Goal::Games(_) => 2 * self.next_deal,
                Goal::Precision(elo) => (100.0 * (elo / widest.fold(elo, f64::max)).powi(2)) as u64,
            });
            let seconds = |bot: usize| self.costs[bot].seconds_per_game();
            let cost = |(a, b)| match goal {
                Goal::Games(_) => 1.0,
                Goal::Precision(_) => GAME_SECONDS + seconds(a) + seconds(b),
            };
            let Some(pair) = ratings.next_pair(enough, cost) else { break };
            let counted = self.ladder.deals(pair);
            self.play(pair, (counted / 4).max(MIN_DEALS).min(all_deals - self.next_deal), workers)?;
            // A pair whose games are all cut off would be chosen for ever.
            if self.ladder.deals(pair) == counted {
                break;
            }
        }
        Ok(())
    }
}

impl Curve {
    /// Rates the bots of an `experiment` with one arm of two seats. If it is interrupted once all
    /// have played, it returns the curve so far.
    pub(super) fn play(
        experiment: &Experiment,
        goal: Goal,
        folder: PathBuf,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<Self> {
        let mut contest = Contest::new(experiment)?;
        if let Err(error) = contest.climb(goal, workers, monitor)
            && !(workers.is_stopped() && contest.ladder.ratings().is_some())
        {
            return Err(error);
        }
        let ratings = contest.ratings()?;
        Ok(document::curve(&contest, &ratings, folder))
    }

    pub(super) fn save(&self) -> Result<()> {
        let mut files = markdown::files(&self.document)?;
        files.push(("curve.csv".into(), self.points.to_csv()));
        files.push(("pairings.csv".into(), self.pairings.to_csv()));
        files.push((crate::store::PAGE.into(), html::page(&self.document)?));
        files
            .iter()
            .try_for_each(|(name, text)| SaveFile::vacant(&self.folder.join(name)).save(text))
    }
}
