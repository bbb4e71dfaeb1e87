//! The checksums of the files that innsight has written whole into a folder, such as `summary.csv`.
//!
//! They are kept apart from `run.json`, because `report` writes such files too, and it also does so
//! in folders that have no `run.json`, or one of format 1.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use innsight_core::hash::sha256;
use innsight_core::input::read_text;
use innsight_core::{Result, limits};

use super::SaveFile;
use super::checksum::Checksum;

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
            SaveFile::in_place(&self.folder.join(name))?.save(content)?;
        }
        self.entries.retain(|(name, _)| {
            files.iter().all(|(written, _)| written != name) && self.folder.join(name).exists()
        });
        self.entries.extend(new);
        self.save()
    }

    fn save(&self) -> Result<()> {
        let lines = self.entries.iter().map(|(name, hash)| format!("{hash}  {name}\n"));
        SaveFile::in_place(&self.folder.join(NAME))?.save(lines.collect::<String>())
    }
}
