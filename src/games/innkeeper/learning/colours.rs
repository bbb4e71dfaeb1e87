//! The slots of one colour. All four share their rows, so what is learned of one holds for all.
//!
//! Most slots cross the things whose product the game pays, which a sum of rows could not express.

use super::sight::{Sight, Stakes};
use crate::eval::network::Slots;
use crate::games::innkeeper::rules::{
    Ability, Boat, Colour, Lot, Pier, Room, Size, Slot, Space, Step, Strategy, Townsfolk,
};

#[inline(always)]
pub(super) fn fill(sight: &Sight<'_>, colour: Colour, slots: &mut Slots<'_>) {
    beds(sight, colour, slots);
    market(sight, colour, slots);
    boats(sight, colour, slots);
    inn(sight, colour, slots);
    cards(sight, colour, slots);
}

/// A bed's pay in steps of about 3 gold, from 6.
#[inline(always)]
fn pay_class(pay: u32) -> u32 {
    pay.saturating_sub(5) / 3
}

/// How `colour` stands to be the guest of `seat` in `room`.
#[inline(always)]
fn prospect(sight: &Sight<'_>, seat: usize, room: Room, colour: Colour) -> (u32, u32) {
    const HALF_FULL: i32 = 4;
    const FULL: i32 = 10;
    const TAKEN: u32 = 13;
    let quay = &sight.quays[room.pier()];
    let lead = quay.leads[colour.customer()];
    let waiting = match quay.free_berths {
        0 => FULL + lead.clamp(-2, 2),
        _ => HALF_FULL + lead.clamp(-3, 3),
    };
    let class = match sight.guest(seat, room) {
        Some(guest) => TAKEN + u32::from(guest == colour.customer()),
        None if sight.has_hosted(seat) => TAKEN,
        None => waiting as u32 * u32::from(!quay.is_empty),
    };
    (class, TAKEN + 2)
}

#[inline(always)]
fn beds(sight: &Sight<'_>, colour: Colour, slots: &mut Slots<'_>) {
    let beds = sight.state.inns[sight.seat].beds();
    let pay = pay_class(sight.pay(sight.seat, colour));
    for room in Room::ALL {
        let prospect = prospect(sight, sight.seat, room, colour);
        let is_made = beds.get(room) == Some(colour);
        let bed = u32::from(beds.get(room).is_some()) + u32::from(is_made);
        let matters = sight.is_innkeeper & (is_made | (prospect.0 > 0));
        slots.put_if(matters, [prospect, (bed, 3), (pay, 7)]);
    }
    for room in Room::ALL {
        let pay = sight.rivals.beds[room][colour];
        let prospect =
            if sight.has_rival { prospect(sight, sight.rival, room, colour).0 } else { 0 };
        slots.put_if(
            pay > 0,
            [(prospect, 15), (pay_class(pay) / 2, 4), (sight.picks_first.into(), 2)],
        );
    }
    let is_allowed = sight.allowed_beds.contains(colour);
    slots.put_if(
        sight.is_innkeeper & is_allowed,
        [(pay, 7), (sight.rounds_left, 3), sight.clock.stage()],
    );
}

#[inline(always)]
fn goods(sight: &Sight<'_>, stakes: &Stakes, colour: Colour, slots: &mut Slots<'_>) {
    let free_berths = |pier: Pier| sight.quays[pier].free_berths;
    // The last class is for goods whose Market is over.
    let chances = |lot: Lot, closed: u32| match stakes.can_sell(lot) {
        true => (free_berths(lot.home()) + free_berths(Pier::BlackMarket), closed + 1),
        false => (closed, closed + 1),
    };
    let small = Lot::drink(colour);
    let stock = stakes.stock[small];
    slots.put_if(
        stock > 0,
        [(stock.saturating_sub(2) / 3, 4), (sight.demand[small], 7), chances(small, 4)],
    );
    let large = Lot::new(Size::Large, colour);
    let stock = stakes.stock[large];
    slots.put_if(
        stock > 0,
        [(stock.saturating_sub(4) / 6, 4), (sight.demand[large], 5), chances(large, 3)],
    );
}

#[inline(always)]
fn market(sight: &Sight<'_>, colour: Colour, slots: &mut Slots<'_>) {
    goods(sight, &sight.own, colour, slots);
    goods(sight, &sight.rivals, colour, slots);
    let plaza = &sight.quays[Pier::Plaza];
    let black_market = &sight.quays[Pier::BlackMarket];
    slots.put_if(
        sight.own.can_sell(Lot::drink(colour)),
        [
            (plaza.counts[colour.customer()], 6),
            (black_market.counts[colour.customer()], 4),
            (plaza.free_berths, 3),
            (black_market.free_berths, 2),
        ],
    );
    let prices = Size::ALL.map(|size| sight.game.price[Lot::new(size, colour)] as u32);
    // Large goods matter only where there are Traders.
    let has_traders = !sight.is_innkeeper || !sight.game.is_innkeeper(sight.state, sight.rival);
    slots.put([(prices[Size::Small], 7), (prices[Size::Large] * u32::from(has_traders), 10)]);
}

