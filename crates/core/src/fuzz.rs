//! Seeded proptest cases for the tests of what we parse. `INNSIGHT_FUZZ=100` tries 100 times as
//! many.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

pub fn config(usual_cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: cases(usual_cases),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// How many of the values of `strategy` the `test` accepts. A panic in it is shrunk and reported.
pub fn count_accepted<S: Strategy>(
    usual_cases: u32,
    strategy: S,
    test: impl Fn(S::Value) -> bool,
) -> u32 {
    let accepted = Cell::new(0);
    let outcome = TestRunner::new(config(usual_cases)).run(&strategy, |value| {
        accepted.set(accepted.get() + u32::from(test(value)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    accepted.get()
}

#[derive(Debug, Clone)]
enum Edit {
    Drop,
    TakeFromFile(Index),
    GiveValue(&'static str),
}

/// One of `files` with a few lines dropped, given another value, or taken from another file.
pub fn damaged_text<S: AsRef<str>>(files: &[S]) -> impl Strategy<Value = String> + use<S> {
    let files: Vec<String> = files.iter().map(|file| file.as_ref().into()).collect();
    let edit = prop_oneof![
        Just(Edit::Drop),
        any::<Index>().prop_map(Edit::TakeFromFile),
        select(&VALUES[..]).prop_map(Edit::GiveValue),
    ];
    let edits = proptest::collection::vec((any::<Index>(), edit), 1..=3);
    (any::<Index>(), edits).prop_map(move |(file, edits)| {
        let mut lines: Vec<String> = file.get(&files).lines().map(String::from).collect();
        for (at, edit) in edits {
            let line = at.get_mut(&mut lines);
            let key = line.split('=').next().unwrap_or_default();
            *line = match edit {
                Edit::Drop => String::new(),
                Edit::TakeFromFile(donor) => donor
                    .get(&files)
                    .lines()
                    .find(|line| line.starts_with(key))
                    .unwrap_or("")
                    .into(),
                Edit::GiveValue(value) => format!("{key}= {value}"),
            };
        }
        lines.join("\n")
    })
}

pub fn cases(usual: u32) -> u32 {
    usual * std::env::var("INNSIGHT_FUZZ").map_or(1, |times| times.parse().unwrap())
}

/// Values that are right for some key and wrong for most.
pub const VALUES: [&str; 24] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "63",
    "255",
    "-1",
    "1e308",
    "nan",
    "inf",
    "0.5",
    "true",
    "[]",
    "{}",
    "[[0]]",
    "''",
    "'none'",
    "'red'",
    "'pick'",
    "'é'",
    "{ red = 7 }",
    "18446744073709551615",
];
