//! The search, on noisy functions whose zeros are known.

use innsight_core::game::Rng;

use super::search::{Crossing, Effort, Search};
use crate::stats::{Interval, normal_quantile};

/// Each value's noise is partly its own, and partly that of the deals which all values share.
fn search(margin: impl Fn(f64) -> f64, rng: &mut Rng) -> Crossing {
    let mut normal = || normal_quantile(rng.unit().clamp(1e-9, 1.0 - 1e-9));
    let shared = [normal(), normal()];
    let margin_at = |value: i64, effort: Effort| {
        let error = if effort == Effort::Full { 1.0 } else { 8f64.sqrt() };
        let noise = 0.8 * shared[effort as usize] + 0.6 * normal();
        Ok(Interval::around(margin(value as f64) + error * noise, 1.96 * error))
    };
    Search::new(0..=60, margin_at).run(6).unwrap()
}

#[test]
fn the_interval_covers_the_level_value_about_95_times_in_100() {
    const RUNS: usize = 2000;
    let mut rng = Rng::new(1);
    for (truth, slope) in [(6.0, 5.0), (7.4, -3.0), (41.5, 2.0), (25.0, 0.4)] {
        let covers = |_: &usize| match search(|value| slope * (value - truth), &mut rng) {
            Crossing::Level { at, ahead_below } => {
                assert_eq!(ahead_below, usize::from(slope > 0.0));
                (at.low..=at.high).contains(&truth)
            }
            other => panic!("{other:?}"),
        };
        let share = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
        assert!((0.935..=0.99).contains(&share), "{truth}: {share}");
    }
}

#[test]
fn no_value_is_made_up() {
    let mut rng = Rng::new(2);
    for _ in 0..200 {
        assert_eq!(search(|value| -9.0 - value, &mut rng), Crossing::Never { ahead: 1 });
    }
    let made_up = |_: &u32| matches!(search(|_| 0.0, &mut rng), Crossing::Level { .. });
    assert!((0..1000).filter(made_up).count() <= 10);
}
