//! Whether the verdicts survive what is not known about the rules.

use innsight_core::text::{and_list, capital, counted};
use itertools::Itertools;

use super::chart::{Chart, HeatCell, Plot};
use super::phrases::percent;
use super::{Block, Evidence, Section};
use crate::experiment::findings::{ArmFindings, Robustness, TestedVerdict};
use crate::grid::{Grid, row};
use crate::stats::Interval;

/// A verdict whose winner stays ahead in this share of the rulesets is called robust.
const ROBUST: f64 = 0.95;
/// How many rules the answer names, the open table lists, and the chart shows.
const MAX_NAMED: usize = 3;
const MAX_LISTED: usize = 8;
const MAX_CHARTED: usize = 12;

/// "green beats red (solo)", or "green does better in one arm than in another".
fn statement(arms: &[ArmFindings], claim: &TestedVerdict) -> String {
    let arm = &arms[claim.arm];
    let winner = arm.name(claim.winner);
    if claim.winner != claim.loser {
        return format!("{winner} beats {} ({})", arm.name(claim.loser), arm.layout.name);
    }
    let better = if claim.gains { "better" } else { "worse" };
    let control = &arms[arm.layout.control].layout.name;
    format!("{winner} does {better} in {} than in {control}", arm.layout.name)
}

/// "clock.hours = 11 or 13; bag.rogue = 8".
fn reversing_changes(claim: &TestedVerdict) -> String {
    let by_rule = claim.reversed_by.iter().chunk_by(|(key, _)| key);
    (by_rule.into_iter())
        .map(|(key, changes)| format!("{key} = {}", changes.map(|(_, value)| value).join(" or ")))
        .join("; ")
}

fn is_about_first_place(arms: &[ArmFindings], claim: &TestedVerdict) -> bool {
    claim.winner != claim.loser && arms[claim.arm].ranking().first() == Some(&claim.winner)
}

/// The sentences that a sensitivity analysis adds to the answer.
pub(super) fn answer(evidence: &Evidence) -> Vec<String> {
    let Some(Robustness { claims, influences, joint, .. }) = &evidence.robustness else {
        return Vec::new();
    };
    let arms = &evidence.findings.arms;
    let mut sentences = vec![match claims.first() {
        None => "No verdict was decided, so there is none to test under other rules.".into(),
        Some(weakest) => format!(
            "Under {} drawn from the plausible ranges, {} of {} hold in at least {:.0}% of them. The weakest, that {}, holds in {}.",
            counted(*joint, "ruleset"),
            claims.iter().filter(|claim| claim.ahead.value >= ROBUST).count(),
            counted(claims.len(), "verdict"),
            100.0 * ROBUST,
            statement(arms, weakest),
            percent(weakest.ahead),
        ),
    }];
    if let Some(weakest) = claims.iter().find(|claim| is_about_first_place(arms, claim))
        && !claims.iter().all(|claim| is_about_first_place(arms, claim))
    {
        sentences.push(format!(
            "Of the verdicts on first place, the weakest is that {}; it holds in {}.",
            statement(arms, weakest),
            percent(weakest.ahead)
        ));
    }
    let rules = influences.iter().take(MAX_NAMED).map(|rule| match rule.reversals {
        0 => rule.key.clone(),
        reversals => format!("{} (reverses {})", rule.key, counted(reversals, "verdict")),
    });
    sentences.push(format!("If you own the game, look these up first: {}.", and_list(rules)));
    sentences
}

pub(super) fn section(evidence: &Evidence) -> Option<Section> {
    let robustness = evidence.robustness.as_ref()?;
    let arms = &evidence.findings.arms;
    let method = format!(
        "Each uncertain rule was varied over its range alone ({}), and then all were drawn at once, uniformly and \
         independently ({}). Each ruleset was played on a share of the main run's deals. A verdict holds where its winner \
         is still ahead, and is reversed where its winner is significantly behind. Arms with max_games were left out, unless there were no others.",
        counted(robustness.singles, "ruleset"),
        counted(robustness.joint, "ruleset")
    );
    let mut blocks =
        vec![Block::Aside(method), Block::Chart(rule_chart(robustness, evidence.unit()))];
    let maps = (0..arms.len()).filter_map(|index| verdict_map(&arms[index], index, robustness));
    blocks.extend(maps.take(MAX_CHARTED).map(Block::Chart));
    let rules = rule_table(evidence, robustness);
    blocks.extend([
        Block::Table(Grid::new(&rules.header, rules.rows.iter().take(MAX_LISTED).cloned())),
        Block::Details("Every verdict, the weakest first".into(), verdict_table(arms, robustness)),
        Block::Details("Every uncertain rule".into(), rules),
    ]);
    Some(Section::new("Does it survive what we do not know?", blocks))
}

fn verdict_table(arms: &[ArmFindings], robustness: &Robustness) -> Grid {
    let rows = robustness.claims.iter().map(|c| {
        let [confirmed, reversed] =
            [c.confirmed, c.reversed].map(|share| format!("{:.0}%", 100.0 * share));
        row![statement(arms, c), percent(c.ahead), confirmed, reversed, reversing_changes(c)]
    });
    let header =
        ["verdict", "holds in", "significant in", "reversed in", "one change that reverses it"];
    Grid::new(header, rows)
}

fn rule_table(evidence: &Evidence, robustness: &Robustness) -> Grid {
    let rows = robustness.influences.iter().map(|found| {
        let rule = evidence.experiment().and_then(|experiment| experiment.rules.rule(&found.key));
        let (value, range) =
            rule.map(|rule| (rule.value.to_string(), rule.plausible.to_string())).unzip();
        row![found.key, value, range, found.reversals, format!("{:.1}", found.shift)]
    });
    Grid::new(["rule to look up", "now", "plausible", "verdicts reversed", "shift"], rows)
}

fn rule_chart(robustness: &Robustness, unit: &str) -> Chart {
    let rows = (robustness.influences.iter())
        .sorted_by(|a, b| b.shift.total_cmp(&a.shift))
        .take(MAX_CHARTED)
        .map(|rule| (rule.key.clone(), Interval::around(rule.shift, 0.0)))
        .collect();
    Chart::new("The rules that shift the results most", Plot::Intervals { rows, zero: true })
        .noting(format!("How far the compared differences move on average, in {unit} or points of win rate, at the rule's value that moves them most. Sampling noise adds a little to each."))
}

/// For each verdict between the bots of `arm`, how often it holds. `index` is the arm's place.
fn verdict_map(arm: &ArmFindings, index: usize, robustness: &Robustness) -> Option<Chart> {
    let ranking = arm.ranking();
    let claims =
        robustness.claims.iter().filter(|c| c.arm == index && c.winner != c.loser).collect_vec();
    if ranking.len() <= 2 || claims.is_empty() {
        return None;
    }
    let plot = Plot::bot_by_bot(arm, &ranking, |a, b| {
        let claim = claims.iter().find(|claim| (claim.winner, claim.loser) == (a, b))?;
        Some(HeatCell::of_share(claim.ahead.value))
    });
    let title = format!("{}: % of rulesets in which the row wins", capital(&arm.layout.name));
    Some(Chart::new(title, plot))
}
