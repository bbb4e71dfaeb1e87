//! A table of values, and its CSV and JSON forms.

use std::borrow::Cow;

use innsight_core::text;
use serde_json::Value as Json;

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

fn starts_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Text for a CSV cell. An apostrophe keeps a spreadsheet from running it as a formula.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if starts_a_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// The inverse of [`guarded`].
pub fn unguarded(cell: &str) -> &str {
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
pub fn csv_line(cells: &[Json]) -> String {
    let text = |cell: &Json| match cell {
        Json::String(_) => guarded(&plain(cell)).into(),
        _ => plain(cell),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.iter().map(text)).expect("writing to memory cannot fail");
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

    pub fn to_csv(&self) -> String {
        let header: Vec<Json> = self.header.iter().map(|name| name.as_str().into()).collect();
        [&header].into_iter().chain(&self.rows).map(|row| csv_line(row)).collect()
    }

    /// One object for each row.
    pub fn to_json(&self) -> Json {
        let object = |row: &Vec<Json>| {
            self.header.iter().cloned().zip(row.iter().cloned()).collect::<Json>()
        };
        self.rows.iter().map(object).collect()
    }

    /// Whether a column holds figures, and so reads best aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let figure = |cell: &Json| {
            plain(cell)
                .trim_start_matches(['+', '-'])
                .chars()
                .next()
                .is_none_or(|c| c.is_ascii_digit())
        };
        self.rows.iter().all(|row| row.get(column).is_none_or(figure))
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
