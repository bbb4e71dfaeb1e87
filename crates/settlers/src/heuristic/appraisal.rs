//! What locations and cards are worth to one player, in one round.

use super::deeds::Benefit;
use super::prices::{CardWorth, FOUNDATION, Prices, RoundPrices, Yield};
use crate::Settlers;
use crate::rules::{
    BankKind, Card, CardAt, Deck, Effect, Gain, Good, Goods, Offer, Pile, Place, Player, Stands,
    State,
};

/// The share of a round's yield that is still to come from a location in the Action phase.
pub(super) const REST_OF_ROUND: f32 = 0.5;
/// The share of their price that a razed location's owner makes of the goods given for it.
const COMPENSATION: f32 = 0.5;
/// The share of a full bank's score that counts for each place filled before the last round.
const BANK_HOPE: f32 = 0.8;

/// The item with the highest `value`, and the last of those that tie.
#[inline]
pub(crate) fn best_by<T>(items: impl Iterator<Item = T>, value: impl Fn(&T) -> f32) -> Option<T> {
    let valued = items.map(|item| (value(&item), item));
    valued.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// Values goods, cards and locations in points, at the prices of one round.
#[derive(Clone, Copy)]
pub(crate) struct Appraisal<'a> {
    pub(super) game: &'a Settlers,
    pub(super) round: &'a RoundPrices,
    /// The worth of a point that one rival loses.
    pub(super) spite: f32,
    /// Rounds after this one.
    pub(crate) rounds_left: u8,
}

impl<'a> Appraisal<'a> {
    #[inline]
    pub(crate) fn new(game: &'a Settlers, prices: &'a Prices, state: &State) -> Self {
        let rounds_left = game.numbers.rounds.saturating_sub(state.round);
        let spite = prices.weights.spite / (game.seats - 1) as f32;
        Self { game, round: &prices.rounds[usize::from(rounds_left)], spite, rounds_left }
    }

    #[inline]
    pub(super) fn price(&self, good: Good) -> f32 {
        self.round.goods[good as usize]
    }

    #[inline]
    pub(super) fn worth(&self, goods: Goods) -> f32 {
        goods.worth(&self.round.goods)
    }

    /// What a deal of `card` brings after this round.
    #[inline]
    pub(super) fn income(&self, card: &Card) -> f32 {
        card.deal.worth(&self.round.income)
    }

    #[inline]
    fn card(&self, card: &Card) -> &CardWorth {
        &self.round.cards[card.kind.index()]
    }

    #[inline]
    fn expected(&self, player: &Player, Yield { fixed, each, scaled }: Yield) -> f32 {
        let count = scaled.map_or(0, |scaled| self.game.scaled_count(player, scaled));
        (fixed + each * f32::from(count)).max(0.0)
    }

    /// What a location yields in the whole of this round.
    #[inline]
    pub(super) fn now(&self, player: &Player, card: &Card) -> f32 {
        self.expected(player, self.card(card).now)
    }

    /// A location's points at the end, and what it yields after this round.
    #[inline]
    pub(super) fn lasting(&self, player: &Player, card: &Card) -> f32 {
        f32::from(self.game.numbers.location_points[card.deck() as usize])
            + self.expected(player, self.card(card).later)
    }

    /// What `player` loses with one copy of an own location.
    #[inline]
    pub(super) fn loss(&self, player: &Player, card: &Card) -> f32 {
        let (is_active, banked) = match &card.effect {
            Effect::Action(_) => (!player.used[0].has(card.lane), 0),
            Effect::Trigger(_) => (true, 0),
            Effect::Bank(bank) => (true, bank.score(player.banked[bank.takes as usize])),
            _ => (false, 0),
        };
        let rest_of_round = if is_active { REST_OF_ROUND * self.now(player, card) } else { 0.0 };
        self.lasting(player, card) + (rest_of_round + f32::from(banked))
    }

    /// One gain of `player`, with what it sets off.
    #[inline]
    pub(super) fn gain(&self, player: &Player, gain: &Gain) -> Goods {
        self.game.boosted(player, self.game.amount(player, gain))
    }

    /// What the best of `offers` brings `player`, who may decline one with a price.
    pub(super) fn best_offer(&self, player: &Player, offers: &[Offer]) -> f32 {
        let profit = |o: &Offer| self.worth(self.gain(player, &o.gain)) - self.worth(o.price);
        offers.iter().map(profit).fold(0.0, f32::max)
    }

