//! An estimate of a seat's final score: what it has, and what its empire and goods will bring.

use innsight_core::game::Game;

use super::appraisal::{Appraisal, REST_OF_ROUND};
use super::prices::FOUNDATION;
use crate::Settlers;
use crate::rules::{Banked, Card, Good, Goods, Phase, Player, Stand, State, Step, Trade};

/// The share of their price that unspent goods are expected to fetch.
const UNSPENT: f32 = 0.7;
/// The points that a card of a later Lookout is expected to add.
const NEW_CARD: f32 = 1.0;
/// The share of its profit that counts for any card in the hand of a player who may still act.
const PLAYABLE: f32 = 0.2;
/// The share of its profit that counts for the best card that can be paid for.
const NEAR: f32 = 0.6;
/// A guard's worth, as a share of what stands under it.
const SHELTER: f32 = 0.05;

fn most(values: impl Iterator<Item = f32>) -> f32 {
    values.reduce(f32::max).unwrap_or(0.0)
}

impl Settlers {
    pub(crate) fn estimate(&self, state: &State, seat: usize) -> f32 {
        if state.phase == Phase::Over {
            return self.score(state, seat) as f32;
        }
        let prices = Appraisal::new(self, &self.prices, state);
        let player = &state.players[seat];
        let has_produced = match state.phase {
            Phase::Draft(_) => false,
            Phase::Production => {
                self.draft_place(state, 0, seat) <= self.draft_place(state, 0, state.seat())
            }
            _ => true,
        };
        let income = self.numbers.board(player.faction).produces + self.deal_goods(player);
        let mut total = f32::from(player.points) + income.worth(&prices.level.income);
        let lookout = self.numbers.drafts + self.numbers.lookout[0] + self.numbers.lookout[1];
        total += NEW_CARD * f32::from(lookout) * f32::from(prices.left);
        let mut unspent = if has_produced { 0.0 } else { prices.worth(income) };
        for card in self.cards.copies(player.faction, player.empire).chain(self.lent(state, seat)) {
            total += prices.lasting(player, card);
            if !has_produced && card.effect.is_production() {
                unspent += prices.now(player, card);
            }
        }
        for card in self.cards.copies(player.faction, player.guarded) {
            total += SHELTER * prices.lasting(player, card);
        }
        let hand = || self.cards.copies(player.faction, player.hand);
        let unseen = f32::from(player.unseen[0] + player.unseen[1]);
        total += hand().map(|card| prices.held(card)).sum::<f32>();
        total += unseen * UNSPENT * prices.level.stored[Good::Card as usize];
        if prices.left > 0 || !player.passed {
            total += FOUNDATION * UNSPENT * player.foundations.len() as f32;
        }
        let kept = self.kept(player);
        total += UNSPENT * kept.worth(&prices.level.stored);
        total += prices.banked(player);
        if !player.passed {
            unspent += prices.worth(player.goods) - kept.worth(&prices.level.stored);
            unspent += hand().map(|card| PLAYABLE * prices.profit(card)).sum::<f32>();
            // Goods count for more when they come close to paying for a good card.
            let near = |card: &Card| {
                let missing = card.cost.less(player.goods).resources();
                let missing = missing.saturating_sub(player.goods[Good::Gold].into());
                if has_produced { prices.profit(card) / (1 + missing) as f32 } else { 0.0 }
            };
            unspent += NEAR * most(hand().map(near));
            let loans = player.borrowed.iter().map(|loan| (&self.cards[loan.card], loan.uses));
            let loans = loans.filter(|&(card, uses)| uses == 0 && !card.effect.is_production());
            let ready = self.cards.copies(player.faction, self.ready(player));
            let ready = ready.chain(loans.map(|(card, _)| card));
            unspent += ready.map(|card| REST_OF_ROUND * prices.now(player, card)).sum::<f32>();
        }
        total
            + UNSPENT * unspent
            + if seat == state.actor() { prices.under_way(state) } else { 0.0 }
    }
}

