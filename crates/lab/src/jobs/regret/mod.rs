//! Regret: how much score a bot gives away in one hard decision.

mod endgames;
mod middle;

use innsight_core::game::Move;
use innsight_core::input::Entry;
use innsight_core::{Error, Result};
use innsight_engine::erased::{BotFactory, GameState};
use itertools::iproduct;

pub use self::middle::HardSet;
use super::bench::{BUDGETS, Bench};
use crate::stats::Moments;
use crate::store::Measurement;

/// The starts of the measures' names; the bot's follows.
pub(super) const REGRET: &str = "regret_";
pub(super) const MIDDLE_REGRET: &str = "midgame_regret_";
/// The share of games that had a hard endgame.
pub(super) const HARD_SHARE: &str = "hard_endgame_share";
/// The least loss that makes a decision hard. In most, any bot finds a good move, so no difference
/// between bots shows there.
pub(super) const MIN_LOSS: f64 = 1.0;

const SEARCHES: [&str; 3] = ["uct", "mcts", "expert"];

struct Contender {
    name: String,
    iterations: Option<u64>,
    bot: BotFactory,
}

/// A decision whose moves have known values.
struct Problem {
    table: Box<dyn GameState>,
    /// Each move's loss compared with the best.
    losses: Vec<(Move, f64)>,
}

impl Problem {
    fn loss_of(&self, chosen: Move) -> Option<f64> {
        self.losses.iter().find(|(mv, _)| *mv == chosen).map(|&(_, loss)| loss)
    }
}

impl Bench<'_> {
    fn contender(
        &self,
        spec: &str,
        iterations: Option<u64>,
        table: &dyn GameState,
    ) -> Result<Contender> {
        let spec = iterations.map_or(spec.into(), |n| format!("{spec}:iterations={n},name={spec}"));
        let spec = self.game.bot(&Entry::of_spec("bot", &spec))?;
        spec.check_consent(spec.typed || self.allow_external)?;
        Ok(Contender { bot: self.game.factory(&spec, table)?, name: spec.name, iterations })
    }

    /// The user's bots or, without any: the heuristic, the expert, and each search at each budget.
    fn contenders(&self, table: &dyn GameState) -> Result<Vec<Contender>> {
        if !self.bots.is_empty() {
            return self.bots.iter().map(|spec| self.contender(spec, None, table)).collect();
        }
        let mut all = vec![self.contender(self.game.heuristic_bot(), None, table)?];
        // A bot that cannot play under these rules is left out.
        all.extend(self.contender("expert", None, table));
        for (kind, budget) in iproduct!(SEARCHES, BUDGETS) {
            all.extend(self.contender(kind, Some(budget), table));
        }
        Ok(all)
    }

    /// What each of `bots` gives away in `problem`.
    fn losses(&self, problem: &Problem, bots: &[Contender], seed: u64) -> Result<Vec<f64>> {
        let loss = |Contender { name, bot, .. }: &Contender| {
            let chosen = bot.player(seed).choose(&*problem.table, self.workers.stop);
            self.workers.check_stop()?;
            let loss = problem.loss_of(chosen.map_err(|forfeit| forfeit.by(name))?);
            loss.ok_or_else(|| Error::failed(format!("{name} chose an illegal move")))
        };
        bots.iter().map(loss).collect()
    }

    /// Each bot's mean over the problems, from their `losses` in each.
    fn means(&self, measure: &str, bots: &[Contender], losses: &[Vec<f64>]) -> Vec<Measurement> {
        let mean = |(i, bot): (usize, &Contender)| {
            let regret = losses.iter().map(|losses| losses[i]).collect::<Moments>().interval();
            let measure = format!("{measure}{}", bot.name);
            self.figure(&measure, bot.iterations, regret.clamped(0.0, f64::INFINITY))
        };
        bots.iter().enumerate().filter(|_| !losses.is_empty()).map(mean).collect()
    }

    /// Regret in up to so many `positions` of each kind: solved endgames, and the middle of a game.
    /// The latter are the user's `own`, or the shipped ones if they are for these rules.
    pub fn regret(&self, positions: u64, own: Option<HardSet>) -> Result<Vec<Measurement>> {
        let set =
            own.map_or_else(|| HardSet::shipped(self.game, self.rules), |own| Ok(Some(own)))?;
        if set.is_none() && self.game.endgame_bot.is_none() {
            return Err(Error::input(format!(
                "--regret needs hard positions, and none are shipped for {} under these rules; make some with --find-hard, and give them as --hard",
                self.game.name()
            )));
        }
        let mut figures = Vec::new();
        if let Some(heuristic) = self.game.endgame_bot {
            figures.extend(self.endgame_regret(heuristic, positions)?);
        }
        if let Some(set) = set {
            figures.extend(self.middle_regret(&set, positions)?);
        }
        Ok(figures)
    }
}
