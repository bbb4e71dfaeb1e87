//! What the swept rules change, and which of them matter most.

use innsight_core::text::{and_list, capital, counted};

use super::chart::{Chart, Plot};
use super::phrases::{axis, estimate, gap, shown};
use super::{Block, Evidence, Section, answer, cause, distinct};
use crate::experiment::Metric;
use crate::experiment::findings::{ArmFindings, Comparison, Effect, Verdict};
use crate::grid::{Grid, row};

/// The rules, or the values of one rule, that the answer describes one by one.
const MAX_TOLD: usize = 3;
const MAX_CHARTED: usize = 12;
const MAX_ROWS: usize = 40;
const MAX_SERIES: usize = 9;

/// A rule's largest change from its first value, to any other and for any contender.
struct Swing<'a> {
    effect: &'a Effect,
    arm: &'a ArmFindings,
    level: usize,
    change: &'a Comparison,
}

impl Swing<'_> {
    fn size(&self) -> f64 {
        shown(self.change.metric, self.change.difference).value.abs()
    }

    fn values(&self) -> String {
        let values = &self.effect.factor.values;
        format!("{} to {}", values[0], values[self.level])
    }

    fn subject(&self) -> String {
        let bot = &self.arm.bots[self.change.a].name;
        match &self.effect.role {
            Some(role) => format!("{bot} as the {role}"),
            None => bot.clone(),
        }
    }
}

/// One for each swept key of each group, the largest first.
fn swings(evidence: &Evidence) -> Vec<Swing<'_>> {
    let mut swings = Vec::new();
    for effect in &evidence.findings.effects {
        let arm = &evidence.findings.arms[effect.factor.control];
        let metric = evidence.telling_metric(effect.factor.control);
        let changes = effect.changes.iter().filter(|(_, change)| change.metric == metric);
        swings.extend(changes.map(|(level, change)| Swing { effect, arm, level: *level, change }));
    }
    // Two bots at one table gain and lose the same, so rounding must not choose between them.
    swings.sort_by_key(|swing| std::cmp::Reverse((1e6 * swing.size()).round() as u64));
    let mut seen = std::collections::HashSet::new();
    swings.retain(|swing| seen.insert((swing.effect.factor.control, &swing.effect.factor.key)));
    swings
}