    /// What `card` adds once it is paid for: its lasting worth, and the goods that come at once.
    #[inline]
    pub(super) fn built(&self, player: &Player, card: &Card) -> Benefit {
        let mut owner = *player;
        owner.empire.put(card.lane);
        let mut lasting = self.lasting(&owner, card);
        for trigger in self.game.triggers(&owner) {
            if trigger.automatic_gain().is_none() && trigger.when.is_building(card) {
                lasting += self.best_offer(&owner, &trigger.offers);
            }
        }
        let mut get = self.game.building_gain(&owner, card);
        match &card.effect {
            Effect::Produce(gain) => get += self.gain(&owner, gain),
            Effect::Either(_) => lasting += self.now(&owner, card),
            _ => lasting += REST_OF_ROUND * self.now(&owner, card),
        }
        Benefit { get, ..Benefit::points(lasting) }
    }

    /// A card that is in hand when this round's actions begin.
    #[inline]
    pub(super) fn profit(&self, card: &Card) -> f32 {
        self.card(card).profit
    }

    /// A card that stays in hand until the next round.
    #[inline]
    pub(super) fn held(&self, card: &Card) -> f32 {
        self.card(card).held
    }

    /// The card of `hand` that `player` would miss least.
    pub(super) fn worst(&self, player: &Player, hand: Pile) -> Option<&'a Card> {
        let cards = self.game.cards.kinds(player.faction, hand);
        cards.min_by(|a, b| self.profit(a).total_cmp(&self.profit(b)))
    }

    /// What razing `card` costs its owner, who may be left a foundation and some goods.
    #[inline]
    fn harm(&self, owner: &Player, card: &Card) -> f32 {
        let compensation = self.worth(self.game.numbers.owner_gets[card.deck() as usize]);
        let foundation = if card.deck() == Deck::Common { FOUNDATION } else { 0.0 };
        self.loss(owner, card) - COMPENSATION * compensation - foundation
    }

    /// What it is worth to the mover that a location is razed, or else discarded.
    #[inline]
    pub(crate) fn removal(&self, state: &State, target: CardAt, is_razed: bool) -> f32 {
        let CardAt { card, seat, place } = target;
        let owner = match place {
            Place::Borrowed(index) => state.players[seat].borrowed[usize::from(index)].owner.into(),
            _ => seat,
        };
        let player = &state.players[owner];
        let lost = if is_razed { self.harm(player, card) } else { self.loss(player, card) };
        if owner == state.seat() { -lost } else { self.spite * lost }
    }

    /// The gains of a visit that makes the best trade by `worth`, for as long as any gains.
    #[inline]
    pub(super) fn greedy_trades(
        &self,
        mut open: Stands,
        mut purse: Goods,
        worth: impl Fn(Goods) -> f32,
    ) -> impl Iterator<Item = f32> {
        std::iter::from_fn(move || {
            let trades = self.game.market.offers(open, purse);
            let gains = trades.map(|trade| (worth(trade.get) - worth(trade.pay), trade));
            let (gain, trade) = best_by(gains.filter(|&(gain, _)| gain > 0.0), |&(gain, _)| gain)?;
            purse = trade.applied(purse);
            open.remove(trade.stand);
            Some(gain)
        })
    }

    /// What one more samurai adds to the locations that count them.
    pub(super) fn next_samurai(&self, player: &Player) -> f32 {
        let cards = &self.game.cards;
        let Some(post) = cards.kinds(player.faction, player.samurai_sites()).next() else {
            return 0.0;
        };
        let mut stronger = *player;
        stronger.guarded.put(post.lane);
        (cards.copies(player.faction, player.empire & Pile::FACTION))
            .map(|card| self.lasting(&stronger, card) - self.lasting(player, card))
            .sum()
    }

    /// What one more card or resource in `player`'s banks brings, with its share of the scores
    /// that are within reach.
    pub(super) fn next_banked(&self, player: &Player, takes: BankKind) -> f32 {
        let game = self.game;
        let Some(first) = game.banks(player, takes).next() else { return 0.0 };
        let held = player.banked[takes as usize];
        let room = game.bank_capacity(player, takes).saturating_sub(held);
        let at_hand = match takes {
            BankKind::Cards => player.hand_size(),
            BankKind::Resources => {
                let hired = player.goods[Good::Worker] / game.numbers.hire_workers;
                player.goods.resources() + u32::from(hired)
            }
        };
        let reach = if self.rounds_left > 0 { room } else { at_hand.min(room.into()) as u8 };
        let score = |more: u8| game.bank_score(player, takes, held + more) as f32;
        let shares = (1..=reach).map(|more| (score(more) - score(0)) / f32::from(more));
        let hope = if self.rounds_left > 0 { BANK_HOPE } else { 1.0 };
        f32::from(first.points) + hope * shares.fold(0.0, f32::max)
    }
}
