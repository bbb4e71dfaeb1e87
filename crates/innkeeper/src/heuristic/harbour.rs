//! Rates loading and docking by the guests and buyers that they bring, to this seat and its rivals.

use super::appraisal::Appraisal;
use super::expected::{ALL_KNOWN, ExpectedCrowd, FourCrowds};
use super::forecast::Forecast;
use super::rating::Ratings;
use super::simd::{Vec4, four, largest, sum};
use crate::rules::{
    Action, Adventurer, Boat, ByColour, ByPier, Colour, Crowd, Pier, Room, Side, Size,
};

/// How much a customer counts as a buyer of a good on the shelf, at the good's own pier and at the
/// Black Market.
const HOME_BUYER: f32 = 0.85;
const BLACK_MARKET_BUYER: f32 = 0.3;
/// A bed that the Housekeeper could change, as a part of an empty bedroom.
const CHANGEABLE_BED: f32 = 0.7;

/// What the seat to move gains from each colour at each pier, minus a share of its rivals' gains.
#[derive(Default)]
struct Stakes {
    /// If the colour is the majority.
    guests: ByPier<Vec4>,
    /// From each customer of the colour.
    buyers: ByPier<Vec4>,
}

impl Stakes {
    /// `allowed` flags the colours of bed that the seat to move makes.
    #[inline(always)]
    fn new(worth: &Appraisal<'_>, allowed: Vec4) -> Self {
        let Appraisal { game, state, weights, .. } = *worth;
        let mut stakes = Self::default();
        for seat in 0..game.seats {
            let is_mine = seat == worth.seat;
            let stake = if is_mine { 1.0 } else { -weights.spite / (game.seats - 1) as f32 };
            stakes.add_shelf(worth, seat, stake, Size::Small);
            if !game.is_innkeeper(state, seat) {
                stakes.add_shelf(worth, seat, stake, Size::Large);
                continue;
            }
            let rivals_pay = Vec4::whole(Colour::ALL.map(|c| game.bed_pay(state.inns[seat], c)));
            let pay = if is_mine { worth.guest } else { rivals_pay };
            stakes.add_rooms(worth, seat, stake, pay, if is_mine { allowed } else { Vec4::ONE });
        }
        stakes
    }

    /// `stake` is what one gold for `seat` is worth to the seat to move.
    #[inline(always)]
    fn add_shelf(&mut self, worth: &Appraisal<'_>, seat: usize, stake: f32, size: Size) {
        let goods = Vec4::unpack(worth.state.inns[seat].shelf(size));
        let gold = stake * (goods * worth.prices(size));
        self.buyers[size.home()] += HOME_BUYER * gold;
        self.buyers[Pier::BlackMarket] += BLACK_MARKET_BUYER * gold;
    }

    #[inline(always)]
    fn add_rooms(
        &mut self,
        worth: &Appraisal<'_>,
        seat: usize,
        stake: f32,
        pay: Vec4,
        allowed: Vec4,
    ) {
        let Appraisal { game, state, weights, .. } = *worth;
        let beds = state.inns[seat].beds();
        // By room: how much a colour counts that has no bed there yet.
        let has_time = f32::from(state.hours[seat] + 1 < state.day_end);
        let changeable = f32::from(worth.can_rearrange(seat)) * weights.plan * CHANGEABLE_BED;
        let usable = Vec4::flags(!game.lacks(state, seat).rooms);
        let open = has_time * usable * Vec4::flags(beds.rooms()).select(changeable, weights.plan);
        for room in Room::ALL {
            let wanted =
                Vec4::flags(beds.colour_in(room)).select(1.0, open[room.index()] * allowed);
            self.guests[room.pier()] += stake * wanted * pay;
        }
    }
}

/// Transposes the piers into the lanes. The fourth lane is not used.
#[inline(always)]
fn by_colour([bazaar, plaza, black_market]: ByPier<Vec4>) -> ByColour<Vec4> {
    Vec4::transpose([bazaar, plaza, black_market, black_market])
}

/// What a pier is worth, in four cases at once. Each argument has the cases in its lanes.
#[inline(always)]
fn pier_worth(
    guests: ByColour<Vec4>,
    buyers: ByColour<Vec4>,
    customers: ByColour<Vec4>,
    chances: ByColour<Vec4>,
) -> Vec4 {
    let guests = four(|colour| chances[colour] * guests[colour]);
    // Of several tied colours only one comes, so the chances are scaled back to a whole.
    let any_guest = sum(guests) / sum(chances).max(1.0);
    // A player gets to choose its bed and break ties, which is worth half way to the best guest.
    let guest = 0.5 * (any_guest + largest(guests));
    guest + sum(four(|colour| customers[colour] * buyers[colour]))
}

