//! What razing and the other verbs of the card language do to a card.

use innsight_core::game::{Draw, Luck};

use super::{Face, Play, Stream};
use crate::rules::{
    BankKind, Card, CardAt, Deck, DeedUse, Event, EventKind, Good, Goods, Loan, Place, Source,
    TurnStep, Verb, When, Zone,
};

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    /// Aims the deed under way at the rival in `seat`.
    pub(super) fn target(&mut self, seat: usize) {
        let Some(DeedUse { deed, .. }) = self.game.current_deed(self.state) else { return };
        if deed.rival.is_some_and(|target| target.zone != Zone::Hand) {
            self.state.step = TurnStep::Select { target: seat as u8 };
        } else if self.game.numbers.readings.rival_picks_discard {
            self.state.step = TurnStep::Discard { actor: self.state.turn };
            self.state.turn = seat as u8;
        } else {
            let rival = &self.state.players[seat];
            let from = Draw::open(Stream::Hand.number());
            let card = self.chance_card(from, rival.faction, rival.hand);
            self.state.reveal(seat, card);
            self.discard(card);
            self.report_for(seat, EventKind::Suffered(Verb::Discard, card.kind));
            self.settle();
        }
    }

    /// Does the deed under way to `target`.
    pub(super) fn do_deed(&mut self, target: CardAt) {
        let CardAt { card, seat, place } = target;
        let numbers = &self.game.numbers;
        let is_own = seat == self.state.seat();
        let Some(DeedUse { deed, .. }) = self.game.current_deed(self.state) else { return };
        let Some(zone) = deed.zone(is_own) else { return };
        if deed.collects || deed.verb == Verb::Collect {
            self.gain(Source::Action, card.deal);
        }
        let verb = self.game.verb_for(deed, is_own, card);
        if !is_own && matches!(verb, Verb::Discard | Verb::Steal | Verb::Block | Verb::Borrow) {
            self.report_for(seat, EventKind::Suffered(verb, card.kind));
        }
        match verb {
            Verb::Discard => {
                self.remove(target, zone);
                // A shared deal's card belongs to a rival's empire, and stays there.
                if place == Place::Shared {
                    self.discard_marker(seat);
                } else {
                    self.discard(card);
                }
            }
            Verb::Raze if zone == Zone::Hand => self.raze_from_hand(card, deed.sells_at),
            Verb::Raze => self.raze_location(target, deed.sells_at),
            Verb::Raid if zone == Zone::Hand => {
                self.pay(Goods::of(numbers.raze_hand, Good::Raze));
                self.raze_from_hand(card, deed.sells_at);
            }
            Verb::Raid => {
                self.pay(Goods::of(self.game.raid_cost(self.state, target), Good::Raze));
                self.raze_location(target, deed.sells_at);
            }
            Verb::Flatten => {
                self.remove(target, zone);
                self.state.mover_mut().foundations.put(card.lane);
            }
            Verb::Build => {
                self.remove(target, zone);
                self.pay_cost(card.cost);
                return self.build(card, 0);
            }
            Verb::Steal => {
                self.remove(target, zone);
                let me = self.state.mover_mut();
                if card.belongs_with(me.faction) {
                    me.deals.put(card.lane);
                } else {
                    me.stolen.put(card.kind);
                }
            }
            Verb::Share => self.share(card),
            Verb::Copy => {
                self.state.step = TurnStep::Take { card: card.kind };
                return;
            }
            Verb::Refresh => match self.loan(seat, place) {
                Some(loan) => loan.uses = 0,
                None => self.state.mover_mut().refresh(card),
            },
            Verb::Block => match self.loan(seat, place) {
                Some(loan) => *loan = Loan { uses: card.uses(), blocked: true, ..*loan },
                None => self.state.players[seat].block(card),
            },
            Verb::Borrow => {
                let loan = self.state.players[seat].lose(card, seat);
                self.state.mover_mut().borrowed.push(loan);
            }
            Verb::Collect | Verb::Sift => {}
        }
        self.settle();
    }

    /// Discards the card that marked a shared deal of `seat`. Where discards are reshuffled, it
    /// simply stays in the deck.
    fn discard_marker(&mut self, seat: usize) {
        if !self.game.is_refilled(Deck::Faction)
            && let Some(marker) = self.draw(seat, Deck::Faction, Face::Up)
        {
            self.discard(marker);
        }
    }

    fn loan(&mut self, holder: usize, place: Place) -> Option<&mut Loan> {
        let Place::Borrowed(index) = place else { return None };
        self.state.players[holder].borrowed.get_mut(usize::from(index))
    }

    /// Takes a card away from its holder, and returns the seat that owns it.
    fn remove(&mut self, CardAt { card, seat, place }: CardAt, zone: Zone) -> usize {
        let is_own = seat == self.state.seat();
        let holder = &mut self.state.players[seat];
        match (place, zone) {
            (Place::Borrowed(index), _) => {
                return holder.borrowed.remove(index.into()).owner.into();
            }
            (Place::Stolen, _) => holder.stolen.take(card.kind),
            (Place::Shared, _) => holder.shared.take(card.kind),
            (Place::Own, Zone::Hand) => self.state.reveal(seat, card),
            (Place::Own, Zone::Deals) => holder.deals.take(card.lane),
            (Place::Own, Zone::Empire) if is_own => self.remove_own_location(card),
            (Place::Own, Zone::Empire) => {
                holder.lose(card, seat);
                self.spill_banks(seat);
            }
        }
        seat
    }

    pub(super) fn remove_own_location(&mut self, card: &Card) {
        self.state.mover_mut().give_up(card);
        self.spill_banks(self.state.seat());
    }

    /// Loses whatever the banks that `seat` still has cannot hold.
    #[inline]
    fn spill_banks(&mut self, seat: usize) {
        let player = &mut self.state.players[seat];
        for takes in BankKind::BOTH {
            let count = player.banked[takes as usize];
            if count > 0 {
                player.banked[takes as usize] = count.min(self.game.bank_capacity(player, takes));
            }
        }
    }

    #[inline(always)]
    pub(super) fn raze_from_hand(&mut self, card: &Card, sells_at: Option<u8>) {
        self.discard_from_hand(card);
        self.plunder(card, sells_at);
    }

    /// Razes a location, whose holder may be the mover.
    pub(super) fn raze_location(&mut self, target: CardAt, sells_at: Option<u8>) {
        let CardAt { card, seat: holder, .. } = target;
        let owner = self.remove(target, Zone::Empire);
        match card.deck() {
            Deck::Common => self.state.players[owner].foundations.put(card.lane),
            Deck::Faction => self.discard(card),
        }
        self.state.players[holder].goods += self.game.numbers.owner_gets[card.deck() as usize];
        if holder != self.state.seat() {
            self.report(EventKind::Raided);
        }
        self.report_for(holder, EventKind::Lost(card.kind));
        self.plunder(card, sells_at);
    }

    /// Gives the mover what razing `card` brings.
    #[inline(always)]
    fn plunder(&mut self, card: &Card, sells_at: Option<u8>) {
        match sells_at {
            Some(price) => self.put_on_sale(card.raze, price),
            None => self.gain(Source::Razing, card.raze),
        }
        self.set_off(When::Raze);
    }

    fn share(&mut self, location: &Card) {
        let seat = self.state.seat();
        if !self.game.numbers.readings.marker_yields {
            self.refill(seat, Deck::Faction);
            self.state.mover_mut().shared.put(location.kind);
            self.gain(Source::Production, location.deal);
            self.set_off(When::Deal);
        } else if let Some(marker) = self.draw(seat, Deck::Faction, Face::Up) {
            self.make_deal(marker);
        }
    }
}
