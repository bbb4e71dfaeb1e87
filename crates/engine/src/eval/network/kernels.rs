//! The integer arithmetic of inference, once portably and once for AVX2. Both wrap and saturate
//! alike, so they give the same bits.

use innsight_core::game::Avx2;

use super::inputs::{BLOCK, Block, MAX_PARTS};
use super::weights::{HIDDEN, Row, WIDTH};

/// One bit for each slot that differs.
#[inline(always)]
fn differences(old: &Block, new: &Block, avx2: Option<Avx2>) -> u32 {
    match avx2 {
        // SAFETY: the token proves that the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Some(_) => unsafe { x86::differences(old, new) },
        _ => (0..BLOCK).fold(0, |mask, slot| mask | u32::from(old[slot] != new[slot]) << slot),
    }
}

/// Updates the accumulator `sums` from the slots of `old` to those of `new`. Each slot names a pair
/// of rows.
#[inline(always)]
pub(super) fn update_common(
    sums: &mut [Row; 2],
    rows: &[Row],
    old: &mut Block,
    new: &Block,
    avx2: Option<Avx2>,
) {
    let mut changed = differences(old, new, avx2);
    if changed == 0 {
        return;
    }
    // A copy stays in registers.
    let mut running = *sums;
    while changed != 0 {
        let slot = changed.trailing_zeros() as usize % BLOCK;
        changed &= changed - 1;
        let removed = &rows[usize::from(old[slot])..][..2];
        let added = &rows[usize::from(new[slot])..][..2];
        for i in 0..2 {
            exchange(&mut running[i], &removed[i], &added[i], avx2);
        }
    }
    *sums = running;
    *old = *new;
}

/// The same for the slots of the parts, which are interleaved, and each name one row.
#[inline(always)]
pub(super) fn update_parts(
    sums: &mut [Row; MAX_PARTS],
    rows: &[Row],
    old: &mut Block,
    new: &Block,
    avx2: Option<Avx2>,
) {
    let mut changed = differences(old, new, avx2);
    while changed != 0 {
        let slot = changed.trailing_zeros() as usize % BLOCK;
        changed &= changed - 1;
        let removed = &rows[usize::from(old[slot])];
        let added = &rows[usize::from(new[slot])];
        exchange(&mut sums[slot % MAX_PARTS], removed, added, avx2);
    }
    *old = *new;
}

#[inline(always)]
pub(super) fn exchange(sum: &mut Row, removed: &Row, added: &Row, avx2: Option<Avx2>) {
    match avx2 {
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Some(_) => unsafe { x86::exchange(sum, removed, added) },
        _ => {
            for i in 0..WIDTH {
                sum.0[i] = sum.0[i].wrapping_add(added.0[i].wrapping_sub(removed.0[i]));
            }
        }
    }
}

/// The sum over `parts` of ReLU(part + `context`): sum pooling.
#[inline(always)]
pub(super) fn pool(parts: &[Row], context: &Row, avx2: Option<Avx2>) -> Row {
    match avx2 {
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Some(_) => unsafe { x86::pool(parts, context) },
        _ => {
            let mut pooled = Row::ZERO;
            for part in parts {
                for i in 0..WIDTH {
                    let active = part.0[i].saturating_add(context.0[i]).max(0);
                    pooled.0[i] = pooled.0[i].saturating_add(active);
                }
            }
            pooled
        }
    }
}

/// Adds the product of `input` and a matrix to `sums`. Row `i` of `pairs` holds, for each unit,
/// the weights of inputs `2i` and `2i + 1`.
#[inline(always)]
pub(super) fn multiply(
    sums: &mut [i32; HIDDEN],
    input: &Row,
    pairs: &[Row; WIDTH / 2],
    avx2: Option<Avx2>,
) {
    match avx2 {
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Some(_) => unsafe { x86::multiply(sums, input, pairs) },
        _ => {
            for (input, weights) in input.0.chunks_exact(2).zip(pairs) {
                for (sum, weights) in sums.iter_mut().zip(weights.0.chunks_exact(2)) {
                    let product = |i: usize| i32::from(input[i]) * i32::from(weights[i]);
                    *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
                }
            }
        }
    }
}

