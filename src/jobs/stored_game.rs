//! Brings back one game of a results folder.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::replay::Record;
use crate::catalog::Catalog;
use crate::experiment::{Arena, Schedule, SeatResult};
use crate::game::Move;
use crate::registry::GameState;
use crate::session::{Rest, Session};
use crate::store::{self, Manifest};
use crate::{Error, Result};

impl Record {
    /// Game `id` of the run in `folder`. A run that stored its moves starts no bot.
    pub(crate) fn of_run(
        catalog: &Catalog,
        folder: &Path,
        id: u64,
        stop: &AtomicBool,
    ) -> Result<Self> {
        let manifest = Manifest::read(&catalog.registry, &folder.join(store::MANIFEST))?;
        let experiment = &manifest.experiment;
        let games = folder.join(store::GAMES);
        let stored = store::find_game(&games, id)?;
        let missing = || {
            Error::input(format!(
                "{} has no whole game {id}; see its game_id column",
                games.display()
            ))
        };
        if stored.is_empty() {
            return Err(missing());
        }
        let fixture = Schedule::new(experiment, manifest.shard)
            .find(|fixture| fixture.id >= id)
            .filter(|fixture| {
                fixture.id == id && stored.len() == experiment.group_of(fixture.arm).seats
            })
            .ok_or_else(missing)?;
        let (bots, lead) = fixture.seating(experiment);
        let opening = Arena::table(experiment, fixture.arm)?.dealt(lead, fixture.seed(experiment));
        let session = if experiment.is_repeatable() {
            let played = Arena::new(experiment)?.play(&fixture, stop);
            let played = played.ok_or_else(|| Error::Interrupted("interrupted".into()))?;
            Session::from_choices(opening, &played.choices)?
        } else {
            from_moves_column(opening, &stored)?
        };
        let reached = session.result(None).scores;
        let recorded: Vec<f64> = stored.iter().map(|seat| seat.score).collect();
        if !reached.iter().map(|&score| f64::from(score)).eq(recorded.iter().copied()) {
            return Err(Error::Failed(format!(
                "the replay reaches the scores {reached:?}, but the record says {recorded:?}; was it edited, or written by another version of innsight?"
            )));
        }

        let arm = &experiment.arms[fixture.arm];
        let names: Vec<String> = bots.iter().map(|&bot| arm.bots[bot].name.clone()).collect();
        let forfeits = names.iter().zip(&stored).filter(|(_, seat)| !seat.forfeit.is_empty());
        let mut remarks: Vec<String> =
            forfeits.map(|(name, seat)| format!("{name} forfeited: {}", seat.forfeit)).collect();
        remarks.push("The replay reaches the recorded scores.".into());
        let label = |(seat, name): (usize, &String)| {
            let is_shared = names.iter().filter(|other| *other == name).count() > 1;
            if is_shared { format!("{name} (seat {seat})") } else { name.clone() }
        };
        Ok(Self {
            title: format!(
                "{}, game {id} ({}, deal {})",
                experiment.game.about(),
                arm.name,
                fixture.deal
            ),
            game: experiment.game.clone(),
            session,
            names: names.iter().enumerate().map(label).collect(),
            viewer: None,
            reviewed: None,
            remarks,
        })
    }
}

/// The game that the `moves` column of `games.csv` gives, seat by seat.
fn from_moves_column(opening: Box<dyn GameState>, seats: &[SeatResult]) -> Result<Session> {
    let mut moves: Vec<VecDeque<Move>> =
        seats.iter().map(|seat| seat.moves.clone().into()).collect();
    let mut session = Session::new(opening);
    match session.run(|_, seat, _| moves[seat].pop_front().ok_or(())) {
        Ok(Rest::Illegal { .. }) => Err(Error::Failed(format!(
            "move {} of the record is not legal under its rules; was the record edited?",
            session.record().len() + 1
        ))),
        _ => Ok(session),
    }
}
