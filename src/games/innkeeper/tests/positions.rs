//! Position files.

use std::collections::HashSet;

use super::*;
use crate::game::{Game, View};
use crate::games::innkeeper::rules::State;
use crate::input::write_toml;

/// Every state of one random game.
fn states(game: &Innkeeper, seed: u64) -> Vec<State> {
    let mut rng = Rng::new(seed);
    let next = |state: &State| {
        let (mut state, moves) = (*state, game.legal(state));
        let mv = *moves.get(rng.below(moves.len() as u32) as usize)?;
        game.step(&mut state, mv, &mut rng);
        Some(state)
    };
    std::iter::successors(Some(game.start(seed as usize, &mut Rng::new(!seed))), next).collect()
}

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
    let (mut rng, mut accepted) = (Rng::new(5), 0);
    for _ in 0..crate::fuzz::cases(2000) {
        let toml = crate::fuzz::damaged(&files, &mut rng);
        if let Ok(Position { game, mut state, seat, .. }) = read(&rules, &toml) {
            assert!(game.evaluate(&state, seat).is_finite(), "{toml}");
            for mv in game.legal(&state) {
                assert!(!game.explain(&state, mv).is_empty());
                game.reason(&state, mv);
            }
            game.play_out(&mut state, &mut rng);
            accepted += 1;
        }
    }
    assert!(accepted > 200, "{accepted}");
}
