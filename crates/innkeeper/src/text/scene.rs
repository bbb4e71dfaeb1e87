//! The table, laid out for a person.

use std::iter::repeat_n;

use innsight_core::game::{Frame, Group, Panel, Piece, Scene, Shape, Tint};
use innsight_core::text::capital;

use crate::rules::{
    Adventurer, Colour, Crowd, Inn, Innkeeper, Lot, Phase, Pier, Room, Side, Size, Slot, State,
    Step, Townsfolk,
};

fn pawn(kind: Adventurer) -> Piece {
    Piece::new(kind.letter(), Shape::Pawn, kind.tint())
}

/// A group of `pawns`, filled up with empty places to `size`.
fn places(label: &str, frame: Frame, pawns: impl Iterator<Item = Adventurer>, size: u32) -> Group {
    let mut pieces: Vec<Piece> = pawns.map(pawn).collect();
    pieces.resize(pieces.len().max(size as usize), Piece::empty());
    Group::new(label, frame, pieces)
}

fn tallies(label: &str, count: impl Fn(Adventurer) -> u32) -> Group {
    let tiles = Adventurer::ALL.map(|kind| {
        Piece::new(format!("{}{}", kind.letter(), count(kind)), Shape::Tile, kind.tint())
    });
    Group::new(label, Frame::Bare, tiles)
}

fn townsfolk(label: String, card: Townsfolk) -> Group {
    let tint = card.faction().map_or(Tint::Plain, Colour::tint);
    Group::new(label, Frame::Box, [Piece::new(card.to_string(), Shape::Tile, tint)])
}

pub(crate) fn draw(
    game: &Innkeeper,
    state: &State,
    viewer: Option<usize>,
    names: &[String],
) -> Scene {
    let phase = match state.phase() {
        Phase::Over => "the game is over".into(),
        phase => capital(phase.name()),
    };
    let mut heading = vec![Group::fact("", format!("{} of {}, {phase}", state.round, game.rounds))];
    if let Step::Load(kind) = state.step {
        heading.push(Group::new("drawn", Frame::Box, [pawn(kind)]));
    }
    let mut scene = vec![Panel::new("Round", heading)];
    if state.is_daytime() {
        scene.extend(names.iter().enumerate().map(|(seat, name)| clock(game, state, seat, name)));
    }
    scene.extend(harbour(game, state));
    let halls = tallies("", |kind| state.halls.count(kind));
    scene.push(Panel::new("Halls", [halls, tallies("bag", |kind| state.bag.count(kind))]));
    let slots = Townsfolk::present(state.square).iter();
    scene.push(Panel::new("Town", slots.map(|slot| offer(game, state, slot))));
    for (seat, name) in names.iter().enumerate() {
        scene.push(purse(state, seat, name, viewer.is_none_or(|viewer| viewer == seat)));
        scene.extend(board(game, state, seat));
    }
    let key = [("@", "timepiece"), ("+", "load"), ("X", "rogue"), ("2h+1c", "hours + corruption")];
    scene.push(Panel::new("Key", key.map(|(sign, meaning)| Group::fact(sign, meaning))));
    scene
}

/// A seat's track, with its timepiece and the load marks ahead of it.
fn clock(game: &Innkeeper, state: &State, seat: usize, name: &str) -> Panel {
    let now = state.hours[seat];
    let track = (0..=state.day_end).map(|hour| {
        if hour == now.min(state.day_end) {
            Piece::new("@", Shape::Pawn, Tint::Purple)
        } else if hour > now && game.marks_between(hour - 1, hour) > 0 {
            Piece::new("+", Shape::Empty, Tint::Plain)
        } else {
            Piece::empty()
        }
    });
    let time = Group::fact(name, format!("hour {now} of {}", state.day_end));
    Panel::new(if seat == 0 { "Clock" } else { "" }, [Group::new("", Frame::Box, track), time])
}

fn harbour(game: &Innkeeper, state: &State) -> Vec<Panel> {
    let mut panels = Vec::new();
    for side in Side::ALL {
        let at_sea = state.at_sea & side.boats();
        let boats = at_sea
            .iter()
            .map(|boat| places(boat.name(), Frame::Boat, state.boats[boat].iter(), game.places));
        if !at_sea.is_empty() {
            panels.push(Panel::new(if panels.is_empty() { "Boats" } else { "" }, boats));
        }
    }
    let piers = Pier::ALL.map(|pier| {
        places(
            pier.title(),
            Frame::Box,
            state.piers[pier].iter(),
            game.places * pier.berths().len(),
        )
    });
    panels.push(Panel::new("Piers", piers));
    panels
}

/// A card of the Town Square, with its cost.
fn offer(game: &Innkeeper, state: &State, slot: Slot) -> Group {
    let cost = game.recruit_cost[slot];
    let cards = if cost.cards > 0 { format!("+{}c", cost.cards) } else { String::new() };
    townsfolk(format!("{}h{cards}", cost.hours), state.square[slot])
}

/// A seat's gold, figure and corruption cards.
fn purse(state: &State, seat: usize, name: &str, shows_hand: bool) -> Panel {
    let hand = state.hands[seat];
    let corruption = if shows_hand && hand.total() > 0 {
        let cards = hand.kinds().map(|card| {
            let tint = card.faction().map_or(Tint::Grey, Colour::tint);
            Piece::new(format!("{}x {card}", hand.count(card)), Shape::Tile, tint)
        });
        Group::new("corruption", Frame::Bare, cards)
    } else {
        Group::fact("corruption cards", state.hand_size(seat))
    };
    let figure = Group::fact("figure on", state.inns[seat].figure().name().replace('_', " "));
    Panel::new(name, [Group::fact("gold", state.gold[seat]), figure, corruption])
}

fn shelf(label: &str, inn: Inn, size: Size) -> Group {
    let goods = Colour::ALL
        .map(|colour| repeat_n(colour.customer(), inn.goods(Lot::new(size, colour)) as usize));
    places(label, Frame::Box, goods.into_iter().flatten(), 1)
}

fn bedroom(inn: Inn, room: Room) -> Group {
    let bed = inn.beds().get(room);
    let tile = bed.map(|colour| Piece::new(format!("{colour} bed"), Shape::Tile, colour.tint()));
    Group::new(room.name(), Frame::Box, [tile.unwrap_or(Piece::empty())])
}

fn board(game: &Innkeeper, state: &State, seat: usize) -> Vec<Panel> {
    let inn = state.inns[seat];
    let mut rows = Vec::new();
    if game.is_innkeeper(state, seat) {
        let mut upstairs = Vec::from(Room::ALL.map(|room| bedroom(inn, room)));
        upstairs.push(shelf("drinks", inn, Size::Small));
        let mut downstairs = Vec::new();
        for colour in Colour::ALL {
            let seated = repeat_n(colour.customer(), inn.loyal(colour) as usize);
            downstairs.push(places(colour.name(), Frame::Box, seated, game.loyal_seats[colour]));
        }
        let brawl = Crowd::new(Adventurer::ALL.map(|kind| inn.brawling(kind)));
        downstairs.push(places("Brawl", Frame::Box, brawl.iter(), 1));
        rows.extend([upstairs, downstairs]);
    } else {
        let small = shelf("small goods", inn, Size::Small);
        rows.push(vec![small, shelf("large goods", inn, Size::Large)]);
    }
    let posts = state.staffed(seat).iter();
    rows.push(posts.map(|post| townsfolk(capital(post.name()), state.staff[seat][post])).collect());
    rows.into_iter().filter(|row| !row.is_empty()).map(|row| Panel::new("", row)).collect()
}
