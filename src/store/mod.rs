//! A results folder and the files in it. `docs/formats.md` describes each.

mod extras;
mod folder;
mod journal;
mod load;
mod manifest;
mod rows;
mod saved;
mod sheet;

pub(crate) use extras::{
    Measurement, measurements_grid, read_measurements, read_samples, samples_grid,
};
pub(crate) use folder::{Folder, write_file};
pub(crate) use journal::{Journal, StoredGames};
pub(crate) use load::{find_game, load_games};
pub(crate) use manifest::Manifest;
pub(crate) use rows::Rows;
pub(crate) use saved::{SavedGame, position_text};

pub(crate) const MANIFEST: &str = "run.json";
pub(crate) const GAMES: &str = "games.csv";
pub(crate) const DECISIONS: &str = "decisions.csv";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const COMPARISONS: &str = "comparisons.csv";
pub(crate) const CONTRASTS: &str = "contrasts.csv";
pub(crate) const SENSITIVITY: &str = "sensitivity.csv";
pub(crate) const MEASUREMENTS: &str = "measurements.csv";
pub(crate) const PAGE: &str = "report.html";
