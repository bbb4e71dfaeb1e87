//! A seat's view as a fixed list of numbers, for learning.

use std::fmt;

use innsight_core::game::MAX_SEATS;

use super::rules::{
    Adventurer, Berth, Boat, Colour, Corruption, Innkeeper, Lot, Pier, Post, Room, Size, Slot,
    Space, State, Step, Townsfolk,
};

/// Takes a feature's name, its value, and its upper bound in any game under these rules. No feature
/// is negative.
pub(super) trait Visit: FnMut(fmt::Arguments<'_>, i32, i32) {}

impl<F: FnMut(fmt::Arguments<'_>, i32, i32)> Visit for F {}

/// Seats are listed from the viewer's (`p0`) onwards, and absent ones are all zero. Colours and
/// cards are numbered from 1, with 0 for none.
// Because it is inlined, a caller pays nothing for the names or the bounds that it ignores.
#[inline(always)]
pub(super) fn visit(game: &Innkeeper, state: &State, viewer: usize, visit: &mut impl Visit) {
    turn(game, state, visit);
    adventurers(game, state, visit);
    for card in Corruption::ALL {
        let held = state.hands[viewer].count(card);
        visit(format_args!("hand_{}", card.index() + 1), held as i32, game.deck.count(card) as i32);
    }
    for p in 0..MAX_SEATS {
        let is_present = p < game.seats;
        // The bounds are the same for an absent seat, so that none is a single point.
        board(game, state, (viewer + p) % game.seats, &mut |name, value, max| {
            visit(format_args!("p{p}_{name}"), if is_present { value } else { 0 }, max);
        });
    }
}

fn card_number(card: Townsfolk) -> i32 {
    if card.is_some() { card.index() as i32 + 1 } else { 0 }
}

#[inline(always)]
fn turn(game: &Innkeeper, state: &State, visit: &mut impl Visit) {
    const LAST_STEP: i32 = 9;
    let (step, subject) = match state.step {
        Step::Act => (0, 0),
        Step::Discard => (1, 0),
        Step::Place => (2, 0),
        Step::Assign => (3, 0),
        Step::Staff(post) => (4, post.index()),
        Step::Load(kind) => (5, kind.index()),
        Step::Dock(boat) => (6, boat.index()),
        Step::Sell { lot, .. } => (7, lot.index()),
        Step::Guest(pier) => (8, pier.index()),
        Step::Over => (LAST_STEP, 0),
    };
    let cards = Townsfolk::KINDS as i32;
    visit(format_args!("round"), state.round.into(), game.rounds.into());
    visit(format_args!("step"), step, LAST_STEP);
    visit(format_args!("step_subject"), subject as i32, Lot::COUNT as i32 - 1);
    visit(format_args!("day_end"), state.day_end.into(), game.day.into());
    visit(format_args!("recruit"), card_number(state.recruit), cards);
    visit(format_args!("loads"), state.loads.into(), game.marks().into());
    visit(format_args!("smuggled"), state.smuggled.into(), 1);
    for (slot, berth) in Slot::ALL.into_iter().zip(Berth::ALL) {
        visit(format_args!("square_{slot}"), card_number(state.square[slot]), cards);
        let is_free = state.free_berths.contains(berth);
        visit(format_args!("berth_{}_free", berth.index() + 1), is_free.into(), 1);
    }
    for room in Room::ALL {
        let guest = state.guests[room].map_or(0, |guest| guest as i32 + 1);
        visit(format_args!("guest_{room}"), guest, Adventurer::COUNT as i32);
    }
    for boat in Boat::ALL {
        let is_at_sea = state.at_sea.contains(boat);
        visit(format_args!("boat_{}_at_sea", boat.index() + 1), is_at_sea.into(), 1);
    }
}

#[inline(always)]
fn adventurers(game: &Innkeeper, state: &State, visit: &mut impl Visit) {
    for kind in Adventurer::ALL {
        let in_bag = state.bag.count(kind) as i32;
        visit(format_args!("bag_{kind}"), in_bag, game.bag.count(kind) as i32);
        let in_hall = state.halls.count(kind) as i32;
        visit(format_args!("hall_{kind}"), in_hall, largest_hall(game, kind) as i32);
        for pier in Pier::ALL {
            let places = (game.places * pier.berths().len()) as i32;
            visit(format_args!("{pier}_{kind}"), state.piers[pier].count(kind) as i32, places);
        }
        for boat in Boat::ALL {
            let aboard = state.boats[boat].count(kind) as i32;
            visit(format_args!("boat_{}_{kind}", boat.index() + 1), aboard, game.places as i32);
        }
    }
}

/// Each round, two boats that are not full empty into the Halls.
#[inline]
fn largest_hall(game: &Innkeeper, kind: Adventurer) -> u32 {
    let by_boat = 2 * u32::from(game.rounds) * (game.places - 1);
    game.hall_at_set_up(kind) + by_boat.min(game.bag.count(kind))
}

/// A bound on a seat's gold: on each day every good is sold at a full Plaza of its colour, every
/// bed is filled with all its seats taken, and the Bartender is paid by the largest Hall every hour.
#[inline]
fn max_gold(game: &Innkeeper) -> i32 {
    let supply = game.drink_supply.max(game.trader_supply);
    let buyers = game.places * Pier::Plaza.berths().len();
    let sales = game.price.iter().sum::<i32>() * (supply * buyers) as i32;
    let multiplier =
        |colour| (0..=game.loyal_seats[colour]).map(|n| game.multiplier(n)).fold(0, i32::max);
    let pay = Colour::ALL.map(|colour| game.bed_price[colour] * multiplier(colour));
    let beds = Room::COUNT as i32 * pay.into_iter().fold(0, i32::max);
    let halls = Adventurer::CUSTOMERS.map(|kind| largest_hall(game, kind) as i32);
    let sponsors = i32::from(game.day) * game.sponsorship * halls.into_iter().fold(0, i32::max);
    i32::from(game.rounds) * (sales + beds + sponsors) + game.handicap().max(0)
}

#[inline(always)]
fn board(game: &Innkeeper, state: &State, seat: usize, visit: &mut impl Visit) {
    let inn = state.inns[seat];
    let is_innkeeper = game.is_innkeeper(state, seat);
    let figure = Space::on_board(is_innkeeper).iter().take_while(|&&space| space != inn.figure());
    let last_space = Space::on_board(true).len() - 1;
    visit(format_args!("role"), if is_innkeeper { 1 } else { 2 }, 2);
    visit(format_args!("gold"), state.gold[seat].max(0), max_gold(game));
    visit(format_args!("hour"), state.hours[seat].into(), game.latest_hour().into());
    visit(format_args!("turn_order"), state.place_of(seat) as i32, MAX_SEATS as i32 - 1);
    visit(format_args!("figure"), figure.count() as i32, last_space as i32);
    visit(format_args!("corruption_cards"), state.hand_size(seat) as i32, game.deck.total() as i32);
    for room in Room::ALL {
        visit(format_args!("bed_{room}"), inn.beds().lane(room) as i32, Colour::COUNT as i32);
    }
    for post in Post::ALL {
        let holder = card_number(state.staff[seat][post]);
        visit(format_args!("{post}"), holder, Townsfolk::KINDS as i32);
    }
    for colour in Colour::ALL {
        let seats = game.loyal_seats[colour] as i32;
        visit(format_args!("loyal_{colour}"), inn.loyal(colour) as i32, seats);
        let supply = game.drink_supply.max(game.trader_supply) as i32;
        visit(format_args!("small_{colour}"), inn.goods(Lot::drink(colour)) as i32, supply);
        let large = if is_innkeeper { 0 } else { inn.goods(Lot::new(Size::Large, colour)) };
        visit(format_args!("large_{colour}"), large as i32, game.trader_supply as i32);
    }
    for kind in Adventurer::ALL {
        let brawling = if is_innkeeper { inn.brawling(kind) } else { 0 };
        let guests = Room::COUNT as i32 * i32::from(game.rounds);
        visit(format_args!("brawl_{kind}"), brawling as i32, guests);
    }
}
