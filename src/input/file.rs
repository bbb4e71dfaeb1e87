//! Finds a shipped file or a user's own, and decodes it however it was saved.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use include_dir::Dir;

use super::Entry;
use crate::{Error, Result, limits, text};

/// Streams `path` without its byte-order mark, turning UTF-16 into UTF-8.
pub(crate) fn decoded(path: &Path) -> Result<impl Read + use<>> {
    let mut file = BufReader::new(File::open(path).map_err(|e| Error::reading(path, e))?);
    let unmarked = match file.fill_buf().map_err(|e| Error::reading(path, e))? {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(unmarked)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file))
}

/// The text of a file of at most `limit` bytes, with Unix line ends.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    decoded(path)?.take(limit + 1).read_to_end(&mut bytes).map_err(|e| Error::reading(path, e))?;
    if bytes.len() as u64 > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(Error::reading(path, cause));
    }
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|e| WINDOWS_1252.decode(e.as_bytes()).0.into_owned());
    if text.contains('\0') {
        return Err(Error::reading(path, "it is not text; save it as plain text (UTF-8)"));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A folder of TOML files that is built into the program.
pub(crate) struct Shipped(pub(crate) Dir<'static>);

impl Shipped {
    /// The files' names without `.toml`, in order.
    pub(crate) fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = (self.0.files())
            .filter_map(|file| file.path().to_str()?.strip_suffix(".toml"))
            .collect();
        names.sort_unstable();
        names
    }

    /// The name as shipped and the text of the file called `name`.
    pub(crate) fn source(&self, name: &str) -> Option<(&'static str, &'static str)> {
        let names = self.names();
        let name = names[text::find(name, &names)?];
        Some((name, self.0.get_file(format!("{name}.toml"))?.contents_utf8()?))
    }

    /// The shipped file called `name`, or else the user's file at that path, with its stem.
    pub(crate) fn open(&self, name: &str) -> Result<Option<(String, Entry)>> {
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
    /// Reads a TOML file.
    pub(crate) fn from_file(path: &Path) -> Result<Self> {
        Self::from_toml(&read_text(path, limits::FILE_BYTES)?, &path.display().to_string())
    }
}
