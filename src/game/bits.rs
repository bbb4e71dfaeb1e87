//! Picking one bit of a mask, for games that list their moves in one.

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

/// The position of set bit number `n` of `mask`, counted from 0 at the low end.
#[inline]
pub(crate) fn nth_one(mask: u64, n: u32) -> u32 {
    const BYTES: u64 = u64::from_le_bytes([1; 8]);
    if mask < 256 {
        return POSITIONS[mask as usize][n as usize % 8].into();
    }
    // Count the bits in each byte, sum the counts upwards, and find the first sum past n.
    let pairs = mask - (mask >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let running = ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(BYTES);
    let past = (running + BYTES * u64::from(127 - n)) & BYTES << 7;
    let shift = past.trailing_zeros() & 56;
    let before = (running << 8 >> shift) as u32 & 255;
    shift + u32::from(POSITIONS[(mask >> shift) as usize % 256][(n - before) as usize % 8])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rng;

    #[test]
    fn finds_every_set_bit_in_order() {
        let mut rng = Rng::new(3);
        for shift in (0..2000).map(|i| i % 64) {
            let mask = (rng.bits() | rng.bits()) >> shift;
            let found: Vec<u32> = (0..mask.count_ones()).map(|n| nth_one(mask, n)).collect();
            assert_eq!(found, (0..64).filter(|bit| mask >> bit & 1 == 1).collect::<Vec<_>>());
        }
    }
}
