//! The `economy` bot's judgement: the playouts' ratings, with visits worked out exactly.

use super::Settlers;
use super::appraisal::{Appraiser, Prices, Weights};
use super::choice::Choice;
use super::goods::Goods;
use super::market::Stands;
use super::plan::Plan;
use super::state::{State, Step};
use crate::game::{Game, Move, Rng};

/// When to visit the Marketplace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarketPolicy {
    /// Plays exactly as if there were no market.
    Never,
    /// In every round that allows it, at the latest just before the chance would go.
    Always,
    /// As `Never` until the last round, and then as `Pays`.
    LastRound,
    /// When the best visit beats the other uses of its worker and goods.
    Pays,
}

impl MarketPolicy {
    pub(crate) const ALL: [Self; 4] = [Self::Never, Self::Always, Self::LastRound, Self::Pays];
    pub(crate) const NAMES: [&str; 4] = ["never", "always", "last-round", "pays"];
}

/// Rates moves under its own weights and market policy.
#[derive(Debug, Clone)]
pub(crate) struct Steward {
    prices: std::sync::Arc<Prices>,
    market: MarketPolicy,
}

impl Steward {
    pub(crate) fn new(game: &Settlers, weights: Weights, market: MarketPolicy) -> Self {
        Self { prices: Prices::new(&game.numbers, &game.cards, weights).into(), market }
    }

    /// A rating for each of the legal `moves`. The state may be concealed from the seat to move.
    pub(crate) fn rate(&self, game: &Settlers, state: &State, moves: &[Move]) -> Vec<f32> {
        let prices = Appraiser::new(game, &self.prices, state);
        let mut ratings = vec![0.0; moves.len()];
        prices.rate(state, moves, &mut ratings);
        if let Step::Market { open, stake: 0 } = state.step {
            let plan = Plan::new(prices, state);
            for (&mv, rating) in moves.iter().zip(&mut ratings) {
                if let Choice::Trade(trade) = mv.into() {
                    let trade = &game.market.trades[usize::from(trade)];
                    let purse = trade.applied(state.mover().purse());
                    let further = best_visit(&plan, state, open.without(trade.stand), purse);
                    *rating = rating.max(further);
                }
            }
        } else if let Some(visit) = moves.iter().position(|&mv| mv == Choice::Visit.into()) {
            ratings[visit] = f32::NEG_INFINITY;
            if self.visits_now(prices, state, moves, &ratings) {
                ratings[visit] = f32::INFINITY;
            }
        } else if matches!(state.step, Step::Hire { .. })
            && game.can_visit(state.mover(), state)
            && !game.market.abstains[state.seat()]
            && self.visits_now(prices, state, moves, &ratings)
            && let Some(done) = moves.iter().position(|&mv| mv == Choice::Done.into())
        {
            // The remaining workers stay home, so that one of them can visit next turn.
            ratings[done] = f32::INFINITY;
        }
        ratings
    }

    fn visits_now(
        &self,
        prices: Appraiser<'_>,
        state: &State,
        moves: &[Move],
        ratings: &[f32],
    ) -> bool {
        let game = prices.game;
        if self.market == MarketPolicy::Never
            || self.market == MarketPolicy::LastRound && prices.left > 0
        {
            return false;
        }
        // A visit loses nothing by waiting, until workers are sent away or the chance would go.
        let best = ratings.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let rivals = || moves.iter().zip(ratings).filter(|&(_, &r)| r == best).map(|(&mv, _)| mv);
        let is_last_chance = rivals().any(|mv| ends_chance(game, state, mv));
        if is_last_chance && self.market == MarketPolicy::Always {
            return true;
        }
        if !is_last_chance && !rivals().any(|mv| matches!(mv.into(), Choice::Hire(_))) {
            return false;
        }
        let purse = state.mover().purse().less(game.market.entry);
        best_visit(&Plan::new(prices, state), state, state.stands, purse) > best.max(0.0)
    }
}

/// What the best run of one or more trades from `purse` adds to the outlook.
fn best_visit(plan: &Plan<'_>, state: &State, open: Stands, purse: Goods) -> f32 {
    let outcomes = plan.prices.game.market.outcomes(open, purse);
    let outlooks = outcomes.iter().map(|outcome| plan.with_purse(state.mover(), outcome.purse));
    outlooks.fold(f32::NEG_INFINITY, f32::max) - plan.outlook(plan.means)
}

/// Whether the action that starts with `mv` may leave the mover unable to visit.
fn ends_chance(game: &Settlers, state: &State, mv: Move) -> bool {
    let (mut next, mut rng) = (*state, Rng::new(0));
    if mv == Choice::Pass.into() || state.mover().actions + 1 >= game.numbers.action_limit {
        return true;
    }
    // Which cards are imagined does not matter: only goods and the size of the hand are read.
    game.deal_hidden(&mut next, &mut rng);
    game.step(&mut next, mv, &mut rng);
    if matches!(next.step, Step::Enlist | Step::Raid { .. }) {
        return game.legal(&next).into_iter().any(|mv| {
            let mut after = next;
            game.step(&mut after, mv, &mut rng);
            !game.can_visit(&after.players[state.seat()], state)
        });
    }
    !game.can_visit(&next.players[state.seat()], state)
}
