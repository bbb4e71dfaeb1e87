//! Whether the verdicts survive what is not known about the rules.

use innsight_core::text::{and_list, capital, counted};

use super::chart::{Chart, HeatCell, Plot};
use super::phrases::percent;
use super::{Block, Evidence, Section};
use crate::experiment::findings::{Claim, Robustness};
use crate::grid::{Grid, row};
use crate::stats::Interval;

/// A verdict whose winner stays ahead in this share of the rulesets is called robust.
const ROBUST: f64 = 0.95;

fn statement(evidence: &Evidence, claim: &Claim) -> String {
    let arms = &evidence.findings.arms;
    let (arm, winner) = (&arms[claim.arm], &arms[claim.arm].bots[claim.winner].name);
    if claim.winner != claim.loser {
        return format!("{winner} beats {} ({})", arm.bots[claim.loser].name, arm.layout.name);
    }
    format!(
        "{winner} does {} in {} than in {}",
        if claim.gains { "better" } else { "worse" },
        arm.layout.name,
        arms[arm.layout.control].layout.name
    )
}

/// "clock.hours = 11 or 13; bag.rogue = 8".
fn flips(claim: &Claim) -> String {
    let rule = |same: &[(String, String)]| {
        format!(
            "{} = {}",
            same[0].0,
            same.iter().map(|(_, value)| &**value).collect::<Vec<_>>().join(" or ")
        )
    };
    claim.flips.chunk_by(|a, b| a.0 == b.0).map(rule).collect::<Vec<_>>().join("; ")
}

/// How sure first place is, if there are other verdicts too. `claims` has the weakest first.
fn leaders(evidence: &Evidence, claims: &[&Claim]) -> Option<String> {
    let arms = &evidence.findings.arms;
    let leads = |claim: &Claim| {
        claim.winner != claim.loser && arms[claim.arm].ranking().first() == Some(&claim.winner)
    };
    let weakest = claims.iter().find(|claim| leads(claim))?;
    claims.iter().any(|claim| !leads(claim)).then(|| {
        format!(
            "Of the verdicts on first place, the weakest is that {}; it holds in {}.",
            statement(evidence, weakest),
            percent(weakest.ahead)
        )
    })
}

/// Sentences for the answer, and the section.
pub(super) fn describe(evidence: &Evidence) -> (Vec<String>, Option<Section>) {
    let Some(robustness) = &evidence.robustness else { return (Vec::new(), None) };
    let mut claims: Vec<&Claim> = robustness.claims.iter().collect();
    claims.sort_by(|a, b| a.ahead.value.total_cmp(&b.ahead.value));
    let robust = claims.iter().filter(|claim| claim.ahead.value >= ROBUST).count();
    let mut sentences = vec![match claims.first() {
        None => "No verdict was decided, so there is none to test against other rules.".into(),
        Some(weakest) => format!(
            "Under {} drawn from the plausible ranges, {robust} of {} hold in at least {:.0}% of them. The weakest, that {}, holds in {}.",
            counted(robustness.joint, "ruleset"),
            counted(claims.len(), "verdict"),
            100.0 * ROBUST,
            statement(evidence, weakest),
            percent(weakest.ahead),
        ),
    }];
    sentences.extend(leaders(evidence, &claims));
    let first = robustness.levers.iter().take(3).map(|lever| match lever.flips {
        0 => lever.key.clone(),
        flips => format!("{} (reverses {})", lever.key, counted(flips, "verdict")),
    });
    sentences.push(format!("If you own the game, look these up first: {}.", and_list(first)));

    let verdicts = |claims: &[&Claim]| {
        let share = |share: f64| format!("{:.0}%", 100.0 * share);
        let line = |c: &&Claim| {
            row![
                statement(evidence, c),
                percent(c.ahead),
                share(c.confirmed),
                share(c.reversed),
                flips(c)
            ]
        };
        Grid::new(
            ["verdict", "holds in", "surely", "surely not", "one change that reverses it"],
            claims.iter().map(line),
        )
    };
    let mut blocks = vec![
        Block::Aside(format!(
            "Each uncertain rule was moved through its range alone ({}), and then all were drawn at once, evenly and \
             independently ({}). Each ruleset got a share of the main run's deals. A verdict holds where its winner is \
             ahead, and does so surely where that is significant too. Arms with max_games sat this out, if there were others.",
            counted(robustness.singles, "ruleset"),
            counted(robustness.joint, "ruleset")
        )),
        Block::Chart(lever_chart(robustness, evidence.unit())),
    ];
    blocks.extend(
        (0..evidence.findings.arms.len())
            .filter_map(|arm| verdict_map(evidence, robustness, arm))
            .take(12)
            .map(Block::Chart),
    );
    blocks.push(Block::Table(lever_table(evidence, robustness, 8)));
    blocks.push(Block::Details("Every verdict, the weakest first".into(), verdicts(&claims)));
    blocks.push(Block::Details(
        "Every uncertain rule".into(),
        lever_table(evidence, robustness, usize::MAX),
    ));
    (sentences, Some(Section::new("Does it survive what we do not know?", blocks)))
}

fn lever_table(evidence: &Evidence, robustness: &Robustness, most: usize) -> Grid {
    let rows = robustness.levers.iter().take(most).map(|lever| {
        let rule = evidence.experiment().and_then(|experiment| experiment.rules.rule(&lever.key));
        let (value, range) =
            (rule.map(|rule| rule.value.to_string()), rule.map(|rule| rule.plausible.to_string()));
        row![lever.key, value, range, lever.flips, format!("{:.1}", lever.shift)]
    });
    Grid::new(["rule to look up", "now", "plausible", "verdicts reversed", "shift"], rows)
}

fn lever_chart(robustness: &Robustness, unit: &str) -> Chart {
    let mut rows: Vec<_> = robustness
        .levers
        .iter()
        .map(|lever| (lever.key.clone(), Interval::around(lever.shift, 0.0)))
        .collect();
    rows.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    rows.truncate(12);
    Chart::new("The rules that shift the results most", Plot::Intervals { rows, zero: true })
        .noting(format!("The mean shift of the compared differences, in {unit} or points of win rate, at the rule's most telling value. Sampling noise adds a little to each."))
}

fn verdict_map(evidence: &Evidence, robustness: &Robustness, index: usize) -> Option<Chart> {
    let (arm, order) = (&evidence.findings.arms[index], evidence.findings.arms[index].ranking());
    let cell = |a: usize, b: usize| {
        let claim = robustness
            .claims
            .iter()
            .find(|claim| (claim.arm, claim.winner, claim.loser) == (index, a, b) && a != b)?;
        Some(HeatCell {
            shade: 2.0 * claim.ahead.value - 1.0,
            text: format!("{:.0}", 100.0 * claim.ahead.value),
        })
    };
    let cells: Vec<Vec<_>> =
        order.iter().map(|&a| order.iter().map(|&b| cell(a, b)).collect()).collect();
    let names: Vec<String> = order.iter().map(|&bot| arm.bots[bot].name.clone()).collect();
    (order.len() > 2 && cells.iter().flatten().any(Option::is_some)).then(|| {
        Chart::new(
            format!("{}: % of rulesets in which the row wins", capital(&arm.layout.name)),
            Plot::Heat { rows: names.clone(), columns: names, cells },
        )
    })
}
