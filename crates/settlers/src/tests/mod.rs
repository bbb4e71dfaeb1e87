//! Tests that need the inside of the game.

mod corrections;
mod deeds;
mod features;
mod memory;
mod positions;
mod rules;
mod solver;
mod usage;
mod words;

use innsight_core::Result;
use innsight_core::game::{Game, Move, Position, Rng, Tabletop, best_move};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use itertools::Itertools;
use serde_json::Value as Json;

use super::Settlers;
use super::rules::State;

pub(crate) type Changes<'a> = &'a [(&'a str, &'a str)];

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
    ("card.common.carver_hut.effect", "spend 2 resources for 3 points"),
    ("card.common.kindling_shed.effect", "spend nothing to sift cards"),
    ("card.common.kindling_shed.copies", "8"),
    ("card.common.kindling_shed.cost", "nothing"),
];

/// Rules under which every faction builds most of its deck, and so meets every deed.
const RICH: Changes = &[
    ("rounds", "3"),
    ("lookout.faction_cards", "8"),
    ("faction.barbarians.produces", "12 workers + 20 gold + 4 raze + 6 common cards"),
    ("faction.japanese.produces", "12 workers + 20 gold + 4 raze + 4 food + 6 common cards"),
    ("faction.romans.produces", "12 workers + 20 gold + 4 raze + 6 common cards"),
    ("faction.egyptians.produces", "12 workers + 20 gold + 4 raze + 6 common cards"),
];

pub(crate) fn ruleset(changes: Changes) -> Ruleset {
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

/// A worked example: a position, and the moves played from it.
struct Example {
    game: Settlers,
    state: State,
}

impl Example {
    /// Seat 0 has the keys in `me`, and its one rival those in `rival`. There is no market, and a
    /// hand that is not named is empty.
    fn new(me: &str, rival: &str) -> Self {
        Self::under(&[], me, rival)
    }

    fn under(changes: Changes, me: &str, rival: &str) -> Self {
        let [me, rival] = [me, rival].map(|keys| {
            let hand = if keys.contains("hand =") { "" } else { "hand = []\n" };
            hand.to_string() + &keys.replace("; ", "\n")
        });
        let toml = format!("stands = []\n{me}\n[[rivals]]\n{rival}");
        let Position { game, state, .. } = read(&ruleset(changes), &toml).unwrap();
        Self { game, state }
    }

    /// Plays moves, which are separated by commas.
    fn play(mut self, moves: &str) -> Self {
        for name in moves.split(", ") {
            let mv = self.game.find_move(&self.state, name).unwrap();
            self.game.step(&mut self.state, mv, &mut Rng::new(0));
        }
        self
    }

    fn legal(&self) -> String {
        self.game.legal(&self.state).into_iter().map(|mv| self.game.notation(mv)).join(", ")
    }

    fn allows(&self, name: &str) -> bool {
        self.game.find_move(&self.state, name).is_ok()
    }

    fn score(&self, seat: usize) -> i32 {
        self.game.score(&self.state, seat)
    }

    /// Checks keys of the position as `seat` sees it, given as JSON. `null` is a key left out.
    #[track_caller]
    fn expect(self, seat: usize, keys: Json) -> Self {
        let position = self.game.write_position(&self.state, Some(seat));
        for (key, value) in keys.as_object().unwrap() {
            assert_eq!(&position[key], value, "`{key}` in {position}");
        }
        self
    }
}
