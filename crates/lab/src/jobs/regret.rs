//! Uses the exact solver as an oracle: how much does each bot give away in a hard endgame?

use innsight_core::game::{Metric, Move, derive_seed};
use innsight_core::input::Entry;
use innsight_core::{Error, Result};
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::{BotFactory, GameState};
use innsight_engine::search::solver::Work;
use innsight_engine::session::Session;
use rayon::prelude::*;

use super::bench::Bench;
use crate::stats::{Moments, wilson};
use crate::store::Measurement;

/// The start of the measure's name; the bot's follows.
pub(super) const REGRET: &str = "regret_";
/// The share of games that had a hard position.
pub(super) const HARD_SHARE: &str = "hard_endgame_share";
/// A position is hard if the game's heuristic gives away this much in it. In most endgames any bot
/// finds the best move, so those tell no bots apart.
pub(super) const MIN_LOSS: f64 = 1.0;

const BUDGETS: [u64; 3] = [10, 100, 1_000];
const SEARCHES: [&str; 3] = ["uct", "mcts", "expert"];
/// Moves that the solver may try in one game.
const WORK: u64 = 300_000;
/// Games that are tried for each position wanted, at most.
const MAX_TRIES: u64 = 10;

struct Endgame {
    table: Box<dyn GameState>,
    /// Each move's loss against the best.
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
            let values =
                decision.before.legal().into_iter().map(|mv| {
                    solver.solve(&*decision.before, mv).map(|value| (mv, value.score[0]))
                });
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

    fn contender(&self, spec: &str, table: &dyn GameState) -> Result<(BotSpec, BotFactory)> {
        let bot = self.game.bot(&Entry::typed("bench", "", spec))?;
        let factory = self.game.factory(&bot, table)?;
        Ok((bot, factory))
    }

    /// The score that each bot gives away in `positions` hard, solved endgames: the heuristic, the
    /// expert, and each search at each budget.
    pub fn regret(&self, positions: u64) -> Result<Vec<Measurement>> {
        let heuristic = self.game.endgame_bot.ok_or_else(|| {
            Error::input(format!(
                "--regret needs solved endgames, and {} has none",
                self.game.name()
            ))
        })?;
        let table = &*self.game.table_for(self.rules, "solo", 1)?;
        let mut contenders = vec![(self.contender(heuristic, table)?, None)];
        contenders.extend(self.contender("expert", table).map(|bot| (bot, None)));
        for name in SEARCHES {
            for budget in BUDGETS {
                let bot = self.contender(&format!("{name}:iterations={budget},name={name}"), table);
                contenders.extend(bot.map(|bot| (bot, Some(budget))));
            }
        }
        let bots: Vec<&BotFactory> = contenders.iter().map(|((_, bot), _)| bot).collect();

        let bar = self.monitor.bar(positions, "endgames");
        let mut all: Vec<Vec<f64>> = Vec::new();
        let mut tried = 0;
        while (all.len() as u64) < positions && tried < MAX_TRIES * positions {
            let games = tried..tried + positions - all.len() as u64;
            tried = games.end;
            let found = games.into_par_iter().filter_map(|number| {
                self.losses(table, &bots, derive_seed(self.seed, number)).inspect(|_| bar.inc(1))
            });
            all.extend(self.workers.pool.install(|| found.collect::<Vec<_>>()));
            self.workers.check_stop()?;
        }

        let share = wilson(all.len() as f64 / tried as f64, tried as f64);
        let mut figures = vec![self.figure(HARD_SHARE, None, share)];
        for (i, ((spec, _), budget)) in contenders.iter().enumerate().filter(|_| !all.is_empty()) {
            let regret = all.iter().map(|losses| losses[i]).collect::<Moments>().interval();
            let measure = format!("{REGRET}{}", spec.name);
            figures.push(self.figure(&measure, *budget, regret.clamped(0.0, f64::INFINITY)));
        }
        Ok(figures)
    }

    /// What each of `bots` gives away in the endgame of the first one's game, if that has one.
    fn losses(&self, table: &dyn GameState, bots: &[&BotFactory], seed: u64) -> Option<Vec<f64>> {
        self.workers.check_stop().ok()?;
        let endgame = self.endgame(table, bots[0], seed)?;
        let chosen =
            bots.iter().map(|bot| bot.player(seed).choose(&*endgame.table, self.workers.stop));
        chosen.map(|mv| endgame.loss_of(mv.ok()?)).collect()
    }
}
