//! What a network is shown of a position.
//!
//! The inputs are sparse and one-hot. A position fills a fixed list of slots, and each slot names
//! one row of the first layer, or none. Two positions a move apart differ in few slots, so the
//! accumulator adds and subtracts only those rows.

use serde::{Deserialize, Serialize};

use super::lanes::Lanes;

/// Slots are compared this many at a time.
pub const BLOCK: usize = 32;
/// The most parts that a position can have.
pub const MAX_PARTS: usize = 4;
/// Rows 0 and 1 are zero, for empty slots. Rows 2 and 3 are the bias.
pub(super) const BIAS_ROW: u16 = 2;
const FIRST_ROW: u32 = 4;
const ROWS_PER_COMMON: u32 = 2;

pub(super) type Block = [u16; BLOCK];

/// The shape of a game's inputs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// Changes whenever the meaning of a row does. Rows that are added at the end need no new name.
    pub name: String,
    /// Kinds of seat, such as factions, that each have a whole set of weights: at least 1.
    #[serde(default = "one_bucket")]
    pub buckets: usize,
    /// Things of one kind, such as colours, which share their weights: 1 to [`MAX_PARTS`].
    pub parts: usize,
    /// The blocks of [`BLOCK`] slots that each part has.
    pub blocks_per_part: usize,
    /// Blocks for what belongs to no part. Each of their slots names a pair of rows.
    pub common_blocks: usize,
    /// One more than the last row that a slot can name.
    pub rows: usize,
}

fn one_bucket() -> usize {
    1
}

impl Layout {
    pub(super) fn blocks(&self) -> usize {
        self.common_blocks + MAX_PARTS * self.blocks_per_part
    }

    /// Whether it is `earlier`, or that with more rows or with its one bucket divided.
    pub(super) fn extends(&self, earlier: &Self) -> bool {
        self.name == earlier.name
            && self.parts == earlier.parts
            && self.rows >= earlier.rows
            && (self.buckets == earlier.buckets || earlier.buckets == 1)
    }
}

/// The slots of one position: the common ones, and then each slot of the parts, for all in turn.
#[derive(Debug, Clone)]
pub struct Inputs {
    pub(super) bucket: usize,
    pub(super) blocks: Vec<Block>,
    common_blocks: usize,
}

impl Inputs {
    /// Empty slots.
    pub fn new(layout: &Layout) -> Self {
        let blocks = vec![[0; BLOCK]; layout.blocks()];
        Self { bucket: 0, blocks, common_blocks: layout.common_blocks }
    }

    /// A writer of the slots of a position that the weights of `bucket` evaluate.
    #[inline(always)]
    pub fn slots(&mut self, bucket: usize) -> Slots<'_> {
        self.bucket = bucket;
        let (common, parts) = self.blocks.split_at_mut(self.common_blocks);
        Slots {
            slots: common.as_flattened_mut(),
            filled: 0,
            last_run: FIRST_ROW,
            next_run: FIRST_ROW,
            part_slots: parts.as_flattened_mut().as_chunks_mut().0,
            parts_filled: 0,
        }
    }

    pub(super) fn common_slots(&self) -> &[u16] {
        self.blocks[..self.common_blocks].as_flattened()
    }

    pub(super) fn part_slots(&self) -> &[[u16; MAX_PARTS]] {
        self.blocks[self.common_blocks..].as_flattened().as_chunks().0
    }
}

/// A number, and how many values of it have a row. Larger ones count as the last.
pub type Factor = (u32, u32);

/// Fills slots in order, giving each its own run of rows: one for each combination of its factors.
pub struct Slots<'a> {
    slots: &'a mut [u16],
    filled: usize,
    last_run: u32,
    next_run: u32,
    part_slots: &'a mut [[u16; MAX_PARTS]],
    parts_filled: usize,
}

/// The index of a combination of `factors` in their run of rows.
#[inline(always)]
fn combination<const N: usize>(factors: [Factor; N]) -> u32 {
    let mut index = 0;
    for (value, values) in factors {
        index = index * values + value.min(values - 1);
    }
    index
}

/// Up to `N` combinations of factors, for slots that share a run of rows.
#[derive(Debug, Clone, Copy)]
pub struct List<const N: usize>([u16; N]);

