//! The network in floating point, and gradient descent on it.
//!
//! Every sum runs in a fixed order and no product is fused, so the weights come out the same on
//! any processor. The loops run over whole rows, for the compiler to vectorise.

use std::array::from_fn;

use innsight_core::game::{Rng, fastest};

use super::inputs::{BIAS_ROW, MAX_PARTS, Objective};
use super::prediction::{CERTAINTY, EDGE, MAX_CERTAINTY, OWN, RIVALS, odds_of_margin, win_share};
use super::samples::{Sample, Target};
use super::weights::*;

/// Positions for each step.
const BATCH: usize = 384;
/// The dense layers see every position, and learn at this share of the rate.
const DENSE_RATE: f32 = 0.3;
/// How much of a row's mean squared gradient is kept at each step that touches it.
const MEMORY: f32 = 0.99;
/// Keeps the sums within 16 bits, however long the training.
const WEIGHT_DECAY: f32 = 0.02;
/// The weight in the loss of each thing that moves are not chosen by.
const SIDE_LOSS: f32 = 0.2;
/// The same for the win where the lead is the objective: its gradients are far larger.
const SIDE_WIN_LOSS: f32 = 0.05;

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

/// `gradient` where `sum` is positive.
#[inline(always)]
fn where_active(sum: &[f32; WIDTH], gradient: &[f32; WIDTH]) -> [f32; WIDTH] {
    let mut passed = [0.0; WIDTH];
    for i in 0..WIDTH {
        passed[i] = if sum[i] > 0.0 { gradient[i] } else { 0.0 };
    }
    passed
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
        let reach = |row: usize| match row.checked_sub(DENSE_ROWS) {
            None if row == HIDDEN_BIAS_ROW => 0.0,
            None => 0.15,
            Some(row) if row < BIAS_ROW.into() => 0.0,
            Some(_) => 0.02,
        };
        let row = |row| Floats(from_fn(|_| reach(row) * (2.0 * rng.unit() as f32 - 1.0)));
        Self::with_rows((0..DENSE_ROWS + first_layer).map(row).collect())
    }

    pub fn starting_from(weights: &Weights) -> Self {
        let row = |(i, row): (usize, &Row)| Floats(row.0.map(|w| f32::from(w) / scale_of(i)));
        Self::with_rows(weights.rows.iter().enumerate().map(row).collect())
    }

    /// The weights, rounded to integers.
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

    /// Learns from each of `samples` once, in their order.
    pub fn learn(&mut self, samples: &[Sample<'_>], rate: f32) {
        let batches = samples.len().div_ceil(BATCH).max(1);
        for batch in samples.chunks(samples.len().div_ceil(batches).max(1)) {
            fastest(
                #[inline(always)]
                |_| {
                    self.transpose();
                    for sample in batch {
                        let activations = self.forward(sample);
                        self.backward(sample, &activations);
                    }
                    self.step(rate);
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
        let mut input = [[0.0; WIDTH], where_active(&whole, &whole)];
        let mut parts = [[0.0; WIDTH]; MAX_PARTS];
        for (sum, rows) in parts.iter_mut().zip(sample.parts()) {
            *sum = self.sum_rows(context, rows, 0);
            add(&mut input[0], &where_active(sum, sum));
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
    fn backward(&mut self, sample: &Sample<'_>, seen: &Activations) {
        let mut of_hidden = [0.0; HIDDEN];
        for (output, slope) in loss_gradient(&seen.outputs, sample.target).into_iter().enumerate() {
            let row = OUTPUT_ROWS + output;
            for (unit, of_unit) in of_hidden.iter_mut().enumerate() {
                *of_unit += slope * self.rows[row].0[unit];
                self.gradients[row].0[unit] += slope * seen.hidden[unit];
            }
            self.gradients[row].0[HIDDEN] += slope;
        }

        let mut active = 0u32;
        for unit in 0..HIDDEN {
            active |= u32::from(unit < LINEAR_UNITS || seen.hidden[unit] > 0.0) << unit;
        }
        let units = || {
            let mut left = active;
            std::iter::from_fn(move || {
                let unit = (left != 0).then(|| left.trailing_zeros() as usize % HIDDEN);
                left &= left.wrapping_sub(1);
                unit
            })
        };
        for unit in units() {
            self.gradients[HIDDEN_BIAS_ROW].0[unit] += of_hidden[unit];
        }
        let mut of_input = [[0.0; WIDTH]; 2];
        for (half, of_input) in of_input.iter_mut().enumerate() {
            let mut sum = [0.0; WIDTH];
            for unit in units() {
                let row = 2 * unit + half;
                add_scaled(&mut sum, of_hidden[unit], &self.rows[row].0);
                add_scaled(&mut self.gradients[row].0, of_hidden[unit], &seen.input[half]);
            }
            *of_input = sum;
        }

        let mut of_context = [0.0; WIDTH];
        for (sum, rows) in seen.parts.iter().zip(sample.parts()) {
            let of_part = where_active(sum, &of_input[0]);
            add(&mut of_context, &of_part);
            self.add_to_rows(rows, 0, of_part);
        }
        self.add_to_rows(sample.common(), 0, of_context);
        self.add_to_rows(sample.common(), 1, where_active(&seen.input[1], &of_input[1]));
    }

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
            *mean = if *mean == 0.0 { square } else { MEMORY * *mean + (1.0 - MEMORY) * square };
            let rate = if row < DENSE_ROWS { DENSE_RATE * rate } else { rate };
            let kept = 1.0 - rate * WEIGHT_DECAY;
            let size = rate / mean.sqrt();
            for (weight, gradient) in self.rows[row].0.iter_mut().zip(gradient) {
                *weight = kept * *weight - size * gradient;
            }
        }
    }
}

/// The slope of the loss in each output: squared error for the scores, cross-entropy for the win.
#[inline(always)]
fn loss_gradient(outputs: &[f32; OUTPUTS], target: &Target) -> [f32; OUTPUTS] {
    let mut slopes = [0.0; OUTPUTS];
    let own_error = outputs[OWN] - target.own;
    let (lead_weight, win_weight) = match target.objective {
        None => {
            slopes[OWN] = own_error;
            return slopes;
        }
        Some(Objective::Lead { .. }) => (1.0, SIDE_WIN_LOSS),
        Some(Objective::Win) => (SIDE_LOSS, 1.0),
    };
    let lead_error = own_error - (outputs[RIVALS] - target.rivals);
    slopes[OWN] = lead_weight * (lead_error + SIDE_LOSS * own_error);
    slopes[RIVALS] = -lead_weight * lead_error;
    // The win does not pull on the scores, which stay unbiased.
    slopes[EDGE] = win_weight * (win_share(outputs, target.margin) - target.win);
    slopes[CERTAINTY] = slopes[EDGE] * odds_of_margin(outputs, target.margin).clamp(-8.0, 8.0);
    let is_stuck = outputs[CERTAINTY].abs() > MAX_CERTAINTY;
    if is_stuck && slopes[CERTAINTY] * outputs[CERTAINTY] < 0.0 {
        slopes[CERTAINTY] = 0.0;
    }
    slopes
}
