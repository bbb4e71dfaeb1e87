//! Finds out how far a folder's run has come, and proves that what it will cut is innsight's own.
//!
//! There are three kinds of proof, from the cheapest:
//! 1. The checksums in `run.json` cover the files up to the last checkpoint.
//! 2. Beyond it, or in a file that was cut short, the games are played again and the bytes compared.
//! 3. Where neither can be had, the lines must be the schedule's, in the form that innsight writes.
//!    An unfinished game that only this vouches for is set aside, and not thrown away.
//!
//! Nothing is written here.

use std::iter::Peekable;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use super::checksum::RunningChecksum;
use super::cursor::Cursor;
use super::digest::RowsDigest;
use super::{GAMES, GameEntry, MOVES, Manifest, RowFormat, StoredGames};
use crate::experiment::{Arena, Schedule, Shard, Workers, run_in_order};
use crate::limits::LINE_BYTES;
use crate::{Error, Result};

/// The means to play a run's games again.
#[derive(Clone, Copy)]
pub(crate) struct Prover<'a> {
    arena: &'a Arena<'a>,
    workers: &'a Workers<'a>,
    /// How long to spend on the first games of a folder that has no checksums.
    sample_time: Duration,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(arena: &'a Arena<'a>, workers: &'a Workers<'a>) -> Self {
        Self { arena, workers, sample_time: Duration::from_secs(2) }
    }

    /// The prover for each of so many folders, which together take the time of one.
    pub(crate) fn shared_by(self, folders: usize) -> Self {
        Self { sample_time: self.sample_time / folders as u32, ..self }
    }
}

/// The games that a folder holds whole, from the first on.
#[derive(Default)]
pub(crate) struct Recovered {
    pub(crate) games: u64,
    pub(super) rows: RowsDigest,
    /// The bytes that these games take in each of the format's files.
    pub(super) kept: Vec<RunningChecksum>,
    /// Whether the bytes after those have only their form to vouch for them.
    pub(super) end_is_unproved: bool,
}

struct Recovery<'a, F> {
    stored: StoredGames<'a>,
    shard: Shard,
    schedule: Peekable<Schedule<'a>>,
    found: Recovered,
    /// Whether a file has ended, so that the games from here on are not whole.
    is_past_the_end: bool,
    count: F,
}

/// Checks the data files in `folder`, and gives each whole game to `count`. There is no `prover` for
/// a run that the seed cannot repeat.
pub(crate) fn recover(
    folder: &Path,
    manifest: &Manifest,
    format: &RowFormat,
    prover: Option<Prover<'_>>,
    count: impl FnMut(&GameEntry) + Send,
) -> Result<Recovered> {
    let stored = StoredGames::open(folder, manifest, format)?;
    let cut_short = manifest.file_cut_short(folder);
    let has_games = !stored.cursors[0].is_at_end();
    let ended_in_order = manifest.checkpoint.is_some() && !manifest.may_be_torn();
    for cursor in &stored.cursors {
        let written = manifest.bytes_written(cursor.name);
        if has_games && !cursor.path.exists() {
            return Err(cursor.refusal("it is missing"));
        }
        if prover.is_none() && cursor.length < written {
            return Err(cursor.refusal("it is shorter than run.json says"));
        }
        if prover.is_none() && ended_in_order && cursor.length > written {
            return Err(
                cursor.refusal(format!("something was added after its first {written} bytes"))
            );
        }
    }

    let kept = if stored.has_headers {
        stored.cursors.iter().map(|cursor| cursor.taken.clone()).collect()
    } else {
        vec![RunningChecksum::default(); stored.cursors.len()]
    };
    let mut recovery = Recovery {
        shard: manifest.shard,
        schedule: Schedule::new(&manifest.experiment, manifest.shard).peekable(),
        found: Recovered { kept, ..Recovered::default() },
        is_past_the_end: !stored.has_headers,
        stored,
        count,
    };
    match (prover, &manifest.checkpoint) {
        (Some(prover), Some(_)) => {
            if cut_short.is_none() {
                recovery.read_while(|games| games.taken.bytes < games.proved)?;
            }
            recovery.play_again(prover, None)?;
        }
        (Some(prover), None) => {
            recovery.play_again(prover, Some(Instant::now() + prover.sample_time))?;
            recovery.read_while(|_| true)?;
            recovery.play_again(prover, None)?;
        }
        (None, _) => {
            recovery.read_while(|_| true)?;
            if manifest.may_be_torn() {
                recovery.check_torn_end()?;
            }
        }
    }
    recovery.finish()
}

