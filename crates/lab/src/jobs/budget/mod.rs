//! The study of search budgets: strength for the time that a move takes, speed, and regret.

mod measurements;

use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_core::text::{and_list, capital};
use itertools::Itertools;

use self::measurements::ladder;
pub use self::measurements::measurement_sections;
use super::bench;
use crate::catalog::{Lab, Method, Study};
use crate::experiment::findings::Findings;
use crate::experiment::{Cost, Experiment, Group};
use crate::grid::{Grid, row};
use crate::report::chart::{Chart, Plot};
use crate::report::phrases::{axis, estimate, percent, shown, time};
use crate::report::{Block, Evidence, Section, Setting, Written, answer};
use crate::stats::Interval;
use crate::store;

const BUDGET: &str = "bot.iterations";

pub fn study() -> Study {
    Study::of_method("budget", SearchBudget)
}

struct SearchBudget;

impl Method for SearchBudget {
    fn files(&self) -> &'static [&'static str] {
        &[store::MEASUREMENTS]
    }

    fn measure(
        &self,
        lab: &Lab<'_>,
        experiment: &Experiment,
        _: &Findings,
    ) -> Result<Vec<(&'static str, String)>> {
        let figures = bench::for_study(lab, experiment)?;
        Ok(vec![(store::MEASUREMENTS, store::measurements_grid(&figures).to_csv())])
    }

    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let arms = Setting::all(experiment, evidence);
        let mut written = Written { has_own_tables: true, ..Written::default() };
        let rungs: Vec<&Setting<'_>> =
            arms.iter().filter(|arm| arm.sweeps(&[BUDGET]) && !arm.arm.swept.is_empty()).collect();
        for rungs in rungs.chunk_by(|a, b| a.arm.group == b.arm.group) {
            add_ladder(&mut written, rungs, evidence.unit());
        }
        for arm in arms.iter().filter(|arm| arm.group.sweep.is_empty()) {
            let leader = answer::leader(arm.found, &arm.found.ranking(), evidence.unit());
            written.answer.push(format!("{}: {leader}.", capital(&arm.arm.name)));
        }
        written.opening = strength_by_time(experiment.group_of(0), &arms, evidence);
        written.sections.extend(measurement_sections(&evidence.measurements));
        Ok(written)
    }
}

fn level(metric: Metric, interval: Interval) -> String {
    match metric {
        Metric::Win => percent(interval),
        Metric::Score => estimate(interval),
    }
}

/// " against greedy", or nothing without a field.
fn against_field(group: &Group) -> String {
    group.field.as_ref().map(|field| format!(" against {}", field.name)).unwrap_or_default()
}

/// One group's bots at its growing budgets.
fn add_ladder(written: &mut Written, rungs: &[&Setting<'_>], unit: &str) {
    let group = rungs[0].group;
    let metric = group.metric;
    let against = against_field(group);
    let verb = if metric == Metric::Win { "wins" } else { "scores" };
    let budgets = rungs.iter().map(|rung| rung.value(BUDGET)).collect_vec();
    let mut series = Vec::new();
    for (bot, spec) in group.bots.iter().enumerate() {
        let results = rungs.iter().map(|rung| rung.found.bots[bot].of(metric));
        let levels = results.clone().zip(&budgets);
        let levels =
            and_list(levels.map(|(result, n)| format!("{} at {n}", level(metric, result))));
        written.answer.push(format!("{} {verb}{against}: {levels} iterations.", spec.name));
        series.push((spec.name.clone(), results.map(|r| Some(shown(metric, r))).collect()));
    }
    let title = format!("{}{against}", capital(&axis(metric, unit)));
    let section = Section::new(format!("{title}, by iterations"), ladder(&title, budgets, series));
    written.sections.push(section.page_only());
}

/// One bot at one budget.
struct Point {
    bot: String,
    iterations: String,
    seconds: Interval,
    strength: Interval,
}

/// Runs without costs of their own have this time among their measurements.
fn seconds_per_move(evidence: &Evidence, arm: usize, bot: usize) -> Option<Interval> {
    let name = format!("ms_per_move_arm_{arm}_bot_{bot}");
    let measured = evidence.measurements.iter().find(|figure| figure.measure == name);
    let cost = evidence.manifest.as_ref().and_then(|run| run.costs.of(arm, bot));
    cost.map(Cost::seconds_per_move).or(measured.map(|figure| figure.value.scaled(1e-3)))
}

/// One chart of every bot that met the same field, at the same table, as those of `first` did.
fn strength_by_time(first: &Group, arms: &[Setting<'_>], evidence: &Evidence) -> Vec<Block> {
    let metric = first.metric;
    let against = against_field(first);
    let mut points = Vec::new();
    for Setting { index, group, arm, found } in arms {
        let is_alike = (group.table, group.seats) == (first.table, first.seats);
        let has_one_yardstick = group.field.is_some() || group.seats == 1;
        if !is_alike || !has_one_yardstick || against_field(group) != against {
            continue;
        }
        for (bot, spec) in group.bots.iter().enumerate() {
            points.extend(seconds_per_move(evidence, *index, bot).map(|seconds| Point {
                bot: spec.name.clone(),
                iterations: arm.value(group, BUDGET).map(ToString::to_string).unwrap_or_default(),
                seconds,
                strength: found.bots[bot].of(metric),
            }));
        }
    }
    if points.is_empty() {
        return Vec::new();
    }
    points.sort_by(|a, b| a.seconds.value.total_cmp(&b.seconds.value));
    let curves = points.iter().map(|point| &point.bot).unique().map(|bot| {
        let own = points.iter().filter(|point| point.bot == *bot);
        (bot.clone(), own.map(|p| (p.seconds, shown(metric, p.strength))).collect())
    });
    let strength = format!("{}{against}", axis(metric, evidence.unit()));
    let chart = Chart::new(capital(&strength), Plot::ByTime(curves.collect()));
    let rows = points
        .iter()
        .map(|p| row![p.bot, p.iterations, time(p.seconds), level(metric, p.strength)]);
    let table = Grid::new(["bot", "iterations", "time a move", &strength], rows);
    vec![Block::Chart(chart), Block::Table(table)]
}
