//! Which cards a player can pay for, a whole pile at a time.

use super::card::Card;
use super::goods::{Good, Goods};
use super::pile::Pile;

/// Counts beyond this are not in the table.
const MOST: usize = 7;
const PAID: [Good; 7] =
    [Good::Wood, Good::Stone, Good::Food, Good::Gold, Good::Worker, Good::Raze, Good::Location];

/// One cost of each card of a faction's shelf.
#[derive(Debug, Clone)]
pub(super) struct Tariff {
    /// By good and count: the cards that cost more of it.
    dearer: [[Pile; MOST + 1]; PAID.len()],
    /// Those that cost more than the table covers, or any gold.
    unusual: Pile,
}

impl Tariff {
    /// `mask` gives the cards that pass a test.
    pub(super) fn new(
        cost: impl Fn(&Card) -> Goods,
        mask: impl Fn(&dyn Fn(&Card) -> bool) -> Pile,
    ) -> Self {
        let dearer = PAID
            .map(|good| std::array::from_fn(|held| mask(&|card| cost(card)[good] > held as u8)));
        Self { unusual: dearer.iter().fold(dearer[3][0], |all, good| all | good[MOST]), dearer }
    }

    /// Of `cards`: those that `goods` and `sites` locations surely pay for, and those that they may.
    /// With up to two gold for missing resources, few are left in doubt.
    #[inline(always)]
    pub(super) fn sort(&self, cards: Pile, goods: Goods, sites: u32) -> (Pile, Pile) {
        let short = |good: usize, held: usize| self.dearer[good][held.min(MOST)];
        // The cards for which more than `n` of each resource is missing.
        let missing = |n: usize| [0, 1, 2].map(|i| short(i, usize::from(goods[PAID[i]]) + n));
        let ([a, b, c], [aa, bb, cc], [aaa, bbb, ccc]) = (missing(0), missing(1), missing(2));
        let beyond_gold = [
            a | b | c,
            aa | bb | cc | (a & b) | (c & (a | b)),
            aaa | bbb | ccc | (aa & (b | c)) | (bb & (a | c)) | (cc & (a | b)) | (a & b & c),
        ];
        let gold = usize::from(goods[Good::Gold]);
        let lacking = short(4, goods[Good::Worker].into())
            | short(5, goods[Good::Raze].into())
            | short(6, sites as usize);
        let (possible, dear) = (cards - lacking, beyond_gold[gold.min(2)]);
        let doubtful = if gold > 2 { possible & dear } else { Pile::EMPTY };
        (possible - dear - self.unusual, doubtful | (cards & self.unusual))
    }
}
