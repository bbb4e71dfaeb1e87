//! When the `economy` bot visits the Marketplace. It works visits out exactly.

use innsight_core::game::{Game, Move, Rng};
use innsight_engine::bots::Word;
use serde::{Deserialize, Serialize};

use super::appraisal::Appraisal;
use super::plan::Plan;
use crate::Settlers;
use crate::rules::{Action, Goods, Stands, State, TurnStep};

/// When to visit the Marketplace.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum MarketPolicy {
    /// Plays exactly as if there were no market.
    Never,
    /// In every round that allows it, at the latest just before the chance would go.
    Always,
    /// As `Never` until the last round, and then as `Pays`.
    LastRound,
    /// When the best visit beats the other uses of its worker and goods.
    Pays,
}

impl Word for MarketPolicy {}

impl MarketPolicy {
    /// Corrects the playouts' `ratings` of the moves that bear on a visit.
    pub(super) fn amend(
        self,
        prices: Appraisal,
        state: &State,
        moves: &[Move],
        ratings: &mut [f32],
    ) {
        let game = prices.game;
        if let TurnStep::Market { open, stake: 0 } = state.step {
            let plan = Plan::new(prices, state);
            for (&mv, rating) in moves.iter().zip(ratings) {
                if let Action::Trade(trade) = mv.into() {
                    let trade = &game.market.trades[usize::from(trade)];
                    let purse = trade.applied(state.mover().purse());
                    let further = best_visit(&plan, state, open - trade.stand, purse);
                    *rating = rating.max(further);
                }
            }
        } else if let Some(visit) = moves.iter().position(|&mv| mv == Action::Visit.into()) {
            ratings[visit] = f32::NEG_INFINITY;
            if self.visits_now(prices, state, moves, ratings) {
                ratings[visit] = f32::INFINITY;
            }
        } else if matches!(state.step, TurnStep::Hire { .. } | TurnStep::Again)
            && game.can_visit(state.mover(), state)
            && !game.market.abstains[state.seat()]
            && self.visits_now(prices, state, moves, ratings)
            && let Some(done) = moves.iter().position(|&mv| mv == Action::Done.into())
        {
            // The remaining workers stay home, so that one of them can visit next turn.
            ratings[done] = f32::INFINITY;
        }
    }

    fn visits_now(self, prices: Appraisal, state: &State, moves: &[Move], ratings: &[f32]) -> bool {
        let game = prices.game;
        if self == Self::Never || self == Self::LastRound && prices.rounds_left > 0 {
            return false;
        }
        // A visit loses nothing by waiting, until workers are sent away or the chance would go.
        let best = ratings.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let mut others = moves.iter().zip(ratings).filter(|&(_, &r)| r == best).map(|(&mv, _)| mv);
        let is_last_chance = others.clone().any(|mv| ends_chance(game, state, mv));
        if is_last_chance && self == Self::Always {
            return true;
        }
        if !is_last_chance && !others.any(|mv| matches!(mv.into(), Action::Hire(_))) {
            return false;
        }
        let purse = state.mover().purse().less(game.market.entry);
        best_visit(&Plan::new(prices, state), state, state.stands, purse) > best.max(0.0)
    }
}

/// What the best run of one or more trades from `purse` adds to the outlook.
fn best_visit(plan: &Plan<'_>, state: &State, open: Stands, purse: Goods) -> f32 {
    let routes = plan.prices.game.market.routes(open, purse);
    let outlooks = routes.iter().map(|route| plan.with_purse(state.mover(), route.purse));
    outlooks.fold(f32::NEG_INFINITY, f32::max) - plan.outlook(plan.budget)
}

/// Whether the action that starts with `mv` may leave the mover unable to visit.
fn ends_chance(game: &Settlers, state: &State, mv: Move) -> bool {
    if mv == Action::Pass.into() || state.mover().actions + 1 >= game.numbers.action_limit {
        return true;
    }
    // Any determinisation will do: only goods and the size of the hand are read.
    let mut full = *state;
    let mut rng = Rng::new(0);
    game.determinise(&mut full, state.seat(), &mut rng);
    may_bar_visit(game, full, mv, PAYING_STEPS, &mut rng)
}

/// How many of an action's later steps are searched for a payment that ends the chance.
const PAYING_STEPS: u8 = 2;

fn may_bar_visit(game: &Settlers, mut state: State, mv: Move, steps: u8, rng: &mut Rng) -> bool {
    let seat = state.seat();
    game.step(&mut state, mv, rng);
    let is_still_paying = matches!(
        state.step,
        TurnStep::Samurai
            | TurnStep::Raid { .. }
            | TurnStep::Pay { .. }
            | TurnStep::Target
            | TurnStep::Select { .. }
    );
    if is_still_paying && steps > 0 {
        let moves = game.legal(&state);
        return moves.iter().any(|&mv| may_bar_visit(game, state, mv, steps - 1, rng));
    }
    !game.can_visit(&state.players[seat], &state)
}
