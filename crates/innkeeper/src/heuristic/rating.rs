//! A rating, in gold, for each legal move.

use innsight_core::game::{Move, fastest};
use innsight_engine::eval::Evaluator;

use super::Weights;
use super::appraisal::Appraisal;
use super::forecast::{Forecast, Forecaster};
use super::harbour::Harbour;
use super::lanes::Lanes;
use super::prospects::{Basis, Prospects};
use super::turn::Turn;
use crate::rules::{
    Action, Adventurer, Beds, Colour, Innkeeper, Lot, Pier, Post, Room, Set, State, Step, Strategy,
};

/// The part of a loyal customer's worth that a guest without a bed has, since the Bouncer may yet
/// seat it.
const SEATED_LATER: f32 = 0.1;
/// Gold by which throwing out a customer is marked down, since only a rogue can never be seated.
const EJECTED_CUSTOMER: f32 = 1.0;

/// The heuristic, with what it remembers from one decision to the next to save work.
#[derive(Debug, Clone)]
pub(crate) struct Heuristic {
    weights: Weights,
    forecaster: Forecaster,
    /// The last prospects, and what they were worked out from.
    prospects: Prospects,
    basis: Option<Basis>,
}

impl Heuristic {
    pub(crate) fn new(weights: Weights) -> Self {
        Self {
            weights,
            forecaster: Forecaster::default(),
            prospects: Prospects::default(),
            basis: None,
        }
    }

    /// Writes what each of `moves` is worth to the seat to move, if it follows `strategy`.
    #[inline(never)]
    pub(crate) fn rate_for(
        &mut self,
        strategy: Strategy,
        game: &Innkeeper,
        state: &State,
        moves: &[Move],
        ratings: &mut [f32],
    ) {
        fastest(
            #[inline(always)]
            |_| self.write_ratings(strategy, game, state, moves, ratings),
        );
    }

    #[inline(always)]
    fn write_ratings(
        &mut self,
        strategy: Strategy,
        game: &Innkeeper,
        state: &State,
        moves: &[Move],
        ratings: &mut [f32],
    ) {
        let basis = Basis::of(game, state);
        if self.basis != Some(basis) {
            self.basis = Some(basis);
            self.prospects = Prospects::new(&basis, &self.weights);
        }
        let worth = Appraisal::with(&self.prospects, game, state, &self.weights, state.mover());
        let rated = moves.iter().copied().zip(ratings);
        let needs_forecast = matches!(
            state.step,
            Step::Act
                | Step::Load(_)
                | Step::Dock(_)
                | Step::Place
                | Step::Staff(Post::Housekeeper | Post::Bouncer)
        );
        if !needs_forecast {
            for (mv, rating) in rated {
                *rating = worth.rate_plain(Action::of(mv));
            }
            return;
        }
        let forecast = self.forecaster.forecast(game, state);
        let colours = strategy.colours(worth.inn);
        let allowed = Lanes::flags(colours);
        let mut all = Ratings::new();
        match state.step {
            Step::Act => Turn::new(&worth, forecast, allowed).rate(&mut all),
            Step::Load(kind) => {
                Harbour::new(&worth, forecast, allowed).rate_loading(kind, &mut all)
            }
            Step::Dock(boat) => {
                Harbour::new(&worth, forecast, allowed).rate_docking(boat, &mut all)
            }
            _ => return worth.rate_inn(forecast, colours, rated),
        }
        for (mv, rating) in rated {
            *rating = all.get(mv);
        }
    }
}

impl Evaluator<Innkeeper> for Heuristic {
    #[inline]
    fn rate(&mut self, game: &Innkeeper, state: &State, moves: &[Move], ratings: &mut [f32]) {
        self.rate_for(game.strategy(state, state.mover()), game, state, moves, ratings);
    }
}

impl Innkeeper {
    /// [`Heuristic::rate_for`], for a single decision.
    pub(crate) fn rate_with(
        &self,
        weights: &Weights,
        strategy: Strategy,
        state: &State,
        moves: &[Move],
        ratings: &mut [f32],
    ) {
        Heuristic::new(*weights).rate_for(strategy, self, state, moves, ratings);
    }
}

/// A rating for each move of the action spaces, the boats and the berths. It is quicker to rate
/// them all than to ask of each legal move what kind it is.
pub(super) struct Ratings([f32; Self::MOVES]);

impl Ratings {
    const MOVES: usize = 64;

    #[inline(always)]
    fn new() -> Self {
        Self([0.0; Self::MOVES])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, action: Action, rating: f32) {
        self.0[usize::from(action.to_move().0)] = rating;
    }

    #[inline(always)]
    fn get(&self, mv: Move) -> f32 {
        self.0[usize::from(mv.0) % Self::MOVES]
    }
}

impl Appraisal<'_> {
    /// The moves that change the beds or the Brawl.
    #[inline(always)]
    fn rate_inn<'r>(
        &self,
        forecast: &Forecast,
        colours: Set<Colour>,
        rated: impl Iterator<Item = (Move, &'r mut f32)>,
    ) {
        let strays = Lanes::flags(!(colours | self.inn.beds().colours()));
        let beds = self.bed_table(forecast, self.weights.bias * strays);
        let now = beds.total(self.inn.beds());
        let seating = self.seating(forecast);
        for (mv, rating) in rated {
            *rating = match Action::of(mv) {
                Action::Arrange(arrangement) => beds.total(arrangement) - now,
                Action::Place(room) => {
                    beds.total(Beds::default().with(room, self.state.recruit.faction()))
                }
                Action::Seat(colour) => seating[colour],
                Action::Eject(Adventurer::Rogue) => self.brawler,
                Action::Eject(_) => self.brawler - EJECTED_CUSTOMER,
                _ => 0.0,
            }
        }
    }

    /// The moves whose worth needs no forecast.
    #[inline(always)]
    fn rate_plain(&self, action: Action) -> f32 {
        let Self { game, state, .. } = self;
        match (action, state.step) {
            (Action::Assign(post), _) => self.assignments()[post],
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
    #[inline(always)]
    fn sale(&self, lot: Lot, pier: Pier) -> f32 {
        let customers = self.state.piers[pier].count(lot.colour()) as i32;
        (self.game.price[lot] * customers) as f32 - self.unsold(lot.size())[lot.colour()]
    }

    #[inline(always)]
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
