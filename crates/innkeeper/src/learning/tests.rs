use innsight_core::game::{Game, Rng, Tabletop, View};
use innsight_engine::eval::Evaluator;
use innsight_engine::eval::network::{Network, NetworkEvaluator, SelfPlay};

use super::*;
use crate::tests::{game, states};

fn evaluator(game: &Innkeeper) -> NetworkEvaluator<Innkeeper> {
    training().shipped_evaluator(game).unwrap()
}

#[test]
fn the_network_has_met_every_plausible_ruleset() {
    let shipped = Innkeeper::ruleset().unwrap();
    let header = Network::read(NETWORK, &training().header(&shipped).unwrap()).unwrap().header;
    let mut rng = Rng::new(1);
    for _ in 0..20 {
        assert!(training().covers(&header, &shipped.sample(&mut rng).unwrap()));
    }
    let mut rules = shipped;
    rules.set("boat.places", "3").unwrap();
    assert!(!training().covers(&header, &rules));
}

#[test]
fn no_evaluation_depends_on_a_rivals_cards_or_on_earlier_evaluations() {
    for (table, seats) in [("mirror", 2), ("traders", 4)] {
        let game = game(table, seats, &[]);
        let fresh = evaluator(&game);
        let mut used = fresh.clone();
        let mut rng = Rng::new(2);
        let mut redealt = 0;
        for state in states(&game, 1) {
            let Some(seat) = game.to_move(&state) else { continue };
            let imagined = View::new(&game, &state, seat).sample(&mut rng);
            redealt += usize::from(imagined != state);
            let moves = game.legal(&state);
            let opinion = |evaluator: &mut NetworkEvaluator<Innkeeper>, state| {
                let mut ratings = vec![0.0; moves.len()];
                evaluator.rate_moves(&game, state, &moves, 0, &mut ratings);
                (ratings, evaluator.predict(&game, state, seat))
            };
            assert_eq!(opinion(&mut used, &state), opinion(&mut fresh.clone(), &imagined));
        }
        assert!(redealt > 20);
    }
}

#[test]
fn the_forecast_knows_the_rules_and_what_is_missing() {
    let expected = |changes: &[(&str, &str)]| {
        let game = game("solo", 1, changes);
        let start = game.start(0, &mut Rng::new(1));
        evaluator(&game).predict(&game, &start, 0).score
    };
    let usual = expected(&[]);
    assert!((250.0..400.0).contains(&usual));
    assert!(expected(&[("goods.small.red", "4"), ("goods.small.green", "4")]) > usual + 5.0);
    assert!(expected(&[("drink.hours.left", "2"), ("drink.hours.right", "2")]) < usual - 5.0);
    assert!(expected(&[("without.post", "housekeeper")]) < usual - 5.0);
}

#[test]
fn rules_at_their_limits_are_evaluated_without_overflow() {
    let limits = [
        ("rounds", "5"),
        ("clock.hours", "40"),
        ("bed.price.red", "1000"),
        ("goods.large.blue", "1000"),
        ("drink.supply", "7"),
        ("trader.supply", "7"),
        ("boat.places", "5"),
        ("staff.hours", "12"),
    ];
    let game = game("traders", 5, &limits);
    let mut evaluator = evaluator(&game);
    for state in states(&game, 3) {
        let forecast = evaluator.predict(&game, &state, 0);
        assert!(forecast.score.is_finite() && (0.0..=1.0).contains(&forecast.win));
    }
}

#[test]
fn the_mirror_table_opens_about_level() {
    let game = game("mirror", 2, &[]);
    let mut evaluator = evaluator(&game);
    let first_seats_win = |seed| {
        let start = game.start(0, &mut Rng::new(seed));
        evaluator.evaluate(&game, &start).wins.unwrap()[0]
    };
    let mean = (0..20).map(first_seats_win).sum::<f32>() / 20.0;
    // The first seat wins about 55% of the games between two experts.
    assert!((0.45..0.65).contains(&mean), "{mean}");
}

#[test]
fn no_seat_expects_more_than_its_rival_expects_for_it() {
    for table in ["mirror", "traders"] {
        let game = game(table, 2, &[]);
        let mut evaluator = evaluator(&game);
        let mut optimism = 0.0;
        for seed in 0..20 {
            let start = game.start(seed as usize % 2, &mut Rng::new(seed));
            for seat in 0..2 {
                let prediction = evaluator.predict(&game, &start, seat);
                optimism += (prediction.score - prediction.rivals) / 40.0;
            }
        }
        assert!(optimism.abs() < 3.0, "{optimism} gold at the {table} table");
    }
}
