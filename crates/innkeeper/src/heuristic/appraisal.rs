//! What each thing on the table is worth to one seat, in gold.

use super::forecast::Forecast;
use super::prospects::{Prospects, ProspectsKey};
use super::simd::{Vec4, four, larger, largest, smaller, to_f32};
use super::{FACE_VALUE, Weights};
use crate::rules::{
    Ability, Beds, ByRoom, Colour, Corruption, Inn, Innkeeper, Lot, Pier, Post, Room, Size, Space,
    State, Townsfolk,
};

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

/// Each `Vec4` is by colour, unless it says otherwise. The methods give worths in gold too.
pub(super) struct Appraisal<'a> {
    pub(super) game: &'a Innkeeper,
    pub(super) state: &'a State,
    pub(super) weights: &'a Weights,
    pub(super) seat: usize,
    pub(super) inn: Inn,

    pub(super) rounds_left: f32,
    pub(super) prospects: Prospects,
    /// What the icons of a townsfolk come to, by its ability and its colour.
    icons: [Vec4; Ability::COUNT],
    /// What one more loyal customer is worth after tonight.
    pub(super) loyal: Vec4,
    /// What a guest who finds a bed is worth, compared with one who does not.
    pub(super) guest: Vec4,
    /// What a bed that stays empty tonight is still worth.
    pub(super) kept: f32,
}

impl<'a> Appraisal<'a> {
    #[inline(always)]
    pub(super) fn at_face_value(game: &'a Innkeeper, state: &'a State, seat: usize) -> Self {
        let prospects = Prospects::new(&ProspectsKey::of(game, state), &FACE_VALUE);
        Self::new(prospects, game, state, &FACE_VALUE, seat)
    }

    #[inline(always)]
    pub(super) fn new(
        prospects: Prospects,
        game: &'a Innkeeper,
        state: &'a State,
        weights: &'a Weights,
        seat: usize,
    ) -> Self {
        let inn = state.inns[seat];
        let rounds_left = f32::from(game.rounds - state.round);

        let Prospects { halls, lair, brawler, .. } = prospects;
        let mut icons = [halls; Ability::COUNT];
        icons[Ability::Large] = halls - lair;
        icons[Ability::Load] = Vec4::ZERO;

        let price = Vec4::whole(game.bed_price);
        let seated = Vec4::unpack(inn.loyal_customers());
        let has_seat = seated.below(Vec4::counts(game.loyal_seats));
        let loyal = weights.loyalty * rounds_left * price;
        let pay = Vec4::whole(Colour::ALL.map(|colour| game.bed_pay(inn, colour)));
        let guest = pay + has_seat * (loyal + brawler);
        let kept = f32::from(rounds_left > 0.0) * weights.keep * weights.hour;
        Self { game, state, weights, seat, inn, rounds_left, prospects, icons, loyal, guest, kept }
    }

    #[inline(always)]
    pub(super) fn is_innkeeper(&self) -> bool {
        self.game.is_innkeeper(self.state, self.seat)
    }

    /// Whether `seat` has a Housekeeper and the means to use it.
    #[inline(always)]
    pub(super) fn can_rearrange(&self, seat: usize) -> bool {
        let is_staffed = self.state.staff[seat][Post::Housekeeper].is_some();
        is_staffed & !self.game.lacks(self.state, seat).spaces[Space::Staff]
    }

    /// About how many hours this seat has left today. While a berth is free, the day is likely to
    /// close an hour early.
    #[inline(always)]
    pub(super) fn hours_left(&self) -> f32 {
        let early = f32::from(!self.state.free_berths.is_empty() && self.game.day > 1);
        let left = f32::from(self.state.day_end) - f32::from(self.state.hours[self.seat]);
        if left <= 0.0 { 0.0 } else { larger(left - early, 1.0) }
    }

    /// A bed of each colour in `room`.
    #[inline(always)]
    pub(super) fn beds_in(&self, forecast: &Forecast, room: Room) -> Vec4 {
        self.kept + forecast.chances[room.pier()] * (self.guest - self.kept)
    }

    /// A bed of each colour in each room, minus `markdown` for its colour.
    #[inline(always)]
    pub(super) fn bed_values(&self, forecast: &Forecast, markdown: Vec4) -> BedValues {
        let mut table = BedValues::default();
        for room in Room::ALL {
            let beds = self.beds_in(forecast, room) - markdown;
            table.0[room][1..=Colour::COUNT].copy_from_slice(&*beds);
        }
        table
    }

    /// A new bed of `colour` in its best free room, or nothing if it cannot be made.
    pub(super) fn best_new_bed(&self, forecast: &Forecast, colour: Colour) -> f32 {
        let rooms = self.game.rooms_for(self.state, colour).iter();
        rooms.map(|room| self.beds_in(forecast, room)[colour]).fold(0.0, larger)
    }

    /// The price of the goods of `size`, by colour.
    #[inline(always)]
    pub(super) fn prices(&self, size: Size) -> Vec4 {
        Vec4::whole(four(|colour| self.game.price[Lot::new(size, Colour::at(colour))]))
    }

    /// What an unsold good of `size` is worth after this Market, by colour.
    #[inline(always)]
    pub(super) fn unsold(&self, size: Size) -> Vec4 {
        let buyers = to_f32(self.game.places) * LATER_BUYERS[size];
        f32::from(self.rounds_left > 0.0) * self.weights.keep * buyers * self.prices(size)
    }

