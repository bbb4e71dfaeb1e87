//! A results folder that one process alone may write, and in which it replaces only its own files.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::ledger::{Ledger, looks_unedited};
use super::{GAMES, MANIFEST, Manifest, write_file};
use crate::{Error, Result};

/// The lock has a file of its own: on Windows and SMB mounts, a locked file cannot be read.
const LOCK: &str = ".innsight-lock";

/// A locked folder. The system lifts the lock when the process ends, however it ends.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    _lock: File,
    /// The files of the run that was found there.
    pub(super) found: Vec<String>,
    /// Whether the user has allowed replacing files that innsight did not write.
    pub(super) force: bool,
}

impl Folder {
    /// A new, empty folder under `runs/`.
    pub(crate) fn fresh(name: &str) -> Result<PathBuf> {
        let runs = Path::new("runs");
        fs::create_dir_all(runs).map_err(|e| Error::writing(runs, e))?;
        let mut number = 0;
        loop {
            number += 1;
            let path = runs.join(format!("{name}-{number}"));
            match fs::create_dir(&path) {
                Ok(()) => return Ok(path),
                Err(e) if e.kind() == ErrorKind::AlreadyExists => {}
                Err(e) => return Err(Error::writing(&path, e)),
            }
        }
    }

    /// Locks a folder that has a `games.csv`, to report on it. Its `run.json` is read if it has one.
    pub(crate) fn open(
        registry: &crate::registry::Registry,
        path: &Path,
        force: bool,
    ) -> Result<(Self, Option<Manifest>)> {
        let games = path.join(GAMES);
        games
            .metadata()
            .map_err(|e| Error::reading(&games, format!("{e}; give the folder of a run")))?;
        let mut folder = Self::lock(path)?;
        let manifest = path.join(MANIFEST);
        let manifest =
            manifest.exists().then(|| Manifest::read(registry, &manifest)).transpose()?;
        folder.found = manifest.as_ref().map(|run| run.files.clone()).unwrap_or_default();
        folder.force = force;
        Ok((folder, manifest))
    }

    pub(super) fn lock(path: &Path) -> Result<Self> {
        // Some network file systems have no locks, and a run must still work there.
        let is_taken = |file: &File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        let name = path.join(LOCK);
        let lock = OpenOptions::new().write(true).create(true).truncate(false).open(&name);
        let lock = lock.map_err(|e| Error::writing(path, e))?;
        let busy = || {
            Error::input(format!(
                "another process is writing {}; wait for it to end, or choose another folder",
                path.display()
            ))
        };
        if is_taken(&lock) || !is_still_named(&lock, &name) {
            return Err(busy());
        }
        let folder = Self { path: path.into(), _lock: lock, found: Vec::new(), force: false };
        // The release that wrote format 1 locks games.csv.
        if File::open(path.join(GAMES)).is_ok_and(|games| is_taken(&games)) {
            return Err(busy());
        }
        Ok(folder)
    }

    /// Writes whole files. If innsight cannot prove that it wrote what one of them would replace,
    /// none is written.
    pub(crate) fn write(&self, files: &[(&str, impl AsRef<[u8]>)]) -> Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        let files: Vec<(&str, &[u8])> =
            files.iter().map(|(name, content)| (*name, content.as_ref())).collect();
        let ledger = Ledger::read(&self.path);
        for (name, content) in &files {
            self.check_replaceable(&ledger, name, Some(content))?;
        }
        ledger.write(&files)
    }

    /// Whether the file `name` was written by innsight, and has been changed since.
    pub(crate) fn was_changed(&self, name: &str) -> bool {
        let ledger = Ledger::read(&self.path);
        ledger.lists(name) && !ledger.proves(name)
    }

    pub(super) fn check_replaceable(
        &self,
        ledger: &Ledger,
        name: &str,
        new: Option<&[u8]>,
    ) -> Result<()> {
        let path = self.path.join(name);
        let Ok(old) = path.metadata() else { return Ok(()) };
        let is_the_same = |new: &[u8]| {
            old.len() == new.len() as u64 && fs::read(&path).is_ok_and(|old| old == new)
        };
        let is_the_runs = self.found.iter().any(|file| file == name);
        let may_go = || {
            self.force
                || old.len() == 0
                || ledger.proves(name)
                || new.is_some_and(is_the_same)
                || (is_the_runs && !ledger.lists(name) && looks_unedited(&path, new))
        };
        if old.is_file() && may_go() {
            return Ok(());
        }
        let cause = if is_the_runs || ledger.lists(name) {
            "was changed after innsight wrote it"
        } else {
            "was not written by this run"
        };
        Err(Error::input(format!(
            "{} {cause}, so it is left alone; move or rename it and try again, or let `innsight report --force` replace it",
            path.display()
        )))
    }

    pub(crate) fn write_manifest(&self, manifest: &Manifest) -> Result<()> {
        write_file(&self.path.join(MANIFEST), &manifest.to_text())
    }

    pub(super) fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(e) if e.kind() != ErrorKind::NotFound => Err(Error::writing(&path, e)),
            _ => Ok(()),
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // A lock file that stays behind, as after a kill, does no harm.
        let _ = self.remove(LOCK);
    }
}

/// Whether `name` is still `file`. The process that had the lock may just have removed it.
#[cfg(unix)]
fn is_still_named(file: &File, name: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    matches!((file.metadata(), name.metadata()), (Ok(open), Ok(named)) if open.ino() == named.ino())
}

#[cfg(not(unix))]
fn is_still_named(_: &File, name: &Path) -> bool {
    name.exists()
}
