//! Position files.

use std::collections::HashSet;

use innsight_core::game::View;
use innsight_core::input::write_toml;

use super::*;
use crate::rules::Adventurer;

fn written(game: &Innkeeper, state: &State, seat: usize) -> String {
    write_toml(&game.write_position(View::new(game, state, seat).visible(), Some(seat)))
}

#[test]
fn positions_come_back_with_the_same_view_and_moves() {
    let thin = [("bag.red", "3"), ("bag.green", "3"), ("gift.colour", "blue"), ("rounds", "4")];
    let tables = [("solo", 1), ("mirror", 2), ("mirror", 4), ("traders", 2), ("traders", 5)];
    let mut steps = HashSet::new();
    for (rules, seed) in [(ruleset(&[]), 1), (ruleset(&[]), 2), (ruleset(&thin), 3)] {
        for (table, seats) in tables {
            let game = Innkeeper::build(&rules, table, seats).unwrap();
            for (n, state) in states(&game, seed).iter().enumerate() {
                let seat = game.to_move(state).filter(|_| n % 3 > 0).unwrap_or(n % seats);
                let (toml, view) = (written(&game, state, seat), View::new(&game, state, seat));
                let back = read(&rules, &toml).unwrap_or_else(|error| panic!("{error}\n{toml}"));
                let again = View::new(&back.game, &back.state, back.seat);
                assert_eq!(
                    (again.visible(), again.moves()),
                    (view.visible(), view.moves()),
                    "{toml}"
                );
                steps.insert(std::mem::discriminant(&state.step));
            }
        }
    }
    assert_eq!(steps.len(), 10, "every step is met");
}

#[test]
fn people_stand_for_their_colours_in_any_case() {
    let typed = NIGHT.replace("green = 3", "Bards = 3").replace("\"green\"", "\"BARD\"");
    let typed = typed.replace("blue = 3", "wizard = 3").replace("[inn]", "[Inn]");
    let state = |toml: &str| read(&ruleset(&[]), toml).unwrap().state;
    assert_eq!(state(&typed), state(NIGHT));
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    for (toml, reason) in [
        ("inn.beds = ['green', 'green', 'green']", "share 2 double-sided tiles"),
        ("inn.beds = ['red', 'green', 'green']", "red and green beds share"),
        ("round = 3\ninn.loyal.green = 4", "do not fit in 3 seats"),
        (
            "round = 3\nphase = 'market'\npiers = { bazaar.green = 4, plaza.green = 8 }\ninn.loyal.green = 2",
            "more green Bards on the table than the game has",
        ),
        ("piers.bazaar.red = 5", "do not fit"),
        ("inn.drinks.red = 4", "only 3"),
        ("inn.brawl.red = 7", "cannot make a Brawl"),
        ("round = 4", "from 1 to 3"),
        ("inn.bed = ['red']", "did you mean `beds`"),
        ("inn.loyal.gren = 1", "did you mean `green`"),
    ] {
        let error = read(&ruleset(&[]), toml).unwrap_err().to_string();
        assert!(error.contains(reason) && error.contains("test.toml, line"), "{error}");
    }
}

#[test]
fn a_damaged_position_is_refused_or_can_be_played_out() {
    let rules = ruleset(&[]);
    let file = |(table, seats)| {
        let game = Innkeeper::build(&rules, table, seats).unwrap();
        states(&game, 5).iter().map(|state| written(&game, state, 0)).collect::<Vec<_>>()
    };
    let files = [("solo", 1), ("mirror", 3), ("traders", 3)].map(file).concat();
    let accepted = innsight_core::fuzz::count_accepted(
        2000,
        innsight_core::fuzz::damaged_text(&files),
        |toml| {
            let Ok(Position { game, mut state, seat, .. }) = read(&rules, &toml) else {
                return false;
            };
            assert!(game.evaluate(&state, seat).is_finite(), "{toml}");
            for mv in game.legal(&state) {
                assert!(!game.explain(&state, mv).is_empty());
                game.reason(&state, mv);
            }
            game.play_out(&mut state, &mut Rng::new(5));
            true
        },
    );
    assert!(accepted > 200, "{accepted}");
}

#[test]
fn the_colours_that_the_bag_leaves_out_are_worked_out() {
    let toml =
        "round = 2\nphase = 'market'\npiers.plaza.green = 2\ninn.drinks.green = 1\n[bag]\nred = 5";
    let bag = read(&ruleset(&[]), toml).unwrap().state.bag;
    assert_eq!(Adventurer::ALL.map(|kind| bag.count(kind)), [5, 11, 9, 9, 4]);
}

#[test]
fn a_crowd_may_be_written_in_the_scenes_letters() {
    let state = |boat: &str| read(&ruleset(&[]), &format!("boats.L1 = {boat}")).unwrap().state;
    for letters in ["'GGR'", "'g r g .'", "['G', 'G', 'red']", "{ G = 2, R = 1 }"] {
        assert_eq!(state(letters), state("{ green = 2, red = 1 }"), "{letters}");
    }
    assert_eq!(state("'XB'"), state("['rogue', 'blue']"));
    assert!(read(&ruleset(&[]), "boats.L1 = 'GQ'").is_err());
}

fn doubts(changes: &[(&str, &str)], toml: &str) -> String {
    let position = read(&ruleset(changes), toml).unwrap();
    Innkeeper::doubts(&position, &Entry::from_toml(toml, "test.toml").unwrap()).join(" ")
}

#[test]
fn likely_slips_are_pointed_out() {
    for (toml, doubt) in [
        ("phase = 'market'\ninn.drinks.red = 2", "Nobody stands on any pier"),
        ("halls = { red = 0, green = 2 }", "set-up puts 1 in the red Hall"),
        ("halls.rogue = 0", "2 in the Lair"),
        ("inn.loyal.green = 2", "You have loyal customers in round 1"),
        ("table = 'mirror'\nrivals = [{ brawl = 'X' }]", "Seat 1 has a Brawl in round 1"),
    ] {
        assert!(doubts(&[], toml).contains(doubt), "{toml}: {}", doubts(&[], toml));
    }
    assert_eq!(doubts(&[("gift.colour", "green")], "inn.loyal.green = 1"), "");
    assert_ne!(doubts(&[("gift.colour", "green")], "inn.loyal.green = 2"), "");
}

#[test]
fn a_position_from_a_real_game_raises_no_doubt() {
    let game = game("mirror", 3, &[]);
    for state in states(&game, 4) {
        assert_eq!(doubts(&[], &written(&game, &state, 1)), "");
    }
}

#[test]
fn the_town_square_counts_as_sampled_only_while_it_can_matter() {
    let sampled = |toml: &str| read(&ruleset(&[]), toml).unwrap().sampled;
    assert_eq!(sampled(NIGHT), [""; 0]);
    assert_eq!(sampled(&NIGHT.replace("round = 3", "round = 2")), ["the Town Square"]);
}
