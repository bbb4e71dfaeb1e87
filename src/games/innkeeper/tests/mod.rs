//! Tests that need the inside of the game.

mod nights;
mod positions;

use super::Innkeeper;
use crate::Result;
use crate::game::{Position, Rng, Tabletop};
use crate::input::Entry;
use crate::rules::Ruleset;

const NIGHT: &str = include_str!("../../../../examples/positions/innkeeper-night.toml");

fn ruleset(changes: &[(&str, &str)]) -> Ruleset {
    let mut rules = Innkeeper::ruleset().unwrap();
    changes.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
    rules
}

fn read(rules: &Ruleset, toml: &str) -> Result<Position<Innkeeper>> {
    Innkeeper::read_position(rules, &Entry::from_toml(toml, "test.toml")?, &mut Rng::new(0))
}