pub(super) struct HarbourRater<'a> {
    worth: &'a Appraisal<'a>,
    forecast: &'a Forecast,
    stakes: Stakes,
    /// By pier: its worth as things stand.
    expected: Vec4,
}

impl<'a> HarbourRater<'a> {
    #[inline(always)]
    pub(super) fn new(worth: &'a Appraisal<'a>, forecast: &'a Forecast, allowed: Vec4) -> Self {
        let stakes = Stakes::new(worth, allowed);
        let [bazaar, plaza, black_market] = forecast.piers;
        let expected = pier_worth(
            by_colour(stakes.guests),
            by_colour(stakes.buyers),
            by_colour([bazaar.customers, plaza.customers, black_market.customers]),
            by_colour(forecast.chances),
        );
        Self { worth, forecast, stakes, expected }
    }

    /// Rates each berth for the full `boat`.
    #[inline(always)]
    pub(super) fn rate_docking(&self, boat: Boat, ratings: &mut Ratings) {
        let side = boat.side();
        let fleet = &self.forecast.fleets[side];
        let lane = boat.index() - side.all_boats()[0].index();
        let outer = self.gain(side.outer_berth().pier(), &fleet.boats, fleet.chances);
        ratings.set(Action::Dock(side.outer_berth()), outer[lane]);
        ratings.set(Action::Dock(side.plaza_berth()), self.gain_at_plaza(side, &fleet.boats)[lane]);
    }

    /// Rates each boat for an adventurer of `kind`.
    #[inline(always)]
    pub(super) fn rate_loading(&self, kind: Adventurer, ratings: &mut Ratings) {
        let mut one = Crowd::default();
        one.add(kind, 1);
        for side in Side::ALL {
            let gains = self.loading(side, ExpectedCrowd::known(one));
            for (lane, boat) in side.all_boats().into_iter().enumerate() {
                ratings.set(Action::Load(boat), gains[lane]);
            }
        }
    }

    /// By boat of `side`: the gain from `passenger` taking one of its open places.
    #[inline(always)]
    fn loading(&self, side: Side, passenger: ExpectedCrowd) -> Vec4 {
        let free_berths = self.worth.state.free_berths;
        let fleet = &self.forecast.fleets[side];
        let loaded =
            fleet.boats.plus(passenger, Vec4::ONE).plus(self.forecast.draw, Vec4::splat(-1.0));
        let mut best_berth = Vec4::splat(f32::MIN);
        let mut at_all_berths = Vec4::ZERO;
        if free_berths.contains(side.outer_berth()) {
            let pier = side.outer_berth().pier();
            best_berth = self.gain(pier, &loaded, loaded.chances());
            at_all_berths = best_berth - self.gain(pier, &fleet.boats, fleet.chances);
        }
        if free_berths.contains(side.plaza_berth()) {
            let gain = self.gain_at_plaza(side, &loaded);
            best_berth = best_berth.max(gain);
            at_all_berths += gain - self.gain_at_plaza(side, &fleet.boats);
        }
        // Whoever fills a boat chooses its berth. Any other boat may take either, or none.
        loaded.unknown.below(ALL_KNOWN).select(best_berth, fleet.share * at_all_berths)
    }

    /// By boat: the gain from its taking the Plaza's berth on `side`.
    #[inline(always)]
    fn gain_at_plaza(&self, side: Side, boats: &FourCrowds) -> Vec4 {
        let other_berth =
            self.forecast.piers[Pier::Plaza].plus(self.forecast.fleets[side].next, -1.0);
        let crowds = boats.plus(other_berth, Vec4::ONE);
        self.gain(Pier::Plaza, &crowds, crowds.chances())
    }

    /// The gain from each of `crowds` at `pier`, compared with what is expected there now.
    #[inline(always)]
    fn gain(&self, pier: Pier, crowds: &FourCrowds, chances: ByColour<Vec4>) -> Vec4 {
        let guests = self.stakes.guests[pier].broadcast();
        let buyers = self.stakes.buyers[pier].broadcast();
        pier_worth(guests, buyers, crowds.customers, chances) - self.expected[pier.index()]
    }
}
