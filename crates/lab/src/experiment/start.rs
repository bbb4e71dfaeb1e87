//! Stops a run in which a bot cannot start.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use innsight_core::game::MAX_SEATS;
use innsight_core::text::counted;
use innsight_core::{Error, ErrorKind, Result};

use super::{Experiment, SeatResult};

/// A forfeit whose reason has these words came before the bot's program had answered at all.
const NO_START: &str = "could not start";
/// A bot that has failed to start this often, and has never started, will not.
const MAX_FAILURES: u32 = 3;

/// What one game shows of whether its bots can start.
pub(super) enum Starts {
    Started(ArrayVec<usize, MAX_SEATS>),
    Failed { bot: usize, reason: String },
}

impl Starts {
    pub(super) fn of(seats: &[SeatResult]) -> Self {
        match seats.iter().find(|seat| seat.has_forfeited()) {
            Some(seat) if seat.forfeit.contains(NO_START) => {
                Self::Failed { bot: seat.bot, reason: seat.forfeit.clone() }
            }
            // The others may not have had a turn in a game that one seat gave up.
            Some(seat) => Self::Started([seat.bot].into_iter().collect()),
            None => Self::Started(seats.iter().map(|seat| seat.bot).collect()),
        }
    }
}

/// Watches newly played games, in their order.
pub(super) struct StartCheck<'a> {
    experiment: &'a Experiment,
    /// By arm and bot.
    has_started: Vec<Vec<bool>>,
    /// The bots that have only failed so far, with their failures and the last reason.
    failing: BTreeMap<(usize, usize), (u32, String)>,
}

impl<'a> StartCheck<'a> {
    pub(super) fn new(experiment: &'a Experiment) -> Self {
        let has_started = experiment.arms.iter().map(|arm| vec![false; arm.bots.len()]).collect();
        Self { experiment, has_started, failing: BTreeMap::new() }
    }

    pub(super) fn watch(&mut self, arm: usize, starts: Starts) -> Result<()> {
        match starts {
            Starts::Started(bots) => {
                for bot in bots {
                    self.has_started[arm][bot] = true;
                    self.failing.remove(&(arm, bot));
                }
            }
            Starts::Failed { bot, .. } if self.has_started[arm][bot] => {}
            Starts::Failed { bot, reason } => {
                let failures = self.failing.entry((arm, bot)).or_default();
                *failures = (failures.0 + 1, reason);
            }
        }
        self.check(MAX_FAILURES)
    }

    /// Whether some bot has tried to start, and has only failed so far.
    pub(super) fn is_in_doubt(&self) -> bool {
        !self.failing.is_empty()
    }

    /// Fails if a bot that has never started has failed so many `times`.
    pub(super) fn check(&self, times: u32) -> Result<()> {
        let hopeless = self.failing.iter().find(|(_, (failures, _))| *failures >= times);
        let Some((&(arm, bot), (failures, reason))) = hopeless else { return Ok(()) };
        let message = format!(
            "the bot `{}` never started in {}, so the run stops: {reason}",
            self.experiment.arms[arm].bots[bot].name,
            counted(*failures, "game")
        );
        Err(Error::new(ErrorKind::BotFailed, message))
    }
}
