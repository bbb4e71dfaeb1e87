//! Stops a run in which a bot cannot start.

use std::collections::HashMap;

use super::{Experiment, SeatResult};
use crate::{Error, Result};

/// A forfeit whose reason has these words came before the bot's program had answered at all.
const NO_START: &str = "could not start";
/// A bot that has failed to start this often, and has never started, will not.
const MOST_FAILURES: u32 = 3;

#[derive(Debug, Clone, Copy)]
enum Record {
    Started,
    Failures(u32),
}

/// Watches newly played games, in their order.
#[derive(Debug, Default)]
pub(crate) struct StartCheck {
    /// By arm and bot.
    bots: HashMap<(usize, usize), Record>,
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
            let record = self.bots.entry((arm, seat.bot)).or_insert(Record::Failures(0));
            match record {
                Record::Failures(count) if seat.forfeit.contains(NO_START) => *count += 1,
                _ => *record = Record::Started,
            }
            if let Record::Failures(MOST_FAILURES..) = record {
                return Err(Error::Failed(format!(
                    "the bot `{}` failed to start in each of its first {MOST_FAILURES} games, so the run stops: {}",
                    experiment.arms[arm].bots[seat.bot].name, seat.forfeit
                )));
            }
        }
        Ok(())
    }
}
