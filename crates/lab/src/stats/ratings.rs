//! Bradley–Terry ratings, with intervals that allow for games sharing their luck.

use innsight_engine::stats::{Interval, t95};
use itertools::iproduct;
use nalgebra::{DMatrix, DVector};

const MAX_NEWTON_STEPS: usize = 200;
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The running covariance of vectors, one for each independent unit.
#[derive(Debug, Clone)]
pub(crate) struct Covariance {
    count: f64,
    mean: DVector<f64>,
    products: DMatrix<f64>,
}

impl Covariance {
    pub(crate) fn new(size: usize) -> Self {
        Self { count: 0.0, mean: DVector::zeros(size), products: DMatrix::zeros(size, size) }
    }

    pub(crate) fn add(&mut self, values: impl Iterator<Item = f64>) {
        let step = DVector::from_iterator(self.mean.len(), values) - &self.mean;
        self.count += 1.0;
        self.mean.axpy(1.0 / self.count, &step, 1.0);
        self.products.ger(1.0 - 1.0 / self.count, &step, &step, 1.0);
    }
}

/// Strengths in logits, with mean zero, and the inverse of their information matrix. `wins[i][j]`
/// is how often i finished above j, a tie counting half. Each pair that met gets one extra tie,
/// which keeps a perfect record finite. `None` if the pairings do not connect all the players.
pub(super) fn strengths(wins: &[Vec<f64>]) -> Option<(DVector<f64>, DMatrix<f64>)> {
    let size = wins.len();
    let won = DMatrix::from_fn(size, size, |i, j| {
        if wins[i][j] + wins[j][i] > 0.0 && i != j { wins[i][j] + 0.5 } else { 0.0 }
    });
    // Adding this to the information matrix pins the mean, which the games leave free.
    let pin = DMatrix::from_element(size, size, 1.0 / size as f64);
    let mut strength = DVector::<f64>::zeros(size);
    let mut inverse = pin.clone();
    // Maximum likelihood by Newton's method, with steps of at most one logit.
    for _ in 0..MAX_NEWTON_STEPS {
        let mut gradient = DVector::<f64>::zeros(size);
        let mut information = pin.clone();
        for (i, j) in iproduct!(0..size, 0..size) {
            let games = won[(i, j)] + won[(j, i)];
            let p = 1.0 / (1.0 + (strength[j] - strength[i]).exp());
            gradient[i] += won[(i, j)] - games * p;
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
    Some((strength, inverse))
}

/// The sandwich estimate of the strengths' covariance, where `meat` is that of the players' wins.
/// One game's worth of model variance keeps it above zero.
pub(super) fn sandwich(inverse: &DMatrix<f64>, meat: DMatrix<f64>) -> DMatrix<f64> {
    let size = meat.nrows();
    inverse * (meat + DMatrix::identity(size, size) * 0.25) * inverse
}

/// The [`strengths`] on the Elo scale. `per_unit` is the covariance of the players' total wins from
/// unit to unit; every unit must hold the same pairings.
pub(crate) fn bradley_terry(wins: &[Vec<f64>], per_unit: &Covariance) -> Option<Vec<Interval>> {
    let (strength, inverse) = strengths(wins)?;
    let units = per_unit.count;
    let variance = sandwich(&inverse, &per_unit.products * (units / (units - 1.0).max(1.0)));
    let t = t95(units - 1.0);
    let logits =
        (0..wins.len()).map(|i| Interval::around(strength[i], t * variance[(i, i)].sqrt()));
    Some(logits.map(|logit| logit.scaled(ELO_PER_LOGIT)).collect())
}
