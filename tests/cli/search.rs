//! `bench`, `tune` and the search study.

use crate::desk::{Desk, assert_says};

#[test]
fn bench_reports_the_promised_figures() {
    let desk = Desk::new();
    for game in ["innkeeper", "connect-four"] {
        let bench = desk.json(&format!("bench --game {game} --iterations 500 --threads 2"));
        for figure in ["iterations_per_second", "playouts_per_second", "state_bytes"] {
            assert!(bench[figure].as_f64().unwrap() > 0.0, "{figure}");
        }
        assert!(bench["bytes_per_node"].as_u64().unwrap() <= 32);
    }
}

#[test]
fn the_search_study_has_strength_speed_and_regret() {
    let desk = Desk::new();
    desk.write(
        "b.toml",
        "study = 'budget'\nseed = 1\ngames = 6\nbots = ['uct']\nfield = 'random'\n\
         sweep.bot.iterations = [1, 10]\nset.rounds = 1",
    );
    let out = desk.run("run b.toml --out a");
    assert_says(&out, &["uct wins against random", "iterations/s", "solved endgames"]);
    assert!(desk.rows("a/measurements.csv").iter().any(|row| row["measure"] == "regret_mcts"));
}

#[test]
fn tune_mends_a_bad_weight_and_writes_a_bot() {
    let desk = Desk::new();
    let arguments = "tune --bot beds:keep=3 --table solo --param keep=0..3 --games 8k --seed 1";
    let tuned = desk.json(arguments);
    assert!(tuned["parameters"][0]["tuned"].as_f64().unwrap() < 2.0, "{tuned}");
    assert_eq!(tuned["gains"][0]["confirmed"], true);
    let out =
        desk.run("tournament --bot tuned.toml --bot beds:keep=3 --table solo --games 400 --seed 2");
    assert_says(&out, &["beats beds:keep=3"]);
    desk.refuses(arguments, &["tuned.toml exists"]);
}

#[test]
fn the_portable_path_plays_the_same_games() {
    let desk = Desk::new();
    for game in ["innkeeper", "settlers", "connect-four"] {
        let run = format!(
            "tournament --game {game} --bot uct:iterations=60 --bot mcts:iterations=5 --games 2 \
             --seed 1 --record decisions --force --out"
        );
        desk.run(&format!("{run} a"));
        let mut portable = desk.command(&format!("{run} b"));
        assert!(portable.env("INNSIGHT_PORTABLE", "1").output().unwrap().status.success());
        assert!(desk.read("a/decisions.csv") == desk.read("b/decisions.csv"), "{game}");
    }
}
