//! The bed-placement heuristic: a rating, in gold, for each legal move.

use super::Weights;
use super::appraisal::Appraisal;
use super::forecast::{ByColour, Expected, Forecast, each, larger, sum};
use crate::game::Move;
use crate::games::innkeeper::action::Action;
use crate::games::innkeeper::cards::{Ability, BARTENDER, HOUSEKEEPER, SECURITY};
use crate::games::innkeeper::colour::{BLACK_MARKET, Colour, PLAZA, ones, pier_of};
use crate::games::innkeeper::inn::Lot;
use crate::games::innkeeper::rules::{Cost, Innkeeper};
use crate::games::innkeeper::state::{State, Step};
use crate::games::innkeeper::strategy::Strategy;

impl Innkeeper {
    pub(crate) fn rate_with(
        &self,
        weights: &Weights,
        strategy: Strategy,
        state: &State,
        moves: &[Move],
        ratings: &mut [f32],
    ) {
        let worth = Appraisal::new(self, state, weights, state.mover());
        let colours = strategy.colours(worth.inn);
        let allowed = each(|i| f32::from(colours >> i & 1));
        let rated = moves.iter().map(|&mv| Action::of(mv)).zip(ratings);
        let forecast = || Forecast::from_boats(self, state);
        match state.step {
            Step::Act => {
                let turn = Turn::new(&worth, forecast(), allowed);
                rated.for_each(|(action, rating)| *rating = turn.rate(action));
            }
            Step::Load(_) | Step::Dock(_) => {
                let harbour = Harbour::new(&worth, forecast(), allowed);
                rated.for_each(|(action, rating)| *rating = harbour.rate(action));
            }
            Step::Place | Step::Staff(1 | 2) => {
                let forecast = forecast();
                let rooms = [0, 1, 2].map(|room| worth.beds_in(&forecast, room));
                let known = colours | worth.inn.beds().colours();
                let bed = |(room, colour): (usize, Colour)| {
                    let stray = f32::from(known >> colour.index() & 1 == 0);
                    rooms[room][colour.index() % 4] - weights.bias * stray
                };
                let now: f32 = worth.inn.beds().iter().map(bed).sum();
                rated.for_each(|(action, rating)| {
                    *rating = match action {
                        Action::Place(room) => bed((room.into(), state.recruit.colour())),
                        Action::Arrange(beds) => beds.iter().map(bed).sum::<f32>() - now,
                        Action::Seat(colour) => worth.seating(&forecast, colour),
                        // A rogue can never be seated, so it is the one to throw out.
                        Action::Eject(colour) => worth.brawler - f32::from(colour != Colour::Rogue),
                        _ => 0.0,
                    }
                });
            }
            _ => rated.for_each(|(action, rating)| *rating = worth.rate_plain(action)),
        }
    }
}

impl Appraisal<'_> {
    /// The moves whose worth needs no forecast.
    #[inline]
    fn rate_plain(&self, action: Action) -> f32 {
        let (game, state) = (self.game, self.state);
        match (action, state.step) {
            (Action::Assign(post), _) => self.assigning(post.into()),
            (Action::Discard(card), _) => self.discarding(card),
            (Action::Sponsor(hall), _) => {
                (game.sponsorship * state.halls.count(hall) as i32) as f32
            }
            (Action::Sell, Step::Sell { lot, .. }) => self.sale(lot, lot.home()),
            (Action::Smuggle, Step::Sell { lot, .. }) => {
                let cards = f32::from(game.smuggling_cards * u8::from(!state.smuggled));
                self.sale(lot, BLACK_MARKET) - cards * self.card / self.inn.goods(lot) as f32
            }
            (Action::Guest(colour), Step::Guest(pier)) => {
                let seat_is_free = self.inn.loyal(colour) < game.loyal_seats[colour.index()];
                match self.inn.beds().get(pier.into()) {
                    Some(bed) if bed == colour => self.guest[colour.index() % 4],
                    _ if seat_is_free => 0.1 * self.loyal[colour.index() % 4],
                    _ => 0.0,
                }
            }
            _ => 0.0,
        }
    }

    #[inline]
    fn sale(&self, lot: Lot, pier: usize) -> f32 {
        let customers = self.state.piers[pier].count(lot.colour()) as i32;
        (self.game.price[lot.index()] * customers) as f32 - self.unsold(lot)
    }

    #[inline]
    fn assigning(&self, post: usize) -> f32 {
        let holder = self.state.staff[self.seat][post];
        if holder.is_some() { -self.icons(holder) } else { self.post(post) + 0.01 }
    }

    #[inline]
    pub(super) fn best_post(&self) -> f32 {
        let shared = larger(self.assigning(BARTENDER), self.assigning(SECURITY));
        if self.is_innkeeper() {
            larger(shared, larger(self.assigning(1), self.assigning(2)))
        } else {
            shared
        }
    }

    /// A new bed of `colour` in its best free room, or nothing if it cannot be made.
    #[inline]
    pub(super) fn best_new_bed(&self, forecast: &Forecast, colour: Colour) -> f32 {
        let rooms = ones(self.game.rooms_for(self.state, colour));
        rooms.fold(0.0, |best, room| larger(best, self.beds_in(forecast, room)[colour.index() % 4]))
    }
}

