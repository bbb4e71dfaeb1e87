//! The Market, Accommodation and Clean-up phases.

use innsight_core::game::Luck;

use super::Play;
use crate::rules::{
    Adventurer, ByRoom, Event, Inn, Innkeeper, Night, Payment, Pier, Room, Set, Step,
};

impl Innkeeper {
    /// Puts `guests` to bed, works out the pay, and moves each guest to a seat or the Brawl.
    #[inline]
    pub(crate) fn host(&self, inn: &mut Inn, guests: ByRoom<Option<Adventurer>>) -> Night {
        let at_dusk = *inn;
        let mut night = Night { beds: inn.beds(), guests, ..Night::default() };
        for room in Room::ALL {
            let Some(guest) = guests[room] else { continue };
            if let Some(colour) = night.beds.bed_for(room, guest) {
                let loyal = if self.same_night { *inn } else { at_dusk }.loyal(colour);
                let (price, multiplier) = (self.bed_price[colour], self.multiplier(loyal));
                night.paid[room] = Some(Payment { price, loyal, multiplier });
                inn.set_beds(inn.beds().with(room, None));
                if self.has_free_seat(*inn, colour) {
                    night.seated[room] = true;
                    inn.add_loyal(colour, 1);
                    continue;
                }
            }
            inn.add_brawling(guest, 1);
        }
        night.brawl = inn.brawl_size();
        night
    }
}

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    pub(super) fn open_market(&mut self) {
        self.state.seat = self.state.order[0];
        self.offer_goods(0);
    }

    /// Finds the next lot that can be sold, from lot number `from` of the seat to move onwards.
    pub(crate) fn offer_goods(&mut self, mut from: usize) {
        loop {
            let seat = self.state.mover();
            let inn = self.state.inn();
            let lots = self.game.lots(self.state, seat).len();
            while let Some(lot) = inn.next_lot(from, lots) {
                if !Innkeeper::sales(self.state, lot, false).can_only_pass() {
                    self.state.step = Step::Sell { lot, smuggling: false };
                    return;
                }
                from = lot.index() + 1;
            }
            if std::mem::take(&mut self.state.smuggled) {
                self.draw_corruption(seat, self.game.smuggling_cards.into());
            }
            let place = self.state.place_of(seat) + 1;
            if place == self.game.seats {
                return self.offer_guests(0, Set::ALL);
            }
            self.state.seat = self.state.order[place];
            from = 0;
        }
    }

    #[inline(always)]
    pub(super) fn sell(&mut self, smuggling: bool) {
        let state = &mut *self.state;
        let Step::Sell { lot, .. } = state.step else { return };
        let seat = state.mover();
        let pier = if smuggling { Pier::BlackMarket } else { lot.home() };
        let price = self.game.price[lot];
        let customers = state.piers[pier].count(lot.colour());
        state.gold[seat] += price * customers as i32;
        state.inn_mut().add_goods(lot, -1);
        state.smuggled |= smuggling;
        state.step = Step::Sell { lot, smuggling };
        (self.log)(Event::Sold { seat, price, customers });
        if state.inn().goods(lot) == 0 {
            self.offer_goods(lot.index() + 1);
        }
    }

    #[inline(always)]
    pub(super) fn take_guest(&mut self, guest: Adventurer) {
        let state = &mut *self.state;
        let Step::Guest(pier) = state.step else { return };
        state.piers[pier].remove(guest);
        state.guests[pier.room()] = Some(guest);
        let later = Set::after(pier);
        match later.first() {
            Some(next) if !state.piers[next].is_empty() => state.step = Step::Guest(next),
            _ => self.offer_guests(self.state.place_of(self.state.mover()), later),
        }
    }

    /// Finds the next guest to take: from one of `piers` for the seat at `place` in turn order, or
    /// else for the seats after it.
    pub(crate) fn offer_guests(&mut self, place: usize, mut piers: Set<Pier>) {
        for place in place..self.game.seats {
            let state = &mut *self.state;
            let seat = usize::from(state.order[place]);
            if !self.game.is_innkeeper(state, seat) {
                continue;
            }
            state.seat = seat as u8;
            let crowded = Set::of(|pier: Pier| !state.piers[pier].is_empty());
            if let Some(pier) = (piers & crowded).first() {
                state.step = Step::Guest(pier);
                return;
            }
            let night = self.game.host(&mut state.inns[seat], std::mem::take(&mut state.guests));
            state.gold[seat] += night.gold();
            (self.log)(Event::Night { seat, round: state.round, night });
            self.draw_corruption(seat, night.brawl);
            piers = Set::ALL;
        }
        self.pay_handicaps();
        if self.state.round == self.game.rounds {
            self.state.seat = 0;
            self.state.step = Step::Over;
        } else {
            self.clean_up();
            self.start_round();
        }
    }

    fn pay_handicaps(&mut self) {
        let gold = self.game.handicap.part(self.state.round);
        for seat in 0..self.game.seats {
            if gold != 0 && !self.game.is_innkeeper(self.state, seat) {
                self.state.gold[seat] += gold;
                (self.log)(Event::Handicap { seat, gold });
            }
        }
    }

    fn clean_up(&mut self) {
        let [mut leaving, plaza, black_market] = std::mem::take(&mut self.state.piers);
        leaving.join(plaza);
        leaving.join(black_market);
        self.state.bag.take_back(leaving);
        if !self.game.brawl_persists {
            self.end_brawls();
        }
        if self.game.refreshes_square {
            for card in self.state.square {
                self.state.town.take_back(card);
            }
            self.deal_square();
        }
    }

    fn end_brawls(&mut self) {
        let state = &mut *self.state;
        for seat in 0..self.game.seats {
            if !self.game.is_innkeeper(state, seat) {
                continue;
            }
            for kind in Adventurer::ALL {
                let count = state.inns[seat].brawling(kind);
                state.inns[seat].add_brawling(kind, -(count as i32));
                state.bag.add(kind, count);
            }
        }
    }
}
