//! The search's speed, and its strength against its budget.

use super::bench;
use crate::Result;
use crate::catalog::{Lab, Method, Study};
use crate::experiment::Experiment;
use crate::grid::{Grid, row};
use crate::report::chart::{Chart, Plot};
use crate::report::phrases::{axis, estimate, percent, shown};
use crate::report::{Block, Evidence, Section};
use crate::report::{Setting, Written, distinct};
use crate::stats::Interval;
use crate::store::{self, Measurement};
use crate::text::{and_list, capital, thousands};

const BUDGET: &str = "bot.iterations";

fn rounded(interval: Interval) -> String {
    format!(
        "{} ±{:.0}%",
        thousands(interval.value as u64),
        100.0 * interval.half_width() / interval.value
    )
}

/// One measure at growing budgets for each series, as a chart and a table.
fn ladder(
    title: &str,
    ticks: Vec<String>,
    series: Vec<(String, Vec<Option<Interval>>)>,
) -> [Block; 2] {
    let line = |(i, tick): (usize, &String)| {
        row![tick]
            .into_iter()
            .chain(series.iter().map(|(_, points)| points[i].map(estimate).into()))
            .collect()
    };
    let table = Grid::new(
        ["iterations"].into_iter().chain(series.iter().map(|(name, _)| &**name)),
        ticks.iter().enumerate().map(line),
    );
    [
        Block::Chart(Chart::new(
            title,
            Plot::Lines { axis: "iterations for each decision".into(), ticks, series },
        )),
        Block::Table(table),
    ]
}

pub(crate) fn measurement_sections(all: &[Measurement]) -> Vec<Section> {
    let find = |game: &str, measure: &str, setting| {
        all.iter()
            .find(|m| m.game == game && m.measure == measure && m.setting == setting)
            .map(|m| m.value)
    };
    let threads =
        distinct(all.iter().filter(|m| m.measure == "iterations_per_second").map(|m| m.setting));
    let header = threads
        .iter()
        .map(|n| format!("iterations/s, {}", crate::text::counted(n.unwrap_or(1), "thread")));
    let mut speed = Grid::new(
        ["game".into(), "playouts/s".into()]
            .into_iter()
            .chain(header)
            .chain(["state bytes".into(), "node bytes".into()]),
        [],
    );
    for game in distinct(all.iter().map(|m| &m.game)) {
        let mut line = row![game, find(game, "playouts_per_second", Some(1)).map(rounded)];
        line.extend(
            threads.iter().map(|&n| find(game, "iterations_per_second", n).map(rounded).into()),
        );
        line.extend(
            ["state_bytes", "bytes_per_node"]
                .map(|measure| find(game, measure, None).map(|bytes| bytes.value as u64).into()),
        );
        speed.rows.push(line);
    }
    let mut sections = Vec::new();
    if !speed.rows.is_empty() {
        let note = "Plain UCT from the opening position, with one random playout for each iteration, on the machine of this run.";
        sections.push(Section::new("Speed", [Block::Text(note.into()), Block::Table(speed)]));
    }
    let ladders = [
        ("win_rate_against_", "Win rate of plain UCT, %", 100.0, "against "),
        ("mean_", "Plain UCT alone", 1.0, "mean "),
        ("regret_", "Gold lost per decision in solved endgames", 1.0, ""),
    ];
    for (prefix, title, scale, label) in ladders {
        let figures: Vec<&Measurement> =
            all.iter().filter(|m| m.measure.starts_with(prefix)).collect();
        let Some(first) = figures.first() else { continue };
        let budgets = distinct(figures.iter().map(|m| m.setting));
        let series = |measure: &String| {
            let points =
                budgets.iter().map(|&n| Some(find(&first.game, measure, n)?.scaled(scale)));
            (format!("{label}{}", &measure[prefix.len()..]), points.collect())
        };
        let series = distinct(figures.iter().map(|m| &m.measure)).into_iter().map(series).collect();
        sections.push(Section::new(
            title,
            ladder(title, budgets.iter().map(|n| thousands(n.unwrap_or(0))).collect(), series),
        ));
    }
    sections
}

fn write(arms: &[Setting<'_>], evidence: &Evidence) -> Written {
    let mut written = Written { has_own_tables: true, files: Vec::new(), ..Written::default() };
    let ladders: Vec<&Setting<'_>> =
        arms.iter().filter(|arm| arm.sweeps(&[BUDGET]) && !arm.arm.swept.is_empty()).collect();
    for rungs in ladders.chunk_by(|a, b| a.arm.group == b.arm.group) {
        let (group, metric) = (rungs[0].group, rungs[0].group.metric);
        let against =
            group.field.as_ref().map_or(String::new(), |field| format!(" against {}", field.name));
        let mut series = Vec::new();
        for (bot, spec) in group.bots.iter().enumerate() {
            let level = |rung: &&Setting<'_>| rung.found.bots[bot].of(metric);
            let tell = |rung: &&Setting<'_>| {
                let value = if metric == crate::experiment::Metric::Win {
                    percent(level(rung))
                } else {
                    estimate(level(rung))
                };
                format!("{value} at {}", rung.value(BUDGET))
            };
            let verb = if metric == crate::experiment::Metric::Win { "wins" } else { "scores" };
            written.answer.push(format!(
                "{} {verb}{against}: {} iterations.",
                spec.name,
                and_list(rungs.iter().map(tell))
            ));
            series.push((
                spec.name.clone(),
                rungs.iter().map(|rung| Some(shown(metric, level(rung)))).collect(),
            ));
        }
        let title = format!("{}{against}", capital(&axis(metric, evidence.unit())));
        written.sections.push(Section::new(
            title.clone(),
            ladder(&title, rungs.iter().map(|rung| rung.value(BUDGET)).collect(), series),
        ));
    }
    let duels = arms.iter().filter(|arm| arm.group.sweep.is_empty());
    written.answer.extend(duels.map(|arm| {
        format!(
            "{}: {}.",
            capital(&arm.arm.name),
            crate::report::answer::leader(arm.found, &arm.found.ranking(), evidence.unit())
        )
    }));
    written.sections.extend(measurement_sections(&evidence.measurements));
    written
}

pub(crate) fn study() -> Study {
    Study::shipped("budget", SearchBudget)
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
    ) -> Result<Vec<(&'static str, String)>> {
        let figures = bench::for_study(lab.catalog, experiment, lab.workers, lab.monitor)?;
        Ok(vec![(store::MEASUREMENTS, store::measurements_grid(&figures).to_csv())])
    }

    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        Ok(write(&Setting::all(experiment, evidence), evidence))
    }
}
