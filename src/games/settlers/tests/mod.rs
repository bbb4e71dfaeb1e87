//! Tests that need the inside of the game.

mod positions;
mod rules;
mod solver;

use super::Settlers;
use super::state::State;
use crate::Result;
use crate::game::{Game, Move, Position, Rng, Tabletop, best_move};
use crate::input::Entry;
use crate::rules::Ruleset;

type Changes<'a> = &'a [(&'a str, &'a str)];

/// Rules that reach the corners: thin decks, cards as a stake, and every kind of owed choice.
const ODD: Changes = &[
    ("market.stands", "all"),
    ("market.wrestling_cost", "card"),
    ("market.wrestling_pays", "2"),
    ("market.access", "lead"),
    ("lookout.faction_cards", "7"),
    ("lookout.spare_cards", "9"),
    ("hand.common", "10"),
    (
        "faction.romans.produces",
        "6 workers + 4 raze + 2 gold + 2 faction picks + 1 repeat + 1 loot",
    ),
    ("faction.egyptians.produces", "4 workers + 9 gold + 9 common cards + 1 samurai + 2 defence"),
    ("card.common.coppice.produces", "1 card or 1 wood per brown up to 2"),
    ("card.common.crossroads.cost", "2 locations"),
];

fn ruleset(changes: Changes) -> Ruleset {
    let mut rules = Settlers::ruleset().unwrap();
    changes.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
    rules
}

fn read(rules: &Ruleset, toml: &str) -> Result<Position<Settlers>> {
    Settlers::read_position(rules, &Entry::from_toml(toml, "test.toml")?, &mut Rng::new(0))
}

/// Plays a game, mostly by the ratings, and shows `watch` every state.
fn play(game: &Settlers, seed: u64, mut watch: impl FnMut(&State)) {
    let mut rng = Rng::new(seed);
    let mut state = game.start(0, &mut rng);
    watch(&state);
    while game.to_move(&state).is_some() {
        let moves = game.legal(&state);
        let mut ratings = vec![0.0; moves.len()];
        if rng.below(4) > 0 {
            game.rate(&state, &moves, &mut ratings);
        }
        assert!(ratings.iter().all(|rating| rating.is_finite()));
        let mv: Move = best_move(&moves, &ratings, &mut rng);
        game.step(&mut state, mv, &mut rng);
        watch(&state);
    }
}
