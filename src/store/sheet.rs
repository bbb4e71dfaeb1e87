//! Reads a CSV file however a spreadsheet has saved it.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use csv::ByteRecord;
use encoding_rs::WINDOWS_1252;

use crate::input::{decoded, parse_number, parse_whole};
use crate::limits::LINE_BYTES;
use crate::{Error, Result, grid, text};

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

fn decode(cell: &[u8]) -> std::borrow::Cow<'_, str> {
    str::from_utf8(cell).map_or_else(|_| WINDOWS_1252.decode(cell).0, Into::into)
}

/// A CSV file, read one row at a time. Columns are found by name.
pub(super) struct Sheet {
    path: PathBuf,
    reader: csv::Reader<Box<dyn Read>>,
    /// The columns' names, as typed.
    pub(super) header: Vec<String>,
    header_line: u64,
    separator: u8,
    row: ByteRecord,
}

impl Sheet {
    /// Opens `path` at the first line that names all of `required`.
    pub(super) fn open(path: &Path, required: &[&str]) -> Result<Self> {
        let mut source = BufReader::new(Lines {
            inner: decoded(path)?.chain(&b"\n"[..]),
            after_return: false,
            length: 0,
        });
        let builder = |separator| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator).has_headers(false).flexible(true);
            builder
        };
        let mut fewest_missing: Vec<&str> = required.into();
        for header_line in 1..=PREAMBLE as u64 {
            let mut line = Vec::new();
            source.read_until(b'\n', &mut line).map_err(|e| Error::reading(path, e))?;
            for separator in *b",;\t|" {
                let record = builder(separator)
                    .from_reader(&line[..])
                    .byte_records()
                    .next()
                    .and_then(Result::ok);
                let header: Vec<String> =
                    record.iter().flatten().map(|name| text::inert(decode(name).trim())).collect();
                let missing: Vec<&str> = required
                    .iter()
                    .copied()
                    .filter(|name| text::find(name, &header).is_none())
                    .collect();
                if missing.is_empty() {
                    let twice = header.iter().enumerate().find(|&(i, name)| {
                        !name.is_empty() && i < 500 && text::find(name, &header) != Some(i)
                    });
                    if let Some((_, name)) = twice {
                        return Err(Error::input(format!(
                            "{}, line {header_line}: the column `{name}` is there twice; keep one",
                            path.display()
                        )));
                    }
                    let reader = builder(separator).from_reader(Box::new(source) as Box<dyn Read>);
                    return Ok(Self {
                        path: path.into(),
                        reader,
                        header,
                        header_line,
                        separator,
                        row: ByteRecord::new(),
                    });
                } else if missing.len() < fewest_missing.len() {
                    fewest_missing = missing;
                }
            }
        }
        Err(Error::reading(
            path,
            format!(
                "its first lines have no header with the column(s) {}",
                fewest_missing.join(", ")
            ),
        ))
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        text::find(name, &self.header)
    }

    /// The places of columns that [`Sheet::open`] required.
    pub(super) fn columns<const N: usize>(&self, names: [&str; N]) -> [usize; N] {
        names.map(|name| self.column(name).unwrap_or(0))
    }

    /// Moves to the next row that holds anything, and is not the header again.
    pub(super) fn advance(&mut self) -> Result<bool> {
        while self
            .reader
            .read_byte_record(&mut self.row)
            .map_err(|e| Error::reading(&self.path, e))?
        {
            let blank =
                self.row.as_slice().iter().all(|&byte| byte.is_ascii_whitespace() || byte == 0x1a);
            if !blank
                && !self
                    .row
                    .iter()
                    .map(<[u8]>::trim_ascii)
                    .eq(self.header.iter().map(String::as_bytes))
            {
                return Ok(true);
            }
        }
        Ok(false)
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

    fn raw(&self, column: usize) -> &[u8] {
        self.row.get(column).unwrap_or_default().trim_ascii()
    }

    pub(super) fn text(&self, column: usize) -> String {
        text::inert(grid::unguarded(decode(self.raw(column)).trim()))
    }

    /// A finite number, with a decimal point or comma, or as a percentage.
    pub(super) fn number(&self, column: usize) -> Result<f64> {
        let quick = str::from_utf8(self.raw(column)).ok().and_then(|cell| cell.parse::<f64>().ok());
        let slow = || {
            let cell = self.text(column).replace(['\u{a0}', '\u{202f}', ' ', '\''], "");
            let (digits, scale) =
                cell.strip_suffix('%').map_or((&*cell, 1.0), |digits| (digits, 0.01));
            // Where semicolons part the cells, the comma is the decimal mark.
            let grouped =
                parse_whole(digits).filter(|_| self.separator != b';' && !digits.starts_with("0,"));
            Some(
                grouped.map(|n| n as f64).or_else(|| parse_number(&digits.replace(',', ".")))?
                    * scale,
            )
        };
        quick
            .or_else(slow)
            .filter(|x| x.abs() < 1e15)
            .ok_or_else(|| self.expected(column, "a number"))
    }

    pub(super) fn whole(&self, column: usize, range: std::ops::RangeInclusive<i64>) -> Result<i64> {
        let whole = self.number(column).ok().filter(|x| x.fract() == 0.0).map(|x| x as i64);
        whole.filter(|n| range.contains(n)).ok_or_else(|| {
            self.expected(
                column,
                &format!("a whole number from {} to {}", range.start(), range.end()),
            )
        })
    }
}