/// Rates the action spaces: the gain, less the hours and the corruption.
struct Turn<'a> {
    worth: &'a Appraisal<'a>,
    forecast: Forecast,
    allowed: ByColour,
    hours_left: f32,
    drinks: ByColour,
    /// What one more bed adds to what the Housekeeper can do later today.
    spare_bed: f32,
    best_post: f32,
}

impl<'a> Turn<'a> {
    #[inline]
    fn new(worth: &'a Appraisal<'a>, forecast: Forecast, allowed: ByColour) -> Self {
        let (hours_left, beds) = (worth.hours_left(), worth.inn.beds().count());
        let drinks = each(|i| worth.good(&forecast, Lot(i as u8)));
        let mut spare_bed = 0.0;
        if worth.state.staff[worth.seat][HOUSEKEEPER].is_some() && hours_left > 1.0 && beds < 3 {
            let rooms = worth.best_rooms(&forecast, allowed);
            spare_bed = rooms[beds + 1] - rooms[beds];
        }
        Self {
            worth,
            allowed,
            hours_left,
            drinks,
            spare_bed,
            best_post: worth.best_post(),
            forecast,
        }
    }

    /// How much of the day's news is still to come.
    #[inline]
    fn unsettled(&self, room: usize) -> f32 {
        let unknown = self.forecast.piers[room].unknown;
        unknown / (unknown + 2.0) * self.hours_left / f32::from(self.worth.game.day)
    }

    #[inline]
    fn bed(&self, colour: Colour, room: usize) -> f32 {
        let (worth, i) = (self.worth, colour.index() % 4);
        let weights = worth.weights;
        let filled = worth.beds_in(&self.forecast, room)[i];
        let moved = weights.flex * larger(self.spare_bed - filled, 0.0);
        let pour = worth.game.pour_cost[room];
        let pouring = larger(self.drinks[i] - 0.5 * self.price(pour), 0.0);
        let pours = -larger(-3.0, -0.5 * (self.hours_left - 1.0));
        // A room filled now cannot take the colour that turns out to be the right one.
        let haste = weights.patience * self.unsettled(room) * filled;
        filled + moved + weights.drinks * pouring * pours
            - haste
            - weights.bias * (1.0 - self.allowed[i])
    }

    #[inline]
    fn price(&self, cost: Cost) -> f32 {
        let hours = -larger(-f32::from(cost.hours), -self.hours_left);
        self.worth.weights.hour * hours + self.worth.card * f32::from(cost.cards)
    }

    #[inline]
    fn recruit(&self, slot: usize) -> f32 {
        let (worth, game) = (self.worth, self.worth.game);
        let card = worth.state.square[slot];
        let ability = match card.ability() {
            Ability::Discard => worth.best_discard(),
            Ability::Load => f32::from(worth.state.at_sea != 0),
            Ability::Large if worth.is_innkeeper() => {
                let rooms = ones(game.rooms_for(worth.state, card.colour()));
                rooms.map(|room| self.bed(card.colour(), room)).reduce(larger).unwrap_or(0.0)
            }
            ability => {
                let lot = Lot::new(ability == Ability::Large, card.colour());
                let supply =
                    if worth.is_innkeeper() { game.drink_supply } else { game.trader_supply };
                f32::from(worth.inn.goods(lot) < supply) * worth.good(&self.forecast, lot)
            }
        };
        ability + worth.icons(card) + self.best_post - self.price(game.recruit_cost[slot])
    }

    #[inline]
    fn staff(&self) -> f32 {
        let worth = self.worth;
        let posts = (0..4).filter(|&post| worth.state.staff[worth.seat][post].is_some());
        let gain = |post| {
            let early =
                f32::from(post == HOUSEKEEPER) * worth.weights.patience * self.unsettled(PLAZA);
            worth.ability(&self.forecast, post, self.allowed) * larger(1.0 - 2.0 * early, 0.0)
        };
        posts.map(gain).sum::<f32>() - self.price(worth.game.staff_cost)
    }

