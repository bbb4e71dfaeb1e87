//! A rating, in gold, for each legal move.

use super::Weights;
use super::appraisal::Appraisal;
use super::forecast::Forecast;
use super::harbour::Harbour;
use super::lanes::flags;
use super::turn::Turn;
use crate::game::Move;
use crate::games::innkeeper::rules::{
    Action, Adventurer, Colour, Innkeeper, Lot, Pier, Post, Room, Set, State, Step, Strategy,
};

/// The part of a loyal customer's worth that a guest without a bed has, since the Bouncer may yet
/// seat it.
const SEATED_LATER: f32 = 0.1;
/// Gold by which throwing out a customer is marked down, since only a rogue can never be seated.
const EJECTED_CUSTOMER: f32 = 1.0;

impl Innkeeper {
    /// Writes what each of `moves` is worth to the seat to move, if it follows `strategy`.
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
        let rated = moves.iter().map(|&mv| Action::of(mv)).zip(ratings);
        match state.step {
            Step::Act => {
                let forecast = Forecast::from_boats(self, state);
                let turn = Turn::new(&worth, &forecast, flags(colours));
                rated.for_each(|(action, rating)| *rating = turn.rate(action));
            }
            Step::Load(_) | Step::Dock(_) => {
                let forecast = Forecast::from_boats(self, state);
                let harbour = Harbour::new(&worth, &forecast, flags(colours));
                rated.for_each(|(action, rating)| *rating = harbour.rate(action));
            }
            Step::Place | Step::Staff(Post::Housekeeper | Post::Bouncer) => {
                worth.rate_inn(&Forecast::from_boats(self, state), colours, rated);
            }
            _ => rated.for_each(|(action, rating)| *rating = worth.rate_plain(action)),
        }
    }
}

impl Appraisal<'_> {
    /// The moves that change the beds or the Brawl.
    #[inline]
    fn rate_inn<'r>(
        &self,
        forecast: &Forecast,
        colours: Set<Colour>,
        rated: impl Iterator<Item = (Action, &'r mut f32)>,
    ) {
        let rooms = Room::ALL.map(|room| self.beds_in(forecast, room));
        let welcome = colours | self.inn.beds().colours();
        let bed = |(room, colour): (Room, Colour)| {
            rooms[room][colour] - self.weights.bias * f32::from(!welcome.contains(colour))
        };
        let now: f32 = self.inn.beds().iter().map(bed).sum();
        for (action, rating) in rated {
            *rating = match action {
                Action::Place(room) => bed((room, self.state.recruit.colour())),
                Action::Arrange(beds) => beds.iter().map(bed).sum::<f32>() - now,
                Action::Seat(colour) => self.seating(forecast, colour),
                Action::Eject(Adventurer::Rogue) => self.brawler,
                Action::Eject(_) => self.brawler - EJECTED_CUSTOMER,
                _ => 0.0,
            }
        }
    }

    /// The moves whose worth needs no forecast.
    #[inline]
    fn rate_plain(&self, action: Action) -> f32 {
        let Self { game, state, .. } = self;
        match (action, state.step) {
            (Action::Assign(post), _) => self.assigning(post),
            (Action::Discard(card), _) => self.discarding(card),
            (Action::Sponsor(hall), _) => {
                (game.sponsorship * state.halls.count(hall) as i32) as f32
            }
            (Action::Sell, Step::Sell { lot, .. }) => self.sale(lot, lot.home()),
            (Action::Smuggle, Step::Sell { lot, .. }) => {
                // The cards are drawn once, so the whole lot shares their cost.
                let cards = if state.smuggled { 0.0 } else { f32::from(game.smuggling_cards) };
                self.sale(lot, Pier::BlackMarket) - cards * self.card / self.inn.goods(lot) as f32
            }
            (Action::Guest(guest), Step::Guest(pier)) => self.hosting(guest, pier.room()),
            _ => 0.0,
        }
    }

    /// Selling one good at `pier`, over keeping it.
    #[inline]
    fn sale(&self, lot: Lot, pier: Pier) -> f32 {
        let customers = self.state.piers[pier].count(lot.colour()) as i32;
        (self.game.price[lot] * customers) as f32 - self.unsold(lot)
    }

    #[inline]
    fn hosting(&self, guest: Adventurer, room: Room) -> f32 {
        match guest.colour() {
            Some(colour) if self.inn.beds().get(room) == Some(colour) => self.guest[colour],
            Some(colour) if self.game.has_free_seat(self.inn, colour) => {
                SEATED_LATER * self.loyal[colour]
            }
            _ => 0.0,
        }
    }
}
