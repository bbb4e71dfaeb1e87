//! Runs over plausible rulesets, and the Trader's handicap.

use crate::desk::{Desk, Row, assert_says, number};

/// Red and green differ only in their numbers, so the price of a red bed decides between them.
const RED_OR_GREEN: &str =
    "study = 'beds'\ntable = 'solo'\nbots = ['red', 'green', 'adapt']\nseed = 1
games = 3_840\nrulesets = 64
rules.bed.price.red = { value = 6, provenance = 'assumed', choices = [1, 14], weights = [1, 3] }";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("q.toml", RED_OR_GREEN);
    desk
}

fn claim(desk: &Desk, folder: &str, name: &str) -> Row {
    desk.rows(&format!("{folder}/claims.csv")).into_iter().find(|row| row["claim"] == name).unwrap()
}

fn width(claim: &Row) -> f64 {
    number(claim, "high") - number(claim, "low")
}

#[test]
fn a_claim_that_depends_on_a_rule_names_it_and_is_no_advice() {
    let desk = desk();
    let out = desk.run("run q.toml --out a");
    assert_says(
        &out,
        &[
            "green if the price of a red bed is 1, and otherwise red",
            "Look up the price of a red bed",
        ],
    );
    let open = claim(&desk, "a", "red>green");
    assert_eq!([&open["verdict"], &open["turns_on"]], ["depends", "bed.price.red"]);
    let rulesets = desk.rows("a/rulesets.csv");
    let dear = rulesets.iter().filter(|row| row["bed.price.red"] == "14").count() as f64 / 64.0;
    assert!((number(&open, "holds") - dear).abs() < 0.05 && dear > 0.55, "{open:?}");
    assert!(number(&open, "low") < 0.0 && number(&open, "high") > 0.0);
    assert_eq!(claim(&desk, "a", "adapt>green")["verdict"], "holds");
}

#[test]
fn a_given_number_narrows_the_range_and_with_all_given_it_is_the_interval() {
    let desk = desk();
    desk.run("run q.toml --out open");
    desk.run("run q.toml --set bed.price.red=14 --out one");
    let [open, one] = ["open", "one"].map(|folder| claim(&desk, folder, "red>green"));
    assert!(width(&one) < width(&open) / 2.0 && one["verdict"] == "holds", "{one:?}");

    let unknowns = desk.json("rules --template");
    let lines = unknowns
        .as_array()
        .unwrap()
        .iter()
        .map(|rule| format!("{} = {}\n", rule["key"].as_str().unwrap(), rule["value"]));
    desk.write("mine.toml", lines.collect::<String>());
    desk.run("run q.toml --rules mine.toml --out all");
    desk.run("run q.toml --rulesets given --out given");
    assert_eq!(desk.read("all/games.csv"), desk.read("given/games.csv"));
    let (all, interval) = (claim(&desk, "all", "red>green"), &desk.rows("all/comparisons.csv")[0]);
    assert_eq!([&all["low"], &all["high"]], [&interval["low"], &interval["high"]]);
    assert!(!desk.path("all/rulesets.csv").exists());
}

#[test]
fn such_a_run_resumes_merges_and_replays_by_the_rulesets_that_it_stored() {
    let desk = desk();
    let out = desk.run("run q.toml --games 120 --out whole");
    desk.run("run q.toml --games 30 --out grown");
    desk.run("run q.toml --games 120 --threads 1 --out grown");
    for shard in 1..=2 {
        desk.run(&format!("run whole/run.json --shard {shard}/2 --out {shard}"));
    }
    desk.run("merge 1 2 --out merged");
    for folder in ["grown", "merged"] {
        for file in ["games.csv", "claims.csv", "rulesets.csv"] {
            assert_eq!(desk.read(&format!("{folder}/{file}")), desk.read(&format!("whole/{file}")));
        }
    }
    assert_eq!(desk.run("report whole"), out);
    assert_says(&desk.run("replay whole --game-id 100"), &["reaches the recorded scores"]);

    let mut stored = desk.manifest("whole");
    stored["rulesets"][0]["bed.price.red"] = 900.into();
    desk.write("edited/run.json", stored.to_string());
    desk.run("run edited/run.json --out again");
    assert!(number(&desk.rows("again/games.csv")[0], "score") > 900.0);
    desk.refuses("run q.toml --games 120 --rulesets 9 --out whole", &["other plausible rulesets"]);
    desk.refuses("run q.toml --rulesets many", &["`given`, or a whole number"]);
    desk.refuses("run q.toml --rulesets 9 --sensitivity", &["cannot go with --rulesets"]);
}

#[test]
fn equal_players_win_equal_shares_under_other_rules_and_at_any_table() {
    let desk = Desk::new();
    for (seats, changes) in
        [(2, ""), (4, "--set trader.hours.small=2 --set drink.hours.left=2 --set clock.hours=13")]
    {
        desk.run(&format!("tournament --table traders --seats {seats} --bot expert:depth=1 --games 2000 --seed 5 {changes} --out {seats}"));
        let rows = desk.rows(&format!("{seats}/breakdown.csv"));
        let wins = number(rows.iter().find(|row| row["value"] == "innkeeper").unwrap(), "win_rate");
        assert!((wins - 1.0 / f64::from(seats)).abs() < 0.05, "{seats}: {wins}");
    }
    assert!(desk.manifest("4")["handicaps"]["traders"].as_i64().unwrap() > 0);
    assert_says(&desk.run("replay 4 --game-id 3"), &["reaches the recorded scores", "handicap"]);
}
