//! The table, laid out for a person.

use std::iter::repeat_n;

use super::cards::{Ability, Corruption, POSTS, Townsfolk};
use super::colour::{Colour, PIERS, ROOMS, ones};
use super::crowd::Crowd;
use super::inn::Lot;
use super::rules::Innkeeper;
use super::state::{State, Step};
use super::words::boat_name;
use crate::game::{Frame, Group, Panel, Piece, Scene, Shape, Tint};
use crate::text::capital;

fn pawn(colour: Colour) -> Piece {
    Piece::new(colour.letter(), Shape::Pawn, colour.tint())
}

fn places(pawns: impl Iterator<Item = Colour>, size: u32) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = pawns.map(pawn).collect();
    pieces.resize(pieces.len().max(size as usize), Piece::empty());
    pieces
}

fn tallies(count: impl Fn(Colour) -> u32) -> Vec<Piece> {
    let tally =
        |c: Colour| Piece::new(format!("{}{}", c.letter(), count(c)), Shape::Tile, c.tint());
    Colour::ALL.map(tally).into()
}

fn townsfolk(card: Townsfolk) -> Piece {
    let tint = if card.ability() == Ability::Load { Tint::Plain } else { card.colour().tint() };
    Piece::new(card.to_string(), Shape::Tile, tint)
}

pub(super) fn draw(
    game: &Innkeeper,
    state: &State,
    viewer: Option<usize>,
    names: &[String],
) -> Scene {
    let phase = match state.step {
        Step::Sell { .. } => "Market",
        Step::Guest(_) => "Accommodation",
        Step::Over => "the game is over",
        _ => "Production",
    };
    let mut heading = vec![Group::fact("", format!("{} of {}, {phase}", state.round, game.rounds))];
    if let Step::Load(colour) = state.step {
        heading.push(Group::new("drawn", Frame::Box, [pawn(colour)]));
    }
    let mut scene = vec![Panel::new("Round", heading)];
    if state.is_daytime() {
        scene.extend(clock(game, state, names));
    }
    for (side, title) in ["Boats", ""].into_iter().enumerate() {
        let boat = |boat: usize| {
            Group::new(boat_name(boat), Frame::Boat, places(state.boats[boat].iter(), game.places))
        };
        let boats: Vec<Group> = ones(state.at_sea & 7 << (3 * side)).map(boat).collect();
        if !boats.is_empty() {
            scene.push(Panel::new(if state.at_sea & 7 == 0 { "Boats" } else { title }, boats));
        }
    }
    let pier = |(i, crowd): (usize, &Crowd)| {
        Group::new(PIERS[i], Frame::Box, places(crowd.iter(), game.places * [1, 2, 1][i]))
    };
    scene.push(Panel::new("Piers", state.piers.iter().enumerate().map(pier)));
    scene.push(Panel::new(
        "Halls",
        [
            Group::new("", Frame::Bare, tallies(|colour| state.halls.count(colour))),
            Group::new("bag", Frame::Bare, tallies(|colour| state.bag.count(colour.index()))),
        ],
    ));
    let offer = |slot: usize| {
        let cost = game.recruit_cost[slot];
        let cards = if cost.cards > 0 { format!("+{}c", cost.cards) } else { String::new() };
        Group::new(format!("{}h{cards}", cost.hours), Frame::Box, [townsfolk(state.square[slot])])
    };
    scene.push(Panel::new("Town", (0..4).filter(|&slot| state.square[slot].is_some()).map(offer)));
    for (seat, name) in names.iter().enumerate() {
        scene.extend(board(game, state, seat, name, viewer.is_none_or(|viewer| viewer == seat)));
    }
    let key = [("@", "timepiece"), ("+", "load"), ("X", "rogue"), ("2h+1c", "hours + corruption")];
    scene.push(Panel::new("Key", key.map(|(sign, meaning)| Group::fact(sign, meaning))));
    scene
}

/// One track for each seat, with its timepiece and the load marks ahead of it.
fn clock(game: &Innkeeper, state: &State, names: &[String]) -> Vec<Panel> {
    let track = |(seat, name): (usize, &String)| {
        let now = state.hours[seat];
        let hour = |hour: u8| {
            let marked =
                hour > 0 && game.marks_by[usize::from(hour)] > game.marks_by[usize::from(hour - 1)];
            match hour {
                _ if hour == now.min(state.day_end) => Piece::new("@", Shape::Pawn, Tint::Purple),
                _ if marked && hour > now => Piece::new("+", Shape::Empty, Tint::Plain),
                _ => Piece::empty(),
            }
        };
        let groups = [
            Group::new("", Frame::Box, (0..=state.day_end).map(hour)),
            Group::fact(name, format!("hour {now} of {}", state.day_end)),
        ];
        Panel::new(if seat == 0 { "Clock" } else { "" }, groups)
    };
    names.iter().enumerate().map(track).collect()
}

fn board(game: &Innkeeper, state: &State, seat: usize, name: &str, open: bool) -> Vec<Panel> {
    let (inn, innkeeper) = (state.inns[seat], game.is_innkeeper(state, seat));
    let figure = super::inn::Space::keys(innkeeper)[usize::from(inn.figure().0)].replace('_', " ");
    let mut purse = vec![Group::fact("gold", state.gold[seat]), Group::fact("figure on", figure)];
    let hand = state.hands[seat];
    if open && hand.total() > 0 {
        let card = |card: Corruption| {
            let tint = card.faction().map_or(Tint::Grey, Colour::tint);
            Piece::new(format!("{}x {card}", hand.count(card)), Shape::Tile, tint)
        };
        let cards = Corruption::all().filter(|&card| hand.count(card) > 0).map(card);
        purse.push(Group::new("corruption", Frame::Bare, cards));
    } else {
        purse.push(Group::fact("corruption cards", state.hand_size(seat)));
    }
    let mut panels = vec![Panel::new(name, purse)];

    let shelf = |label: &str, large: bool| {
        let of = |colour| repeat_n(colour, inn.goods(Lot::new(large, colour)) as usize);
        Group::new(label, Frame::Box, places(Colour::CUSTOMERS.into_iter().flat_map(of), 1))
    };
    if innkeeper {
        let room = |room: usize| {
            let bed = inn
                .beds()
                .get(room)
                .map(|bed| Piece::new(format!("{bed} bed"), Shape::Tile, bed.tint()));
            Group::new(ROOMS[room], Frame::Box, [bed.unwrap_or(Piece::empty())])
        };
        panels.push(Panel::new("", (0..3).map(room).chain([shelf("drinks", false)])));
        let table = |colour: Colour| {
            let seated = repeat_n(colour, inn.loyal(colour) as usize);
            Group::new(colour.name(), Frame::Box, places(seated, game.loyal_seats[colour.index()]))
        };
        let brawlers = Colour::ALL.into_iter().flat_map(|c| repeat_n(c, inn.brawling(c) as usize));
        let brawl = Group::new("Brawl", Frame::Box, places(brawlers, 1));
        panels.push(Panel::new("", Colour::CUSTOMERS.map(table).into_iter().chain([brawl])));
    } else {
        panels.push(Panel::new("", [shelf("small goods", false), shelf("large goods", true)]));
    }
    let staff = POSTS.iter().zip(state.staff[seat]).filter(|(_, card)| card.is_some());
    let staff: Vec<Group> = staff
        .map(|(post, card)| Group::new(capital(post), Frame::Box, [townsfolk(card)]))
        .collect();
    if !staff.is_empty() {
        panels.push(Panel::new("", staff));
    }
    panels
}
