//! What the condition of a `never` or an `always` can name. All are the deciding seat's own.

use innsight_core::game::Quantity;

use super::rules::{Adventurer, Colour, Innkeeper, Lot, Phase, Pier, Post, Room, State};

type Count = fn(&Innkeeper, &State, usize) -> u32;

const BED_WORDS: [&str; 5] = ["none", "red", "green", "yellow", "blue"];

const COUNTS: [(&str, Count); 9] = [
    ("rounds_left", |game, state, _| game.rounds_left(state)),
    ("hour", |_, state, seat| state.hours[seat].into()),
    ("hours_left", |_, state, seat| state.hours_left(seat).into()),
    ("boats_docked", |_, state, _| (!state.free_berths).len()),
    ("beds", |_, state, seat| state.inns[seat].beds().count() as u32),
    ("drinks", |_, state, seat| {
        Colour::ALL.map(|c| state.inns[seat].goods(Lot::drink(c))).iter().sum()
    }),
    ("staff", |_, state, seat| state.staffed(seat).len()),
    ("corruption", |_, state, seat| state.hand_size(seat)),
    (
        "brawl",
        |game, state, seat| {
            if game.is_innkeeper(state, seat) { state.inns[seat].brawl_size() } else { 0 }
        },
    ),
];

fn count(
    name: impl Into<String>,
    read: impl Fn(&Innkeeper, &State, usize) -> u32 + Send + Sync + 'static,
) -> Quantity<Innkeeper> {
    Quantity::number(name, move |game, state, seat| read(game, state, seat) as i32)
}

pub(super) fn all() -> Vec<Quantity<Innkeeper>> {
    let mut all = vec![
        Quantity::round(),
        Quantity::word("phase", &Phase::NAMES, |_, state: &State, _| state.phase().index()),
        Quantity::word("role", &["trader", "innkeeper"], |game: &Innkeeper, state, seat| {
            game.is_innkeeper(state, seat).into()
        }),
        Quantity::number("gold", |_, state: &State, seat| state.gold[seat]),
    ];
    all.extend(COUNTS.map(|(name, read)| count(name, read)));
    for post in Post::ALL {
        let is_staffed = move |_: &_, state: &State, seat| state.staffed(seat).contains(post);
        all.push(Quantity::flag(format!("staff.{post}"), is_staffed));
    }
    for room in Room::ALL {
        let bed = move |_: &_, state: &State, seat: usize| state.inns[seat].beds().lane(room);
        all.push(Quantity::word(format!("bed.{room}"), &BED_WORDS, bed));
    }
    for colour in Colour::ALL {
        all.extend([
            count(format!("loyal.{colour}"), move |_, state, seat| state.inns[seat].loyal(colour)),
            count(format!("free_seats.{colour}"), move |game, state, seat| {
                game.loyal_seats[colour].saturating_sub(state.inns[seat].loyal(colour))
            }),
            count(format!("drinks.{colour}"), move |_, state, seat| {
                state.inns[seat].goods(Lot::drink(colour))
            }),
        ]);
    }
    for kind in Adventurer::ALL {
        all.extend([
            count(format!("hall.{kind}"), move |_, state, _| state.halls.count(kind)),
            count(format!("at_sea.{kind}"), move |_, state, _| {
                state.boats.iter().map(|boat| boat.count(kind)).sum()
            }),
        ]);
        all.extend(Pier::ALL.map(|pier| {
            count(format!("{pier}.{kind}"), move |_, state, _| state.piers[pier].count(kind))
        }));
    }
    all
}