#[inline(always)]
fn boats(sight: &Sight<'_>, colour: Colour, slots: &mut Slots<'_>) {
    let state = sight.state;
    let mut at_sea = 0;
    slots.new_run([6, 4, 4, 3]);
    for boat in Boat::ALL {
        let hull = &sight.hulls[boat];
        let count = state.boats[boat].count(colour);
        at_sea += count;
        slots.put_in_run(
            hull.is_in_sight,
            [(hull.course, 6), (hull.free_places, 4), (count, 4), (hull.most - count, 3)],
        );
    }
    let drinks = state.inns[sight.seat].goods(Lot::drink(colour));
    slots.put_if(
        at_sea > 0,
        [(drinks, 4), (at_sea, 8), (state.free_berths.len().saturating_sub(1), 4)],
    );
    slots.put([(state.bag.count(colour), 16)]);
}

#[inline(always)]
fn inn(sight: &Sight<'_>, colour: Colour, slots: &mut Slots<'_>) {
    let (game, state) = (sight.game, sight.state);
    let inn = state.inns[sight.seat];
    let seats = game.loyal_seats[colour];
    let loyal = inn.loyal(colour);
    slots.put_if(
        sight.is_innkeeper,
        [
            (loyal, 5),
            (seats.saturating_sub(loyal), 4),
            (sight.rounds_left, 3),
            (inn.brawling(colour), 2),
        ],
    );
    let rivals_loyal = state.inns[sight.rival].loyal(colour);
    slots.put_if(
        sight.has_rival & (rivals_loyal > 0),
        [(rivals_loyal, 5), (seats.saturating_sub(rivals_loyal), 3), (sight.rounds_left, 3)],
    );

    let mut rooms = 0;
    for room in Room::ALL {
        rooms |= u32::from(inn.beds().get(room) == Some(colour)) << room.index();
    }
    let unpoured = game.drink_supply.saturating_sub(inn.goods(Lot::drink(colour)));
    slots.put_if(rooms != 0, [(rooms, 8), (unpoured, 4), sight.clock.stage()]);

    let tile = colour.tile();
    let strategy = match sight.strategy {
        Strategy::Only(_) => u32::from(sight.strategy != Strategy::ADAPT),
        Strategy::Stack => 2,
        Strategy::Spread => 3,
    };
    slots.put_if(
        sight.is_innkeeper,
        [
            (sight.allowed_beds.contains(colour).into(), 2),
            (strategy, 4),
            ((inn.beds().tiles_used(tile) < game.tiles[tile]).into(), 2),
            ((inn.figure() == Space::bed(tile)).into(), 2),
            (u32::from(game.bed_cost[tile].hours) - 1, 2),
        ],
    );
    slots.put([(game.bed_price[colour] as u32, 13)]);

    let mut gift = (0, 0);
    if let Some(coming) = game.gift.filter(|gift| gift.colour == colour && gift.round > state.round)
    {
        gift = (coming.count, u32::from(coming.round - state.round - 1));
    }
    let is_lead = usize::from(state.lead) == sight.seat;
    slots.put_if(gift.0 > 0, [(gift.0, 4), (gift.1, 2), (is_lead.into(), 2)]);
}

#[inline(always)]
fn cards(sight: &Sight<'_>, colour: Colour, slots: &mut Slots<'_>) {
    let state = sight.state;
    let hall = state.halls.count(colour);
    slots.put([(hall, 8), (sight.icons.faction[colour], 7)]);
    let rivals_icons = sight.rivals_icons[colour];
    slots.put_if(rivals_icons > 0, [(hall, 8), (rivals_icons, 3)]);

    let places_of = |ability| {
        let card = Townsfolk::new(ability, colour);
        let mut places = 0;
        for slot in Slot::ALL {
            places |= u32::from(state.square[slot] == card) << slot.index();
        }
        places
    };
    let small = places_of(Ability::Small);
    slots.put_if(small != 0, [(small, 16)]);
    let large = places_of(Ability::Large);
    let discard = places_of(Ability::Discard);
    slots.put_if(large | discard != 0, [(large, 16), (discard, 2)]);

    // What the step has in hand, if it is of this colour.
    let (subject, role) = match state.step {
        Step::Load(kind) if !sight.open.adventurer => (kind.colour(), 0),
        Step::Sell { lot, smuggling } => (Some(lot.colour()), 1 + u32::from(smuggling)),
        Step::Place => (state.recruit.faction(), 3),
        _ => (state.recruit.faction(), 4),
    };
    slots.put_if(subject == Some(colour), [(role, 5), ((state.mover() == sight.seat).into(), 2)]);
}
