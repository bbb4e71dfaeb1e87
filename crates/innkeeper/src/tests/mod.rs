//! Tests that need the inside of the game.

mod limits;
mod nights;
mod observing;
mod positions;
mod unknowns;

use innsight_core::Result;
use innsight_core::game::{Game, Position, Rng, Tabletop};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;

use super::rules::{Innkeeper, State};

pub(crate) const NIGHT: &str = include_str!("../../../../examples/positions/innkeeper-night.toml");

pub(crate) fn ruleset(changes: &[(&str, &str)]) -> Ruleset {
    let mut rules = Innkeeper::ruleset().unwrap();
    changes.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
    rules
}

pub(crate) fn game(table: &str, seats: usize, changes: &[(&str, &str)]) -> Innkeeper {
    Innkeeper::build(&ruleset(changes), table, seats).unwrap()
}

pub(crate) fn read(rules: &Ruleset, toml: &str) -> Result<Position<Innkeeper>> {
    Innkeeper::read_position(rules, &Entry::from_toml(toml, "test.toml")?, &mut Rng::new(0))
}

/// Every state of one random game.
pub(crate) fn states(game: &Innkeeper, seed: u64) -> Vec<State> {
    let mut rng = Rng::new(seed);
    let start = game.start(seed as usize, &mut Rng::new(!seed));
    let states = std::iter::successors(Some(start), |state| {
        let (mut state, moves) = (*state, game.legal(state));
        let mv = *moves.get(rng.below(moves.len() as u32) as usize)?;
        game.step(&mut state, mv, &mut rng);
        Some(state)
    });
    states.collect()
}
