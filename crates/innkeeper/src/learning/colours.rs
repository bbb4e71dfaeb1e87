//! The slots of the colours. All four share their weights, so what is learned of one holds for all.
//!
//! Most slots are feature crosses of the things whose product the game pays, which a sum of rows
//! could not express.

use innsight_engine::eval::network::{Lanes, PartSlots};

use super::observation::{Earnings, Observation};
use super::pieces::{IconCounts, by_colour};
use crate::rules::{
    Ability, Boat, Colour, Lot, Pier, Room, Size, Slot, Space, Step, Strategy, Tile, Townsfolk,
};

type ColourFactor = (Lanes, u32);

#[inline(always)]
pub(super) fn fill(seen: &Observation<'_>, slots: &mut PartSlots<'_>) {
    let strategy = seen.game.strategy(seen.state, seen.seat);
    let allowed = strategy.colours(seen.state.inns[seen.seat]);
    let is_allowed = by_colour(|colour| allowed.contains(colour).into());
    beds(seen, is_allowed, slots);
    market(seen, slots);
    boats(seen, slots);
    inn(seen, strategy, is_allowed, slots);
    cards(seen, slots);
}

/// A factor that is the same for every colour.
#[inline(always)]
fn shared((value, values): (impl Into<u32>, u32)) -> ColourFactor {
    (Lanes::all(value), values)
}

#[inline(always)]
fn only(colour: Option<Colour>) -> Lanes {
    Lanes::only(colour.map(Colour::index))
}

/// How each colour stands to be the guest of `seat` in `room`. 0 is an empty pier.
#[inline(always)]
fn prospect(seen: &Observation<'_>, seat: usize, room: Room) -> ColourFactor {
    /// Seven classes of margin at a pier with a berth free, and five at a full one.
    const FILLING: u32 = 1;
    const FULL: u32 = FILLING + 7;
    /// Two classes once the guest is taken: it is of another colour, or of this one.
    const TAKEN: u32 = FULL + 5;
    let pier = &seen.piers[room.pier()];
    let (first, reach) = if pier.free_berths == 0 { (FULL, 2u32) } else { (FILLING, 3) };
    let class = match seen.guest(seat, room) {
        Some(guest) => only(guest.colour()) + TAKEN,
        None if seen.has_hosted(seat) => Lanes::all(TAKEN),
        None => ((pier.margins + reach).max(0u32).min(2 * reach) + first) * !pier.is_empty,
    };
    (class, TAKEN + 2)
}

#[inline(always)]
fn beds(seen: &Observation<'_>, is_allowed: Lanes, slots: &mut PartSlots<'_>) {
    let beds = seen.state.inns[seen.seat].beds();
    let pay = (seen.own.pay.steps(5, 3), 7);
    for room in Room::ALL {
        let prospect = prospect(seen, seen.seat, room);
        let is_made = only(beds.get(room));
        let bed = (is_made + beds.get(room).is_some(), 3);
        let matters = (is_made | prospect.0.above(0u32)) & seen.is_innkeeper;
        slots.put_if(matters, [prospect, bed, pay]);
    }
    for room in Room::ALL {
        let pay = seen.rivals.beds[room];
        let prospect = prospect(seen, seen.rival, room);
        slots.put_if(
            pay.above(0u32),
            [prospect, (pay.steps(5, 6), 4), shared((seen.picks_first, 2))],
        );
    }
    slots.put_if(
        is_allowed & seen.is_innkeeper,
        [pay, shared((seen.rounds_left, 3)), shared(seen.clock.stage())],
    );
}

/// The boats that may still bring customers. Class `over` is for goods whose Market is over.
#[inline(always)]
fn boats_to_come(
    seen: &Observation<'_>,
    earnings: &Earnings,
    size: Size,
    over: u32,
) -> ColourFactor {
    let berths = seen.piers[size.home()].free_berths + seen.piers[Pier::BlackMarket].free_berths;
    (Lanes::all(over) - earnings.can_sell[size] * (over - berths), over + 1)
}

#[inline(always)]
fn goods(seen: &Observation<'_>, earnings: &Earnings, slots: &mut PartSlots<'_>) {
    let [small, large] = earnings.stock;
    slots.put_if(
        small.above(0u32),
        [
            (small.steps(2, 3), 4),
            (seen.demand[Size::Small], 7),
            boats_to_come(seen, earnings, Size::Small, 4),
        ],
    );
    slots.put_if(
        large.above(0u32),
        [
            (large.steps(4, 6), 4),
            (seen.demand[Size::Large], 5),
            boats_to_come(seen, earnings, Size::Large, 3),
        ],
    );
}

#[inline(always)]
fn market(seen: &Observation<'_>, slots: &mut PartSlots<'_>) {
    goods(seen, &seen.own, slots);
    goods(seen, &seen.rivals, slots);
    let plaza = &seen.piers[Pier::Plaza];
    let black_market = &seen.piers[Pier::BlackMarket];
    slots.put_if(
        seen.own.can_sell[Size::Small],
        [
            (plaza.customers, 6),
            (black_market.customers, 4),
            shared((plaza.free_berths, 3)),
            shared((black_market.free_berths, 2)),
        ],
    );
    // Large goods matter only where there are Traders.
    let has_traders = !seen.is_innkeeper || !seen.game.is_innkeeper(seen.state, seen.rival);
    slots.put([(seen.prices[Size::Small], 7), (seen.prices[Size::Large] * has_traders, 10)]);
}

