//! `sensitivity.csv` and `measurements.csv`: results that are not games, but that a page shows.

use std::path::Path;

use innsight_core::{Result, text};

use super::csv_reader::CsvReader;
use crate::experiment::findings::{Layout, Sample, SampleKind, Verdict};
use crate::grid::{Grid, number, row};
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
    let rows = samples.iter().enumerate().flat_map(|(index, sample)| {
        let changes: Vec<String> =
            sample.changes.iter().map(|(key, value)| format!("{key}={value}")).collect();
        sample.results.iter().enumerate().map(move |(i, &((arm, a, b), d, verdict))| {
            let (arm, kind) = (&layout.arms[arm], SampleKind::NAMES[sample.kind as usize]);
            let changes = (i == 0).then(|| changes.join("; "));
            let [value, low, high] = [d.value, d.low, d.high].map(number);
            row![
                index,
                kind,
                changes,
                arm.name,
                arm.bots[a],
                arm.bots[b],
                arm.metric.name(),
                value,
                low,
                high,
                verdict.name()
            ]
        })
    });
    Grid::new(SAMPLE_COLUMNS, rows)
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
        let among = |column, names: &[&str]| {
            let cell = csv.text(column);
            let place =
                names.iter().position(|name| *name == cell).or_else(|| text::find(&cell, names));
            place.ok_or_else(|| csv.expected(column, "one of this run's"))
        };
        let (kind, arm) = (SampleKind::ALL[among(kind, &SampleKind::NAMES)?], among(arm, &arms)?);
        let bots: Vec<&str> = layout.arms[arm].bots.iter().map(|bot| &**bot).collect();
        let blank = Sample { kind, changes: Vec::new(), results: Vec::new() };
        let sample = samples.entry(csv.whole(ruleset, 0..=u32::MAX.into())?).or_insert(blank);
        let changes = csv.text(changes);
        sample.changes.extend(
            changes
                .split("; ")
                .filter_map(|pair| pair.split_once('='))
                .map(|(k, v)| (k.into(), v.into())),
        );
        let question = (arm, among(a, &bots)?, among(b, &bots)?);
        sample.results.push((
            question,
            interval(&csv, [value, low, high])?,
            Verdict::ALL[among(verdict, &Verdict::NAMES)?],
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
    let row = |m: &Measurement| {
        row![
            m.game,
            m.measure,
            m.setting,
            number(m.value.value),
            number(m.value.low),
            number(m.value.high)
        ]
    };
    Grid::new(MEASUREMENT_COLUMNS, measurements.iter().map(row))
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
