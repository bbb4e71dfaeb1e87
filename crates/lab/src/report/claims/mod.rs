//! A claim: that one choice beats another, by how much, and under which of the plausible rulesets.

mod changes;
mod output;
mod unknowns;
mod words;

use std::sync::Arc;

use innsight_core::rules::Rule;

pub use self::changes::{Advice, changes};
pub(super) use self::output::section;
pub use self::output::{chart, grid};
pub use self::unknowns::{Turn, Unknowns};
pub use self::words::Choice;
pub(super) use self::words::{look_ups, scope, tally};
use super::Evidence;
use crate::experiment::Metric;
use crate::experiment::findings::Comparison;
use crate::stats::{Interval, Moments, Spread};

/// A claim is given as advice if it holds in this share of the rulesets.
const ROBUST: f64 = 0.9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It has the same sign in nine of ten rulesets.
    Holds,
    /// It does not, and it differs significantly between them.
    Depends,
    /// There are too few games to say.
    Undecided,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Depends => "depends",
            Self::Undecided => "undecided",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Claim {
    /// Its key in `claims.csv`.
    pub name: String,
    /// What is compared, in plain words: "red over blue".
    pub says: String,
    pub metric: Metric,
    pub spread: Spread,
    pub standing: Standing,
    /// The rule that it varies with most, if that is significant.
    pub turn: Option<Turn>,
    by_ruleset: Arc<[Moments]>,
}

impl Claim {
    /// The claim that the first side of `comparison` beats the second.
    pub fn new(
        name: impl Into<String>,
        says: impl Into<String>,
        comparison: &Comparison,
        evidence: &Evidence,
    ) -> Self {
        let by_ruleset = comparison.by_ruleset.clone();
        let mut claim = Self::over(name, says, by_ruleset, &evidence.unknowns);
        claim.metric = comparison.metric;
        if comparison.by_ruleset.is_empty() {
            claim.spread = Spread::of_one(comparison.difference);
            claim.standing =
                if comparison.is_significant() { Standing::Holds } else { Standing::Undecided };
        }
        claim
    }

    /// A claim about the score, from its deals under each of the rulesets of `unknowns`, or under
    /// the one given ruleset.
    pub fn over(
        name: impl Into<String>,
        says: impl Into<String>,
        by_ruleset: Arc<[Moments]>,
        unknowns: &Unknowns,
    ) -> Self {
        let spread = match &by_ruleset[..] {
            [given] if unknowns.count() == 0 => Spread::of_one(given.interval()),
            drawn => Spread::of(drawn),
        };
        let turn = unknowns.turn(&by_ruleset);
        let standing = if spread.holds >= ROBUST && spread.mean.excludes_zero() {
            Standing::Holds
        } else if spread.varies || turn.is_some() {
            Standing::Depends
        } else {
            Standing::Undecided
        };
        let (name, says) = (name.into(), says.into());
        Self { name, says, metric: Metric::Score, spread, standing, turn, by_ruleset }
    }

    pub fn value(&self) -> f64 {
        self.spread.mean.value
    }

    /// Its mean, and the middle 90% of the rulesets. Under the given rules, its 95% interval.
    pub fn range(&self) -> Interval {
        self.spread.range
    }

    /// Whether the first side is better, surely enough to advise it.
    pub fn is_advice(&self) -> bool {
        self.standing == Standing::Holds && self.value() > 0.0
    }
}

/// The `count` rules that would settle most, starting with the claims that are open.
pub fn to_look_up<'a>(claims: &[Claim], evidence: &'a Evidence, count: usize) -> Vec<&'a Rule> {
    let mut open: Vec<&Claim> =
        claims.iter().filter(|claim| claim.standing == Standing::Depends).collect();
    if open.is_empty() {
        open = claims.iter().collect();
    }
    evidence.unknowns.look_ups(&open, count)
}

/// Every comparison and contrast of a run, for a study that names no claims of its own.
pub(crate) fn general(evidence: &Evidence) -> Vec<Claim> {
    let arms = &evidence.findings.arms;
    let mut claims = Vec::new();
    for arm in arms {
        let place = &arm.layout.name;
        // A field in another role is no rival.
        for c in arm.differences().filter(|c| arm.role_of(c.a) == arm.role_of(c.b)) {
            let (a, b) = (arm.name(c.a), arm.name(c.b));
            let (name, says) = if c.a == c.b {
                let control = &arms[arm.layout.control].layout.name;
                (
                    format!("{a}: {place}>{control}"),
                    format!("{a} in {place}, over {a} in {control}"),
                )
            } else {
                (format!("{place}: {a}>{b}"), format!("{a} over {b} ({place})"))
            };
            claims.push(Claim::new(name, says, c, evidence));
        }
    }
    claims
}
