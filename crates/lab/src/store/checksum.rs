//! Lengths and checksums, by which innsight knows the bytes that it wrote.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The first `bytes` of a file, as they were written.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Checksum {
    pub(super) bytes: u64,
    pub(super) sha256: String,
}

impl Checksum {
    /// Whether the file at `path` still starts with these bytes.
    pub(super) fn starts(&self, path: &Path) -> io::Result<bool> {
        Ok(Self::of_start(path, self.bytes)? == *self)
    }

    /// The checksum of the first `bytes` of a file, or of all of a shorter one.
    pub(super) fn of_start(path: &Path, bytes: u64) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?.take(bytes));
        let mut running = RunningChecksum::default();
        while let block @ [_, ..] = file.fill_buf()? {
            let length = block.len();
            running.add(block);
            file.consume(length);
        }
        Ok(running.so_far())
    }
}

/// The checksum of a file that is still being read or written.
#[derive(Clone, Default)]
pub(super) struct RunningChecksum {
    pub(super) bytes: u64,
    hasher: Sha256,
}

impl RunningChecksum {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        self.hasher.update(bytes);
    }

    pub(super) fn so_far(&self) -> Checksum {
        Checksum { bytes: self.bytes, sha256: hex::encode(self.hasher.clone().finalize()) }
    }
}
