//! What each thing on the table is worth to one seat, in gold.

use super::Weights;
use super::forecast::Forecast;
use super::lanes::{Lanes, each, larger, largest, real, smaller, sum};
use crate::games::innkeeper::rules::{
    Adventurer, Beds, Colour, Corruption, Inn, Innkeeper, Lot, Pier, Post, Room, Size, Space,
    State, Townsfolk,
};

/// A boat that finds no berth has taken on about this many adventurers since Arrival.
const LATE_BOARDERS: f32 = 0.3;
/// The buyers that a good can expect at a later Market, for each place in a boat, by its size.
const LATER_BUYERS: [f32; Size::COUNT] = [0.4, 0.25];
/// The part of the Black Market's corruption that one good bears, as others may be sold with it.
const SMUGGLING_SHARE: f32 = 0.5;
/// The part of a later night's use that a loyal customer has tonight, before its bed is made.
const LOYAL_TONIGHT: f32 = 0.5;
/// The largest Hall while the Bartender works, as a part of its final size.
const HALL_MEANWHILE: f32 = 0.7;
/// Turns a sum over the colours into their mean.
const PER_COLOUR: f32 = 0.25;
/// Makes a free post better than replacing a loader, when the post itself is worth nothing.
const FREE_POST: f32 = 0.01;

