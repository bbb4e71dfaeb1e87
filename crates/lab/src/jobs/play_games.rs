//! Plays an experiment's games into a results folder.

use std::ops::ControlFlow;

use indicatif::ProgressBar;
use innsight_core::{ErrorKind, Result};

use crate::experiment::findings::{Layout, Tally};
use crate::experiment::{Arena, Schedule, Workers};
use crate::store::{Committed, Folder, GameEntry, Journal, Manifest, RowFormat, StoredGames};

pub(super) fn count(tally: &mut Tally, game: &GameEntry) {
    tally.add_game(&game.fixture, &game.seats, game.choices.as_deref());
}

/// The games that a folder holds, checked and counted. Nothing has been written yet.
pub(super) struct Progress {
    pub(super) tally: Tally,
    pub(super) committed: Committed,
}

impl Progress {
    pub(super) fn read(
        folder: &Folder,
        manifest: &Manifest,
        format: &RowFormat,
        workers: &Workers<'_>,
    ) -> Result<Self> {
        let mut tally = Tally::new(Layout::of(&manifest.experiment)?);
        let committed = StoredGames::open(&folder.path, manifest, format)?.read_all(|game| {
            count(&mut tally, game);
            workers.check_stop()
        })?;
        Ok(Self { tally, committed })
    }

    /// Plays the games still to come, until they end or the workers are stopped. Returns the
    /// manifest as it then stands in the folder.
    pub(super) fn play_on(
        self,
        folder: &Folder,
        manifest: &Manifest,
        format: &RowFormat,
        workers: &Workers<'_>,
        bar: &ProgressBar,
    ) -> Result<(Manifest, Tally)> {
        let Self { mut tally, committed } = self;
        let arena = Arena::new(&manifest.experiment)?;
        let fixtures =
            Schedule::new(arena.experiment, manifest.shard).skip(committed.games as usize);
        // A sequential test stays ended, even if another release's test ended it.
        let had_ended = tally.is_decided() || manifest.complete;
        let mut journal = Journal::resume(folder, manifest, format, committed)?;
        if !had_ended {
            let played = arena.play_all(
                fixtures,
                workers,
                |fixture, played| format.entry(fixture, played),
                |games| {
                    bar.inc(games.len() as u64);
                    for game in games {
                        journal.append(&game)?;
                        count(&mut tally, &game);
                        if tally.is_decided() {
                            return Ok(ControlFlow::Break(()));
                        }
                    }
                    journal.flush().map(ControlFlow::Continue)
                },
            );
            match played {
                Err(error) if error.kind() == ErrorKind::Unwritable => return Err(error),
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    return journal.close(false).and(Err(error));
                }
                _ => {}
            }
        }
        let complete = had_ended || tally.is_decided() || tally.games() == manifest.games_planned();
        Ok((journal.close(complete)?, tally))
    }
}
