//! Rates the action spaces: the gain, minus the hours and the corruption.

use super::appraisal::Appraisal;
use super::forecast::Forecast;
use super::rating::Ratings;
use super::simd::{Vec4, larger, smaller, sum_in_order, to_f32};
use crate::rules::{
    Ability, Action, ByRoom, Colour, Cost, Lot, Overrun, Post, Room, Size, Slot, Space, Tile,
};

/// With this many adventurers unknown, a pier is half settled.
const HALF_SETTLED: f32 = 2.0;
/// The part of a pour's price that counts against a bed's drinks: the hours would go somewhere.
const POUR_PRICE_SHARE: f32 = 0.5;
/// The figure must leave a space between two pours, so at most every other hour pours.
const POURS_AN_HOUR: f32 = 0.5;
const MAX_POURS: f32 = 3.0;
/// The worth, in gold, of choosing where one more adventurer goes.
const EXTRA_LOAD: f32 = 1.0;
/// How much more patience the Housekeeper calls for than one bed does.
const HOUSEKEEPER_PATIENCE: f32 = 2.0;

pub(super) struct ActionRater<'a> {
    worth: &'a Appraisal<'a>,
    forecast: &'a Forecast,
    /// Flags the colours of bed that the strategy makes.
    allowed: Vec4,
    /// Gold by which a bed of another colour is marked down.
    bias: f32,
    hours_left: f32,
    /// The most hours that an action can cost, since those past the day's end may be free.
    paid_hours: f32,
    /// One more drink or small good, by colour.
    drinks: Vec4,
}

impl<'a> ActionRater<'a> {
    #[inline(always)]
    pub(super) fn new(
        worth: &'a Appraisal<'a>,
        forecast: &'a Forecast,
        allowed: Vec4,
        bias: f32,
    ) -> Self {
        let hours_left = worth.hours_left();
        let is_carried = worth.game.overrun == Overrun::Carried && worth.rounds_left > 0.0;
        Self {
            worth,
            forecast,
            allowed,
            bias,
            hours_left,
            paid_hours: if is_carried { f32::MAX } else { hours_left },
            drinks: worth.goods(forecast, Size::Small),
        }
    }

    /// Rates every action on the seat's board, legal or not.
    #[inline(always)]
    pub(super) fn rate(&self, ratings: &mut Ratings) {
        let Appraisal { game, state, inn, .. } = *self.worth;
        if self.worth.is_innkeeper() {
            let beds = self.beds();
            self.rate_inn(&beds, ratings);
            self.rate_recruits(ratings, |colour| {
                let rooms = game.rooms_for(state, colour).iter();
                rooms.map(|room| beds[room][colour]).reduce(larger).unwrap_or(0.0)
            });
        } else {
            let large = self.worth.goods(self.forecast, Size::Large);
            self.rate_goods(Size::Small, self.drinks, ratings);
            self.rate_goods(Size::Large, large, ratings);
            let large = self.in_supply(Size::Large) * large;
            self.rate_recruits(ratings, |colour| large[colour]);
        }
        if inn.figure() != Space::Staff {
            ratings.set(Action::Staff, self.staff() - self.price(game.staff_cost));
        }
    }

    #[inline(always)]
    fn price(&self, cost: Cost) -> f32 {
        let hours = smaller(f32::from(cost.hours), self.paid_hours);
        self.worth.weights.hour * hours + self.worth.prospects.card * f32::from(cost.cards)
    }

    /// How uncertain the guest of `room` still is, from 0 to 1.
    #[inline(always)]
    fn unsettled(&self, room: Room) -> f32 {
        let unknown = self.forecast.piers[room.pier()].unknown;
        unknown / (unknown + HALF_SETTLED) * self.hours_left / f32::from(self.worth.game.day)
    }

    /// The worth of a new bed of each colour in each room.
    #[inline(always)]
    fn beds(&self) -> ByRoom<Vec4> {
        let spare = self.spare_bed();
        [self.bed(Room::Left, spare), self.bed(Room::Centre, spare), self.bed(Room::Right, spare)]
    }

