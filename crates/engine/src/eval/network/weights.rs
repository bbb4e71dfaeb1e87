//! The quantised network, and the NNUE-style accumulator that evaluates it.
//!
//! Each part sums its slots' rows and the first row of each common slot. These sums pass through
//! ReLU and are added up (sum pooling). Beside them stands the ReLU of the sum of the common slots'
//! second rows. A dense layer of [`HIDDEN`] units and the [`OUTPUTS`] follow.

use std::array::from_fn;

use innsight_core::game::fastest;

use super::inputs::{BLOCK, Block, Inputs, Layout, MAX_PARTS};
use super::kernels;

pub(super) const WIDTH: usize = 64;
pub(super) const HIDDEN: usize = 32;
/// The first hidden units have no ReLU, so that a sum can pass straight through.
pub(super) const LINEAR_UNITS: usize = 2;
pub(super) const OUTPUTS: usize = 4;

// The dense layers are kept as rows too, before those of the first layer. Each hidden unit has two.
pub(super) const HIDDEN_BIAS_ROW: usize = 2 * HIDDEN;
/// An output's row holds its weights and then its bias.
pub(super) const OUTPUT_ROWS: usize = HIDDEN_BIAS_ROW + 1;
pub(super) const DENSE_ROWS: usize = OUTPUT_ROWS + OUTPUTS;

/// Fixed-point quantisation: the fractional bits in first-layer weights and in all activations.
pub(super) const ACTIVATION_BITS: u32 = 10;
/// The fractional bits in dense weights.
pub(super) const DENSE_BITS: u32 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Row(pub(super) [i16; WIDTH]);

impl Row {
    pub(super) const ZERO: Self = Self([0; WIDTH]);

    pub(super) fn from_le_bytes(bytes: &[u8; 2 * WIDTH]) -> Self {
        Self(from_fn(|i| i16::from_le_bytes(bytes.as_chunks().0[i])))
    }
}

/// The weights of one bucket, quantised and arranged for inference.
#[derive(Debug, Clone)]
pub(super) struct Weights {
    /// The dense rows, and then the first layer's.
    pub(super) rows: Vec<Row>,
    /// For each half of the hidden layer's input, its weights as [`kernels::multiply`] takes them.
    pairs: Box<[[Row; WIDTH / 2]; 2]>,
    hidden_bias: [i32; HIDDEN],
}

/// Every hidden unit's weights for the inputs `2 * pair` and `2 * pair + 1` of one `half`.
fn interleave(rows: &[Row], half: usize, pair: usize) -> Row {
    Row(from_fn(|i| rows[2 * (i / 2) + half].0[2 * pair + i % 2]))
}

impl Weights {
    pub(super) fn new(rows: Vec<Row>) -> Self {
        Self {
            pairs: Box::new(from_fn(|half| from_fn(|i| interleave(&rows, half, i)))),
            hidden_bias: from_fn(|i| i32::from(rows[HIDDEN_BIAS_ROW].0[i]) << ACTIVATION_BITS),
            rows,
        }
    }

    fn first_layer(&self) -> &[Row] {
        &self.rows[DENSE_ROWS..]
    }

    #[inline(always)]
    fn outputs(&self, sums: &[i32; HIDDEN]) -> [f32; OUTPUTS] {
        let mut hidden = [0i16; HIDDEN];
        for unit in 0..HIDDEN {
            let floor = if unit < LINEAR_UNITS { -i32::from(i16::MAX) } else { 0 };
            hidden[unit] = (sums[unit] >> DENSE_BITS).max(floor).min(i16::MAX.into()) as i16;
        }
        let mut outputs = [0.0; OUTPUTS];
        for (output, row) in outputs.iter_mut().zip(&self.rows[OUTPUT_ROWS..DENSE_ROWS]) {
            let mut sum = i32::from(row.0[HIDDEN]) << ACTIVATION_BITS;
            for (&active, &weight) in hidden.iter().zip(&row.0) {
                sum = sum.wrapping_add(i32::from(active) * i32::from(weight));
            }
            *output = sum as f32 / (1 << (ACTIVATION_BITS + DENSE_BITS)) as f32;
        }
        outputs
    }
}

/// The first layer's sums for the position last evaluated. The arithmetic wraps, so incremental
/// updates give exactly what a full refresh would.
#[derive(Debug, Clone)]
pub(super) struct Accumulator {
    common: [Row; 2],
    parts: [Row; MAX_PARTS],
    blocks: Vec<Block>,
}

impl Accumulator {
    pub(super) fn new(weights: &Weights, layout: &Layout, constant: &[u16]) -> Self {
        let blocks = vec![[0; BLOCK]; layout.blocks()];
        let mut accumulator =
            Self { common: [Row::ZERO; 2], parts: [Row::ZERO; MAX_PARTS], blocks };
        accumulator.reset(weights, constant);
        accumulator
    }

    /// Makes it the sums for empty slots, with the pairs of rows in `constant` folded in.
    #[cold]
    pub(super) fn reset(&mut self, weights: &Weights, constant: &[u16]) {
        self.blocks.fill([0; BLOCK]);
        self.parts = [Row::ZERO; MAX_PARTS];
        self.common = [Row::ZERO; 2];
        for &row in constant {
            for (sum, row) in self.common.iter_mut().zip(&weights.first_layer()[row.into()..]) {
                kernels::exchange(sum, &Row::ZERO, row, None);
            }
        }
    }

    pub(super) fn evaluate(
        &mut self,
        weights: &Weights,
        layout: &Layout,
        inputs: &Inputs,
    ) -> [f32; OUTPUTS] {
        fastest(
            #[inline(always)]
            |avx2| {
                let rows = weights.first_layer();
                let mut blocks = self.blocks.iter_mut().zip(&inputs.blocks);
                for (old, new) in blocks.by_ref().take(layout.common_blocks) {
                    kernels::update_common(&mut self.common, rows, old, new, avx2);
                }
                for (old, new) in blocks {
                    kernels::update_parts(&mut self.parts, rows, old, new, avx2);
                }
                let pooled = kernels::pool(&self.parts[..layout.parts], &self.common[0], avx2);
                let whole = kernels::pool(&[Row::ZERO], &self.common[1], avx2);
                let mut sums = weights.hidden_bias;
                kernels::multiply(&mut sums, &pooled, &weights.pairs[0], avx2);
                kernels::multiply(&mut sums, &whole, &weights.pairs[1], avx2);
                weights.outputs(&sums)
            },
        )
    }
}
