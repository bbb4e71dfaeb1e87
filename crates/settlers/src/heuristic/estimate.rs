//! The static evaluation: an estimate of a seat's final score.
//!
//! It is the sum of three parts: what the seat will still have after this round, what it can spend
//! in this round, and what the rest of an unfinished action will bring.

use innsight_core::game::Game;

use super::appraisal::{Appraisal, REST_OF_ROUND};
use super::deeds::Benefit;
use super::prices::FOUNDATION;
use crate::Settlers;
use crate::rules::{BankKind, Card, DeedUse, Good, Goods, Phase, Player, State, TurnStep};

/// The share of their price that goods are expected to fetch while they are still unspent.
const UNSPENT: f32 = 0.7;
/// The points that a card of a later Lookout is expected to add.
const NEW_CARD: f32 = 1.0;
/// The share of its profit that counts for any card in the hand of a player who may still act.
const PLAYABLE: f32 = 0.2;
/// The further share that counts for the best card that can be paid for.
const NEAR: f32 = 0.6;
/// A guard's worth, as a share of what stands under it.
const SHELTER: f32 = 0.05;

fn max_or_zero(values: impl Iterator<Item = f32>) -> f32 {
    values.reduce(f32::max).unwrap_or(0.0)
}

impl Settlers {
    pub(crate) fn estimate(&self, state: &State, seat: usize) -> f32 {
        if state.phase == Phase::Over {
            return self.score(state, seat) as f32;
        }
        let prices = Appraisal::new(self, &self.prices, state);
        let stored = self.kept(&state.players[seat]).worth(&prices.round.stored);
        let lasting = prices.lasting_assets(state, seat, stored);
        let spendable = prices.spendable_assets(state, seat, stored);
        let unfinished = if seat == state.actor() { prices.unfinished_action(state) } else { 0.0 };
        lasting + UNSPENT * spendable + unfinished
    }
}

