//! Rulesets and their template.

use crate::desk::{Desk, assert_says};

#[test]
fn the_template_changes_nothing_until_it_is_filled_in() {
    for game in ["innkeeper", "settlers"] {
        let desk = Desk::new();
        desk.write("mine.toml", desk.run(&format!("rules --game {game} --template")));
        assert!(desk.read("mine.toml").contains("= \"?\""));
        let shipped = desk.json(&format!("rules --game {game}"));
        assert_eq!(desk.json(&format!("rules --game {game} --rules mine.toml")), shipped);
    }
}

#[test]
fn a_filled_in_blank_becomes_the_users_rule_and_leaves_the_template() {
    let desk = Desk::new();
    let filled = desk
        .run("rules --template")
        .replace("bed.price.red = \"?\"", "bed.price.red = 5")
        .replace("town.hours = \"?\"", "town.hours = \"3, 2, 1, 1\"");
    desk.write("mine.toml", filled);
    let listed = desk.run("rules --rules mine.toml --format csv");
    assert_says(&listed, &["bed.price.red,5,user", "bed.price.yellow,8,assumed"]);
    assert_eq!(listed.matches(",user,").count(), 2);
    let rest = desk.run("rules --rules mine.toml --template");
    assert!(rest.contains("bed.price.yellow") && !rest.contains("bed.price.red"));
}

#[test]
fn the_template_says_where_to_look_and_starts_with_the_most_telling() {
    let unknowns = Desk::new().json("rules --template");
    let unknowns = unknowns.as_array().unwrap();
    assert!(unknowns.iter().all(|rule| rule["where"] != ""));
    let impacts: Vec<f64> = unknowns.iter().filter_map(|rule| rule["impact"].as_f64()).collect();
    assert!(impacts.len() > 40 && impacts.is_sorted_by(|a, b| a >= b), "{impacts:?}");
}
