//! A rating, in gold, for each legal move.

use innsight_core::game::{Move, fastest};
use innsight_engine::eval::Evaluator;

use super::Weights;
use super::actions::ActionRater;
use super::appraisal::Appraisal;
use super::forecast::{Forecast, ForecastKey};
use super::harbour::HarbourRater;
use super::prospects::{Prospects, ProspectsKey};
use super::simd::Vec4;
use crate::rules::{
    Action, Adventurer, Beds, Colour, Innkeeper, Lot, Pier, Post, Room, Set, State, Step, Strategy,
};

/// The part of a loyal customer's worth that a guest without a bed has, since the Bouncer may yet
/// seat it.
const SEATED_LATER: f32 = 0.1;
/// Gold by which throwing out a customer is marked down, since only a rogue can never be seated.
const EJECTED_CUSTOMER: f32 = 1.0;

/// A bias so large that a bed outside the strategy is never preferred.
pub(super) const MAX_BIAS: f32 = 1000.0;

/// The heuristic, with its forecasts cached from one decision to the next.
#[derive(Debug, Clone)]
pub(crate) struct Heuristic {
    weights: Weights,
    /// Gold by which a bed outside the strategy is marked down.
    bias: f32,
    forecast: Forecast,
    forecast_key: Option<ForecastKey>,
    prospects: Prospects,
    prospects_key: Option<ProspectsKey>,
}

impl Default for Heuristic {
    fn default() -> Self {
        Self::new(Weights::DEFAULT, MAX_BIAS)
    }
}

impl Heuristic {
    pub(super) fn new(weights: Weights, bias: f32) -> Self {
        let (forecast, prospects) = Default::default();
        Self { weights, bias, forecast, forecast_key: None, prospects, prospects_key: None }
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
        // The body is compiled twice, with AVX2 and without, so all that it calls must be inlined.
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
        let key = ProspectsKey::of(game, state);
        if self.prospects_key != Some(key) {
            self.prospects_key = Some(key);
            self.prospects = Prospects::new(&key, &self.weights);
        }
        let worth = Appraisal::new(self.prospects, game, state, &self.weights, state.mover());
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
                *rating = worth.rate_without_forecast(Action::of(mv));
            }
            return;
        }
        let key = Some(ForecastKey::of(game, state));
        if self.forecast_key != key {
            self.forecast_key = key;
            self.forecast.update(game, state);
        }
        let forecast = &self.forecast;
        let colours = strategy.colours(worth.inn);
        let allowed = Vec4::flags(colours);
        let mut all = Ratings([0.0; Ratings::MOVES]);
        match state.step {
            Step::Act => ActionRater::new(&worth, forecast, allowed, self.bias).rate(&mut all),
            Step::Load(kind) => {
                HarbourRater::new(&worth, forecast, allowed).rate_loading(kind, &mut all)
            }
            Step::Dock(boat) => {
                HarbourRater::new(&worth, forecast, allowed).rate_docking(boat, &mut all)
            }
            _ => return worth.rate_inn(forecast, colours, self.bias, rated),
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

/// A rating for each move of the action spaces, the boats and the berths. It is quicker to rate
/// them all than to ask of each legal move what kind it is.
pub(super) struct Ratings([f32; Self::MOVES]);

impl Ratings {
    const MOVES: usize = 64;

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
        bias: f32,
        rated: impl Iterator<Item = (Move, &'r mut f32)>,
    ) {
        let strays = Vec4::flags(!(colours | self.inn.beds().colours()));
        let beds = self.bed_values(forecast, bias * strays);
        let now = beds.total(self.inn.beds());
        let seating = self.seating(forecast);
        for (mv, rating) in rated {
            *rating = match Action::of(mv) {
                Action::Arrange(arrangement) => beds.total(arrangement) - now,
                Action::Place(room) => {
                    beds.total(Beds::default().with(room, self.state.recruit.faction()))
                }
                Action::Seat(colour) => seating[colour],
                Action::Eject(Adventurer::Rogue) => self.prospects.brawler,
                Action::Eject(_) => self.prospects.brawler - EJECTED_CUSTOMER,
                _ => 0.0,
            }
        }
    }

    /// The moves whose worth needs no forecast.
    #[inline(always)]
    fn rate_without_forecast(&self, action: Action) -> f32 {
        let Self { game, state, .. } = self;
        match (action, state.step) {
            (Action::Assign(post), _) => self.assignments()[post],
            (Action::Discard(card), _) => self.discarding(card),
            (Action::Sponsor(hall), _) => game.sponsor_gold(state, hall) as f32,
            (Action::Sell, Step::Sell { lot, .. }) => self.sale(lot, lot.home()),
            (Action::Smuggle, Step::Sell { lot, .. }) => {
                // The cards are drawn once, so the whole lot shares their cost.
                let cards = if state.smuggled { 0.0 } else { f32::from(game.smuggling_cards) };
                self.sale(lot, Pier::BlackMarket)
                    - cards * self.prospects.card / self.inn.goods(lot) as f32
            }
            (Action::Guest(guest), Step::Guest(pier)) => self.hosting(guest, pier.room()),
            _ => 0.0,
        }
    }

    /// The gain from selling one good at `pier`, compared with keeping it.
    #[inline(always)]
    fn sale(&self, lot: Lot, pier: Pier) -> f32 {
        self.game.sale_gold(self.state, lot, pier) as f32 - self.unsold(lot.size())[lot.colour()]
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