impl<const N: usize> Default for List<N> {
    fn default() -> Self {
        Self([Self::EMPTY; N])
    }
}

impl<const N: usize> List<N> {
    const EMPTY: u16 = u16::MAX;

    /// The first `N` of `items`.
    #[inline(always)]
    pub fn new<const F: usize>(items: impl IntoIterator<Item = [Factor; F]>) -> Self {
        let mut list = Self::default();
        for (index, factors) in list.0.iter_mut().zip(items) {
            *index = combination(factors) as u16;
        }
        list
    }
}

impl Slots<'_> {
    /// Fills the next slot with the row for this combination of `factors`.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, factors: [Factor; N]) {
        self.put_if(true, factors);
    }

    /// Leaves the slot empty unless `present`, which saves time in training.
    #[inline(always)]
    pub fn put_if<const N: usize>(&mut self, present: bool, factors: [Factor; N]) {
        self.new_run(factors.map(|(_, values)| values));
        self.put_in_run(present, factors);
    }

    /// Starts a run of rows for several slots to share, through [`Slots::put_in_run`].
    #[inline(always)]
    pub fn new_run<const N: usize>(&mut self, values: [u32; N]) {
        self.last_run = self.next_run;
        self.next_run += ROWS_PER_COMMON * values.into_iter().product::<u32>();
    }

    /// Fills the next slot from the present run of rows, or leaves it empty unless `present`.
    #[inline(always)]
    pub fn put_in_run<const N: usize>(&mut self, present: bool, factors: [Factor; N]) {
        let row = self.last_run + ROWS_PER_COMMON * combination(factors);
        debug_assert!(row < self.next_run, "the factors are not those of the run");
        self.slots[self.filled] = row as u16 * u16::from(present);
        self.filled += 1;
    }

    /// Fills `N` slots from one run, whose factors have so many `values`. Those that the `list`
    /// leaves over are empty.
    #[inline(always)]
    pub fn put_list<const N: usize, const F: usize>(&mut self, values: [u32; F], list: &List<N>) {
        self.new_run(values);
        for (slot, &index) in self.slots[self.filled..][..N].iter_mut().zip(&list.0) {
            let row = (self.last_run + ROWS_PER_COMMON * u32::from(index)) as u16;
            *slot = if index == List::<N>::EMPTY { 0 } else { row };
        }
        self.filled += N;
    }

    /// Lets `fill` fill the next slots of the parts.
    #[inline(always)]
    pub fn parts(&mut self, fill: impl FnOnce(&mut PartSlots<'_>)) {
        let mut parts = PartSlots {
            slots: self.part_slots,
            filled: self.parts_filled,
            last_run: self.next_run,
            next_run: self.next_run,
        };
        fill(&mut parts);
        self.parts_filled = parts.filled;
        self.next_run = parts.next_run;
    }

    /// One more than the last row given out.
    #[inline(always)]
    pub fn end(self) -> u32 {
        self.next_run
    }
}

/// [`Slots`] for all the parts at once. They share their rows.
pub struct PartSlots<'a> {
    slots: &'a mut [[u16; MAX_PARTS]],
    filled: usize,
    last_run: u32,
    next_run: u32,
}

impl PartSlots<'_> {
    /// Fills the next slot of each part with the row for its combination of `factors`.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, factors: [(Lanes, u32); N]) {
        self.put_if(true, factors);
    }

    /// Leaves the slot empty in the parts for which `present` is 0.
    #[inline(always)]
    pub fn put_if<const N: usize>(
        &mut self,
        present: impl Into<Lanes>,
        factors: [(Lanes, u32); N],
    ) {
        self.last_run = self.next_run;
        self.next_run += factors.iter().fold(1, |rows, (_, values)| rows * values);
        self.put_again(present, factors);
    }

    /// Fills one more slot from the rows of the last.
    #[inline(always)]
    pub fn put_again<const N: usize>(
        &mut self,
        present: impl Into<Lanes>,
        factors: [(Lanes, u32); N],
    ) {
        let mut index = Lanes::default();
        for (value, values) in factors {
            index = index * values + value.min(values - 1);
        }
        self.slots[self.filled] = ((index + self.last_run) * present).to_rows();
        self.filled += 1;
    }
}
