//! Sources of chance. A game makes every random draw through a [`Luck`].

use crate::random::{Rng, derive_seed};

const STREAMS: usize = 8;

/// Which source a random draw comes from, and who sees the result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Draw {
    stream: u8,
    owner: Option<u8>,
}

impl Draw {
    /// A draw that everyone sees. Give each bag, deck or die its own `stream`, from 0 to 7, so
    /// that paired games keep meeting the same luck (common random numbers).
    pub const fn open(stream: usize) -> Self {
        Self { stream: (stream % STREAMS) as u8, owner: None }
    }

    /// A draw that only `seat` sees.
    pub const fn secret(stream: usize, seat: usize) -> Self {
        Self { stream: (stream % STREAMS) as u8, owner: Some(seat as u8) }
    }

    /// The stream that it comes from.
    pub fn stream(self) -> usize {
        usize::from(self.stream) % STREAMS
    }

    /// Whether `seat` sees the result.
    pub fn is_seen_by(self, seat: usize) -> bool {
        self.owner.is_none_or(|owner| usize::from(owner) == seat)
    }
}

/// A source of chance. A game states each draw in full, so that it can be sampled, recorded, or
/// enumerated by the exact solver.
///
/// ```
/// use innsight_core::game::{Dice, Draw, Luck};
///
/// const BAG: Draw = Draw::open(0);
/// const DIE: Draw = Draw::open(1);
///
/// let mut luck = Dice::new(1);
/// // The bag holds three tiles of kind 0 and one of kind 1.
/// let tile = luck.draw(BAG, 4, |item| usize::from(item == 3));
/// assert!(tile <= 1);
/// // That draw does not disturb the die, which has a stream of its own.
/// assert_eq!(luck.roll(DIE, 6), Dice::new(1).roll(DIE, 6));
/// ```
pub trait Luck {
    /// Takes one of `total` equally likely items, at least one, and returns its kind.
    /// `kind_of` gives the kind of each item from 0 to `total - 1`.
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize;

    /// Says that the next `draws` draws come from one pile, without replacement, and that their
    /// order does not matter. The exact solver then has far fewer cases to try.
    #[inline]
    fn unordered(&mut self, _draws: u32) {}

    /// One of the numbers below `sides`, each as likely as the next.
    #[inline]
    fn roll(&mut self, from: Draw, sides: u32) -> usize {
        self.draw(from, sides, |face| face as usize)
    }
}

impl Luck for Rng {
    #[inline(always)]
    fn draw(&mut self, _: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        kind_of(self.below(total))
    }
}

/// The luck of one deal: a separate stream for each source of chance.
#[derive(Debug, Clone)]
pub struct Dice([Rng; STREAMS]);

impl Dice {
    /// The streams for `seed`.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(std::array::from_fn(|stream| Rng::new(derive_seed(seed, stream as u64))))
    }
}

impl Luck for Dice {
    #[inline(always)]
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        kind_of(self.0[from.stream()].below(total))
    }
}

/// A cheaper generator for the few hundred draws of one random playout, seeded afresh for each: the
/// high half of a 64-bit multiplicative congruential generator.
#[derive(Debug)]
pub struct FastRng(u64);

impl FastRng {
    /// A generator seeded from `rng`.
    #[inline]
    pub fn new(rng: &mut Rng) -> Self {
        Self(rng.bits() | 1)
    }

    /// A number below `n`, which should be small.
    #[inline(always)]
    pub fn below(&mut self, n: u32) -> u32 {
        self.0 = self.0.wrapping_mul(0xf135_7aea_2e62_a9c5);
        (((self.0 >> 32) * u64::from(n)) >> 32) as u32
    }
}

impl Luck for FastRng {
    #[inline(always)]
    fn draw(&mut self, _: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        kind_of(self.below(total))
    }
}
