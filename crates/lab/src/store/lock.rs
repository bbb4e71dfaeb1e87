//! A lock between processes. The system lifts it when its process ends, however it ends.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use same_file::Handle;

/// A save holds its lock for milliseconds, so a writer that keeps it this long is stuck.
const PATIENCE: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(2);

/// A lock has a file of its own: on Windows and SMB mounts, a locked file cannot be read.
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// The lock whose file is `path`, unless another holds it.
    pub(crate) fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
        // Some network file systems have no locks, and saving must still work there.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        // The process that had the lock may just have removed its file.
        let opened = Handle::from_file(file.try_clone()?)?;
        let is_still_named = Handle::from_path(path).is_ok_and(|named| named == opened);
        Ok(is_still_named.then(|| Self { path: path.into(), _file: file }))
    }

    /// Waits for the lock whose file is `path`.
    pub(super) fn take(path: &Path) -> io::Result<Self> {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            if let Some(lock) = Self::try_take(path)? {
                return Ok(lock);
            }
            sleep(PAUSE);
        }
        Err(io::Error::other("another process has been writing it for too long"))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays behind, as after a kill, does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
