//! The expected values are SciPy 1.17's: `ttest_1samp`, `binomtest(...).proportion_ci("wilson")`,
//! `t.ppf`, and `optimize.minimize` on the Bradley–Terry likelihood.

use innsight_core::game::Rng;
use innsight_engine::stats::t95;

use super::*;

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6 * expected.abs().max(1.0), "{found} != {expected}");
}

#[test]
fn students_t_matches_scipy() {
    let sample: Moments = [3.0, -1.5, 4.25, 0.5, 2.0, 7.0, -0.75, 1.25].into_iter().collect();
    assert_near(sample.p_value(), 0.084_260_097_370_955);
    assert_near(sample.interval().low, -0.346_367_913_250_068);
    assert_near(sample.interval().high, 4.283_867_913_250_068);
    assert_eq!(sample.more_needed(0.05), Some(16.0 - 8.0));
    // 41 values with a standard error of 1 give t = 2.5 on 40 degrees of freedom.
    assert_near(Moments::from_parts(41, 2.5, 41.0 * 40.0).p_value(), 0.016_620_352_830_979);
    let quantiles = [(1.0, 12.706_204_736), (500.0, 1.964_719_837), (2001.0, 1.961_150_233)];
    quantiles.into_iter().for_each(|(degrees, quantile)| assert_near(t95(degrees), quantile));
}

#[test]
fn wilsons_interval_matches_scipy() {
    for (wins, games, low, high) in [
        (7.0, 20.0, 0.181_191_824, 0.567_145_723),
        (0.0, 15.0, 0.0, 0.203_883_301),
        (981.0, 1000.0, 0.970_515_544, 0.987_803_114),
    ] {
        assert_near(wilson(wins / games, games).low, low);
        assert_near(wilson(wins / games, games).high, high);
    }
}

#[test]
fn ratings_match_scipy_and_need_connected_players() {
    let wins = [vec![0.0, 30.0, 41.0], vec![20.0, 0.0, 27.5], vec![9.0, 22.5, 0.0]];
    let ratings = bradley_terry(&wins, &Covariance::new(3)).unwrap();
    for (rating, expected) in ratings.iter().zip([102.596_158, -12.261_041, -90.335_117]) {
        assert_near(rating.value, expected);
    }
    let apart = [vec![0.0, 3.0, 0.0], vec![2.0, 0.0, 0.0], vec![0.0; 3]];
    assert!(bradley_terry(&apart, &Covariance::new(3)).is_none());
}

#[test]
fn holm_steps_down_and_never_reorders() {
    let adjusted = holm(&[0.01, 0.04, 0.03, 0.005, 0.6]);
    adjusted.into_iter().zip([0.04, 0.09, 0.09, 0.025, 0.6]).for_each(|(a, b)| assert_near(a, b));
}

#[test]
fn a_few_equal_results_do_not_look_certain() {
    let sweep: Moments = [1.0; 3].into_iter().collect();
    assert!(sweep.p_value() > 0.05 && sweep.rate_interval().low < 0.5);
    assert!(sweep.rate_difference_interval().low <= 0.0);
}

fn sequential(margin: f64, mut share: impl FnMut() -> f64) -> SprtVerdict {
    let mut test = Sprt::new(margin);
    let verdict = (0..100_000).find_map(|_| {
        test.add(share());
        test.verdict()
    });
    verdict.expect("the test ends")
}

#[test]
fn a_sequential_test_ends_on_all_wins_all_losses_and_all_ties() {
    let verdicts = [1.0, 0.0, 0.5].map(|share| sequential(0.05, || share));
    assert_eq!(verdicts, [SprtVerdict::A, SprtVerdict::B, SprtVerdict::Level]);
}

/// The share of runs that end in `verdict`, where A takes each of a deal's `games` with chance `rate`.
fn verdict_rate(verdict: SprtVerdict, margin: f64, games: u32, rate: f64, rng: &mut Rng) -> f64 {
    const RUNS: usize = 4000;
    let mut deal = || (0..games).filter(|_| rng.unit() < rate).count() as f64 / f64::from(games);
    (0..RUNS).filter(|_| sequential(margin, &mut deal) == verdict).count() as f64 / RUNS as f64
}

#[test]
fn a_sequential_test_keeps_its_error_rates() {
    let mut rng = Rng::new(1);
    // Alone at the table a deal is one win or loss; with a rival it is two games.
    for (margin, games) in [(0.05, 2), (0.1, 1), (0.2, 1), (0.2, 2), (0.3, 1), (0.4, 1)] {
        let errs = 1.0 - verdict_rate(SprtVerdict::Level, margin, games, 0.5, &mut rng);
        let misses = 1.0 - verdict_rate(SprtVerdict::A, margin, games, 0.5 + margin, &mut rng);
        println!("margin {margin}, {games} a deal: errs {errs:.3}, misses {misses:.3}");
        assert!(errs <= 0.05 && misses <= 0.05, "{margin}, {games}: {errs} {misses}");
    }
}

#[test]
fn widened_intervals_cover_the_truth_where_a_sequential_test_stops() {
    const RUNS: usize = 2000;
    let mut rng = Rng::new(2);
    for rate in [0.5, 0.55, 0.6, 0.7] {
        let covers = |_: &usize| {
            let mut shares = Moments::default();
            sequential(0.1, || {
                let share = (f64::from(rng.unit() < rate) + f64::from(rng.unit() < rate)) / 2.0;
                shares.add(share);
                share
            });
            let interval = shares.widened(Sprt::widening()).rate_interval();
            (interval.low..=interval.high).contains(&rate)
        };
        let share = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
        println!("rate {rate}: covered {share:.3}");
        assert!(share >= 0.95, "{rate}: {share}");
    }
}

#[test]
fn clusters_of_any_size_are_the_unit() {
    const RUNS: usize = 2000;
    let mut rng = Rng::new(3);
    let covers = |_: &usize| {
        let mut sums = Clustered::default();
        for _ in 0..60 {
            let size = 1 + rng.below(4);
            let luck = rng.unit() - 0.5;
            sums.add(size, (0..size).map(|_| 7.0 + luck + 0.3 * (rng.unit() - 0.5)).sum());
        }
        let interval = sums.moments(1.0).interval();
        (interval.low..=interval.high).contains(&7.0)
    };
    let share = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
    assert!((0.93..=0.97).contains(&share), "{share}");
}
