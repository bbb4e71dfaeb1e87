//! The day's end, what a seat must do without, and the strategy that it is restricted to.

use innsight_core::game::View;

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
fn those_who_pass_the_days_end_go_first_unless_the_rules_say_last() {
    const LAST_TO_ACT: &str = "table = 'mirror'
        piers = { bazaar = 'RRRR', plaza = 'GGGGBBBB', black_market = 'YYYY' }
        inn = { hour = 11, figure = 'recruit' }
        rivals = [{ hour = 12 }, { hour = 14 }]";
    let order_after_staff = |changes| {
        let Position { game, mut state, .. } = read(&ruleset(changes), LAST_TO_ACT).unwrap();
        let staff = game.find_move(&state, "staff").unwrap();
        game.step(&mut state, staff, &mut Rng::new(0));
        state.order[..3].to_vec()
    };
    assert_eq!(order_after_staff(&[]), [0, 2, 1]);
    assert_eq!(order_after_staff(&[("clock.late_order", "last")]), [1, 0, 2]);
}

#[test]
fn nobody_imagines_a_card_in_a_reshuffled_deck_that_was_not_reshuffled() {
    let small_deck = [
        ("corruption.cards.plain", "6"),
        ("corruption.cards.single", "1"),
        ("corruption.cards.double", "1"),
    ];
    let game = game("mirror", 3, &small_deck);
    let mut checked = 0;
    for state in (0..20).flat_map(|seed| states(&game, seed)) {
        if state.reshuffled.total() > 0 && state.deck.total() > 0 {
            let imagined = View::new(&game, &state, 0).sample(&mut Rng::new(checked));
            assert_eq!(imagined.deck.total(), state.deck.total());
            let deck = imagined.deck;
            assert!(deck.kinds().all(|card| deck.count(card) <= state.reshuffled.count(card)));
            checked += 1;
        }
    }
    assert!(checked > 20);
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
