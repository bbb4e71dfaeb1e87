//! A table of values, and its CSV and JSON forms.

use std::borrow::Cow;

use innsight_core::text;
use serde_json::Value as Json;

use crate::stats::Interval;

#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct Grid {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Json>>,
}

/// Builds one row of a [`Grid`] from values of any types.
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$(serde_json::json!($cell)),*] };
}
pub use row;

/// A number to six significant digits or six decimals, whichever is more. Null if it is not finite.
pub fn number(x: f64) -> Json {
    let text = if x.abs() >= 1.0 { format!("{x:.6}") } else { format!("{x:.5e}") };
    text.parse::<f64>().map_or(Json::Null, |x| (x + 0.0).into())
}

/// An estimate and the ends of its interval, as three cells.
pub fn interval_cells(interval: Interval) -> [Json; 3] {
    [interval.value, interval.low, interval.high].map(number)
}

fn starts_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Text for a CSV cell. An apostrophe keeps a spreadsheet from running it as a formula.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if starts_a_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// The inverse of [`guarded`].
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| starts_a_formula(rest)).unwrap_or(cell)
}

/// A cell as plain text. Zero has no sign, and what is not finite is empty.
pub fn plain(cell: &Json) -> String {
    match cell {
        Json::Null => String::new(),
        Json::String(text) => text::inert(text),
        Json::Number(zero) if zero.is_f64() && zero.as_f64() == Some(0.0) => "0.0".into(),
        other => other.to_string(),
    }
}

/// One row as a line of CSV.
pub(crate) fn csv_line(cells: &[Json]) -> String {
    let texts = cells
        .iter()
        .map(|cell| if cell.is_string() { guarded(&plain(cell)).into() } else { plain(cell) });
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(texts).expect("writing to memory cannot fail");
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("every cell is text")
}

impl Grid {
    pub fn new<S: ToString>(
        header: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = Vec<Json>>,
    ) -> Self {
        Self {
            header: header.into_iter().map(|name| name.to_string()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// An empty grid whose first column, under `corner`, holds the rows' labels.
    pub fn labelled(corner: &str, columns: impl IntoIterator<Item = impl ToString>) -> Self {
        let columns = columns.into_iter().map(|column| column.to_string());
        Self::new([corner.to_string()].into_iter().chain(columns), [])
    }

    /// Adds a row to a [`Grid::labelled`].
    pub fn push(
        &mut self,
        label: impl Into<Json>,
        cells: impl IntoIterator<Item = impl Into<Json>>,
    ) {
        self.rows
            .push([label.into()].into_iter().chain(cells.into_iter().map(Into::into)).collect());
    }

    pub fn to_csv(&self) -> String {
        let header: Vec<Json> = self.header.iter().map(|name| name.as_str().into()).collect();
        [&header].into_iter().chain(&self.rows).map(|row| csv_line(row)).collect()
    }

    /// One object for each row.
    pub fn to_json(&self) -> Json {
        let objects = self.rows.iter().map(|row| self.header.iter().cloned().zip(row.clone()));
        objects.map(Json::from_iter).collect()
    }

    /// For each column, whether it holds figures, and so reads best aligned to the right.
    pub(crate) fn numeric_columns(&self) -> Vec<bool> {
        let columns = 0..self.header.len();
        columns.map(|i| self.rows.iter().all(|row| row.get(i).is_none_or(is_figure))).collect()
    }

    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.header.len()).rev() {
            if !self.rows.is_empty() && self.rows.iter().all(|row| row[column].is_null()) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }
}

/// Whether a cell is empty or starts with a number.
fn is_figure(cell: &Json) -> bool {
    plain(cell).trim_start_matches(['+', '-']).chars().next().is_none_or(|c| c.is_ascii_digit())
}
