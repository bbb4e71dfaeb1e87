//! What a night pays: the known values, and the exact odds against brute force and simulation.

use std::collections::BTreeMap;

use innsight_core::game::Game;

use super::*;
use crate::position::NightOdds;
use crate::rules::{Action, Adventurer, Beds, Colour, Event, Inn, Pier, Room, Step};

fn solo(changes: &[(&str, &str)]) -> Innkeeper {
    game("solo", 1, changes)
}

fn odds(rules: &Ruleset, toml: &str) -> NightOdds {
    Innkeeper::night_odds(rules, &Entry::from_toml(toml, "test.toml").unwrap()).unwrap()
}

#[test]
fn the_leaflets_night_pays_32_and_costs_3_cards() {
    let Position { game, mut state, .. } = read(&ruleset(&[]), NIGHT).unwrap();
    for name in ["guest blue", "guest red", "guest green"] {
        let mv = game.find_move(&state, name).unwrap();
        game.step(&mut state, mv, &mut Rng::new(0));
    }
    assert_eq!((state.gold[0], state.hand_size(0)), (32, 3));
    assert_eq!(odds(&ruleset(&[]), NIGHT).outcomes, BTreeMap::from([((32, 3), 1.0)]));
}

#[test]
fn a_green_bed_pays_6_more_for_each_loyal_bard() {
    let pay = |loyal| solo(&[]).full_night(Colour::Green, loyal, 1).map(|night| night.gold());
    assert_eq!([0, 1, 2, 3, 4].map(pay), [Some(6), Some(12), Some(18), Some(24), None]);
}

#[test]
fn a_designers_formula_repeats_its_last_entry() {
    let game = solo(&[("loyal.pay", "1,2,5")]);
    let pay = |loyal| game.full_night(Colour::Green, loyal, 1).unwrap().gold();
    assert_eq!([0, 1, 2, 3].map(pay), [6, 12, 30, 30]);
}

#[test]
fn two_green_beds_for_three_nights_pay_96_or_108() {
    for (same_night, expected) in [("false", [12, 36, 48]), ("true", [18, 42, 48])] {
        let (game, mut inn) = (solo(&[("loyal.same_night", same_night)]), Inn::default());
        let green = Some(Colour::Green);
        let nights = [(); 3].map(|()| {
            inn.set_beds(Beds::new([green, green, None]));
            game.host(&mut inn, [Some(Adventurer::Green), Some(Adventurer::Green), None]).gold()
        });
        assert_eq!(nights, expected);
    }
}

/// The values are sums over SciPy's `multivariate_hypergeom.pmf`.
#[test]
fn majority_chances_match_scipy() {
    for (size, leads, alone) in [
        (4, [0.448165, 0.299491, 0.135908], [0.231098, 0.117946, 0.023050]),
        (8, [0.455842, 0.239403, 0.053672], [0.257671, 0.098558, 0.007395]),
    ] {
        let chances = solo(&[]).majority_at(size);
        for (i, colour) in
            [Adventurer::Green, Adventurer::Blue, Adventurer::Rogue].into_iter().enumerate()
        {
            let found = chances[colour.index()];
            assert!((found.or_tied - leads[i]).abs() + (found.alone - alone[i]).abs() < 2e-6);
        }
    }
}

#[test]
fn a_nights_odds_match_brute_force_over_every_order_of_draws() {
    let toml = "round = 2
        boats.docked = ['bazaar', 'plaza_left', 'plaza_right', 'black_market']
        piers = { bazaar = { red = 1, green = 1 }, plaza = { green = 2, blue = 3, rogue = 1 }, black_market = { blue = 1, red = 2 } }
        bag = { red = 2, green = 3, yellow = 0, blue = 2, rogue = 1 }
        inn = { beds = ['green', 'green', 'blue'], loyal = { green = 2 }, brawl = { red = 1 } }";
    // Colours are 0 red, 1 green, 2 blue and 3 rogue.
    let (bag, mut found) = ([0, 0, 1, 1, 1, 2, 2, 3], BTreeMap::<(i32, u32), f64>::new());
    for order in (0..8usize.pow(5)).map(|n| [0, 3, 6, 9, 12].map(|shift| n >> shift & 7)) {
        if (1..5).any(|i| order[..i].contains(&order[i])) {
            continue;
        }
        let mut piers = [[1, 1, 0, 0], [0, 2, 3, 1], [2, 0, 1, 0]];
        order.iter().zip([0, 0, 1, 1, 2]).for_each(|(&item, pier)| piers[pier][bag[item]] += 1);
        let fills = |pier: usize, bed: usize| piers[pier].iter().all(|&n| n <= piers[pier][bed]);
        let (bards, wizards) =
            (u32::from(fills(0, 1)) + u32::from(fills(1, 1)), u32::from(fills(2, 2)));
        let night = ((18 * bards + 8 * wizards) as i32, 1 + 3 - bards.min(1) - wizards);
        *found.entry(night).or_default() += 1.0 / f64::from(8 * 7 * 6 * 5 * 4);
    }
    let exact = odds(&ruleset(&[]), toml).outcomes;
    assert!(found.len() > 4 && exact.keys().eq(found.keys()), "{exact:?} {found:?}");
    assert!(exact.values().zip(found.values()).all(|(a, b)| (a - b).abs() < 1e-9));
}

#[test]
fn a_nights_odds_match_the_engines_own_nights() {
    let toml = "round = 2
        boats.docked = ['bazaar', 'plaza_left', 'plaza_right', 'black_market']
        piers = { bazaar = { red = 1 }, plaza = { yellow = 2, blue = 1 } }
        inn = { hour = 11, beds = ['red', 'yellow', 'red'], loyal = { red = 2, yellow = 1 } }";
    let (rules, nights) = (ruleset(&[("loyal.same_night", "true")]), 4000);
    let (file, mut rng) = (Entry::from_toml(toml, "test.toml").unwrap(), Rng::new(1));
    let mut seen = BTreeMap::<(i32, u32), f64>::new();
    for _ in 0..nights {
        let Position { game, mut state, .. } =
            Innkeeper::read_position(&rules, &file, &mut rng).unwrap();
        state.step = Step::Guest(Pier::Bazaar);
        for room in Room::ALL {
            let (moves, bed) = (game.legal(&state), state.inn().beds().get(room).unwrap());
            let fitting = moves.iter().find(|&&mv| Action::of(mv) == Action::Guest(bed.customer()));
            game.play(&mut state, *fitting.unwrap_or(&moves[0]), &mut rng, &mut |event| {
                if let Event::Night { night, .. } = event {
                    *seen.entry((night.gold(), night.brawl)).or_default() +=
                        1.0 / f64::from(nights);
                }
            });
        }
    }
    let exact = odds(&rules, toml).outcomes;
    assert!(exact.len() > 4 && seen.keys().all(|night| exact.contains_key(night)));
    for (night, chance) in exact {
        let error = (chance * (1.0 - chance) / f64::from(nights)).sqrt();
        assert!((seen[&night] - chance).abs() < 4.0 * error, "{night:?}: {chance} {seen:?}");
    }
}

#[test]
fn boats_at_sea_dock_each_way_equally_often() {
    let toml = "boats = { L1 = { red = 3 }, L2 = { green = 3 }, L3 = { blue = 3 } }
        inn.beds = ['red', 'none', 'none']";
    assert!((odds(&ruleset(&[]), toml).fills[0].2 - 1.0 / 3.0).abs() < 1e-9);
}
