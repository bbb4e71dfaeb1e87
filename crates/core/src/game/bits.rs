//! Picking one bit of a mask, for games that list their moves in one.

use super::Avx2;

/// For each byte, the positions of its set bits.
static POSITIONS: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut rest, mut n) = (byte as u8, 0);
        while rest != 0 {
            table[byte][n] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            n += 1;
        }
        byte += 1;
    }
    table
};

/// The position of set bit number `n` of `mask`, counted from 0 at the low end, or 64 if it has
/// too few. `n` is below 64.
#[inline(always)]
pub fn nth_one(mask: u64, n: u32, avx2: Option<Avx2>) -> u32 {
    match avx2 {
        // SAFETY: the token proves that the processor has BMI2.
        #[cfg(target_arch = "x86_64")]
        Some(Avx2 { has_fast_pdep: true }) => {
            unsafe { std::arch::x86_64::_pdep_u64(1 << n, mask) }.trailing_zeros()
        }
        _ => portable_nth_one(mask, n),
    }
}

#[inline]
fn portable_nth_one(mask: u64, n: u32) -> u32 {
    const BYTES: u64 = u64::from_le_bytes([1; 8]);
    // SWAR: count the bits in each byte, sum the counts upwards, and find the first sum past n.
    let pairs = mask - (mask >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let running = ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(BYTES);
    let past = (running + BYTES * u64::from(127 - n)) & BYTES << 7;
    let shift = past.trailing_zeros() & 56;
    let before = (running << 8 >> shift) as u32 & 255;
    let bit = POSITIONS[(mask >> shift) as usize % 256][(n - before) as usize % 8];
    if past == 0 { 64 } else { shift + u32::from(bit) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rng, fastest};

    #[test]
    fn finds_every_set_bit_in_order() {
        let mut rng = Rng::new(3);
        for shift in (0..2000).map(|i| i % 64) {
            let mask = (rng.bits() | rng.bits()) >> shift;
            let bits = (0..64).filter(|bit| mask >> bit & 1 == 1).chain([64]);
            for (n, bit) in (0..64).zip(bits) {
                let found = [nth_one(mask, n, None), fastest(|avx2| nth_one(mask, n, avx2))];
                assert_eq!(found, [bit; 2]);
            }
        }
    }
}