fn has_several_rules(swings: &[Swing<'_>]) -> bool {
    swings.iter().any(|swing| swing.effect.factor.key != swings[0].effect.factor.key)
}

/// The key, and its group too where several groups sweep it.
fn name(evidence: &Evidence, swing: &Swing<'_>) -> String {
    let factor = &swing.effect.factor;
    let mut others = evidence.findings.effects.iter().map(|effect| &effect.factor);
    let is_shared = others.any(|other| other.key == factor.key && other.control != factor.control);
    match evidence.experiment().filter(|_| is_shared) {
        Some(experiment) => {
            format!("{} ({})", factor.key, experiment.group_of(factor.control).name)
        }
        None => factor.key.clone(),
    }
}

/// The answer for a sweep of several rules.
pub(super) fn ranking(evidence: &Evidence) -> Option<Vec<String>> {
    let swings = Some(swings(evidence)).filter(|swings| has_several_rules(swings))?;
    let (sure, unsure): (Vec<&Swing<'_>>, Vec<&Swing<'_>>) =
        swings.iter().partition(|swing| swing.change.verdict != Verdict::Undecided);
    let names = |swings: &[&Swing<'_>]| -> Vec<String> {
        swings.iter().take(MAX_CHARTED).map(|swing| name(evidence, swing)).collect()
    };
    let mut opening = match sure.len() {
        0 => format!(
            "Nothing is settled: none of the {} surely changes the result.",
            counted(swings.len(), "swept rule")
        ),
        _ => format!("The rules by their effect, the largest first: {}.", names(&sure).join(", ")),
    };
    if !sure.is_empty() && !unsure.is_empty() {
        opening += &format!(" No sure effect was found of {}.", and_list(names(&unsure)));
    }
    let told = sure.iter().take(MAX_TOLD).map(|swing| tell(evidence, swing));
    Some([opening].into_iter().chain(told).collect())
}

fn tell(evidence: &Evidence, swing: &Swing<'_>) -> String {
    let unit = evidence.unit();
    let change = swing.change;
    let opening = format!("{} from {}: {}", name(evidence, swing), swing.values(), swing.subject());
    let text = match change.verdict {
        Verdict::A => format!("{opening} gains {}.", gap(change, unit)),
        Verdict::B => format!("{opening} loses {}.", gap(&change.reversed(), unit)),
        Verdict::Undecided => {
            return format!(
                "{opening} changes by {}, which is undecided. No value moves it more.",
                gap(change, unit)
            );
        }
    };
    match cause(evidence, change) {
        Some(cause) => format!("{text} The change in {unit} comes from {cause}."),
        None => text,
    }
}

/// The answer for one sweep of one rule, if it has too many values to go through one by one: who is
/// best at which of them, and the largest change.
pub(super) fn along_one_rule(evidence: &Evidence) -> Option<Vec<String>> {
    let arms = &evidence.findings.arms;
    let swings = swings(evidence);
    let [swing] = &swings[..] else { return None };
    let factor = &swing.effect.factor;
    if factor.levels.len() != arms.len() || arms.len() <= MAX_TOLD {
        return None;
    }
    let mut paragraphs = Vec::new();
    if swing.arm.layout.contenders > 1 && !evidence.plays_itself(0) {
        for (place, found) in swing.arm.unmixed().iter().enumerate() {
            let best = |arm: &ArmFindings| {
                let found = arm.unmixed().get(place)?;
                answer::best(found, &found.ranking())
            };
            let bests: Vec<_> = arms.iter().map(best).zip(&factor.values).collect();
            let stretches: Vec<String> = bests.chunk_by(|a, b| a.0 == b.0).map(stretch).collect();
            let role = found.role_of(0).map(|role| format!(" as the {role}")).unwrap_or_default();
            paragraphs.push(format!(
                "The best{role}, by {}: {}.",
                factor.key,
                stretches.join("; ")
            ));
        }
    }
    paragraphs.push(tell(evidence, swing));
    Some(paragraphs)
}

/// "green from 4 to 6", for neighbouring values with the same best bot.
fn stretch(values: &[(Option<String>, &String)]) -> String {
    let best = values[0].0.as_deref().unwrap_or("undecided");
    match values {
        [(_, first), _, .., (_, last)] => format!("{best} from {first} to {last}"),
        _ => format!("{best} at {}", and_list(values.iter().map(|(_, value)| value))),
    }
}

/// The ranking as a table, if several rules are swept.
pub(super) fn table(evidence: &Evidence) -> Option<Grid> {
    let swings = Some(swings(evidence)).filter(|swings| has_several_rules(swings))?;
    let line = |swing: &Swing<'_>| {
        let change = swing.change;
        row![
            name(evidence, swing),
            swing.values(),
            swing.subject(),
            estimate(shown(change.metric, change.difference)),
            axis(change.metric, evidence.unit())
        ]
    };
    Some(Grid::new(["rule", "from", "for", "change", "in"], swings.iter().take(MAX_ROWS).map(line)))
}

