//! What an empire yields, stores and scores.

use super::card::{Card, Deck};
use super::effect::{Bank, Banked, Effect, Gain, Per, Trigger, When};
use super::goods::{Good, Goods};
use super::pile::Pile;
use super::player::{Loan, Player};
use super::state::State;
use crate::Settlers;

impl When {
    /// Whether building `card` is this event.
    #[inline]
    pub(crate) fn is_building(self, card: &Card) -> bool {
        match self {
            Self::ColourBuilt(colour) => card.colours.has(colour),
            Self::DeckBuilt(deck) => card.deck() == deck,
            _ => false,
        }
    }
}

impl Settlers {
    /// The locations that `player` has borrowed.
    #[inline]
    pub(crate) fn borrowed<'a>(
        &'a self,
        player: &Player,
    ) -> impl Iterator<Item = &'a Card> + Clone {
        player.borrowed.iter().map(|loan| &self.cards[loan.card])
    }

    /// Whether `card` is a location that counts as `player`'s.
    pub(crate) fn holds(&self, player: &Player, card: &Card) -> bool {
        card.belongs_with(player.faction) && player.empire.has(card.lane)
            || player.borrowed.iter().any(|loan| loan.card == card.kind)
    }

    /// The locations of `seat` that rivals have borrowed.
    pub(crate) fn lent(&self, state: &State, seat: usize) -> impl Iterator<Item = &Card> {
        let loans = state.players[..self.seats].iter().flat_map(|player| &player.borrowed[..]);
        let is_owned = move |loan: &&Loan| usize::from(loan.owner) == seat;
        loans.filter(is_owned).map(|loan| &self.cards[loan.card])
    }

    /// Whether `player` may have any [triggers](Settlers::triggers).
    #[inline(always)]
    pub(crate) fn has_triggers(&self, player: &Player) -> bool {
        player.empire.has(self.cards.masks(player.faction).triggers) | !player.borrowed.is_empty()
    }

    /// The features of `player` that an event can set off.
    #[inline]
    pub(crate) fn triggers<'a>(&'a self, player: &Player) -> impl Iterator<Item = &'a Trigger> {
        let own = player.empire & self.cards.masks(player.faction).triggers;
        let cards = self.cards.copies(player.faction, own).chain(self.borrowed(player));
        cards.filter_map(|card| match &card.effect {
            Effect::Trigger(trigger) => Some(trigger),
            _ => None,
        })
    }

    /// The card behind each of `player`'s deals.
    #[inline]
    pub(crate) fn deals<'a>(&'a self, player: &Player) -> impl Iterator<Item = &'a Card> {
        let foreign = player.stolen.iter().chain(&player.shared[..]).map(|&kind| &self.cards[kind]);
        self.cards.copies(player.faction, player.deals).chain(foreign)
    }

    /// What `player`'s deals bring in a Production.
    #[inline]
    pub(crate) fn deal_goods(&self, player: &Player) -> Goods {
        let mut goods = Goods::NONE;
        for card in self.deals(player) {
            goods += card.deal;
        }
        goods
    }

    /// The best price for which `player` can sell the goods of deals.
    #[inline]
    pub(crate) fn deal_price(&self, player: &Player) -> Option<u8> {
        // Nothing is borrowed in Production.
        let sellers = player.empire & self.cards.masks(player.faction).sellers;
        let price = |card: &Card| match card.effect {
            Effect::SellDeals(price) => Some(price),
            _ => None,
        };
        self.cards.copies(player.faction, sellers).filter_map(price).max()
    }

    /// What `gain` comes to in `player`'s empire.
    #[inline]
    pub(crate) fn amount(&self, player: &Player, gain: &Gain) -> Goods {
        let Some(scaled) = gain.scaled else {
            return gain.fixed;
        };
        let counted = match scaled.per {
            Per::Colour(colour) => {
                let own = player.empire & self.cards.masks(player.faction).colour(colour);
                let borrowed = self.borrowed(player).filter(|card| card.colours.has(colour));
                own.len() + borrowed.count() as u32
            }
            Per::Samurai => (player.guarded & Pile::FACTION).len(),
        };
        let count = (counted * u32::from(scaled.each)).min(scaled.cap.into());
        gain.fixed + Goods::of(count as u8, scaled.good)
    }

    /// One gain, with what the features that watch for points add to it.
    #[inline(always)]
    pub(crate) fn boosted(&self, player: &Player, goods: Goods) -> Goods {
        let is_noticed = goods[Good::Point] >= self.cards.least_noticed_points;
        if is_noticed & self.has_triggers(player) { self.add_boosts(player, goods) } else { goods }
    }

    #[cold]
    fn add_boosts(&self, player: &Player, goods: Goods) -> Goods {
        self.triggers(player).fold(goods, |all, trigger| {
            match (trigger.when, trigger.sure_gain()) {
                (When::Points(least), Some(gain)) if goods[Good::Point] >= least => {
                    all + self.amount(player, gain)
                }
                _ => all,
            }
        })
    }

    /// What `player`'s features pay without a choice at the events that pass `is_event`.
    #[inline(always)]
    pub(crate) fn feature_gain(&self, player: &Player, is_event: impl Fn(When) -> bool) -> Goods {
        if !self.has_triggers(player) {
            return Goods::NONE;
        }
        let set_off = self.triggers(player).filter(|trigger| is_event(trigger.when));
        let gains = set_off.filter_map(Trigger::sure_gain);
        gains.fold(Goods::NONE, |all, gain| all + self.boosted(player, self.amount(player, gain)))
    }

    /// The bonus of `card`, which has just joined `player`'s empire, and what the features that it
    /// sets off pay without a choice.
    #[inline(always)]
    pub(crate) fn building_gain(&self, player: &Player, card: &Card) -> Goods {
        let bonus = self.boosted(player, self.amount(player, &card.bonus));
        bonus + self.feature_gain(player, |when| when.is_building(card))
    }

    /// The first of the actor's locations that wait for a choice.
    #[inline]
    pub(crate) fn first_waiting(&self, state: &State) -> Option<&Card> {
        self.waiting(state).next()
    }

    /// The actor's locations that wait for a choice, in the order in which they are settled.
    #[inline]
    pub(crate) fn waiting<'a>(&'a self, state: &State) -> impl Iterator<Item = &'a Card> {
        let actor = &state.players[state.actor()];
        let loans = self.borrowed(actor).zip(state.waiting_loans);
        let loans = loans.filter(|&(_, is_waiting)| is_waiting).map(|(card, _)| card);
        self.cards.copies(actor.faction, state.waiting).chain(loans)
    }

    /// 255 of each good that `player` keeps between rounds.
    #[inline]
    pub(crate) fn storage(&self, player: &Player) -> Goods {
        let mut stored = self.numbers.board(player.faction).stores;
        let stores = player.empire & self.cards.masks(player.faction).stores;
        for card in self.cards.kinds(player.faction, stores) {
            if let Effect::Store(goods) = card.effect {
                stored += goods;
            }
        }
        let mut room = Goods::NONE;
        for good in Good::SPENT {
            room[good] = if stored[good] > 0 { u8::MAX } else { 0 };
        }
        room
    }

    /// The part of `player`'s supply that survives clean-up.
    #[inline]
    pub(crate) fn kept(&self, player: &Player) -> Goods {
        player.goods.less(player.goods.less(self.storage(player)))
    }

    /// The banks of one sort in `player`'s empire, in the order in which they fill.
    #[inline]
    pub(crate) fn banks<'a>(
        &'a self,
        player: &Player,
        takes: Banked,
    ) -> impl Iterator<Item = &'a Bank> {
        let banks = player.empire & self.cards.masks(player.faction).banks;
        self.cards.copies(player.faction, banks).filter_map(move |card| match &card.effect {
            Effect::Bank(bank) if bank.takes == takes => Some(bank),
            _ => None,
        })
    }

    /// The count at which `player`'s banks of one sort are full.
    pub(crate) fn bank_capacity(&self, player: &Player, takes: Banked) -> u8 {
        self.banks(player, takes).map(Bank::capacity).fold(0, u8::saturating_add)
    }

    /// Whether a bank of `player` would take one more.
    pub(crate) fn can_bank(&self, player: &Player, takes: Banked) -> bool {
        self.banks(player, takes).next().is_some_and(|first| {
            first.points > 0 || player.banked[takes as usize] < self.bank_capacity(player, takes)
        })
    }

    /// What `player`'s banks of one sort would score if they held `count`.
    pub(crate) fn bank_score(&self, player: &Player, takes: Banked, mut count: u8) -> i32 {
        let mut points = 0;
        for bank in self.banks(player, takes) {
            points += i32::from(bank.score(count));
            count = count.saturating_sub(bank.capacity());
        }
        points
    }

    /// What all of `player`'s banks score.
    #[inline]
    pub(crate) fn bank_points(&self, player: &Player) -> i32 {
        let score = |takes| self.bank_score(player, takes, player.banked[takes as usize]);
        if player.banked == [0; 2] { 0 } else { Banked::BOTH.into_iter().map(score).sum() }
    }

    /// What the locations of `seat` from one deck score.
    pub(crate) fn location_points(&self, state: &State, seat: usize, deck: Deck) -> i32 {
        let at_home = (state.players[seat].empire & deck.cards()).len();
        let lent = self.lent(state, seat).filter(|card| card.deck() == deck).count();
        (at_home as i32 + lent as i32) * i32::from(self.numbers.location_points[deck as usize])
    }
}
