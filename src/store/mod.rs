//! A results folder and the files in it. `docs/formats.md` describes each.

mod checksum;
mod claim;
mod csv_reader;
mod cursor;
mod digest;
mod extras;
mod files;
mod folder;
mod games_reader;
mod journal;
mod ledger;
mod load;
mod manifest;
mod moves;
mod recovery;
mod row_format;
mod saved;
mod stored_games;

pub(crate) use extras::{
    Measurement, measurements_grid, read_measurements, read_samples, samples_grid,
};
pub(crate) use files::{check_page, check_writable, write_file, write_page};
pub(crate) use folder::Folder;
pub(crate) use games_reader::find_game;
pub(crate) use journal::Journal;
pub(crate) use load::load_games;
pub(crate) use manifest::Manifest;
pub(crate) use moves::StoredMoves;
pub(crate) use recovery::{Prover, Recovered, recover};
pub(crate) use row_format::{GameEntry, RowFormat};
pub(crate) use saved::{SavedGame, position_text};
pub(crate) use stored_games::StoredGames;

pub(crate) const MANIFEST: &str = "run.json";
pub(crate) const GAMES: &str = "games.csv";
pub(crate) const DECISIONS: &str = "decisions.csv";
pub(crate) const MOVES: &str = "moves.txt";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const COMPARISONS: &str = "comparisons.csv";
pub(crate) const CONTRASTS: &str = "contrasts.csv";
pub(crate) const BREAKDOWN: &str = "breakdown.csv";
pub(crate) const SENSITIVITY: &str = "sensitivity.csv";
pub(crate) const MEASUREMENTS: &str = "measurements.csv";
pub(crate) const PAGE: &str = "report.html";

/// The files that grow game by game. All others are written whole.
const DATA_FILES: [&str; 3] = [GAMES, DECISIONS, MOVES];
