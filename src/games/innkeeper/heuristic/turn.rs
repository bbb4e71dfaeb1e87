//! Rates the action spaces: the gain, less the hours and the corruption.

use super::appraisal::Appraisal;
use super::forecast::Forecast;
use super::lanes::{Lanes, each, larger, smaller};
use crate::games::innkeeper::rules::{
    Ability, Action, Colour, Cost, Lot, Overrun, Post, Room, Size, Slot, Space, Townsfolk,
};

/// With this many adventurers unknown, a pier is half settled.
const HALF_SETTLED: f32 = 2.0;
/// The part of a pour's price that counts against a bed's drinks: the hours would go somewhere.
const POUR_PRICE_SHARE: f32 = 0.5;
/// The figure must leave a space between two pours, so at most every other hour pours.
const POURS_AN_HOUR: f32 = 0.5;
const MOST_POURS: f32 = 3.0;
/// Gold for the say in where one more adventurer goes.
const EXTRA_LOAD: f32 = 1.0;
/// How much more patience the Housekeeper calls for than one bed does.
const HOUSEKEEPER_PATIENCE: f32 = 2.0;

pub(super) struct Turn<'a> {
    worth: &'a Appraisal<'a>,
    forecast: &'a Forecast,
    /// 1 for each colour of bed that the strategy makes.
    allowed: Lanes,
    hours_left: f32,
    /// The most hours that an action can cost, since those past the day's end may be free.
    paid_hours: f32,
    drinks: Lanes,
    /// What one more bed adds to what the Housekeeper can do later today.
    spare_bed: f32,
    best_post: f32,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(super) fn new(worth: &'a Appraisal<'a>, forecast: &'a Forecast, allowed: Lanes) -> Self {
        let hours_left = worth.hours_left();
        let is_carried = worth.game.overrun == Overrun::Carried && worth.later > 0.0;
        let beds = worth.inn.beds().count();
        let mut spare_bed = 0.0;
        if worth.can_rearrange(worth.seat) && hours_left > 1.0 && beds < Room::COUNT {
            let rooms = worth.best_rooms(forecast, allowed);
            spare_bed = rooms[beds + 1] - rooms[beds];
        }
        Self {
            worth,
            forecast,
            allowed,
            hours_left,
            paid_hours: if is_carried { f32::MAX } else { hours_left },
            drinks: each(|colour| worth.good(forecast, Lot::drink(colour))),
            spare_bed,
            best_post: worth.best_post(),
        }
    }

    #[inline]
    pub(super) fn rate(&self, action: Action) -> f32 {
        let game = self.worth.game;
        match action {
            Action::Bed(colour, room) => {
                self.bed(colour, room) - self.price(game.bed_cost[colour.tile()])
            }
            Action::Pour(room) => {
                let bed = self.worth.inn.beds().get(room);
                bed.map_or(0.0, |colour| self.drinks[colour]) - self.price(game.pour_cost[room])
            }
            Action::Make(lot) => {
                self.worth.good(self.forecast, lot) - self.price(game.make_cost[lot.size()])
            }
            Action::Recruit(slot) => self.recruit(slot) - self.price(game.recruit_cost[slot]),
            Action::Staff => self.staff() - self.price(game.staff_cost),
            _ => 0.0,
        }
    }

    #[inline]
    fn price(&self, cost: Cost) -> f32 {
        let hours = smaller(f32::from(cost.hours), self.paid_hours);
        self.worth.weights.hour * hours + self.worth.card * f32::from(cost.cards)
    }

    /// How much of the day's news about the guest of `room` is still to come, from 0 to 1.
    #[inline]
    fn unsettled(&self, room: Room) -> f32 {
        let unknown = self.forecast.piers[room.pier()].unknown;
        unknown / (unknown + HALF_SETTLED) * self.hours_left / f32::from(self.worth.game.day)
    }

    #[inline]
    fn bed(&self, colour: Colour, room: Room) -> f32 {
        let Appraisal { game, state, weights, seat, .. } = *self.worth;
        let filled = self.worth.beds_in(self.forecast, room)[colour];
        let moved = weights.flex * larger(self.spare_bed - filled, 0.0);
        let pour = self.drinks[colour] - POUR_PRICE_SHARE * self.price(game.pour_cost[room]);
        let can_pour = !game.lacks(state, seat).spaces[Space::pour(room)];
        let pours = smaller(MOST_POURS, POURS_AN_HOUR * (self.hours_left - 1.0));
        let drinks = if can_pour { weights.drinks * larger(pour, 0.0) * pours } else { 0.0 };
        // A room filled now cannot take the colour that turns out to be the right one.
        let haste = weights.patience * self.unsettled(room) * filled;
        let stray = weights.bias * (1.0 - self.allowed[colour]);
        filled + moved + drinks - haste - stray
    }

    #[inline]
    fn recruit(&self, slot: Slot) -> f32 {
        let card = self.worth.state.square[slot];
        self.ability(card) + self.worth.icons(card) + self.best_post
    }

    #[inline]
    fn ability(&self, card: Townsfolk) -> f32 {
        let Appraisal { game, state, .. } = *self.worth;
        match card.ability() {
            Ability::Discard => self.worth.best_discard(),
            Ability::Load if state.at_sea.is_empty() => 0.0,
            Ability::Load => EXTRA_LOAD,
            Ability::Large if self.worth.is_innkeeper() => {
                let rooms = game.rooms_for(state, card.colour()).iter();
                rooms.map(|room| self.bed(card.colour(), room)).reduce(larger).unwrap_or(0.0)
            }
            Ability::Large => self.free_good(Lot::new(Size::Large, card.colour())),
            Ability::Small => self.free_good(Lot::new(Size::Small, card.colour())),
        }
    }

    #[inline]
    fn free_good(&self, lot: Lot) -> f32 {
        let Appraisal { game, state, seat, inn, .. } = *self.worth;
        f32::from(inn.goods(lot) < game.supply(state, seat)) * self.worth.good(self.forecast, lot)
    }

    #[inline]
    fn staff(&self) -> f32 {
        let worth = self.worth;
        let gain = |post| {
            let now = worth.ability(self.forecast, post, self.allowed);
            if post != Post::Housekeeper {
                return now;
            }
            // Beds moved early may have to be moved again.
            let haste = worth.weights.patience * self.unsettled(Room::Centre);
            now * larger(1.0 - HOUSEKEEPER_PATIENCE * haste, 0.0)
        };
        worth.state.staffed(worth.seat).iter().map(gain).sum()
    }
}
