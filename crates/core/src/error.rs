//! The one error type.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use crate::text;

/// A result whose error is innsight's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for a program to act on.
///
/// ```
/// use innsight_core::ErrorKind;
/// use innsight_core::input::Entry;
///
/// let error = Entry::from_toml("games = ", "run.toml").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Syntax);
/// assert_eq!(error.exit_status(), 2);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is missing or not allowed, or two options do not go together.
    InvalidInput,
    /// A file is not valid TOML, JSON or CSV.
    Syntax,
    /// A key or a name is not known.
    UnknownName,
    /// A move or a draw cannot happen in the position.
    IllegalMove,
    /// The input is larger than a documented limit.
    OverLimit,
    /// A file is missing, or cannot be read.
    Unreadable,
    /// A file was written by a later release.
    NewerFormat,
    /// A file has changed since innsight wrote it.
    Damaged,
    /// Going on would replace someone's file, or mix two different runs.
    Conflict,
    /// A file names a program to start, and the user has not allowed that.
    NeedsConsent,
    /// A file cannot be written.
    Unwritable,
    /// A bot could not start, or gave up.
    BotFailed,
    /// The job failed for another reason that is not the fault of its input.
    Failed,
    /// The job was asked to stop.
    Interrupted,
}

/// Where a bad value came from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// A file's path, or a flag.
    pub source: Arc<str>,
    /// The line in that file, counted from 1.
    pub line: Option<usize>,
    /// The value's dotted key, which may be empty.
    pub key: Arc<str>,
}

/// Why a job stopped. It prints as a complete message for the user.
///
/// ```
/// use innsight_core::ErrorKind;
/// use innsight_core::input::Entry;
///
/// let error = Entry::typed("--table", "", "sollo").choice(&["solo", "mirror"]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnknownName);
/// assert_eq!(error.to_string(), "--table: `sollo` is not known here; did you mean `solo`?");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    place: Option<Box<Place>>,
    message: String,
}

impl Error {
    /// An error whose `message` says what is wrong and how to fix it.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, place: None, message: message.into() }
    }

    /// An error of the kind [`ErrorKind::InvalidInput`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    /// An error of the kind [`ErrorKind::Failed`].
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    /// An error of the kind [`ErrorKind::Interrupted`].
    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// The file at `path` cannot be read.
    pub fn reading(path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Unreadable, format!("cannot read {}: {cause}", path.display()))
    }

    /// The file at `path` cannot be written.
    pub fn writing(path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Unwritable, format!("cannot write {}: {cause}", path.display()))
    }

    /// The same error, with another kind.
    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// The same error, with more text after its message.
    pub fn followed_by(self, more: impl Display) -> Self {
        Self { message: format!("{}{more}", self.message), ..self }
    }

    /// The same error at `place`, unless it already has one.
    pub fn at(self, place: Place) -> Self {
        Self { place: self.place.or_else(|| Some(place.into())), ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where the bad value came from, if that is known.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_deref()
    }

    /// The message without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the input is at fault.
    pub fn is_input(&self) -> bool {
        self.exit_status() == 2
    }

    /// The process exit status: 2 for bad input, 1 for a failure, 130 for an interrupt.
    pub fn exit_status(&self) -> u8 {
        match self.kind {
            ErrorKind::Unwritable | ErrorKind::BotFailed | ErrorKind::Failed => 1,
            ErrorKind::Interrupted => 130,
            _ => 2,
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::inert(&self.source))?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        if !self.key.is_empty() {
            write!(f, ": `{}`", text::excerpt(&self.key))?;
        }
        Ok(())
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}
