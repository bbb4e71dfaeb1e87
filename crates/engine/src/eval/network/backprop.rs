//! The network in floating point: its forward pass, and backpropagation.
//!
//! Every sum runs in a fixed order and no product is fused, so the gradients come out the same on
//! any processor. The loops run over whole rows, for the compiler to vectorise.

use super::inputs::MAX_PARTS;
use super::samples::Sample;
use super::weights::*;

#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Floats(pub(super) [f32; WIDTH]);

impl Floats {
    pub(super) const ZERO: Self = Self([0.0; WIDTH]);
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], other: &[f32; N]) {
    for i in 0..N {
        sum[i] += other[i];
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, other: &[f32; N]) {
    for i in 0..N {
        sum[i] += scale * other[i];
    }
}

/// Eight running sums, as a vector unit has, which are added last.
#[inline(always)]
pub(super) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.chunks_exact(8).zip(right.chunks_exact(8)) {
        for i in 0..8 {
            lanes[i] += left[i] * right[i];
        }
    }
    lanes.iter().sum()
}

/// `gradient` where `sum` is positive: ReLU's backward pass, and with `sum` twice its forward pass.
#[inline(always)]
fn relu_gate(sum: &[f32; WIDTH], gradient: &[f32; WIDTH]) -> [f32; WIDTH] {
    let mut passed = [0.0; WIDTH];
    for i in 0..WIDTH {
        passed[i] = if sum[i] > 0.0 { gradient[i] } else { 0.0 };
    }
    passed
}

/// The hidden units whose bits are set in `mask`.
#[inline(always)]
fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let unit = (mask != 0).then(|| mask.trailing_zeros() as usize % HIDDEN);
        mask &= mask.wrapping_sub(1);
        unit
    })
}

/// One position's activations and, after the backward pass, the gradient at each layer's sums.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Pass {
    /// Each part's sums, which the backward pass replaces with their gradient.
    parts: [[f32; WIDTH]; MAX_PARTS],
    /// The hidden layer's input: the pooled parts, and the rest.
    input: [[f32; WIDTH]; 2],
    /// For the two rows of each common slot.
    common_grad: [[f32; WIDTH]; 2],
    hidden: [f32; HIDDEN],
    hidden_grad: [f32; HIDDEN],
    pub(super) outputs: [f32; OUTPUTS],
    output_grad: [f32; OUTPUTS],
    /// One bit for each hidden unit that passes a gradient.
    active: u32,
}

/// The weights of one bucket, in the order of [`Weights::rows`].
pub(super) struct FloatWeights<'a> {
    rows: &'a [Floats],
    /// The hidden layer's weights, by input.
    by_input: [[[f32; HIDDEN]; WIDTH]; 2],
}

impl<'a> FloatWeights<'a> {
    pub(super) fn new(rows: &'a [Floats]) -> Self {
        let mut by_input = [[[0.0; HIDDEN]; WIDTH]; 2];
        for (row, weights) in rows[..HIDDEN_BIAS_ROW].iter().enumerate() {
            for (by_unit, &weight) in by_input[row % 2].iter_mut().zip(&weights.0) {
                by_unit[row / 2] = weight;
            }
        }
        Self { rows, by_input }
    }

    #[inline(always)]
    fn sum_rows(&self, start: [f32; WIDTH], rows: &[u16], offset: usize) -> [f32; WIDTH] {
        let mut sum = start;
        for &row in rows {
            add(&mut sum, &self.rows[DENSE_ROWS + offset + usize::from(row)].0);
        }
        sum
    }

    #[inline(always)]
    pub(super) fn forward(&self, sample: &Sample<'_>, pass: &mut Pass) {
        let context = self.sum_rows([0.0; WIDTH], sample.common(), 0);
        let whole = self.sum_rows([0.0; WIDTH], sample.common(), 1);
        pass.input = [[0.0; WIDTH], relu_gate(&whole, &whole)];
        for (sum, rows) in pass.parts.iter_mut().zip(sample.parts()) {
            *sum = self.sum_rows(context, rows, 0);
            add(&mut pass.input[0], &relu_gate(sum, sum));
        }

        let mut hidden = [0.0; HIDDEN];
        hidden.copy_from_slice(&self.rows[HIDDEN_BIAS_ROW].0[..HIDDEN]);
        let mut second_half = [0.0; HIDDEN];
        for (i, weights) in self.by_input[0].iter().enumerate() {
            add_scaled(&mut hidden, pass.input[0][i], weights);
            add_scaled(&mut second_half, pass.input[1][i], &self.by_input[1][i]);
        }
        add(&mut hidden, &second_half);
        for unit in &mut hidden[LINEAR_UNITS..] {
            *unit = unit.max(0.0);
        }
        pass.hidden = hidden;

        for (output, row) in pass.outputs.iter_mut().zip(&self.rows[OUTPUT_ROWS..]) {
            *output = dot(&hidden, &row.0[..HIDDEN]) + row.0[HIDDEN];
        }
    }