    /// One more good of `size`, by colour: the best of selling, smuggling and keeping it.
    #[inline(always)]
    pub(super) fn goods(&self, forecast: &Forecast, size: Size) -> Vec4 {
        let sold = self.prices(size) * forecast.piers[size.home()].customers;
        let smuggled = self.prices(size) * forecast.piers[Pier::BlackMarket].customers;
        let penalty = SMUGGLING_SHARE * self.prospects.card * f32::from(self.game.smuggling_cards);
        sold.max(smuggled - penalty).max(self.unsold(size))
    }

    /// A townsfolk's icons at the end of the game.
    #[inline(always)]
    pub(super) fn icons(&self, card: Townsfolk) -> f32 {
        self.icons[card.ability()][card.colour()]
    }

    /// Being rid of a corruption card.
    #[inline(always)]
    pub(super) fn discarding(&self, card: Corruption) -> f32 {
        let faction = card.faction().map_or(0.0, |colour| self.prospects.halls[colour]);
        to_f32(card.icons()) * self.prospects.lair - faction
    }

    /// Being rid of the worst card in hand, if any is bad.
    #[inline(always)]
    pub(super) fn best_discard(&self) -> f32 {
        let hand = self.state.hands[self.seat];
        let Prospects { halls, lair, .. } = self.prospects;
        let singles = Vec4::unpack(hand.singles()).min(1.0) * (lair - halls);
        let doubles = Vec4::unpack(hand.doubles()).min(1.0) * (2.0 * lair - halls);
        let plain = f32::from(hand.count(Corruption::Plain) > 0) * lair;
        larger(singles.max(doubles).largest(), plain)
    }

    /// Seating a customer of each colour from the Brawl, which also raises tonight's pay.
    #[inline(always)]
    pub(super) fn seating(&self, forecast: &Forecast) -> Vec4 {
        let mut filled = Vec4::ZERO;
        for room in Room::ALL {
            filled += Vec4::flags(self.inn.beds().colour_in(room)) * forecast.chances[room.pier()];
        }
        let tonight = filled.max(LOYAL_TONIGHT * self.weights.loyalty);
        self.prospects.brawler + self.loyal + Vec4::whole(self.game.bed_price) * tonight
    }

    /// The best that the Housekeeper can make of no bed, one, two and three, ignoring the tiles.
    #[inline(always)]
    pub(super) fn best_rooms(&self, forecast: &Forecast, allowed: Vec4) -> [f32; Room::COUNT + 1] {
        let mut beds = [Vec4::ZERO; 4];
        for room in Room::ALL {
            beds[room.index()] = self.beds_in(forecast, room) * allowed;
        }
        let usable = Vec4::flags(!self.game.lacks(self.state, self.seat).rooms);
        let [left, centre, right, _] = *(usable * largest(Vec4::transpose(beds)));
        let all = left + centre + right;
        [0.0, larger(left, larger(centre, right)), all - smaller(left, smaller(centre, right)), all]
    }

    /// By post: using its ability now. `allowed` flags the colours of bed that may be made.
    #[inline(always)]
    pub(super) fn abilities(&self, forecast: &Forecast, allowed: Vec4) -> Vec4 {
        let largest_hall = Vec4::unpack(self.state.halls.customers()).largest();
        let bartender = self.game.sponsorship as f32 * largest_hall;

        let beds = self.inn.beds();
        let best = self.best_rooms(forecast, allowed)[beds.count()];
        let housekeeper = larger(best - self.bed_values(forecast, Vec4::ZERO).total(beds), 0.0);

        let is_brawling = Vec4::unpack(self.inn.brawling_customers()).min(1.0);
        let has_seat =
            Vec4::unpack(self.inn.loyal_customers()).below(Vec4::counts(self.game.loyal_seats));
        let seating = (is_brawling * has_seat * self.seating(forecast)).largest();
        let ejection = f32::from(self.inn.brawl_size() > 0) * larger(self.prospects.brawler, 0.0);

        Vec4::new([bartender, housekeeper, larger(ejection, seating), self.best_discard()])
    }

    /// By post: having it staffed for the rest of the game.
    #[inline(always)]
    pub(super) fn posts(&self) -> Vec4 {
        let bartender =
            self.game.sponsorship as f32 * HALL_MEANWHILE * self.prospects.halls.largest();
        let housekeeper = PER_COLOUR * self.guest.sum();
        let bouncer = PER_COLOUR * self.loyal.sum() + larger(self.prospects.brawler, 0.0);
        let per_use = Vec4::new([bartender, housekeeper, bouncer, self.prospects.lair]);
        let today = f32::from(self.hours_left() > f32::from(self.game.staff_cost.hours));
        let can_activate = f32::from(!self.game.lacks(self.state, self.seat).spaces[Space::Staff]);
        self.weights.staff * per_use * (can_activate * (self.rounds_left + today))
    }

    /// By post: giving it to a recruit, which gains a free post or loses the holder's icons.
    #[inline(always)]
    pub(super) fn assignments(&self) -> Vec4 {
        let holders = Vec4::new(four(|post| self.icons(self.state.staff[self.seat][post])));
        Vec4::flags(self.state.staffed(self.seat)).select(0.0 - holders, self.posts() + FREE_POST)
    }

    #[inline(always)]
    pub(super) fn best_post(&self) -> f32 {
        let posts = self.game.posts(self.state, self.seat);
        Vec4::flags(posts).select(self.assignments(), f32::MIN).largest()
    }
}

/// The worth of what each room can hold, by [`Beds::lane`].
#[derive(Default)]
pub(super) struct BedValues(ByRoom<[f32; 8]>);

impl BedValues {
    #[inline(always)]
    pub(super) fn total(&self, beds: Beds) -> f32 {
        let [left, centre, right] = &self.0;
        left[beds.lane(Room::Left)]
            + centre[beds.lane(Room::Centre)]
            + right[beds.lane(Room::Right)]
    }
}
