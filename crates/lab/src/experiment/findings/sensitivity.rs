//! Sensitivity analysis: how a run's verdicts fare under other plausible rules.

use std::collections::HashMap;

use super::{Findings, Verdict};
use crate::experiment::Metric;
use crate::stats::{Interval, Moments, wilson};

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
    pub(crate) const ALL: [Self; 3] = [Self::Base, Self::Single, Self::Joint];
    pub(crate) const NAMES: [&str; 3] = ["base", "single", "joint"];
}

/// Which comparison: the arm, and bots a and b. In a contrast they are the same bot.
pub(crate) type Question = (usize, usize, usize);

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
pub(crate) struct TestedVerdict {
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
    pub reversed_by: Vec<(String, String)>,
}

/// How much one rule matters.
#[derive(Debug, Clone)]
pub(crate) struct Influence {
    pub key: String,
    /// How many verdicts some value of it reverses.
    pub reversals: usize,
    /// The largest mean shift of the compared differences over its values, with win rates in points.
    pub shift: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Robustness {
    /// The number of samples of each kind.
    pub singles: usize,
    pub joint: usize,
    /// The weakest first.
    pub claims: Vec<TestedVerdict>,
    /// The rule to look up first is at the top.
    pub influences: Vec<Influence>,
}

impl Findings {
    /// Every comparison and contrast, in its arm's metric. A field in another role is no rival.
    pub(crate) fn results(&self) -> impl Iterator<Item = (Question, Interval, Verdict)> {
        self.arms.iter().enumerate().flat_map(|(index, arm)| {
            let rivals = arm.differences().filter(|c| arm.role_of(c.a) == arm.role_of(c.b));
            rivals.map(move |c| ((index, c.a, c.b), c.difference, c.verdict))
        })
    }
}

/// A sample whose differences and verdicts can be looked up.
#[derive(Default)]
struct Indexed<'a> {
    first_change: Option<&'a (String, String)>,
    results: HashMap<Question, (f64, Verdict)>,
}

fn indexed(samples: &[Sample], kind: SampleKind) -> Vec<Indexed<'_>> {
    let indexed = samples.iter().filter(|sample| sample.kind == kind).map(|sample| Indexed {
        first_change: sample.changes.first(),
        results: sample.results.iter().map(|&(q, d, verdict)| (q, (d.value, verdict))).collect(),
    });
    indexed.collect()
}

impl TestedVerdict {
    fn new(
        (question, difference, verdict): (Question, Interval, Verdict),
        singles: &[Indexed<'_>],
        joint: &[Indexed<'_>],
    ) -> Self {
        let results: Vec<_> =
            joint.iter().filter_map(|sample| sample.results.get(&question)).collect();
        let ahead = results.iter().filter(|(own, _)| own * difference.value > 0.0).count();
        let confirmed = results.iter().filter(|(_, own)| *own == verdict).count();
        let reversed = results.iter().filter(|(_, own)| *own == verdict.reversed()).count();
        let total = results.len().max(1) as f64;
        let reversing = singles.iter().filter(|sample| {
            sample.results.get(&question).is_some_and(|(_, own)| *own == verdict.reversed())
        });
        let (arm, a, b) = question;
        let (winner, loser) = if verdict == Verdict::A { (a, b) } else { (b, a) };
        Self {
            arm,
            winner,
            loser,
            gains: verdict == Verdict::A,
            ahead: wilson(ahead as f64 / total, results.len() as f64),
            confirmed: confirmed as f64 / total,
            reversed: reversed as f64 / total,
            reversed_by: reversing.filter_map(|sample| sample.first_change.cloned()).collect(),
        }
    }
}

/// How far the differences of `sample` lie from those of `base`, on average.
fn mean_shift(findings: &Findings, sample: &Indexed<'_>, base: &Indexed<'_>) -> f64 {
    let shifts = findings.results().filter_map(|(question @ (arm, ..), ..)| {
        let scale = if findings.arms[arm].layout.metric == Metric::Win { 100.0 } else { 1.0 };
        Some(scale * (sample.results.get(&question)?.0 - base.results.get(&question)?.0).abs())
    });
    shifts.collect::<Moments>().mean()
}

impl Robustness {
    pub(crate) fn new(findings: &Findings, samples: &[Sample]) -> Self {
        let [base, singles, joint] = SampleKind::ALL.map(|kind| indexed(samples, kind));
        let base = base.into_iter().next().unwrap_or_default();
        let mut claims: Vec<TestedVerdict> = (findings.results())
            .filter(|(q, _, verdict)| {
                *verdict != Verdict::Undecided && base.results.contains_key(q)
            })
            .map(|result| TestedVerdict::new(result, &singles, &joint))
            .collect();
        claims.sort_by(|a, b| a.ahead.value.total_cmp(&b.ahead.value));

        let mut influences: Vec<Influence> = Vec::new();
        for sample in &singles {
            let Some((key, _)) = sample.first_change else { continue };
            let shift = mean_shift(findings, sample, &base);
            if let Some(known) = influences.iter_mut().find(|known| known.key == *key) {
                known.shift = known.shift.max(shift);
                continue;
            }
            let reversed =
                claims.iter().filter(|c| c.reversed_by.iter().any(|(own, _)| own == key));
            influences.push(Influence { key: key.clone(), reversals: reversed.count(), shift });
        }
        influences.sort_by(|a, b| b.reversals.cmp(&a.reversals).then(b.shift.total_cmp(&a.shift)));
        Self { singles: singles.len(), joint: joint.len(), claims, influences }
    }
}