    /// Carries `output_grad` back to the first layer's sums, after [`FloatWeights::forward`].
    #[inline(always)]
    pub(super) fn backward(
        &self,
        sample: &Sample<'_>,
        output_grad: [f32; OUTPUTS],
        pass: &mut Pass,
    ) {
        pass.output_grad = output_grad;
        pass.hidden_grad = [0.0; HIDDEN];
        for (grad, row) in output_grad.into_iter().zip(&self.rows[OUTPUT_ROWS..]) {
            for (unit_grad, weight) in pass.hidden_grad.iter_mut().zip(&row.0) {
                *unit_grad += grad * weight;
            }
        }
        pass.active = 0;
        for unit in 0..HIDDEN {
            pass.active |= u32::from(unit < LINEAR_UNITS || pass.hidden[unit] > 0.0) << unit;
        }

        let mut input_grad = [[0.0; WIDTH]; 2];
        for (half, input_grad) in input_grad.iter_mut().enumerate() {
            let mut sum = [0.0; WIDTH];
            for unit in set_bits(pass.active) {
                add_scaled(&mut sum, pass.hidden_grad[unit], &self.rows[2 * unit + half].0);
            }
            *input_grad = sum;
        }

        pass.common_grad = [[0.0; WIDTH], relu_gate(&pass.input[1], &input_grad[1])];
        for (part, _) in pass.parts.iter_mut().zip(sample.parts()) {
            *part = relu_gate(part, &input_grad[0]);
            add(&mut pass.common_grad[0], part);
        }
    }
}

impl Pass {
    pub(super) const ZERO: Self = Self {
        parts: [[0.0; WIDTH]; MAX_PARTS],
        input: [[0.0; WIDTH]; 2],
        common_grad: [[0.0; WIDTH]; 2],
        hidden: [0.0; HIDDEN],
        hidden_grad: [0.0; HIDDEN],
        outputs: [0.0; OUTPUTS],
        output_grad: [0.0; OUTPUTS],
        active: 0,
    };

    /// Adds its gradient for the dense layers to `dense`.
    #[inline(always)]
    pub(super) fn add_dense_gradient(&self, dense: &mut [Floats]) {
        for (grad, row) in self.output_grad.into_iter().zip(&mut dense[OUTPUT_ROWS..]) {
            for (sum, active) in row.0.iter_mut().zip(&self.hidden) {
                *sum += grad * active;
            }
            row.0[HIDDEN] += grad;
        }
        for unit in set_bits(self.active) {
            dense[HIDDEN_BIAS_ROW].0[unit] += self.hidden_grad[unit];
            for (half, input) in self.input.iter().enumerate() {
                add_scaled(&mut dense[2 * unit + half].0, self.hidden_grad[unit], input);
            }
        }
    }

    /// Adds its gradient for the rows of `shard`.
    #[inline(always)]
    pub(super) fn add_sparse_gradient(&self, sample: &Sample<'_>, shard: &mut Shard<'_>) {
        for (grad, rows) in self.parts.iter().zip(sample.parts()) {
            shard.add(rows, 0, *grad);
        }
        for (offset, grad) in self.common_grad.iter().enumerate() {
            shard.add(sample.common(), offset, *grad);
        }
    }
}

/// The gradient of some rows of the first layer, which one thread sums.
pub(super) struct Shard<'a> {
    pub(super) first_row: usize,
    pub(super) gradients: &'a mut [Floats],
    /// Whether each row has a gradient.
    pub(super) touched: &'a mut [bool],
}

impl Shard<'_> {
    #[inline(always)]
    fn add(&mut self, rows: &[u16], offset: usize, gradient: [f32; WIDTH]) {
        for &row in rows {
            let index = (usize::from(row) + offset).wrapping_sub(self.first_row);
            if let Some(sum) = self.gradients.get_mut(index) {
                add(&mut sum.0, &gradient);
                self.touched[index] = true;
            }
        }
    }
}
