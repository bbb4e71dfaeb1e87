//! Verdicts on one arm in words, for the general answer and for studies.

use innsight_core::text::{and_list, counted};
use itertools::Itertools;

use super::phrases::{gap, level, undecided};
use crate::experiment::findings::{ArmFindings, Verdict};

/// With more bots than this left in the running, naming them is no answer.
const MAX_TIED: usize = 3;

/// Those of `bots` that none of the others beats significantly, in the same order.
pub fn unbeaten(arm: &ArmFindings, bots: &[usize]) -> Vec<usize> {
    bots.iter().copied().filter(|&bot| !bots.iter().any(|&other| beats(arm, other, bot))).collect()
}

fn beats(arm: &ArmFindings, a: usize, b: usize) -> bool {
    arm.compare(a, b, arm.layout.metric).is_some_and(|c| c.verdict == Verdict::A)
}

/// The best of `bots`: "green", or "green or red". `None` if nothing is settled, because none of
/// them is beaten or too many are not.
pub fn best(arm: &ArmFindings, bots: &[usize]) -> Option<String> {
    let left = unbeaten(arm, bots);
    let is_settled = left.len() == 1 || (left.len() < bots.len() && left.len() <= MAX_TIED);
    is_settled.then(|| left.iter().map(|&bot| arm.name(bot)).join(" or "))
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

/// How the first of `bots` does, and whether it beats the others. They are in ranking order.
pub fn leader(arm: &ArmFindings, bots: &[usize], unit: &str) -> String {
    let metric = arm.layout.metric;
    let Some((&best, rest)) = bots.split_first() else {
        return "no game has been finished".into();
    };
    let opening = format!("{} {}", arm.name(best), level(metric, arm.bots[best].of(metric), unit));
    let comparisons = rest.iter().filter_map(|&other| arm.compare(best, other, metric));
    let (beaten, close): (Vec<_>, Vec<_>) = comparisons.partition(|c| c.verdict == Verdict::A);
    if close.len() >= MAX_TIED {
        return format!(
            "nothing is settled after {}: {opening}, but {} others may be as good",
            counted(arm.games, "game"),
            close.len()
        );
    }
    let Some(next) = close.first().or(beaten.first()) else { return opening };
    let (rival, margin) = (arm.name(next.b), gap(next, unit));
    match &close[..] {
        [] if beaten.len() == 1 => format!("{opening} and beats {rival} by {margin}"),
        [] => format!("{opening} and beats all the others; the next, {rival}, by {margin}"),
        [_] => format!("{opening}. Its margin of {margin} over {rival} is {}", undecided(next)),
        [_, others @ ..] => format!(
            "{opening}. Its margin of {margin} over {rival} is {}; {} may be as good too",
            undecided(next),
            and_list(others.iter().map(|c| arm.name(c.b)))
        ),
    }
}
