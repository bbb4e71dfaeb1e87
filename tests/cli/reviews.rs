//! A review marks true mistakes, grades them in one order, and says why.

use serde_json::Value as Json;

use crate::desk::{Desk, assert_says};

/// The marked moves in a review of one of the games in `tests/faults`.
fn marks(name: &str, flags: &str) -> Vec<Json> {
    let desk = Desk::new();
    desk.bring("tests/faults");
    marks_of(&desk.json(&format!("replay tests/faults/{name}.toml --review {flags}")))
}

fn marks_of(review: &Json) -> Vec<Json> {
    let moves = review["moves"].as_array().unwrap().iter();
    moves.filter(|mv| !mv["grade"].is_null()).cloned().collect()
}

fn severity(mark: &Json) -> usize {
    ["inaccuracy", "mistake", "blunder"].iter().position(|grade| mark["grade"] == *grade).unwrap()
}

#[test]
fn a_greater_loss_has_no_milder_grade() {
    let large = marks("grade-large-loss", "").remove(0);
    // The smaller loss need not be marked at all.
    for small in marks("grade-small-loss", "") {
        assert!(small["win_cost"].as_f64() <= large["win_cost"].as_f64());
        assert!(severity(&small) <= severity(&large));
    }
}

#[test]
fn a_suspect_that_wins_when_it_is_played_out_is_not_marked() {
    assert_eq!(marks("false-mistake", ""), [] as [Json; 0]);
}

#[test]
fn allowing_a_win_in_one_is_a_blunder_on_a_small_budget_too() {
    let marks = marks("missed-blunder", "--iterations 20000");
    let mark = marks.iter().find(|mark| mark["notation"] == "column 3").unwrap();
    assert_eq!([&mark["grade"], &mark["better"]], ["blunder", "column 1"]);
    assert_says(mark["why"].as_str().unwrap(), &["win at once, with column 1"]);
}

#[test]
fn every_mark_has_a_reason_and_a_grade_that_goes_with_its_cost() {
    let desk = Desk::new();
    desk.run("tournament --bot greedy --bot beds --games 2 --seed 1 --out a");
    let mut marks = marks_of(&desk.json("replay a --game-id 0 --review --iterations 200"));
    assert!(marks.len() >= 3);
    for mark in &marks {
        assert_says(mark["why"].as_str().unwrap(), &["gold"]);
        assert!(mark["win_cost_low"].as_f64() > Some(0.0) || mark["cost_low"].as_f64() > Some(0.0));
    }
    marks.sort_by(|a, b| a["win_cost"].as_f64().partial_cmp(&b["win_cost"].as_f64()).unwrap());
    assert!(marks.is_sorted_by_key(severity));
}

#[test]
fn a_mistake_in_a_game_without_sources_of_score_has_the_games_own_facts() {
    let marks = marks("missed-blunder", "--iterations 6000");
    let opening = marks.iter().find(|mark| mark["number"] == 2).unwrap();
    assert_says(
        opening["why"].as_str().unwrap(),
        &["games in 100", "column 2: lies on 3 open lines of four, and blocks 4"],
    );
}

#[test]
fn a_contest_is_accounted_for_in_wins() {
    let desk = Desk::new();
    desk.bring("tests/faults");
    let review = desk.run("replay tests/faults/missed-blunder.toml --review --iterations 1000");
    assert_says(&review, &["wins in 100 at the start"]);
    assert!(!review.contains("points at the start") && !review.contains("-0 "), "{review}");
}

#[test]
fn pig_forecasts_its_final_points() {
    let desk = Desk::new();
    desk.write("start.toml", "game = 'pig'\nbanked = [0, 0]");
    let forecast =
        desk.json("advise start.toml --iterations 20k --seed 1")["moves"][0]["value"].as_f64();
    desk.run("tournament --game pig --bot mcts:iterations=30 --games 400 --seed 1 --out a");
    let mean = crate::desk::number(&desk.rows("a/summary.csv")[0], "mean_score");
    assert!((forecast.unwrap() - mean).abs() < 6.0, "{forecast:?} against {mean}");
}

#[test]
fn a_solved_pass_that_loses_many_points_is_not_close_to_the_best() {
    let desk = Desk::new();
    let position = "game = 'settlers'\nround = 5\nstands = []\nfaction = 'romans'\npoints = 90
        hand = []\nempire = ['joinery', 'pedlar', 'scout_post']\ngoods = '9 workers + 6 gold'
        rivals = [{ faction = 'japanese', hand = [], passed = true }]";
    desk.write("p.toml", position);
    let advice = desk.json("advise p.toml --seed 1 --iterations 400");
    let pass = advice["moves"].as_array().unwrap().last().unwrap();
    assert!(pass["notation"] == "pass" && pass["exact"] == true && advice["exact"] == false);
    assert_eq!(pass["close"], false, "{advice}");
}
