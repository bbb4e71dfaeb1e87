//! The day's end, what a seat must do without, and the strategy that it is restricted to.

use super::*;
use crate::rules::{Adventurer, Colour, Set, Strategy};

/// The last hour of the first day, with every boat in and a Housekeeper.
const LAST_HOUR: &str = "square = ['load', 'red small', 'red large', 'blue discard']
    piers = { bazaar = 'RRRR', plaza = 'GGGGYYYB', black_market = 'BBBX' }
    inn = { hour = 11, figure = 'recruit', staff.housekeeper = 'load', beds = ['green', 'none', 'none'] }";

fn legal(changes: &[(&str, &str)], toml: &str) -> Vec<String> {
    let Position { game, state, .. } = read(&ruleset(changes), toml).unwrap();
    game.legal(&state).into_iter().map(|mv| game.notation(mv)).collect()
}

/// The next morning, after activating the staff in the last hour.
fn next_morning(changes: &[(&str, &str)]) -> State {
    let Position { game, mut state, .. } = read(&ruleset(changes), LAST_HOUR).unwrap();
    let mut mv = game.find_move(&state, "staff").unwrap();
    while state.round == 1 {
        game.step(&mut state, mv, &mut Rng::new(0));
        mv = game.legal(&state)[0];
    }
    state
}

#[test]
fn an_action_past_the_days_end_is_free_barred_or_carried() {
    let barred = legal(&[("clock.overrun", "barred")], LAST_HOUR);
    assert_eq!(
        barred,
        ["bed red centre", "bed red right", "bed green centre", "bed green right", "pour left"]
    );
    assert_eq!(next_morning(&[]).hours[0], 0);
    assert_eq!(next_morning(&[("clock.overrun", "carried")]).hours[0], 1);
}

#[test]
fn clean_up_deals_a_new_town_square_only_if_the_rules_say_so() {
    let before = read(&ruleset(&[]), LAST_HOUR).unwrap().state;
    assert_eq!(next_morning(&[]).square, before.square);
    let refreshed = next_morning(&[("town.refresh", "true")]);
    assert_ne!(refreshed.square, before.square);
    assert_eq!(refreshed.town.total(), before.town.total());
}

#[test]
fn a_seat_loses_just_the_moves_of_what_it_lacks() {
    let morning = "square = ['load', 'red small', 'red large', 'blue discard']";
    let assigning = "turn = { recruit = 'load', slot = 1 }";
    for (key, value, toml, lost) in [
        ("without.post", "housekeeper", assigning, "assign housekeeper"),
        ("without.space", "staff+pour_left", LAST_HOUR, "pour left, staff"),
        ("without.townsfolk", "large", morning, "recruit 3"),
        (
            "without.bedroom",
            "center",
            morning,
            "bed red centre, bed green centre, bed yellow centre, bed blue centre",
        ),
    ] {
        let left = legal(&[(key, value)], toml);
        let (kept, gone): (Vec<_>, Vec<_>) =
            legal(&[], toml).into_iter().partition(|mv| left.contains(mv));
        assert_eq!((kept, gone.join(", ")), (left, lost.into()));
    }
    let rivals_turn = format!("table = 'mirror'\nlead = 1\n{assigning}");
    assert_eq!(legal(&[("without.post", "housekeeper")], &rivals_turn).len(), 4);
}

#[test]
fn no_sampled_ruleset_has_more_rogues_than_the_box() {
    let shipped = ruleset(&[]);
    let rogues = |seed| {
        let game =
            Innkeeper::build(&shipped.sample(&mut Rng::new(seed)).unwrap(), "solo", 1).unwrap();
        game.bag.count(Adventurer::Rogue) + game.hall_rogues
    };
    assert_eq!((0..60).map(rogues).max(), Some(8));
}

#[test]
fn a_seat_must_keep_one_post() {
    let rules = ruleset(&[("without.post", "bartender+housekeeper+bouncer+security")]);
    let error = Innkeeper::build(&rules, "solo", 1).unwrap_err().to_string();
    assert!(error.contains("without.space=recruit"), "{error}");
}

#[test]
fn a_state_restricts_a_seat_just_as_the_rules_do() {
    let game = game("mirror", 2, &[]);
    for strategy in [Strategy::Only(Set::only(Colour::Blue)), Strategy::Stack, Strategy::Spread] {
        let restricted_game = game.restricted_to(1, strategy);
        let mut narrowed = 0;
        for state in states(&game, 3) {
            let restricted = state.restricted_to(1, strategy);
            assert_eq!(game.legal(&restricted), restricted_game.legal(&state));
            assert_eq!(
                [0, 1].map(|seat| game.strategy(&restricted, seat)),
                [Strategy::ADAPT, strategy]
            );
            narrowed += usize::from(game.legal(&restricted) != game.legal(&state));
        }
        assert!(narrowed > 0);
    }
}
