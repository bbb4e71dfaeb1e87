//! Reads a CSV file however a spreadsheet has saved it.

use std::fs::File;
use std::io::{Read, Take};
use std::path::{Path, PathBuf};

use csv::StringRecord;
use innsight_core::input::{DOTS_DOUBT, decoded, may_be_thousands, parse_number, parse_whole};
use innsight_core::limits::LINE_BYTES;
use innsight_core::{Error, ErrorKind, Result, text};

use crate::grid;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A spreadsheet's cell may hold line breaks, so a row may be longer than a line.
const ROW_BYTES: u64 = 4 * LINE_BYTES as u64;
/// The columns that are checked for a name that is there twice.
const CHECKED_COLUMNS: usize = 500;
/// Lines that may stand above the header.
const PREAMBLE: usize = 50;

/// Where `name` stands in `names`. An exact match wins over one in another letter case.
pub(super) fn place_of(name: &str, names: &[impl AsRef<str>]) -> Option<usize> {
    names.iter().position(|known| known.as_ref() == name).or_else(|| text::find(name, names))
}

/// A CSV file, read one row at a time. Columns are found by name.
pub(super) struct CsvReader {
    path: PathBuf,
    /// Its limit is renewed for each row.
    reader: csv::Reader<Take<Box<dyn Read>>>,
    /// The columns' names, as typed.
    pub(super) header: Vec<String>,
    separator: u8,
    row: StringRecord,
}

impl CsvReader {
    /// Opens `path` at the first row that names all of `required`.
    pub(super) fn open(path: &Path, required: &[&str]) -> Result<Self> {
        let mut fewest_missing: Vec<&str> = required.into();
        for separator in SEPARATORS {
            let mut csv = Self::at_start(path, separator)?;
            for _ in 0..PREAMBLE {
                if !csv.read_row()? {
                    break;
                }
                csv.header = csv.row.iter().map(|name| text::inert(name.trim())).collect();
                let mut missing = required.to_vec();
                missing.retain(|name| csv.column(name).is_none());
                if missing.is_empty() {
                    return csv.check_header().map(|()| csv);
                }
                if missing.len() < fewest_missing.len() {
                    fewest_missing = missing;
                }
            }
        }
        let missing = fewest_missing.join(", ");
        Err(Error::reading(
            path,
            format!("its first lines have no header with the column(s) {missing}"),
        ))
    }

    fn at_start(path: &Path, separator: u8) -> Result<Self> {
        let text = File::open(path).and_then(decoded).map_err(|e| Error::reading(path, e))?;
        let source: Box<dyn Read> = Box::new(text);
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let reader = builder.from_reader(source.take(ROW_BYTES));
        Ok(Self {
            path: path.into(),
            reader,
            header: Vec::new(),
            separator,
            row: StringRecord::new(),
        })
    }

    /// Reads the next row, and says whether there was one.
    fn read_row(&mut self) -> Result<bool> {
        self.reader.get_mut().set_limit(ROW_BYTES);
        let has_row = self.reader.read_record(&mut self.row);
        let has_row = has_row.map_err(|e| Error::reading(&self.path, e))?;
        if self.reader.get_ref().limit() == 0 {
            let problem = format!(
                "no row ends within the limit of {ROW_BYTES} bytes; close a quote that opens here, or remove the empty lines"
            );
            return Err(self.error(problem).with_kind(ErrorKind::OverLimit));
        }
        Ok(has_row)
    }

    fn check_header(&self) -> Result<()> {
        for (column, name) in self.header.iter().enumerate().take(CHECKED_COLUMNS) {
            if !name.is_empty() && self.column(name) != Some(column) {
                return Err(self.error(format!("the column `{name}` is there twice; keep one")));
            }
        }
        Ok(())
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        text::find(name, &self.header)
    }

    /// The places of columns that [`CsvReader::open`] required.
    pub(super) fn columns<const N: usize>(&self, names: [&str; N]) -> [usize; N] {
        names.map(|name| self.column(name).unwrap_or(0))
    }

