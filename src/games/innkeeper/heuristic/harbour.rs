//! Rates loading and docking by the guests and buyers that they bring, to this seat and its rivals.

use super::appraisal::Appraisal;
use super::forecast::{Expected, Forecast};
use super::lanes::{Lanes, each, larger, largest, sum};
use crate::games::innkeeper::rules::{Action, Adventurer, Berth, Boat, ByPier, Pier, Step};

/// How much a customer counts as a buyer of a good on the shelf, at the good's own pier and at the
/// Black Market.
const HOME_BUYER: f32 = 0.85;
const BLACK_MARKET_BUYER: f32 = 0.3;
/// A bed that the Housekeeper could change, as a part of an empty bedroom.
const CHANGEABLE_BED: f32 = 0.7;

pub(super) struct Harbour<'a> {
    worth: &'a Appraisal<'a>,
    forecast: &'a Forecast,
    /// The gain if each colour is the majority.
    guests: ByPier<Lanes>,
    /// The gain from each customer.
    buyers: ByPier<Lanes>,
}

impl<'a> Harbour<'a> {
    /// `allowed` is 1 for each colour of bed that the seat to move makes.
    #[inline]
    pub(super) fn new(worth: &'a Appraisal<'a>, forecast: &'a Forecast, allowed: Lanes) -> Self {
        let Appraisal { game, state, weights, .. } = *worth;
        let mut harbour =
            Self { worth, forecast, guests: Default::default(), buyers: Default::default() };
        for seat in 0..game.seats {
            let is_mine = seat == worth.seat;
            let stake = if is_mine { 1.0 } else { -weights.spite / (game.seats - 1) as f32 };
            harbour.add_shelf(seat, stake);
            if is_mine && worth.is_innkeeper() {
                harbour.add_rooms(seat, stake, worth.guest, allowed);
            } else if game.is_innkeeper(state, seat) {
                let pay = each(|colour| game.bed_pay(state.inns[seat], colour) as f32);
                harbour.add_rooms(seat, stake, pay, each(|_| 1.0));
            }
        }
        harbour
    }

    /// `stake` is what one gold for `seat` is worth to the seat to move.
    #[inline]
    fn add_shelf(&mut self, seat: usize, stake: f32) {
        let Appraisal { game, state, .. } = *self.worth;
        for &lot in game.lots(state, seat) {
            let gold = stake * (state.inns[seat].goods(lot) as i32 * game.price[lot]) as f32;
            self.buyers[lot.home()][lot.colour()] += HOME_BUYER * gold;
            self.buyers[Pier::BlackMarket][lot.colour()] += BLACK_MARKET_BUYER * gold;
        }
    }

    #[inline]
    fn add_rooms(&mut self, seat: usize, stake: f32, pay: Lanes, allowed: Lanes) {
        let Appraisal { game, state, weights, .. } = *self.worth;
        let has_time = state.hours[seat] + 1 < state.day_end;
        let can_rearrange = self.worth.can_rearrange(seat);
        for room in (!game.lacks(state, seat).rooms).iter() {
            let bed = state.inns[seat].beds().get(room);
            // How much a colour counts that the room has no bed for yet.
            let open = match bed {
                None if has_time => weights.plan,
                Some(_) if has_time && can_rearrange => weights.plan * CHANGEABLE_BED,
                _ => 0.0,
            };
            let wanted = each(|c| if bed == Some(c) { 1.0 } else { open * allowed[c] });
            let guests = &mut self.guests[room.pier()];
            *guests = each(|colour| guests[colour] + stake * wanted[colour] * pay[colour]);
        }
    }

    #[inline]
    pub(super) fn rate(&self, action: Action) -> f32 {
        match (action, self.worth.state.step) {
            (Action::Dock(berth), Step::Dock(boat)) => {
                self.docking(berth, self.forecast.boats[boat])
            }
            (Action::Load(boat), Step::Load(kind)) => self.loading(boat, kind),
            _ => 0.0,
        }
    }

    #[inline]
    fn loading(&self, boat: Boat, kind: Adventurer) -> f32 {
        let loaded = self.forecast.boat_with(boat, kind);
        let berths = self.worth.state.berths_for(boat).iter();
        if loaded.is_known() {
            // Whoever fills a boat chooses its berth.
            return berths.map(|berth| self.docking(berth, loaded)).fold(f32::MIN, larger);
        }
        let gain =
            |berth| self.docking(berth, loaded) - self.docking(berth, self.forecast.boats[boat]);
        self.forecast.share[boat] * berths.map(gain).sum::<f32>()
    }

    /// The gain, over what is expected there now, of `boat` taking `berth`.
    #[inline]
    fn docking(&self, berth: Berth, boat: Expected) -> f32 {
        let forecast = self.forecast;
        let pier = berth.pier();
        let crowd = match pier {
            Pier::Plaza => {
                forecast.piers[pier].plus(forecast.sides[berth.side()], -1.0).plus(boat, 1.0)
            }
            _ => boat,
        };
        let expected = self.pier(pier, forecast.piers[pier], forecast.chances[pier]);
        self.pier(pier, crowd, crowd.chances()) - expected
    }

    #[inline]
    fn pier(&self, pier: Pier, crowd: Expected, chances: Lanes) -> f32 {
        let guests = each(|colour| chances[colour] * self.guests[pier][colour]);
        // Of several tied colours only one comes, so the chances are scaled back to a whole.
        let any_guest = sum(guests) / larger(sum(chances), 1.0);
        // The player chooses the bed and breaks the ties, but not with full knowledge.
        let guest = 0.5 * (any_guest + largest(guests));
        guest + sum(each(|colour| crowd.customers[colour] * self.buyers[pier][colour]))
    }
}
