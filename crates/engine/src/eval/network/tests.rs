//! The network's arithmetic, on random weights and positions.

use std::array::from_fn;

use innsight_core::game::Rng;

use super::backprop::{FloatWeights, Floats, Pass, Shard};
use super::learner::Learner;
use super::prediction::{CERTAINTY, LOGIT_OFFSET, OWN, RIVALS, win_share};
use super::samples::{Labelled, Samples, Target};
use super::weights::{Accumulator, DENSE_ROWS, OUTPUTS, WIDTH};
use super::*;

const PARTS: usize = 3;

/// A random position, and the number of rows. `slots` of its slots come after those of the parts.
fn position(slots: usize, bucket: usize, rng: &mut Rng) -> (Inputs, usize) {
    let mut inputs = Inputs::new(&header(0, 1).layout);
    let mut writer = inputs.slots(bucket);
    for _ in 0..10 {
        writer.put_if(rng.below(5) > 0, [(rng.below(3), 3)]);
    }
    writer.parts(|parts| {
        for _ in 0..6 {
            parts.put([(Lanes::new(from_fn(|_| rng.below(4))), 4)]);
        }
    });
    for _ in 0..slots {
        writer.put([(rng.below(3), 3)]);
    }
    let rows = writer.end() as usize;
    (inputs, rows)
}

fn header(rows: usize, buckets: usize) -> Header {
    let name = "test".to_string();
    Header {
        game: name.clone(),
        layout: Layout { name, buckets, parts: PARTS, blocks_per_part: 1, common_blocks: 1, rows },
        usual_rules: vec![0],
        trained_on: Coverage::default(),
        games: 0,
        calibrations: Vec::new(),
        fit: None,
    }
}

/// Weights as large as trained ones, and their header.
fn random_learner(rng: &mut Rng) -> (Learner, Header) {
    let header = header(position(0, 0, rng).1, 1);
    let mut learner = Learner::random(header.rows(), rng);
    for weight in learner.rows[DENSE_ROWS..].iter_mut().flat_map(|row| &mut row.0) {
        *weight *= 8.0;
    }
    (learner, header)
}

fn as_samples(header: &Header, inputs: &Inputs) -> Samples {
    let mut samples = Samples::default();
    let index = samples.push(&header.constant_rows(&[1]), inputs, PARTS);
    samples.label(Labelled { index, target: Target::default() }, None);
    samples
}

fn float_outputs(rows: &[Floats], samples: &Samples) -> [f32; OUTPUTS] {
    let mut pass = Pass::ZERO;
    FloatWeights::new(rows).forward(&samples.examples(0).next().unwrap().position, &mut pass);
    pass.outputs
}

fn integer_outputs(network: &Network, inputs: &Inputs) -> [f32; OUTPUTS] {
    let (header, weights) = (&network.header, &network.buckets[inputs.bucket]);
    let mut accumulator = Accumulator::new(weights, &header.layout, &header.constant_rows(&[1]));
    accumulator.evaluate(weights, &header.layout, inputs)
}

#[test]
fn backpropagation_agrees_with_finite_differences() {
    const STEP: f32 = 1e-3;
    let mut rng = Rng::new(1);
    let (Learner { mut rows, .. }, header) = random_learner(&mut rng);
    let samples = as_samples(&header, &position(0, 0, &mut rng).0);
    let sample = samples.examples(0).next().unwrap().position;
    let output_grad = [1.0, -0.5, 0.7, 0.3];

    let mut pass = Pass::ZERO;
    let weights = FloatWeights::new(&rows);
    weights.forward(&sample, &mut pass);
    weights.backward(&sample, output_grad, &mut pass);
    let mut gradients = vec![Floats::ZERO; rows.len()];
    let (dense, sparse) = gradients.split_at_mut(DENSE_ROWS);
    pass.add_dense_gradient(dense);
    // In several shards, as threads would add it up.
    for (index, gradients) in sparse.chunks_mut(25).enumerate() {
        let touched = &mut vec![false; gradients.len()];
        pass.add_sparse_gradient(&sample, &mut Shard { first_row: 25 * index, gradients, touched });
    }

    let (mut large, mut kinks) = (0, 0);
    for row in 0..rows.len() {
        for column in (row % 7..WIDTH).step_by(7) {
            let weight = rows[row].0[column];
            let [below, at, above] = [weight - STEP, weight, weight + STEP].map(|moved| {
                rows[row].0[column] = moved;
                let outputs = float_outputs(&rows, &samples);
                outputs.iter().zip(output_grad).map(|(output, grad)| output * grad).sum::<f32>()
            });
            rows[row].0[column] = weight;
            let (left, right) = ((at - below) / STEP, (above - at) / STEP);
            // Across the kink of a ReLU there is no one slope.
            if (left - right).abs() > 2e-3 {
                kinks += 1;
                continue;
            }
            let (slope, gradient) = ((left + right) / 2.0, gradients[row].0[column]);
            assert!((slope - gradient).abs() < 2e-3, "{row}, {column}: {slope}, not {gradient}");
            large += usize::from(gradient.abs() > 0.02);
        }
    }
    assert!(large > 100 && kinks < 30, "{large} large gradients, {kinks} kinks");
}