#[inline(always)]
fn drinks(seen: &Observation<'_>) -> Lanes {
    by_colour(|colour| seen.state.inns[seen.seat].goods(Lot::drink(colour)))
}

#[inline(always)]
fn boats(seen: &Observation<'_>, slots: &mut PartSlots<'_>) {
    let mut at_sea = Lanes::default();
    for boat in Boat::ALL {
        let summary = &seen.boats[boat];
        at_sea = at_sea + summary.customers;
        let factors = [
            shared((summary.route, 6)),
            shared((summary.free_places, 4)),
            (summary.customers, 4),
            (Lanes::all(summary.largest) - summary.customers, 3),
        ];
        if boat == Boat::L1 {
            slots.put_if(summary.is_at_sea, factors);
        } else {
            slots.put_again(summary.is_at_sea, factors);
        }
    }
    let berths = shared((seen.state.free_berths.len().saturating_sub(1), 4));
    slots.put_if(at_sea.above(0u32), [(drinks(seen), 4), (at_sea, 8), berths]);
    slots.put([(by_colour(|colour| seen.state.bag.count(colour)), 16)]);
}

#[inline(always)]
fn inn(seen: &Observation<'_>, strategy: Strategy, is_allowed: Lanes, slots: &mut PartSlots<'_>) {
    let Observation { game, state, .. } = *seen;
    let inn = state.inns[seen.seat];
    let rounds_left = shared((seen.rounds_left, 3));
    let seats = Lanes::new(game.loyal_seats);
    let loyal = by_colour(|colour| inn.loyal(colour));
    let brawling = by_colour(|colour| inn.brawling(colour));
    slots.put_if(
        seen.is_innkeeper,
        [(loyal, 5), ((seats - loyal).max(0u32), 4), rounds_left, (brawling, 2)],
    );
    let rivals_loyal = by_colour(|colour| state.inns[seen.rival].loyal(colour));
    slots.put_if(
        rivals_loyal.above(0u32) & seen.has_rival,
        [(rivals_loyal, 5), ((seats - rivals_loyal).max(0u32), 3), rounds_left],
    );

    let mut rooms = Lanes::default();
    for room in Room::ALL {
        rooms = rooms + only(inn.beds().get(room)) * (1u32 << seen.pours.rank[room]);
    }
    let unpoured = (Lanes::all(game.drink_supply) - drinks(seen)).max(0u32);
    slots.put_if(rooms.above(0u32), [(rooms, 8), (unpoured, 4), shared(seen.clock.stage())]);

    let strategy: u32 = match strategy {
        Strategy::Only(_) => (strategy != Strategy::ADAPT).into(),
        Strategy::Stack => 2,
        Strategy::Spread => 3,
    };
    let mut has_tile = [0; Tile::COUNT];
    for tile in Tile::ALL {
        has_tile[tile] = u32::from(inn.beds().tiles_used(tile) < game.tiles[tile]);
    }
    slots.put_if(
        seen.is_innkeeper,
        [
            (is_allowed, 2),
            shared((strategy, 4)),
            (by_colour(|colour| has_tile[colour.tile()]), 2),
            (by_colour(|colour| (inn.figure() == Space::bed(colour.tile())).into()), 2),
            (by_colour(|colour| u32::from(game.bed_cost[colour.tile()].hours) - 1), 2),
        ],
    );
    slots.put([(by_colour(|colour| game.bed_price[colour] as u32), 13)]);

    let gift = game.gift.filter(|gift| gift.round > state.round && gift.count > 0);
    slots.put_if(
        only(gift.map(|gift| gift.colour)),
        [
            shared((gift.map_or(0, |gift| gift.count), 4)),
            shared((gift.map_or(0, |gift| gift.round - state.round - 1), 2)),
            shared((usize::from(state.lead) == seen.seat, 2)),
        ],
    );
}

/// One bit for each place in the Town Square that holds the colour's card with this ability.
#[inline(always)]
fn places_of(seen: &Observation<'_>, ability: Ability) -> Lanes {
    let cards = by_colour(|colour| Townsfolk::new(ability, colour).index() as u32);
    let mut places = Lanes::default();
    for slot in Slot::ALL {
        let is_here = cards.equals(seen.state.square[slot].index() as u32);
        places = places + is_here * (1u32 << slot.index());
    }
    places
}

#[inline(always)]
fn cards(seen: &Observation<'_>, slots: &mut PartSlots<'_>) {
    let state = seen.state;
    let halls = (seen.halls, 8);
    slots.put([halls, (seen.icons.faction, 7)]);
    let rivals_icons = IconCounts::of_staff(state, seen.rival).faction;
    slots.put_if(rivals_icons.above(0u32) & seen.has_rival, [halls, (rivals_icons, 3)]);

    let small = places_of(seen, Ability::Small);
    slots.put_if(small.above(0u32), [(small, 16)]);
    let large = places_of(seen, Ability::Large);
    let discard = places_of(seen, Ability::Discard);
    slots.put_if((large | discard).above(0u32), [(large, 16), (discard, 2)]);

    // The colour of the adventurer, good or recruit that the step is about, and its role.
    let (subject, role): (_, u32) = match state.step {
        Step::Load(kind) if !seen.pending.adventurer => (kind.colour(), 0),
        Step::Sell { lot, smuggling } => (Some(lot.colour()), 1 + u32::from(smuggling)),
        Step::Place => (state.recruit.faction(), 3),
        _ => (state.recruit.faction(), 4),
    };
    slots.put_if(only(subject), [shared((role, 5)), shared((state.mover() == seen.seat, 2))]);
}
