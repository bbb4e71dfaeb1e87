//! What an empire yields, stores and scores.

use super::{
    Bank, BankKind, Card, Deck, Effect, Gain, Good, Goods, Per, Phase, Pile, Player, Scaled, State,
    Trigger, When,
};
use crate::Settlers;

impl When {
    /// Whether building `card` is this event.
    #[inline]
    pub(crate) fn is_building(self, card: &Card) -> bool {
        match self {
            Self::ColourBuilt(colour) => card.colours.contains(colour),
            Self::DeckBuilt(deck) => card.deck() == deck,
            _ => false,
        }
    }
}

impl Settlers {
    /// The locations that `player` has borrowed.
    #[inline]
    pub(crate) fn borrowed<'a>(&'a self, player: &Player) -> impl Iterator<Item = &'a Card> {
        player.borrowed.iter().map(|loan| &self.cards[loan.card])
    }

    /// The locations that `player` has borrowed and not used.
    #[inline]
    pub(crate) fn unused_loans(&self, player: &Player) -> impl Iterator<Item = &Card> {
        player.borrowed.iter().filter(|loan| loan.uses == 0).map(|loan| &self.cards[loan.card])
    }

    /// Whether `card` is a location that counts as `player`'s.
    pub(crate) fn holds(&self, player: &Player, card: &Card) -> bool {
        card.belongs_with(player.faction) && player.empire.has(card.lane)
            || player.borrowed.iter().any(|loan| loan.card == card.kind)
    }

    /// The locations of `seat` that rivals have borrowed.
    pub(crate) fn lent(&self, state: &State, seat: usize) -> impl Iterator<Item = &Card> {
        let loans = state.players[..self.seats].iter().flat_map(|player| &player.borrowed[..]);
        loans.filter(move |loan| usize::from(loan.owner) == seat).map(|loan| &self.cards[loan.card])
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
        cards.filter_map(|card| card.effect.trigger())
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
        self.deals(player).map(|card| card.deal).sum()
    }

    /// What `player`'s board and deals bring in a Production.
    #[inline]
    pub(crate) fn base_income(&self, player: &Player) -> Goods {
        self.numbers.board(player.faction).produces + self.deal_goods(player)
    }

    /// Whether this round's Production has yet to reach `seat`.
    #[inline]
    pub(crate) fn is_yet_to_produce(&self, state: &State, seat: usize) -> bool {
        match state.phase {
            Phase::Draft(_) => true,
            Phase::Production => self.place(state, seat) > self.place(state, state.seat()),
            Phase::Action | Phase::Over => false,
        }
    }

    /// The best price for which `player` can sell the goods of deals.
    #[inline]
    pub(crate) fn deal_price(&self, player: &Player) -> Option<u8> {
        // Nothing is borrowed in Production.
        let sellers = player.empire & self.cards.masks(player.faction).sellers;
        let prices = self.cards.copies(player.faction, sellers).filter_map(|card| {
            if let Effect::SellDeals(price) = card.effect { Some(price) } else { None }
        });
        prices.max()
    }

    /// What `gain` comes to in `player`'s empire.
    #[inline]
    pub(crate) fn amount(&self, player: &Player, gain: &Gain) -> Goods {
        let Some(scaled) = gain.scaled else { return gain.fixed };
        gain.fixed + Goods::of(self.scaled_count(player, scaled), scaled.good)
    }

    /// How many goods a scaled gain gives in `player`'s empire.
    #[inline]
    pub(crate) fn scaled_count(&self, player: &Player, scaled: Scaled) -> u8 {
        let counted = match scaled.per {
            Per::Colour(colour) => {
                let own = player.empire & self.cards.masks(player.faction).colour(colour);
                let borrowed = self.borrowed(player).filter(|card| card.colours.contains(colour));
                own.len() + borrowed.count() as u32
            }
            Per::Samurai => player.guarded.count(Pile::FACTION),
        };
        (counted * u32::from(scaled.each)).min(scaled.cap.into()) as u8
    }

    /// One gain, with what the features that watch for points add to it.
    #[inline(always)]
    pub(crate) fn boosted(&self, player: &Player, goods: Goods) -> Goods {
        let may_be_boosted = goods[Good::Point] >= self.cards.min_boosted_points;
        if may_be_boosted & self.has_triggers(player) {
            self.add_boosts(player, goods)
        } else {
            goods
        }
    }

    #[cold]
    fn add_boosts(&self, player: &Player, goods: Goods) -> Goods {
        let is_event = |when| matches!(when, When::Points(least) if goods[Good::Point] >= least);
        goods + self.automatic_gains(player, is_event).sum()
    }

    /// What each of `player`'s features pays without a choice at the events that pass `is_event`.
    #[inline(always)]
    pub(crate) fn automatic_gains(
        &self,
        player: &Player,
        is_event: impl Fn(When) -> bool,
    ) -> impl Iterator<Item = Goods> {
        let set_off = self.triggers(player).filter(move |trigger| is_event(trigger.when));
        set_off.filter_map(Trigger::automatic_gain).map(|gain| self.amount(player, gain))
    }

    /// The sum of the [automatic gains](Settlers::automatic_gains), each with its boosts.
    #[inline(always)]
    pub(crate) fn feature_gain(&self, player: &Player, is_event: impl Fn(When) -> bool) -> Goods {
        if !self.has_triggers(player) {
            return Goods::NONE;
        }
        self.automatic_gains(player, is_event).map(|goods| self.boosted(player, goods)).sum()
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
        Good::SPENT.into_iter().map(|good| Goods::of(u8::MAX * stored[good].min(1), good)).sum()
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
        takes: BankKind,
    ) -> impl Iterator<Item = &'a Bank> {
        let banks = player.empire & self.cards.masks(player.faction).banks;
        self.cards.copies(player.faction, banks).filter_map(move |card| match &card.effect {
            Effect::Bank(bank) if bank.takes == takes => Some(bank),
            _ => None,
        })
    }

    /// The count at which `player`'s banks of one sort are full.
    pub(crate) fn bank_capacity(&self, player: &Player, takes: BankKind) -> u8 {
        self.banks(player, takes).map(Bank::capacity).fold(0, u8::saturating_add)
    }

    /// Whether a bank of `player` would take one more.
    pub(crate) fn can_bank(&self, player: &Player, takes: BankKind) -> bool {
        self.banks(player, takes).next().is_some_and(|first| {
            first.points > 0 || player.banked[takes as usize] < self.bank_capacity(player, takes)
        })
    }

    /// What `player`'s banks of one sort would score if they held `count`.
    pub(crate) fn bank_score(&self, player: &Player, takes: BankKind, mut count: u8) -> i32 {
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
        let held = BankKind::BOTH.into_iter().zip(player.banked).filter(|&(_, count)| count > 0);
        held.map(|(takes, count)| self.bank_score(player, takes, count)).sum()
    }

    /// What the locations of `seat` from one deck score.
    pub(crate) fn location_points(&self, state: &State, seat: usize, deck: Deck) -> i32 {
        let at_home = state.players[seat].empire.count(deck.cards());
        let lent = self.lent(state, seat).filter(|card| card.deck() == deck).count();
        (at_home as i32 + lent as i32) * i32::from(self.numbers.location_points[deck as usize])
    }
}
