//! Content hashes.

use sha2::{Digest, Sha256};

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The first `digits` of [`sha256`], where a collision would do little harm.
pub fn short(bytes: impl AsRef<[u8]>, digits: usize) -> String {
    sha256(bytes)[..digits].into()
}
