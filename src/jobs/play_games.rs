//! Plays an experiment's games into a tally, with or without a folder.

use std::ops::ControlFlow;

use indicatif::ProgressBar;

use crate::experiment::findings::{Findings, Layout, Tally};
use crate::experiment::{
    Arena, Experiment, Fixture, Schedule, SeatResult, Shard, StartCheck, Workers, run_in_order,
};
use crate::store::{Folder, GameEntry, Journal, Manifest, Prover, Recovered, RowFormat, recover};
use crate::{Error, Result};

fn count(tally: &mut Tally, fixture: &Fixture, seats: &[SeatResult]) {
    tally.add(fixture.arm, fixture.deal, seats);
    if fixture.ends_block {
        tally.close_deals();
    }
}

pub(super) fn count_stored(tally: &mut Tally, game: &GameEntry) {
    count(tally, &game.fixture, &game.seats);
    if let Some(choices) = &game.choices {
        tally.add_record(game.fixture.arm, choices);
    }
}

/// Plays all the games and keeps only their findings.
pub(crate) fn in_memory(
    experiment: &Experiment,
    workers: &Workers<'_>,
    bar: &ProgressBar,
) -> Result<Findings> {
    let arena = Arena::new(experiment)?;
    let mut tally = Tally::new(Layout::of(experiment)?);
    let mut starts = StartCheck::default();
    let play = |fixture| Some((fixture, arena.play(&fixture, workers.stop)?.seats));
    run_in_order(workers, Schedule::new(experiment, Shard::WHOLE), play, |games| {
        bar.inc(games.len() as u64);
        for (fixture, seats) in &games {
            starts.watch(experiment, fixture.arm, seats)?;
            count(&mut tally, fixture, seats);
            if tally.is_decided() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if workers.is_stopped() {
        return Err(Error::Interrupted("interrupted".into()));
    }
    starts.finish(experiment)?;
    Ok(tally.findings())
}

/// The games that a folder holds, checked and counted. Nothing has been written yet.
pub(super) struct Progress {
    pub(super) format: RowFormat,
    pub(super) tally: Tally,
    pub(super) recovered: Recovered,
}

impl Progress {
    pub(super) fn read(
        folder: &Folder,
        manifest: &Manifest,
        prover: Option<Prover<'_>>,
    ) -> Result<Self> {
        let format = RowFormat::new(manifest)?;
        let mut tally = Tally::new(Layout::of(&manifest.experiment)?);
        let count = |game: &GameEntry| count_stored(&mut tally, game);
        let recovered = recover(&folder.path, manifest, &format, prover, count)?;
        Ok(Self { format, tally, recovered })
    }

    /// Plays the games still to come, until they end or the workers are stopped. Returns the
    /// manifest as it then stands in the folder.
    pub(super) fn play_on(
        self,
        folder: &Folder,
        manifest: &Manifest,
        arena: &Arena<'_>,
        workers: &Workers<'_>,
        bar: &ProgressBar,
    ) -> Result<(Manifest, Tally)> {
        let Self { format, mut tally, recovered } = self;
        let stored = recovered.games;
        // A sequential test stays ended, even if another release's test ended it.
        let had_ended =
            tally.is_decided() || (manifest.complete && stored == manifest.games_played);
        let mut journal = Journal::resume(folder, manifest, &format, recovered)?;
        if !had_ended {
            let fixtures = Schedule::new(arena.experiment, manifest.shard).skip(stored as usize);
            let play =
                |fixture| Some(format.entry(arena, fixture, arena.play(&fixture, workers.stop)?));
            let mut starts = StartCheck::default();
            // While a bot may be unable to start, games are held back: once it is mended, the run
            // should go on without its forfeits.
            let mut held = Vec::new();
            run_in_order(workers, fixtures, play, |games| {
                bar.inc(games.len() as u64);
                for game in games {
                    starts.watch(arena.experiment, game.fixture.arm, &game.seats)?;
                    held.push(game);
                    if starts.is_in_doubt() {
                        continue;
                    }
                    for game in held.drain(..) {
                        journal.append(&game)?;
                        count_stored(&mut tally, &game);
                        if tally.is_decided() {
                            return Ok(ControlFlow::Break(()));
                        }
                    }
                }
                journal.flush().map(ControlFlow::Continue)
            })?;
            if !workers.is_stopped() {
                starts.finish(arena.experiment)?;
            }
        }
        let complete = had_ended || tally.is_decided() || tally.games() == manifest.games_planned();
        Ok((journal.close(complete)?, tally))
    }
}
