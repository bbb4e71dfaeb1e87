//! Reads one data file from its start, with a look ahead.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::checksum::RunningChecksum;
use crate::limits::LINE_BYTES;
use crate::{Error, Result};

const BLOCK_BYTES: usize = 1 << 15;

/// A place in a file. The file is open only while a block is read, so that a merge can stand in
/// the files of hundreds of shards at once. A missing file is an empty one.
pub(super) struct Cursor {
    pub(super) name: &'static str,
    pub(super) path: PathBuf,
    pub(super) length: u64,
    /// The bytes at its start that match their checksum in `run.json`.
    pub(super) proved: u64,
    /// All that has been taken.
    pub(super) taken: RunningChecksum,
    buffer: Vec<u8>,
    /// Where in the buffer the bytes that have not been taken begin.
    start: usize,
}

impl Cursor {
    pub(super) fn open(folder: &Path, name: &'static str) -> Result<Self> {
        let path = folder.join(name);
        let length = match path.metadata() {
            Ok(file) if file.is_file() => file.len(),
            Ok(_) => return Err(Error::reading(&path, "it is not a file")),
            Err(e) if e.kind() == ErrorKind::NotFound => 0,
            Err(e) => return Err(Error::reading(&path, e)),
        };
        let taken = RunningChecksum::default();
        Ok(Self { name, path, length, proved: 0, taken, buffer: Vec::new(), start: 0 })
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.taken.bytes >= self.length
    }

    /// Whether any byte ahead is not known to be innsight's.
    pub(super) fn has_unproved_bytes(&self) -> bool {
        self.length > self.proved && !self.is_at_end()
    }

    /// The next `count` bytes, or all that are left.
    pub(super) fn peek(&mut self, count: usize) -> Result<&[u8]> {
        let buffered = self.buffer.len() - self.start;
        let offset = self.taken.bytes + buffered as u64;
        if buffered < count && offset < self.length {
            self.buffer.drain(..self.start);
            self.start = 0;
            let mut read = || -> io::Result<usize> {
                let mut file = File::open(&self.path)?;
                file.seek(SeekFrom::Start(offset))?;
                let block = (count - buffered).max(BLOCK_BYTES) as u64;
                file.take(block).read_to_end(&mut self.buffer)
            };
            read().map_err(|e| Error::reading(&self.path, e))?;
        }
        let ahead = &self.buffer[self.start..];
        Ok(&ahead[..count.min(ahead.len())])
    }

    /// The whole line that begins `offset` bytes ahead, with its line feed.
    pub(super) fn line_at(&mut self, offset: usize) -> Result<Option<&[u8]>> {
        const USUAL_LINE_BYTES: usize = 1 << 10;
        for reach in [USUAL_LINE_BYTES, LINE_BYTES] {
            let ahead = self.peek(offset + reach)?.get(offset..).unwrap_or_default();
            if let Some(end) = ahead.iter().position(|&byte| byte == b'\n') {
                return Ok(Some(&self.buffer[self.start + offset..][..=end]));
            }
        }
        Ok(None)
    }

    /// Moves past `count` bytes that have been looked at.
    pub(super) fn take(&mut self, count: usize) {
        self.taken.add(&self.buffer[self.start..][..count]);
        self.start += count;
    }

    /// The refusal of a file that is not, from here on, what the run wrote.
    pub(super) fn not_ours(&self) -> Error {
        match self.taken.bytes {
            0 => self.refusal("it differs from its first line on"),
            same => self.refusal(format!("it differs after its first {same} bytes")),
        }
    }

    pub(super) fn refusal(&self, cause: impl Display) -> Error {
        Error::input(format!(
            "{} is not as innsight wrote it ({cause}), so it is left alone and the run cannot go on from it. Put the original back, or play the run again: in another folder, or over this one with --force. `innsight report` still reads the folder",
            self.path.display()
        ))
    }
}