impl<F: FnMut(&GameEntry) + Send> Recovery<'_, F> {
    fn keep(&mut self, game: &GameEntry) {
        let fixture = &game.fixture;
        self.found.games += 1;
        self.found.rows.add(fixture.id, fixture.arm, fixture.deal, &game.seats);
        self.found.kept.clear();
        self.found.kept.extend(self.stored.cursors.iter().map(|cursor| cursor.taken.clone()));
        (self.count)(game);
    }

    /// Takes games as they are written, while `goes_on` holds of `games.csv`.
    fn read_while(&mut self, goes_on: impl Fn(&Cursor) -> bool) -> Result<()> {
        while !self.is_past_the_end
            && goes_on(&self.stored.cursors[0])
            && let Some(&fixture) = self.schedule.peek()
            && let Some(game) = self.stored.next(fixture)?
        {
            self.schedule.next();
            self.keep(&game);
        }
        Ok(())
    }

    fn has_unproved_bytes(&self) -> bool {
        self.stored.cursors.iter().any(Cursor::has_unproved_bytes)
    }

    /// Plays the next games and compares their bytes, until all are proved or the time is up.
    fn play_again(&mut self, prover: Prover<'_>, deadline: Option<Instant>) -> Result<()> {
        let is_done = |recovery: &Self| {
            !recovery.has_unproved_bytes() || deadline.is_some_and(|end| Instant::now() >= end)
        };
        let Some(first) = self.schedule.peek().map(|fixture| fixture.id) else { return Ok(()) };
        if is_done(self) {
            return Ok(());
        }
        let Prover { arena, workers, .. } = prover;
        let format = self.stored.format;
        let fixtures = Schedule::new(self.stored.experiment, self.shard);
        let play =
            |fixture| Some(format.entry(arena, fixture, arena.play(&fixture, workers.stop)?));
        run_in_order(workers, fixtures.skip_while(|fixture| fixture.id < first), play, |games| {
            for mut game in games {
                self.schedule.next();
                // Format 1 has no mark for a game that was cut off.
                if game.seats[0].is_cut_off() && !self.stored.may_go_on_with(&game.text.games)? {
                    game = format.unmarked(game);
                }
                self.is_past_the_end |= !self.stored.pass(&game.text)?;
                if !self.is_past_the_end {
                    self.keep(&game);
                }
                if is_done(self) {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if workers.is_stopped() {
            let message = "interrupted while checking the stored games; nothing was changed";
            return Err(Error::Interrupted(message.into()));
        }
        Ok(())
    }

    /// Accepts what follows the whole games if it looks like the work of a run that was killed.
    fn check_torn_end(&mut self) -> Result<()> {
        let Some(&next) = self.schedule.peek() else {
            return Ok(());
        };
        let StoredGames { experiment, format, cursors, .. } = &mut self.stored;
        let begins_like =
            |found: &[u8], start: &str| found.iter().zip(start.bytes()).all(|(a, b)| *a == b);
        for cursor in cursors.iter_mut().filter(|cursor| cursor.name != GAMES) {
            // A game without decisions leaves no line, so the next line may be of a later one.
            let is_moves = cursor.name == MOVES;
            let ahead = cursor.peek(LINE_BYTES)?;
            let first_cell = ahead.split(|&byte| byte == b',').next().unwrap_or_default();
            let is_later_game = str::from_utf8(first_cell)
                .is_ok_and(|id| id.parse().is_ok_and(|id: u64| id > next.id));
            let fits =
                is_moves || is_later_game || begins_like(ahead, &format.decision_start(&next, 0));
            if !fits || ahead.contains(&b'\r') {
                return Err(cursor.not_ours());
            }
        }
        let games = &mut cursors[0];
        'rows: for fixture in self.schedule.by_ref() {
            let (bots, _) = fixture.seating(experiment);
            for (seat, bot) in bots.into_iter().enumerate() {
                let start = format.row_start(&fixture, seat, bot);
                let Some(line) = games.line_at(0)? else {
                    let torn = games.peek(LINE_BYTES)?;
                    if begins_like(torn, &start) && !torn.contains(&b'\r') {
                        let length = torn.len();
                        games.take(length);
                    }
                    break 'rows;
                };
                let length = line.len();
                let rest = str::from_utf8(line).ok().and_then(|line| line.strip_prefix(&start));
                if rest.and_then(|rest| format.read_result(bot, rest)).is_none() {
                    break 'rows;
                }
                games.take(length);
            }
        }
        self.found.end_is_unproved = games.is_at_end();
        Ok(())
    }

    fn finish(self) -> Result<Recovered> {
        let unproved = self.stored.cursors.iter().find(|cursor| cursor.has_unproved_bytes());
        match unproved.filter(|_| !self.found.end_is_unproved) {
            None => Ok(self.found),
            Some(cursor) if cursor.name == GAMES => Err(self.stored.not_whole()),
            Some(cursor) => Err(cursor.not_ours()),
        }
    }
}
