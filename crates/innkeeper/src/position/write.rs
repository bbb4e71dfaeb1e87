//! Writes a position in full.

use serde_json::{Value as Json, json};

use crate::rules::{
    Adventurer, Berth, Cards, Colour, Crowd, Inn, Innkeeper, Lot, Pier, Size, State, Step,
    Townsfolk,
};
use crate::text::words::bed_names;

fn object<K: ToString, V: Into<Json>>(pairs: impl IntoIterator<Item = (K, V)>) -> Json {
    pairs.into_iter().map(|(key, value)| (key.to_string(), value)).collect()
}

/// The count of each of `kinds` of which there are any.
fn counts<K: ToString + Copy>(kinds: &[K], count: impl Fn(K) -> u32) -> Json {
    object(kinds.iter().map(|&kind| (kind, count(kind))).filter(|&(_, count)| count > 0))
}

fn crowd(crowd: Crowd) -> Json {
    counts(&Adventurer::ALL, |kind| crowd.count(kind))
}

fn cards(cards: Cards) -> Json {
    object(cards.kinds().map(|card| (card, cards.count(card))))
}

fn goods(inn: Inn, size: Size) -> Json {
    counts(&Colour::ALL, |colour| inn.goods(Lot::new(size, colour)))
}

pub(crate) fn write(game: &Innkeeper, state: &State, viewer: Option<usize>) -> Json {
    let me = viewer.unwrap_or(0);
    let mut boats = object(state.at_sea.iter().map(|boat| (boat, crowd(state.boats[boat]))));
    boats["docked"] = (!state.free_berths).iter().map(Berth::name).collect();
    let rivals = (0..game.seats).filter(|&seat| seat != me);
    let mut position = json!({
        "table": game.seating.name(),
        "seat": me,
        "round": state.round,
        "phase": state.phase().name(),
        "square": state.square.map(|card| card.to_string()),
        "turn": turn(game, state),
        "boats": boats,
        "piers": object(Pier::ALL.map(|pier| (pier, crowd(state.piers[pier])))),
        "halls": object(Adventurer::ALL.map(|kind| (kind, state.halls.count(kind)))),
        "bag": counts(&Adventurer::ALL, |kind| state.bag.count(kind)),
        "discards": cards(state.discards),
        "inn": board(game, state, me, true),
        "rivals": rivals.map(|seat| board(game, state, seat, viewer.is_none())).collect::<Json>(),
    });
    let gone = gone(game, state);
    if !gone.is_empty() {
        position["gone"] = gone.into();
    }
    if state.reshuffled.total() > 0 {
        position["reshuffled"] = cards(state.reshuffled);
    }
    if game.gift.is_some() || game.without.is_some() {
        position["lead"] = state.lead.into();
    }
    position
}

/// The townsfolk that are neither in their deck nor on the table: a real rival has them.
fn gone(game: &Innkeeper, state: &State) -> Vec<String> {
    let deck = game.bare_state(0).town;
    let seen =
        state.staff[..game.seats].iter().flatten().chain(&state.square).chain([&state.recruit]);
    let missing = (0..Townsfolk::KINDS).map(Townsfolk::at).flat_map(|card| {
        let found =
            state.town.count(card) as usize + seen.clone().filter(|&&seen| seen == card).count();
        (found..deck.count(card) as usize).map(move |_| card.to_string())
    });
    missing.collect()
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
        Step::Staff(post) => turn["step"] = post.name().into(),
        Step::Load(kind) => turn["drawn"] = kind.name().into(),
        Step::Sell { lot, smuggling } => {
            turn["selling"] = lot.name().into();
            turn["smuggling"] = smuggling.into();
            turn["smuggled"] = state.smuggled.into();
        }
        Step::Guest(pier) => {
            let taken = state.guests[..pier.index()].iter();
            turn["guests"] = taken.map(|guest| guest.map_or("none", Adventurer::name)).collect();
        }
        // A full boat says that it is to be docked.
        Step::Act | Step::Dock(_) | Step::Over => {}
    }
    if state.recruit.is_some() {
        turn["recruit"] = state.recruit.to_string().into();
        turn["slot"] = (state.slot.index() + 1).into();
    }
    if state.loads > 0 {
        turn["loads"] = state.loads.into();
    }
    if state.overtime {
        turn["overtime"] = true.into();
    }
    turn
}

fn board(game: &Innkeeper, state: &State, seat: usize, shows_hand: bool) -> Json {
    let inn = state.inns[seat];
    let innkeeper = game.is_innkeeper(state, seat);
    let staff = state.staffed(seat).iter().map(|post| (post, state.staff[seat][post].to_string()));
    let mut board = json!({
        "role": game.role(state, seat),
        "hour": state.hours[seat],
        "gold": state.gold[seat],
        "figure": inn.figure().name(),
        "staff": object(staff),
        "corruption": if shows_hand { cards(state.hands[seat]) } else { state.hand_size(seat).into() },
    });
    if innkeeper {
        board["beds"] = json!(bed_names(inn.beds()));
        board["drinks"] = goods(inn, Size::Small);
        board["loyal"] = counts(&Colour::ALL, |colour| inn.loyal(colour));
        board["brawl"] = counts(&Adventurer::ALL, |kind| inn.brawling(kind));
    } else {
        board["small"] = goods(inn, Size::Small);
        board["large"] = goods(inn, Size::Large);
    }
    board
}
