//! A quick forecast of tonight's piers, from the boats and the bag.

use super::expected::{ExpectedCrowd, FourCrowds, blend};
use super::simd::{Vec4, larger, sum_in_order, to_f32};
use crate::rules::{
    Bag, Berth, Boat, ByBoat, ByColour, ByPier, BySide, Crowd, Innkeeper, Pier, Set, Side, State,
};

/// A boat's chance to dock is in inverse proportion to its open places plus this.
const DOCKING_SLACK: f32 = 0.2;
/// Not knowing which boat will come is about as bad as this many more unknown adventurers.
const UNKNOWN_BOAT: f32 = 1.0;
/// A side's three boats take three lanes. The fourth works out its outer pier at no extra cost.
const BOAT_LANES: Vec4 = Vec4::new([1.0, 1.0, 1.0, 0.0]);
const PIER_LANE: Vec4 = Vec4::new([0.0, 0.0, 0.0, 1.0]);

/// The boats of one side, a lane each.
#[derive(Debug, Clone, Default)]
pub(super) struct Fleet {
    /// Each boat, once full.
    pub(super) boats: FourCrowds,
    /// Each colour's chance of a majority on each boat.
    pub(super) chances: ByColour<Vec4>,
    /// Each boat's chance of taking any one free berth. Fuller boats are likelier to dock.
    pub(super) share: Vec4,
    /// The boat that takes a free berth.
    pub(super) next: ExpectedCrowd,
}

impl Fleet {
    #[inline(always)]
    fn new(game: &Innkeeper, state: &State, side: Side, draw: ExpectedCrowd) -> Self {
        let [a, b, c] = side.all_boats();
        let pier = state.piers[side.outer_berth().pier()];
        let aboard = FourCrowds::known([state.boats[a], state.boats[b], state.boats[c], pier]);
        let open = BOAT_LANES * (to_f32(game.places) - aboard.sizes());
        let boats = aboard.plus(draw, open);
        let at_sea =
            BOAT_LANES * Vec4::flags(Set::<Boat>::from_bits(state.at_sea.bits() >> a.index()));
        let weights = at_sea / (open + DOCKING_SLACK);
        let share = weights / larger(sum_in_order(*weights), f32::MIN_POSITIVE);
        let mut next = boats.blend(share);
        next.unknown += UNKNOWN_BOAT;
        Self { chances: boats.chances(), boats, share, next }
    }
}

/// Tonight's piers, as far as they can be foreseen.
#[derive(Debug, Clone, Default)]
pub(super) struct Forecast {
    /// One adventurer from the bag.
    pub(super) draw: ExpectedCrowd,
    pub(super) fleets: BySide<Fleet>,
    pub(super) piers: ByPier<ExpectedCrowd>,
    /// Each colour's chance of being the guest.
    pub(super) chances: ByPier<Vec4>,
}

impl Forecast {
    /// From the docked boats and the bag, without a look at the boats at sea.
    pub(super) fn from_piers(game: &Innkeeper, state: &State) -> Self {
        let draw = ExpectedCrowd::draw(state.bag);
        let mut piers = state.piers.map(ExpectedCrowd::known);
        for berth in state.free_berths.iter() {
            piers[berth.pier()] = piers[berth.pier()].plus(draw, to_f32(game.places));
        }
        Self { draw, fleets: Default::default(), piers, chances: piers.map(ExpectedCrowd::chances) }
    }

    /// From everything on the table.
    pub(super) fn from_boats(game: &Innkeeper, state: &State) -> Self {
        let mut forecast = Self::default();
        forecast.update(game, state);
        forecast
    }

    #[inline(always)]
    pub(super) fn update(&mut self, game: &Innkeeper, state: &State) {
        self.draw = ExpectedCrowd::draw(state.bag);
        self.piers[Pier::Plaza] = ExpectedCrowd::known(state.piers[Pier::Plaza]);
        self.update_side(game, state, Side::Left);
        self.update_side(game, state, Side::Right);
        self.chances[Pier::Plaza] = self.piers[Pier::Plaza].chances();
    }

    /// Works out the boats of `side`, its outer pier, and what it sends to the Plaza.
    #[inline(always)]
    fn update_side(&mut self, game: &Innkeeper, state: &State, side: Side) {
        let fleet = Fleet::new(game, state, side, self.draw);
        let outer = side.outer_berth().pier();
        if state.free_berths.contains(side.outer_berth()) {
            self.piers[outer] = fleet.next;
            self.chances[outer] = blend(fleet.chances, fleet.share);
        } else {
            self.piers[outer] = ExpectedCrowd::known(state.piers[outer]);
            self.chances[outer] = blend(fleet.chances, PIER_LANE);
        }
        let to_plaza = f32::from(state.free_berths.contains(side.plaza_berth()));
        self.piers[Pier::Plaza] = self.piers[Pier::Plaza].plus(fleet.next, to_plaza);
        self.fleets[side] = fleet;
    }
}

/// All that a forecast depends on. It changes only when an adventurer moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct ForecastKey {
    bag: Bag,
    boats: ByBoat<Crowd>,
    piers: ByPier<Crowd>,
    at_sea: Set<Boat>,
    free_berths: Set<Berth>,
    places: u32,
}

impl ForecastKey {
    #[inline(always)]
    pub(super) fn of(game: &Innkeeper, state: &State) -> Self {
        let State { bag, boats, piers, at_sea, free_berths, .. } = *state;
        Self { bag, boats, piers, at_sea, free_berths, places: game.places }
    }
}
