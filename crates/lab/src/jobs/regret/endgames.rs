//! Regret with the exact solver as the oracle, in solo endgames that the heuristic gets wrong.

use innsight_core::Result;
use innsight_core::game::{Metric, derive_seed};
use innsight_engine::erased::{BotFactory, GameState};
use innsight_engine::search::solver::Work;
use innsight_engine::session::Session;
use rayon::prelude::*;

use super::{HARD_SHARE, MIN_LOSS, Problem, REGRET};
use crate::jobs::bench::Bench;
use crate::stats::wilson;
use crate::store::Measurement;

/// Moves that the solver may try in one game.
const WORK: u64 = 300_000;
/// Games that are tried for each position wanted, at most.
const MAX_TRIES: u64 = 10;

impl Bench<'_> {
    /// The earliest hard decision that can be solved, in a game of `heuristic` at `table`.
    fn endgame(&self, table: &dyn GameState, heuristic: &BotFactory, seed: u64) -> Option<Problem> {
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
            let endgame = Problem { table: decision.before, losses };
            if endgame.loss_of(decision.ply.mv)? >= MIN_LOSS {
                hard = Some(endgame);
            }
        }
        hard
    }

    /// The score that each bot gives away in so many `positions`, from the games of `heuristic`.
    pub(super) fn endgame_regret(
        &self,
        heuristic: &str,
        positions: u64,
    ) -> Result<Vec<Measurement>> {
        let table = &*self.game.table_for(self.rules, "solo", 1)?;
        let heuristic = self.contender(heuristic, None, table)?.bot;
        let contenders = self.contenders(table)?;

        let bar = self.monitor.bar(positions, "endgames");
        let mut all: Vec<Vec<f64>> = Vec::new();
        let mut tried = 0;
        while (all.len() as u64) < positions && tried < MAX_TRIES * positions {
            let games = tried..tried + positions - all.len() as u64;
            tried = games.end;
            let found = games.into_par_iter().filter_map(|number| {
                let seed = derive_seed(self.seed, number);
                self.workers.check_stop().ok()?;
                let endgame = self.endgame(table, &heuristic, seed)?;
                bar.inc(1);
                Some(self.losses(&endgame, &contenders, seed))
            });
            all.extend(self.workers.pool.install(|| found.collect::<Result<Vec<_>>>())?);
            self.workers.check_stop()?;
        }

        let share = wilson(all.len() as f64 / tried as f64, tried as f64);
        Ok([vec![self.figure(HARD_SHARE, None, share)], self.means(REGRET, &contenders, &all)]
            .concat())
    }
}
