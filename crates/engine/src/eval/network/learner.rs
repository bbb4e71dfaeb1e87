//! The network in floating point, and mini-batch gradient descent on it.
//!
//! Every sum runs in a fixed order and no product is fused, so the weights come out the same on
//! any processor. The loops run over whole rows, for the compiler to vectorise.

use std::array::from_fn;

use innsight_core::game::{Rng, fastest};

use super::inputs::{BIAS_ROW, MAX_PARTS, Objective};
use super::prediction::{
    CERTAINTY, LOGIT_OFFSET, MAX_CERTAINTY, OWN, RIVALS, margin_logit, win_share,
};
use super::samples::{Sample, Target};
use super::weights::*;

/// Positions for each step.
const BATCH_SIZE: usize = 384;
/// The dense layers see every position, and take this share of the learning rate.
const DENSE_RATE_FACTOR: f32 = 0.3;
/// How much of a row's mean squared gradient is kept at each step that touches it.
const RMS_DECAY: f32 = 0.99;
/// Decoupled weight decay keeps the accumulator within 16 bits, however long the training.
const WEIGHT_DECAY: f32 = 0.02;
/// The weight in the loss of each auxiliary output: one that moves are not chosen by.
const AUXILIARY_WEIGHT: f32 = 0.2;
/// The same for the win where the margin is the objective: its gradients are far larger.
const AUXILIARY_WIN_WEIGHT: f32 = 0.05;

#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
struct Floats([f32; WIDTH]);

