//! Reads a CSV file however a spreadsheet has saved it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Take};
use std::path::{Path, PathBuf};

use csv::StringRecord;

use crate::input::{DOTS_DOUBT, decoded, may_be_thousands, parse_number, parse_whole};
use crate::limits::LINE_BYTES;
use crate::{Error, Result, grid, text};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A spreadsheet's cell may hold line breaks, so a row may be longer than a line.
const ROW_BYTES: u64 = 4 * LINE_BYTES as u64;
/// The columns that are checked for a name that is there twice.
const CHECKED_COLUMNS: usize = 500;
/// Lines that may stand above the header.
const PREAMBLE: usize = 50;

/// Turns every line end into a line feed, and refuses a line that is too long.
struct Lines<R> {
    inner: R,
    after_return: bool,
    length: usize,
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.inner.read(buffer)?, 0);
            for i in 0..read {
                let byte = buffer[i];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    self.length = if buffer[kept] == b'\n' { 0 } else { self.length + 1 };
                    kept += 1;
                }
                if self.length > LINE_BYTES {
                    return Err(io::Error::other(format!(
                        "a line is longer than the limit of {LINE_BYTES} bytes"
                    )));
                }
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

/// A CSV file, read one row at a time. Columns are found by name.
pub(super) struct CsvReader {
    path: PathBuf,
    /// Its limit is renewed for each row.
    reader: csv::Reader<Take<Box<dyn Read>>>,
    /// The columns' names, as typed.
    pub(super) header: Vec<String>,
    header_line: u64,
    separator: u8,
    row: StringRecord,
}

fn reader<R: Read>(source: R, separator: u8) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

impl CsvReader {
    /// Opens `path` at the first line that names all of `required`.
    pub(super) fn open(path: &Path, required: &[&str]) -> Result<Self> {
        let text = File::open(path).and_then(decoded).map_err(|e| Error::reading(path, e))?;
        let lines = Lines { inner: text.chain(&b"\n"[..]), after_return: false, length: 0 };
        let mut source = BufReader::new(lines);
        let mut fewest_missing: Vec<&str> = required.into();
        for header_line in 1..=PREAMBLE as u64 {
            let mut line = String::new();
            source.read_line(&mut line).map_err(|e| Error::reading(path, e))?;
            if line.contains('\0') {
                return Err(Error::reading(path, "it is not text; save it as CSV (UTF-8)"));
            }
            for separator in SEPARATORS {
                let record =
                    reader(line.as_bytes(), separator).records().next().and_then(Result::ok);
                let header: Vec<String> =
                    record.iter().flatten().map(|name| text::inert(name.trim())).collect();
                let mut missing = required.to_vec();
                missing.retain(|name| text::find(name, &header).is_none());
                if missing.is_empty() {
                    let source: Box<dyn Read> = Box::new(source);
                    let reader = reader(source.take(ROW_BYTES), separator);
                    let row = StringRecord::new();
                    let csv =
                        Self { path: path.into(), reader, header, header_line, separator, row };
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
        loop {
            self.reader.get_mut().set_limit(ROW_BYTES);
            let read = self.reader.read_record(&mut self.row);
            if !read.map_err(|e| Error::reading(&self.path, e))? {
                if self.reader.get_ref().limit() == 0 {
                    return Err(self.error("there are too many empty lines here; remove them"));
                }
                return Ok(false);
            }
            self.check_quotes()?;
            let is_blank = self.row.as_slice().chars().all(|c| c.is_whitespace() || c == '\u{1a}');
            let is_header = self.row.iter().map(str::trim).eq(&self.header);
            if !is_blank && !is_header {
                return Ok(true);
            }
        }
    }

    /// Refuses a row in which a quote that is not closed has swallowed the rows after it.
    fn check_quotes(&self) -> Result<()> {
        let holds_a_row = |cell: &str| {
            let separators = |line: &str| line.matches(char::from(self.separator)).count();
            cell.lines().skip(1).any(|line| separators(line) + 1 >= self.header.len())
        };
        let breaks = self.row.as_slice().matches('\n').count() as u64;
        if self.reader.get_ref().limit() == 0 || (breaks > 0 && self.row.iter().any(holds_a_row)) {
            let line = self.header_line + self.row.position().map_or(1, csv::Position::line);
            return Err(Error::input(format!(
                "{}, line {line}: a quote (\") opens here and is not closed; close or remove it",
                self.path.display()
            )));
        }
        Ok(())
    }

    /// Whether the row reaches `column`.
    pub(super) fn reaches(&self, column: usize) -> bool {
        column < self.row.len()
    }

    pub(super) fn error(&self, problem: impl std::fmt::Display) -> Error {
        let line = self.header_line + self.reader.position().line() - 1;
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

    /// A finite number, with a decimal point or comma, or as a percentage.
    pub(super) fn number(&self, column: usize) -> Result<f64> {
        let as_people_write_it = || {
            let cell = self.text(column).replace(['\u{a0}', '\u{202f}', ' ', '\''], "");
            let (digits, scale) =
                cell.strip_suffix('%').map_or((&*cell, 1.0), |digits| (digits, 0.01));
            // Where semicolons part the cells, the comma is the decimal mark.
            let has_decimal_comma =
                digits.starts_with("0,") || (self.separator == b';' && digits.contains(','));
            let whole =
                parse_whole(digits).filter(|_| !has_decimal_comma).map(|whole| whole as f64);
            Some(whole.or_else(|| parse_number(&digits.replace(',', ".")))? * scale)
        };
        let number = self.raw(column).parse().ok().or_else(as_people_write_it);
        number.filter(|x: &f64| x.abs() < 1e15).ok_or_else(|| self.expected(column, "a number"))
    }

    /// A number in a column where innsight writes whole ones, so that `1.737` may well be 1737.
    /// Only where commas part the cells is the dot sure to be a decimal point.
    pub(super) fn count(&self, column: usize) -> Result<f64> {
        let cell = self.raw(column);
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
