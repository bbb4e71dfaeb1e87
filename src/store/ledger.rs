//! The checksums of the files that innsight has written whole into a folder, such as `summary.csv`.
//!
//! They are kept apart from `run.json`, because `report` writes such files too, and it also does so
//! in folders that have no `run.json`, or one of format 1.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::checksum::Checksum;
use super::{PAGE, write_file};
use crate::hash::sha256;
use crate::input::read_text;
use crate::{Result, limits};

const NAME: &str = ".innsight-checksums";

/// Its lines are those of `sha256sum`. While a file is being replaced, it has two.
pub(super) struct Ledger {
    folder: PathBuf,
    /// As (file name, SHA-256).
    entries: BTreeSet<(String, String)>,
}

impl Ledger {
    /// A ledger that is missing or unreadable proves nothing.
    pub(super) fn read(folder: &Path) -> Self {
        let text = read_text(&folder.join(NAME), limits::FILE_BYTES).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once("  "));
        let entries = lines.map(|(hash, name)| (name.into(), hash.into())).collect();
        Self { folder: folder.into(), entries }
    }

    pub(super) fn lists(&self, name: &str) -> bool {
        self.entries.iter().any(|(listed, _)| listed == name)
    }

    /// Whether the file `name` is there, and as innsight wrote it.
    pub(super) fn proves(&self, name: &str) -> bool {
        let path = self.folder.join(name);
        path.is_file()
            && Checksum::of_start(&path, u64::MAX)
                .is_ok_and(|found| self.entries.contains(&(name.into(), found.sha256)))
    }

    /// Writes `files`, so that after a kill at any moment each is still known, old or new.
    pub(super) fn write(mut self, files: &[(&str, &[u8])]) -> Result<()> {
        let entry = |(name, content): &(&str, &[u8])| (name.to_string(), sha256(content));
        let new: Vec<_> = files.iter().map(entry).collect();
        self.entries.extend(new.clone());
        self.save()?;
        for (name, content) in files {
            write_file(&self.folder.join(name), content)?;
        }
        self.entries.retain(|(name, _)| {
            files.iter().all(|(written, _)| written != name) && self.folder.join(name).exists()
        });
        self.entries.extend(new);
        self.save()
    }

    fn save(&self) -> Result<()> {
        let lines = self.entries.iter().map(|(name, hash)| format!("{hash}  {name}\n"));
        write_file(&self.folder.join(NAME), &lines.collect::<String>())
    }
}

/// Whether a run's file that has no checksum, as in format 1, has the shape that innsight gives it.
/// A spreadsheet or an added note changes that shape. `new` is what is to replace it, if known.
pub(super) fn looks_unedited(path: &Path, new: Option<&[u8]>) -> bool {
    let Ok(old) = fs::read_to_string(path) else { return false };
    if old.contains('\r') {
        return false;
    }
    if path.ends_with(PAGE) {
        return old.starts_with("<!doctype html>\n")
            && old.trim_end().ends_with("</html>")
            && old.contains("innsight");
    }
    let columns = |csv: &[u8]| csv::Reader::from_reader(csv).headers().cloned().unwrap_or_default();
    let old_columns = columns(old.as_bytes());
    let is_column_name =
        |name: &str| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    let keeps_columns = new.map(columns).is_none_or(|new_columns| {
        old_columns.iter().all(|column| new_columns.iter().any(|kept| kept == column))
    });
    let is_rectangular = csv::Reader::from_reader(old.as_bytes()).records().all(|row| row.is_ok());
    old.starts_with(|first: char| first.is_ascii_lowercase())
        && old.ends_with('\n')
        && old_columns.iter().all(is_column_name)
        && keeps_columns
        && is_rectangular
}