impl Appraisal<'_> {
    /// What `player`'s banks score, or their share of a full bank's score while it may be reached.
    fn banked(&self, player: &Player) -> f32 {
        let score = |takes: Banked| {
            let count = player.banked[takes as usize];
            let capacity = self.game.bank_capacity(player, takes);
            let full = self.game.bank_score(player, takes, capacity) as f32;
            let share = full * f32::from(count) / f32::from(capacity.max(1));
            let can_go_on = self.left > 0 || !player.passed;
            let hope = if can_go_on { UNSPENT * share } else { 0.0 };
            hope.max(self.game.bank_score(player, takes, count) as f32)
        };
        if player.banked == [0; 2] { 0.0 } else { Banked::BOTH.into_iter().map(score).sum() }
    }

    /// Goods that are about to come, counted as the estimate counts a supply and points.
    fn soon(&self, goods: Goods) -> f32 {
        UNSPENT * self.worth(goods) + (1.0 - UNSPENT) * f32::from(goods[Good::Point])
    }

    /// The best that the rest of the actor's unfinished action can add.
    fn under_way(&self, state: &State) -> f32 {
        self.rest_of_step(state) + self.rest_of_activation(state)
    }

    /// The deeds that have not begun, and the gain.
    fn rest_of_activation(&self, state: &State) -> f32 {
        let Some(acting) = state.acting else { return 0.0 };
        let user = &self.game.cards[acting.card];
        let Some(activation) = user.activation() else { return 0.0 };
        let actor = &state.players[state.actor()];
        let mut total = self.soon(self.gain(actor, &activation.gain));
        if state.actor() == state.seat() {
            for deed in &activation.deeds[acting.begun.into()..] {
                let best = self.best_deed(state, user, deed, actor.goods);
                total += best.map_or(0.0, |best| self.benefit_soon(best));
            }
        }
        total
    }

    fn benefit_soon(&self, benefit: super::deeds::Benefit) -> f32 {
        benefit.points + self.soon(benefit.get) - self.soon(benefit.pay)
    }

    fn rest_of_step(&self, state: &State) -> f32 {
        let game = self.game;
        let me = state.mover();
        let held = game.candidates(state);
        let candidates = || held.iter(&game.cards).map(|(card, _)| card);
        let deed = game.current_deed(state);
        match state.step {
            Step::GiveUp { card, left } => {
                let (lasting, goods) = self.built(me, &game.cards[card]);
                let cheapest = if me.foundations.is_empty() {
                    -most(candidates().map(|card| -self.loss(me, card)))
                } else {
                    FOUNDATION * UNSPENT
                };
                lasting + self.soon(goods) - cheapest * f32::from(left)
            }
            Step::Guard => SHELTER * most(candidates().map(|card| self.lasting(me, card))),
            Step::Enlist => {
                let cost = f32::from(game.numbers.samurai_workers) * self.price(Good::Worker);
                most(candidates().map(|card| SHELTER * self.lasting(me, card)))
                    + self.next_samurai(me)
                    - UNSPENT * cost
            }
            Step::Raid { target } => {
                let seat = usize::from(target);
                most(held.iter(&game.cards).map(|(card, place)| {
                    let tokens = game.raid_cost(&state.players[seat], card, place);
                    let cost = f32::from(tokens) * self.price(Good::Raze);
                    self.soon(card.raze) - UNSPENT * cost
                        + self.removal(state, seat, (card, place), true)
                }))
            }
            Step::Market { mut open, stake } => {
                let mut purse = me.purse();
                let mut total = -f32::from(stake) * UNSPENT * self.price(Good::Card);
                let gain = |trade: &Trade| self.soon(trade.get) - self.soon(trade.pay);
                for _ in Stand::ALL {
                    let Some((gain, trade)) = game.market.best_trade(open, purse, gain) else {
                        break;
                    };
                    total += gain;
                    purse = trade.applied(purse);
                    open = open.without(trade.stand);
                }
                total
            }
            Step::Option => {
                let choice = |card: &Card| match card.effect.is_production() {
                    true => self.now(me, card),
                    false => UNSPENT * self.best_offer(me, card.effect.offers()),
                };
                game.waiting(state).map(choice).sum()
            }
            Step::Pick | Step::Sift | Step::Keep => UNSPENT * self.price(Good::Pick),
            Step::Pay { left } => -UNSPENT * f32::from(left) * self.price(Good::Food),
            Step::Target => deed
                .and_then(|(user, deed)| self.best_deed(state, user, deed, me.goods))
                .map_or(0.0, |best| self.benefit_soon(best)),
            Step::Select { target } => deed
                .and_then(|(user, deed)| self.best_at(state, user, deed, me.goods, target.into()))
                .map_or(0.0, |best| self.benefit_soon(best)),
            Step::Take { card } => {
                most(game.cards[card].raze.iter().map(|(good, _)| self.soon(Goods::of(1, good))))
            }
            Step::Sell => self.soon(self.after_sale(state.lot, Some(state.price))),
            Step::Bank => {
                self.next_banked(me, Banked::Cards)
                    + most(candidates().map(|card| -self.held(card)))
            }
            Step::Turn | Step::Hire { .. } | Step::Owed(_) | Step::Discard { .. } | Step::Again => {
                0.0
            }
        }
    }
}
