//! Plays an experiment's games into a tally, with or without a folder.

use std::ops::ControlFlow;

use indicatif::ProgressBar;

use crate::experiment::Experiment;
use crate::experiment::findings::{Findings, Layout, Tally};
use crate::experiment::{Arena, Fixture, Schedule, SeatResult, Shard, Workers, run_in_order};
use crate::store::{Folder, Journal, Manifest, Rows, StoredGames};
use crate::{Error, Result};

/// Counts a game, and says whether a sequential test has now ended the run.
fn count(tally: &mut Tally, fixture: &Fixture, seats: &[SeatResult]) -> ControlFlow<()> {
    tally.add(fixture.arm, fixture.deal, seats);
    if fixture.ends_block {
        tally.close_deals();
    }
    if tally.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Plays all the games and keeps only their findings.
pub(super) fn in_memory(
    experiment: &Experiment,
    workers: &Workers<'_>,
    bar: &ProgressBar,
) -> Result<Findings> {
    let (arena, mut tally) = (Arena::new(experiment)?, Tally::new(Layout::of(experiment)?));
    let play = |fixture| Some((fixture, arena.play(&fixture, workers.stop)?.seats));
    run_in_order(workers, Schedule::new(experiment, Shard::WHOLE), play, |games| {
        bar.inc(games.len() as u64);
        Ok(games.iter().try_for_each(|(fixture, seats)| count(&mut tally, fixture, seats)))
    })?;
    if workers.is_stopped() {
        Err(Error::Interrupted("interrupted".into()))
    } else {
        Ok(tally.findings())
    }
}

/// A folder's run, taken up where it stopped.
pub(super) struct Resumed<'a> {
    pub(super) tally: Tally,
    pub(super) journal: Journal,
    /// The games still to come.
    pub(super) schedule: std::iter::Peekable<Schedule<'a>>,
}

impl<'a> Resumed<'a> {
    /// Counts the games that the folder holds. Nothing is written until they have all been checked.
    pub(super) fn open(folder: &Folder, manifest: &'a Manifest, format: &Rows) -> Result<Self> {
        let experiment = &manifest.experiment;
        let mut tally = Tally::new(Layout::of(experiment)?);
        let mut schedule = Schedule::new(experiment, manifest.shard).peekable();
        let mut stored = StoredGames::open(&folder.path, experiment, format)?;
        while let Some(fixture) = schedule.peek().filter(|_| !tally.is_decided()) {
            let Some((seats, _)) = stored.next(fixture)? else { break };
            let _ = count(&mut tally, fixture, &seats);
            schedule.next();
        }
        stored.expect_end()?;
        folder.write(crate::store::MANIFEST, &manifest.to_text())?;
        let journal = Journal::resume(folder, stored, &*Arena::table(experiment, 0)?)?;
        Ok(Self { tally, journal, schedule })
    }

    pub(super) fn append(
        &mut self,
        fixture: &Fixture,
        seats: &[SeatResult],
        rows: &str,
        decisions: &str,
    ) -> Result<()> {
        let _ = count(&mut self.tally, fixture, seats);
        self.journal.append(rows, decisions)
    }

    /// Plays the games still to come, until they end or the workers are stopped.
    pub(super) fn play(
        self,
        arena: &Arena<'_>,
        format: &Rows,
        workers: &Workers<'_>,
        bar: &ProgressBar,
    ) -> Result<Tally> {
        let Self { mut tally, mut journal, schedule } = self;
        if tally.is_decided() {
            return Ok(tally);
        }
        let play = |fixture: Fixture| {
            let played = arena.play(&fixture, workers.stop)?;
            let decisions = format.decisions(arena.board(fixture.arm), &fixture, &played);
            Some((fixture, format.game(&fixture, &played.seats), decisions, played.seats))
        };
        run_in_order(workers, schedule, play, |games| {
            let mut flow = ControlFlow::Continue(());
            for (fixture, rows, decisions, seats) in &games {
                journal.append(rows, decisions)?;
                flow = count(&mut tally, fixture, seats);
                if flow.is_break() {
                    break;
                }
            }
            bar.inc(games.len() as u64);
            journal.flush().map(|()| flow)
        })?;
        Ok(tally)
    }
}
