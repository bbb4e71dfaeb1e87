//! `bench --bot`, what bots cost, the baselines, starting positions and middle-game regret.

use serde_json::Value as Json;

use crate::desk::{Desk, assert_says, number};

const BASELINES: [&str; 7] = ["flat", "uct", "ismcts", "puct", "rave", "gumbel", "expectimax"];
/// Seat 0 wins with its next disc.
const WIN_IN_ONE: &str =
    "game = 'connect-four'\ncolumns = [[0, 0, 0], [1, 1], [], [], [], [], [1]]";
/// Seat 1 does.
const LOSS_IN_ONE: &str =
    "game = 'connect-four'\ncolumns = [[1, 1, 1], [0, 0], [], [0], [], [], [0]]";

fn column(curve: &Json, key: &str) -> Vec<Json> {
    curve["curve"].as_array().unwrap().iter().map(|point| point[key].clone()).collect()
}

#[test]
fn bots_are_rated_in_order_of_strength_whatever_the_threads() {
    let desk = Desk::new();
    let bench = "bench --game connect-four --bot uct:iterations=20 --bot uct:iterations=300 \
        --bot random:name=<b> --games 200";
    let found = desk.json(&format!("{bench} --threads 2 --out a"));
    assert_eq!(column(&found, "bot"), ["uct:iterations=300", "uct:iterations=20", "<b>"]);
    assert_eq!(column(&found, "iterations_per_move"), [300.0, 20.0, 0.0]);
    for point in found["curve"].as_array().unwrap() {
        let of = |key: &str| point[key].as_f64().unwrap();
        assert!(of("elo_low") < of("elo") && of("elo") < of("elo_high"));
        assert!(of("seconds_low") <= of("seconds_per_move") && of("seconds_per_move") > 0.0);
    }
    let games: f64 = desk.rows("a/pairings.csv").iter().map(|row| number(row, "games")).sum();
    assert_eq!(games, 300.0);
    let page = desk.read("a/report.html");
    assert!(page.contains("<svg") && page.contains("random moves") && !page.contains("<b>"));
    assert_eq!(column(&desk.json(&format!("{bench} --threads 1")), "elo"), column(&found, "elo"));
    desk.refuses(&format!("{bench} --out a"), &["is not empty"]);
}

#[test]
fn expert_is_weaker_the_more_it_slips() {
    let bots = [6, 16, 24].map(|slip| format!("expert:depth=1,slip={slip}"));
    let flags = bots.join(" --bot ");
    let found = Desk::new().json(&format!("bench --bot {flags} --games 100 --seed 1"));
    assert_eq!(column(&found, "bot"), bots);
    assert!(column(&found, "elo_low")[0].as_f64() > column(&found, "elo_high")[1].as_f64());
}

#[test]
fn a_precision_is_met_at_every_point() {
    let found = Desk::new()
        .json("bench --game pig --bot random --bot greedy --bot uct:iterations=8 --precision 30");
    for (elo, high) in column(&found, "elo").iter().zip(column(&found, "elo_high")) {
        assert!(high.as_f64().unwrap() - elo.as_f64().unwrap() <= 30.0);
    }
}

#[test]
fn a_rating_that_cannot_be_made_is_refused() {
    let desk = Desk::new();
    desk.write("far.toml", "kind = 'external'\ncommand = 'true'");
    desk.refuses("bench --bot beds", &["two bots or more"]);
    desk.refuses("bench --bot beds --bot random --table solo", &["two seats"]);
    desk.refuses("bench --bot beds --bot gumble", &["did you mean `gumbel`"]);
    desk.refuses("bench --bot beds --bot far.toml", &["--allow-external"]);
    desk.refuses("bench --bot far.toml --regret 1", &["--allow-external"]);
    assert!(!desk.path("runs").exists());
}

#[test]
fn every_baseline_plays_every_game_and_beats_random_moves() {
    let desk = Desk::new();
    for (game, iterations, games) in
        [("connect-four", 200, 30), ("pig", 100, 30), ("innkeeper", 6, 2), ("settlers", 3, 2)]
    {
        let bots = BASELINES.map(|name| format!("--bot {name}:iterations={iterations}")).join(" ");
        desk.run(&format!(
            "tournament --game {game} {bots} --field random --games {} --seed 1 --out {game}",
            7 * games
        ));
        for row in
            desk.rows(&format!("{game}/summary.csv")).iter().filter(|row| row["bot"] != "random")
        {
            assert_eq!(number(row, "forfeits"), 0.0);
            assert!(games == 2 || number(row, "win_rate") > 0.6, "{game}: {row:?}");
        }
    }
}

