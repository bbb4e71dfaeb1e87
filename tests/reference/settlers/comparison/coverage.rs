//! What a run of games has exercised.

use std::collections::BTreeSet;

use innsight::games::Settlers;
use innsight::{Move, Tabletop};
use serde_json::Value as Json;

use crate::reference::settlers::Game as Model;

#[rustfmt::skip]
const STEPS: [&str; 22] = [
    "give-up", "guard", "samurai", "raid", "hire", "market", "option", "repeat", "free-samurai",
    "loot", "draw", "again", "bank", "pick", "pay", "target", "select", "take", "discard", "sift",
    "keep", "sell",
];

#[derive(Default)]
pub(crate) struct Coverage {
    pub games: usize,
    pub moves: usize,
    pub draws: usize,
    kinds: BTreeSet<String>,
    steps: BTreeSet<String>,
    /// The cards whose effect has done something.
    effects: BTreeSet<String>,
}

impl Coverage {
    pub(crate) fn note_position(&mut self, position: &Json) {
        if let Some(step) = position["pending"]["step"].as_str() {
            self.steps.insert(step.into());
        }
    }

    pub(crate) fn note_game(&mut self, played: &[String], model: &Model) {
        self.games += 1;
        self.moves += played.len();
        self.kinds.extend(played.iter().map(|name| kind_of_move(name).to_owned()));
        self.effects.extend(model.effects_seen.iter().map(|card| card.name.clone()));
    }

    pub(crate) fn has_seen_effect(&self, card: &str) -> bool {
        self.effects.contains(card)
    }

    pub(crate) fn print(&self) {
        println!("{} games, {} moves, {} draws", self.games, self.moves, self.draws);
    }

    pub(crate) fn assert_played(&self, kind: &str) {
        assert!(self.kinds.contains(kind), "`{kind}` was never played");
    }

    /// Asserts that every kind of move of the shipped rules was played, and every step reached.
    pub(crate) fn assert_every_move_and_step(&self) {
        let engine = Settlers::build(&Settlers::ruleset().unwrap(), "standard", 4).unwrap();
        let names = (0..Settlers::MOVES).map(|mv| engine.notation(Move(mv as u16)));
        for name in names.filter(|name| !name.starts_with("unused")) {
            self.assert_played(kind_of_move(&name));
        }
        assert_eq!(self.steps, STEPS.map(String::from).into());
    }
}

/// Each move is a kind of its own, except that the card or good that it names does not count.
fn kind_of_move(name: &str) -> &str {
    match name.split_once(' ') {
        Some((verb @ ("choose" | "build" | "deal" | "raze" | "use" | "give" | "take"), _)) => verb,
        Some(("loot", _)) => &name[.."loot N".len()],
        _ => name,
    }
}
