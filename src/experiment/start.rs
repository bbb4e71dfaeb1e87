//! Stops a run in which a bot cannot start.

use std::collections::BTreeMap;

use super::{Experiment, SeatResult};
use crate::text::counted;
use crate::{Error, Result};

/// A forfeit whose reason has these words came before the bot's program had answered at all.
const NO_START: &str = "could not start";
/// A bot that has failed to start this often, and has never started, will not.
const MOST_FAILURES: u32 = 3;

#[derive(Debug, Clone)]
enum Record {
    Started,
    Failing { games: u32, reason: String },
}

/// Watches newly played games, in their order.
#[derive(Debug, Default)]
pub(crate) struct StartCheck {
    /// By arm and bot.
    bots: BTreeMap<(usize, usize), Record>,
    /// How many of them are failing.
    failing: usize,
}

impl StartCheck {
    pub(crate) fn watch(
        &mut self,
        experiment: &Experiment,
        arm: usize,
        seats: &[SeatResult],
    ) -> Result<()> {
        // The others may not have had a turn in a game that one seat gave up.
        let forfeiter = seats.iter().find(|seat| seat.has_forfeited());
        for seat in forfeiter.map_or(seats, std::slice::from_ref) {
            let failures = match self.bots.get(&(arm, seat.bot)) {
                Some(Record::Started) => continue,
                Some(Record::Failing { games, .. }) => *games,
                None => 0,
            };
            if !seat.forfeit.contains(NO_START) {
                self.failing -= usize::from(failures > 0);
                self.bots.insert((arm, seat.bot), Record::Started);
                continue;
            }
            self.failing += usize::from(failures == 0);
            let games = failures + 1;
            self.bots
                .insert((arm, seat.bot), Record::Failing { games, reason: seat.forfeit.clone() });
            if games == MOST_FAILURES {
                return Err(failure(experiment, (arm, seat.bot), games, &seat.forfeit));
            }
        }
        Ok(())
    }

    /// Whether some bot has failed to start, and has not started since.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.failing > 0
    }

    /// Fails if the games have ended with a bot that never started.
    pub(crate) fn finish(&self, experiment: &Experiment) -> Result<()> {
        self.bots.iter().try_for_each(|(&place, record)| match record {
            Record::Started => Ok(()),
            Record::Failing { games, reason } => Err(failure(experiment, place, *games, reason)),
        })
    }
}

fn failure(experiment: &Experiment, (arm, bot): (usize, usize), games: u32, reason: &str) -> Error {
    Error::Failed(format!(
        "the bot `{}` never started in {}, so the run stops: {reason}",
        experiment.arms[arm].bots[bot].name,
        counted(games, "game")
    ))
}
