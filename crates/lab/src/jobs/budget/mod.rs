//! The study of search budgets: strength against time a move, speed, and regret.

mod measurements;
mod timing;

use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_core::text::{and_list, capital};

use self::measurements::ladder;
pub use self::measurements::measurement_sections;
use super::bench;
use crate::catalog::{Lab, Method, Study};
use crate::experiment::Experiment;
use crate::experiment::findings::Findings;
use crate::grid::{Grid, row};
use crate::report::chart::{Chart, Plot};
use crate::report::phrases::{axis, estimate, percent, shown};
use crate::report::{Block, Evidence, Section, Setting, Written, answer, distinct};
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
        let mut figures = timing::measure(lab, experiment)?;
        figures.extend(bench::for_study(lab, experiment)?);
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
        written.lead = strength_against_time(experiment, evidence);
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

/// One group's bots at its growing budgets.
fn add_ladder(written: &mut Written, rungs: &[&Setting<'_>], unit: &str) {
    let group = rungs[0].group;
    let metric = group.metric;
    let against =
        group.field.as_ref().map_or(String::new(), |field| format!(" against {}", field.name));
    let verb = if metric == Metric::Win { "wins" } else { "scores" };
    let mut series = Vec::new();
    for (bot, spec) in group.bots.iter().enumerate() {
        let found = |rung: &&Setting<'_>| rung.found.bots[bot].of(metric);
        let levels = rungs
            .iter()
            .map(|rung| format!("{} at {}", level(metric, found(rung)), rung.value(BUDGET)));
        written.answer.push(format!(
            "{} {verb}{against}: {} iterations.",
            spec.name,
            and_list(levels)
        ));
        series.push((
            spec.name.clone(),
            rungs.iter().map(|rung| Some(shown(metric, found(rung)))).collect(),
        ));
    }
    let title = format!("{}{against}", capital(&axis(metric, unit)));
    let budgets = rungs.iter().map(|rung| rung.value(BUDGET)).collect();
    written.sections.push(
        Section::new(format!("{title}, by iterations"), ladder(&title, budgets, series))
            .page_only(),
    );
}

/// One bot at one budget.
struct Point {
    bot: String,
    iterations: String,
    milliseconds: f64,
    strength: Interval,
}

/// One chart of every bot that met the same field, at the same table, as the first arm's did.
fn strength_against_time(experiment: &Experiment, evidence: &Evidence) -> Vec<Block> {
    let first = experiment.group_of(0);
    let field =
        |group: &crate::experiment::Group| group.field.as_ref().map(|field| field.name.clone());
    let mut points = Vec::new();
    for (index, (arm, found)) in experiment.arms.iter().zip(&evidence.findings.arms).enumerate() {
        let group = experiment.group_of(index);
        let is_alike = group.table == first.table
            && group.seats == first.seats
            && field(group) == field(first);
        let has_one_yardstick = group.field.is_some() || group.seats == 1;
        if !is_alike || !has_one_yardstick || found.games == 0 {
            continue;
        }
        for (bot, spec) in group.bots.iter().enumerate() {
            let name = timing::measure_name(index, bot);
            let Some(time) = evidence.measurements.iter().find(|figure| figure.measure == name)
            else {
                continue;
            };
            points.push(Point {
                bot: spec.name.clone(),
                iterations: arm.value(group, BUDGET).map(ToString::to_string).unwrap_or_default(),
                milliseconds: time.value.value,
                strength: found.bots[bot].of(first.metric),
            });
        }
    }
    if points.is_empty() {
        return Vec::new();
    }
    points.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    let curve = |bot: String| {
        let own = points.iter().filter(|point| point.bot == bot);
        let curve =
            own.map(|point| (point.milliseconds, shown(first.metric, point.strength))).collect();
        (bot, curve)
    };
    let series =
        distinct(points.iter().map(|point| point.bot.clone())).into_iter().map(curve).collect();
    let against = field(first).map_or(String::new(), |name| format!(" against {name}"));
    let strength = format!("{}{against}", axis(first.metric, evidence.unit()));
    let chart = Chart::new(
        capital(&strength),
        Plot::Curves { axis: "milliseconds a move, on this run's machine".into(), series },
    );
    let line = |point: &Point| {
        row![
            point.bot,
            point.iterations,
            format!("{:.4}", point.milliseconds),
            level(first.metric, point.strength)
        ]
    };
    vec![
        Block::Chart(chart),
        Block::Table(Grid::new(
            ["bot", "iterations", "ms a move", &strength],
            points.iter().map(line),
        )),
    ]
}
