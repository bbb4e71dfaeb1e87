//! `balance`, where symmetry gives the truth.

use serde_json::Value as Json;

use crate::desk::{Desk, assert_says};

const RED_AND_GREEN: &str = "balance --rule bed.price.red --bot red --bot green --seed 1";

#[track_caller]
fn assert_level_at(result: &Json, truth: f64, widest: f64) {
    let [value, low, high] = ["value", "low", "high"].map(|key| result[key].as_f64().unwrap());
    assert!((low..=high).contains(&truth) && (low..=high).contains(&value), "{result:#}");
    assert!(high - low < widest, "{result:#}");
}

#[test]
fn red_is_level_with_green_at_the_price_of_green() {
    let desk = Desk::new();
    let at_six =
        desk.json(&format!("{RED_AND_GREEN} --table solo --games 600 --set bed.price.red=4"));
    assert_eq!(at_six["rule"], "bed.price.red");
    assert_level_at(&at_six, 6.0, 3.0);

    let beyond = desk.json(&format!("{RED_AND_GREEN} --games 300 --set bed.price.green=11"));
    assert_level_at(&beyond, 11.0, 5.0);
    assert_says(beyond["answer"][0].as_str().unwrap(), &["outside the rule's plausible range"]);
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let desk = Desk::new();
    let [one, three] = [1, 3].map(|threads| {
        desk.run(&format!(
            "{RED_AND_GREEN} --table traders --games 20 --range 1..12 --threads {threads}"
        ))
    });
    assert_eq!(one, three);
    assert_says(&one, &["in gold as the innkeeper"]);
}

#[test]
fn there_may_be_none() {
    let desk = Desk::new();
    let result = desk
        .json("balance --rule bag.rogue --bot beds --bot random --games 20 --range 2..8 --seed 1");
    assert!(["value", "low", "high"].iter().all(|key| result[key].is_null()));
    assert_says(
        result["answer"][0].as_str().unwrap(),
        &["There is none", "stays with beds", "from 2 to 8"],
    );
}

#[test]
fn seats_roles_and_factions_are_sides_too() {
    let desk = Desk::new();
    let tried = |arguments: &str| {
        let result = desk.json(&format!("balance {arguments} --seed 1"));
        result["tried"][0].clone()
    };
    for (flags, table, by, sides) in [
        ("--seat 1 --seat 0", "mirror", "seat", ["1", "0"]),
        ("--role innkeeper --role trader", "traders", "role", ["innkeeper", "trader"]),
    ] {
        let common = format!("--table {table} --bot beds --games 30");
        let found =
            tried(&format!("--rule bag.rogue --range 4..5 --metric score {flags} {common}"));
        desk.run(&format!("tournament {common} --set trader.handicap=0 --seed 1 --out {table}"));
        let parts = desk.rows(&format!("{table}/breakdown.csv"));
        let [a, b] = sides.map(|side| {
            let part = parts.iter().find(|part| part["by"] == by && part["value"] == side);
            crate::desk::number(part.unwrap(), "mean_score")
        });
        assert!((found["difference"].as_f64().unwrap() - (a - b)).abs() < 1e-4, "{found}");
    }
    let factions = "--game settlers --bot random --faction romans --faction barbarians --games 8";
    assert_eq!(tried(&format!("--rule score.faction --range 2..3 {factions}"))["games"], 8);
}

#[test]
fn a_question_that_cannot_be_asked_is_refused() {
    let desk = Desk::new();
    for (arguments, said) in [
        ("bed.prise.red --bot red --bot green", "did you mean `bed.price.red`"),
        ("loyal.same_night --bot red --bot green", "not a whole number"),
        ("rounds --bot red", "name the two sides"),
        ("rounds --seat 0 --seat 0", "two different seats"),
        ("rounds --seat 0 --seat 2", "from 0 to 1"),
        ("rounds --role innkeeper --role trader", "choose another with --table"),
        ("rounds --faction romans --faction japanese", "has no factions"),
        ("rounds --bot red --bot green --range 1..500", "--range"),
        ("rounds --bot red --bot green --table solo --metric win", "everyone wins"),
    ] {
        desk.refuses(&format!("balance --rule {arguments}"), &[said]);
    }
}