    /// What one more bed adds to what the Housekeeper can do later today.
    #[inline(always)]
    fn spare_bed(&self) -> f32 {
        let worth = self.worth;
        let beds = worth.inn.beds().count();
        if !worth.can_rearrange(worth.seat) || self.hours_left <= 1.0 || beds == Room::COUNT {
            return 0.0;
        }
        let rooms = worth.best_rooms(self.forecast, self.allowed);
        rooms[beds + 1] - rooms[beds]
    }

    #[inline(always)]
    fn bed(&self, room: Room, spare_bed: f32) -> Vec4 {
        let Appraisal { game, state, weights, seat, .. } = *self.worth;
        let filled = self.worth.beds_in(self.forecast, room);
        let moved = weights.flex * (spare_bed - filled).max(0.0);
        let pour = self.drinks - POUR_PRICE_SHARE * self.price(game.pour_cost[room]);
        let can_pour = f32::from(!game.lacks(state, seat).spaces[Space::pour(room)]);
        let pours = can_pour * smaller(MAX_POURS, POURS_AN_HOUR * (self.hours_left - 1.0));
        let drinks = weights.drinks * pour.max(0.0) * pours;
        // A room filled now cannot take the colour that turns out to be the right one.
        let too_early = weights.patience * self.unsettled(room) * filled;
        let stray = self.bias * (1.0 - self.allowed);
        filled + moved + drinks - too_early - stray
    }

    #[inline(always)]
    fn rate_inn(&self, beds: &ByRoom<Vec4>, ratings: &mut Ratings) {
        let Appraisal { game, inn, .. } = *self.worth;
        let cheap = self.price(game.bed_cost[Tile::Cheap]);
        let dear = self.price(game.bed_cost[Tile::Dear]);
        for room in Room::ALL {
            let beds = beds[room] - Vec4::new([cheap, cheap, dear, dear]);
            for colour in Colour::ALL {
                ratings.set(Action::Bed(colour, room), beds[colour]);
            }
            let drink = (Vec4::flags(inn.beds().colour_in(room)) * self.drinks).sum();
            ratings.set(Action::Pour(room), drink - self.price(game.pour_cost[room]));
        }
    }

    #[inline(always)]
    fn rate_goods(&self, size: Size, goods: Vec4, ratings: &mut Ratings) {
        let goods = goods - self.price(self.worth.game.make_cost[size]);
        for colour in Colour::ALL {
            ratings.set(Action::Make(Lot::new(size, colour)), goods[colour]);
        }
    }

    /// Flags the colours of which the supply still has a good of `size`.
    #[inline(always)]
    fn in_supply(&self, size: Size) -> Vec4 {
        let Appraisal { game, state, seat, inn, .. } = *self.worth;
        Vec4::unpack(inn.shelf(size)).below(to_f32(game.supply(state, seat)))
    }

    /// `large_good` is the worth of the bed or large good that a townsfolk may bring.
    #[inline(always)]
    fn rate_recruits(&self, ratings: &mut Ratings, large_good: impl Fn(Colour) -> f32) {
        let Appraisal { game, state, .. } = *self.worth;
        let mut abilities = [Vec4::ZERO; Ability::COUNT];
        abilities[Ability::Discard] = self.worth.best_discard().into();
        abilities[Ability::Small] = self.in_supply(Size::Small) * self.drinks;
        abilities[Ability::Load] = (f32::from(!state.at_sea.is_empty()) * EXTRA_LOAD).into();
        let best_post = self.worth.best_post();
        for slot in Slot::ALL {
            let card = state.square[slot];
            let ability = match card.ability() {
                Ability::Large => large_good(card.colour()),
                ability => abilities[ability][card.colour()],
            };
            let gain = ability + self.worth.icons(card) + best_post;
            ratings.set(Action::Recruit(slot), gain - self.price(game.recruit_cost[slot]));
        }
    }

    #[inline(always)]
    fn staff(&self) -> f32 {
        let worth = self.worth;
        // Beds moved early may have to be moved again.
        let too_early = worth.weights.patience * self.unsettled(Room::Centre);
        let mut gains = *worth.abilities(self.forecast, self.allowed);
        gains[Post::Housekeeper] *= larger(1.0 - HOUSEKEEPER_PATIENCE * too_early, 0.0);
        sum_in_order(*(Vec4::flags(worth.state.staffed(worth.seat)) * Vec4::new(gains)))
    }
}
