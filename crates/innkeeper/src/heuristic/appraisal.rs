//! What each thing on the table is worth to one seat, in gold.

use super::Weights;
use super::forecast::Forecast;
use super::lanes::{Lanes, four, larger, largest, real, smaller};
use super::prospects::{Basis, Prospects};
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
    /// What the icons of a townsfolk come to, by its ability and its colour.
    icons: [Lanes; Ability::COUNT],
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
    #[inline(always)]
    pub(super) fn new(
        game: &'a Innkeeper,
        state: &'a State,
        weights: &'a Weights,
        seat: usize,
    ) -> Self {
        Self::with(&Prospects::new(&Basis::of(game, state), weights), game, state, weights, seat)
    }

    /// The same, with the position's `prospects` at hand.
    #[inline(always)]
    pub(super) fn with(
        prospects: &Prospects,
        game: &'a Innkeeper,
        state: &'a State,
        weights: &'a Weights,
        seat: usize,
    ) -> Self {
        let inn = state.inns[seat];
        let later = f32::from(game.rounds - state.round);

        let Prospects { halls, lair, card, brawler } = *prospects;
        let mut icons = [halls; Ability::COUNT];
        icons[Ability::Large] = halls - lair;
        icons[Ability::Load] = Lanes::ZERO;

        let price = Lanes::whole(game.bed_price);
        let seated = Lanes::unpack(inn.loyal_customers());
        let has_seat = seated.below(Lanes::counts(game.loyal_seats));
        let loyal = weights.loyalty * later * price;
        let guest = price * (1.0 + seated) + has_seat * (loyal + brawler);
        let kept = f32::from(later > 0.0) * weights.keep * weights.hour;
        Self {
            game,
            state,
            weights,
            seat,
            inn,
            later,
            halls,
            lair,
            icons,
            card,
            brawler,
            loyal,
            guest,
            kept,
        }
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
    pub(super) fn beds_in(&self, forecast: &Forecast, room: Room) -> Lanes {
        self.kept + forecast.chances[room.pier()] * (self.guest - self.kept)
    }

    /// A bed of each colour in each room, less `markdown` for its colour.
    #[inline(always)]
    pub(super) fn bed_table(&self, forecast: &Forecast, markdown: Lanes) -> BedTable {
        let mut table = BedTable::default();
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
    pub(super) fn prices(&self, size: Size) -> Lanes {
        Lanes::whole(four(|colour| self.game.price[Lot::new(size, Colour::at(colour))]))
    }

    /// What an unsold good of `size` is worth after this Market, by colour.
    #[inline(always)]
    pub(super) fn unsold(&self, size: Size) -> Lanes {
        let buyers = real(self.game.places) * LATER_BUYERS[size];
        f32::from(self.later > 0.0) * self.weights.keep * buyers * self.prices(size)
    }

    /// One more good of `size`, by colour: the best of selling, smuggling and keeping it.
    #[inline(always)]
    pub(super) fn goods(&self, forecast: &Forecast, size: Size) -> Lanes {
        let sold = self.prices(size) * forecast.piers[size.home()].customers;
        let smuggled = self.prices(size) * forecast.piers[Pier::BlackMarket].customers;
        let penalty = SMUGGLING_SHARE * self.card * f32::from(self.game.smuggling_cards);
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
        let faction = card.faction().map_or(0.0, |colour| self.halls[colour]);
        real(card.icons()) * self.lair - faction
    }

    /// Being rid of the worst card in hand, if any is bad.
    #[inline(always)]
    pub(super) fn best_discard(&self) -> f32 {
        let hand = self.state.hands[self.seat];
        let singles = Lanes::unpack(hand.singles()).min(1.0) * (self.lair - self.halls);
        let doubles = Lanes::unpack(hand.doubles()).min(1.0) * (2.0 * self.lair - self.halls);
        let plain = f32::from(hand.count(Corruption::Plain) > 0) * self.lair;
        larger(singles.max(doubles).largest(), plain)
    }

    /// Seating a customer of each colour from the Brawl, which also raises tonight's pay.
    #[inline(always)]
    pub(super) fn seating(&self, forecast: &Forecast) -> Lanes {
        let mut filled = Lanes::ZERO;
        for room in Room::ALL {
            filled += Lanes::flags(self.inn.beds().colour_in(room)) * forecast.chances[room.pier()];
        }
        let tonight = filled.max(LOYAL_TONIGHT * self.weights.loyalty);
        self.brawler + self.loyal + Lanes::whole(self.game.bed_price) * tonight
    }

    /// The best that the Housekeeper can make of no bed, one, two and three, ignoring the tiles.
    #[inline(always)]
    pub(super) fn best_rooms(&self, forecast: &Forecast, allowed: Lanes) -> [f32; Room::COUNT + 1] {
        let beds = |room| self.beds_in(forecast, room) * allowed;
        let by_colour = Lanes::transpose([
            beds(Room::Left),
            beds(Room::Centre),
            beds(Room::Right),
            Lanes::ZERO,
        ]);
        let usable = Lanes::flags(!self.game.lacks(self.state, self.seat).rooms);
        let [left, centre, right, _] = *(usable * largest(by_colour));
        let all = left + centre + right;
        [0.0, larger(left, larger(centre, right)), all - smaller(left, smaller(centre, right)), all]
    }

    /// Using each post's ability now. `allowed` flags the colours of bed that may be made.
    #[inline(always)]
    pub(super) fn abilities(&self, forecast: &Forecast, allowed: Lanes) -> Lanes {
        let largest_hall = Lanes::unpack(self.state.halls.customers()).largest();
        let bartender = self.game.sponsorship as f32 * largest_hall;

        let beds = self.inn.beds();
        let best = self.best_rooms(forecast, allowed)[beds.count()];
        let housekeeper = larger(best - self.bed_table(forecast, Lanes::ZERO).total(beds), 0.0);

        let is_brawling = Lanes::unpack(self.inn.brawling_customers()).min(1.0);
        let has_seat =
            Lanes::unpack(self.inn.loyal_customers()).below(Lanes::counts(self.game.loyal_seats));
        let seating = (is_brawling * has_seat * self.seating(forecast)).largest();
        let ejection = f32::from(self.inn.brawl_size() > 0) * larger(self.brawler, 0.0);

        Lanes::new([bartender, housekeeper, larger(ejection, seating), self.best_discard()])
    }

    /// Having each post staffed for the rest of the game.
    #[inline(always)]
    pub(super) fn posts(&self) -> Lanes {
        let bartender = self.game.sponsorship as f32 * HALL_MEANWHILE * self.halls.largest();
        let housekeeper = PER_COLOUR * self.guest.sum();
        let bouncer = PER_COLOUR * self.loyal.sum() + larger(self.brawler, 0.0);
        let per_use = Lanes::new([bartender, housekeeper, bouncer, self.lair]);
        let today = f32::from(self.hours_left() > f32::from(self.game.staff_cost.hours));
        let can_activate = f32::from(!self.game.lacks(self.state, self.seat).spaces[Space::Staff]);
        self.weights.staff * per_use * (can_activate * (self.later + today))
    }

    /// Giving a recruit each post: the post if it is free, or else the loss of its holder's icons.
    #[inline(always)]
    pub(super) fn assignments(&self) -> Lanes {
        let holders = Lanes::new(four(|post| self.icons(self.state.staff[self.seat][post])));
        Lanes::flags(self.state.staffed(self.seat)).choose(0.0 - holders, self.posts() + FREE_POST)
    }

    #[inline(always)]
    pub(super) fn best_post(&self) -> f32 {
        let posts = self.game.posts(self.state, self.seat);
        Lanes::flags(posts).choose(self.assignments(), f32::MIN).largest()
    }
}

/// The worth of what each room can hold, by [`Beds::lane`].
#[derive(Default)]
pub(super) struct BedTable(ByRoom<[f32; 8]>);

impl BedTable {
    #[inline(always)]
    pub(super) fn total(&self, beds: Beds) -> f32 {
        let worth = |room: Room| self.0[room][beds.lane(room)];
        worth(Room::Left) + worth(Room::Centre) + worth(Room::Right)
    }
}
