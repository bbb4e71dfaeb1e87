//! Writes single files, whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use innsight_core::hash::sha256;
use innsight_core::{Error, ErrorKind, Result};
use tempfile::NamedTempFile;

/// A page that is larger than this is not one of ours.
const PAGE_BYTES: u64 = 256 << 20;
const SEAL_START: &str = "<!-- Written by innsight. SHA-256 of all above: ";

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An empty file beside `path`, which is removed unless it is persisted.
fn draft(path: &Path) -> io::Result<NamedTempFile> {
    // The name is fixed, so that the drafts left by kills do not pile up.
    let name = format!(".{}.innsight-draft", path.file_name().unwrap_or_default().display());
    let _ = fs::remove_file(folder_of(path).join(&name));
    let mut builder = tempfile::Builder::new();
    builder.prefix(&name).rand_bytes(0).make_in(folder_of(path), |path| File::create_new(path))
}

/// Writes a file whole or not at all. Once this returns, it survives a loss of power.
pub fn write_file(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    replace(path, content.as_ref()).map_err(|e| Error::writing(path, e))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut draft = draft(path)?;
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    sync_folder_of(path);
    Ok(())
}

/// Puts the name `path` on the disk. Windows and some network file systems cannot sync a folder,
/// and see to its names themselves.
pub(super) fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Makes the folder for `path` and tries writing there, so that a long job fails before it starts.
pub fn check_writable(path: &Path) -> Result<()> {
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator)
        || path.file_name().is_none()
        || path.is_dir();
    if names_a_folder {
        return Err(Error::input(format!("{} is a folder; name a file", path.display())));
    }
    let attempt = fs::create_dir_all(folder_of(path)).and_then(|()| draft(path)?.write_all(b"\n"));
    attempt.map_err(|e| Error::writing(path, e))
}

fn sealed(page: &str) -> String {
    format!("{page}{SEAL_START}{} -->\n", sha256(page.as_bytes()))
}

fn is_sealed(path: &Path) -> bool {
    let text = File::open(path).and_then(|file| io::read_to_string(file.take(PAGE_BYTES)));
    let text = text.unwrap_or_default();
    text.rsplit_once(SEAL_START).is_some_and(|(page, _)| sealed(page) == text)
}

/// Refuses a `path` that holds anything but an unchanged page from [`write_page`], unless forced.
pub fn check_page(path: &Path, force: bool) -> Result<()> {
    if path.exists() && !(path.is_file() && (force || is_sealed(path))) {
        return Err(Error::new(
            ErrorKind::Conflict,
            format!(
                "{} is not a page as innsight wrote it, so it is left alone; name another file, or replace it with --force",
                path.display()
            ),
        ));
    }
    check_writable(path)
}

/// Writes an HTML page that ends with its own checksum, by which [`check_page`] knows it later.
pub fn write_page(path: &Path, page: &str, force: bool) -> Result<()> {
    check_page(path, force)?;
    write_file(path, &sealed(page))
}
