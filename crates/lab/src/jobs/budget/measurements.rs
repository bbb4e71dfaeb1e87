//! Speed, strength and regret as tables and charts.

use innsight_core::text::{counted, thousands};
use itertools::Itertools;

use crate::grid::{Grid, row};
use crate::jobs::bench::{ITERATION_RATE, NODE_SIZE, PLAYOUT_RATE, STATE_SIZE};
use crate::jobs::regret::{HARD_SHARE, MIDDLE_REGRET, MIN_LOSS, REGRET};
use crate::report::chart::{Chart, Plot, Series};
use crate::report::phrases::{estimate, percent};
use crate::report::{Block, Section};
use crate::stats::Interval;
use crate::store::Measurement;

const MIDDLE_NOTE: &str = "These are positions in which one of three quick bots slips. A move's value is the lead that it ends with when a quick, strong bot plays on, so it favours moves that suit that bot. The interval covers the choice of positions.";

/// A section for each kind of measurement among `all`.
pub fn measurement_sections(all: &[Measurement]) -> Vec<Section> {
    let sections = [
        speed_section(all),
        strength_section(all, "Win rate of plain UCT, %", "win_rate_", 100.0),
        strength_section(all, "Plain UCT alone", "mean_", 1.0),
        endgame_section(all),
        regret_section(all, MIDDLE_REGRET, "the middle of a game", MIDDLE_NOTE.into()),
    ];
    sections.into_iter().flatten().collect()
}

/// One measure at growing `budgets` for each series, as a chart and a table.
pub(super) fn ladder(title: &str, budgets: Vec<String>, series: Vec<Series>) -> [Block; 2] {
    let mut table = Grid::new(["iterations"], budgets.iter().map(|budget| row![budget]));
    for (name, points) in &series {
        table.header.push(name.clone());
        for (row, point) in table.rows.iter_mut().zip(points) {
            row.push(point.map(estimate).into());
        }
    }
    let plot = Plot::Lines { axis: "iterations for each decision".into(), ticks: budgets, series };
    [Block::Chart(Chart::new(title, plot)), Block::Table(table)]
}

fn find(all: &[Measurement], game: &str, measure: &str, setting: Option<u64>) -> Option<Interval> {
    let found = all.iter().find(|m| m.game == game && m.measure == measure && m.setting == setting);
    found.map(|m| m.value)
}

/// "1,200,000 ±3%".
fn rate(interval: Interval) -> String {
    let error = 100.0 * (interval.high / interval.value - 1.0);
    format!("{} ±{error:.0}%", thousands(interval.value as u64))
}

fn speed_section(all: &[Measurement]) -> Option<Section> {
    let searches = all.iter().filter(|m| m.measure == ITERATION_RATE);
    let threads = searches.map(|m| m.setting).unique().collect_vec();
    let mut table = Grid::new(["game", "playouts/s"], []);
    for count in &threads {
        table.header.push(format!("iterations/s, {}", counted(count.unwrap_or(1), "thread")));
    }
    table.header.extend(["state bytes".into(), "node bytes".into()]);
    for game in all.iter().map(|m| &m.game).unique() {
        let mut row = row![game, find(all, game, PLAYOUT_RATE, Some(1)).map(rate)];
        row.extend(threads.iter().map(|&n| find(all, game, ITERATION_RATE, n).map(rate).into()));
        for size in [STATE_SIZE, NODE_SIZE] {
            row.push(find(all, game, size, None).map(|bytes| bytes.value as u64).into());
        }
        table.rows.push(row);
    }
    let note = "Plain UCT from the opening position, with one random playout for each iteration, on the machine of this run. Each ± covers how the repeats of this run varied. It does not cover other work on the machine, which can move a whole run by much more.";
    (!threads.is_empty())
        .then(|| Section::new("Speed", [Block::Text(note.into()), Block::Table(table)]))
}

/// A ladder of the measures whose names start with `prefix`, multiplied by `scale`.
fn strength_section(all: &[Measurement], title: &str, prefix: &str, scale: f64) -> Option<Section> {
    let figures = all.iter().filter(|m| m.measure.starts_with(prefix)).collect_vec();
    let game = &figures.first()?.game;
    let budgets = figures.iter().map(|m| m.setting).unique().collect_vec();
    let series = figures.iter().map(|m| &m.measure).unique().map(|measure| {
        let points = budgets.iter().map(|&n| Some(find(all, game, measure, n)?.scaled(scale)));
        (measure.trim_start_matches("win_rate_").replacen('_', " ", 1), points.collect())
    });
    let ticks = budgets.iter().map(|n| thousands(n.unwrap_or(0))).collect();
    Some(Section::new(title, ladder(title, ticks, series.collect())))
}

fn endgame_section(all: &[Measurement]) -> Option<Section> {
    let mut note = format!(
        "These are solo positions in which the game's heuristic loses at least {MIN_LOSS} of its score. That choice is biased against the heuristic, and against a search that it guides."
    );
    if let Some(share) = all.iter().find(|figure| figure.measure == HARD_SHARE) {
        note += &format!(" Of the games tried, {} had one.", percent(share.value));
    }
    regret_section(all, REGRET, "hard, solved endgames", note)
}

/// The measures whose names start with `prefix`, which were taken in that `place`.
fn regret_section(all: &[Measurement], prefix: &str, place: &str, note: String) -> Option<Section> {
    let mut rows = Vec::new();
    for figure in all {
        let Some(bot) = figure.measure.strip_prefix(prefix) else { continue };
        let budget = figure.setting.map(|iterations| format!(", {}", thousands(iterations)));
        rows.push((format!("{bot}{}", budget.unwrap_or_default()), figure.value));
    }
    if rows.is_empty() {
        return None;
    }
    let losses = rows.iter().map(|(bot, loss)| row![bot, estimate(*loss)]);
    let table = Grid::new(["bot, iterations", "score lost"], losses);
    let chart =
        Chart::new(format!("Score lost a move in {place}"), Plot::Intervals { rows, zero: true });
    let blocks = [Block::Text(note), Block::Chart(chart), Block::Table(table)];
    Some(Section::new(format!("Regret in {place}"), blocks))
}
