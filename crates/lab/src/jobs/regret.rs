//! Regret, with the exact solver as the oracle: how much score each bot loses in a hard endgame.

use innsight_core::game::{Metric, Move, derive_seed};
use innsight_core::input::Entry;
use innsight_core::{Error, Result};
use innsight_engine::erased::{BotFactory, GameState};
use innsight_engine::search::solver::Work;
use innsight_engine::session::Session;
use itertools::iproduct;
use rayon::prelude::*;

use super::bench::{BUDGETS, Bench};
use crate::stats::{Moments, wilson};
use crate::store::Measurement;

/// The start of the measure's name; the bot's follows.
pub(super) const REGRET: &str = "regret_";
/// The share of games that had a hard position.
pub(super) const HARD_SHARE: &str = "hard_endgame_share";
/// A position is hard if the game's heuristic gives away this much in it. In most endgames any bot
/// finds the best move, so no difference between bots shows there.
pub(super) const MIN_LOSS: f64 = 1.0;

const SEARCHES: [&str; 3] = ["uct", "mcts", "expert"];
/// Moves that the solver may try in one game.
const WORK: u64 = 300_000;
/// Games that are tried for each position wanted, at most.
const MAX_TRIES: u64 = 10;

struct Contender {
    name: String,
    iterations: Option<u64>,
    bot: BotFactory,
}

struct Endgame {
    table: Box<dyn GameState>,
    /// Each move's loss compared with the best.
    losses: Vec<(Move, f64)>,
}

impl Endgame {
    fn loss_of(&self, chosen: Move) -> Option<f64> {
        self.losses.iter().find(|(mv, _)| *mv == chosen).map(|&(_, loss)| loss)
    }
}

impl Bench<'_> {
    /// The earliest hard decision that can be solved, in a game of `heuristic` at `table`.
    fn endgame(&self, table: &dyn GameState, heuristic: &BotFactory, seed: u64) -> Option<Endgame> {
        let mut player = heuristic.player(seed);
        let mut session = Session::new(table.dealt(0, seed));
        session.run(|session, _, _| player.choose(session.state(), self.workers.stop)).ok()?;
        let decisions: Vec<_> = session.history(0).filter(|mv| mv.ply.choice.is_some()).collect();
        // From the end backwards, each solution builds on the one before.
        let mut solver = table.tools().solver(Metric::Score, Work::moves(WORK));
        let mut hard = None;
        for decision in decisions.into_iter().rev() {
            let before = &*decision.before;
            let values = before.legal().into_iter();
            let values =
                values.map(|mv| solver.solve(before, mv).map(|value| (mv, value.score[0])));
            let Ok(values) = values.collect::<Result<Vec<_>, _>>() else { break };
            let best = values.iter().map(|&(_, value)| value).fold(f64::MIN, f64::max);
            let losses = values.into_iter().map(|(mv, value)| (mv, best - value)).collect();
            let endgame = Endgame { table: decision.before, losses };
            if endgame.loss_of(decision.ply.mv)? >= MIN_LOSS {
                hard = Some(endgame);
            }
        }
        hard
    }

    fn contender(
        &self,
        kind: &str,
        iterations: Option<u64>,
        table: &dyn GameState,
    ) -> Result<Contender> {
        let spec = iterations.map_or(kind.into(), |n| format!("{kind}:iterations={n},name={kind}"));
        let spec = self.game.bot(&Entry::typed("bench", "", &spec))?;
        Ok(Contender { bot: self.game.factory(&spec, table)?, name: spec.name, iterations })
    }

    /// The score that each bot gives away in `positions` hard, solved endgames: the heuristic, the
    /// expert, and each search at each budget.
    pub fn regret(&self, positions: u64) -> Result<Vec<Measurement>> {
        let Some(heuristic) = self.game.endgame_bot else {
            let game = self.game.name();
            return Err(Error::input(format!(
                "--regret needs solved endgames, and {game} has none"
            )));
        };
        let table = &*self.game.table_for(self.rules, "solo", 1)?;
        let mut contenders = vec![self.contender(heuristic, None, table)?];
        // A bot that cannot play under these rules is left out.
        contenders.extend(self.contender("expert", None, table));
        for (kind, budget) in iproduct!(SEARCHES, BUDGETS) {
            contenders.extend(self.contender(kind, Some(budget), table));
        }

        let bar = self.monitor.bar(positions, "endgames");
        let mut all: Vec<Vec<f64>> = Vec::new();
        let mut tried = 0;
        while (all.len() as u64) < positions && tried < MAX_TRIES * positions {
            let games = tried..tried + positions - all.len() as u64;
            tried = games.end;
            let found = games.into_par_iter().filter_map(|number| {
                let seed = derive_seed(self.seed, number);
                self.losses(table, &contenders, seed).inspect(|_| bar.inc(1))
            });
            all.extend(self.workers.pool.install(|| found.collect::<Vec<_>>()));
            self.workers.check_stop()?;
        }

        let share = wilson(all.len() as f64 / tried as f64, tried as f64);
        let mut figures = vec![self.figure(HARD_SHARE, None, share)];
        for (i, contender) in contenders.iter().enumerate().filter(|_| !all.is_empty()) {
            let regret = all.iter().map(|losses| losses[i]).collect::<Moments>().interval();
            let measure = format!("{REGRET}{}", contender.name);
            let regret = regret.clamped(0.0, f64::INFINITY);
            figures.push(self.figure(&measure, contender.iterations, regret));
        }
        Ok(figures)
    }

    /// What each of `bots` gives away in the endgame of the first one's game, if that has one.
    fn losses(&self, table: &dyn GameState, bots: &[Contender], seed: u64) -> Option<Vec<f64>> {
        self.workers.check_stop().ok()?;
        let endgame = self.endgame(table, &bots[0].bot, seed)?;
        let chosen =
            bots.iter().map(|c| c.bot.player(seed).choose(&*endgame.table, self.workers.stop));
        chosen.map(|mv| endgame.loss_of(mv.ok()?)).collect()
    }
}
