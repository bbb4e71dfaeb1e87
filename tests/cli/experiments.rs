//! `run`: the shipped questions, and experiments of one's own.

use crate::desk::{Desk, assert_says, number};

#[test]
fn the_main_job_answers_in_words_from_an_empty_folder() {
    let desk = Desk::new();
    let mut file = desk.run("list bed-colours");
    file = file
        .replace("iterations=", "cutoff=2,iterations=")
        .replace("max_games", "max_games = 36 #");
    desk.write("small.toml", file);
    let out = desk.run("run small.toml --games 1500 --out a");
    assert_says(&out, &["Which bed colours should I make?", "Best strategy: ", "Search held to"]);
    let page = desk.read("a/report.html");
    assert_says(
        &page,
        &["Head to head", "Score distributions", "bed gold per hour", "Assumptions"],
    );
    assert!(!page.contains("src=") && !page.contains("href="), "the page is not self-contained");

    // The beds of beds.csv are the beds of games.csv.
    let is_red = |row: &&crate::desk::Row| row["arm"] == "solo" && row["bot"] == "red";
    let (beds, games) = (desk.rows("a/beds.csv"), desk.rows("a/games.csv"));
    assert!(beds.iter().filter(is_red).all(|row| row["colour"] == "red"));
    let paid = |row| number(row, "bed_gold") + number(row, "loyal_bonus_gold");
    assert_eq!(
        beds.iter().filter(is_red).map(|row| number(row, "gold")).sum::<f64>(),
        games.iter().filter(is_red).map(paid).sum::<f64>()
    );
}

#[test]
fn the_verdict_follows_the_rules() {
    let desk = Desk::new();
    desk.write("mine.toml", "study = 'beds'\ntable = 'solo'\nbots = ['red', 'blue']\nseed = 1");
    for colour in ["red", "blue"] {
        let out = desk.run(&format!("run mine.toml --games 200 --set bed.price.{colour}=30"));
        assert_says(&out, &[&format!("Best single colour: {colour}."), "Changed rules"]);
    }
}

#[test]
fn a_loyal_customer_is_measured_by_giving_one() {
    let desk = Desk::new();
    let out = desk.run("run loyal-stacking --games 300 --out a");
    assert_says(
        &out,
        &["One more loyal customer before round 3", "Stacking has costs", "spreading"],
    );
    let contrasts = desk.rows("a/contrasts.csv");
    let gift =
        contrasts.iter().find(|row| row["arm_a"] == "a stack gift.colour=green gift.count=3");
    assert!(number(gift.unwrap(), "low") > 0.0);
}

#[test]
fn the_marketplace_names_every_cost_and_its_stand_ins() {
    let desk = Desk::new();
    let out = desk.run("run marketplace --games 4 --out a");
    assert_says(&out, &["raze worker gold wood food stone card", "illegible", "gap of", "round 5"]);
    assert_says(&desk.read("a/report.html"), &["137 of the 204 cards", "illegible"]);
}

#[test]
fn a_sweep_changes_rules_and_bots() {
    let desk = Desk::new();
    desk.write(
        "sweep.toml",
        "table = 'solo'\nbots = ['beds']\nseed = 1\ngames = 60\n\
         sweep = { rounds = [1, 3], bot.prefer = ['red', 'blue'] }",
    );
    desk.run("run sweep.toml --out a");
    let arms = desk.rows("a/summary.csv");
    assert_eq!(arms[3]["arm"], "solo rounds=3 bot.prefer=blue");
    assert!(number(&arms[2], "score_low") > 2.0 * number(&arms[0], "score_high"));
    assert!(number(&arms[3], "mean_loyal_blue") > number(&arms[2], "mean_loyal_blue") + 1.0);
}

#[test]
fn a_wanted_precision_is_about_met() {
    let desk = Desk::new();
    desk.write("p.toml", "table = 'solo'\nbots = ['red', 'blue']\nseed = 1\nprecision = 2");
    let found = &desk.json("run p.toml")["comparisons"][0];
    let half = (found["high"].as_f64().unwrap() - found["low"].as_f64().unwrap()) / 2.0;
    assert!((1.4..=2.05).contains(&half), "{half}");
}

#[test]
fn sensitivity_tells_first_place_from_the_lesser_verdicts() {
    let desk = Desk::new();
    desk.write("s.toml", "table = 'solo'\nbots = ['beds', 'blue', 'random']\nseed = 1\ngames = 60");
    let out = desk.run("run s.toml --sensitivity --samples 10 --out a");
    assert_says(&out, &["on first place, the weakest is that beds beats"]);
}

#[test]
fn sensitivity_finds_the_rule_that_reverses_a_verdict() {
    let desk = Desk::new();
    desk.write(
        "s.toml",
        "table = 'solo'\nbots = ['red', 'green']\nseed = 1\ngames = 400\n\
         rules.bed.price.red = { value = 12, provenance = 'assumed', choices = [0, 12] }",
    );
    let out = desk.run("run s.toml --sensitivity --samples 20 --out a");
    assert_says(&out, &["look these up first: bed.price.red (reverses 1 verdict)", "20 rulesets"]);
    let page = desk.read("a/report.html");
    assert_says(&page, &["bed.price.red = 0"]);
    desk.run("report a");
    assert!(desk.read("a/report.html") == page);
}
