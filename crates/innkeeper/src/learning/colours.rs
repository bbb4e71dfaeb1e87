//! The slots of the colours. All four share their rows, so what is learned of one holds for all.
//!
//! Most slots cross the things whose product the game pays, which a sum of rows could not express.

use innsight_engine::eval::network::{Lanes, PartSlots};

use super::pieces::{Icons, by_colour};
use super::sight::{Sight, Stakes};
use crate::rules::{
    Ability, Boat, Colour, Lot, Pier, Room, Size, Slot, Space, Step, Strategy, Tile, Townsfolk,
};

type Factor = (Lanes, u32);

#[inline(always)]
pub(super) fn fill(sight: &Sight<'_>, slots: &mut PartSlots<'_>) {
    let strategy = sight.game.strategy(sight.state, sight.seat);
    let allowed = strategy.colours(sight.state.inns[sight.seat]);
    let is_allowed = by_colour(|colour| allowed.contains(colour).into());
    beds(sight, is_allowed, slots);
    market(sight, slots);
    boats(sight, slots);
    inn(sight, strategy, is_allowed, slots);
    cards(sight, slots);
}

/// A factor that is the same for every colour.
#[inline(always)]
fn shared((value, values): (impl Into<u32>, u32)) -> Factor {
    (Lanes::all(value), values)
}

#[inline(always)]
fn only(colour: Option<Colour>) -> Lanes {
    Lanes::only(colour.map(Colour::index))
}

/// How each colour stands to be the guest of `seat` in `room`. 0 is an empty pier.
#[inline(always)]
fn prospect(sight: &Sight<'_>, seat: usize, room: Room) -> Factor {
    /// Seven classes of lead at a pier with a berth free, and five at a full one.
    const FILLING: u32 = 1;
    const FULL: u32 = FILLING + 7;
    /// Another guest was taken, and then: this one was.
    const TAKEN: u32 = FULL + 5;
    let quay = &sight.quays[room.pier()];
    let (first, reach) = if quay.free_berths == 0 { (FULL, 2u32) } else { (FILLING, 3) };
    let class = match sight.guest(seat, room) {
        Some(guest) => only(guest.colour()) + TAKEN,
        None if sight.has_hosted(seat) => Lanes::all(TAKEN),
        None => ((quay.leads + reach).max(0u32).min(2 * reach) + first) * !quay.is_empty,
    };
    (class, TAKEN + 2)
}

#[inline(always)]
fn beds(sight: &Sight<'_>, is_allowed: Lanes, slots: &mut PartSlots<'_>) {
    let beds = sight.state.inns[sight.seat].beds();
    let pay = (sight.own.pay.steps(5, 3), 7);
    for room in Room::ALL {
        let prospect = prospect(sight, sight.seat, room);
        let is_made = only(beds.get(room));
        let bed = (is_made + beds.get(room).is_some(), 3);
        let matters = (is_made | prospect.0.above(0u32)) & sight.is_innkeeper;
        slots.put_if(matters, [prospect, bed, pay]);
    }
    for room in Room::ALL {
        let pay = sight.rivals.beds[room];
        let prospect = prospect(sight, sight.rival, room);
        slots.put_if(
            pay.above(0u32),
            [prospect, (pay.steps(5, 6), 4), shared((sight.picks_first, 2))],
        );
    }
    slots.put_if(
        is_allowed & sight.is_innkeeper,
        [pay, shared((sight.rounds_left, 3)), shared(sight.clock.stage())],
    );
}

#[inline(always)]
fn goods(sight: &Sight<'_>, stakes: &Stakes, slots: &mut PartSlots<'_>) {
    // The boats that may still bring customers. The last class is for goods whose Market is over.
    let chances = |size: Size, home: Pier, over: u32| {
        let berths = sight.quays[home].free_berths + sight.quays[Pier::BlackMarket].free_berths;
        (Lanes::all(over) - stakes.can_sell[size] * (over - berths), over + 1)
    };
    let [small, large] = stakes.stock;
    slots.put_if(
        small.above(0u32),
        [
            (small.steps(2, 3), 4),
            (sight.demand[Size::Small], 7),
            chances(Size::Small, Pier::Plaza, 4),
        ],
    );
    slots.put_if(
        large.above(0u32),
        [
            (large.steps(4, 6), 4),
            (sight.demand[Size::Large], 5),
            chances(Size::Large, Pier::Bazaar, 3),
        ],
    );
}

#[inline(always)]
fn market(sight: &Sight<'_>, slots: &mut PartSlots<'_>) {
    goods(sight, &sight.own, slots);
    goods(sight, &sight.rivals, slots);
    let plaza = &sight.quays[Pier::Plaza];
    let black_market = &sight.quays[Pier::BlackMarket];
    slots.put_if(
        sight.own.can_sell[Size::Small],
        [
            (plaza.customers, 6),
            (black_market.customers, 4),
            shared((plaza.free_berths, 3)),
            shared((black_market.free_berths, 2)),
        ],
    );
    // Large goods matter only where there are Traders.
    let has_traders = !sight.is_innkeeper || !sight.game.is_innkeeper(sight.state, sight.rival);
    slots.put([(sight.prices[Size::Small], 7), (sight.prices[Size::Large] * has_traders, 10)]);
}

