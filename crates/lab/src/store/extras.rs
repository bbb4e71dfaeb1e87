//! `sensitivity.csv` and `measurements.csv`: results that are not games, but that a page shows.

use std::path::Path;

use innsight_core::Result;
use itertools::Itertools;

use super::csv_reader::CsvReader;
use crate::experiment::findings::{ArmLayout, Layout, Sample, SampleKind, Verdict};
use crate::grid::{Grid, interval_cells, row};
use crate::stats::Interval;

const SAMPLE_COLUMNS: [&str; 11] = [
    "ruleset",
    "kind",
    "changes",
    "arm",
    "bot_a",
    "bot_b",
    "metric",
    "difference",
    "low",
    "high",
    "verdict",
];
const MEASUREMENT_COLUMNS: [&str; 6] = ["game", "measure", "setting", "value", "low", "high"];

/// One row for each ruleset and comparison. A ruleset's changes stand in its first row only.
pub fn samples_grid(samples: &[Sample], layout: &Layout) -> Grid {
    let mut grid = Grid::new(SAMPLE_COLUMNS, []);
    for (index, sample) in samples.iter().enumerate() {
        let kind = SampleKind::NAMES[sample.kind as usize];
        let mut changes =
            Some(sample.changes.iter().map(|(key, to)| format!("{key}={to}")).join("; "));
        for &((arm, a, b), difference, verdict) in &sample.results {
            let ArmLayout { name, bots, metric, .. } = &layout.arms[arm];
            let mut row = row![index, kind, changes.take(), name, bots[a], bots[b], metric.name()];
            row.extend(interval_cells(difference));
            row.push(verdict.name().into());
            grid.rows.push(row);
        }
    }
    grid
}

fn interval(csv: &CsvReader, [value, low, high]: [usize; 3]) -> Result<Interval> {
    let end =
        |column, none| if csv.text(column).is_empty() { Ok(none) } else { csv.number(column) };
    Ok(Interval {
        value: csv.number(value)?,
        low: end(low, f64::NEG_INFINITY)?,
        high: end(high, f64::INFINITY)?,
    })
}

pub fn read_samples(path: &Path, layout: &Layout) -> Result<Vec<Sample>> {
    let mut csv = CsvReader::open(path, &SAMPLE_COLUMNS)?;
    let [ruleset, kind, changes, arm, a, b, _, value, low, high, verdict] =
        csv.columns(SAMPLE_COLUMNS);
    let arms: Vec<&str> = layout.arms.iter().map(|arm| &*arm.name).collect();
    let mut samples = std::collections::BTreeMap::new();
    while csv.advance()? {
        let kind = SampleKind::ALL[csv.among(kind, &SampleKind::NAMES)?];
        let arm = csv.among(arm, &arms)?;
        let bots = &layout.arms[arm].bots;
        let blank = Sample { kind, changes: Vec::new(), results: Vec::new() };
        let sample = samples.entry(csv.whole(ruleset, 0..=u32::MAX.into())?).or_insert(blank);
        let changes = csv.text(changes);
        sample.changes.extend(
            changes
                .split("; ")
                .filter_map(|pair| pair.split_once('='))
                .map(|(k, v)| (k.into(), v.into())),
        );
        let question = (arm, csv.among(a, bots)?, csv.among(b, bots)?);
        sample.results.push((
            question,
            interval(&csv, [value, low, high])?,
            Verdict::ALL[csv.among(verdict, &Verdict::NAMES)?],
        ));
    }
    Ok(samples.into_values().collect())
}

/// One figure about the search.
#[derive(Debug, Clone)]
pub struct Measurement {
    pub game: String,
    pub measure: String,
    /// The threads or the iterations that it was taken at, if that matters.
    pub setting: Option<u64>,
    pub value: Interval,
}

pub fn measurements_grid(measurements: &[Measurement]) -> Grid {
    let rows = measurements.iter().map(|Measurement { game, measure, setting, value }| {
        [row![game, measure, setting], interval_cells(*value).into()].concat()
    });
    Grid::new(MEASUREMENT_COLUMNS, rows)
}

pub fn read_measurements(path: &Path) -> Result<Vec<Measurement>> {
    let mut csv = CsvReader::open(path, &MEASUREMENT_COLUMNS)?;
    let [game, measure, setting, value, low, high] = csv.columns(MEASUREMENT_COLUMNS);
    let mut measurements = Vec::new();
    while csv.advance()? {
        measurements.push(Measurement {
            game: csv.text(game),
            measure: csv.text(measure),
            setting: csv.whole(setting, 0..=i64::MAX).ok().map(|n| n as u64),
            value: interval(&csv, [value, low, high])?,
        });
    }
    Ok(measurements)
}
