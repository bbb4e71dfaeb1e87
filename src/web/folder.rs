//! The one folder that the board may read and write.

use std::path::{Component, Path, PathBuf};

use innsight_core::input::Entry;
use innsight_core::{Error, Result, text};
use innsight_lab::store::SaveFile;

use super::limits;

pub(super) struct OwnFolder(PathBuf);

impl OwnFolder {
    /// The folder `path`, or the folder of the file `path` with that file's name.
    pub(super) fn around(path: &Path) -> Result<(Self, Option<String>)> {
        let whole = path.canonicalize().map_err(|e| Error::reading(path, e))?;
        match (whole.parent(), whole.file_name()) {
            (Some(folder), Some(name)) if !whole.is_dir() => {
                Ok((Self(folder.into()), Some(name.to_string_lossy().into())))
            }
            _ => Ok((Self(whole), None)),
        }
    }

    pub(super) fn root(&self) -> &Path {
        &self.0
    }

    /// Where `name` is, or would be. A name or a link that leads out of the folder is refused.
    pub(super) fn path(&self, name: &str) -> Result<PathBuf> {
        let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let path = self.0.join(name);
        let stays_inside = || {
            let there = path.ancestors().find(|part| part.symlink_metadata().is_ok());
            there
                .and_then(|part| part.canonicalize().ok())
                .is_some_and(|to| to.starts_with(&self.0))
        };
        if Path::new(name).components().all(is_plain) && stays_inside() {
            return Ok(path);
        }
        Err(Error::input(format!("`{}` is outside the board's folder", text::excerpt(name))))
    }

    /// A file with its text.
    pub(super) fn read(&self, name: &str) -> Result<(SaveFile, String)> {
        let path = self.path(name)?;
        if !path.is_file() {
            let name = text::excerpt(name);
            return Err(Error::input(format!("the board's folder has no file `{name}`")));
        }
        SaveFile::read(&path)
    }

    pub(super) fn read_entry(&self, name: &str) -> Result<Entry> {
        Entry::from_text(&self.read(name)?.1, name)
    }

    /// The names in the subfolder `under`, the last changed first.
    pub(super) fn names(&self, under: &str) -> Vec<String> {
        let entries = self.path(under).ok().and_then(|path| path.read_dir().ok());
        let mut entries: Vec<_> =
            entries.into_iter().flatten().flatten().take(limits::LISTED).collect();
        entries.sort_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok());
        entries.iter().rev().filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
