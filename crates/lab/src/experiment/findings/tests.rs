//! Calibration: many simulated tournaments whose truth is known, through the real tally.

use innsight_core::game::Rng;

use super::*;
use crate::experiment::{Metric, SeatResult};
use crate::stats::Interval;

const RUNS: usize = 2000;

/// A round robin of two-seat games. A score is the bot's skill, plus luck that the deal gives to
/// the table, plus noise. The noise is Gumbel, so that Bradley–Terry holds exactly. `repeats` is
/// the chance that the second seating of a deal meets the same noise, seat by seat.
fn tournament(skills: &[f64], deals: u64, repeats: f64, rng: &mut Rng) -> ArmFindings {
    let bots: Vec<String> = (0..skills.len()).map(|bot| bot.to_string()).collect();
    let (name, contenders) = (String::new(), bots.len());
    let arm = ArmLayout { name, contenders, bots, seats: 2, metric: Metric::Win, control: 0 };
    let mut tally = Tally::new(Layout { arms: vec![arm], ..Layout::default() });
    let noise = |rng: &mut Rng| [(); 2].map(|()| -(-rng.unit().ln()).ln() - 0.577_215_665);
    for deal in 0..deals {
        let (luck, shared) = (10.0 * rng.unit() - 5.0, noise(rng));
        for pair in (0..contenders).flat_map(|a| (0..contenders).map(move |b| [a, b])) {
            let noise = if rng.unit() < repeats { shared } else { noise(rng) };
            let scores = [0, 1].map(|seat| skills[pair[seat]] + luck + noise[seat]);
            let result = |seat: usize| {
                let won = scores[seat] > scores[1 - seat];
                let (rank, win) = (2 - u32::from(won), f64::from(won));
                SeatResult { bot: pair[seat], score: scores[seat], rank, win, ..Default::default() }
            };
            if pair[0] != pair[1] {
                tally.add(0, deal, &[0, 1].map(result));
            }
        }
        tally.close_deals();
    }
    tally.findings().arms.remove(0)
}

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    let (skills, mut rng) = ([0.6, 0.0, -0.6], Rng::new(1));
    let win = |bot: usize| {
        let beats = |other: &f64| 1.0 / (1.0 + (other - skills[bot]).exp());
        (skills.iter().map(beats).sum::<f64>() - 0.5) / 2.0
    };
    let names = ["score", "win", "score difference", "win difference", "rating"];
    let truths = [0.6, win(0), 0.6, win(0) - win(1), 0.6 * 400.0 / std::f64::consts::LN_10];
    for (deals, repeats) in [(40, 0.0), (60, 0.8)] {
        let mut covered = [0; 5];
        for _ in 0..RUNS {
            let arm = tournament(&skills, deals, repeats, &mut rng);
            let difference = |metric| arm.compare(0, 1, metric).unwrap().difference;
            let bot = &arm.bots[0];
            let found: [Interval; 5] = [
                bot.score,
                bot.win,
                difference(Metric::Score),
                difference(Metric::Win),
                bot.rating.unwrap(),
            ];
            for (i, interval) in found.iter().enumerate() {
                covered[i] += usize::from((interval.low..=interval.high).contains(&truths[i]));
            }
        }
        for (name, count) in names.iter().zip(covered) {
            let share = count as f64 / RUNS as f64;
            assert!((0.93..=0.97).contains(&share), "{name} with {deals} deals: {share}");
        }
    }
}

#[test]
fn identical_bots_are_rarely_called_different() {
    let mut rng = Rng::new(2);
    for (bots, deals) in [(2, 3), (2, 50), (4, 25)] {
        let mut errs = || {
            let arm = tournament(&vec![0.0; bots], deals, 0.5, &mut rng);
            arm.comparisons.iter().any(|c| c.verdict != Verdict::Undecided)
        };
        let share = (0..RUNS).filter(|_| errs()).count() as f64 / RUNS as f64;
        assert!(share <= 0.05, "{bots} bots, {deals} deals: {share}");
    }
}

#[test]
fn an_undecided_comparison_says_how_many_games_would_settle_it() {
    let mut rng = Rng::new(3);
    let score = |games: u64, rng: &mut Rng| {
        tournament(&[0.1, 0.0], games / 2, 0.0, rng).compare(0, 1, Metric::Score).unwrap()
    };
    // A pilot that happens to see the true difference.
    let pilot = std::iter::repeat_with(|| score(200, &mut rng))
        .find(|c| (c.difference.value - 0.1).abs() < 0.005)
        .unwrap();
    assert_eq!(pilot.verdict, Verdict::Undecided);
    let games = 200 + pilot.more_games.unwrap();
    let settled = (0..100).filter(|_| score(games, &mut rng).verdict == Verdict::A).count();
    assert!((65..=95).contains(&settled), "{settled} of 100 with {games} games");
}

#[test]
fn a_verdict_is_traced_to_the_rule_that_reverses_it() {
    let arm = tournament(&[2.0, 0.0], 50, 0.0, &mut Rng::new(4));
    let findings =
        Findings { arms: vec![arm], measures: Vec::new(), sprt: None, effects: Vec::new() };
    let sample = |kind, key: &str, difference: f64, verdict| Sample {
        kind,
        changes: vec![(key.into(), "9".into())],
        results: vec![((0, 0, 1), Interval::around(difference, 0.1), verdict)],
    };
    let mut samples = vec![
        sample(SampleKind::Base, "", 0.5, Verdict::A),
        sample(SampleKind::Single, "mild", 0.4, Verdict::A),
        sample(SampleKind::Single, "fatal", -0.3, Verdict::B),
    ];
    let joint =
        [(0.5, Verdict::A), (0.4, Verdict::A), (0.05, Verdict::Undecided), (-0.5, Verdict::B)];
    samples.extend(joint.map(|(margin, verdict)| sample(SampleKind::Joint, "", margin, verdict)));
    let Robustness { claims, influences, .. } = Robustness::new(&findings, &samples);
    let claim = &claims[0];
    assert_eq!((claim.ahead.value, claim.confirmed, claim.reversed), (0.75, 0.5, 0.25));
    assert_eq!(claim.reversed_by, [("fatal".into(), "9".into())]);
    assert_eq!(influences.iter().map(|rule| &rule.key).collect::<Vec<_>>(), ["fatal", "mild"]);
}
