//! A seat's view as a fixed list of numbers, for learning.

use std::fmt;

use super::cards::{Corruption, POSTS, Townsfolk};
use super::colour::{Colour, PIER_KEYS, ROOMS};
use super::inn::Lot;
use super::rules::Innkeeper;
use super::state::{State, Step};
use crate::game::MAX_SEATS;

/// Seats are listed from the viewer's (`p0`) onwards, and absent ones are all zero. Colours and
/// cards are numbered from 1, with 0 for none.
pub(super) fn emit(
    game: &Innkeeper,
    state: &State,
    viewer: usize,
    emit: &mut dyn FnMut(fmt::Arguments<'_>, i32),
) {
    let code = |colour: Option<Colour>| colour.map_or(0, |colour| colour as i32 + 1);
    let card = |card: Townsfolk| if card.is_some() { i32::from(card.0) + 1 } else { 0 };
    let (step, subject) = match state.step {
        Step::Act => (0, 0),
        Step::Discard => (1, 0),
        Step::Place => (2, 0),
        Step::Assign => (3, 0),
        Step::Staff(post) => (4, post),
        Step::Load(colour) => (5, colour as u8),
        Step::Dock(boat) => (6, boat),
        Step::Sell { lot, .. } => (7, lot.0),
        Step::Guest(pier) => (8, pier),
        Step::Over => (9, 0),
    };
    emit(format_args!("round"), state.round.into());
    emit(format_args!("step"), step);
    emit(format_args!("step_subject"), subject.into());
    emit(format_args!("day_end"), state.day_end.into());
    emit(format_args!("recruit"), card(state.recruit));
    emit(format_args!("loads"), state.loads.into());
    emit(format_args!("smuggled"), state.smuggled.into());
    for i in 0..4 {
        emit(format_args!("square_{}", i + 1), card(state.square[i]));
        emit(format_args!("berth_{}_free", i + 1), (state.free_berths >> i & 1).into());
    }
    for (room, name) in ROOMS.iter().enumerate() {
        emit(format_args!("guest_{name}"), code(state.guests[room]));
    }
    for boat in 0..6 {
        emit(format_args!("boat_{}_at_sea", boat + 1), (state.at_sea >> boat & 1).into());
    }
    for colour in Colour::ALL {
        emit(format_args!("bag_{colour}"), state.bag.count(colour.index()) as i32);
        emit(format_args!("hall_{colour}"), state.halls.count(colour) as i32);
        for (pier, crowd) in PIER_KEYS.iter().zip(state.piers) {
            emit(format_args!("{pier}_{colour}"), crowd.count(colour) as i32);
        }
        for (boat, crowd) in state.boats.iter().enumerate() {
            emit(format_args!("boat_{}_{colour}", boat + 1), crowd.count(colour) as i32);
        }
    }
    for kind in Corruption::all() {
        emit(format_args!("hand_{}", kind.0 + 1), state.hands[viewer].count(kind) as i32);
    }
    for p in 0..MAX_SEATS {
        let (seat, present) = ((viewer + p) % game.seats, p < game.seats);
        let (inn, innkeeper) = (state.inns[seat], game.is_innkeeper(state, seat));
        let mut put = |name: fmt::Arguments<'_>, n: i32| {
            emit(format_args!("p{p}_{name}"), n * i32::from(present))
        };
        put(format_args!("role"), if innkeeper { 1 } else { 2 });
        put(format_args!("gold"), state.gold[seat]);
        put(format_args!("hour"), state.hours[seat].into());
        put(format_args!("turn_order"), state.place_of(seat) as i32);
        put(format_args!("figure"), inn.figure().0.into());
        put(format_args!("corruption_cards"), state.hand_size(seat) as i32);
        for (room, name) in ROOMS.iter().enumerate() {
            put(format_args!("bed_{name}"), code(inn.beds().get(room)));
        }
        for (post, holder) in POSTS.iter().zip(state.staff[seat]) {
            put(format_args!("{post}"), card(holder));
        }
        for colour in Colour::CUSTOMERS {
            put(format_args!("loyal_{colour}"), inn.loyal(colour) as i32);
            put(format_args!("small_{colour}"), inn.goods(Lot::new(false, colour)) as i32);
            let large = if innkeeper { 0 } else { inn.goods(Lot::new(true, colour)) };
            put(format_args!("large_{colour}"), large as i32);
        }
        for colour in Colour::ALL {
            put(
                format_args!("brawl_{colour}"),
                if innkeeper { inn.brawling(colour) as i32 } else { 0 },
            );
        }
    }
}
