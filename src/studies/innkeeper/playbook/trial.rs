//! Plays one bot through given deals, at each of an experiment's tables.

use std::cell::RefCell;
use std::ops::Range;

use innsight_core::Result;
use innsight_engine::erased::BotFactory;
use innsight_innkeeper::playbook::{self, Book};
use innsight_lab::experiment::findings::Incidents;
use innsight_lab::experiment::{Arena, Duel, Experiment, Workers};

/// For each arm of `experiment`, its first bot on the deals of the seed that `seed_of` gives it.
pub(super) fn duels(experiment: &Experiment, seed_of: impl Fn(u64) -> u64) -> Result<Vec<Duel>> {
    let arms = experiment.arms.iter().enumerate();
    arms.map(|(index, arm)| {
        Duel::at_arm(experiment, index, vec![arm.bots[0].clone()], seed_of(index as u64))
    })
    .collect()
}

/// The gold in each of some deals, or `None` where the game was not finished.
pub(super) type Gold = Vec<Option<f64>>;

/// The gold of two bots in the deals that both finished.
pub(super) fn paired<'a>(own: &'a Gold, other: &'a Gold) -> impl Iterator<Item = (f64, f64)> + 'a {
    own.iter().zip(other).filter_map(|(&own, &other)| own.zip(other))
}

/// The tables at which books are tried. Every book meets the same numbered deals.
pub(super) struct Trial<'a> {
    tables: Vec<Arena<'a>>,
    workers: &'a Workers<'a>,
    /// Where all that goes wrong in its games is counted.
    incidents: &'a RefCell<Incidents>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        duels: &'a [Duel],
        workers: &'a Workers<'a>,
        incidents: &'a RefCell<Incidents>,
    ) -> Result<Self> {
        Ok(Self {
            tables: duels.iter().map(Duel::arena).collect::<Result<_>>()?,
            workers,
            incidents,
        })
    }

    /// The first bot of `arm`, which books are compared with.
    pub(super) fn yardstick(&self, arm: usize) -> BotFactory {
        self.tables[arm].bots(0)[0].clone()
    }

    /// The gold of `bot` at the table of `arm`, in each of the `deals`.
    pub(super) fn gold(&self, bot: BotFactory, arm: usize, deals: Range<u64>) -> Result<Gold> {
        let arena = self.tables[arm].with_contender(bot);
        let games = arena.each_deal(deals, self.workers, |game| {
            (game.score(), game.incidents("The bot under test"))
        })?;
        games.iter().for_each(|(_, incidents)| self.incidents.borrow_mut().absorb(incidents));
        Ok(games.into_iter().map(|(gold, _)| gold).collect())
    }

    /// The gold of `book` in each of the `deals`, which go round the tables.
    pub(super) fn gold_everywhere(&self, book: &Book, deals: Range<u64>) -> Result<Gold> {
        let tables = self.tables.len() as u64;
        let share = deals.start.div_ceil(tables)..deals.end.div_ceil(tables);
        let mut gold = Vec::new();
        for arm in 0..self.tables.len() {
            gold.extend(self.gold(playbook::factory(book), arm, share.clone())?);
        }
        Ok(gold)
    }
}