impl Floats {
    const ZERO: Self = Self([0.0; WIDTH]);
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
fn dot(left: &[f32], right: &[f32]) -> f32 {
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

/// What the backward pass needs of the forward one.
struct Activations {
    parts: [[f32; WIDTH]; MAX_PARTS],
    /// The hidden layer's input: the pooled parts, and the rest.
    input: [[f32; WIDTH]; 2],
    hidden: [f32; HIDDEN],
    outputs: [f32; OUTPUTS],
}

/// Weights that are being trained, by RMSProp with one step size for each row.
pub struct Learner {
    /// In the order of [`Weights::rows`].
    rows: Vec<Floats>,
    mean_squares: Vec<f32>,
    gradients: Vec<Floats>,
    touched: Vec<bool>,
    /// The hidden layer's weights, by input.
    by_input: Box<[[[f32; HIDDEN]; WIDTH]; 2]>,
}

fn scale_of(row: usize) -> f32 {
    (1 << if row < DENSE_ROWS { DENSE_BITS } else { ACTIVATION_BITS }) as f32
}

/// A row's first weights are uniform within this distance of zero.
fn initial_amplitude(row: usize) -> f32 {
    match row.checked_sub(DENSE_ROWS) {
        None if row == HIDDEN_BIAS_ROW => 0.0,
        None => 0.15,
        Some(row) if row < BIAS_ROW.into() => 0.0,
        Some(_) => 0.02,
    }
}

impl Learner {
    fn with_rows(rows: Vec<Floats>) -> Self {
        Self {
            mean_squares: vec![0.0; rows.len()],
            gradients: vec![Floats::ZERO; rows.len()],
            touched: vec![false; rows.len()],
            by_input: Box::new([[[0.0; HIDDEN]; WIDTH]; 2]),
            rows,
        }
    }

    /// Random weights, with `first_layer` rows in the first layer.
    pub fn random(first_layer: usize, rng: &mut Rng) -> Self {
        let row =
            |row| Floats(from_fn(|_| initial_amplitude(row) * (2.0 * rng.unit() as f32 - 1.0)));
        Self::with_rows((0..DENSE_ROWS + first_layer).map(row).collect())
    }

    /// The weights of a trained network, to fine-tune.
    pub fn starting_from(weights: &Weights) -> Self {
        let row = |(i, row): (usize, &Row)| Floats(row.0.map(|w| f32::from(w) / scale_of(i)));
        Self::with_rows(weights.rows.iter().enumerate().map(row).collect())
    }

    /// The weights, quantised to 16-bit integers.
    pub fn weights(&self) -> Weights {
        let mut rows = vec![Row::ZERO; self.rows.len()];
        fastest(
            #[inline(always)]
            |_| {
                for (i, (rounded, row)) in rows.iter_mut().zip(&self.rows).enumerate() {
                    for (rounded, weight) in rounded.0.iter_mut().zip(row.0) {
                        *rounded = (weight * scale_of(i)).round_ties_even() as i16;
                    }
                }
            },
        );
        Weights::new(rows)
    }

    /// All that [`Learner::restore`] needs to go on exactly.
    pub fn save(&self) -> Vec<u8> {
        let numbers = self.rows.iter().flat_map(|row| &row.0).chain(&self.mean_squares);
        numbers.flat_map(|number| number.to_le_bytes()).collect()
    }

    /// Says whether `saved` came from a learner of this shape. If not, nothing changes.
    pub fn restore(&mut self, saved: &[u8]) -> bool {
        if saved.len() != self.rows.len() * (WIDTH + 1) * size_of::<f32>() {
            return false;
        }
        let numbers = self.rows.iter_mut().flat_map(|row| &mut row.0).chain(&mut self.mean_squares);
        for (number, bytes) in numbers.zip(saved.as_chunks().0) {
            *number = f32::from_le_bytes(*bytes);
        }
        true
    }

    /// One epoch: learns from each of `samples` once, in their order.
    pub fn learn(&mut self, samples: &[Sample<'_>], learning_rate: f32) {
        let batches = samples.len().div_ceil(BATCH_SIZE).max(1);
        for batch in samples.chunks(samples.len().div_ceil(batches).max(1)) {
            fastest(
                #[inline(always)]
                |_| {
                    self.transpose();
                    for sample in batch {
                        let activations = self.forward(sample);
                        self.backward(sample, &activations);
                    }
                    self.step(learning_rate);
                },
            );
        }
    }

    #[inline(always)]
    fn transpose(&mut self) {
        for (row, weights) in self.rows[..HIDDEN_BIAS_ROW].iter().enumerate() {
            for (by_unit, &weight) in self.by_input[row % 2].iter_mut().zip(&weights.0) {
                by_unit[row / 2] = weight;
            }
        }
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
    fn forward(&self, sample: &Sample<'_>) -> Activations {
        let context = self.sum_rows([0.0; WIDTH], sample.common(), 0);
        let whole = self.sum_rows([0.0; WIDTH], sample.common(), 1);
        let mut input = [[0.0; WIDTH], relu_gate(&whole, &whole)];
        let mut parts = [[0.0; WIDTH]; MAX_PARTS];
        for (sum, rows) in parts.iter_mut().zip(sample.parts()) {
            *sum = self.sum_rows(context, rows, 0);
            add(&mut input[0], &relu_gate(sum, sum));
        }

        let mut hidden = [0.0; HIDDEN];
        hidden.copy_from_slice(&self.rows[HIDDEN_BIAS_ROW].0[..HIDDEN]);
        let mut second_half = [0.0; HIDDEN];
        for (i, weights) in self.by_input[0].iter().enumerate() {
            add_scaled(&mut hidden, input[0][i], weights);
            add_scaled(&mut second_half, input[1][i], &self.by_input[1][i]);
        }
        add(&mut hidden, &second_half);
        for unit in &mut hidden[LINEAR_UNITS..] {
            *unit = unit.max(0.0);
        }

        let mut outputs = [0.0; OUTPUTS];
        for (output, row) in outputs.iter_mut().zip(&self.rows[OUTPUT_ROWS..]) {
            *output = dot(&hidden, &row.0[..HIDDEN]) + row.0[HIDDEN];
        }
        Activations { parts, input, hidden, outputs }
    }

    #[inline(always)]
    fn add_to_rows(&mut self, rows: &[u16], offset: usize, gradient: [f32; WIDTH]) {
        for &row in rows {
            let row = DENSE_ROWS + offset + usize::from(row);
            add(&mut self.gradients[row].0, &gradient);
            self.touched[row] = true;
        }
    }

    #[inline(always)]
    fn backward(&mut self, sample: &Sample<'_>, activations: &Activations) {
        let mut hidden_grad = [0.0; HIDDEN];
        for (output, grad) in
            loss_gradient(&activations.outputs, sample.target).into_iter().enumerate()
        {
            let row = OUTPUT_ROWS + output;
            for (unit, unit_grad) in hidden_grad.iter_mut().enumerate() {
                *unit_grad += grad * self.rows[row].0[unit];
                self.gradients[row].0[unit] += grad * activations.hidden[unit];
            }
            self.gradients[row].0[HIDDEN] += grad;
        }

        let mut active = 0u32;
        for unit in 0..HIDDEN {
            active |= u32::from(unit < LINEAR_UNITS || activations.hidden[unit] > 0.0) << unit;
        }
        for unit in set_bits(active) {
            self.gradients[HIDDEN_BIAS_ROW].0[unit] += hidden_grad[unit];
        }
        let mut input_grad = [[0.0; WIDTH]; 2];
        for (half, input_grad) in input_grad.iter_mut().enumerate() {
            let mut sum = [0.0; WIDTH];
            for unit in set_bits(active) {
                let row = 2 * unit + half;
                add_scaled(&mut sum, hidden_grad[unit], &self.rows[row].0);
                add_scaled(&mut self.gradients[row].0, hidden_grad[unit], &activations.input[half]);
            }
            *input_grad = sum;
        }

        let mut context_grad = [0.0; WIDTH];
        for (sum, rows) in activations.parts.iter().zip(sample.parts()) {
            let part_grad = relu_gate(sum, &input_grad[0]);
            add(&mut context_grad, &part_grad);
            self.add_to_rows(rows, 0, part_grad);
        }
        self.add_to_rows(sample.common(), 0, context_grad);
        self.add_to_rows(sample.common(), 1, relu_gate(&activations.input[1], &input_grad[1]));
    }

    /// One RMSProp step on each row that has a gradient.
    #[inline(always)]
    fn step(&mut self, rate: f32) {
        self.touched[..DENSE_ROWS].fill(true);
        for row in 0..self.rows.len() {
            if !std::mem::take(&mut self.touched[row]) {
                continue;
            }
            let gradient = std::mem::replace(&mut self.gradients[row], Floats::ZERO).0;
            let square = dot(&gradient, &gradient) / WIDTH as f32;
            if square < f32::MIN_POSITIVE {
                continue;
            }
            let mean = &mut self.mean_squares[row];
            *mean =
                if *mean == 0.0 { square } else { RMS_DECAY * *mean + (1.0 - RMS_DECAY) * square };
            let rate = if row < DENSE_ROWS { DENSE_RATE_FACTOR * rate } else { rate };
            let kept = 1.0 - rate * WEIGHT_DECAY;
            let size = rate / mean.sqrt();
            for (weight, gradient) in self.rows[row].0.iter_mut().zip(gradient) {
                *weight = kept * *weight - size * gradient;
            }
        }
    }
}

/// The gradient of the loss for each output: squared error for the scores, cross-entropy for the
/// win.
#[inline(always)]
fn loss_gradient(outputs: &[f32; OUTPUTS], target: &Target) -> [f32; OUTPUTS] {
    let mut grads = [0.0; OUTPUTS];
    let own_error = outputs[OWN] - target.own;
    let (margin_weight, win_weight) = match target.objective {
        None => {
            grads[OWN] = own_error;
            return grads;
        }
        Some(Objective::Margin { .. }) => (1.0, AUXILIARY_WIN_WEIGHT),
        Some(Objective::Win) => (AUXILIARY_WEIGHT, 1.0),
    };
    let margin_error = own_error - (outputs[RIVALS] - target.rivals);
    grads[OWN] = margin_weight * (margin_error + AUXILIARY_WEIGHT * own_error);
    grads[RIVALS] = -margin_weight * margin_error;
    // The win does not pull on the scores, which stay unbiased.
    grads[LOGIT_OFFSET] = win_weight * (win_share(outputs, target.margin) - target.win);
    grads[CERTAINTY] = grads[LOGIT_OFFSET] * margin_logit(outputs, target.margin).clamp(-8.0, 8.0);
    let is_stuck = outputs[CERTAINTY].abs() > MAX_CERTAINTY;
    if is_stuck && grads[CERTAINTY] * outputs[CERTAINTY] < 0.0 {
        grads[CERTAINTY] = 0.0;
    }
    grads
}
