//! Which cards a player can pay for, a whole pile at a time.

use super::card::Card;
use super::goods::{Good, Goods};
use super::pile::Pile;

/// Counts beyond this are not in the table.
const MOST: usize = 7;
/// The most gold for which the table works out what it pays for.
const MAX_GOLD: usize = 2;

/// For each count of a good: the cards that cost more of it.
type Dearer = [Pile; MOST + 1];

/// One cost of each card that a faction can hold.
#[derive(Debug, Clone)]
pub(crate) struct Costs {
    resources: [Dearer; Good::RESOURCES.len()],
    workers: Dearer,
    raze: Dearer,
    locations: Dearer,
    /// Those that cost more than the table covers, or any gold.
    unusual: Pile,
}

impl Costs {
    /// `mask` gives the cards that pass a test.
    pub(crate) fn new(
        cost: impl Fn(&Card) -> Goods,
        mask: impl Fn(&dyn Fn(&Card) -> bool) -> Pile,
    ) -> Self {
        let dearer = |good| std::array::from_fn(|held| mask(&|card| cost(card)[good] > held as u8));
        let is_unusual = |(good, count)| good == Good::Gold || usize::from(count) > MOST;
        Self {
            resources: Good::RESOURCES.map(dearer),
            workers: dearer(Good::Worker),
            raze: dearer(Good::Raze),
            locations: dearer(Good::Location),
            unusual: mask(&|card| cost(card).iter().any(is_unusual)),
        }
    }

    /// Of `cards`: those that `goods` and `sites` locations surely pay for, and those that they may.
    #[inline(always)]
    pub(crate) fn sort(&self, cards: Pile, goods: Goods, sites: u32) -> (Pile, Pile) {
        let short = |dearer: &Dearer, held: usize| dearer[held.min(MOST)];
        // For each resource, the cards for which more than `n` of it is missing.
        let missing = |n: usize| {
            [0, 1, 2].map(|i| short(&self.resources[i], usize::from(goods[Good::RESOURCES[i]]) + n))
        };
        let [a, b, c] = missing(0);
        let [aa, bb, cc] = missing(1);
        let [aaa, bbb, ccc] = missing(2);
        // The cards for which more than 0, 1 and 2 resources are missing in all.
        let beyond_gold = [
            a | b | c,
            aa | bb | cc | (a & b) | (c & (a | b)),
            aaa | bbb | ccc | (aa & (b | c)) | (bb & (a | c)) | (cc & (a | b)) | (a & b & c),
        ];
        let gold = usize::from(goods[Good::Gold]);
        let lacking = short(&self.workers, goods[Good::Worker].into())
            | short(&self.raze, goods[Good::Raze].into())
            | short(&self.locations, sites as usize);
        let possible = cards - lacking;
        let dear = beyond_gold[gold.min(MAX_GOLD)];
        let doubtful = if gold > MAX_GOLD { possible & dear } else { Pile::EMPTY };
        (possible - dear - self.unusual, doubtful | (cards & self.unusual))
    }
}
