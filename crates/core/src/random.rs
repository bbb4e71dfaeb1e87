//! Seeded random numbers.

use rand::rngs::SysRng;
use rand::{Rng as _, TryRng as _};
use rand_pcg::Pcg64Mcg;

/// Scrambles a word (the SplitMix64 finaliser), so that neighbouring inputs share nothing.
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The seed of independent stream number `index` of `seed`.
#[inline]
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    mix(mix(seed).wrapping_add(index))
}

/// A new seed from the operating system. A generator inside the process would be copied by a fork,
/// and give every child the same seeds.
pub fn system_seed() -> u64 {
    SysRng.try_next_u64().expect("the operating system has random numbers")
}

/// A fast seeded generator (PCG64-MCG). Stored games depend on its sequence, so the step from bits
/// to numbers is fixed here and does not follow `rand`'s versions.
///
/// ```
/// use innsight_core::game::Rng;
///
/// let mut rng = Rng::new(7);
/// let face = rng.below(6);
/// assert!(face < 6);
/// assert_eq!(Rng::new(7).below(6), face);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// The stream for `seed`.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::new(u128::from(mix(seed)) << 64 | u128::from(seed) << 2))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, and not including, `n`. The bias is under one part in 2³².
    #[inline]
    pub fn below(&mut self, n: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(n)) >> 64) as u32
    }

    /// A number from 0 up to, and not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }
}