    /// Moves to the next row that holds anything, and is not the header again.
    pub(super) fn advance(&mut self) -> Result<bool> {
        while self.read_row()? {
            self.check_quotes()?;
            let is_blank = self.row.as_slice().trim().is_empty();
            let is_header = self.row.iter().map(str::trim).eq(&self.header);
            if !is_blank && !is_header {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Refuses a row in which a quote that is not closed has swallowed the rows after it.
    fn check_quotes(&self) -> Result<()> {
        const LINE_ENDS: [char; 2] = ['\r', '\n'];
        let mut later_lines = self.row.iter().flat_map(|cell| cell.split(LINE_ENDS).skip(1));
        let separator = char::from(self.separator);
        if self.row.as_slice().contains(LINE_ENDS)
            && later_lines.any(|line| line.matches(separator).count() + 1 >= self.header.len())
        {
            let error = self.error("a quote (\") opens here and is not closed; close or remove it");
            return Err(error.with_kind(ErrorKind::Syntax));
        }
        Ok(())
    }

    /// Whether the row reaches `column`.
    pub(super) fn reaches(&self, column: usize) -> bool {
        column < self.row.len()
    }

    pub(super) fn error(&self, problem: impl std::fmt::Display) -> Error {
        // The reader counts line feeds. Where lines end with a carriage return alone, rows count.
        let after = self.reader.position();
        let within = self.row.as_slice().matches('\n').count() as u64;
        let line = (after.line() - 1).saturating_sub(within).max(after.record());
        Error::input(format!("{}, line {line}: {problem}", self.path.display()))
    }

    pub(super) fn expected(&self, column: usize, what: &str) -> Error {
        self.error(format!(
            "`{}` must be {what}, not `{}`",
            self.header[column],
            text::excerpt(&self.text(column))
        ))
    }

    fn raw(&self, column: usize) -> &str {
        self.row.get(column).unwrap_or_default().trim()
    }

    pub(super) fn text(&self, column: usize) -> String {
        text::inert(grid::unguarded(self.raw(column)))
    }

    pub(super) fn has_digit(&self, column: usize) -> bool {
        self.raw(column).bytes().any(|byte| byte.is_ascii_digit())
    }

    /// Which of `names` a cell holds.
    pub(super) fn among(&self, column: usize, names: &[impl AsRef<str>]) -> Result<usize> {
        place_of(&self.text(column), names)
            .ok_or_else(|| self.expected(column, "one of this run's"))
    }

    /// A finite number, with a decimal point or comma, as a percentage, or in an accountant's form.
    pub(super) fn number(&self, column: usize) -> Result<f64> {
        let number = self.raw(column).parse().ok().or_else(|| self.formatted_number(column));
        number.filter(|x: &f64| x.abs() < 1e15).ok_or_else(|| self.expected(column, "a number"))
    }

    fn formatted_number(&self, column: usize) -> Option<f64> {
        let cell = self.text(column).replace(['\u{a0}', '\u{202f}', ' ', '\''], "");
        // Accountants write a negative number as (20) or 20-.
        let negated = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let negated = negated.or(cell.strip_suffix('-')).filter(|size| !size.starts_with('-'));
        let (cell, sign) = negated.map_or((&*cell, 1.0), |size| (size, -1.0));
        let (digits, scale) =
            cell.strip_suffix('%').map_or((cell, sign), |digits| (digits, 0.01 * sign));
        // Where semicolons part the cells, the comma is the decimal mark.
        let has_decimal_comma =
            digits.starts_with("0,") || (self.separator == b';' && digits.contains(','));
        let whole = parse_whole(digits).filter(|_| !has_decimal_comma).map(|whole| whole as f64);
        Some(whole.or_else(|| parse_number(&digits.replace(',', ".")))? * scale)
    }

    /// A number in a column where innsight writes whole ones, so that `1.737` may well be 1737.
    /// Only where commas part the cells is the dot sure to be a decimal point.
    pub(super) fn count(&self, column: usize) -> Result<f64> {
        let cell = self.raw(column).trim_start_matches('(').trim_end_matches([')', '-']);
        let is_in_doubt = match self.separator {
            b',' => false,
            b';' => may_be_thousands(&cell.replace(',', ".")),
            _ => may_be_thousands(cell),
        };
        if is_in_doubt {
            let name = &self.header[column];
            return Err(self.error(format!("`{name}` is `{cell}`: {DOTS_DOUBT}")));
        }
        self.number(column)
    }

    pub(super) fn whole(&self, column: usize, range: std::ops::RangeInclusive<i64>) -> Result<i64> {
        let number = self.count(column)?;
        if number.fract() == 0.0 && range.contains(&(number as i64)) {
            return Ok(number as i64);
        }
        let (least, most) = range.into_inner();
        Err(self.expected(column, &format!("a whole number from {least} to {most}")))
    }
}
