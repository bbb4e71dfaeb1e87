//! What bots see of a position: features, the typed view, and the heuristic's cache.

use innsight_core::game::{Draw, View};
use innsight_engine::eval::Evaluator;

use super::*;
use crate::heuristic::Heuristic;
use crate::rules::{Adventurer, Boat, Colour, Lot, Pier, Post, Room, Step};

/// A random game at each table under each of a few plausible rulesets.
fn games() -> impl Iterator<Item = (Innkeeper, Vec<State>)> {
    let tables = [("solo", 1), ("mirror", 4), ("traders", 5)].into_iter().cycle();
    tables.zip(0..9).map(|((table, seats), seed)| {
        let rules = ruleset(&[]).sample(&mut Rng::new(seed)).unwrap();
        let game = Innkeeper::build(&rules, table, seats).unwrap();
        let states = states(&game, seed);
        (game, states)
    })
}

#[test]
fn features_stay_within_their_bounds() {
    for (game, states) in games() {
        let bounds = game.feature_bounds();
        for state in states {
            let mut bounds = bounds.iter();
            game.features(View::new(&game, &state, 0).visible(), 0, &mut |name, value| {
                assert!(bounds.next().unwrap().contains(&value), "{name} is {value}");
            });
            assert_eq!(bounds.next(), None);
        }
    }
}

#[test]
fn the_heuristics_cache_never_changes_a_rating() {
    let mut heuristic = Heuristic::default();
    for (game, states) in games() {
        for state in states {
            let moves = game.legal(&state);
            let mut fresh = vec![0.0; moves.len()];
            let mut cached = fresh.clone();
            game.rate(&state, &moves, &mut fresh);
            heuristic.rate(&game, &state, &moves, &mut cached);
            assert_eq!(fresh, cached);
        }
    }
}

#[test]
fn the_typed_view_shows_what_the_file_says() {
    let toml = "round = 2
        boats.L2 = 'GGX'
        piers.black_market = 'BBBR'
        inn = { gold = 9, beds = ['none', 'green', 'none'], loyal = 'GG', brawl = 'R', staff.bouncer = 'red small' }
        rivals = [{ large = 'YY', hour = 3, corruption = ['plain'] }]";
    let Position { game, state, .. } = read(&ruleset(&[]), toml).unwrap();
    let view = View::new(&game, &state, 0);
    assert_eq!((view.step(), view.rounds_left()), (Step::Act, 1));
    assert_eq!(view.on_boat(Boat::L2, Adventurer::Rogue), 1);
    assert_eq!(view.on_pier(Pier::BlackMarket, Colour::Blue), 3);
    let me = view.player(0);
    assert_eq!(me.beds().get(Room::Centre), Some(Colour::Green));
    assert_eq!((me.bed_pay(Colour::Green), me.free_seats(Colour::Green)), (18, 1));
    assert_eq!(me.staff(Post::Bouncer).unwrap().faction(), Some(Colour::Red));
    // A Brawl and large goods share their bits, and neither shows as the other.
    assert_eq!((me.brawling(Colour::Red), me.goods(Lot::LargeRed)), (1, 0));
    let rival = view.player(1);
    assert_eq!(Adventurer::ALL.map(|kind| rival.brawling(kind)), [0; 5]);
    assert_eq!((rival.goods(Lot::LargeYellow), rival.corruption_cards()), (2, 1));
}

#[test]
fn draws_are_named_as_position_files_name_them() {
    let game = game("solo", 1, &[]);
    let named =
        |from, kind| format!("{}: {}", game.name_source(from), game.name_outcome(from, kind));
    assert_eq!(named(Draw::open(5), 1), "the bag: green Bard");
    assert_eq!(named(Draw::open(1), 4), "the Town Square: red small");
    assert_eq!(named(Draw::secret(2, 0), 8), "the corruption deck: plain");
}
