//! The one way in which a whole file is written: under a lock between processes, whole or not at
//! all, and only if the file still is what its writer saw.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use innsight_core::hash::sha256;
use innsight_core::input::{read_bytes, text_of};
use innsight_core::{Error, ErrorKind, Result, limits};

use super::checksum::Checksum;
use super::lock::Lock;

/// What was at a path.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Found {
    Nothing,
    /// With its SHA-256.
    File(String),
    /// A folder, a device, or a link that leads nowhere.
    Other,
}

impl Found {
    fn at(path: &Path) -> io::Result<Self> {
        Ok(if path.is_file() {
            Self::File(Checksum::of_start(path, u64::MAX)?.sha256)
        } else if path.symlink_metadata().is_ok() {
            Self::Other
        } else {
            Self::Nothing
        })
    }
}

/// A file to write, with what its writer last saw there.
///
/// ```
/// use innsight_lab::store::SaveFile;
///
/// let folder = tempfile::tempdir().unwrap();
/// let path = folder.path().join("game.toml");
/// SaveFile::vacant(&path).save("moves = []")?;
///
/// let (mut one, _) = SaveFile::read(&path)?;
/// let (mut other, _) = SaveFile::read(&path)?;
/// one.save("moves = ['roll']")?;
/// assert!(other.save("moves = ['hold']").is_err());
/// # Ok::<(), innsight_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct SaveFile {
    path: PathBuf,
    /// The same with its links followed, so that a link stays a link.
    target: PathBuf,
    seen: Found,
}

impl SaveFile {
    /// A new file. Saving is refused if anything is there by then.
    pub fn vacant(path: &Path) -> Self {
        Self { path: path.into(), target: path.into(), seen: Found::Nothing }
    }

    /// Whatever is there now, if anything, to be replaced.
    pub fn as_found(path: &Path) -> Result<Self> {
        Ok(Self { target: followed(path), ..Self::in_place(path)? })
    }

    /// The same, but a link is itself replaced. A results folder may come from anywhere, and its
    /// links must not lead a write out of it.
    pub(super) fn in_place(path: &Path) -> Result<Self> {
        let seen = Found::at(path).map_err(|e| Error::reading(path, e))?;
        Ok(Self { seen, ..Self::vacant(path) })
    }

    /// A text file, with its text.
    pub fn read(path: &Path) -> Result<(Self, String)> {
        let bytes = read_bytes(path, limits::FILE_BYTES)?;
        let file =
            Self { path: path.into(), target: followed(path), seen: Found::File(sha256(&bytes)) };
        Ok((file, text_of(&bytes)))
    }

    /// Saves `content` as `path` or, if that is taken, as the first free one of `STEM-2.ENDING`,
    /// `STEM-3.ENDING` and so on.
    pub fn numbered(path: &Path, content: impl AsRef<[u8]>) -> Result<Self> {
        let mut file = Self::vacant(path);
        for number in 2.. {
            match file.save(content.as_ref()) {
                Err(error) if error.kind() == ErrorKind::Conflict => {}
                saved => return saved.map(|()| file),
            }
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            if let Some(ending) = path.extension() {
                name.push(".");
                name.push(ending);
            }
            file = Self::vacant(&path.with_file_name(name));
        }
        unreachable!("a folder has fewer files than there are numbers")
    }

