//! Plays one bot through given deals, at each of an experiment's tables.

use std::ops::Range;

use innsight_core::{Error, ErrorKind, Result};
use innsight_engine::erased::BotFactory;
use innsight_innkeeper::playbook::{self, Book};
use innsight_lab::experiment::{Arena, Duel, Experiment, Workers};

/// For each arm of `experiment`, its first bot on the deals of the seed that `seed_of` gives it.
pub(super) fn duels(experiment: &Experiment, seed_of: impl Fn(u64) -> u64) -> Result<Vec<Duel>> {
    let arms = experiment.arms.iter().enumerate();
    arms.map(|(index, arm)| {
        Duel::at_arm(experiment, index, vec![arm.bots[0].clone()], seed_of(index as u64))
    })
    .collect()
}

/// The tables at which books are tried. Every book meets the same numbered deals.
pub(super) struct Trial<'a> {
    tables: Vec<Arena<'a>>,
    workers: &'a Workers<'a>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(duels: &'a [Duel], workers: &'a Workers<'a>) -> Result<Self> {
        Ok(Self { tables: duels.iter().map(Duel::arena).collect::<Result<_>>()?, workers })
    }

    /// The first bot of `arm`, which books are compared with.
    pub(super) fn yardstick(&self, arm: usize) -> BotFactory {
        self.tables[arm].bots(0)[0].clone()
    }

    /// The gold of `bot` at the table of `arm`, in each of the `deals`.
    pub(super) fn gold(&self, bot: BotFactory, arm: usize, deals: Range<u64>) -> Result<Vec<f64>> {
        let arena = self.tables[arm].with_contender(bot);
        let scores = arena.each_deal(deals, self.workers, |game| game.score())?;
        scores.into_iter().collect::<Option<_>>().ok_or_else(|| {
            let problem = "a bot did not finish its game, so no playbook can be fitted against it";
            Error::new(ErrorKind::BotFailed, problem)
        })
    }

    /// The gold of `book` in each of the `deals`, which go round the tables.
    pub(super) fn gold_everywhere(&self, book: &Book, deals: Range<u64>) -> Result<Vec<f64>> {
        let tables = self.tables.len() as u64;
        let share = deals.start.div_ceil(tables)..deals.end.div_ceil(tables);
        let mut gold = Vec::new();
        for arm in 0..self.tables.len() {
            gold.extend(self.gold(playbook::factory(book), arm, share.clone())?);
        }
        Ok(gold)
    }
}
