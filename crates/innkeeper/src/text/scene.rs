//! The table, laid out for a person.

use std::iter::repeat_n;

use innsight_core::game::{Frame, Group, Panel, Piece, Scene, Shape, Tint};
use innsight_core::text::capital;

use crate::rules::{
    Adventurer, Boat, Colour, Corruption, Innkeeper, Lot, Pier, Room, Side, Size, Slot, State,
    Step, Townsfolk,
};

fn pawn(kind: Adventurer) -> Piece {
    Piece::new(kind.letter(), Shape::Pawn, kind.tint())
}

fn places(pawns: impl Iterator<Item = Adventurer>, size: u32) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = pawns.map(pawn).collect();
    pieces.resize(pieces.len().max(size as usize), Piece::empty());
    pieces
}

fn tallies(count: impl Fn(Adventurer) -> u32) -> Vec<Piece> {
    let tally =
        |c: Adventurer| Piece::new(format!("{}{}", c.letter(), count(c)), Shape::Tile, c.tint());
    Adventurer::ALL.map(tally).into()
}

fn townsfolk(card: Townsfolk) -> Piece {
    let tint = card.faction().map_or(Tint::Plain, Colour::tint);
    Piece::new(card.to_string(), Shape::Tile, tint)
}

pub(crate) fn draw(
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
    let boat = |boat: Boat| {
        Group::new(boat.name(), Frame::Boat, places(state.boats[boat].iter(), game.places))
    };
    let mut title = "Boats";
    for side in Side::ALL {
        let boats = state.at_sea & side.boats();
        if !boats.is_empty() {
            scene.push(Panel::new(std::mem::take(&mut title), boats.iter().map(boat)));
        }
    }
    let pier = |pier: Pier| {
        let size = game.places * pier.berths().len();
        Group::new(pier.title(), Frame::Box, places(state.piers[pier].iter(), size))
    };
    scene.push(Panel::new("Piers", Pier::ALL.map(pier)));
    scene.push(Panel::new(
        "Halls",
        [
            Group::new("", Frame::Bare, tallies(|colour| state.halls.count(colour))),
            Group::new("bag", Frame::Bare, tallies(|colour| state.bag.count(colour))),
        ],
    ));
    let offer = |slot: Slot| {
        let cost = game.recruit_cost[slot];
        let cards = if cost.cards > 0 { format!("+{}c", cost.cards) } else { String::new() };
        Group::new(format!("{}h{cards}", cost.hours), Frame::Box, [townsfolk(state.square[slot])])
    };
    scene.push(Panel::new("Town", Townsfolk::present(state.square).iter().map(offer)));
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
            let marked = hour > 0 && game.marks_between(hour - 1, hour) > 0;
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
    let inn = state.inns[seat];
    let figure = inn.figure().name().replace('_', " ");
    let mut purse = vec![Group::fact("gold", state.gold[seat]), Group::fact("figure on", figure)];
    let hand = state.hands[seat];
    if open && hand.total() > 0 {
        let card = |card: Corruption| {
            let tint = card.faction().map_or(Tint::Grey, Colour::tint);
            Piece::new(format!("{}x {card}", hand.count(card)), Shape::Tile, tint)
        };
        let cards = hand.kinds().map(card);
        purse.push(Group::new("corruption", Frame::Bare, cards));
    } else {
        purse.push(Group::fact("corruption cards", state.hand_size(seat)));
    }
    let mut panels = vec![Panel::new(name, purse)];

    let shelf = |label: &str, size: Size| {
        let of = |colour: Colour| {
            repeat_n(colour.customer(), inn.goods(Lot::new(size, colour)) as usize)
        };
        Group::new(label, Frame::Box, places(Colour::ALL.into_iter().flat_map(of), 1))
    };
    if game.is_innkeeper(state, seat) {
        let room = |room: Room| {
            let bed = inn
                .beds()
                .get(room)
                .map(|bed| Piece::new(format!("{bed} bed"), Shape::Tile, bed.tint()));
            Group::new(room.name(), Frame::Box, [bed.unwrap_or(Piece::empty())])
        };
        panels.push(Panel::new(
            "",
            Room::ALL.map(room).into_iter().chain([shelf("drinks", Size::Small)]),
        ));
        let table = |colour: Colour| {
            let seated = repeat_n(colour.customer(), inn.loyal(colour) as usize);
            Group::new(colour.name(), Frame::Box, places(seated, game.loyal_seats[colour]))
        };
        let brawlers =
            Adventurer::ALL.into_iter().flat_map(|c| repeat_n(c, inn.brawling(c) as usize));
        let brawl = Group::new("Brawl", Frame::Box, places(brawlers, 1));
        panels.push(Panel::new("", Colour::ALL.map(table).into_iter().chain([brawl])));
    } else {
        panels.push(Panel::new(
            "",
            [shelf("small goods", Size::Small), shelf("large goods", Size::Large)],
        ));
    }
    let staff = state.staffed(seat).iter();
    let staff: Vec<Group> = staff
        .map(|post| {
            Group::new(capital(post.name()), Frame::Box, [townsfolk(state.staff[seat][post])])
        })
        .collect();
    if !staff.is_empty() {
        panels.push(Panel::new("", staff));
    }
    panels
}
