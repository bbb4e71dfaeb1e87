//! The printable playbook.

use crate::desk::{Desk, assert_says, flowed, number};

#[test]
fn the_page_is_a_bot_that_earns_what_the_page_says() {
    let desk = Desk::new();
    desk.write(
        "p.toml",
        "study = 'playbook'\nseed = 1\ngames = 64\ntable = 'solo'\nbots = ['beds']",
    );
    let page = desk.run("run p.toml --out a");
    assert_says(&page, &["this page earns", "less than `beds`", "follow the first rule"]);
    let file: toml::Table = desk.read("a/playbook.toml").parse().unwrap();
    let rules = file["rule"].as_array().unwrap();
    assert!((5..=12).contains(&rules.len()));
    for rule in rules {
        assert_says(&page, &[&flowed(rule["says"].as_str().unwrap())]);
    }
    assert_eq!(desk.run("report a"), page);

    desk.run("tournament --bot a/playbook.toml --table solo --games 600 --seed 9 --out b");
    let figures: serde_json::Value = serde_json::from_str(&desk.read("a/playbook.json")).unwrap();
    let [low, high] =
        ["low", "high"].map(|end| figures["tables"][0]["gold"][end].as_f64().unwrap());
    let played = &desk.rows("b/summary.csv")[0];
    assert!(number(played, "score_low") < high && low < number(played, "score_high"));
    desk.run("tournament --bot a/playbook.toml --bot beds --table traders --games 8 --seed 1");
}

#[test]
fn a_mistyped_rule_is_refused_with_its_line() {
    let desk = Desk::new();
    desk.write("b.toml", "kind = 'playbook'\n[[rule]]\ndo = 'pour'\nprefer = 'most-demnad'");
    desk.refuses("tournament --bot b.toml --table solo", &["line 4", "did you mean `most-demand`"]);
}

#[test]
fn the_page_names_its_rivals_and_its_wins() {
    let desk = Desk::new();
    let file = "study = 'playbook'\nseed = 1\ngames = 32\nrulesets = 8\ntable = 'traders'\nbots = ['beds']\nfield = 'random'";
    desk.write("p.toml", file);
    assert_says(
        &desk.run("run p.toml --out a"),
        &["Against 1 Trader played by `random`, this page wins 100.0%"],
    );
    assert_eq!(desk.rows("a/claims.csv")[0]["claim"], "beds>playbook");
}
