//! What the strongest bot makes of a [`Match`].

use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::game::Metric;
use innsight_core::input::Entry;
use innsight_core::{Error, Result, limits};
use innsight_engine::advice::{Effort, Question, Situation};
use innsight_lab::experiment::Workers;
use serde_json::Value as Json;

use super::Match;
use crate::advice::{Advised, DEFAULT_TIME};

/// What [`Match::advise`] is asked. Each field is the flag of `innsight advise`, as it is typed.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct AdviceOptions {
    /// The bot that looks ahead. The default is the game's strongest.
    pub bot: Option<String>,
    /// `win`, which is the default, or `score`.
    pub metric: Option<String>,
    /// How long to think, such as `500ms`. The default is two seconds.
    pub time: Option<String>,
    /// Playouts to share between the moves, in place of a time. The seed then repeats the answer.
    pub iterations: Option<u64>,
    /// The default is one for each core.
    pub threads: Option<usize>,
}

impl AdviceOptions {
    fn effort(&self) -> Result<Effort> {
        Ok(match (&self.time, self.iterations) {
            (Some(_), Some(_)) => {
                return Err(Error::input("give `time` or `iterations`, not both"));
            }
            (Some(time), None) => Effort::Time(Entry::typed("time", "", time).duration()?),
            (None, Some(playouts)) => Effort::Playouts(
                Entry::typed("iterations", "", &playouts.to_string())
                    .whole(1..=limits::ITERATIONS)?,
            ),
            (None, None) => Effort::Time(DEFAULT_TIME),
        })
    }

    fn metric(&self) -> Result<Metric> {
        let Some(name) = &self.metric else { return Ok(Metric::Win) };
        Entry::typed("metric", "", name).parse()
    }
}

impl Match {
    /// Each seat's expected final score and share of the win, as `bot` judges them from what the
    /// seat to move sees. The default is the game's strongest bot. A share that it does not
    /// forecast is NaN. Setting `stop` interrupts it.
    pub fn evaluate(
        &self,
        bot: Option<&str>,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Vec<(f64, f64)>> {
        let adviser = self.bot(bot, stop)?;
        if self.to_move().is_none() {
            return Ok(self.scores().into_iter().map(f64::from).zip(self.wins()).collect());
        }
        let analysis = adviser.bot.player(seed).analyse(self.state(), stop);
        if stop.load(Ordering::Relaxed) {
            return Err(Error::interrupted());
        }
        let outlook = analysis.ok().and_then(|analysis| analysis.outlook).ok_or_else(|| {
            Error::input(format!("{} does not judge positions; use expert or mcts", adviser.name))
        })?;
        let win = |seat: usize| outlook.wins.map_or(f64::NAN, |wins| wins[seat].into());
        Ok((0..self.seats()).map(|seat| (outlook.scores[seat].into(), win(seat))).collect())
    }

    /// Ranks the moves of the seat to move, from what it sees, with the keys of
    /// `innsight advise --format json`. Setting `stop` interrupts it.
    pub fn advise(&self, options: &AdviceOptions, seed: u64, stop: &AtomicBool) -> Result<Json> {
        let adviser = self.bot(options.bot.as_deref(), stop)?;
        let question =
            Question { effort: options.effort()?, metric: options.metric()?, seed, stop };
        let workers = Workers::new(options.threads, stop)?;
        Ok(Advised::ask(Situation::at(self.state()), adviser, &question, &workers)?.json())
    }
}
