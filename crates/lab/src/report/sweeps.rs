//! What the swept rules change, and which of them matter most.

use std::cmp::Reverse;

use innsight_core::text::{and_list, capital, counted};
use itertools::Itertools;

use super::cause::cause_of_change;
use super::chart::{Chart, Panel, Plot};
use super::phrases::{axis, estimate, gain_or_loss, gap, shown};
use super::{Block, Evidence, Section, answer, cause};
use crate::experiment::Metric;
use crate::experiment::findings::{ArmFindings, Comparison, Factor};
use crate::grid::{Grid, row};

/// How many rules, or values of one rule, the answer describes one by one.
const MAX_DESCRIBED: usize = 3;
const MAX_CHARTED: usize = 12;
const MAX_ROWS: usize = 40;
const MAX_SERIES: usize = 9;

/// A rule's largest effect: from its first value to any other, and for any contender.
struct Swing<'a> {
    factor: &'a Factor,
    /// The key, with its group where several groups sweep it.
    rule: String,
    /// "4 to 9".
    values: String,
    bot: String,
    change: &'a Comparison,
}

/// One for each swept key of each group, the largest first.
fn swings(evidence: &Evidence) -> Vec<Swing<'_>> {
    let mut changes = Vec::new();
    for effect in &evidence.findings.effects {
        let metric = evidence.sweep_metric(effect.factor.control);
        let in_metric = effect.changes.iter().filter(|(_, change)| change.metric == metric);
        changes.extend(in_metric.map(|(level, change)| (effect, *level, change)));
    }
    // Two bots at one table gain and lose the same, so rounding must not choose between them.
    changes.sort_by_key(|(.., change)| Reverse((1e6 * change.shown().value.abs()).round() as u64));
    (changes.into_iter())
        .unique_by(|(effect, ..)| (effect.factor.control, &effect.factor.key))
        .map(|(effect, level, change)| {
            let factor = &effect.factor;
            let bot = evidence.findings.arms[factor.control].name(change.a);
            Swing {
                factor,
                rule: rule_name(evidence, factor),
                values: format!("{} to {}", factor.values[0], factor.values[level]),
                bot: format!("{bot}{}", as_role(effect.role.as_deref())),
                change,
            }
        })
        .collect()
}

fn rule_name(evidence: &Evidence, Factor { key, control, .. }: &Factor) -> String {
    let mut others = evidence.findings.effects.iter().map(|effect| &effect.factor);
    let is_shared = others.any(|other| other.key == *key && other.control != *control);
    match evidence.experiment().filter(|_| is_shared) {
        Some(experiment) => format!("{key} ({})", experiment.group_of(*control).name),
        None => key.clone(),
    }
}

/// " as the trader", or nothing.
fn as_role(role: Option<&str>) -> String {
    role.map(|role| format!(" as the {role}")).unwrap_or_default()
}

