//! Which games are played, in which order, and with which luck.
//!
//! A *block* is one deal of one group: every line-up in every rotation, in each of its arms. Its
//! games share their seed (common random numbers), so luck cancels in their differences.
//!
//! Blocks are ordered by the smallest number of games that would reach them. So all arms advance
//! together, and a run is always the start of the same run with more games.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::{self, Display};

use arrayvec::ArrayVec;
use innsight_core::game::{MAX_SEATS, Rng, derive_seed};
use innsight_core::input::Entry;
use innsight_core::{Result, limits};
use innsight_engine::erased::GameState;
use itertools::Itertools;

use crate::experiment::Experiment;

/// The stream of a deal's seed that orders the bots round the table.
const SEATING_STREAM: u64 = u64::MAX;

/// Part `index` of `count`, counted from 1. Blocks are handed to the parts in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn read(entry: &Entry) -> Result<Self> {
        let text = entry.text()?;
        if let Some((index, count)) = text.split_once('/')
            && let (Ok(index), Ok(count)) = (index.trim().parse(), count.trim().parse())
            && (1..=count).contains(&index)
            && count <= limits::SHARDS
        {
            return Ok(Self { index, count });
        }
        Err(entry.expected(format!("I/N with 1 <= I <= N <= {}, such as 2/8", limits::SHARDS)))
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// One game to be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fixture {
    pub id: u64,
    pub arm: usize,
    pub deal: u64,
    /// Which line-up and rotation of the deal it is.
    game: usize,
    /// Its block's turn among the shards.
    turn: u64,
    pub ends_block: bool,
}

impl Fixture {
    /// One game of `deal` in the first arm. Its seating turns with the deal.
    pub(super) fn of_deal(experiment: &Experiment, deal: u64) -> Self {
        let game = (deal % experiment.group_of(0).games_per_deal()) as usize;
        Self { id: deal, arm: 0, deal, game, turn: deal, ends_block: true }
    }

    /// The games of `deal` between one line-up of the first arm, in every rotation.
    pub(crate) fn of_lineup(
        experiment: &Experiment,
        lineup: usize,
        deal: u64,
    ) -> impl Iterator<Item = Self> + use<> {
        let rotations = experiment.group_of(0).rotations();
        let first = Self::of_deal(experiment, deal);
        (lineup * rotations..(lineup + 1) * rotations).map(move |game| Self { game, ..first })
    }

    /// The game as it starts, under the rules of `table`.
    pub(crate) fn opening(
        &self,
        experiment: &Experiment,
        table: &dyn GameState,
    ) -> Result<Box<dyn GameState>> {
        let seed = self.seed(experiment);
        match experiment.positions.of_deal(self.deal) {
            Some(file) => Ok(table.kind().position(table.rules(), file, seed)?.state),
            None => Ok(table.dealt(self.seating(experiment).1, seed)),
        }
    }

    /// The shard, counted from 1, that plays it when there are `count`.
    pub fn shard(&self, count: u64) -> u64 {
        self.turn % count + 1
    }

    /// The seed of its deal, which is the same in every arm.
    pub fn seed(&self, experiment: &Experiment) -> u64 {
        derive_seed(experiment.seed.unwrap_or(0), self.deal)
    }

    /// The bot in each seat, and the lead seat.
    pub fn seating(&self, experiment: &Experiment) -> (ArrayVec<usize, MAX_SEATS>, usize) {
        let group = experiment.group_of(self.arm);
        let (lineup, rotation) = (self.game / group.rotations(), self.game % group.rotations());
        let mut bots: ArrayVec<usize, MAX_SEATS> = group.lineups[lineup].iter().copied().collect();
        // Rotation alone would always seat the same bot after the same neighbour.
        let mut rng = Rng::new(derive_seed(self.seed(experiment), SEATING_STREAM));
        for i in 2..bots.len() {
            bots.swap(i, 1 + rng.below(i as u32) as usize);
        }
        bots.rotate_right(rotation);
        // Against a field the contender is always the lead seat. Otherwise the seats take turns.
        let in_turn = (self.deal % group.seats as u64) as usize;
        (bots, if group.field.is_some() { rotation } else { in_turn })
    }
}

/// Every game of an experiment, in order.
pub struct Schedule<'a> {
    experiment: &'a Experiment,
    /// For each unfinished group: when its next deal is due, its index, and that deal.
    waiting: BinaryHeap<Reverse<(u64, usize, u64)>>,
    shard: Shard,
    next: Option<Fixture>,
    next_id: u64,
}

impl<'a> Schedule<'a> {
    pub fn new(experiment: &'a Experiment, shard: Shard) -> Self {
        let playing = experiment.groups.iter().positions(|group| group.deals(experiment.games) > 0);
        let waiting = playing.map(|index| Reverse((0, index, 0))).collect();
        Self { experiment, waiting, shard, next: None, next_id: 0 }
    }

    /// The number of games that `shard` plays.
    pub fn size(experiment: &Experiment, shard: Shard) -> u64 {
        let games = experiment.groups.iter().enumerate().map(|(index, group)| {
            let first = (shard.index - 1 + shard.count - index as u64 % shard.count) % shard.count;
            let deals = group.deals(experiment.games).saturating_sub(first).div_ceil(shard.count);
            deals * group.games_per_deal() * group.arms.len() as u64
        });
        games.sum()
    }

    fn next_block(&mut self) -> Option<Fixture> {
        loop {
            let Reverse((_, index, deal)) = self.waiting.pop()?;
            let group = &self.experiment.groups[index];
            if deal + 1 < group.deals(self.experiment.games) {
                self.waiting.push(Reverse((group.games_before(deal + 1), index, deal + 1)));
            }
            let turn = deal + index as u64;
            let arm = group.arms.start;
            let first = Fixture { id: self.next_id, arm, deal, game: 0, turn, ends_block: false };
            self.next_id += group.games_per_deal() * group.arms.len() as u64;
            if first.shard(self.shard.count) == self.shard.index {
                return Some(first);
            }
        }
    }
}

impl Iterator for Schedule<'_> {
    type Item = Fixture;

    fn next(&mut self) -> Option<Fixture> {
        let mut fixture = self.next.take().or_else(|| self.next_block())?;
        let group = self.experiment.group_of(fixture.arm);
        let game = (fixture.game + 1) % group.games_per_deal() as usize;
        let arm = fixture.arm + usize::from(game == 0);
        fixture.ends_block = arm == group.arms.end;
        self.next =
            (!fixture.ends_block).then_some(Fixture { id: fixture.id + 1, arm, game, ..fixture });
        Some(fixture)
    }
}
