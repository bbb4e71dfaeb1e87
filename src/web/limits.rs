//! What one board may use. `docs/board.md` lists these for users.

/// Bytes in the body of a request: as many as a file may have.
pub(super) const BODY_BYTES: usize = innsight_core::limits::FILE_BYTES as usize;
/// Games in the folder, beyond which no new one starts.
pub(super) const GAMES: usize = 200;
/// Advice, bots' moves, reviews and runs at one time.
pub(super) const SEARCHES: usize = 4;
/// Entries of a folder that are looked at for the list of games.
pub(super) const LISTED: usize = 2_000;
/// Threads for the searches and for reading and writing games.
pub(super) const WORKERS: usize = SEARCHES + 4;
/// The stack of each: that of a main thread, on which the command line does the same work.
pub(super) const STACK_BYTES: usize = 8 << 20;
