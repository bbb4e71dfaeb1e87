//! An estimate of a seat's final score: what it has, and what its empire and goods will bring.

use super::Settlers;
use super::appraisal::{Appraiser, FOUNDATION};
use super::card::{Card, Effect};
use super::goods::Good;
use super::market::STANDS;
use super::pile::Pile;
use super::state::{Phase, Player, State, Step};
use crate::game::Game;

/// The share of their price that unspent goods are expected to fetch.
const UNSPENT: f32 = 0.7;
/// The points that a card of a later Lookout is expected to add.
const NEW_CARD: f32 = 1.0;
/// The share of its profit that counts for the best card that can be paid for.
const NEAR: f32 = 0.6;
/// A guard's worth, as a share of what stands under it.
const SHELTER: f32 = 0.05;

fn most(values: impl Iterator<Item = f32>) -> f32 {
    values.reduce(f32::max).unwrap_or(0.0)
}

impl Settlers {
    pub(super) fn estimate(&self, state: &State, seat: usize) -> f32 {
        if state.phase == Phase::Over {
            return self.score(state, seat) as f32;
        }
        let (prices, player) = (Appraiser::new(self, &self.prices, state), &state.players[seat]);
        let has_produced = match state.phase {
            Phase::Draft(_) => false,
            Phase::Production => {
                self.draft_place(state, 0, seat) <= self.draft_place(state, 0, state.seat())
            }
            _ => true,
        };
        let mut income = self.numbers.board(player.faction).produces;
        for card in self.cards.copies(player.faction, player.deals) {
            income = income + card.deal;
        }
        let mut total = f32::from(player.points) + income.worth(&prices.level.income);
        let lookout = self.numbers.drafts + self.numbers.lookout[0] + self.numbers.lookout[1];
        total += NEW_CARD * f32::from(lookout) * f32::from(prices.left);
        let mut unspent = if has_produced { 0.0 } else { prices.worth(income) };
        for card in self.cards.copies(player.faction, player.empire) {
            total += prices.lasting(player, card);
            if !has_produced && matches!(card.effect, Effect::Produce(_) | Effect::Either(_)) {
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
        if !player.passed {
            unspent += prices.worth(player.goods) - kept.worth(&prices.level.stored);
            unspent += hand().map(|card| 0.2 * prices.profit(card)).sum::<f32>();
            // Goods count for more when they come close to paying for a good card.
            let near = |card: &Card| {
                let missing = card.cost.less(player.goods).resources();
                let missing = missing.saturating_sub(player.goods[Good::Gold].into());
                if has_produced { prices.profit(card) / (1 + missing) as f32 } else { 0.0 }
            };
            unspent += NEAR * most(hand().map(near));
            let ready = self.cards.copies(player.faction, self.ready(player));
            unspent += ready.map(|card| 0.5 * prices.now(player, card)).sum::<f32>();
        }
        total + UNSPENT * unspent + if seat == state.seat() { prices.under_way(state) } else { 0.0 }
    }
}

impl Appraiser<'_> {
    /// The best that the rest of the mover's unfinished action can add.
    fn under_way(&self, state: &State) -> f32 {
        let (game, me) = (self.game, state.mover());
        let (faction, pile) = game.candidates(state);
        let candidates = || game.cards.kinds(faction, pile);
        let soon = |goods: super::goods::Goods| {
            UNSPENT * self.worth(goods) + (1.0 - UNSPENT) * f32::from(goods[Good::Point])
        };
        match state.step {
            Step::GiveUp { card, left } => {
                let (lasting, goods) = self.built(me, &game.cards[card]);
                let cheapest = match me.foundations {
                    Pile::EMPTY => -most(candidates().map(|card| -self.loss(me, card))),
                    _ => FOUNDATION * UNSPENT,
                };
                lasting + soon(goods) - cheapest * f32::from(left)
            }
            Step::Guard => SHELTER * most(candidates().map(|card| self.lasting(me, card))),
            Step::Enlist => {
                let cost = f32::from(game.numbers.samurai_workers) * self.price(Good::Worker);
                most(candidates().map(|card| SHELTER * self.lasting(me, card))) + self.muster(me)
                    - UNSPENT * cost
            }
            Step::Raid { target } => {
                let owner = &state.players[usize::from(target)];
                most(candidates().map(|card| {
                    let cost = f32::from(game.raid_cost(owner, card)) * self.price(Good::Raze);
                    soon(card.raze) - UNSPENT * cost + self.spite * self.harm(owner, card)
                }))
            }
            Step::Market { mut open, stake } => {
                let mut purse = me.purse();
                let mut total = -f32::from(stake) * UNSPENT * self.price(Good::Card);
                for _ in STANDS {
                    let gains =
                        game.market.offers(open, purse).map(|t| (soon(t.get) - soon(t.pay), t));
                    let best = gains.filter(|g| g.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
                    let Some((gain, trade)) = best else { break };
                    (total, purse, open) =
                        (total + gain, trade.applied(purse), open.without(trade.stand));
                }
                total
            }
            Step::Either => {
                game.cards.copies(me.faction, state.either).map(|c| self.now(me, c)).sum()
            }
            Step::Pick => UNSPENT * self.price(Good::Pick),
            Step::Turn | Step::Hire { .. } | Step::Owed(_) => 0.0,
        }
    }

    /// What one more samurai adds to the locations that count them.
    pub(super) fn muster(&self, player: &Player) -> f32 {
        let cards = &self.game.cards;
        let Some(post) = cards.kinds(player.faction, player.posts()).next() else { return 0.0 };
        let mut stronger = *player;
        stronger.guarded.put(post.lane);
        (cards.copies(player.faction, player.empire & Pile::FACTION))
            .map(|card| self.lasting(&stronger, card) - self.lasting(player, card))
            .sum()
    }
}