/// The rules by their effect, or the bots along the one rule of the one sweep.
pub(super) fn picture(evidence: &Evidence) -> Option<Chart> {
    let swings = swings(evidence);
    let first = swings.first()?;
    let metric = first.change.metric;
    let what = axis(metric, evidence.unit());
    if has_several_rules(&swings) {
        let row =
            |swing: &Swing<'_>| (name(evidence, swing), shown(metric, swing.change.difference));
        let alike = swings.iter().filter(|swing| swing.change.metric == metric);
        let plot = Plot::Intervals { rows: alike.take(MAX_CHARTED).map(row).collect(), zero: true };
        return Some(Chart::new(format!("Each rule's effect on {what}"), plot).noting(
            "The largest change from the rule's first value, on the same deals, averaged over the values of the rules that are swept with it.",
        ));
    }
    let arms = &evidence.findings.arms;
    let factor = Some(&first.effect.factor).filter(|factor| factor.levels.len() == arms.len())?;
    let mut series = Vec::new();
    for (place, found) in first.arm.unmixed().iter().enumerate() {
        for bot in found.ranking().into_iter().filter(|&bot| bot < found.layout.contenders) {
            let point = |arm: &ArmFindings| {
                let summary = &arm.unmixed().get(place)?.bots[bot];
                (summary.games > 0).then(|| shown(metric, summary.of(metric)))
            };
            let name = match &found.role {
                Some(role) => format!("{}, {role}", found.bots[bot].name),
                None => found.bots[bot].name.clone(),
            };
            series.push((name, arms.iter().map(point).collect()));
        }
    }
    series.truncate(MAX_SERIES);
    let plot = Plot::Lines { axis: factor.key.clone(), ticks: factor.values.clone(), series };
    Some(Chart::new(format!("{}, by {}", capital(&what), factor.key), plot))
}

/// With `has_own_tables`, a study has drawn its sweeps already.
pub(super) fn section(evidence: &Evidence, has_own_tables: bool) -> Section {
    let arms = &evidence.findings.arms;
    let groups = arms.chunk_by(|a, b| a.layout.control == b.layout.control);
    let charts =
        groups.filter(|_| !has_own_tables).filter_map(|group| contrast_chart(evidence, group));
    let mut blocks: Vec<Block> = charts.take(MAX_CHARTED).map(Block::Chart).collect();
    let table = contrasts(evidence);
    if !table.rows.is_empty() {
        blocks.push(Block::Details("Every arm against the first of its sweep".into(), table));
    }
    Section::new("What do the sweeps change?", blocks).page_only()
}

fn contrast_chart(evidence: &Evidence, group: &[ArmFindings]) -> Option<Chart> {
    let control = &group[0].layout;
    let metric = evidence.telling_metric(control.control);
    let is_shared = |&(place, word): &(usize, &str)| {
        group.iter().all(|arm| arm.layout.name.split(' ').nth(place) == Some(word))
    };
    let shared = control.name.split(' ').enumerate().take_while(is_shared).count();
    let mut rows = Vec::new();
    for arm in group.iter().flat_map(ArmFindings::unmixed) {
        let name = arm.layout.name.split(' ').skip(shared).collect::<Vec<_>>().join(" ");
        for c in arm.contrasts.iter().filter(|c| c.metric == metric) {
            let bot = &arm.bots[c.a].name;
            let heading =
                arm.role.as_ref().map_or(bot.clone(), |role| format!("{bot} as the {role}"));
            rows.push((heading, (name.clone(), shown(metric, c.difference))));
        }
    }
    rows.truncate(MAX_ROWS);
    let panel = |heading: &String| {
        let own = rows.iter().filter(|(other, _)| other == heading);
        (heading.clone(), own.map(|(_, row)| row.clone()).collect())
    };
    let panels = distinct(rows.iter().map(|(heading, _)| heading)).into_iter().map(panel).collect();
    let title = format!("Change in {} from {}", axis(metric, evidence.unit()), control.name);
    (!rows.is_empty()).then(|| Chart::new(title, Plot::Panels { panels, zero: true }))
}

fn contrasts(evidence: &Evidence) -> Grid {
    let in_score = format!("change in {}", evidence.unit());
    let mut grid = Grid::new(
        ["arm", "role", "bot", &in_score, "change in win rate, points", "mostly from"],
        [],
    );
    for arm in evidence.findings.arms.iter().flat_map(ArmFindings::unmixed) {
        for score in arm.contrasts.iter().filter(|c| c.metric == Metric::Score) {
            let win = arm.contrast(score.a, Metric::Win);
            grid.rows.push(row![
                arm.layout.name,
                arm.role,
                arm.bots[score.a].name,
                estimate(score.difference),
                win.map(|c| estimate(shown(c.metric, c.difference))),
                cause(evidence, score).filter(|_| score.verdict != Verdict::Undecided)
            ]);
        }
    }
    grid.without_empty_columns()
}
