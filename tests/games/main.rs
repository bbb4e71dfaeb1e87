//! The games and bots, through the public interface.

mod allocation;
mod bots;
mod conformance;
mod connect_four;
mod pig;
mod session;
mod settlers;
mod typed_input;

use innsight::{Catalog, Match, Tabletop};

fn new_match(game: &str, rules: &[(&str, &str)], seed: u64) -> Match {
    Match::new(&Catalog::default(), game, None, None, rules, seed).unwrap()
}

/// The game under its shipped rules, at each of `tables` as (name, seats).
fn built<G: Tabletop>(tables: &[(&str, usize)]) -> Vec<G> {
    let rules = G::ruleset().unwrap();
    tables.iter().map(|&(table, seats)| G::build(&rules, table, seats).unwrap()).collect()
}

const INNKEEPER_TABLES: [(&str, usize); 5] =
    [("solo", 1), ("mirror", 2), ("mirror", 4), ("traders", 2), ("traders", 5)];
const SETTLERS_TABLES: [(&str, usize); 3] = [("standard", 2), ("standard", 3), ("standard", 4)];
