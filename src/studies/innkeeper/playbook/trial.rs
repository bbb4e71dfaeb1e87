//! Plays one bot through given deals, at each of an experiment's tables.

use std::cell::RefCell;
use std::ops::Range;

use innsight_core::Result;
use innsight_innkeeper::playbook::{self, Book};
use innsight_lab::experiment::findings::Incidents;
use innsight_lab::experiment::{Arena, Duel, Experiment, Outcome, Workers};

/// For each arm of `experiment`, its first bot on the deals of the seed that `seed_of` gives it.
pub(super) fn duels(experiment: &Experiment, seed_of: impl Fn(u64) -> u64) -> Result<Vec<Duel>> {
    let arms = experiment.arms.iter().enumerate();
    arms.map(|(index, arm)| {
        Duel::at_arm(experiment, index, vec![arm.bots[0].clone()], seed_of(index as u64))
    })
    .collect()
}

/// How each of some deals ended, or `None` where the game was not finished.
pub(super) type Outcomes = Vec<Option<Outcome>>;

/// The outcomes of two bots in the deals that both finished.
pub(super) fn paired<'a>(
    own: &'a Outcomes,
    other: &'a Outcomes,
) -> impl Iterator<Item = (Outcome, Outcome)> + 'a {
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

    /// How `book` fares at the table of `arm` in each of the `deals`. Without one, the arm's first bot plays.
    pub(super) fn play(
        &self,
        book: Option<&Book>,
        arm: usize,
        deals: Range<u64>,
    ) -> Result<Outcomes> {
        let table = &self.tables[arm];
        let arena = book
            .map_or_else(|| table.clone(), |book| table.with_contender(playbook::factory(book)));
        let games = arena.each_deal(deals, self.workers, |game| {
            (game.outcome(), game.incidents("The bot under test"))
        })?;
        games.iter().for_each(|(_, incidents)| self.incidents.borrow_mut().absorb(incidents));
        Ok(games.into_iter().map(|(outcome, _)| outcome).collect())
    }

    /// How `book` fares in each of the `deals`, which go round the tables.
    pub(super) fn play_everywhere(&self, book: &Book, deals: Range<u64>) -> Result<Outcomes> {
        let tables = self.tables.len() as u64;
        let share = deals.start.div_ceil(tables)..deals.end.div_ceil(tables);
        let mut outcomes = Vec::new();
        for arm in 0..self.tables.len() {
            outcomes.extend(self.play(Some(book), arm, share.clone())?);
        }
        Ok(outcomes)
    }
}
