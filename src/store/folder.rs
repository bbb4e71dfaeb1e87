//! Claims a results folder, so that one process writes it and no other run is harmed.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::*;
use crate::registry::Registry;
use crate::{Error, Result};

/// Every name that a run may write, apart from those of its study.
const FILES: [&str; 9] =
    [GAMES, DECISIONS, SUMMARY, COMPARISONS, CONTRASTS, SENSITIVITY, MEASUREMENTS, PAGE, MANIFEST];

/// Writes a file whole or not at all.
pub(crate) fn write_file(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.innsight-draft"));
    let write = || {
        // A draft left by a kill is replaced, and a link in its place is never followed.
        let _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft)?;
        file.write_all(content.as_ref())?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().map_err(|e| {
        let _ = fs::remove_file(&draft);
        Error::writing(path, e)
    })
}

/// A folder that this process alone may write. The lock is on `games.csv`, and the system lifts
/// it when the process ends, however it ends.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(super) games: File,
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
                Err(e) if e.kind() == std::io::ErrorKind::AlreadyExists => {}
                made => return made.map(|()| path.clone()).map_err(|e| Error::writing(&path, e)),
            }
        }
    }

    /// Locks a folder that has a `games.csv`, without changing it.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = path.join(GAMES);
        let games = File::open(&file)
            .map_err(|e| Error::reading(&file, format!("{e}; give the folder of a run")))?;
        Self::lock(path, games)
    }

    fn lock(path: &Path, games: File) -> Result<Self> {
        match games.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::input(format!(
                "another process is writing {}; wait for it to end, or choose another folder",
                path.display()
            ))),
            // Some network file systems have no locks, and a run must still work there.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path: path.into(), games }),
        }
    }

    /// Claims `path` for the run `wanted`, and takes over the progress of the same run if it is
    /// there. With `force`, another run's files are removed first.
    pub(crate) fn claim(
        registry: &Registry,
        study_files: &[&str],
        path: &Path,
        wanted: &mut Manifest,
        force: bool,
    ) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(Error::input(format!(
                "{} is not a folder; choose another with --out",
                path.display()
            )));
        }
        let file = path.join(GAMES);
        if !file.exists() {
            // Refuse before anything is made.
            inspect(registry, study_files, path, wanted, force)?;
            fs::create_dir_all(path).map_err(|e| Error::writing(path, e))?;
        }
        let games =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&file);
        let folder = Self::lock(path, games.map_err(|e| Error::writing(&file, e))?)?;
        match inspect(registry, study_files, path, wanted, force)? {
            Found::Nothing => {}
            Found::Same(old) => {
                wanted.seconds = old.seconds;
                let more: Vec<String> =
                    old.files.into_iter().filter(|file| !wanted.files.contains(file)).collect();
                wanted.files.extend(more);
            }
            Found::Removable(files) => {
                // The manifest goes last, so that a kill here leaves a folder that is still known.
                folder.games.set_len(0).map_err(|e| Error::writing(&file, e))?;
                let theirs =
                    |name: &&str| *name == MANIFEST || files.iter().any(|file| file == name);
                study_files
                    .iter()
                    .chain(&FILES[1..])
                    .copied()
                    .filter(theirs)
                    .try_for_each(|name| folder.remove(name))?;
            }
        }
        Ok(folder)
    }

    pub(crate) fn write(&self, name: &str, content: &str) -> Result<()> {
        write_file(&self.path.join(name), content)
    }

    pub(crate) fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(e) if e.kind() != std::io::ErrorKind::NotFound => Err(Error::writing(&path, e)),
            _ => Ok(()),
        }
    }
}

enum Found {
    Nothing,
    Same(Box<Manifest>),
    /// A run that `--force` replaces, with the names of its files.
    Removable(Vec<String>),
}

fn inspect(
    registry: &Registry,
    study_files: &[&str],
    path: &Path,
    wanted: &Manifest,
    force: bool,
) -> Result<Found> {
    let (shown, manifest) = (path.display(), path.join(MANIFEST));
    let stored = fs::read(&manifest)
        .ok()
        .and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok());
    let theirs: Option<Vec<String>> =
        stored.and_then(|json| serde_json::from_value(json["files"].clone()).ok());
    let is_there = |name: &&str| {
        fs::symlink_metadata(path.join(name)).is_ok_and(|file| *name != GAMES || file.len() > 0)
    };
    let in_the_way = |name: &&str| {
        is_there(name) && (*name == MANIFEST || wanted.files.iter().any(|file| file == name))
    };
    let is_theirs = |name: &&str| {
        theirs
            .as_ref()
            .is_some_and(|files| *name == MANIFEST || files.iter().any(|file| file == name))
    };
    if let Some(name) =
        FILES.iter().chain(study_files).copied().find(|name| in_the_way(name) && !is_theirs(name))
    {
        return Err(Error::input(format!(
            "{shown} holds a {name} that is not part of a readable innsight run, so it is left alone; move it, or choose another folder with --out"
        )));
    }
    let Some(theirs) = theirs else { return Ok(Found::Nothing) };
    if force {
        return Ok(Found::Removable(theirs));
    }
    let old = Manifest::read(registry, &manifest)?;
    let difference = old.difference(wanted).map(String::from).or_else(|| {
        let shard = (old.shard != wanted.shard).then(|| format!("shard {}", old.shard));
        shard.or((old.games_planned() > wanted.games_planned())
            .then(|| format!("more games: --games {}", old.experiment.games)))
    });
    match difference {
        None => Ok(Found::Same(Box::new(old))),
        Some(what) => Err(Error::input(format!(
            "{shown} holds a different run ({what}); choose another folder with --out, or replace that run with --force"
        ))),
    }
}
