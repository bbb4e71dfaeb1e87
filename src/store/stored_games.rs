//! Reads a run's games back from its data files, which must be as the run wrote them.

use std::path::Path;

use super::cursor::Cursor;
use super::row_format::Lines;
use super::{DECISIONS, GAMES, GameEntry, Manifest, RowFormat, moves};
use crate::experiment::{Experiment, Fixture};
use crate::{Error, Result};

/// The games of a folder, in the order of their schedule.
pub(crate) struct StoredGames<'a> {
    pub(super) experiment: &'a Experiment,
    pub(super) format: &'a RowFormat,
    /// One for each of the format's files.
    pub(super) cursors: Vec<Cursor>,
    /// Whether every file has its whole header.
    pub(super) has_headers: bool,
    /// The file that lacked the game that was last asked for, if no line has been passed since.
    pub(super) lacking: Option<&'static str>,
}

impl<'a> StoredGames<'a> {
    /// Opens the files past their headers. A file that differs from its checksum is refused, unless
    /// it is only shorter.
    pub(crate) fn open(
        folder: &Path,
        manifest: &'a Manifest,
        format: &'a RowFormat,
    ) -> Result<Self> {
        let mut cursors = Vec::new();
        for &name in &format.files {
            let mut cursor = Cursor::open(folder, name)?;
            let checksum = manifest.checkpoint.as_ref().and_then(|stored| stored.files.get(name));
            if let Some(checksum) = checksum.filter(|sum| (1..=cursor.length).contains(&sum.bytes))
            {
                if !checksum.starts(&cursor.path).map_err(|e| Error::reading(&cursor.path, e))? {
                    return Err(cursor.refusal("its checksum is not that in run.json"));
                }
                cursor.proved = checksum.bytes;
            }
            cursors.push(cursor);
        }
        let experiment = &manifest.experiment;
        let mut stored = Self { experiment, format, cursors, has_headers: false, lacking: None };
        stored.has_headers = stored.pass(&format.headers)?;
        Ok(stored)
    }

    /// Takes the files to end with a whole game, as [`recover`](super::recover) has found them to.
    pub(crate) fn known_whole(mut self) -> Self {
        for cursor in &mut self.cursors {
            cursor.proved = cursor.length;
        }
        self
    }

    /// Moves past `lines`, and says whether every file had them whole. A file may end within them,
    /// but is refused if it holds anything else.
    pub(super) fn pass(&mut self, lines: &Lines) -> Result<bool> {
        self.lacking = None;
        let mut whole = true;
        for cursor in &mut self.cursors {
            let expected = lines.of(cursor.name);
            let found = cursor.peek(expected.len())?;
            let count = found.len();
            if !expected.starts_with(found) {
                return Err(cursor.not_ours());
            }
            cursor.take(count);
            whole &= count == expected.len();
        }
        Ok(whole)
    }

    /// Whether `games.csv` goes on with `rows`, as far as it goes.
    pub(super) fn may_go_on_with(&mut self, rows: &str) -> Result<bool> {
        Ok(rows.as_bytes().starts_with(self.cursors[0].peek(rows.len())?))
    }

    /// Takes the game `fixture`, if it comes next in every file.
    pub(crate) fn next(&mut self, fixture: Fixture) -> Result<Option<GameEntry>> {
        let game = self.peek(fixture)?;
        if let Some(game) = &game {
            self.pass(&game.text)?;
        }
        Ok(game)
    }

    /// The refusal of the file that lacked the game that was last asked for.
    pub(crate) fn not_whole(&self) -> Error {
        let lacking = self.cursors.iter().find(|cursor| Some(cursor.name) == self.lacking);
        lacking.unwrap_or(&self.cursors[0]).not_ours()
    }

    fn peek(&mut self, fixture: Fixture) -> Result<Option<GameEntry>> {
        let mut game =
            GameEntry { fixture, seats: Vec::new(), choices: None, text: Lines::default() };
        for cursor in &mut self.cursors {
            let is_whole = match cursor.name {
                GAMES => peek_rows(cursor, self.experiment, self.format, &mut game)?,
                DECISIONS => peek_decisions(cursor, self.format, &mut game)?,
                _ => peek_moves(cursor, &mut game)?,
            };
            if !is_whole {
                self.lacking = Some(cursor.name);
                return Ok(None);
            }
        }
        Ok(Some(game))
    }
}

fn text_line(cursor: &mut Cursor, offset: usize) -> Result<Option<&str>> {
    Ok(cursor.line_at(offset)?.and_then(|line| str::from_utf8(line).ok()))
}

fn peek_rows(
    cursor: &mut Cursor,
    experiment: &Experiment,
    format: &RowFormat,
    game: &mut GameEntry,
) -> Result<bool> {
    let (bots, _) = game.fixture.seating(experiment);
    for (seat, bot) in bots.into_iter().enumerate() {
        let Some(line) = text_line(cursor, game.text.games.len())? else { return Ok(false) };
        let rest = line.strip_prefix(&format.row_start(&game.fixture, seat, bot));
        let Some(result) = rest.and_then(|rest| format.read_result(bot, rest)) else {
            return Ok(false);
        };
        game.seats.push(result);
        game.text.games += line;
    }
    Ok(true)
}

fn peek_decisions(cursor: &mut Cursor, format: &RowFormat, game: &mut GameEntry) -> Result<bool> {
    let mut count = 0;
    while let Some(line) = text_line(cursor, game.text.decisions.len())?
        && line.starts_with(&format.decision_start(&game.fixture, count))
        // Every row ends with a number.
        && line.trim_end_matches('\n').ends_with(|last: char| last.is_ascii_digit())
    {
        game.text.decisions += line;
        count += 1;
    }
    if format.has_moves_column {
        return Ok(count == game.seats.iter().map(|seat| seat.moves.len()).sum::<usize>());
    }
    // Nothing says how many there should be, but what follows must begin another game.
    let following = text_line(cursor, game.text.decisions.len())?;
    let id = following.and_then(|line| line.split(',').next()?.parse::<u64>().ok());
    Ok(match id {
        Some(id) => id > game.fixture.id,
        None => cursor.taken.bytes + game.text.decisions.len() as u64 <= cursor.proved,
    })
}

fn peek_moves(cursor: &mut Cursor, game: &mut GameEntry) -> Result<bool> {
    let Some(line) = text_line(cursor, 0)? else { return Ok(false) };
    game.text.moves = line.into();
    game.choices = moves::decode(line.as_bytes());
    Ok(game.choices.is_some())
}