fn has_several_rules(swings: &[Swing<'_>]) -> bool {
    !swings.iter().map(|swing| &swing.factor.key).all_equal()
}

/// The answer for a sweep of several rules.
pub(super) fn ranking(evidence: &Evidence) -> Option<Vec<String>> {
    let swings = Some(swings(evidence)).filter(|swings| has_several_rules(swings))?;
    let (significant, rest): (Vec<_>, Vec<_>) =
        swings.iter().partition(|swing| swing.change.is_significant());
    if significant.is_empty() {
        let rules = counted(swings.len(), "swept rule");
        return Some(vec![format!(
            "Nothing is settled: none of the {rules} changes the result significantly."
        )]);
    }
    let ranked = significant.iter().take(MAX_CHARTED).map(|swing| &swing.rule).join(", ");
    let mut opening = format!("The rules by their effect, the largest first: {ranked}.");
    if !rest.is_empty() {
        let rules = and_list(rest.iter().take(MAX_CHARTED).map(|swing| &swing.rule));
        opening += &format!(" No significant effect was detected for {rules}.");
    }
    let details = significant.iter().take(MAX_DESCRIBED).map(|swing| describe(evidence, swing));
    Some([opening].into_iter().chain(details).collect())
}

fn describe(evidence: &Evidence, Swing { rule, values, bot, change, .. }: &Swing<'_>) -> String {
    let opening = format!("{rule} from {values}: {bot}");
    if !change.is_significant() {
        let size = gap(change, evidence.unit());
        return format!("{opening} changes by {size}, which is undecided. No value moves it more.");
    }
    let cause = cause_of_change(evidence, change);
    format!("{opening} {}.{cause}", gain_or_loss(change, evidence.unit()))
}

/// The answer for one sweep of one rule, if it has too many values to go through one by one: who is
/// best at which of them, and the largest change.
pub(super) fn along_one_rule(evidence: &Evidence) -> Option<Vec<String>> {
    let arms = &evidence.findings.arms;
    let swing = swings(evidence).into_iter().exactly_one().ok()?;
    let Factor { key, values, levels, control } = swing.factor;
    if levels.len() != arms.len() || arms.len() <= MAX_DESCRIBED {
        return None;
    }
    let mut paragraphs = Vec::new();
    if arms[*control].layout.contenders > 1 && !evidence.is_self_play(0) {
        for (role, found) in arms[*control].by_role().iter().enumerate() {
            let winners = arms.iter().map(|arm| best_in_role(arm, role)).zip(values).collect_vec();
            let ranges = winners.chunk_by(|a, b| a.0 == b.0).map(winning_range).join("; ");
            paragraphs.push(format!("The best{}, by {key}: {ranges}.", as_role(found.role_of(0))));
        }
    }
    paragraphs.push(describe(evidence, &swing));
    Some(paragraphs)
}

fn best_in_role(arm: &ArmFindings, role: usize) -> Option<String> {
    let found = arm.by_role().get(role)?;
    answer::best(found, &found.ranking())
}

/// "green from 4 to 6", for neighbouring values with the same best bot.
fn winning_range(values: &[(Option<String>, &String)]) -> String {
    let best = values[0].0.as_deref().unwrap_or("undecided");
    match values {
        [(_, first), _, .., (_, last)] => format!("{best} from {first} to {last}"),
        _ => format!("{best} at {}", and_list(values.iter().map(|(_, value)| value))),
    }
}

/// The ranking as a table, if several rules are swept.
pub(super) fn table(evidence: &Evidence) -> Option<Grid> {
    let swings = swings(evidence);
    let rows = swings.iter().take(MAX_ROWS).map(|Swing { rule, values, bot, change, .. }| {
        row![rule, values, bot, estimate(change.shown()), axis(change.metric, evidence.unit())]
    });
    has_several_rules(&swings).then(|| Grid::new(["rule", "from", "for", "change", "in"], rows))
}

/// The rules by their effect, or the bots along the one rule of the one sweep.
pub(super) fn chart(evidence: &Evidence) -> Option<Chart> {
    let swings = swings(evidence);
    let Swing { factor, change, .. } = swings.first()?;
    let metric = change.metric;
    let what = axis(metric, evidence.unit());
    if has_several_rules(&swings) {
        let alike = swings.iter().filter(|swing| swing.change.metric == metric).take(MAX_CHARTED);
        let rows = alike.map(|swing| (swing.rule.clone(), swing.change.shown())).collect();
        let chart = Chart::new(
            format!("Each rule's effect on {what}"),
            Plot::Intervals { rows, zero: true },
        );
        return Some(chart.noting(
            "The largest change from the rule's first value, on the same deals, averaged over the values of the rules that are swept with it.",
        ));
    }
    let arms = &evidence.findings.arms;
    if factor.levels.len() != arms.len() {
        return None;
    }
    let mut series = Vec::new();
    for (role, found) in arms[factor.control].by_role().iter().enumerate() {
        for bot in found.ranking().into_iter().filter(|&bot| bot < found.layout.contenders) {
            let points = arms.iter().map(|arm| {
                let summary = &arm.by_role().get(role)?.bots[bot];
                (summary.games > 0).then(|| shown(metric, summary.of(metric)))
            });
            let name = [&found.bots[bot].name].into_iter().chain(&found.role).join(", ");
            series.push((name, points.collect()));
        }
    }
    series.truncate(MAX_SERIES);
    let plot = Plot::Lines { axis: factor.key.clone(), ticks: factor.values.clone(), series };
    Some(Chart::new(format!("{}, by {}", capital(&what), factor.key), plot))
}

/// With `has_own_tables`, a study has drawn its sweeps already.
pub(super) fn section(evidence: &Evidence, has_own_tables: bool) -> Section {
    let groups = evidence.findings.arms.chunk_by(|a, b| a.layout.control == b.layout.control);
    let charts =
        groups.filter(|_| !has_own_tables).filter_map(|group| contrast_chart(evidence, group));
    let blocks = charts.take(MAX_CHARTED).map(Block::Chart).chain(contrast_table(evidence));
    Section::new("What do the sweeps change?", blocks)
}

/// One panel for each bot and role, with a row for each arm of `group`.
fn contrast_chart(evidence: &Evidence, group: &[ArmFindings]) -> Option<Chart> {
    let control = &group[0].layout;
    let metric = evidence.sweep_metric(control.control);
    // The rows leave out the words with which all the arms' names begin.
    let shared_words = (0..control.name.split(' ').count())
        .take_while(|&i| group.iter().map(|arm| arm.layout.name.split(' ').nth(i)).all_equal())
        .count();
    let contrasts = (group.iter().flat_map(ArmFindings::by_role))
        .flat_map(|arm| arm.contrasts.iter().filter(|c| c.metric == metric).map(move |c| (arm, c)));
    let mut panels: Vec<Panel> = Vec::new();
    for (arm, contrast) in contrasts.take(MAX_ROWS) {
        let heading = format!("{}{}", arm.name(contrast.a), as_role(arm.role.as_deref()));
        let row = (arm.layout.name.split(' ').skip(shared_words).join(" "), contrast.shown());
        match panels.iter_mut().find(|(other, _)| *other == heading) {
            Some((_, rows)) => rows.push(row),
            None => panels.push((heading, vec![row])),
        }
    }
    let title = format!("Change in {} from {}", axis(metric, evidence.unit()), control.name);
    (!panels.is_empty()).then(|| Chart::new(title, Plot::Panels { panels, zero: true }))
}

fn contrast_table(evidence: &Evidence) -> Option<Block> {
    let in_score = format!("change in {}", evidence.unit());
    let header = ["arm", "role", "bot", &in_score, "change in win rate, points", "mostly from"];
    let mut grid = Grid::new(header, []);
    for arm in evidence.findings.arms.iter().flat_map(ArmFindings::by_role) {
        for score in arm.contrasts.iter().filter(|c| c.metric == Metric::Score) {
            grid.rows.push(row![
                arm.layout.name,
                arm.role,
                arm.name(score.a),
                estimate(score.difference),
                arm.contrast(score.a, Metric::Win).map(|win| estimate(win.shown())),
                cause(evidence, score).filter(|_| score.is_significant())
            ]);
        }
    }
    let caption = "Every arm compared with the first of its sweep".into();
    (!grid.rows.is_empty()).then(|| Block::Details(caption, grid.without_empty_columns()))
}
