//! HTML pages that end with their own checksum, by which innsight knows that it may replace them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use innsight_core::hash::sha256;
use innsight_core::{Error, ErrorKind, Result};

use super::SaveFile;

/// A page that is larger than this is not one of ours.
const PAGE_BYTES: u64 = 256 << 20;
const SEAL_START: &str = "<!-- Written by innsight. SHA-256 of all above: ";

/// `page` with its checksum.
pub fn sealed(page: &str) -> String {
    format!("{page}{SEAL_START}{} -->\n", sha256(page.as_bytes()))
}

fn is_sealed(path: &Path) -> bool {
    let text = File::open(path).and_then(|file| io::read_to_string(file.take(PAGE_BYTES)));
    let text = text.unwrap_or_default();
    text.rsplit_once(SEAL_START).is_some_and(|(page, _)| sealed(page) == text)
}

/// The file for a page. One that holds anything but an unchanged page is refused, unless forced.
pub fn page_file(path: &Path, force: bool) -> Result<SaveFile> {
    let file = SaveFile::as_found(path)?;
    if path.exists() && !(path.is_file() && (force || is_sealed(path))) {
        return Err(Error::new(
            ErrorKind::Conflict,
            format!(
                "{} is not a page as innsight wrote it, so it is left alone; name another file, or replace it with --force",
                path.display()
            ),
        ));
    }
    file.check_writable()?;
    Ok(file)
}
