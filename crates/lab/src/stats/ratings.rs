//! Bradley–Terry ratings, with intervals that allow for games sharing their luck.

use innsight_engine::stats::{Interval, t95};
use nalgebra::{DMatrix, DVector};

/// The running covariance of vectors, one for each independent unit.
#[derive(Debug, Clone)]
pub struct Covariance {
    count: f64,
    mean: DVector<f64>,
    products: DMatrix<f64>,
}

impl Covariance {
    pub fn new(size: usize) -> Self {
        Self { count: 0.0, mean: DVector::zeros(size), products: DMatrix::zeros(size, size) }
    }

    pub fn add(&mut self, values: impl Iterator<Item = f64>) {
        let step = DVector::from_iterator(self.mean.len(), values) - &self.mean;
        self.count += 1.0;
        self.mean.axpy(1.0 / self.count, &step, 1.0);
        self.products.ger(1.0 - 1.0 / self.count, &step, &step, 1.0);
    }
}

/// Ratings on the Elo scale, with mean zero. `wins[i][j]` is how often i finished above j, a tie
/// counting half. `per_unit` is the covariance of the players' total wins from unit to unit; every
/// unit must hold the same pairings. Each pair that met gets one extra tie, which keeps a perfect
/// record finite. `None` if the pairings do not connect all the players.
pub fn bradley_terry(wins: &[Vec<f64>], per_unit: &Covariance) -> Option<Vec<Interval>> {
    let size = wins.len();
    let won = |i: usize, j: usize| {
        if wins[i][j] + wins[j][i] > 0.0 && i != j { wins[i][j] + 0.5 } else { 0.0 }
    };
    // Adding this to the information matrix pins the mean, which the games leave free.
    let pin = DMatrix::from_element(size, size, 1.0 / size as f64);
    let (mut strength, mut inverse) = (DVector::<f64>::zeros(size), pin.clone());
    for _ in 0..200 {
        let (mut gradient, mut information) = (DVector::<f64>::zeros(size), pin.clone());
        for (i, j) in (0..size).flat_map(|i| (0..size).map(move |j| (i, j))) {
            let (games, p) =
                (won(i, j) + won(j, i), 1.0 / (1.0 + (strength[j] - strength[i]).exp()));
            gradient[i] += won(i, j) - games * p;
            information[(i, i)] += games * p * (1.0 - p);
            information[(i, j)] -= games * p * (1.0 - p);
        }
        inverse = information.try_inverse().filter(|inverse| inverse.amax() < 1e9)? - &pin;
        let step = &inverse * gradient;
        strength += &step / step.amax().max(1.0);
        if step.amax() < 1e-10 {
            break;
        }
    }
    // The sandwich estimate. One game's worth of model variance keeps it above zero.
    let units = per_unit.count;
    let meat = &per_unit.products * (units / (units - 1.0).max(1.0));
    let variance = &inverse * (meat + DMatrix::identity(size, size) * 0.25) * &inverse;
    let elo = 400.0 / std::f64::consts::LN_10;
    let interval =
        |i: usize| Interval::around(strength[i], t95(units - 1.0) * variance[(i, i)].sqrt());
    Some((0..size).map(|i| interval(i).scaled(elo)).collect())
}
