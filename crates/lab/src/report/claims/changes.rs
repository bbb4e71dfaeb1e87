//! What a user's own numbers do to the claims of a question.

use innsight_core::text::counted;
use itertools::Itertools;

use super::{Claim, Standing};
use crate::stats::Interval;

/// Each kind of change names at most so many claims.
const NAMED: usize = 2;

/// One claim with the shipped numbers, and with the user's.
#[derive(Clone, Copy)]
struct Pair<'a> {
    shipped: &'a Claim,
    own: &'a Claim,
}

impl Pair<'_> {
    /// The change in its mean. The two runs count as independent, which errs on the wide side.
    fn shift(&self) -> Interval {
        let [shipped, own] = [self.shipped, self.own].map(|claim| claim.spread.mean);
        Interval::around(own.value - shipped.value, own.half_width().hypot(shipped.half_width()))
    }

    fn is_reversed(&self) -> bool {
        let is_clear = |claim: &Claim| claim.spread.mean.excludes_zero();
        is_clear(self.shipped)
            && is_clear(self.own)
            && self.shipped.value() * self.own.value() < 0.0
    }

    fn in_words(&self, unit: &str) -> String {
        let (now, before) = (self.own.amount(unit), self.shipped.amount(""));
        format!("{} is worth {now} with your numbers, against {before}", self.own.says)
    }
}

/// How the claims with the user's `own` numbers differ from the `shipped` ones, in a few sentences.
pub fn changes(shipped: &[Claim], own: &[Claim], unit: &str) -> Vec<String> {
    let pairs = own.iter().filter_map(|own| {
        Some(Pair { shipped: shipped.iter().find(|other| other.name == own.name)?, own })
    });
    let pairs = pairs.collect_vec();
    // A claim may cross a threshold by luck alone, so only those whose mean has moved count.
    let moved = pairs.iter().filter(|pair| pair.shift().excludes_zero());
    let moved = moved.sorted_by(|a, b| b.shift().value.abs().total_cmp(&a.shift().value.abs()));
    let holds = |claim: &Claim| claim.standing == Standing::Holds;
    let by_kind = moved.into_group_map_by(|pair| match (holds(pair.shipped), holds(pair.own)) {
        (true, _) | (_, true) if pair.is_reversed() => Kind::Reversed,
        (false, true) => Kind::Settled,
        (true, false) => Kind::Unsettled,
        _ => Kind::Resized,
    });

    let mut sentences = Vec::new();
    if by_kind.keys().all(|&kind| kind == Kind::Resized) {
        sentences.push(format!(
            "The advice stays the same, in all {} that were compared.",
            counted(pairs.len(), "point")
        ));
    }
    for (kind, pairs) in by_kind.iter().sorted_by_key(|(kind, _)| **kind) {
        let named = pairs.iter().take(NAMED).map(|pair| pair.in_words(unit)).join("; ");
        let more =
            (pairs.len() > NAMED).then(|| format!(" There are {} more such.", pairs.len() - NAMED));
        sentences.push(format!("{}: {named}.{}", kind.opening(), more.unwrap_or_default()));
    }
    sentences
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Reversed,
    Settled,
    Unsettled,
    Resized,
}

impl Kind {
    fn opening(self) -> &'static str {
        match self {
            Self::Reversed => "Now the other way round",
            Self::Settled => "Now settled",
            Self::Unsettled => "No longer sure",
            Self::Resized => "The same advice, by another margin",
        }
    }
}