    /// Changes a text file, which `change` is given as empty if it is not there. Other writers
    /// wait meanwhile.
    pub fn edit(path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
        let lock = Self::as_found(path)?.lock()?;
        let (mut file, text) =
            if path.exists() { Self::read(path)? } else { (Self::vacant(path), String::new()) };
        file.replace(change(&text)?.as_bytes(), &lock)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A name for the content that was last read or saved, which any change to it changes.
    pub fn revision(&self) -> &str {
        if let Found::File(hash) = &self.seen { hash } else { "" }
    }

    /// Writes the file. Once this returns, it survives a loss of power. If another writer came
    /// first, nothing is written, and the error is an [`ErrorKind::Conflict`].
    pub fn save(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        self.check()?;
        let lock = self.lock()?;
        self.replace(content.as_ref(), &lock)
    }

    /// Saves the result of a long job. If another writer came first, both are kept: this one gets a
    /// [numbered](SaveFile::numbered) name.
    pub fn save_or_number(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        match self.save(content.as_ref()) {
            Err(error) if error.kind() == ErrorKind::Conflict => {
                *self = Self::numbered(&self.path, content)?;
                Ok(())
            }
            saved => saved,
        }
    }

    /// Deletes the file, unless another writer has changed it.
    pub fn remove(self) -> Result<()> {
        let _lock = self.lock()?;
        self.check()?;
        fs::remove_file(&self.target).map_err(|e| Error::writing(&self.path, e))
    }

    /// Makes the file's folder and tries writing there, so that a long job fails before it starts.
    pub fn check_writable(&self) -> Result<()> {
        let path = &self.path;
        if path.to_string_lossy().ends_with(std::path::is_separator)
            || path.file_name().is_none()
            || path.is_dir()
        {
            return Err(Error::input(format!("{} is a folder; name a file", path.display())));
        }
        fs::create_dir_all(folder_of(path)).map_err(|e| Error::writing(path, e))?;
        let _lock = self.lock()?;
        let written = self.write_draft(b"\n");
        let _ = fs::remove_file(self.draft());
        written.map_err(|e| Error::writing(path, e))
    }

    fn lock(&self) -> Result<Lock> {
        Lock::take(&hidden_beside(&self.target, "lock")).map_err(|e| Error::writing(&self.path, e))
    }

    /// The name is fixed, so that the drafts left by kills do not pile up.
    fn draft(&self) -> PathBuf {
        hidden_beside(&self.target, "draft")
    }

    fn check(&self) -> Result<()> {
        let is_as_seen = match self.seen {
            Found::Nothing => self.target.symlink_metadata().is_err(),
            _ => Found::at(&self.target).map_err(|e| Error::reading(&self.path, e))? == self.seen,
        };
        let problem = match self.seen {
            _ if is_as_seen => return Ok(()),
            Found::Nothing => "exists; choose another name",
            _ => "was changed meanwhile, so it is left alone",
        };
        Err(Error::new(ErrorKind::Conflict, format!("{} {problem}", self.path.display())))
    }

    fn replace(&mut self, content: &[u8], _: &Lock) -> Result<()> {
        let failed = |e| Error::writing(&self.path, e);
        // An editor takes no lock, so the last look comes after the slow part.
        let replaced = (self.write_draft(content).map_err(failed))
            .and_then(|()| self.check())
            .and_then(|()| fs::rename(self.draft(), &self.target).map_err(failed));
        if replaced.is_err() {
            let _ = fs::remove_file(self.draft());
            return replaced;
        }
        sync_folder_of(&self.target);
        self.seen = Found::File(sha256(content));
        Ok(())
    }

    fn write_draft(&self, content: &[u8]) -> io::Result<()> {
        let _ = fs::remove_file(self.draft());
        let mut draft = File::create_new(self.draft())?;
        if let Ok(old) = self.target.metadata() {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only the superuser may give a file away, but any member may keep its group.
                let _ = fchown(&draft, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&draft, None, Some(old.gid())));
            }
            // A file system without modes refuses this.
            let _ = draft.set_permissions(old.permissions());
        }
        draft.write_all(content)?;
        draft.sync_all()
    }
}

fn followed(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file in which innsight keeps the `role` of `path`, such as its lock.
pub(crate) fn hidden_beside(path: &Path, role: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().display();
    folder_of(path).join(format!(".{name}.innsight-{role}"))
}

/// Puts the name `path` on the disk. Windows and some network file systems cannot sync a folder,
/// and see to its names themselves.
pub(super) fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}
