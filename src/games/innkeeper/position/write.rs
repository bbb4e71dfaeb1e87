//! Writes a position in full.

use serde_json::{Value as Json, json};

use crate::game::Tabletop;
use crate::games::innkeeper::cards::{Cards, Corruption, POSTS};
use crate::games::innkeeper::colour::{BERTH_KEYS, Colour, PIER_KEYS, ones};
use crate::games::innkeeper::crowd::Crowd;
use crate::games::innkeeper::inn::{Lot, Space};
use crate::games::innkeeper::rules::Innkeeper;
use crate::games::innkeeper::state::{State, Step};
use crate::games::innkeeper::words::{bed_names, boat_name, lot_name};

fn counts(colours: &[Colour], count: impl Fn(Colour) -> u32) -> Json {
    let present = colours.iter().filter(|&&colour| count(colour) > 0);
    Json::Object(present.map(|&colour| (colour.name().into(), count(colour).into())).collect())
}

fn crowd(crowd: Crowd) -> Json {
    counts(&Colour::ALL, |colour| crowd.count(colour))
}

fn cards(cards: Cards) -> Json {
    let present = Corruption::all().filter(|&card| cards.count(card) > 0);
    Json::Object(present.map(|card| (card.to_string(), cards.count(card).into())).collect())
}

pub(in crate::games::innkeeper) fn write(
    game: &Innkeeper,
    state: &State,
    viewer: Option<usize>,
) -> Json {
    let me = viewer.unwrap_or(0);
    let phase = match state.step {
        Step::Sell { .. } => "market",
        Step::Guest(_) => "accommodation",
        Step::Over => "over",
        _ => "production",
    };
    let mut boats = json!({});
    for boat in ones(state.at_sea) {
        boats[boat_name(boat)] = crowd(state.boats[boat]);
    }
    boats["docked"] = ones(!state.free_berths & 15).map(|berth| BERTH_KEYS[berth]).collect();
    let board = |seat| board(game, state, seat, viewer.is_none() || seat == me);
    let mut position = json!({
        "table": Innkeeper::TABLES[game.seating as usize].name,
        "seat": me,
        "round": state.round,
        "phase": phase,
        "square": state.square.map(|card| card.to_string()),
        "turn": turn(game, state),
        "boats": boats,
        "piers": Json::Object(PIER_KEYS.iter().zip(state.piers).map(|(&key, pier)| (key.into(), crowd(pier))).collect()),
        "halls": Json::Object(Colour::ALL.iter().map(|&c| (c.name().into(), state.halls.count(c).into())).collect()),
        "bag": counts(&Colour::ALL, |colour| state.bag.count(colour.index())),
        "discards": cards(state.discards),
        "inn": board(me),
        "rivals": (0..game.seats).filter(|&seat| seat != me).map(board).collect::<Json>(),
    });
    if game.gift.is_some() {
        position["lead"] = state.lead.into();
    }
    position
}

fn turn(game: &Innkeeper, state: &State) -> Json {
    let mut turn = json!({
        "to_move": state.seat,
        "order": state.order[..game.seats],
        "day_end": state.day_end,
    });
    match state.step {
        Step::Discard => turn["step"] = "discard".into(),
        Step::Place => turn["step"] = "place".into(),
        Step::Assign => turn["step"] = "assign".into(),
        Step::Staff(post) => turn["step"] = POSTS[usize::from(post)].into(),
        Step::Load(colour) => turn["drawn"] = colour.name().into(),
        Step::Sell { lot, smuggling } => {
            turn["selling"] = lot_name(lot).into();
            turn["smuggling"] = smuggling.into();
            turn["smuggled"] = state.smuggled.into();
        }
        Step::Guest(pier) => {
            let taken = state.guests[..pier.into()].iter();
            turn["guests"] = taken.map(|guest| guest.map_or("none", Colour::name)).collect();
        }
        // A full boat says that it is to be docked.
        Step::Act | Step::Dock(_) | Step::Over => {}
    }
    if state.recruit.is_some() {
        turn["recruit"] = state.recruit.to_string().into();
        turn["slot"] = (state.slot + 1).into();
    }
    if state.loads > 0 {
        turn["loads"] = state.loads.into();
    }
    if state.overtime {
        turn["overtime"] = true.into();
    }
    turn
}

fn board(game: &Innkeeper, state: &State, seat: usize, open: bool) -> Json {
    let (inn, innkeeper) = (state.inns[seat], game.is_innkeeper(state, seat));
    let staff = POSTS.iter().zip(state.staff[seat]).filter(|(_, card)| card.is_some());
    let mut board = json!({
        "role": if innkeeper { "innkeeper" } else { "trader" },
        "hour": state.hours[seat],
        "gold": state.gold[seat],
        "figure": Space::keys(innkeeper)[usize::from(inn.figure().0)],
        "staff": Json::Object(staff.map(|(&post, card)| (post.into(), card.to_string().into())).collect()),
        "corruption": if open { cards(state.hands[seat]) } else { state.hand_size(seat).into() },
    });
    let goods = |large| counts(&Colour::CUSTOMERS, |colour| inn.goods(Lot::new(large, colour)));
    if innkeeper {
        board["beds"] = json!(bed_names(inn.beds()));
        board["drinks"] = goods(false);
        board["loyal"] = counts(&Colour::CUSTOMERS, |colour| inn.loyal(colour));
        board["brawl"] = counts(&Colour::ALL, |colour| inn.brawling(colour));
    } else {
        board["small"] = goods(false);
        board["large"] = goods(true);
    }
    board
}
