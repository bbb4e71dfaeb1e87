//! What locations and cards are worth to one player, in one round.

use super::prices::{FOUNDATION, Level, Prices, Worth, Yield};
use crate::Settlers;
use crate::rules::{
    Banked, Card, Deck, Effect, Gain, Good, Goods, Offer, Pile, Place, Player, Scaled, State,
};

/// The share of a round's yield that is still to come from a location in the Action phase.
pub(super) const REST_OF_ROUND: f32 = 0.5;
/// The share of their price that a razed location's owner makes of the goods given for it.
const AMENDS: f32 = 0.5;
/// The share of a full bank's score that counts for each place filled before the last round.
const BANK_HOPE: f32 = 0.8;

/// Prices for one round of one game.
#[derive(Clone, Copy)]
pub(crate) struct Appraisal<'a> {
    pub(super) game: &'a Settlers,
    pub(super) level: &'a Level,
    /// The worth of a point that one rival loses.
    pub(super) spite: f32,
    /// Rounds after this one.
    pub(crate) left: u8,
}

impl<'a> Appraisal<'a> {
    #[inline]
    pub(crate) fn new(game: &'a Settlers, prices: &'a Prices, state: &State) -> Self {
        let left = game.numbers.rounds.saturating_sub(state.round);
        let spite = prices.weights.spite / (game.seats - 1) as f32;
        Self { game, level: &prices.levels[usize::from(left)], spite, left }
    }

    #[inline]
    pub(super) fn price(&self, good: Good) -> f32 {
        self.level.goods[good as usize]
    }

    #[inline]
    pub(super) fn worth(&self, goods: Goods) -> f32 {
        goods.worth(&self.level.goods)
    }

    /// What a deal of `card` brings after this round.
    #[inline]
    pub(super) fn income(&self, card: &Card) -> f32 {
        card.deal.worth(&self.level.income)
    }

    #[inline]
    fn card(&self, card: &Card) -> &Worth {
        &self.level.cards[card.kind.index()]
    }

    #[inline]
    fn expected(&self, player: &Player, scaled: Option<Scaled>, of: Yield) -> f32 {
        let count = scaled
            .map_or(0, |s| self.game.amount(player, &Gain { fixed: Goods::NONE, scaled })[s.good]);
        (of.fixed + of.each * f32::from(count)).max(0.0)
    }

    /// What a location yields in the whole of this round.
    #[inline]
    pub(super) fn now(&self, player: &Player, card: &Card) -> f32 {
        self.expected(player, self.card(card).scaled, self.card(card).now)
    }

    /// A location's points at the end, and what it yields after this round.
    #[inline]
    pub(super) fn lasting(&self, player: &Player, card: &Card) -> f32 {
        f32::from(self.game.numbers.location_points[card.deck() as usize])
            + self.expected(player, self.card(card).scaled, self.card(card).later)
    }

    /// What `player` loses with one copy of an own location.
    #[inline]
    pub(super) fn loss(&self, player: &Player, card: &Card) -> f32 {
        let rest_of_round = || REST_OF_ROUND * self.now(player, card);
        self.lasting(player, card)
            + match &card.effect {
                Effect::Action(_) if !player.used[0].has(card.lane) => rest_of_round(),
                Effect::Trigger(_) => rest_of_round(),
                Effect::Bank(bank) => {
                    rest_of_round() + f32::from(bank.score(player.banked[bank.takes as usize]))
                }
                _ => 0.0,
            }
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
    pub(super) fn built(&self, player: &Player, card: &Card) -> (f32, Goods) {
        let mut owner = *player;
        owner.empire.put(card.lane);
        let mut lasting = self.lasting(&owner, card);
        for trigger in self.game.triggers(&owner) {
            if trigger.sure_gain().is_none() && trigger.when.is_building(card) {
                lasting += self.best_offer(&owner, &trigger.offers);
            }
        }
        let goods = self.game.building_gain(&owner, card);
        match &card.effect {
            Effect::Produce(gain) => (lasting, goods + self.gain(&owner, gain)),
            Effect::Either(_) => (lasting + self.now(&owner, card), goods),
            _ => (lasting + REST_OF_ROUND * self.now(&owner, card), goods),
        }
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
        let amends = self.worth(self.game.numbers.owner_gets[card.deck() as usize]);
        let foundation = if card.deck() == Deck::Common { FOUNDATION } else { 0.0 };
        self.loss(owner, card) - AMENDS * amends - foundation
    }

    /// What it is worth to the mover that a location held by `seat` is razed, or else discarded.
    #[inline]
    pub(crate) fn removal(
        &self,
        state: &State,
        seat: usize,
        (card, place): (&Card, Place),
        is_razed: bool,
    ) -> f32 {
        let owner = match place {
            Place::Borrowed(index) => state.players[seat].borrowed[usize::from(index)].owner.into(),
            _ => seat,
        };
        let player = &state.players[owner];
        let lost = if is_razed { self.harm(player, card) } else { self.loss(player, card) };
        if owner == state.seat() { -lost } else { self.spite * lost }
    }

    /// What one more samurai adds to the locations that count them.
    pub(super) fn next_samurai(&self, player: &Player) -> f32 {
        let cards = &self.game.cards;
        let Some(post) = cards.kinds(player.faction, player.posts()).next() else { return 0.0 };
        let mut stronger = *player;
        stronger.guarded.put(post.lane);
        (cards.copies(player.faction, player.empire & Pile::FACTION))
            .map(|card| self.lasting(&stronger, card) - self.lasting(player, card))
            .sum()
    }

    /// What one more card or resource in `player`'s banks brings, with its share of the scores
    /// that are within reach.
    pub(super) fn next_banked(&self, player: &Player, takes: Banked) -> f32 {
        let game = self.game;
        let Some(first) = game.banks(player, takes).next() else { return 0.0 };
        let held = player.banked[takes as usize];
        let room = game.bank_capacity(player, takes).saturating_sub(held);
        let at_hand = match takes {
            Banked::Cards => player.hand_size(),
            Banked::Resources => {
                let hired = player.goods[Good::Worker] / game.numbers.hire_workers;
                player.goods.resources() + u32::from(hired)
            }
        };
        let reach = if self.left > 0 { room } else { at_hand.min(room.into()) as u8 };
        let score = |more: u8| game.bank_score(player, takes, held + more) as f32;
        let shares = (1..=reach).map(|more| (score(more) - score(0)) / f32::from(more));
        let hope = if self.left > 0 { BANK_HOPE } else { 1.0 };
        f32::from(first.points) + hope * shares.fold(0.0, f32::max)
    }
}