impl Appraisal<'_> {
    /// The points so far, and all that outlasts this round. The goods that do are worth `stored`.
    fn lasting_assets(&self, state: &State, seat: usize, stored: f32) -> f32 {
        let Settlers { cards, numbers, .. } = self.game;
        let player = &state.players[seat];
        let income = self.game.base_income(player).worth(&self.round.income);
        let lookout_cards = numbers.drafts + numbers.lookout.iter().sum::<u8>();
        let mut total = player.points as f32 + income;
        total += NEW_CARD * f32::from(lookout_cards) * f32::from(self.rounds_left);
        for card in self.owned(state, seat) {
            total += self.lasting(player, card);
        }
        for card in cards.copies(player.faction, player.guarded) {
            total += SHELTER * self.lasting(player, card);
        }
        total += cards.copies(player.faction, player.hand).map(|card| self.held(card)).sum::<f32>();
        let hidden_cards = f32::from(player.unseen.iter().sum::<u8>());
        total += hidden_cards * UNSPENT * self.round.stored[Good::Card as usize];
        if self.will_act(player) {
            total += FOUNDATION * UNSPENT * player.foundations.len() as f32;
        }
        total += UNSPENT * stored;
        total + BankKind::BOTH.into_iter().map(|takes| self.banked(player, takes)).sum::<f32>()
    }

    /// The full price of what can be used only in this round: the Production if it is still to
    /// come, the goods beyond those worth `stored`, the hand and the action locations.
    fn spendable_assets(&self, state: &State, seat: usize, stored: f32) -> f32 {
        let game = self.game;
        let player = &state.players[seat];
        let has_produced = !game.is_yet_to_produce(state, seat);
        let mut total = 0.0;
        if !has_produced {
            total += self.worth(game.base_income(player));
            for card in self.owned(state, seat).filter(|card| card.effect.is_production()) {
                total += self.now(player, card);
            }
        }
        if player.passed {
            return total;
        }
        total += self.worth(player.goods) - stored;
        let hand = game.cards.copies(player.faction, player.hand);
        total += hand.map(|card| PLAYABLE * self.profit(card)).sum::<f32>();
        if has_produced {
            let hand = game.cards.kinds(player.faction, player.hand);
            total += NEAR * max_or_zero(hand.map(|card| self.profit_in_reach(player, card)));
        }
        let borrowed = game.unused_loans(player).filter(|card| !card.effect.is_production());
        let ready = game.cards.copies(player.faction, game.ready(player)).chain(borrowed);
        total + ready.map(|card| REST_OF_ROUND * self.now(player, card)).sum::<f32>()
    }

    /// The locations that score for `seat`: its empire, and those that rivals have borrowed.
    fn owned(&self, state: &State, seat: usize) -> impl Iterator<Item = &Card> {
        let player = &state.players[seat];
        self.game.cards.copies(player.faction, player.empire).chain(self.game.lent(state, seat))
    }

    /// Whether `player` has a turn left, in this round or a later one.
    fn will_act(&self, player: &Player) -> bool {
        self.rounds_left > 0 || !player.passed
    }

    /// A card's profit, discounted for each resource that `player` lacks for it.
    fn profit_in_reach(&self, player: &Player, card: &Card) -> f32 {
        let missing = card.cost.less(player.goods).resources();
        let missing = missing.saturating_sub(player.goods[Good::Gold].into());
        self.profit(card) / (1 + missing) as f32
    }

    /// What `player`'s banks score, or their share of a full bank's score while it may be reached.
    fn banked(&self, player: &Player, takes: BankKind) -> f32 {
        let count = player.banked[takes as usize];
        if count == 0 {
            return 0.0;
        }
        let score = self.game.bank_score(player, takes, count) as f32;
        let capacity = self.game.bank_capacity(player, takes);
        let full_score = self.game.bank_score(player, takes, capacity) as f32;
        let share = full_score * f32::from(count) / f32::from(capacity.max(1));
        if self.will_act(player) { score.max(UNSPENT * share) } else { score }
    }

    /// What `goods` will add to the estimate once they arrive: points count in full.
    fn incoming(&self, goods: Goods) -> f32 {
        UNSPENT * self.worth(goods) + (1.0 - UNSPENT) * f32::from(goods[Good::Point])
    }

    /// The same for what a deed brings, if it has a target.
    fn incoming_benefit(&self, benefit: Option<Benefit>) -> f32 {
        benefit.map_or(0.0, |b| b.points + self.incoming(b.get) - self.incoming(b.pay))
    }

    /// The most that the rest of the actor's action can add. Without it, a one-ply search would
    /// see only the cost of an action that takes several moves.
    fn unfinished_action(&self, state: &State) -> f32 {
        self.rest_of_step(state) + self.rest_of_activation(state)
    }

    /// The gain of the action location under way, and its deeds that have not begun.
    fn rest_of_activation(&self, state: &State) -> f32 {
        let Some(acting) = state.acting else { return 0.0 };
        let user = &self.game.cards[acting.card];
        let Some(activation) = user.activation() else { return 0.0 };
        let actor = &state.players[state.actor()];
        let mut total = self.incoming(self.gain(actor, &activation.gain));
        if state.actor() == state.seat() {
            for deed in &activation.deeds[acting.begun.into()..] {
                let best = self.best_deed(state, DeedUse { user, deed, goods: actor.goods });
                total += self.incoming_benefit(best);
            }
        }
        total
    }

    /// What the best choice at the current step adds.
    fn rest_of_step(&self, state: &State) -> f32 {
        let game = self.game;
        let me = state.mover();
        let candidates = game.candidates(state);
        let cards = candidates.iter(&game.cards).map(|(card, _)| card);
        match state.step {
            TurnStep::GiveUp { card, left } => {
                let building = self.built(me, &game.cards[card]);
                let site = if me.foundations.is_empty() {
                    cards.map(|card| self.loss(me, card)).reduce(f32::min).unwrap_or(0.0)
                } else {
                    FOUNDATION * UNSPENT
                };
                building.points + self.incoming(building.get) - site * f32::from(left)
            }
            TurnStep::Guard => SHELTER * max_or_zero(cards.map(|card| self.lasting(me, card))),
            TurnStep::Samurai => {
                let shelter = SHELTER * max_or_zero(cards.map(|card| self.lasting(me, card)));
                let cost = f32::from(game.numbers.samurai_workers) * self.price(Good::Worker);
                shelter + self.next_samurai(me) - UNSPENT * cost
            }
            TurnStep::Raid { .. } => {
                max_or_zero(candidates.at(&game.cards, state.target()).map(|at| {
                    let cost = f32::from(game.raid_cost(state, at)) * self.price(Good::Raze);
                    self.incoming(at.card.raze) - UNSPENT * cost + self.removal(state, at, true)
                }))
            }
            TurnStep::Market { open, stake } => {
                let staked = f32::from(stake) * UNSPENT * self.price(Good::Card);
                let gains = self.greedy_trades(open, me.purse(), |goods| self.incoming(goods));
                gains.fold(-staked, |total, gain| total + gain)
            }
            TurnStep::Option => game.waiting(state).map(|card| self.best_option(me, card)).sum(),
            TurnStep::Pick | TurnStep::Sift | TurnStep::Keep => UNSPENT * self.price(Good::Pick),
            TurnStep::Pay { left } => -UNSPENT * f32::from(left) * self.price(Good::Food),
            TurnStep::Target => {
                let best = game.current_deed(state).and_then(|using| self.best_deed(state, using));
                self.incoming_benefit(best)
            }
            TurnStep::Select { target } => {
                self.incoming_benefit(self.aimed_at(state, target.into()))
            }
            TurnStep::Take { card } => {
                let goods = game.cards[card].raze.sorts();
                max_or_zero(goods.map(|good| self.incoming(Goods::of(1, good))))
            }
            TurnStep::Sell => self.incoming(self.after_sale(state.lot, Some(state.price))),
            TurnStep::Bank => {
                self.next_banked(me, BankKind::Cards) + max_or_zero(cards.map(|c| -self.held(c)))
            }
            _ => 0.0,
        }
    }

    /// What a location that waits for a choice will give.
    fn best_option(&self, player: &Player, card: &Card) -> f32 {
        if card.effect.is_production() {
            return self.now(player, card);
        }
        UNSPENT * self.best_offer(player, card.effect.offers())
    }
}
