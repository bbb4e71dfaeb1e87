//! The multinomial logit that calibrates a network's chances.

use innsight_engine::eval::network::{Forecast, PREDICTORS};
use nalgebra::{SMatrix, SVector};

type Vector = SVector<f64, PREDICTORS>;
type Matrix = SMatrix<f64, PREDICTORS, PREDICTORS>;

/// Newton's method needs about eight.
const STEPS: usize = 15;
/// The ridge penalty. It holds at zero the weight of a predictor that is the same for every seat.
const RIDGE: f64 = 1.0;

/// The weights under which the `forecasts` make their results likeliest, if there are any.
pub(crate) fn fit_logit(forecasts: &[Forecast]) -> Option<[f32; PREDICTORS]> {
    let mut weights = Vector::zeros();
    for _ in 0..STEPS {
        let mut gradient = -RIDGE * weights;
        let mut curvature = RIDGE * Matrix::identity();
        for forecast in forecasts {
            let seats: Vec<Vector> =
                forecast.predictors.iter().map(|seat| Vector::from(seat.map(f64::from))).collect();
            let highest = seats.iter().map(|seat| seat.dot(&weights)).fold(f64::MIN, f64::max);
            let odds: Vec<f64> =
                seats.iter().map(|seat| libm::exp(seat.dot(&weights) - highest)).collect();
            let total: f64 = odds.iter().sum();
            let mean: Vector =
                seats.iter().zip(&odds).map(|(seat, odds)| seat * (odds / total)).sum();
            for ((seat, odds), win) in seats.iter().zip(odds).zip(forecast.wins) {
                let centred = seat - mean;
                gradient += centred * f64::from(win);
                curvature.ger(odds / total, &centred, &centred, 1.0);
            }
        }
        weights += curvature.cholesky()?.solve(&gradient);
    }
    let is_sound = !forecasts.is_empty() && weights.iter().all(|weight| weight.is_finite());
    is_sound.then(|| std::array::from_fn(|index| weights[index] as f32))
}

#[cfg(test)]
mod tests {
    use innsight_core::game::{MAX_SEATS, Rng};

    use super::*;

    #[test]
    fn it_finds_the_weights_that_the_winners_were_drawn_by() {
        let truth = [1.5, -0.5, 0.0, 0.8, 0.0, 0.0, 0.0, 0.0];
        let mut rng = Rng::new(1);
        let mut forecasts = Vec::new();
        for _ in 0..4000 {
            let seats: [[f32; PREDICTORS]; 3] =
                std::array::from_fn(|_| std::array::from_fn(|_| 4.0 * rng.unit() as f32 - 2.0));
            // The highest logit with Gumbel noise is a draw from the softmax.
            let noisy = seats.map(|seat| {
                let logit: f32 = seat.iter().zip(truth).map(|(x, weight)| x * weight).sum();
                f64::from(logit) - (-rng.unit().ln()).ln()
            });
            let mut wins = [0.0; MAX_SEATS];
            wins[(0..3).max_by(|&a, &b| noisy[a].total_cmp(&noisy[b])).unwrap()] = 1.0;
            forecasts.push(Forecast { predictors: seats.into_iter().collect(), wins });
        }
        let found = fit_logit(&forecasts).unwrap();
        assert!(
            found.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 0.1),
            "{found:?}"
        );
        assert_eq!(fit_logit(&[]), None);
    }
}
