//! Where fits and reviews are kept for the next time. Anything here can be made again, so it may be deleted.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use innsight_core::{Error, Result};
use itertools::Itertools;

use super::{Lock, SaveFile, hidden_beside};
use crate::experiment::Workers;

/// Names a folder in place of the system's cache.
const VARIABLE: &str = "INNSIGHT_CACHE";
const PAUSE: Duration = Duration::from_millis(100);

/// A kind of file that is kept.
#[derive(Clone, Copy)]
pub(crate) struct Kept {
    pub(crate) ending: &'static str,
    /// So many stay: those that were used last.
    pub(crate) most: usize,
}

/// The place of one file.
pub(crate) struct Shelf {
    most: usize,
    folder: PathBuf,
    path: PathBuf,
}

impl Shelf {
    /// `None` on a system that has no folder for caches.
    pub(crate) fn of(Kept { ending, most }: Kept, key: &str) -> Option<Self> {
        let named = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty());
        let folder =
            named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("innsight")))?;
        Some(Self { path: folder.join(key).with_extension(ending), folder, most })
    }

    /// Waits until no other process is making this file. Where the folder cannot be written there is
    /// no lock, and each makes its own.
    pub(crate) fn claim(&self, workers: &Workers<'_>) -> Result<Option<Lock>> {
        let path = hidden_beside(&self.path, "fitting");
        loop {
            match fs::create_dir_all(&self.folder).and_then(|()| Lock::try_take(&path)) {
                Ok(None) => sleep(PAUSE),
                taken => return Ok(taken.ok().flatten()),
            }
            workers.check_stop()?;
        }
    }

    /// The file's path, once it is marked as used.
    pub(crate) fn used(&self) -> &Path {
        let file = File::options().write(true).open(&self.path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        &self.path
    }

    /// Writes the file, and deletes those of its kind that are too many.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(&self.folder).map_err(|e| Error::writing(&self.folder, e))?;
        SaveFile::as_found(&self.path)?.save(bytes)?;
        let paths =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let name_length = self.path.as_os_str().len();
        let alike = paths.filter(|path| {
            path.extension() == self.path.extension() && path.as_os_str().len() == name_length
        });
        let by_use = alike.sorted_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        for old in by_use.skip(self.most) {
            let _ = fs::remove_file(old);
        }
        Ok(())
    }
}
