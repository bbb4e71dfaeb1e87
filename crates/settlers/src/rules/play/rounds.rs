//! Set-up, and the phases of a round.

use std::mem::take;

use innsight_core::game::{Draw, Luck};

use super::{Face, Play, Stream};
use crate::Settlers;
use crate::rules::{
    Deck, Event, EventKind, Faction, Phase, Pile, Place, Player, Source, Stand, State,
};

impl Settlers {
    pub(crate) fn set_up(&self, lead: usize, luck: &mut impl Luck) -> State {
        // The same four rolls are made under all rules, so that paired games stay paired.
        let mut roll = |sides: usize| luck.roll(Draw::open(Stream::SetUp.number()), sides as u32);
        let entry = Stand::ALL[roll(Stand::ALL.len())];
        let mut factions = Faction::ALL;
        for seat in 0..factions.len() - 1 {
            factions.swap(seat, seat + roll(Faction::ALL.len() - seat));
        }
        let lead_seat = lead % self.seats;
        for (seat, faction) in self.numbers.fixed_factions(lead_seat) {
            let holder = factions.iter().position(|&f| f == faction).unwrap_or(seat);
            factions.swap(seat, holder);
        }
        let mut state = State::bare(self.market.stands.unwrap_or(!entry));
        self.seat_factions(&mut state, &factions[..self.seats]);
        for (seat, player) in state.players[..self.seats].iter_mut().enumerate() {
            player.barred = self.market.access.bars(seat == lead);
        }
        let gifts = self.numbers.gifts.iter().map(|&kind| &self.cards[kind]);
        for card in gifts.filter(|card| card.belongs_with(factions[lead_seat])) {
            state.stack_mut(lead_seat, card.deck()).deck.take(card.lane);
            state.players[lead_seat].hand.put(card.lane);
        }
        let mut play = Play { game: self, state: &mut state, luck, log: &mut drop };
        play.deal(self.numbers.hand);
        play.open_round();
        state
    }

    /// Gives each seat its faction, and fills all the decks.
    pub(crate) fn seat_factions(&self, state: &mut State, factions: &[Faction]) {
        state.common.deck = self.cards.masks(Faction::ANY).all & Pile::COMMON;
        for (player, &faction) in state.players.iter_mut().zip(factions) {
            player.faction = faction;
            player.stack.deck = self.cards.masks(faction).all & Pile::FACTION;
        }
    }

    /// How many places clockwise from the first player `seat` is.
    #[inline]
    pub(crate) fn place(&self, state: &State, seat: usize) -> usize {
        self.after(seat, self.seats - usize::from(state.first))
    }

    /// How many seats pick before `seat` in draft number `draft`.
    #[inline]
    pub(crate) fn draft_place(&self, state: &State, draft: u8, seat: usize) -> usize {
        let place = self.place(state, seat);
        if draft.is_multiple_of(2) { place } else { self.seats - 1 - place }
    }
}

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    /// Deals so many cards of each deck to every seat, from the first player on.
    fn deal(&mut self, counts: [u8; 2]) {
        for steps in 0..self.game.seats {
            let seat = self.game.after(self.state.first.into(), steps);
            for deck in Deck::BOTH {
                self.draw_to_hand(seat, deck, counts[deck as usize]);
            }
        }
    }

    fn open_round(&mut self) {
        self.state.turn = self.state.first;
        self.report(EventKind::Round(self.state.round));
        self.deal(self.game.numbers.lookout);
        self.open_draft(0);
    }

    /// Starts the first draft from number `from` on that has any cards, or else Production.
    fn open_draft(&mut self, from: u8) {
        let game = self.game;
        let first = usize::from(self.state.first);
        for draft in from..game.numbers.drafts {
            for _ in 0..game.seats + usize::from(game.numbers.spare_cards) {
                if let Some(card) = self.draw(first, Deck::Common, Face::Up) {
                    self.state.offer.put(card.lane);
                }
            }
            if !self.state.offer.is_empty() {
                self.state.phase = Phase::Draft(draft);
                self.state.turn =
                    game.after(first, game.draft_place(self.state, draft, first)) as u8;
                return self.report(EventKind::Offer(self.state.offer));
            }
        }
        self.state.phase = Phase::Production;
        self.state.turn = self.state.first;
        self.produce();
        self.settle();
    }

    /// Moves on after a pick in draft number `draft`.
    pub(super) fn continue_draft(&mut self, draft: u8) {
        let game = self.game;
        let seat = self.state.seat();
        let is_last = game.draft_place(self.state, draft, seat) + 1 >= game.seats;
        if is_last || self.state.offer.is_empty() {
            let leftovers = take(&mut self.state.offer);
            game.cards.pour(Faction::ANY, leftovers, &mut self.state.common.discards);
            self.open_draft(draft + 1);
        } else {
            let steps = if draft.is_multiple_of(2) { 1 } else { game.seats - 1 };
            self.state.turn = game.after(seat, steps) as u8;
        }
    }

    pub(super) fn produce(&mut self) {
        let game = self.game;
        let me = self.state.mover();
        let &Player { faction, empire, .. } = me;
        let mut goods = game.numbers.board(faction).produces;
        match game.deal_price(me) {
            Some(price) => self.put_on_sale(game.deal_goods(me), price),
            None => goods += game.deal_goods(me),
        }
        for card in game.cards.copies(faction, empire & game.cards.masks(faction).production) {
            goods += self.output(card, Place::Own);
        }
        self.gain(Source::Production, goods);
    }

    #[inline]
    pub(super) fn next_turn(&mut self) {
        let mut seats =
            (1..=self.game.seats).map(|steps| self.game.after(self.state.seat(), steps));
        match seats.find(|&seat| !self.state.players[seat].passed) {
            Some(seat) => self.state.turn = seat as u8,
            None => self.close_round(),
        }
    }

    fn close_round(&mut self) {
        for holder in 0..self.game.seats {
            for &loan in take(&mut self.state.players[holder].borrowed).iter() {
                let owner = usize::from(loan.owner);
                self.state.players[owner].regain(&self.game.cards[loan.card], loan);
                self.report_for(owner, EventKind::Regained(loan.card));
            }
        }
        if self.state.round >= self.game.numbers.rounds {
            self.state.phase = Phase::Over;
            return;
        }
        for player in &mut self.state.players[..self.game.seats] {
            player.goods = self.game.kept(player);
            player.guarded = player.guarded & Pile::FACTION;
            player.used = [Pile::EMPTY; 2];
            player.blocked = Pile::EMPTY;
            player.rival_hires = 0;
            player.actions = 0;
            player.bankings = 0;
            player.passed = false;
            player.visited = false;
        }
        self.state.round += 1;
        self.state.first = self.game.after(self.state.first.into(), 1) as u8;
        self.open_round();
    }
}
