//! Carries a game from one decision to the next. This file has its draws and gains.

mod actions;
mod activation;
mod deeds;
mod rounds;
mod settle;

use std::mem::take;

use innsight_core::game::{Draw, Luck, fastest};

pub(crate) use self::settle::OWED_STEPS;
use super::{
    Card, Deck, Effect, Event, EventKind, Faction, GOODS_LIMIT, Good, Goods, Kind, MAX_POINTS,
    Pile, Place, Source, State, When,
};
use crate::Settlers;

/// A source of chance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    SetUp,
    CommonDeck,
    FactionDeck(Faction),
    /// A card that chance takes from a hand.
    Hand,
}

impl Stream {
    #[inline]
    fn number(self) -> usize {
        match self {
            Self::SetUp => 0,
            Self::CommonDeck => 1,
            Self::FactionDeck(faction) => 2 + faction as usize,
            Self::Hand => 2 + Faction::ALL.len(),
        }
    }

    pub(crate) fn of(draw: Draw) -> Self {
        let decks = Faction::ALL.map(Self::FactionDeck);
        let mut streams = [Self::CommonDeck, Self::Hand].into_iter().chain(decks);
        streams.find(|stream| stream.number() == draw.stream()).unwrap_or(Self::SetUp)
    }
}

/// Who sees a card that is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Up,
    Down,
}

/// Applies moves to a state, with draws from `luck`, and passes every event to `log`.
pub(crate) struct Play<'a, L, F> {
    pub(crate) game: &'a Settlers,
    pub(crate) state: &'a mut State,
    pub(crate) luck: &'a mut L,
    pub(crate) log: &'a mut F,
}

impl<'a, L: Luck, F: FnMut(Event)> Play<'a, L, F> {
    /// Logs an event of the seat to move.
    #[inline]
    fn report(&mut self, what: EventKind) {
        self.report_for(self.state.seat(), what);
    }

    #[inline]
    fn report_for(&mut self, seat: usize, what: EventKind) {
        (self.log)(Event { seat, what });
    }

