//! A timepiece, a pier, a boat and a seat's icons, as the inputs need them.

use innsight_engine::eval::network::Lanes;

use crate::rules::{Adventurer, Boat, Colour, Cost, Innkeeper, Pier, State, Step};

/// One dimension of a feature cross: a value, and how many values it has. Larger ones are clamped.
pub(super) type Factor = (u32, u32);

#[inline(always)]
pub(super) fn by_colour(value: impl Fn(Colour) -> u32) -> Lanes {
    Lanes::new([
        value(Colour::Red),
        value(Colour::Green),
        value(Colour::Yellow),
        value(Colour::Blue),
    ])
}

/// The hours of one seat, once the action that it has begun is paid for.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) hour: u8,
    pub(super) hours_left: u32,
    pub(super) unpaid: Cost,
}

impl Clock {
    #[inline(always)]
    pub(super) fn new(game: &Innkeeper, state: &State, seat: usize) -> Self {
        let unpaid = match state.step {
            _ if seat != state.mover() => Cost::default(),
            Step::Staff(_) => game.staff_cost,
            _ if state.recruit.is_some() => game.recruit_cost[state.slot],
            _ => Cost::default(),
        };
        let hour = state.hours[seat] + unpaid.hours;
        Self { hour, hours_left: state.day_end.saturating_sub(hour).into(), unpaid }
    }

    /// The hours left in five classes, which are finer towards the day's end.
    #[inline(always)]
    pub(super) fn stage(self) -> Factor {
        const CLASSES: [u8; 9] = [0, 1, 1, 2, 2, 3, 3, 3, 4];
        (CLASSES[self.hours_left.min(8) as usize].into(), 5)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct PierSummary {
    pub(super) customers: Lanes,
    /// How many more of each colour there are than of any other kind.
    pub(super) margins: Lanes,
    pub(super) free_berths: u32,
    pub(super) is_empty: bool,
    pub(super) is_lost_to_rogues: bool,
}

impl PierSummary {
    #[inline(always)]
    pub(super) fn new(state: &State, pier: Pier) -> Self {
        let counts = state.piers[pier].counts();
        let mut largest = 0;
        let mut second = 0;
        for count in counts {
            second = second.max(largest.min(count));
            largest = largest.max(count);
        }
        let customers = by_colour(|colour| counts[colour.customer()]);
        Self {
            customers,
            margins: customers - largest + customers.equals(largest) * (largest - second),
            free_berths: (state.free_berths & pier.berths()).len(),
            is_empty: largest == 0,
            is_lost_to_rogues: counts[Adventurer::Rogue] > second,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct BoatSummary {
    pub(super) customers: Lanes,
    pub(super) is_at_sea: bool,
    /// Its side, and which of the side's berths are free: one of six.
    pub(super) route: u32,
    pub(super) free_places: u32,
    /// The adventurers of its most common kind.
    pub(super) largest: u32,
}

impl BoatSummary {
    #[inline(always)]
    pub(super) fn new(game: &Innkeeper, state: &State, boat: Boat, is_arriving: bool) -> Self {
        let side = boat.side();
        let outer = u32::from(state.free_berths.contains(side.outer_berth()));
        let plaza = u32::from(state.free_berths.contains(side.plaza_berth()));
        let berths = (2 * outer + plaza).max(1) - 1;
        Self {
            customers: by_colour(|colour| state.boats[boat].count(colour)),
            is_at_sea: state.at_sea.contains(boat) & !is_arriving,
            route: 3 * side.index() as u32 + berths,
            free_places: game.places - state.boats[boat].total(),
            largest: state.boats[boat].counts().into_iter().fold(0, u32::max),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct IconCounts {
    pub(super) faction: Lanes,
    pub(super) corruption: u32,
}

impl IconCounts {
    #[inline(always)]
    pub(super) fn of_staff(state: &State, seat: usize) -> Self {
        let mut icons = Self::default();
        for card in state.staff[seat] {
            icons.faction = icons.faction + Lanes::only(card.faction().map(Colour::index));
            icons.corruption += u32::from(card.has_corruption_icon());
        }
        icons
    }

    #[inline(always)]
    pub(super) fn with_hand(self, state: &State, seat: usize) -> Self {
        let hand = state.hands[seat].icons();
        Self {
            faction: self.faction + Lanes::new(hand.faction),
            corruption: self.corruption + hand.corruption,
        }
    }
}
