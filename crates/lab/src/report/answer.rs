//! Verdicts on one arm in words, for the general answer and for studies.

use innsight_core::text::{and_list, counted};

use super::Evidence;
use super::phrases::{gap, level, undecided};
use crate::experiment::findings::{ArmFindings, Verdict};

/// With more bots than this left in the running, naming them is no answer.
const MAX_TIED: usize = 3;

/// Those of `bots` that none of the others surely beats, in the same order.
pub fn unbeaten(arm: &ArmFindings, bots: &[usize]) -> Vec<usize> {
    let beats = |a: usize, b: usize| {
        arm.compare(a, b, arm.layout.metric).is_some_and(|c| c.verdict == Verdict::A)
    };
    bots.iter().copied().filter(|&bot| !bots.iter().any(|&other| beats(other, bot))).collect()
}

/// The best of `bots`: "green", or "green or red". `None` if nothing is settled, because none of
/// them is beaten or too many are not.
pub fn best(arm: &ArmFindings, bots: &[usize]) -> Option<String> {
    let left = unbeaten(arm, bots);
    let names: Vec<&str> = left.iter().map(|&bot| &*arm.bots[bot].name).collect();
    let is_settled = left.len() == 1 || (left.len() < bots.len() && left.len() <= MAX_TIED);
    is_settled.then(|| names.join(" or "))
}

/// What to say where [`best`] has no answer.
pub fn unsettled(arm: &ArmFindings) -> String {
    let ranking = arm.ranking();
    format!(
        "Nothing is settled after {}: {} of the {} may still be the best. Raise --games.",
        counted(arm.games, "game"),
        unbeaten(arm, &ranking).len(),
        ranking.len()
    )
}

/// Who leads among `bots`, which are in ranking order, and how surely.
pub fn leader(arm: &ArmFindings, bots: &[usize], unit: &str) -> String {
    let metric = arm.layout.metric;
    let name = |bot: usize| &arm.bots[bot].name;
    let Some((&best, rest)) = bots.split_first() else {
        return "no game has been finished".into();
    };
    let opening = format!("{} {}", name(best), level(metric, arm.bots[best].of(metric), unit));
    let against: Vec<_> =
        rest.iter().filter_map(|&other| arm.compare(best, other, metric)).collect();
    let close: Vec<_> = against.iter().filter(|c| c.verdict != Verdict::A).collect();
    match (&against[..], &close[..]) {
        ([], _) => opening,
        ([only], []) => format!("{opening} and beats {} by {}", name(only.b), gap(only, unit)),
        ([next, ..], []) => format!(
            "{opening} and beats all the others; the next, {}, by {}",
            name(next.b),
            gap(next, unit)
        ),
        (_, close) if close.len() >= MAX_TIED => format!(
            "nothing is settled after {}: {opening}, but {} others may be as good",
            counted(arm.games, "game"),
            close.len()
        ),
        (_, [next, others @ ..]) => {
            let mut sentence = format!(
                "{opening}. Its lead of {} over {} is {}",
                gap(next, unit),
                name(next.b),
                undecided(next)
            );
            if !others.is_empty() {
                sentence +=
                    &format!("; {} may be level too", and_list(others.iter().map(|c| name(c.b))));
            }
            sentence
        }
    }
}

/// How much sharing the luck has narrowed the intervals: the median over all comparisons.
pub fn pairing(evidence: &Evidence) -> Option<String> {
    let arms = evidence.findings.arms.iter().flat_map(ArmFindings::unmixed);
    let compared = arms.flat_map(|arm| {
        // A bot against the field is not one of the questions.
        arm.differences().filter(|c| c.a.max(c.b) < arm.layout.contenders)
    });
    let mut gains: Vec<f64> = compared.filter_map(|comparison| comparison.pairing_gain).collect();
    gains.sort_by(f64::total_cmp);
    let gain = *gains.get(gains.len() / 2)?;
    let change = 100.0 * (1.0 - gain.sqrt().recip());
    Some(match change >= 0.5 {
        true => format!(
            "Pairing the games narrowed the typical interval by {change:.0}%, which is worth {gain:.1} times the games."
        ),
        false => "Pairing the games did not narrow the intervals here.".into(),
    })
}