    /// One of `cards`, which `faction` holds and of which there is at least one, by chance.
    #[inline]
    fn chance_card(&mut self, from: Draw, faction: Faction, cards: Pile) -> &'a Card {
        let masks = self.game.cards.masks(faction);
        let kind = fastest(
            #[inline(always)]
            |avx2| {
                self.luck.draw(
                    from,
                    cards.len(),
                    #[inline(always)]
                    |n| masks.kind_at(cards.nth(n, avx2)).index(),
                )
            },
        );
        &self.game.cards[Kind(kind as u8)]
    }

    /// Gives an empty deck of `seat` its discards, if the rules allow, and says whether it then has a card.
    #[inline]
    fn refill(&mut self, seat: usize, deck: Deck) -> bool {
        let faction = self.state.players[seat].faction;
        let markers = self.state.markers(seat, deck);
        let stack = self.state.stack_mut(seat, deck);
        // The usual case needs no popcount.
        let has_card =
            if markers == 0 { !stack.deck.is_empty() } else { stack.deck.len() > markers };
        if has_card || !self.game.is_refilled(deck) {
            return has_card;
        }
        let discards = take(&mut stack.discards);
        self.game.cards.pour(faction, discards, &mut stack.deck);
        // Any unseen card may be a marker.
        if markers == 0 {
            self.game.count_cards(self.state, seat, deck);
        }
        !discards.is_empty()
    }

    /// Takes a card from a deck of `seat`, if any is left.
    #[inline]
    fn draw(&mut self, seat: usize, deck: Deck, face: Face) -> Option<&'a Card> {
        if !self.refill(seat, deck) {
            return None;
        }
        let faction = self.state.players[seat].faction;
        let stream = match deck {
            Deck::Common => Stream::CommonDeck.number(),
            Deck::Faction => Stream::FactionDeck(faction).number(),
        };
        let from = if face == Face::Up { Draw::open(stream) } else { Draw::secret(stream, seat) };
        let card = self.chance_card(from, faction, self.state.stack(seat, deck).deck);
        self.state.stack_mut(seat, deck).deck.take(card.lane);
        Some(card)
    }

    #[inline]
    fn draw_to_hand(&mut self, seat: usize, deck: Deck, count: u8) {
        for _ in 0..count {
            if let Some(card) = self.draw(seat, deck, Face::Down) {
                self.state.players[seat].hand.put(card.lane);
            }
        }
    }

    /// Draws a card for the mover to choose from.
    fn draw_aside(&mut self, deck: Deck) {
        if let Some(card) = self.draw(self.state.seat(), deck, Face::Down) {
            self.state.drawn.put(card.lane);
        }
    }

    /// Puts a card on the discards of the deck that it came from.
    #[inline]
    fn discard(&mut self, card: &Card) {
        let owner = card.faction.map_or(0, |faction| self.state.seat_of(faction));
        self.state.stack_mut(owner, card.deck()).discards.put(card.lane);
    }

    #[inline]
    fn play_from_hand(&mut self, card: &Card) {
        self.state.reveal(self.state.seat(), card);
    }

    #[inline]
    fn discard_from_hand(&mut self, card: &Card) {
        self.play_from_hand(card);
        self.discard(card);
    }

    #[inline]
    fn pay(&mut self, cost: Goods) {
        let me = self.state.mover_mut();
        me.goods = me.goods.after(cost);
    }

    /// Pays a cost in which any resource may be gold. Resources go first, and
    /// [`Play::settle`] offers to take them back.
    #[inline]
    fn pay_cost(&mut self, cost: Goods) {
        let before = self.state.mover().goods;
        self.pay(cost);
        let after = self.state.mover().goods;
        if after[Good::Gold] > 0 && self.game.numbers.gold_replaces_held {
            let resources = before.less(after).only(&Good::RESOURCES);
            if !resources.is_empty() {
                self.state.paid += resources;
                self.state.paid[Good::Gold] = after[Good::Gold];
            }
        }
    }

    /// Gives the mover one gain. Goods that need a choice wait for [`Play::settle`].
    #[inline(always)]
    fn gain(&mut self, source: Source, goods: Goods) {
        self.credit(source, self.game.boosted(self.state.mover(), goods));
    }

    /// Gives the mover goods that have already set off what they can.
    #[inline(always)]
    fn credit(&mut self, source: Source, goods: Goods) {
        if !goods.is_empty() {
            self.report(EventKind::Gained(source, goods));
            self.receive(self.state.seat(), goods);
        }
    }

    #[inline(always)]
    fn receive(&mut self, seat: usize, goods: Goods) {
        let at_once = goods.only(&[Good::Point, Good::CommonCard, Good::FactionCard]);
        let player = &mut self.state.players[seat];
        player.goods += goods.less(at_once);
        player.points = MAX_POINTS.min(player.points + u32::from(goods[Good::Point]));
        if player.goods.is_full() | goods.is_full() {
            self.report_for(seat, EventKind::Met(GOODS_LIMIT));
        }
        if goods[Good::CommonCard] | goods[Good::FactionCard] > 0 {
            self.draw_to_hand(seat, Deck::Common, goods[Good::CommonCard]);
            self.draw_to_hand(seat, Deck::Faction, goods[Good::FactionCard]);
        }
    }

    /// What one of the mover's locations produces without a choice.
    #[inline(always)]
    fn output(&mut self, card: &Card, place: Place) -> Goods {
        match (&card.effect, place) {
            (Effect::Produce(gain), _) => return self.game.amount(self.state.mover(), gain),
            (Effect::Either(_), Place::Borrowed(index)) => {
                self.state.waiting_loans[usize::from(index)] = true;
            }
            (Effect::Either(_), _) => self.state.waiting.put(card.lane),
            _ => {}
        }
        Goods::NONE
    }

    /// Sets off the mover's features that wait for `event`.
    #[inline]
    fn set_off(&mut self, event: When) {
        let me = self.state.mover();
        if self.game.has_triggers(me) {
            self.credit(Source::Feature, self.game.feature_gain(me, |when| when == event));
            self.queue_choices(|when| when == event);
        }
    }

    /// Makes the mover's features that have a choice at these events wait for it.
    #[cold]
    fn queue_choices(&mut self, is_event: impl Fn(When) -> bool) {
        let game = self.game;
        let State { players, waiting, waiting_loans, turn, .. } = self.state;
        let me = &players[usize::from(*turn)];
        let has_choice =
            |card: &Card| card.effect.has_choice() && card.event().is_some_and(&is_event);
        let features = me.empire & game.cards.masks(me.faction).triggers;
        for card in game.cards.kinds(me.faction, features).filter(|card| has_choice(card)) {
            *waiting = *waiting | (me.empire & card.lane);
        }
        for (card, is_waiting) in game.borrowed(me).zip(waiting_loans) {
            *is_waiting |= has_choice(card);
        }
    }

    /// Offers the mover `price` points for each of `goods`.
    fn put_on_sale(&mut self, goods: Goods, price: u8) {
        self.state.lot = goods;
        self.state.price = if goods.is_empty() { 0 } else { price };
    }
}
