//! What each thing on the table is worth to one seat, in gold.

use super::Weights;
use super::forecast::{ByColour, Forecast, each, larger, largest, sum};
use crate::games::innkeeper::cards::{BARTENDER, BOUNCER, Corruption, HOUSEKEEPER, Townsfolk};
use crate::games::innkeeper::colour::{BLACK_MARKET, Colour, ones};
use crate::games::innkeeper::inn::{Beds, Inn, Lot};
use crate::games::innkeeper::rules::Innkeeper;
use crate::games::innkeeper::state::State;

pub(super) struct Appraisal<'a> {
    pub(super) game: &'a Innkeeper,
    pub(super) state: &'a State,
    pub(super) weights: &'a Weights,
    pub(super) seat: usize,
    pub(super) inn: Inn,
    /// The rounds after this one.
    pub(super) later: f32,
    /// The Halls and the Lair as they are expected to end.
    pub(super) halls: [f32; 5],
    /// The cost of drawing a corruption card.
    pub(super) card: f32,
    /// The cost of one more adventurer in the Brawl.
    pub(super) brawler: f32,
    /// What one more loyal customer is worth after tonight.
    pub(super) loyal: ByColour,
    /// What a guest who finds a bed is worth over one who does not.
    pub(super) guest: ByColour,
    /// What a bed that stays empty tonight is still worth.
    pub(super) kept: f32,
}

impl<'a> Appraisal<'a> {
    #[inline]
    pub(super) fn new(
        game: &'a Innkeeper,
        state: &'a State,
        weights: &'a Weights,
        seat: usize,
    ) -> Self {
        let (inn, later) = (state.inns[seat], f32::from(game.rounds - state.round));
        // Each side sends one boat a round to the Halls, with little more than it arrived with.
        let sides = f32::from(u8::from(state.at_sea & 7 != 0) + u8::from(state.at_sea > 7));
        let coming = (2.0 * later + sides) * (game.arrival as f32 + 0.3);
        let per_adventurer = coming / game.bag.total().max(1) as f32;
        let halls: [f32; 5] = Colour::ALL.map(|colour| {
            let in_bag = game.bag.count(colour.index()) as i32 as f32;
            state.halls.count(colour) as i32 as f32 + per_adventurer * in_bag
        });
        let icons = game.deck.icons().map(|n| n as i32 as f32);
        let deck_cost = icons[4] * halls[4] - sum(each(|i| icons[i] * halls[i]));
        let card = weights.corruption * deck_cost / game.deck.total().max(1) as f32;
        let brawler = card * if game.brawl_persists { 1.0 + later } else { 1.0 };

        let price = each(|i| game.bed_price[i] as f32);
        let seated = each(|i| inn.loyal(Colour::at(i)) as i32 as f32);
        let has_seat = each(|i| f32::from(seated[i] < game.loyal_seats[i] as i32 as f32));
        let loyal = each(|i| weights.loyalty * later * price[i]);
        let guest = each(|i| price[i] * (1.0 + seated[i]) + has_seat[i] * (loyal[i] + brawler));
        let kept = if later > 0.0 { weights.keep * weights.hour } else { 0.0 };
        Self { game, state, weights, seat, inn, later, halls, card, brawler, loyal, guest, kept }
    }

    #[inline]
    pub(super) fn is_innkeeper(&self) -> bool {
        self.game.is_innkeeper(self.state, self.seat)
    }

    /// About how many hours this seat has left today. The day closes soon after the last berth.
    #[inline]
    pub(super) fn hours_left(&self) -> f32 {
        let early = f32::from(self.state.free_berths != 0 && self.game.day > 1);
        let left = f32::from(self.state.day_end) - f32::from(self.state.hours[self.seat]);
        if left <= 0.0 { 0.0 } else { larger(left - early, 1.0) }
    }

    /// A bed of each colour in `room`.
    #[inline]
    pub(super) fn beds_in(&self, forecast: &Forecast, room: usize) -> ByColour {
        let chances = forecast.chances[room];
        each(|i| self.kept + chances[i] * (self.guest[i] - self.kept))
    }

    #[inline]
    pub(super) fn beds(&self, forecast: &Forecast, beds: Beds) -> f32 {
        beds.iter().map(|(room, colour)| self.beds_in(forecast, room)[colour.index() % 4]).sum()
    }

