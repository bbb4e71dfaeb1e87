//! The ratings find a use for every effect, and every effect can be written and read again.

use std::collections::BTreeSet;

use super::*;
use crate::rules::{Action, Card, Effect, TurnStep, language};

fn best_rated(game: &Settlers, state: &State, rng: &mut Rng) -> Move {
    let moves = game.legal(state);
    let mut ratings = vec![0.0; moves.len()];
    game.rate(state, &moves, &mut ratings);
    best_move(&moves, &ratings, rng)
}

#[test]
fn the_ratings_build_every_card_and_use_every_effect() {
    let game = Settlers::build(&ruleset(&[]), "standard", 4).unwrap();
    let mut wanted = BTreeSet::new();
    for card in &game.cards.all {
        wanted.insert(format!("build {}", card.name));
        if card.uses() > 0 {
            wanted.insert(format!("use {}", card.name));
        }
        for option in 1..=card.effect.offers().len() * usize::from(card.effect.has_choice()) {
            wanted.insert(format!("option {option} of {}", card.name));
        }
    }
    let others = "bank card, bank wood, sell in Production, sell in Action, raze a faction card, \
                  use a borrowed location, use again";
    wanted.extend(others.split(", ").map(String::from));
    // These two seldom pay at a full table, so each gets a last round in which it does.
    let made_for = [
        "empire = 'archery_range'\ngoods = 'worker + food'\n[[rivals]]",
        "empire = 'night_runners'\ngoods = '2 raze'\n[[rivals]]\nempire = 'sandstone_cut'",
    ];
    for (keys, name) in made_for.into_iter().zip(["use archery_range", "use night_runners"]) {
        let toml = format!("round = 5\nstands = []\nhand = []\n{keys}");
        let Position { game, state, .. } = read(&ruleset(&[]), &toml).unwrap();
        assert_eq!(game.notation(best_rated(&game, &state, &mut Rng::new(0))), name);
        wanted.remove(name);
    }
    for seed in 0..1_000 {
        let mut rng = Rng::new(seed);
        let mut state = game.start(0, &mut rng);
        while game.to_move(&state).is_some() {
            let mv = best_rated(&game, &state, &mut rng);
            let name = game.notation(mv);
            let is_borrowed =
                |card: &Card| game.borrowed(state.mover()).any(|c| c.kind == card.kind);
            wanted.remove(&match (mv.into(), state.step) {
                (Action::Option(_), _) => {
                    format!("{name} of {}", game.first_waiting(&state).unwrap().name)
                }
                (Action::Give(_), TurnStep::Sell) => format!("sell in {:?}", state.phase),
                (Action::RazeFaction(_), _) => "raze a faction card".into(),
                (Action::Use(_), TurnStep::Again) => "use again".into(),
                (Action::Use(id), _) if is_borrowed(&game.cards[id]) => {
                    "use a borrowed location".into()
                }
                _ => name,
            });
            game.step(&mut state, mv, &mut rng);
        }
        if wanted.is_empty() {
            return;
        }
    }
    panic!("never chosen: {wanted:?}");
}

#[test]
fn every_effect_reads_back_as_it_is_written() {
    let game = Settlers::build(&ruleset(&[]), "standard", 2).unwrap();
    for card in game.cards.all.iter().filter(|card| !card.effect.is_production()) {
        let written = Entry::typed("test", "effect", &card.effect.to_string());
        let read: Effect = language::read(&written, language::effect).unwrap();
        assert_eq!(read, card.effect, "{written}");
    }
}

#[test]
fn features_keep_within_their_bounds() {
    for changes in [ODD, RICH] {
        let game = Settlers::build(&ruleset(changes), "standard", 4).unwrap();
        let bounds = game.feature_bounds();
        play(&game, 2, |state| {
            let mut bounds = bounds.iter();
            game.features(state, state.seat(), &mut |name, value| {
                assert!(bounds.next().unwrap().contains(&value), "{name} is {value}");
            });
            assert!(bounds.next().is_none());
        });
    }
}