/// The slope of `loss` along one of the `outputs`.
fn slope(outputs: [f32; OUTPUTS], output: usize, loss: impl Fn(&[f32; OUTPUTS]) -> f32) -> f32 {
    const STEP: f32 = 1e-2;
    let [below, above] = [-STEP, STEP].map(|step| {
        let mut moved = outputs;
        moved[output] += step;
        loss(&moved)
    });
    (above - below) / (2.0 * STEP)
}

#[test]
fn the_gradients_of_the_losses_are_their_slopes() {
    let objective = Some(Objective::Margin { rival_weight: 0.25 });
    let target = Target { own: 0.9, rivals: 0.1, win: 0.3, margin: 0.4, objective };
    let outputs = [0.5, 0.7, 0.2, -0.1];
    let gradient = loss::gradient(&outputs, &target);
    for output in [OWN, RIVALS] {
        let expected = slope(outputs, output, |outputs| {
            let (own, rivals) = (outputs[OWN] - target.own, outputs[RIVALS] - target.rivals);
            ((own - rivals).powi(2) + loss::AUXILIARY_WEIGHT * own.powi(2)) / 2.0
        });
        assert!((gradient[output] - expected).abs() < 1e-3);
    }
    for output in [CERTAINTY, LOGIT_OFFSET] {
        let expected = slope(outputs, output, |outputs| {
            let win = win_share(outputs, target.margin);
            -(target.win * win.ln() + (1.0 - target.win) * (1.0 - win).ln())
        });
        assert!((gradient[output] / loss::AUXILIARY_WIN_WEIGHT - expected).abs() < 1e-3);
    }

    let (sibling, its_target) = ([0.1, 0.6, 0.0, 0.0], Target { own: 0.2, rivals: 0.5, ..target });
    let gradient = loss::difference_gradient([&outputs, &sibling], [&target, &its_target]);
    let value = |own: f32, rivals: f32| own - 0.25 * rivals;
    for (output, gradient) in gradient.into_iter().enumerate() {
        let expected = slope(outputs, output, |outputs| {
            let predicted =
                value(outputs[OWN], outputs[RIVALS]) - value(sibling[OWN], sibling[RIVALS]);
            let found = value(target.own, target.rivals) - value(its_target.own, its_target.rivals);
            loss::DIFFERENCE_WEIGHT * (predicted - found).powi(2) / 2.0
        });
        assert!((gradient - expected).abs() < 1e-3);
    }
}

#[test]
fn the_integer_network_agrees_with_the_floating_one() {
    let mut rng = Rng::new(2);
    let (learner, header) = random_learner(&mut rng);
    let weights = learner.weights();
    // One accumulator meets all the positions, so this tests its updates too.
    let mut accumulator = Accumulator::new(&weights, &header.layout, &header.constant_rows(&[1]));
    let mut largest: f32 = 0.0;
    for _ in 0..200 {
        let (inputs, _) = position(0, 0, &mut rng);
        let integer = accumulator.evaluate(&weights, &header.layout, &inputs);
        let float = float_outputs(&learner.rows, &as_samples(&header, &inputs));
        for (integer, float) in integer.into_iter().zip(float) {
            assert!((integer - float).abs() < 0.005, "{integer}, not {float}");
            largest = largest.max(float.abs());
        }
    }
    assert!(largest > 0.3);
}

#[test]
fn a_network_plays_as_before_once_its_layout_has_grown() {
    let mut rng = Rng::new(3);
    let (learner, old_header) = random_learner(&mut rng);
    let old = Network { header: old_header.clone(), buckets: vec![learner.weights()] };
    let grown_header = header(position(2, 0, &mut rng).1, 3);
    let grown = Network::read(&old.to_bytes(), &grown_header).unwrap();
    for seed in 0..9 {
        let (before, _) = position(0, 0, &mut Rng::new(seed));
        let (after, _) = position(2, seed as usize % 3, &mut Rng::new(seed));
        assert_eq!(integer_outputs(&grown, &after), integer_outputs(&old, &before));
    }
    assert!(Network::read(&grown.to_bytes(), &old_header).unwrap_err().contains("other inputs"));

    let saved = Trainer::starting_from(&old).save();
    let mut resumed = Trainer::random(grown_header, 1);
    assert!(resumed.restore(&saved, 1));
    assert!(resumed.network().to_bytes() == grown.to_bytes());
    assert!(!Trainer::random(old_header, 1).restore(&resumed.save(), 3));
}