    /// What an unsold good is worth after this Market.
    #[inline]
    pub(super) fn unsold(&self, lot: Lot) -> f32 {
        let customers = self.game.places as f32 * if lot.is_large() { 0.25 } else { 0.4 };
        f32::from(self.later > 0.0)
            * self.weights.keep
            * customers
            * self.game.price[lot.index()] as f32
    }

    /// One more good on the shelf.
    #[inline]
    pub(super) fn good(&self, forecast: &Forecast, lot: Lot) -> f32 {
        let (price, colour) = (self.game.price[lot.index()] as f32, lot.colour().index() % 4);
        let home = price * forecast.piers[lot.home()].customers[colour];
        let penalty = 0.5 * self.card * f32::from(self.game.smuggling_cards);
        let smuggled = price * forecast.piers[BLACK_MARKET].customers[colour] - penalty;
        larger(larger(home, smuggled), self.unsold(lot))
    }

    /// A townsfolk's icons at the end of the game.
    #[inline]
    pub(super) fn icons(&self, card: Townsfolk) -> f32 {
        let (faction, corruption) = card.icons(&self.halls);
        faction - corruption
    }

    /// Being rid of a corruption card.
    #[inline]
    pub(super) fn discarding(&self, card: Corruption) -> f32 {
        let faction = card.faction().map_or(0.0, |colour| self.halls[colour.index()]);
        card.icons() as f32 * self.halls[4] - faction
    }

    #[inline]
    pub(super) fn best_discard(&self) -> f32 {
        let kinds = ones(self.state.hands[self.seat].kinds());
        kinds.fold(0.0, |best, kind| larger(best, self.discarding(Corruption(kind as u8))))
    }

    /// Seating a customer from the Brawl, which also raises tonight's pay.
    #[inline]
    pub(super) fn seating(&self, forecast: &Forecast, colour: Colour) -> f32 {
        let i = colour.index() % 4;
        let beds = self.inn.beds().iter().filter(|&(_, bed)| bed == colour);
        let filled: f32 = beds.map(|(room, _)| forecast.chances[room][i]).sum();
        let price = self.game.bed_price[i] as f32;
        self.brawler + self.loyal[i] + price * larger(filled, 0.5 * self.weights.loyalty)
    }

    /// The best that the Housekeeper can make of one, two and three beds, ignoring the tiles.
    #[inline]
    pub(super) fn best_rooms(&self, forecast: &Forecast, allowed: ByColour) -> [f32; 4] {
        let [a, b, c] = [0, 1, 2].map(|room| {
            let beds = self.beds_in(forecast, room);
            largest(each(|i| beds[i] * allowed[i]))
        });
        let least = -larger(-a, larger(-b, -c));
        [0.0, larger(a, larger(b, c)), a + b + c - least, a + b + c]
    }

    /// Using the ability of `post` now. `allowed` is 1 for each colour of bed that may be made.
    #[inline]
    pub(super) fn ability(&self, forecast: &Forecast, post: usize, allowed: ByColour) -> f32 {
        match post {
            BARTENDER => {
                let halls = each(|i| self.state.halls.count(Colour::at(i)) as i32 as f32);
                self.game.sponsorship as f32 * largest(halls)
            }
            HOUSEKEEPER => {
                let beds = self.inn.beds();
                let best = self.best_rooms(forecast, allowed)[beds.count()];
                larger(best - self.beds(forecast, beds), 0.0)
            }
            BOUNCER if self.inn.brawl_size() == 0 => 0.0,
            BOUNCER => (Colour::CUSTOMERS.into_iter())
                .filter(|&c| self.inn.brawling(c) > 0)
                .filter(|&c| self.inn.loyal(c) < self.game.loyal_seats[c.index()])
                .fold(larger(self.brawler, 0.0), |best, c| larger(best, self.seating(forecast, c))),
            _ => self.best_discard(),
        }
    }

    /// Having `post` staffed for the rest of the game.
    #[inline]
    pub(super) fn post(&self, post: usize) -> f32 {
        let per_use = match post {
            BARTENDER => self.game.sponsorship as f32 * 0.7 * largest(each(|i| self.halls[i])),
            HOUSEKEEPER => 0.25 * sum(self.guest),
            BOUNCER => 0.25 * sum(self.loyal) + larger(self.brawler, 0.0),
            _ => self.halls[4],
        };
        let today = f32::from(self.hours_left() > f32::from(self.game.staff_cost.hours));
        self.weights.staff * per_use * (self.later + today)
    }
}
