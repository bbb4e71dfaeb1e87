//! Reads the committed part of one data file, a line at a time.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take};
use std::path::{Path, PathBuf};

use innsight_core::limits::LINE_BYTES;
use innsight_core::{Error, ErrorKind, Result};

use super::Manifest;
use super::checksum::RunningChecksum;

/// A file that is open only while a block is read, so that a merge can stand in the files of
/// hundreds of shards at once.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let count = file.read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}

pub(super) struct DataFile {
    path: PathBuf,
    reader: BufReader<Take<Reopened>>,
    /// The next line, with its line feed. It is empty at the end, or if it is not text.
    next: String,
    /// All the lines that have been taken.
    pub(super) taken: RunningChecksum,
}

impl DataFile {
    /// Opens the file `name`, unless its committed part differs from its hash in `run.json`.
    pub(super) fn open(folder: &Path, name: &str, manifest: &Manifest) -> Result<Self> {
        let path = folder.join(name);
        let committed = manifest.committed(name);
        if let Some(checksum) = committed.filter(|checksum| checksum.bytes > 0)
            && !checksum.starts(&path).map_err(|e| Error::reading(&path, e))?
        {
            return Err(damaged(&path, "its checksum is not that in run.json"));
        }
        // Format 1 has no checksums, and commits a number of games.
        let bytes = committed.map_or(u64::MAX, |checksum| checksum.bytes);
        let source = Reopened { path: path.clone(), offset: 0 }.take(bytes);
        let reader = BufReader::with_capacity(1 << 15, source);
        let mut file =
            Self { path, reader, next: String::new(), taken: RunningChecksum::default() };
        file.read_line()?;
        Ok(file)
    }

    fn read_line(&mut self) -> Result<()> {
        let mut line = Vec::new();
        let read = self.reader.by_ref().take(LINE_BYTES as u64).read_until(b'\n', &mut line);
        read.map_err(|e| Error::reading(&self.path, e))?;
        self.next =
            String::from_utf8(line).ok().filter(|line| line.ends_with('\n')).unwrap_or_default();
        Ok(())
    }

    pub(super) fn peek(&self) -> &str {
        &self.next
    }

    pub(super) fn take_line(&mut self) -> Result<String> {
        let line = std::mem::take(&mut self.next);
        self.taken.add(line.as_bytes());
        self.read_line()?;
        Ok(line)
    }

    /// The refusal of a file whose next line is not the one that the run wrote.
    pub(super) fn unexpected(&self) -> Error {
        damaged(&self.path, format!("it differs after its first {} bytes", self.taken.bytes))
    }
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> Error {
    let message = format!(
        "{} is not as innsight wrote it ({cause}), so it is left alone and cannot be built on. Put the original back, or play the run again: in another folder, or over this one with --force. `innsight report` still reads the folder",
        path.display()
    );
    Error::new(ErrorKind::Damaged, message)
}
