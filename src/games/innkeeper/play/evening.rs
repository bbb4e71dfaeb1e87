//! The Market, Accommodation and Clean-up phases.

use super::Play;
use crate::game::Luck;
use crate::games::innkeeper::colour::{BLACK_MARKET, Colour};
use crate::games::innkeeper::event::{Event, Night};
use crate::games::innkeeper::inn::Inn;
use crate::games::innkeeper::rules::Innkeeper;
use crate::games::innkeeper::state::Step;

impl Innkeeper {
    /// Beds `guests`, pays for them, and moves each to a seat or the Brawl.
    #[inline]
    pub(crate) fn host(&self, inn: &mut Inn, guests: [Option<Colour>; 3]) -> Night {
        let at_dusk = *inn;
        let mut night = Night { beds: inn.beds(), guests, ..Night::default() };
        for (room, guest) in guests.into_iter().enumerate() {
            let Some(colour) = guest else { continue };
            if night.beds.get(room) == guest {
                let loyal = if self.same_night { *inn } else { at_dusk }.loyal(colour);
                night.paid[room] = Some((self.bed_price[colour.index() % 4], loyal));
                night.seated[room] = inn.loyal(colour) < self.loyal_seats[colour.index()];
                inn.set_beds(inn.beds().with(room, None));
            }
            if night.seated[room] {
                inn.add_loyal(colour, 1);
            } else {
                inn.add_brawling(colour, 1);
            }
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

    /// Finds the next lot that can be sold, from lot `from` of the seat to move onwards.
    pub(in crate::games::innkeeper) fn offer_goods(&mut self, mut from: u8) {
        loop {
            let (seat, inn) = (self.state.mover(), self.state.inn());
            let lots = if self.game.is_innkeeper(self.state, seat) { 4 } else { 8 };
            while let Some(lot) = inn.next_lot(from, lots) {
                if !Innkeeper::sales(self.state, lot, false).is_idle() {
                    self.state.step = Step::Sell { lot, smuggling: false };
                    return;
                }
                from = lot.0 + 1;
            }
            if std::mem::take(&mut self.state.smuggled) {
                self.draw_corruption(seat, self.game.smuggling_cards.into());
            }
            let place = self.state.place_of(seat) + 1;
            if place == self.game.seats {
                return self.offer_guests(0, 0);
            }
            (self.state.seat, from) = (self.state.order[place], 0);
        }
    }

    #[inline(always)]
    pub(super) fn sell(&mut self, smuggling: bool) {
        let state = &mut *self.state;
        let Step::Sell { lot, .. } = state.step else { return };
        let (seat, pier) = (state.mover(), if smuggling { BLACK_MARKET } else { lot.home() });
        let (price, customers) =
            (self.game.price[lot.index()], state.piers[pier].count(lot.colour()));
        state.gold[seat] += price * customers as i32;
        state.inn_mut().add_goods(lot, -1);
        state.smuggled |= smuggling;
        state.step = Step::Sell { lot, smuggling };
        (self.log)(Event::Sold { seat, lot, pier, price, customers });
        if state.inn().goods(lot) == 0 {
            self.offer_goods(lot.0 + 1);
        }
    }

    #[inline(always)]
    pub(super) fn take_guest(&mut self, colour: Colour) {
        let Step::Guest(pier) = self.state.step else { return };
        let pier = usize::from(pier);
        self.state.piers[pier].remove(colour);
        self.state.guests[pier] = Some(colour);
        if self.state.piers.get(pier + 1).is_some_and(|next| next.total() > 0) {
            self.state.step = Step::Guest(pier as u8 + 1);
        } else {
            self.offer_guests(self.state.place_of(self.state.mover()), pier + 1);
        }
    }

    /// Finds the next guest to take, from `pier` for the seat at `place` in turn order onwards.
    pub(in crate::games::innkeeper) fn offer_guests(&mut self, place: usize, mut pier: usize) {
        for place in place..self.game.seats {
            let state = &mut *self.state;
            let seat = usize::from(state.order[place]);
            if !self.game.is_innkeeper(state, seat) {
                continue;
            }
            state.seat = seat as u8;
            if let Some(pier) = (pier..3).find(|&pier| state.piers[pier].total() > 0) {
                state.step = Step::Guest(pier as u8);
                return;
            }
            let night = self.game.host(&mut state.inns[seat], std::mem::take(&mut state.guests));
            state.gold[seat] += night.gold();
            (self.log)(Event::Night { seat, round: state.round, night });
            self.draw_corruption(seat, night.brawl);
            pier = 0;
        }
        if self.state.round == self.game.rounds {
            (self.state.seat, self.state.step) = (0, Step::Over);
        } else {
            self.clean_up();
            self.start_round();
        }
    }

    fn clean_up(&mut self) {
        let state = &mut *self.state;
        let [mut leaving, plaza, black_market] = std::mem::take(&mut state.piers);
        leaving.join(plaza);
        leaving.join(black_market);
        state.bag.take_back(leaving);
        if self.game.brawl_persists {
            return;
        }
        for seat in 0..self.game.seats {
            if self.game.is_innkeeper(state, seat) {
                for colour in Colour::ALL {
                    let count = state.inns[seat].brawling(colour);
                    state.inns[seat].add_brawling(colour, -(count as i32));
                    state.bag.add(colour.index(), count);
                }
            }
        }
    }
}