#[test]
fn a_run_records_what_its_bots_cost_through_resuming_and_merging() {
    let desk = Desk::new();
    let run = "tournament --game pig --bot uct:iterations=40,threads=2 --bot greedy --seed 1";
    desk.run(&format!("{run} --games 8 --out whole"));
    desk.run(&format!("{run} --games 20 --out whole"));
    desk.run(&format!("{run} --games 20 --shard 1/2 --out a"));
    desk.run(&format!("{run} --games 20 --shard 2/2 --out b"));
    desk.run("merge a b --out merged");
    let whole = &desk.manifest("whole")["costs"];
    let merged = &desk.json("report merged")["costs"];
    for bot in 0..2 {
        assert_eq!(whole[bot]["games_clocked"], 20);
        assert_eq!(whole[bot]["moves_clocked"], merged[bot]["moves_clocked"]);
        assert!(merged[bot]["seconds_per_move"].as_f64().unwrap() > 0.0);
    }
    assert_eq!(whole[0]["iterations_per_move"], 40.0);
    // Two moves, each tried four times.
    assert_eq!(whole[1]["evaluations_per_move"], 8.0);
    assert_eq!(desk.read("whole/games.csv"), desk.read("merged/games.csv"));
}

#[test]
fn the_deals_start_from_the_positions_in_turn() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("set")).unwrap();
    desk.write("set/a.toml", WIN_IN_ONE);
    desk.write("set/b.TOML", LOSS_IN_ONE);
    desk.write("set/notes.txt", "not a position");
    desk.run("tournament --positions set --bot greedy --bot mcts --games 8 --seed 1 --out a");
    assert_says(&desk.run("report a"), &["8 games from 2 starting positions"]);
    for row in desk.rows("a/games.csv") {
        assert_eq!(number(&row, "win") == 1.0, number(&row, "seat") == number(&row, "deal") % 2.0);
    }
    // The run holds its positions.
    std::fs::remove_dir_all(desk.path("set")).unwrap();
    desk.run("run a/run.json --out b");
    assert_eq!(desk.read("a/games.csv"), desk.read("b/games.csv"));
    assert_says(&desk.run("replay a --game-id 2"), &["reaches the recorded scores"]);
    desk.write("one.toml", WIN_IN_ONE);
    desk.refuses(
        "tournament --positions one.toml --bot greedy --bot mcts --games 8 --out a",
        &["other bots, tables or settings"],
    );
    desk.refuses("tournament --positions one.toml --game pig --bot greedy", &["one.toml"]);
    desk.refuses("tournament --positions none.toml --bot greedy", &["none.toml"]);
}

#[test]
fn every_example_position_can_be_played_from() {
    let desk = Desk::new();
    for name in ["innkeeper-early", "innkeeper-middle", "innkeeper-night", "settlers-middle"] {
        desk.write("start.toml", desk.run(&format!("list {name}")));
        desk.run(&format!(
            "tournament --positions start.toml --bot expert:depth=1 --games 6 --seed 1 --out {name}"
        ));
        assert_says(
            &desk.run(&format!("replay {name} --game-id 5")),
            &["reaches the recorded scores"],
        );
    }
}

fn middle_regret(found: &Json, bot: &str) -> f64 {
    let mut all = found["measurements"].as_array().unwrap().iter();
    all.find(|row| row["measure"] == format!("midgame_regret_{bot}")).unwrap()["value"]
        .as_f64()
        .unwrap()
}

#[test]
fn the_shipped_hard_positions_tell_strong_play_from_weak() {
    let desk = Desk::new();
    for game in ["innkeeper", "settlers"] {
        let found =
            desk.json(&format!("bench --game {game} --bot random --bot expert --regret 30"));
        assert!(middle_regret(&found, "expert") < 0.8 * middle_regret(&found, "random"), "{found}");
    }
}

#[test]
fn hard_positions_of_ones_own_keep_to_their_rules() {
    let desk = Desk::new();
    desk.refuses("bench --game connect-four --regret 3", &["--find-hard"]);
    desk.write(
        "hard.json",
        desk.run("bench --game connect-four --set rows=5 --find-hard 2 --playouts 200"),
    );
    let bench = "bench --game connect-four --bot random --regret 9 --hard hard.json";
    assert!(middle_regret(&desk.json(&format!("{bench} --set rows=5")), "random") > 0.0);
    desk.refuses(bench, &["hard.json", "other rules"]);
}
