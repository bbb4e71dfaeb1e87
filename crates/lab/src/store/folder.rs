//! A results folder that one process alone may write, and in which it replaces only its own files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use innsight_core::{Error, ErrorKind, Result};

use super::ledger::Ledger;
use super::{GAMES, Lock, MANIFEST, Manifest, SaveFile};
use crate::catalog::Catalog;

const LOCK: &str = ".innsight-lock";

/// A locked folder.
pub struct Folder {
    pub path: PathBuf,
    _lock: Lock,
    /// The files of the run that was found there.
    pub(super) found: Vec<String>,
    /// Whether the user has allowed replacing files that innsight did not write.
    pub(super) force: bool,
}

impl Folder {
    /// A new, empty folder under `runs/`.
    pub fn fresh(name: &str) -> Result<PathBuf> {
        let runs = Path::new("runs");
        fs::create_dir_all(runs).map_err(|e| Error::writing(runs, e))?;
        let mut number = 0;
        loop {
            number += 1;
            let path = runs.join(format!("{name}-{number}"));
            match fs::create_dir(&path) {
                Ok(()) => return Ok(path),
                Err(e) if e.kind() == io::ErrorKind::AlreadyExists => {}
                Err(e) => return Err(Error::writing(&path, e)),
            }
        }
    }

    /// Refuses the folder that `flag` names, unless it is new or empty.
    pub fn check_vacant(flag: &str, path: &Path) -> Result<()> {
        if !path.exists() || path.read_dir().is_ok_and(|mut files| files.next().is_none()) {
            return Ok(());
        }
        let problem = format!("--{flag}: {} is not empty; choose a new folder", path.display());
        Err(Error::new(ErrorKind::Conflict, problem))
    }

    /// Locks a folder that has a `games.csv`, to report on it. Its `run.json` is read if it has one.
    pub fn open(catalog: &Catalog, path: &Path, force: bool) -> Result<(Self, Option<Manifest>)> {
        let games = path.join(GAMES);
        games
            .metadata()
            .map_err(|e| Error::reading(&games, format!("{e}; give the folder of a run")))?;
        let mut folder = Self::lock(path)?;
        let manifest = path.join(MANIFEST);
        let manifest = manifest.exists().then(|| Manifest::read(catalog, &manifest)).transpose()?;
        folder.found = manifest.as_ref().map(|run| run.files.clone()).unwrap_or_default();
        folder.force = force;
        Ok((folder, manifest))
    }

    pub(super) fn lock(path: &Path) -> Result<Self> {
        let lock = Lock::try_take(&path.join(LOCK)).map_err(|e| Error::writing(path, e))?;
        let Some(lock) = lock else {
            let message = format!(
                "another process is writing {}; wait for it to end, or choose another folder",
                path.display()
            );
            return Err(Error::new(ErrorKind::Conflict, message));
        };
        Ok(Self { path: path.into(), _lock: lock, found: Vec::new(), force: false })
    }

    /// Writes whole files. If innsight cannot prove that it wrote what one of them would replace,
    /// none is written.
    pub fn write(&self, files: &[(&str, impl AsRef<[u8]>)]) -> Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        let files: Vec<(&str, &[u8])> =
            files.iter().map(|(name, content)| (*name, content.as_ref())).collect();
        let ledger = Ledger::read(&self.path);
        for (name, content) in &files {
            self.check_replaceable(&ledger, name, Some(content))?;
        }
        for (name, content) in &files {
            if self.is_unrecorded(&ledger, name) && !self.force {
                self.set_aside(name, content)?;
            }
        }
        ledger.write(&files)
    }

    /// Whether `name` belongs to the run, but has no checksum that would show a change to it.
    fn is_unrecorded(&self, ledger: &Ledger, name: &str) -> bool {
        self.found.iter().any(|file| file == name) && !ledger.lists(name)
    }

    /// Keeps a copy of the file `name`, unless it already holds `new`.
    fn set_aside(&self, name: &str, new: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        if !path.exists() || holds(&path, new) {
            return Ok(());
        }
        let mut copies = (1..).map(|number| self.path.join(format!("earlier-{number}-{name}")));
        let copy = copies.find(|copy| !copy.exists()).unwrap_or_default();
        fs::rename(&path, &copy).map_err(|e| Error::writing(&copy, e))
    }

    /// Whether the file `name` was written by innsight, and has been changed since.
    pub fn was_changed(&self, name: &str) -> bool {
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
        if old.is_file()
            && (self.force
                || old.len() == 0
                || self.is_unrecorded(ledger, name)
                || ledger.proves(name)
                || new.is_some_and(|new| holds(&path, new)))
        {
            return Ok(());
        }
        let cause = if ledger.lists(name) {
            "was changed after innsight wrote it"
        } else {
            "was not written by this run"
        };
        Err(Error::new(
            ErrorKind::Conflict,
            format!(
                "{} {cause}, so it is left alone; move or rename it and try again, or let `innsight report --force` replace it",
                path.display()
            ),
        ))
    }

    pub fn write_manifest(&self, manifest: &Manifest) -> Result<()> {
        SaveFile::in_place(&self.path.join(MANIFEST))?.save(manifest.to_text())
    }

    pub(super) fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(e) if e.kind() != io::ErrorKind::NotFound => Err(Error::writing(&path, e)),
            _ => Ok(()),
        }
    }
}

fn holds(path: &Path, content: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.len() == content.len() as u64)
        && fs::read(path).is_ok_and(|old| old == content)
}