    #[inline]
    fn rate(&self, action: Action) -> f32 {
        let (worth, game) = (self.worth, self.worth.game);
        match action {
            Action::Bed(colour, room) => {
                self.bed(colour, room.into()) - self.price(game.bed_cost[colour.tile()])
            }
            Action::Pour(room) => {
                let bed = worth.inn.beds().get(room.into());
                bed.map_or(0.0, |colour| self.drinks[colour.index() % 4])
                    - self.price(game.pour_cost[usize::from(room)])
            }
            Action::Make(lot) => {
                worth.good(&self.forecast, lot)
                    - self.price(game.make_cost[usize::from(lot.is_large())])
            }
            Action::Recruit(slot) => self.recruit(slot.into()),
            Action::Staff => self.staff(),
            _ => 0.0,
        }
    }
}

/// Rates loading and docking by the guests and buyers that they bring, to this seat and its rivals.
struct Harbour<'a> {
    worth: &'a Appraisal<'a>,
    forecast: Forecast,
    /// By pier: the gain if each colour is the majority.
    guests: [ByColour; 3],
    /// By pier: the gain from each customer.
    buyers: [ByColour; 3],
}

impl<'a> Harbour<'a> {
    #[inline]
    fn new(worth: &'a Appraisal<'a>, forecast: Forecast, allowed: ByColour) -> Self {
        let (game, state, weights) = (worth.game, worth.state, worth.weights);
        let mut harbour = Self { worth, forecast, guests: [[0.0; 4]; 3], buyers: [[0.0; 4]; 3] };
        for seat in 0..game.seats {
            let (inn, mine) = (state.inns[seat], seat == worth.seat);
            let stake = if mine { 1.0 } else { -weights.spite / (game.seats - 1) as f32 };
            let innkeeper = game.is_innkeeper(state, seat);
            for lot in (0..if innkeeper { 4 } else { 8 }).map(Lot) {
                let gold = stake * (inn.goods(lot) as i32 * game.price[lot.index()]) as f32;
                harbour.buyers[lot.home()][lot.index() % 4] += 0.85 * gold;
                harbour.buyers[BLACK_MARKET][lot.index() % 4] += 0.3 * gold;
            }
            if !innkeeper {
                continue;
            }
            let pay = each(|i| (game.bed_price[i] * (1 + inn.loyal(Colour::at(i)) as i32)) as f32);
            let pay = if mine { worth.guest } else { pay };
            let has_time = state.hours[seat] + 1 < state.day_end;
            let can_move = state.staff[seat][HOUSEKEEPER].is_some();
            for room in 0..3 {
                let bed = inn.beds().get(room).map_or(4, Colour::index);
                let open =
                    if bed == 4 { weights.plan } else { f32::from(can_move) * weights.plan * 0.7 };
                let open = f32::from(has_time) * open;
                let wanted =
                    |i| if i == bed { 1.0 } else { open * if mine { allowed[i] } else { 1.0 } };
                harbour.guests[room] =
                    each(|i| harbour.guests[room][i] + stake * wanted(i) * pay[i]);
            }
        }
        harbour
    }

    #[inline]
    fn pier(&self, pier: usize, crowd: Expected, chances: ByColour) -> f32 {
        // Of several tied colours only one comes, so the chances are scaled back to a whole.
        let total = larger(sum(chances), 1.0);
        let guests = each(|i| chances[i] * self.guests[pier][i]);
        let guest = 0.5 * (sum(guests) / total + super::forecast::largest(guests));
        guest + sum(each(|i| crowd.customers[i] * self.buyers[pier][i]))
    }

    /// The gain, over what is expected there now, of `boat` taking `berth`.
    #[inline]
    fn berth(&self, berth: usize, boat: Expected) -> f32 {
        let (pier, forecast) = (pier_of(berth), &self.forecast);
        let crowd = match pier {
            PLAZA => forecast.piers[PLAZA].plus(forecast.sides[berth / 2], -1.0).plus(boat, 1.0),
            _ => boat,
        };
        self.pier(pier, crowd, crowd.chances())
            - self.pier(pier, forecast.piers[pier], forecast.chances[pier])
    }

    #[inline]
    fn rate(&self, action: Action) -> f32 {
        let (state, forecast) = (self.worth.state, &self.forecast);
        match (action, state.step) {
            (Action::Dock(berth), Step::Dock(boat)) => {
                self.berth(berth.into(), forecast.boats[usize::from(boat)])
            }
            (Action::Load(boat), Step::Load(colour)) => {
                let boat = usize::from(boat);
                let loaded = forecast.boat_with(boat, colour);
                let berths = ones(state.free_berths & 3 << (boat / 3 * 2));
                if loaded.unknown < 0.5 {
                    berths.fold(f32::MIN, |best, berth| larger(best, self.berth(berth, loaded)))
                } else {
                    let gain =
                        |berth| self.berth(berth, loaded) - self.berth(berth, forecast.boats[boat]);
                    forecast.share[boat] * berths.map(gain).sum::<f32>()
                }
            }
            _ => 0.0,
        }
    }
}
