//! `payout`, `advise`, `rules` and `list`.

use crate::desk::{Desk, assert_says};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.bring("examples/positions");
    desk
}

#[test]
fn payout_resolves_a_night_and_a_visit() {
    let desk = desk();
    let night = desk.json("payout --position examples/positions/innkeeper-night.toml");
    assert_eq!([&night["gold"], &night["corruption_cards"]], [32, 3]);
    let visit = "payout --position examples/positions/settlers-visit.toml";
    assert_eq!(desk.json(visit)["best_points"], 3);
    assert_says(&desk.run(visit), &["illegible"]);
    assert_says(&desk.run("payout"), &["green x 1 6 12 18 24", "44.8%", "bed.price.red=6"]);
}

#[test]
fn every_example_gets_ranked_advice() {
    let desk = desk();
    for name in desk.snapshot("examples/positions").into_keys() {
        let command = format!("advise examples/positions/{name} --iterations 200 --seed 1");
        let advice = desk.json(&format!("{command} --threads 1"));
        assert_eq!(advice, desk.json(&format!("{command} --threads 3")));
        let moves = advice["moves"].as_array().unwrap();
        let figures = |key| moves.iter().map(move |mv| mv[key].as_f64().unwrap());
        assert!(moves.len() > 1 && figures("value").rev().is_sorted(), "{name}");
        for ((low, value), high) in figures("low").zip(figures("value")).zip(figures("high")) {
            assert!(low <= value && value <= high && (low == high || advice["exact"] == false));
        }
        assert!(desk.run(&command).lines().all(|line| line.chars().count() <= 80));
    }
}

#[test]
fn advice_says_when_it_is_exact_and_when_it_is_close() {
    let desk = desk();
    let night = desk.run("advise examples/positions/innkeeper-night.toml --seed 1");
    assert_says(&night, &["Best: Take a green Bard from the Black Market", "pays 24", "is exact"]);
    let last = desk.run("advise examples/positions/innkeeper-last-turn.toml --seed 1");
    assert_says(&last, &["Best: Make a red bed in the centre bedroom, 1 h", "is exact"]);
    let early = desk.run("advise examples/positions/innkeeper-early.toml --seed 1 --iterations 64");
    assert_says(&early, &["Too close to call", "chance to lead at the Bazaar is"]);
}

#[test]
fn rules_shows_provenance_and_marks_a_change() {
    let desk = Desk::new();
    desk.write("mine.toml", "[Bed.Price]\nRed = 5");
    let rules = desk.run("rules --rules mine.toml --set BAG.ROGUE=3 --format csv");
    assert!(rules.starts_with("key,value,provenance,range,note\n"));
    let lines = ["bed.price.red,5,user,4..8", "bag.rogue,3,user", "bed.price.green,6,leaflet"];
    assert_says(&rules, &lines);
    assert_says(&desk.run("rules --game settlers"), &["market.wrestling_cost raze assumed"]);
    assert_says(&desk.run("list"), &["connect-four", "exploration", "spread", "loyal-stacking"]);
}
