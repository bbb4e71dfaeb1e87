//! Which cards a player can pay for, a whole pile at a time.

use std::array::from_fn;

use super::{Card, Good, Goods, Pile, lanes};

/// Counts beyond this are not in the table.
const MAX_COUNT: usize = 7;
/// The most gold for which the table works out what it pays for.
const MAX_GOLD: usize = 2;

/// For each count of a good: the cards that cost more of it.
type Dearer = [Pile; MAX_COUNT + 1];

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
    pub(crate) fn new(cards: &[&Card], cost: fn(&Card) -> Goods) -> Self {
        let dearer = |good| from_fn(|held| lanes(cards, |card| cost(card)[good] > held as u8));
        let is_unusual = |(good, count)| good == Good::Gold || usize::from(count) > MAX_COUNT;
        Self {
            resources: Good::RESOURCES.map(dearer),
            workers: dearer(Good::Worker),
            raze: dearer(Good::Raze),
            locations: dearer(Good::Location),
            unusual: lanes(cards, |card| cost(card).iter().any(is_unusual)),
        }
    }

    /// For each resource, the cards that cost over `n` more of it than `goods` has.
    #[inline(always)]
    fn missing_more_than(&self, n: usize, goods: Goods) -> [Pile; Good::RESOURCES.len()] {
        from_fn(|i| self.resources[i][(usize::from(goods[Good::RESOURCES[i]]) + n).min(MAX_COUNT)])
    }

    /// Of `cards`: those that `goods` and `sites` pay for, and those that need a closer look.
    #[inline(always)]
    pub(crate) fn screen(&self, cards: Pile, goods: Goods, sites: u32) -> (Pile, Pile) {
        // `w`, `ww` and `www` are the cards that lack at least 1, 2 and 3 wood, and so on.
        let [w, s, f] = self.missing_more_than(0, goods);
        let [ww, ss, ff] = self.missing_more_than(1, goods);
        let [www, sss, fff] = self.missing_more_than(2, goods);
        // The cards for which more than 0, 1 and 2 resources are missing in all.
        let beyond_gold = [
            w | s | f,
            ww | ss | ff | (w & s) | (f & (w | s)),
            www | sss | fff | (ww & (s | f)) | (ss & (w | f)) | (ff & (w | s)) | (w & s & f),
        ];
        let gold = usize::from(goods[Good::Gold]);
        let lacking = self.workers[usize::from(goods[Good::Worker]).min(MAX_COUNT)]
            | self.raze[usize::from(goods[Good::Raze]).min(MAX_COUNT)]
            | self.locations[(sites as usize).min(MAX_COUNT)];
        let possible = cards - lacking;
        let dear = beyond_gold[gold.min(MAX_GOLD)];
        let doubtful = if gold > MAX_GOLD { possible & dear } else { Pile::EMPTY };
        (possible - dear - self.unusual, doubtful | (cards & self.unusual))
    }
}
