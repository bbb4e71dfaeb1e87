//! Speed and regret as tables and charts.

use innsight_core::text::thousands;

use crate::grid::{Grid, row};
use crate::jobs::regret::{HARD_SHARE, MIN_LOSS, REGRET};
use crate::report::chart::{Chart, Plot};
use crate::report::phrases::{estimate, percent};
use crate::report::{Block, Section, distinct};
use crate::stats::Interval;
use crate::store::Measurement;

fn rounded(interval: Interval) -> String {
    format!(
        "{} ±{:.0}%",
        thousands(interval.value as u64),
        100.0 * (interval.high / interval.value - 1.0)
    )
}

/// One measure at growing budgets for each series, as a chart and a table.
pub(super) fn ladder(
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

pub fn measurement_sections(all: &[Measurement]) -> Vec<Section> {
    let find = |game: &str, measure: &str, setting| {
        all.iter()
            .find(|m| m.game == game && m.measure == measure && m.setting == setting)
            .map(|m| m.value)
    };
    let threads =
        distinct(all.iter().filter(|m| m.measure == "iterations_per_second").map(|m| m.setting));
    let header = threads.iter().map(|n| {
        format!("iterations/s, {}", innsight_core::text::counted(n.unwrap_or(1), "thread"))
    });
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
        let note = "Plain UCT from the opening position, with one random playout for each iteration, on the machine of this run. Each ± covers how the repeats of this run varied. It does not cover other work on the machine, which can move a whole run by much more.";
        sections.push(Section::new("Speed", [Block::Text(note.into()), Block::Table(speed)]));
    }
    let ladders = [
        ("win_rate_against_", "Win rate of plain UCT, %", 100.0, "against "),
        ("mean_", "Plain UCT alone", 1.0, "mean "),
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
    sections.extend(regret_section(all));
    sections
}

fn regret_section(all: &[Measurement]) -> Option<Section> {
    let labelled = |figure: &Measurement| {
        let bot = figure.measure.strip_prefix(REGRET)?;
        let budget = figure.setting.map(|iterations| format!(", {}", thousands(iterations)));
        Some((format!("{bot}{}", budget.unwrap_or_default()), figure.value))
    };
    let rows: Vec<(String, Interval)> = all.iter().filter_map(labelled).collect();
    if rows.is_empty() {
        return None;
    }
    let mut note = format!(
        "Solo positions in which the game's heuristic gives away at least {MIN_LOSS} of its score, so they are stacked against it, and against a search that it guides."
    );
    if let Some(share) = all.iter().find(|figure| figure.measure == HARD_SHARE) {
        note += &format!(" Of the games tried, {} had one.", percent(share.value));
    }
    let table = Grid::new(
        ["bot, iterations", "score lost"],
        rows.iter().map(|(bot, loss)| row![bot, estimate(*loss)]),
    );
    let chart = Chart::new("Score lost in one hard decision", Plot::Intervals { rows, zero: true });
    Some(Section::new(
        "Regret in hard, solved endgames",
        [Block::Text(note), Block::Chart(chart), Block::Table(table)],
    ))
}
