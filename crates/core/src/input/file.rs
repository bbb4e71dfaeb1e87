//! Finds a shipped file or a user's own, and decodes it however it was saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use include_dir::Dir;

use super::Entry;
use crate::{Error, ErrorKind, Result, limits, text};

/// Streams `bytes` as UTF-8. This is the one place where bytes become text. A byte-order mark
/// names the encoding; without one, chardetng guesses it from the first mebibyte.
pub fn decoded<R: Read>(mut bytes: R) -> io::Result<impl Read + use<R>> {
    /// The detector takes a country, whose encoding it prefers when in doubt: here Windows-1252.
    const WESTERN: &[u8] = b"uk";
    let mut start = Vec::new();
    bytes.by_ref().take(limits::FILE_BYTES).read_to_end(&mut start)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&start, false);
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(Some(detector.guess(Some(WESTERN), Utf8Detection::Allow)))
        .bom_override(true)
        .build(io::Cursor::new(start).chain(bytes)))
}

/// [`decoded`] for bytes in memory, such as a line typed at the terminal.
pub fn decode(bytes: &[u8]) -> String {
    decoded(bytes).and_then(io::read_to_string).expect("reading from memory cannot fail")
}

/// The bytes of a file that has at most `limit`.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if read.map_err(|e| Error::reading(path, e))? as u64 > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(Error::reading(path, cause).with_kind(ErrorKind::OverLimit));
    }
    Ok(bytes)
}

/// The text in a file's `bytes`, with Unix line ends.
pub fn text_of(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// The text of a file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    read_bytes(path, limit).map(|bytes| text_of(&bytes))
}

/// A folder of TOML files that is built into the program.
pub struct Shipped(pub Dir<'static>);

impl Shipped {
    /// No files.
    pub const NONE: Self = Self(Dir::new("", &[]));

    /// The files' names without `.toml`, in order.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = (self.0.files())
            .filter_map(|file| file.path().to_str()?.strip_suffix(".toml"))
            .collect();
        names.sort_unstable();
        names
    }

    /// The name as shipped and the text of the file called `name`.
    pub fn source(&self, name: &str) -> Option<(&'static str, &'static str)> {
        let names = self.names();
        let name = names[text::find(name, &names)?];
        Some((name, self.0.get_file(format!("{name}.toml"))?.contents_utf8()?))
    }

    /// Every file, as its name and its text, in order.
    pub fn files(&self) -> Vec<(&'static str, &'static str)> {
        self.names().into_iter().filter_map(|name| self.source(name)).collect()
    }

    /// The shipped file called `name`, or else the user's file at that path, with its stem.
    pub fn open(&self, name: &str) -> Result<Option<(String, Entry)>> {
        if let Some((name, source)) = self.source(name) {
            return Ok(Some((name.into(), Entry::from_toml(source, &format!("{name}.toml"))?)));
        }
        let path = Path::new(name);
        if !path.is_file() && !name.contains(['/', '\\']) && !text::fold(name).ends_with(".toml") {
            return Ok(None);
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Some((stem.into(), Entry::from_file(path)?)))
    }
}

impl Entry {
    /// Reads a TOML or JSON file.
    pub fn from_file(path: &Path) -> Result<Self> {
        Self::from_text(&read_text(path, limits::FILE_BYTES)?, &path.display().to_string())
    }
}
