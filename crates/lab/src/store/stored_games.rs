//! Reads a run's committed games back from its data files.
//!
//! The store has one rule. `run.json` commits the start of each data file by its length and hash.
//! That part must be unchanged, and whatever follows it is set aside, never thrown away.

use std::path::Path;

use innsight_core::{Error, ErrorKind, Result};

use super::checksum::RunningChecksum;
use super::data_file::DataFile;
use super::digest::RowsDigest;
use super::row_format::Lines;
use super::{DECISIONS, GAMES, GameEntry, Manifest, RowFormat, moves};
use crate::experiment::{Fixture, Schedule};

/// The committed games of a folder, in the order of their schedule.
pub(crate) struct StoredGames<'a> {
    manifest: &'a Manifest,
    format: &'a RowFormat,
    fixtures: std::iter::Take<Schedule<'a>>,
    /// One for each of the format's files, or none if no game is committed.
    files: Vec<DataFile>,
}

/// The committed games, to go on from.
#[derive(Default)]
pub(crate) struct Committed {
    pub(crate) games: u64,
    pub(super) rows: RowsDigest,
    /// The bytes that these games take in each of the format's files. Empty if there are none.
    pub(super) kept: Vec<RunningChecksum>,
}

fn other_columns(folder: &Path, name: &str) -> Error {
    let problem = format!(
        "{} has other columns than the games that would join it, since another version of innsight wrote one of them; play the whole run with one version",
        folder.join(name).display()
    );
    Error::new(ErrorKind::Conflict, problem)
}

impl<'a> StoredGames<'a> {
    /// Checks the files against their hashes, and opens them past their headers.
    pub(crate) fn open(
        folder: &Path,
        manifest: &'a Manifest,
        format: &'a RowFormat,
    ) -> Result<Self> {
        let mut files = Vec::new();
        for &name in format.files.iter().filter(|_| manifest.games_played > 0) {
            let mut file = DataFile::open(folder, name, manifest)?;
            let header = format.headers.of(name);
            if !header.is_empty() {
                if file.peek().as_bytes() != header {
                    let is_intact = manifest.has_checksums();
                    return Err(if is_intact {
                        other_columns(folder, name)
                    } else {
                        file.unexpected()
                    });
                }
                file.take_line()?;
            }
            files.push(file);
        }
        let schedule = Schedule::new(&manifest.experiment, manifest.shard);
        Ok(Self {
            manifest,
            format,
            fixtures: schedule.take(manifest.games_played as usize),
            files,
        })
    }

    /// Reads all the games, and gives each to `count`.
    pub(crate) fn read_all(
        mut self,
        mut count: impl FnMut(&GameEntry) -> Result<()>,
    ) -> Result<Committed> {
        let mut committed = Committed::default();
        for game in self.by_ref() {
            let game = game?;
            committed.games += 1;
            committed.rows.add(game.fixture.id, game.fixture.arm, game.fixture.deal, &game.seats);
            count(&game)?;
        }
        // Lines that are committed, and belong to no game, show that run.json was changed.
        let is_left = |file: &&DataFile| self.manifest.has_checksums() && !file.peek().is_empty();
        if let Some(file) = self.files.iter().find(is_left) {
            return Err(file.unexpected());
        }
        committed.kept = self.files.into_iter().map(|file| file.taken).collect();
        Ok(committed)
    }

    fn read(&mut self, fixture: Fixture) -> Result<GameEntry> {
        let format = self.format;
        let mut game = GameEntry {
            fixture,
            seats: Vec::new(),
            choices: None,
            costs: Vec::new(),
            text: Lines::default(),
        };
        for (&name, file) in format.files.iter().zip(&mut self.files) {
            if name == GAMES {
                let (bots, _) = fixture.seating(&self.manifest.experiment);
                for (seat, bot) in bots.into_iter().enumerate() {
                    let rest = file.peek().strip_prefix(&format.row_start(&fixture, seat, bot));
                    let result = rest.and_then(|rest| format.read_result(bot, rest));
                    game.seats.push(result.ok_or_else(|| file.unexpected())?);
                    game.text.games += &file.take_line()?;
                }
            } else if name == DECISIONS {
                let mut count = 0;
                while file.peek().starts_with(&format.decision_start(&fixture, count)) {
                    game.text.decisions += &file.take_line()?;
                    count += 1;
                }
            } else {
                let choices = moves::decode(file.peek().as_bytes());
                game.choices = Some(choices.ok_or_else(|| file.unexpected())?);
                game.text.moves = file.take_line()?;
            }
        }
        Ok(game)
    }
}

impl Iterator for StoredGames<'_> {
    type Item = Result<GameEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.fixtures.next().map(|fixture| self.read(fixture))
    }
}
