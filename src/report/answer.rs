//! The answer in sentences, for any experiment.

use super::Evidence;
use super::phrases::{gap, level, undecided};
use crate::experiment::findings::{ArmFindings, Verdict};
use crate::stats::SprtVerdict;
use crate::text::{and_list, counted};

/// More sentences than this are left to the tables.
const MOST_SENTENCES: usize = 12;

/// Who leads among `bots`, which are in ranking order, and how surely. A tie names all who share it.
pub(crate) fn leader(arm: &ArmFindings, bots: &[usize], unit: &str) -> String {
    let (metric, name) = (arm.layout.metric, |bot: usize| &arm.bots[bot].name);
    let Some((&best, rest)) = bots.split_first() else {
        return "no game has been played yet".into();
    };
    let opening = format!("{} {}", name(best), level(metric, arm.bots[best].of(metric), unit));
    let against: Vec<_> =
        rest.iter().filter_map(|&other| arm.compare(best, other, metric)).collect();
    let close: Vec<_> = against.iter().filter(|c| c.verdict != Verdict::A).collect();
    match (against.first(), close.first()) {
        (None, _) => opening,
        (Some(next), None) if against.len() == 1 => {
            format!("{opening} and beats {} by {}", name(next.b), gap(next, unit))
        }
        (Some(next), None) => format!(
            "{opening} and beats all the others; the next, {}, by {}",
            name(next.b),
            gap(next, unit)
        ),
        (_, Some(next)) => {
            let others: Vec<_> = close[1..].iter().map(|c| name(c.b)).collect();
            let others = if others.is_empty() {
                String::new()
            } else {
                format!("; {} may be level too", and_list(others))
            };
            format!(
                "{opening}. Its lead of {} over {} is {}{others}",
                gap(next, unit),
                name(next.b),
                undecided(next)
            )
        }
    }
}

pub(crate) fn general(evidence: &Evidence) -> Vec<String> {
    let (arms, unit) = (&evidence.findings.arms, evidence.unit());
    let mut sentences = Vec::new();
    for (index, arm) in arms.iter().enumerate().filter(|(_, arm)| arm.games > 0) {
        let prefix = if arms.len() > 1 { format!("{}: ", arm.layout.name) } else { String::new() };
        let contrast = arm
            .contrast(0, arm.layout.metric)
            .filter(|_| arm.layout.contenders == 1 && arm.layout.control != index);
        sentences.push(match contrast {
            None => format!("{prefix}{}.", leader(arm, &arm.ranking(), unit)),
            Some(contrast) => {
                let (bot, control) = (&arm.bots[0].name, &arms[arm.layout.control].layout.name);
                match contrast.verdict {
                    Verdict::A => {
                        format!("{prefix}{bot} gains {} over {control}.", gap(contrast, unit))
                    }
                    Verdict::B => format!(
                        "{prefix}{bot} loses {} against {control}.",
                        gap(&contrast.reversed(), unit)
                    ),
                    Verdict::Undecided => format!(
                        "{prefix}the change of {} from {control} is {}.",
                        gap(contrast, unit),
                        undecided(contrast)
                    ),
                }
            }
        });
    }
    if sentences.len() > MOST_SENTENCES {
        let more = sentences.drain(MOST_SENTENCES..).count();
        sentences.push(format!("The tables have {}.", counted(more, "more arm")));
    }
    if sentences.is_empty() {
        sentences.push("No game has been played yet.".into());
    }
    sentences.splice(0..0, sequential(evidence));
    sentences
}

fn sequential(evidence: &Evidence) -> Option<String> {
    let (sprt, arm) = (evidence.findings.sprt.as_ref()?, evidence.findings.arms.first()?);
    let (a, b, games) =
        (&arm.bots.first()?.name, &arm.bots.get(1)?.name, counted(arm.games, "game"));
    let margin = 100.0 * evidence.experiment()?.sprt?;
    Some(match sprt.verdict() {
        Some(SprtVerdict::A) => {
            format!("The sequential test stopped after {games}: {a} is stronger than {b}.")
        }
        Some(SprtVerdict::B) => {
            format!("The sequential test stopped after {games}: {b} is stronger than {a}.")
        }
        Some(SprtVerdict::Level) => {
            format!(
                "The sequential test stopped after {games}: neither {a} nor {b} takes {:.1}% of the wins.",
                50.0 + margin
            )
        }
        None => format!("The sequential test has not ended after {games}; raise --games to go on."),
    })
}

/// How much sharing the luck has narrowed the intervals: the median over all comparisons.
pub(crate) fn pairing(evidence: &Evidence) -> Option<String> {
    let compared = evidence.findings.arms.iter().flat_map(|arm| {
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
