//! What a network is shown of a position, and the trait by which a game provides it.
//!
//! The inputs are sparse and one-hot. A position fills a fixed list of slots, and each slot names
//! one row of the first layer, or none. Two positions a move apart differ in few slots, so the
//! accumulator adds and subtracts only those rows.

use innsight_core::game::{Draw, Game, Luck, Move, Rng, win_shares};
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

/// The shape of a game's inputs. A network fits only the layout that it was trained with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// Changes whenever the meaning of a row does.
    pub name: String,
    /// Things of one kind, such as colours, which share their weights: 1 to [`MAX_PARTS`].
    pub parts: usize,
    /// The blocks of [`BLOCK`] slots that each part has.
    pub blocks_per_part: usize,
    /// Blocks for what belongs to no part. Each of their slots names a pair of rows.
    pub common_blocks: usize,
    /// One more than the last row that a slot can name.
    pub rows: usize,
}

impl Layout {
    pub(super) fn blocks(&self) -> usize {
        self.common_blocks + MAX_PARTS * self.blocks_per_part
    }
}

/// The slots of one position: the common ones, and then each slot of the parts, for all in turn.
#[derive(Debug, Clone)]
pub struct Inputs {
    pub(super) blocks: Vec<Block>,
    common_blocks: usize,
}

impl Inputs {
    /// Empty slots.
    pub fn new(layout: &Layout) -> Self {
        Self { blocks: vec![[0; BLOCK]; layout.blocks()], common_blocks: layout.common_blocks }
    }

    /// A writer of the common slots.
    #[inline(always)]
    pub fn common(&mut self) -> Slots<'_> {
        let slots = self.blocks[..self.common_blocks].as_flattened_mut();
        Slots { slots, filled: 0, last_run: FIRST_ROW, next_run: FIRST_ROW }
    }

    /// A writer of the parts' slots, whose rows start at `first_row`.
    #[inline(always)]
    pub fn parts(&mut self, first_row: u32) -> PartSlots<'_> {
        let slots = self.blocks[self.common_blocks..].as_flattened_mut().as_chunks_mut().0;
        PartSlots { slots, filled: 0, last_run: first_row, next_run: first_row }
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
        let mut index = 0;
        for (value, values) in factors {
            index = index * values + value.min(values - 1);
        }
        let row = self.last_run + ROWS_PER_COMMON * index;
        debug_assert!(row < self.next_run, "the factors are not those of the run");
        self.slots[self.filled] = row as u16 * u16::from(present);
        self.filled += 1;
    }

    /// Fills `slots` slots that share one run with the first of `items`. Those left are empty.
    #[inline(always)]
    pub fn put_list<const N: usize>(
        &mut self,
        slots: usize,
        values: [u32; N],
        items: impl IntoIterator<Item = [Factor; N]>,
    ) {
        let end = self.filled + slots;
        self.slots[self.filled..end].fill(0);
        self.new_run(values);
        for factors in items.into_iter().take(slots) {
            self.put_in_run(true, factors);
        }
        self.filled = end;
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

    /// One more than the last row given out.
    #[inline(always)]
    pub fn end(self) -> u32 {
        self.next_run
    }
}

/// The score that is already won, or nearly. The network predicts only what is still to come.
#[derive(Debug, Clone, Copy, Default)]
pub struct Banked {
    /// The seat's own.
    pub own: f32,
    /// The mean of the rivals, and 0 without any.
    pub rivals: f32,
    /// The highest of the rivals', and 0 without any.
    pub best_rival: f32,
    /// The seat's share of the win, if the game is over and these scores are final.
    pub settled: Option<f32>,
}

impl Banked {
    /// What `seat` and its rivals hold, among `seats` seats.
    #[inline(always)]
    pub fn of(seat: usize, seats: usize, score: impl Fn(usize) -> f32) -> Self {
        let mut banked = Self { own: score(seat), ..Self::default() };
        if seats > 1 {
            banked.best_rival = f32::MIN;
            for rival in (1..seats).map(|ahead| seat + ahead) {
                let score = score(if rival < seats { rival } else { rival - seats });
                banked.rivals += score;
                banked.best_rival = banked.best_rival.max(score);
            }
            banked.rivals /= (seats - 1) as f32;
        }
        banked
    }

    /// The same, with the result if the game is over.
    pub fn settle<G: Game>(self, game: &G, state: &G::State, seat: usize) -> Self {
        let is_over = game.to_move(state).is_none();
        Self { settled: is_over.then(|| win_shares(game, state)[seat]), ..self }
    }
}

/// What a player with rivals maximises. In solo play it is always the score.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Objective {
    /// The final score, minus `rival_weight` times the rivals' mean. It is learned sooner than the win.
    Margin {
        /// The weight of the rivals' mean score: 0 ignores them, and 1 maximises the margin.
        rival_weight: f32,
    },
    /// The share of the win.
    Win,
}

/// Turns the positions of one game, at one table, into inputs. It is given full states, and must
/// read only what the seat can see. `game` may be a variant that holds a seat to a strategy.
pub trait Encoder<G: Game>: Send + Sync {
    /// The shape of the inputs.
    fn layout(&self) -> Layout;

    /// What moves are chosen by.
    fn objective(&self) -> Objective;

    /// The score that the network counts as 1.
    fn unit(&self) -> f32;

    /// The rules that no slot encodes, as small numbers. The list has one length under any rules.
    fn rules(&self) -> Vec<i32> {
        Vec::new()
    }

    /// Fills every slot with what `seat` sees.
    fn position(&self, game: &G, state: &G::State, seat: usize, inputs: &mut Inputs) -> Banked;

    /// Encodes the afterstate of `mv` for the mover, `seat`. If this draws from `luck`, it is
    /// called for several outcomes, and their mean is taken. Encoding the position before the draws
    /// is faster.
    fn after(
        &self,
        game: &G,
        state: &G::State,
        seat: usize,
        mv: Move,
        luck: &mut StratifiedLuck,
        inputs: &mut Inputs,
    ) -> Banked;
}

/// Stratified sampling of a move's first draw: six samples of a die meet each face once. Later
/// draws are independent.
pub struct StratifiedLuck {
    rng: Rng,
    sample: u32,
    max_samples: u32,
    /// How many samples the move needs, which is known once it has drawn.
    samples: Option<u32>,
}

impl StratifiedLuck {
    #[inline]
    pub(super) fn new(seed: u64, sample: u32, max_samples: u32) -> Self {
        let rng = Rng::new(seed.wrapping_add(sample.into()));
        Self { rng, sample, max_samples, samples: None }
    }

    pub(super) fn samples(&self) -> Option<u32> {
        self.samples
    }
}

impl Luck for StratifiedLuck {
    fn draw(&mut self, _: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let within = self.rng.below(total);
        if self.samples.is_some() {
            return kind_of(within);
        }
        let samples = total.min(self.max_samples);
        self.samples = Some(samples);
        let item = u64::from(self.sample) * u64::from(total) + u64::from(within);
        kind_of((item / u64::from(samples)) as u32)
    }
}
