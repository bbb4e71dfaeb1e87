//! `games.csv` and `decisions.csv` while a run writes them, and what is left of them after a kill.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::load::GameRows;
use super::{DECISIONS, Folder, GAMES, Rows};
use crate::experiment::Experiment;
use crate::experiment::findings::Layout;
use crate::experiment::{Fixture, SeatResult};
use crate::limits::LINE_BYTES;
use crate::registry::GameState;
use crate::{Error, Result};

/// A file's whole lines, with a count of the bytes taken so far.
struct Lines {
    path: PathBuf,
    reader: BufReader<File>,
    next: Vec<u8>,
    taken: u64,
}

impl Lines {
    fn open(path: PathBuf) -> Result<Self> {
        let reader = BufReader::new(File::open(&path).map_err(|e| Error::reading(&path, e))?);
        let mut lines = Self { path, reader, next: Vec::new(), taken: 0 };
        lines.take()?;
        Ok(lines)
    }

    /// Whether no whole line is left.
    fn is_done(&self) -> bool {
        !self.next.ends_with(b"\n")
    }

    fn take(&mut self) -> Result<Vec<u8>> {
        let line = std::mem::take(&mut self.next);
        self.taken += line.len() as u64;
        let read = (&mut self.reader).take(LINE_BYTES as u64).read_until(b'\n', &mut self.next);
        read.map(|_| line).map_err(|e| Error::reading(&self.path, e))
    }

    fn edited(&self) -> Error {
        Error::input(format!(
            "{} is not as innsight wrote it (from byte {} on), so the run cannot go on from it; `innsight report` still reads it, and --force starts again",
            self.path.display(),
            self.taken
        ))
    }
}

/// The finished games of a folder, in the order of their schedule. Each is checked to be, byte for
/// byte, what this run would have written.
pub(crate) struct StoredGames<'a> {
    experiment: &'a Experiment,
    format: &'a Rows,
    rows: Option<GameRows>,
    games: Lines,
    decisions: Option<Lines>,
    /// The bytes of each file that belong to the games read so far.
    kept: [u64; 2],
}

impl<'a> StoredGames<'a> {
    pub(crate) fn open(
        folder: &Path,
        experiment: &'a Experiment,
        format: &'a Rows,
    ) -> Result<Self> {
        let mut games = Lines::open(folder.join(GAMES))?;
        let (mut rows, mut decisions) = (None, None);
        if !games.is_done() {
            if games.next != format.games_header.as_bytes() {
                return Err(games.edited());
            }
            games.take()?;
        }
        if !games.is_done() {
            rows = Some(GameRows::open(&games.path, &Layout::of(experiment)?.measures, true)?);
            if experiment.record_decisions {
                decisions.insert(Lines::open(folder.join(DECISIONS))?).take()?;
            }
        }
        Ok(Self { experiment, format, rows, games, decisions, kept: [0; 2] })
    }

    /// The seats and the decisions of `fixture`, or `None` at the end of the whole games.
    pub(crate) fn next(&mut self, fixture: &Fixture) -> Result<Option<(Vec<SeatResult>, String)>> {
        let (mut seats, mut stored) = (Vec::new(), Vec::new());
        for bot in fixture.seating(self.experiment).0 {
            let Some(rows) = self.rows.as_mut().filter(|_| !self.games.is_done()) else {
                return Ok(None);
            };
            let row = rows.next().ok().flatten().ok_or_else(|| self.games.edited())?;
            seats.push(SeatResult { bot, ..row.result });
            stored.extend(self.games.take()?);
        }
        if self.format.game(fixture, &seats).as_bytes() != stored {
            return Err(self.games.edited());
        }
        let (mut decisions, prefix) = (Vec::new(), format!("{},", fixture.id));
        if let Some(lines) = &mut self.decisions {
            while !lines.is_done() && lines.next.starts_with(prefix.as_bytes()) {
                decisions.extend(lines.take()?);
            }
            self.kept[1] = lines.taken;
        }
        self.kept[0] = self.games.taken;
        Ok(Some((seats, String::from_utf8_lossy(&decisions).into())))
    }

    /// Refuses a file that goes on after the last game of its schedule.
    pub(crate) fn expect_end(&self) -> Result<()> {
        if self.games.is_done() { Ok(()) } else { Err(self.games.edited()) }
    }
}

struct Output {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Output {
    fn resume(path: PathBuf, file: std::io::Result<File>, kept: u64, header: &str) -> Result<Self> {
        let prepare = || {
            let mut file = file?;
            file.set_len(kept)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(if kept == 0 { header.as_bytes() } else { &[] })?;
            Ok(BufWriter::with_capacity(1 << 16, file))
        };
        Ok(Self { file: prepare().map_err(|e: std::io::Error| Error::writing(&path, e))?, path })
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).map_err(|e| Error::writing(&self.path, e))
    }

    fn flush(&mut self) -> Result<()> {
        self.file.flush().map_err(|e| Error::writing(&self.path, e))
    }
}

/// Appends games to a folder.
pub(crate) struct Journal {
    games: Output,
    decisions: Option<Output>,
}

impl Journal {
    /// Cuts the files back to the games that were read from `stored`, and goes on from there.
    pub(crate) fn resume(
        folder: &Folder,
        stored: StoredGames<'_>,
        board: &dyn GameState,
    ) -> Result<Self> {
        let decisions = stored.experiment.record_decisions.then(|| {
            let path = folder.path.join(DECISIONS);
            let file = OpenOptions::new().write(true).create(true).truncate(false).open(&path);
            Output::resume(path, file, stored.kept[1], &Rows::decisions_header(board))
        });
        let games = Output::resume(
            folder.path.join(GAMES),
            folder.games.try_clone(),
            stored.kept[0],
            &stored.format.games_header,
        )?;
        Ok(Self { games, decisions: decisions.transpose()? })
    }

    /// A game's decisions reach their file before its rows do, so a game that is there has them all.
    pub(crate) fn append(&mut self, rows: &str, decisions: &str) -> Result<()> {
        if let Some(output) = &mut self.decisions {
            output.write(decisions)?;
            output.flush()?;
        }
        self.games.write(rows)
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.games.flush()
    }
}
