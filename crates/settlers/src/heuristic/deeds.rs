//! What using an action location brings, with its deeds aimed at their best targets.

use super::appraisal::{Appraisal, REST_OF_ROUND, best_by};
use super::plan::PATIENCE;
use super::prices::{FOUNDATION, SPARE_CARD};
use crate::rules::{
    Activation, Card, CardAt, Deed, DeedUse, Effect, Good, Goods, Pile, State, Verb, When, Zone,
};

/// The share of its profit that a card loses with its chance to be built this round.
const UNBUILT: f32 = 0.1;

/// What a move changes for the mover.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Benefit {
    pub(super) pay: Goods,
    pub(super) get: Goods,
    /// The lane of the card that it takes from the hand, if any.
    pub(super) card: Pile,
    /// Everything else that it brings, in points.
    pub(super) points: f32,
}

impl Benefit {
    /// A benefit that involves no goods or cards.
    #[inline]
    pub(super) fn points(points: f32) -> Self {
        Self { points, ..Self::default() }
    }

    fn add(&mut self, other: Self) {
        self.pay += other.pay;
        self.get += other.get;
        self.points += other.points;
        if self.card.is_empty() {
            self.card = other.card;
        }
    }
}

impl Appraisal<'_> {
    /// A benefit in points, with goods at their usual price.
    pub(super) fn net(&self, benefit: &Benefit) -> f32 {
        benefit.points + self.worth(benefit.get) - self.worth(benefit.pay)
    }

    /// One use of `card` by the mover, unless a deed has no target.
    #[inline]
    pub(super) fn activation(&self, state: &State, card: &Card) -> Option<Benefit> {
        let activation = card.activation()?;
        let mut benefit = self.exchange_of(state, activation);
        for deed in activation.deeds.iter() {
            let goods = state.mover().goods.after(benefit.pay);
            benefit.add(self.best_deed(state, DeedUse { user: card, deed, goods })?);
        }
        Some(benefit)
    }

    /// The cost and the gain of an activation, without its deeds.
    #[inline]
    fn exchange_of(&self, state: &State, activation: &Activation) -> Benefit {
        let me = state.mover();
        let mut pay = activation.cost;
        for _ in 0..activation.resources {
            let left = me.goods.less(pay);
            let commonest = Good::RESOURCES.into_iter().max_by_key(|&good| left[good]);
            pay += Goods::of(1, commonest.unwrap_or(Good::Food));
        }
        let mut get = self.gain(me, &activation.gain);
        if get[Good::Loot] > 0 && !self.game.can_loot(state) {
            get[Good::Loot] = 0;
        }
        Benefit { pay, get, ..Benefit::default() }
    }

    /// A deed with its best target.
    pub(super) fn best_deed(&self, state: &State, using: DeedUse) -> Option<Benefit> {
        if using.deed.verb == Verb::Sift {
            let get = Goods::of(1, Good::Pick);
            return self.game.can_draw_any(state).then_some(Benefit { get, ..Benefit::default() });
        }
        let seats = self.game.rivals(state).map(|(_, seat)| seat).chain([state.seat()]);
        best_by(seats.filter_map(|seat| self.best_at(state, using, seat)), |b| self.net(b))
    }

    /// The same, among the cards of one seat.
    fn best_at(&self, state: &State, using: DeedUse, seat: usize) -> Option<Benefit> {
        if seat != state.seat() && using.deed.rival?.zone == Zone::Hand {
            let points = self.spite * SPARE_CARD * self.price(Good::Wood);
            return (state.players[seat].hand_size() > 0).then_some(Benefit::points(points));
        }
        let targets = self.game.deed_targets(state, using, seat);
        let benefits =
            targets.at(&self.game.cards, seat).map(|at| self.deed(state, using.deed, at));
        best_by(benefits, |benefit| self.net(benefit))
    }

    /// The deed under way, with its best target among the cards of `seat`.
    pub(super) fn aimed_at(&self, state: &State, seat: usize) -> Option<Benefit> {
        self.best_at(state, self.game.current_deed(state)?, seat)
    }

    /// A deed aimed at one card.
    pub(super) fn deed(&self, state: &State, deed: &Deed, target: CardAt) -> Benefit {
        let CardAt { card, seat, .. } = target;
        let game = self.game;
        let me = state.mover();
        let holder = &state.players[seat];
        let is_own = seat == state.seat();
        let zone = deed.zone(is_own).unwrap_or(Zone::Empire);
        let verb = game.verb_for(deed, is_own, card);
        let is_razed = matches!(verb, Verb::Raze | Verb::Raid);
        let mut benefit = Benefit::default();
        if is_razed || matches!(verb, Verb::Discard | Verb::Flatten | Verb::Build | Verb::Steal) {
            benefit.points = match zone {
                Zone::Hand => -PATIENCE * self.held(card) - UNBUILT * self.profit(card),
                Zone::Deals if is_own => -self.income(card),
                Zone::Deals => self.spite * self.income(card),
                Zone::Empire => self.removal(state, target, is_razed),
            };
        }
        if zone == Zone::Hand {
            benefit.card = card.lane;
        }
        if deed.collects || verb == Verb::Collect {
            benefit.get = card.deal;
        }
        match verb {
            Verb::Raze | Verb::Raid => {
                benefit.get += self.after_sale(card.raze, deed.sells_at);
                benefit.get += game.feature_gain(me, |when| when == When::Raze);
                let tokens = match zone {
                    _ if verb == Verb::Raze => 0,
                    Zone::Hand => game.numbers.raze_hand,
                    _ => game.raid_cost(state, target),
                };
                benefit.pay = Goods::of(tokens, Good::Raze);
                if is_own && zone == Zone::Empire {
                    benefit.get += game.numbers.owner_gets[card.deck() as usize];
                }
            }
            Verb::Flatten => benefit.points += FOUNDATION,
            Verb::Build => {
                benefit.add(Benefit { pay: card.cost.only(&Good::SPENT), ..self.built(me, card) })
            }
            Verb::Steal => benefit.points += self.income(card),
            Verb::Share => {
                benefit.get = card.deal + game.feature_gain(me, |when| when == When::Deal);
                benefit.points = self.income(card);
            }
            Verb::Copy => {
                let best = best_by(card.raze.sorts(), |&good| self.price(good));
                benefit.get = best.map_or(Goods::NONE, |good| Goods::of(1, good));
            }
            Verb::Refresh => benefit = self.extra_use(state, card),
            Verb::Block => benefit.points = self.denial(state, seat, card),
            Verb::Borrow => {
                let is_spent = card.uses() > 0 && !game.ready(holder).has(card.lane);
                if !is_spent {
                    benefit = self.extra_use(state, card);
                    benefit.points += self.denial(state, seat, card);
                }
            }
            Verb::Discard | Verb::Collect | Verb::Sift => {}
        }
        benefit
    }

    /// `lot`, with each good sold that fetches more than its usual price.
    pub(super) fn after_sale(&self, lot: Goods, price: Option<u8>) -> Goods {
        let Some(price) = price else { return lot };
        let bundles = lot.iter().map(|(good, count)| match self.price(good) < f32::from(price) {
            true => Goods::of(count.saturating_mul(price), Good::Point),
            false => Goods::of(count, good),
        });
        bundles.sum()
    }

    /// What the mover makes of a location for the rest of the round.
    fn extra_use(&self, state: &State, card: &Card) -> Benefit {
        let me = state.mover();
        let points = match &card.effect {
            Effect::Action(activation) if activation.is_exchange() => {
                let once = self.exchange_of(state, activation);
                if me.goods.affords(once.pay) && self.net(&once) > 0.0 {
                    return once;
                }
                0.0
            }
            Effect::Action(activation) if !me.goods.affords(activation.cost) => 0.0,
            Effect::Action(_) | Effect::Trigger(_) => REST_OF_ROUND * self.now(me, card),
            _ => 0.0,
        };
        Benefit::points(points)
    }

    /// What it is worth to keep the rival in `seat` from a location for the rest of the round.
    fn denial(&self, state: &State, seat: usize, card: &Card) -> f32 {
        let rival = &state.players[seat];
        let lost = match &card.effect {
            Effect::Action(activation) if !rival.goods.affords(activation.cost) => 0.0,
            Effect::Action(activation) if activation.is_exchange() => {
                let profit =
                    self.worth(self.gain(rival, &activation.gain)) - self.worth(activation.cost);
                profit.max(0.0) * f32::from(card.uses())
            }
            Effect::Action(_) => self.now(rival, card),
            Effect::Trigger(_) => REST_OF_ROUND * self.now(rival, card),
            _ => 0.0,
        };
        self.spite * lost
    }
}
