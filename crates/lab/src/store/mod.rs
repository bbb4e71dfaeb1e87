//! A results folder and the files in it. `docs/formats.md` describes each.

mod cache;
mod checksum;
mod claim;
mod csv_reader;
mod data_file;
mod digest;
mod extras;
mod folder;
mod games_reader;
mod journal;
mod ledger;
mod load;
mod lock;
mod manifest;
mod moves;
mod page;
mod row_format;
mod save;
mod saved;
mod stored_games;

pub(crate) use cache::{Kept, Shelf};
pub use extras::{Measurement, measurements_grid, read_measurements, read_samples, samples_grid};
pub use folder::Folder;
pub use games_reader::find_game;
pub(crate) use journal::Journal;
pub use load::load_games;
pub(crate) use lock::Lock;
pub use manifest::Manifest;
pub(crate) use moves::StoredMoves;
pub use page::{page_file, sealed};
pub(crate) use row_format::{GameEntry, RowFormat};
pub use save::SaveFile;
pub(crate) use save::hidden_beside;
pub use saved::{NewGame, Rivals, SavedGame, position_text};
pub(crate) use stored_games::{Committed, StoredGames};

pub const MANIFEST: &str = "run.json";
pub const GAMES: &str = "games.csv";
pub const DECISIONS: &str = "decisions.csv";
pub const MOVES: &str = "moves.txt";
pub const SUMMARY: &str = "summary.csv";
pub const COMPARISONS: &str = "comparisons.csv";
pub const CONTRASTS: &str = "contrasts.csv";
pub const BREAKDOWN: &str = "breakdown.csv";
pub const CLAIMS: &str = "claims.csv";
pub const RULESETS: &str = "rulesets.csv";
pub const SENSITIVITY: &str = "sensitivity.csv";
pub const MEASUREMENTS: &str = "measurements.csv";
pub const PAGE: &str = "report.html";
/// Where the bytes after the committed part of a data file are set aside.
pub const TORN_ENDS: &str = "torn-ends.txt";

/// The files that grow game by game. All others are written whole.
const DATA_FILES: [&str; 3] = [GAMES, DECISIONS, MOVES];