/// Each function needs AVX2, and must be inlined into a caller that enables it.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Block, HIDDEN, Row, WIDTH};

    type Vectors = [__m256i; 4];

    #[inline(always)]
    fn vectors(row: &Row) -> &Vectors {
        // SAFETY: a row has the size of four vectors and a stricter alignment.
        unsafe { transmute::<&Row, &Vectors>(row) }
    }

    #[inline(always)]
    pub(super) unsafe fn differences(old: &Block, new: &Block) -> u32 {
        unsafe {
            let old = transmute::<Block, [__m256i; 2]>(*old);
            let new = transmute::<Block, [__m256i; 2]>(*new);
            let low = _mm256_cmpeq_epi16(old[0], new[0]);
            let high = _mm256_cmpeq_epi16(old[1], new[1]);
            // Packing interleaves the halves of its arguments, which the permutation undoes.
            let same = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            !(_mm256_movemask_epi8(same) as u32)
        }
    }

    #[inline(always)]
    pub(super) unsafe fn exchange(sum: &mut Row, removed: &Row, added: &Row) {
        unsafe {
            let [a, b, c, d] = *vectors(sum);
            let (removed, added) = (vectors(removed), vectors(added));
            *sum = transmute::<Vectors, Row>([
                _mm256_sub_epi16(_mm256_add_epi16(a, added[0]), removed[0]),
                _mm256_sub_epi16(_mm256_add_epi16(b, added[1]), removed[1]),
                _mm256_sub_epi16(_mm256_add_epi16(c, added[2]), removed[2]),
                _mm256_sub_epi16(_mm256_add_epi16(d, added[3]), removed[3]),
            ]);
        }
    }

    #[inline(always)]
    pub(super) unsafe fn pool(parts: &[Row], context: &Row) -> Row {
        unsafe {
            let zero = _mm256_setzero_si256();
            let mut pooled = [zero; 4];
            for part in parts {
                for (i, pooled) in pooled.iter_mut().enumerate() {
                    let sum = _mm256_adds_epi16(vectors(part)[i], vectors(context)[i]);
                    *pooled = _mm256_adds_epi16(*pooled, _mm256_max_epi16(sum, zero));
                }
            }
            transmute::<Vectors, Row>(pooled)
        }
    }

    #[inline(always)]
    pub(super) unsafe fn multiply(sums: &mut [i32; HIDDEN], input: &Row, pairs: &[Row; WIDTH / 2]) {
        unsafe {
            let [mut a, mut b, mut c, mut d] = transmute::<[i32; HIDDEN], Vectors>(*sums);
            let input = transmute::<&Row, &[i32; WIDTH / 2]>(input);
            for (&pair, weights) in input.iter().zip(pairs) {
                let (pair, weights) = (_mm256_set1_epi32(pair), vectors(weights));
                a = _mm256_add_epi32(a, _mm256_madd_epi16(pair, weights[0]));
                b = _mm256_add_epi32(b, _mm256_madd_epi16(pair, weights[1]));
                c = _mm256_add_epi32(c, _mm256_madd_epi16(pair, weights[2]));
                d = _mm256_add_epi32(d, _mm256_madd_epi16(pair, weights[3]));
            }
            *sums = transmute::<Vectors, [i32; HIDDEN]>([a, b, c, d]);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use innsight_core::game::{Rng, fastest};

    use super::*;

    #[test]
    fn both_paths_give_the_same_bits_even_where_sums_overflow() {
        let mut rng = Rng::new(1);
        for _ in 0..20 {
            let rows: [Row; WIDTH / 2] = from_fn(|_| Row(from_fn(|_| rng.bits() as i16)));
            let [old, new]: [Block; 2] = from_fn(|_| from_fn(|_| rng.below(3) as u16));
            let all = |avx2| {
                let mut sums = [rows[5], rows[6]];
                update_common(&mut sums, &rows, &mut { old }, &new, avx2);
                let mut parts = [rows[7]; MAX_PARTS];
                update_parts(&mut parts, &rows, &mut { old }, &new, avx2);
                let pooled = pool(&parts, &sums[0], avx2);
                let mut hidden = [7; HIDDEN];
                multiply(&mut hidden, &pooled, &rows, avx2);
                (sums, pooled, hidden)
            };
            assert_eq!(fastest(all), all(None));
        }
    }
}
