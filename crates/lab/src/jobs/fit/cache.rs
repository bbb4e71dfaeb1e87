//! Where fits are kept for the next time. Anything here can be made again, so it may be deleted.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use innsight_core::Result;
use innsight_engine::bots::{Asset, expert};
use itertools::Itertools;

use crate::experiment::Workers;
use crate::store::{Lock, SaveFile, hidden_beside};

/// Names a folder in place of the system's cache.
const VARIABLE: &str = "INNSIGHT_CACHE";
const ENDING: &str = "fit";
/// So many fits are kept: those that were used last.
const MAX_KEPT: usize = 32;
const PAUSE: Duration = Duration::from_millis(100);

/// The place of one fit.
pub(super) struct Shelf {
    folder: PathBuf,
    path: PathBuf,
}

impl Shelf {
    /// `None` on a system that has no folder for caches.
    pub(super) fn of(key: &str) -> Option<Self> {
        let named = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty());
        let folder =
            named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("innsight")))?;
        Some(Self { path: folder.join(key).with_extension(ENDING), folder })
    }

    /// Waits until no other process is making this fit. Where the folder cannot be written there is
    /// no lock, and each makes its own.
    pub(super) fn claim(&self, workers: &Workers<'_>) -> Result<Option<Lock>> {
        let path = hidden_beside(&self.path, "fitting");
        loop {
            match fs::create_dir_all(&self.folder).and_then(|()| Lock::try_take(&path)) {
                Ok(None) => sleep(PAUSE),
                taken => return Ok(taken.ok().flatten()),
            }
            workers.check_stop()?;
        }
    }

    /// Reads the file, and marks it as used.
    pub(super) fn read(&self) -> Option<Asset> {
        let asset = Asset::read(expert::NETWORK, &self.path).ok()?;
        let file = File::options().write(true).open(&self.path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        Some(asset)
    }

    /// Writes the file, and deletes the fits beyond [`MAX_KEPT`].
    pub(super) fn write(&self, bytes: &[u8]) -> Result<()> {
        SaveFile::as_found(&self.path)?.save(bytes)?;
        let paths =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let name_length = self.path.as_os_str().len();
        let fits = paths.filter(|path| {
            path.extension() == self.path.extension() && path.as_os_str().len() == name_length
        });
        let by_use = fits.sorted_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        for old in by_use.skip(MAX_KEPT) {
            let _ = fs::remove_file(old);
        }
        Ok(())
    }
}
