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
        let ranked_by =
            advice["metric"].as_str().map(|metric| if metric == "win" { "win" } else { "value" });
        assert!(moves.len() > 1 && figures(ranked_by.unwrap()).rev().is_sorted(), "{name}");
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
    // Both moves give the same bed, so the beds are no reason for either.
    let reason = desk.json("advise examples/positions/innkeeper-last-turn.toml --seed 1")["moves"]
        [0]["reason"]
        .to_string();
    assert!(reason.contains("from corruption") && !reason.contains("from beds"), "{reason}");
    let early = desk.run("advise examples/positions/innkeeper-early.toml --seed 1 --iterations 64");
    assert_says(
        &early,
        &["Too close to call", "expert plays every seat", "do not cover the errors of expert"],
    );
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

#[test]
fn with_rivals_the_win_comes_before_the_score() {
    let desk = Desk::new();
    desk.bring("tests/fixtures/win-or-gold.toml");
    let command = "advise tests/fixtures/win-or-gold.toml --iterations 300 --seed 1";
    let advice = desk.json(command);
    let [best, next] = [0, 1].map(|place| &advice["moves"][place]);
    assert_says(best["move"].as_str().unwrap(), &["boat L3"]);
    // An expert rival finds the win either way, but by less. A weaker one can be caught.
    assert_says(best["reason"].as_str().unwrap(), &["more margin over the best rival"]);
    assert_eq!(best["value"], next["value"]);
    let weaker = desk.json(&format!("{command} --bot beds"));
    let [best, next] = [0, 1].map(|place| &weaker["moves"][place]);
    assert_says(best["move"].as_str().unwrap(), &["boat L3"]);
    assert!(best["win"].as_f64().unwrap() > 0.1 && next["win"] == 0.0 && next["close"] == false);
    // The rival's hand is hidden, so nothing is proved, however well the samples agree.
    assert_eq!(advice["exact"], false);
    let by_score = desk.json(&format!("{command} --metric score --bot beds"));
    assert_eq!([&by_score["metric"], &by_score["bot"]], ["score", "beds"]);
    assert_says(by_score["verdict"].as_str().unwrap(), &["Too close to call"]);
}

#[test]
fn connect_four_is_solved_with_each_seat_playing_to_win() {
    let desk = Desk::new();
    let mut columns = vec![Vec::new(); 7];
    for (ply, column) in "345272112577424477722116144566361353335".bytes().enumerate() {
        columns[usize::from(column - b'1')].push(ply % 2);
    }
    desk.write("p.toml", format!("game = 'connect-four'\nto_move = 1\ncolumns = {columns:?}"));
    let advice = desk.json("advise p.toml --seed 1");
    assert_eq!(
        [&advice["moves"][0]["notation"], &advice["moves"][1]["notation"]],
        ["column 6", "column 5"]
    );
    assert_eq!([&advice["moves"][0]["win"], &advice["moves"][1]["win"]], [0.5, 0.0]);
    assert_eq!(advice["exact"], true);
    desk.write("p.toml", format!("game = 'connect-four'\nto_move = 0\ncolumns = {columns:?}"));
    desk.refuses("advise p.toml", &["line 2", "seat 1's turn"]);
    desk.write("p.toml", "game = 'connect-four'\ncolumns = [[0, 0], [], [], [], [], [], []]");
    desk.refuses("advise p.toml", &["line 2", "they take turns"]);
}

#[test]
fn pig_rolls_where_the_heuristic_would_hold() {
    let desk = Desk::new();
    desk.write("p.toml", "game = 'pig'\nto_move = 1\nbanked = [64, 73]\nturn = 26");
    assert_says(
        &desk.run("advise p.toml --seed 1"),
        &["Best: roll", "wins 92.5%", "wins 78.9%", "is exact"],
    );
    let estimated = desk.json("advise p.toml --seed 1 --iterations 10");
    assert!(estimated["moves"][0]["notation"] == "roll" && estimated["exact"] == false);
}

#[test]
fn a_saved_game_gets_advice_and_keeps_its_rules() {
    let desk = Desk::new();
    desk.typing("play --bot beds --seed 1 --save 'my game.toml'", "1\n1\n");
    let advice = desk.json("advise 'my game.toml' --iterations 50 --seed 1");
    assert!(advice["moves"].as_array().unwrap().len() > 1);
    desk.refuses("advise 'my game.toml' --set rounds=2", &["keeps its own rules"]);
    assert_says(&desk.read("my game.toml"), &["format_version = 3", "bed.price.red"]);
    let out = desk.typing("play 'my game.toml'", "help\n");
    assert_says(&out, &["takes back your last move", "innsight play 'my game.toml'"]);
}
