//! `tournament`, its files, and bringing its games back.

use std::collections::BTreeSet;

use crate::desk::{Desk, Row, assert_says, number};

#[test]
fn the_files_have_the_promised_columns_and_agree_with_each_other() {
    let desk = Desk::new();
    let out = desk.run("tournament --bot beds --bot greedy --bot random --games 100 --seed 1");
    assert_says(&out, &["beds wins", "beats all the others", "rating (Elo)", "assumed"]);
    let files = desk.snapshot("runs/tournament-1");
    for (name, header) in [
        ("games.csv", "arm,game_id,deal,seat,bot,score,rank,win,bed_gold,loyal_bonus_gold,"),
        ("summary.csv", "arm,bot,games,win_rate,win_low,win_high,mean_score,score_low,score_high,"),
        ("comparisons.csv", "arm,bot_a,bot_b,metric,difference,low,high,p_adjusted,verdict,"),
        ("report.html", "<!doctype html>"),
    ] {
        assert!(files[name].starts_with(header), "{name}");
    }
    let games = desk.rows("runs/tournament-1/games.csv");
    assert_eq!(games.len(), 3 * 102);
    for deal in games.chunks(9) {
        let seatings: BTreeSet<_> = deal.iter().map(|row| (&row["bot"], &row["seat"])).collect();
        assert!(seatings.len() == 9 && deal.iter().all(|row| row["deal"] == deal[0]["deal"]));
    }
    for bot in desk.rows("runs/tournament-1/summary.csv") {
        let own = || games.iter().filter(|row| row["bot"] == bot["bot"]);
        for (column, mean) in [("score", "mean_score"), ("win", "win_rate")] {
            let total: f64 = own().map(|row| number(row, column)).sum();
            assert!((total / 102.0 - number(&bot, mean)).abs() < 1e-5);
        }
    }
    desk.run("report runs/tournament-1");
    assert!(desk.snapshot("runs/tournament-1") == files);
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let desk = Desk::new();
    for game in ["innkeeper", "settlers"] {
        let files = [1, 2, 7].map(|threads| {
            desk.run(&format!(
                "tournament --game {game} --bot mcts:iterations=4 --bot random --games 20 --seed 3 \
                 --record decisions --threads {threads} --out out --force"
            ));
            let mut files = desk.snapshot("out");
            files.remove("run.json");
            files
        });
        assert!(files[0] == files[1] && files[0] == files[2], "{game}");
    }
}

#[test]
fn deals_differ_and_neighbouring_seeds_share_none() {
    let (desk, mut seen) = (Desk::new(), BTreeSet::new());
    for seed in 1..=3 {
        desk.run(&format!(
            "tournament --bot beds --table solo --games 100 --seed {seed} --out {seed}"
        ));
        for row in desk.rows(&format!("{seed}/games.csv")) {
            assert!(seen.insert((row["score"].clone(), row["bed_nights"].clone())));
        }
    }
}

#[test]
fn a_run_without_a_seed_prints_one_and_its_manifest_repeats_it() {
    let desk = Desk::new();
    let arguments = "tournament --bot green --bot random --set bag.rogue=7 --games 10 --out a";
    let said = String::from_utf8(desk.command(arguments).output().unwrap().stderr).unwrap();
    assert_says(&said, &[&format!("Seed {}.", desk.manifest("a")["seed"])]);
    assert!(!said.contains(['\r', '\u{1b}']), "a bar was drawn into a pipe");
    desk.run("run a/run.json --out b");
    assert_eq!(desk.read("a/games.csv"), desk.read("b/games.csv"));
}

#[test]
fn a_bot_against_itself_shows_no_difference() {
    let desk = Desk::new();
    for bot in ["random", "uct:iterations=5,reuse=true"] {
        let result = desk.json(&format!("tournament --bot {bot} --bot {bot} --games 60 --seed 1"));
        assert_eq!(result["summary"][0]["win_rate"], 0.5);
        assert_eq!(result["comparisons"][0]["verdict"], "undecided");
    }
}

#[test]
fn pairing_narrows_the_interval_and_the_report_says_so() {
    let desk = Desk::new();
    let out = desk
        .run("tournament --bot beds --bot beds:keep=0.8 --table solo --games 800 --seed 1 --out a");
    assert_says(&out, &["Pairing the games narrowed the typical interval by"]);
    let half = |row: &Row, ends: [&str; 2]| number(row, ends[1]) - number(row, ends[0]);
    let alone = desk.rows("a/summary.csv");
    let [a, b] = [0, 1].map(|bot| half(&alone[bot], ["score_low", "score_high"]));
    let paired = &desk.rows("a/comparisons.csv")[0];
    let gain = (a.hypot(b) / half(paired, ["low", "high"])).powi(2);
    assert!(gain > 1.3 && (number(paired, "pairing_gain") - gain).abs() < 0.01, "{gain}");
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_threads() {
    let desk = Desk::new();
    for (bots, verdict) in [
        ("greedy --bot random", "greedy is stronger than random"),
        ("random --bot greedy", "greedy is stronger than random"),
        ("random --bot random", "neither random nor random#2"),
    ] {
        let rows = [1, 7].map(|threads| {
            let flags = format!("--sprt --seed 1 --threads {threads} --out out --force");
            assert_says(&desk.run(&format!("tournament --bot {bots} {flags}")), &[verdict]);
            desk.read("out/games.csv")
        });
        assert!(rows[0] == rows[1] && rows[0].lines().count() < 400);
    }
}

#[test]
fn every_row_replays_to_its_seats_and_scores() {
    let desk = Desk::new();
    for (setting, repeatable) in [
        ("--table traders --bot beds --bot mcts:iterations=5 --bot random", true),
        ("--game settlers --bot economy --bot random", true),
        ("--game pig --bot uct:time=200us --bot random", false),
    ] {
        let out = desk.run(&format!("tournament {setting} --games 4 --out out --force"));
        assert_eq!(desk.manifest("out")["repeatable"], repeatable);
        assert_eq!(out.contains("Not repeatable"), !repeatable);
        for row in desk.rows("out/games.csv") {
            let replay = desk.json(&format!("replay out --game-id {}", row["game_id"]));
            let seat = number(&row, "seat") as usize;
            assert_eq!(replay["bots"][seat], row["bot"]);
            assert_eq!(replay["scores"][seat].to_string(), row["score"]);
        }
    }
    desk.refuses("replay out --game-id 99", &["no whole game 99"]);
}

#[test]
fn a_replay_has_the_recorded_decisions_and_notices_an_edited_score() {
    let desk = Desk::new();
    desk.run("tournament --bot beds --bot random --games 2 --seed 1 --record decisions --out a");
    let replay = desk.json("replay a --game-id 1");
    let chosen = replay["moves"].as_array().unwrap().iter().filter(|mv| mv["forced"] == false);
    let recorded = desk.rows("a/decisions.csv");
    let recorded = recorded.iter().filter(|row| row["game_id"] == "1");
    assert!(chosen.map(|mv| mv["notation"].as_str().unwrap()).eq(recorded.map(|row| &row["move"])));

    let out = desk.run("replay a --game-id 1 --review --iterations 300 --metric score --html");
    assert_says(out.split("The costliest decisions:").nth(1).unwrap(), &["random:", "Better:"]);
    assert!(desk.read("a/game-1.html").contains("\"better\":"));

    desk.write("a/games.csv", desk.read("a/games.csv").replacen(",0,beds,", ",0,beds,1", 1));
    desk.fails("replay a --game-id 0", 1, &["but the record says"]);
}