pub(super) struct Appraisal<'a> {
    pub(super) game: &'a Innkeeper,
    pub(super) state: &'a State,
    pub(super) weights: &'a Weights,
    pub(super) seat: usize,
    pub(super) inn: Inn,
    /// The rounds after this one.
    pub(super) later: f32,
    /// The Halls and the Lair as they are expected to end.
    pub(super) halls: Lanes,
    pub(super) lair: f32,
    /// The cost of drawing a corruption card.
    pub(super) card: f32,
    /// The cost of one more adventurer in the Brawl.
    pub(super) brawler: f32,
    /// What one more loyal customer is worth after tonight.
    pub(super) loyal: Lanes,
    /// What a guest who finds a bed is worth over one who does not.
    pub(super) guest: Lanes,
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
        let inn = state.inns[seat];
        let later = f32::from(game.rounds - state.round);

        // Each side sends one boat a round to the Halls.
        let boats = 2.0 * later + real(state.sides_at_sea());
        let coming = boats * (real(game.arrival) + LATE_BOARDERS);
        let per_adventurer = coming / real(game.bag.total().max(1));
        let at_the_end = |kind: Adventurer| {
            real(state.halls.count(kind)) + per_adventurer * real(game.bag.count(kind))
        };
        let halls = each(|colour| at_the_end(colour.customer()));
        let lair = at_the_end(Adventurer::Rogue);

        let icons = game.deck.icons();
        let deck_gain = sum(each(|colour| real(icons.faction[colour]) * halls[colour]));
        let deck_cost = real(icons.corruption) * lair - deck_gain;
        let card = weights.corruption * deck_cost / real(game.deck.total().max(1));
        let nights = if game.brawl_persists { 1.0 + later } else { 1.0 };
        let brawler = card * nights;

        let price = each(|colour| game.bed_price[colour] as f32);
        let seated = each(|colour| real(inn.loyal(colour)));
        let has_seat = each(|colour| f32::from(seated[colour] < real(game.loyal_seats[colour])));
        let loyal = each(|colour| weights.loyalty * later * price[colour]);
        let guest = each(|c| price[c] * (1.0 + seated[c]) + has_seat[c] * (loyal[c] + brawler));
        let kept = if later > 0.0 { weights.keep * weights.hour } else { 0.0 };
        Self {
            game,
            state,
            weights,
            seat,
            inn,
            later,
            halls,
            lair,
            card,
            brawler,
            loyal,
            guest,
            kept,
        }
    }

    #[inline]
    pub(super) fn is_innkeeper(&self) -> bool {
        self.game.is_innkeeper(self.state, self.seat)
    }

    /// Whether `seat` has a Housekeeper and the means to use it.
    #[inline]
    pub(super) fn can_rearrange(&self, seat: usize) -> bool {
        let is_staffed = self.state.staff[seat][Post::Housekeeper].is_some();
        is_staffed && !self.game.lacks(self.state, seat).spaces[Space::Staff]
    }

    /// About how many hours this seat has left today. While a berth is free, the day is likely to
    /// close an hour early.
    #[inline]
    pub(super) fn hours_left(&self) -> f32 {
        let early = f32::from(!self.state.free_berths.is_empty() && self.game.day > 1);
        let left = f32::from(self.state.day_end) - f32::from(self.state.hours[self.seat]);
        if left <= 0.0 { 0.0 } else { larger(left - early, 1.0) }
    }

    /// A bed of each colour in `room`.
    #[inline]
    pub(super) fn beds_in(&self, forecast: &Forecast, room: Room) -> Lanes {
        let chances = forecast.chances[room.pier()];
        each(|colour| self.kept + chances[colour] * (self.guest[colour] - self.kept))
    }

    #[inline]
    pub(super) fn beds(&self, forecast: &Forecast, beds: Beds) -> f32 {
        beds.iter().map(|(room, colour)| self.beds_in(forecast, room)[colour]).sum()
    }

    /// A new bed of `colour` in its best free room, or nothing if it cannot be made.
    #[inline]
    pub(super) fn best_new_bed(&self, forecast: &Forecast, colour: Colour) -> f32 {
        let rooms = self.game.rooms_for(self.state, colour).iter();
        rooms.map(|room| self.beds_in(forecast, room)[colour]).fold(0.0, larger)
    }

    /// What an unsold good is worth after this Market.
    #[inline]
    pub(super) fn unsold(&self, lot: Lot) -> f32 {
        let buyers = real(self.game.places) * LATER_BUYERS[lot.size()];
        f32::from(self.later > 0.0) * self.weights.keep * buyers * self.game.price[lot] as f32
    }

    /// One more good on the shelf: the best of selling, smuggling and keeping it.
    #[inline]
    pub(super) fn good(&self, forecast: &Forecast, lot: Lot) -> f32 {
        let price = self.game.price[lot] as f32;
        let sale = |pier: Pier| price * forecast.piers[pier].customers[lot.colour()];
        let penalty = SMUGGLING_SHARE * self.card * f32::from(self.game.smuggling_cards);
        larger(larger(sale(lot.home()), sale(Pier::BlackMarket) - penalty), self.unsold(lot))
    }

    /// A townsfolk's icons at the end of the game.
    #[inline]
    pub(super) fn icons(&self, card: Townsfolk) -> f32 {
        let faction = card.faction().map_or(0.0, |colour| self.halls[colour]);
        let corruption = if card.has_corruption_icon() { self.lair } else { 0.0 };
        faction - corruption
    }

    /// Being rid of a corruption card.
    #[inline]
    pub(super) fn discarding(&self, card: Corruption) -> f32 {
        let faction = card.faction().map_or(0.0, |colour| self.halls[colour]);
        real(card.icons()) * self.lair - faction
    }

    #[inline]
    pub(super) fn best_discard(&self) -> f32 {
        self.state.hands[self.seat].kinds().map(|card| self.discarding(card)).fold(0.0, larger)
    }

    /// Seating a customer from the Brawl, which also raises tonight's pay.
    #[inline]
    pub(super) fn seating(&self, forecast: &Forecast, colour: Colour) -> f32 {
        let beds = self.inn.beds().iter().filter(|&(_, bed)| bed == colour);
        let filled: f32 = beds.map(|(room, _)| forecast.chances[room.pier()][colour]).sum();
        let tonight = larger(filled, LOYAL_TONIGHT * self.weights.loyalty);
        self.brawler + self.loyal[colour] + self.game.bed_price[colour] as f32 * tonight
    }

    /// The best that the Housekeeper can make of no bed, one, two and three, ignoring the tiles.
    #[inline]
    pub(super) fn best_rooms(&self, forecast: &Forecast, allowed: Lanes) -> [f32; Room::COUNT + 1] {
        let closed = self.game.lacks(self.state, self.seat).rooms;
        let best_in = |room: Room| {
            let beds = self.beds_in(forecast, room);
            let best = largest(each(|colour| beds[colour] * allowed[colour]));
            if closed.contains(room) { 0.0 } else { best }
        };
        let left = best_in(Room::Left);
        let centre = best_in(Room::Centre);
        let right = best_in(Room::Right);
        let all = left + centre + right;
        [0.0, larger(left, larger(centre, right)), all - smaller(left, smaller(centre, right)), all]
    }

    /// Using the ability of `post` now. `allowed` is 1 for each colour of bed that may be made.
    #[inline]
    pub(super) fn ability(&self, forecast: &Forecast, post: Post, allowed: Lanes) -> f32 {
        match post {
            Post::Bartender => {
                let halls = each(|colour| real(self.state.halls.count(colour)));
                self.game.sponsorship as f32 * largest(halls)
            }
            Post::Housekeeper => {
                let beds = self.inn.beds();
                let best = self.best_rooms(forecast, allowed)[beds.count()];
                larger(best - self.beds(forecast, beds), 0.0)
            }
            Post::Bouncer if self.inn.brawl_size() == 0 => 0.0,
            Post::Bouncer => {
                let can_sit = |&colour: &Colour| {
                    self.inn.brawling(colour) > 0 && self.game.has_free_seat(self.inn, colour)
                };
                let ejection = larger(self.brawler, 0.0);
                let seatable = Colour::ALL.into_iter().filter(can_sit);
                seatable.map(|colour| self.seating(forecast, colour)).fold(ejection, larger)
            }
            Post::Security => self.best_discard(),
        }
    }

    /// Having `post` staffed for the rest of the game.
    #[inline]
    pub(super) fn post(&self, post: Post) -> f32 {
        if self.game.lacks(self.state, self.seat).spaces[Space::Staff] {
            return 0.0;
        }
        let per_use = match post {
            Post::Bartender => self.game.sponsorship as f32 * HALL_MEANWHILE * largest(self.halls),
            Post::Housekeeper => PER_COLOUR * sum(self.guest),
            Post::Bouncer => PER_COLOUR * sum(self.loyal) + larger(self.brawler, 0.0),
            Post::Security => self.lair,
        };
        let today = f32::from(self.hours_left() > f32::from(self.game.staff_cost.hours));
        self.weights.staff * per_use * (self.later + today)
    }

    /// Giving a recruit `post`: the post if it is free, or else the loss of its holder's icons.
    #[inline]
    pub(super) fn assigning(&self, post: Post) -> f32 {
        let holder = self.state.staff[self.seat][post];
        if holder.is_some() { -self.icons(holder) } else { self.post(post) + FREE_POST }
    }

    #[inline]
    pub(super) fn best_post(&self) -> f32 {
        let posts = self.game.posts(self.state, self.seat);
        let worth = |post| if posts.contains(post) { self.assigning(post) } else { f32::MIN };
        larger(
            larger(worth(Post::Bartender), worth(Post::Security)),
            larger(worth(Post::Housekeeper), worth(Post::Bouncer)),
        )
    }
}