#[inline(always)]
fn drinks(sight: &Sight<'_>) -> Lanes {
    by_colour(|colour| sight.state.inns[sight.seat].goods(Lot::drink(colour)))
}

#[inline(always)]
fn boats(sight: &Sight<'_>, slots: &mut PartSlots<'_>) {
    let mut at_sea = Lanes::default();
    for boat in Boat::ALL {
        let hull = &sight.hulls[boat];
        at_sea = at_sea + hull.customers;
        let factors = [
            shared((hull.course, 6)),
            shared((hull.free_places, 4)),
            (hull.customers, 4),
            (Lanes::all(hull.most) - hull.customers, 3),
        ];
        if boat == Boat::L1 {
            slots.put_if(hull.is_in_sight, factors);
        } else {
            slots.put_again(hull.is_in_sight, factors);
        }
    }
    let berths = shared((sight.state.free_berths.len().saturating_sub(1), 4));
    slots.put_if(at_sea.above(0u32), [(drinks(sight), 4), (at_sea, 8), berths]);
    slots.put([(by_colour(|colour| sight.state.bag.count(colour)), 16)]);
}

#[inline(always)]
fn inn(sight: &Sight<'_>, strategy: Strategy, is_allowed: Lanes, slots: &mut PartSlots<'_>) {
    let Sight { game, state, .. } = *sight;
    let inn = state.inns[sight.seat];
    let rounds_left = shared((sight.rounds_left, 3));
    let seats = Lanes::new(game.loyal_seats);
    let loyal = by_colour(|colour| inn.loyal(colour));
    let brawling = by_colour(|colour| inn.brawling(colour));
    slots.put_if(
        sight.is_innkeeper,
        [(loyal, 5), ((seats - loyal).max(0u32), 4), rounds_left, (brawling, 2)],
    );
    let rivals_loyal = by_colour(|colour| state.inns[sight.rival].loyal(colour));
    slots.put_if(
        rivals_loyal.above(0u32) & sight.has_rival,
        [(rivals_loyal, 5), ((seats - rivals_loyal).max(0u32), 3), rounds_left],
    );

    let mut rooms = Lanes::default();
    for room in Room::ALL {
        rooms = rooms + only(inn.beds().get(room)) * (1u32 << sight.taps.rank[room]);
    }
    let unpoured = (Lanes::all(game.drink_supply) - drinks(sight)).max(0u32);
    slots.put_if(rooms.above(0u32), [(rooms, 8), (unpoured, 4), shared(sight.clock.stage())]);

    let strategy: u32 = match strategy {
        Strategy::Only(_) => (strategy != Strategy::ADAPT).into(),
        Strategy::Stack => 2,
        Strategy::Spread => 3,
    };
    let has_tile = |tile: Tile| u32::from(inn.beds().tiles_used(tile) < game.tiles[tile]);
    let has_tile = [has_tile(Tile::Cheap), has_tile(Tile::Dear)];
    slots.put_if(
        sight.is_innkeeper,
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
            shared((usize::from(state.lead) == sight.seat, 2)),
        ],
    );
}

#[inline(always)]
fn cards(sight: &Sight<'_>, slots: &mut PartSlots<'_>) {
    let state = sight.state;
    let halls = (sight.halls, 8);
    slots.put([halls, (sight.icons.faction, 7)]);
    let rivals_icons = Icons::of_staff(state, sight.rival).faction;
    slots.put_if(rivals_icons.above(0u32) & sight.has_rival, [halls, (rivals_icons, 3)]);

    // One bit for each place in the Town Square that holds the colour's card with this ability.
    let places_of = |ability| {
        let cards = by_colour(|colour| Townsfolk::new(ability, colour).index() as u32);
        let mut places = Lanes::default();
        for slot in Slot::ALL {
            places =
                places + cards.equals(state.square[slot].index() as u32) * (1u32 << slot.index());
        }
        places
    };
    let small = places_of(Ability::Small);
    slots.put_if(small.above(0u32), [(small, 16)]);
    let large = places_of(Ability::Large);
    let discard = places_of(Ability::Discard);
    slots.put_if((large | discard).above(0u32), [(large, 16), (discard, 2)]);

    // The colour of what the step has in hand, and what that is.
    let (subject, role): (_, u32) = match state.step {
        Step::Load(kind) if !sight.open.adventurer => (kind.colour(), 0),
        Step::Sell { lot, smuggling } => (Some(lot.colour()), 1 + u32::from(smuggling)),
        Step::Place => (state.recruit.faction(), 3),
        _ => (state.recruit.faction(), 4),
    };
    slots.put_if(only(subject), [shared((role, 5)), shared((state.mover() == sight.seat, 2))]);
}
