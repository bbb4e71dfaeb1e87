//! Mini-batch gradient descent on the weights of one bucket, by RMSProp with one step size for each
//! row.
//!
//! A step has two phases, and each uses every thread. The first works out each position's pass. The
//! second divides the rows among the threads, which add up the passes in the batch's order. So the
//! weights come out the same on any number of threads.

use std::array::from_fn;

use innsight_core::game::{Rng, fastest};
use rayon::prelude::*;

use super::backprop::{FloatWeights, Floats, Pass, Shard, dot};
use super::file::{Header, with_added_rows};
use super::inputs::BIAS_ROW;
use super::loss;
use super::samples::Example;
use super::weights::*;

/// Examples for each step.
const BATCH_SIZE: usize = 384;
/// The fewest examples that are worth a thread's while.
const EXAMPLES_PER_TASK: usize = 24;
/// The dense layers see every position, and take this share of the learning rate.
const DENSE_RATE_FACTOR: f32 = 0.3;
/// How much of a row's mean squared gradient is kept at each step that touches it.
const RMS_DECAY: f32 = 0.99;
/// Decoupled weight decay keeps the accumulator within 16 bits, however long the training.
const WEIGHT_DECAY: f32 = 0.02;

/// Weights that are being trained.
pub(super) struct Learner {
    /// In the order of [`Weights::rows`].
    pub(super) rows: Vec<Floats>,
    mean_squares: Vec<f32>,
    gradients: Vec<Floats>,
    touched: Vec<bool>,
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
            rows,
        }
    }

    /// Random weights, with `first_layer` rows in the first layer.
    pub(super) fn random(first_layer: usize, rng: &mut Rng) -> Self {
        let row =
            |row| Floats(from_fn(|_| initial_amplitude(row) * (2.0 * rng.unit() as f32 - 1.0)));
        Self::with_rows((0..DENSE_ROWS + first_layer).map(row).collect())
    }

    /// The weights of a trained network, to fine-tune.
    pub(super) fn starting_from(weights: &Weights) -> Self {
        let row = |(i, row): (usize, &Row)| Floats(row.0.map(|w| f32::from(w) / scale_of(i)));
        Self::with_rows(weights.rows.iter().enumerate().map(row).collect())
    }

    /// The weights, quantised to 16-bit integers.
    pub(super) fn weights(&self) -> Weights {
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

    /// All that [`Learner::restored`] needs to go on exactly.
    pub(super) fn save(&self) -> impl Iterator<Item = u8> {
        let numbers = self.rows.iter().flat_map(|row| &row.0).chain(&self.mean_squares);
        numbers.flat_map(|number| number.to_le_bytes())
    }

    /// The learner that was `saved`, unless it had more rows than `header` gives it.
    pub(super) fn restored(saved: &[u8], header: &Header) -> Option<Self> {
        let numbers: Vec<f32> =
            saved.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let count = numbers.len() / (WIDTH + 1);
        let possible = DENSE_ROWS + header.rule_rows()..=DENSE_ROWS + header.rows();
        if !possible.contains(&count) || saved.len() != count * (WIDTH + 1) * size_of::<f32>() {
            return None;
        }
        let (weights, mean_squares) = numbers.split_at(count * WIDTH);
        let rows: Vec<Floats> = weights.as_chunks().0.iter().copied().map(Floats).collect();
        Some(Self {
            mean_squares: with_added_rows(mean_squares, 0.0, header),
            ..Self::with_rows(with_added_rows(&rows, Floats::ZERO, header))
        })
    }

    /// One epoch: learns from each of `examples` once, in their order.
    pub(super) fn learn(&mut self, examples: &[Example<'_>], learning_rate: f32) {
        let batches = examples.len().div_ceil(BATCH_SIZE).max(1);
        let size = examples.len().div_ceil(batches).max(1);
        let mut passes = vec![[Pass::ZERO, Pass::ZERO]; size];
        for batch in examples.chunks(size) {
            let weights = FloatWeights::new(&self.rows);
            (batch.par_chunks(EXAMPLES_PER_TASK).zip(passes.par_chunks_mut(EXAMPLES_PER_TASK)))
                .for_each(|(examples, passes)| backpropagate(&weights, examples, passes));
            self.step(batch, &passes, learning_rate);
        }
    }

    fn step(&mut self, batch: &[Example<'_>], passes: &[[Pass; 2]], rate: f32) {
        let (dense, sparse) = self.rows.split_at_mut(DENSE_ROWS);
        let (dense_squares, squares) = self.mean_squares.split_at_mut(DENSE_ROWS);
        let (dense_gradients, gradients) = self.gradients.split_at_mut(DENSE_ROWS);
        let size = sparse.len().div_ceil(rayon::current_num_threads());
        let shards = (
            sparse.par_chunks_mut(size),
            squares.par_chunks_mut(size),
            gradients.par_chunks_mut(size),
            self.touched[DENSE_ROWS..].par_chunks_mut(size),
        );
        let shards = shards.into_par_iter().enumerate();
        rayon::join(
            || {
                shards.for_each(|(index, (rows, squares, gradients, touched))| {
                    let shard = Shard { first_row: index * size, gradients, touched };
                    step_shard(batch, passes, shard, rows, squares, rate);
                });
            },
            || step_dense(batch, passes, dense_gradients, dense, dense_squares, rate),
        );
    }
}

/// Works out the passes of each example's position, and of its sibling.
fn backpropagate(weights: &FloatWeights<'_>, examples: &[Example<'_>], passes: &mut [[Pass; 2]]) {
    fastest(
        #[inline(always)]
        |_| {
            for (Example { position, sibling }, [pass, sibling_pass]) in examples.iter().zip(passes)
            {
                weights.forward(position, pass);
                let mut gradient = loss::gradient(&pass.outputs, position.target);
                if let Some(sibling) = sibling {
                    weights.forward(sibling, sibling_pass);
                    let difference = loss::difference_gradient(
                        [&pass.outputs, &sibling_pass.outputs],
                        [position.target, sibling.target],
                    );
                    weights.backward(sibling, difference.map(|grad| -grad), sibling_pass);
                    gradient = from_fn(|output| gradient[output] + difference[output]);
                }
                weights.backward(position, gradient, pass);
            }
        },
    );
}

fn step_dense(
    batch: &[Example<'_>],
    passes: &[[Pass; 2]],
    gradients: &mut [Floats],
    rows: &mut [Floats],
    mean_squares: &mut [f32],
    rate: f32,
) {
    fastest(
        #[inline(always)]
        |_| {
            for (example, passes) in batch.iter().zip(passes) {
                for pass in &passes[..example.samples().count()] {
                    pass.add_dense_gradient(gradients);
                }
            }
            for ((row, mean_square), gradient) in rows.iter_mut().zip(mean_squares).zip(gradients) {
                rms_prop(row, mean_square, gradient, DENSE_RATE_FACTOR * rate);
            }
        },
    );
}

fn step_shard(
    batch: &[Example<'_>],
    passes: &[[Pass; 2]],
    mut shard: Shard<'_>,
    rows: &mut [Floats],
    mean_squares: &mut [f32],
    rate: f32,
) {
    fastest(
        #[inline(always)]
        |_| {
            for (example, passes) in batch.iter().zip(passes) {
                for (sample, pass) in example.samples().zip(passes) {
                    pass.add_sparse_gradient(sample, &mut shard);
                }
            }
            for (row, is_touched) in shard.touched.iter_mut().enumerate() {
                if std::mem::take(is_touched) {
                    rms_prop(
                        &mut rows[row],
                        &mut mean_squares[row],
                        &mut shard.gradients[row],
                        rate,
                    );
                }
            }
        },
    );
}

/// One step on a `row`, which uses up its `gradient`.
#[inline(always)]
fn rms_prop(row: &mut Floats, mean_square: &mut f32, gradient: &mut Floats, rate: f32) {
    let gradient = std::mem::replace(gradient, Floats::ZERO).0;
    let square = dot(&gradient, &gradient) / WIDTH as f32;
    if square < f32::MIN_POSITIVE {
        return;
    }
    let earlier = if *mean_square == 0.0 { square } else { *mean_square };
    *mean_square = RMS_DECAY * earlier + (1.0 - RMS_DECAY) * square;
    let kept = 1.0 - rate * WEIGHT_DECAY;
    let size = rate / mean_square.sqrt();
    for (weight, gradient) in row.0.iter_mut().zip(gradient) {
        *weight = kept * *weight - size * gradient;
    }
}
