//! The one error type, sorted by what the user should do about it.

use std::fmt::Display;
use std::path::Path;

/// Why a job stopped. The message is complete and meant for the user.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A flag, name or file is wrong. Nothing was changed.
    #[error("{0}")]
    Input(String),
    /// The input was fine, and the job failed on the way.
    #[error("{0}")]
    Failed(String),
    /// The job was asked to stop.
    #[error("{0}")]
    Interrupted(String),
}

/// A result whose error is innsight's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The process exit status: 2 for bad input, 1 for a failure, 130 for an interrupt.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Failed(_) => 1,
            Self::Input(_) => 2,
            Self::Interrupted(_) => 130,
        }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    pub(crate) fn reading(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
    }
}
