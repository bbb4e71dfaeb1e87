//! How a run's verdicts fare under other plausible rules.

use std::collections::HashMap;

use super::{Findings, Verdict};
use crate::experiment::Metric;
use crate::stats::{Interval, wilson};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SampleKind {
    /// The experiment's own rules, on the deals that all the samples use.
    Base,
    /// One rule changed.
    Single,
    /// Every uncertain rule drawn at random from its range.
    Joint,
}

impl SampleKind {
    pub const ALL: [Self; 3] = [Self::Base, Self::Single, Self::Joint];
    pub const NAMES: [&str; 3] = ["base", "single", "joint"];
}

/// Which comparison: the arm, and bots a and b. In a contrast they are the same bot.
pub type Question = (usize, usize, usize);

/// The comparisons under one ruleset, each in its arm's metric.
#[derive(Debug, Clone)]
pub struct Sample {
    pub kind: SampleKind,
    /// The rules that differ, as (key, value).
    pub changes: Vec<(String, String)>,
    pub results: Vec<(Question, Interval, Verdict)>,
}

/// A verdict of the main run.
#[derive(Debug, Clone)]
pub struct Claim {
    pub arm: usize,
    pub winner: usize,
    pub loser: usize,
    /// In a contrast: whether the arm beats its control, or falls short of it.
    pub gains: bool,
    /// The share of the joint sample in which the winner stays ahead.
    pub ahead: Interval,
    /// The shares in which the verdict is confirmed, and in which the opposite one is.
    pub confirmed: f64,
    pub reversed: f64,
    /// The single changes that reverse it, as (key, value).
    pub flips: Vec<(String, String)>,
}

/// How much one rule matters.
#[derive(Debug, Clone)]
pub struct Lever {
    pub key: String,
    /// The verdicts that some value of it reverses.
    pub flips: usize,
    /// The largest mean shift of the compared differences over its values, with win rates in points.
    pub shift: f64,
}

#[derive(Debug, Clone)]
pub struct Robustness {
    pub singles: usize,
    pub joint: usize,
    pub claims: Vec<Claim>,
    /// The rules, the one to look up first at the top.
    pub levers: Vec<Lever>,
}

impl Findings {
    /// Every comparison and contrast, in its arm's metric. A field in another role is no rival.
    pub fn results(&self) -> impl Iterator<Item = (Question, Interval, Verdict)> {
        self.arms.iter().enumerate().flat_map(|(index, arm)| {
            let rivals = arm.differences().filter(|c| arm.role_of(c.a) == arm.role_of(c.b));
            rivals.map(move |c| ((index, c.a, c.b), c.difference, c.verdict))
        })
    }
}

impl Robustness {
    pub fn new(findings: &Findings, samples: &[Sample]) -> Self {
        let of_kind = |kind| {
            let index = |sample: &Sample| {
                sample.results.iter().map(|&(q, d, v)| (q, (d.value, v))).collect::<HashMap<_, _>>()
            };
            samples
                .iter()
                .filter(|sample| sample.kind == kind)
                .map(|sample| (&sample.changes, index(sample)))
                .collect::<Vec<_>>()
        };
        let (base, singles, joint) =
            (of_kind(SampleKind::Base), of_kind(SampleKind::Single), of_kind(SampleKind::Joint));
        let base = base.into_iter().next().map(|(_, results)| results).unwrap_or_default();

        let decided = findings.results().filter(|(question, _, verdict)| {
            *verdict != Verdict::Undecided && base.contains_key(question)
        });
        let claim =
            |(question @ (arm, a, b), difference, verdict): (Question, Interval, Verdict)| {
                let results: Vec<(f64, Verdict)> = joint
                    .iter()
                    .filter_map(|(_, results)| results.get(&question).copied())
                    .collect();
                let share = |holds: &dyn Fn(&(f64, Verdict)) -> bool| {
                    results.iter().filter(|r| holds(r)).count() as f64 / results.len().max(1) as f64
                };
                let flipped = singles.iter().filter(|(_, results)| {
                    results.get(&question).is_some_and(|r| r.1 == verdict.reversed())
                });
                let (winner, loser) = if verdict == Verdict::A { (a, b) } else { (b, a) };
                Claim {
                    arm,
                    winner,
                    loser,
                    gains: verdict == Verdict::A,
                    ahead: wilson(share(&|r| r.0 * difference.value > 0.0), results.len() as f64),
                    confirmed: share(&|r| r.1 == verdict),
                    reversed: share(&|r| r.1 == verdict.reversed()),
                    flips: flipped.filter_map(|(changes, _)| changes.first().cloned()).collect(),
                }
            };
        let claims: Vec<Claim> = decided.map(claim).collect();

        let mut levers: Vec<Lever> = Vec::new();
        for (changes, results) in &singles {
            let Some((key, _)) = changes.first() else { continue };
            let shifts = findings.results().filter_map(|(question, ..)| {
                let scale = if findings.arms[question.0].layout.metric == Metric::Win {
                    100.0
                } else {
                    1.0
                };
                Some(scale * (results.get(&question)?.0 - base.get(&question)?.0).abs())
            });
            let shift = shifts.collect::<crate::stats::Moments>().mean();
            match levers.iter_mut().find(|lever| lever.key == *key) {
                Some(lever) => lever.shift = lever.shift.max(shift),
                None => {
                    let flips = claims
                        .iter()
                        .filter(|claim| claim.flips.iter().any(|(k, _)| k == key))
                        .count();
                    levers.push(Lever { key: key.clone(), flips, shift });
                }
            }
        }
        levers.sort_by(|a, b| b.flips.cmp(&a.flips).then(b.shift.total_cmp(&a.shift)));
        Self { singles: singles.len(), joint: joint.len(), claims, levers }
    }
}
