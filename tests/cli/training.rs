//! Training, and the bot that plays by its result.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::desk::{Desk, assert_says, number};

/// Short games, and enough of them for a training to be stopped on the way.
const PIG: &str = "train --game pig --set target=12 --seed 1";

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    std::fs::read(desk.path(name)).unwrap()
}

#[test]
fn a_trained_network_beats_its_start_and_a_run_with_it_repeats_without_the_file() {
    let desk = Desk::new();
    let trained = desk.json(&format!("{PIG} --games 3k --out pig.net"));
    assert!(trained["trials"][0]["win_low"].as_f64().unwrap() > 0.5, "{trained}");
    assert_says(&desk.read("pig.net.html"), &["Learning curve", "<svg"]);
    assert!(!desk.path("pig.net.checkpoint").exists());
    desk.refuses(&format!("{PIG} --games 1 --out pig.net"), &["pig.net exists", "--force"]);

    let bots = "--bot expert:network=pig.net --bot random";
    desk.run(&format!("tournament --game pig --set target=12 {bots} --games 400 --seed 1 --out a"));
    let summary = desk.rows("a/summary.csv");
    let expert = summary.iter().find(|row| row["bot"].starts_with("expert")).unwrap();
    assert!(number(expert, "win_low") > 0.55);

    let report = desk.run(&format!("tournament --game pig {bots} --games 2 --seed 1 --out b"));
    assert_says(&report, &["not trained with target = 100", "train --game pig --from pig.net"]);

    let sweep = "tournament --game pig --bot expert --field random --sweep bot.network=pig.net";
    desk.refuses(sweep, &["swept `network`", "one bot for each file"]);

    std::fs::remove_file(desk.path("pig.net")).unwrap();
    desk.run("run a/run.json --out again");
    assert_eq!(desk.read("a/games.csv"), desk.read("again/games.csv"));
}

#[test]
fn the_network_depends_on_the_seed_and_not_on_threads_or_processor() {
    let desk = Desk::new();
    let train = "train --game innkeeper --from shipped --games 6";
    desk.run(&format!("{train} --seed 1 --threads 1 --out one.net"));
    let mut portable = desk.command(&format!("{train} --seed 1 --threads 3 --out three.net"));
    assert!(portable.env("INNSIGHT_PORTABLE", "1").output().unwrap().status.success());
    assert!(bytes(&desk, "one.net") == bytes(&desk, "three.net"));

    desk.run(&format!("{PIG} --games 300 --threads 1 --out a.net"));
    desk.run(&format!("{PIG} --games 300 --threads 3 --out b.net"));
    desk.run("train --game pig --set target=12 --seed 2 --games 300 --out c.net");
    assert!(bytes(&desk, "a.net") == bytes(&desk, "b.net"));
    assert!(bytes(&desk, "a.net") != bytes(&desk, "c.net"));
}

#[cfg(unix)]
#[test]
fn a_stopped_training_goes_on_to_the_same_network() {
    let desk = Desk::new();
    let train = format!("{PIG} --games 16k --threads 1");
    desk.run(&format!("{train} --out whole.net"));

    let command = format!("{train} --out parts.net");
    // Not SIGINT, which is ignored where the tests were started in the background.
    for signal in [libc::SIGTERM, libc::SIGKILL] {
        let mut child = desk.command(&command).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("After")));
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id() as libc::pid_t, signal) };
        assert!(!child.wait().unwrap().success());
    }
    desk.refuses(&command.replace("16k", "17k"), &["parts.net.checkpoint", "another --games"]);
    let last = desk.command(&command).output().unwrap();
    assert_says(&String::from_utf8_lossy(&last.stderr), &["Going on after"]);
    assert!(bytes(&desk, "whole.net") == bytes(&desk, "parts.net"));
}

#[test]
fn a_missing_damaged_or_foreign_network_is_refused() {
    let desk = Desk::new();
    let play = |game: &str, bot: &str| {
        format!("tournament --game {game} --bot {bot} --bot random --games 2")
    };
    desk.refuses(&play("pig", "expert"), &["no network is shipped for pig", "innsight train"]);

    desk.run(&format!("{PIG} --games 1 --out pig.net"));
    desk.refuses(&play("innkeeper", "expert:network=pig.net"), &["for pig, not for innkeeper"]);
    desk.refuses("train --from pig.net --out x.net", &["for pig, not for innkeeper"]);

    let whole = bytes(&desk, "pig.net");
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for (content, cause) in [
        (&flipped[..], "damaged"),
        (&whole[..whole.len() - 100], "damaged"),
        (&whole[..20], "damaged"),
        (b"", "not a network"),
        (b"kind = \"mcts\"", "not a network"),
    ] {
        desk.write("bad.net", content);
        desk.refuses(&play("pig", "expert:network=bad.net"), &["bad.net", cause]);
    }
}

#[test]
fn the_shipped_innkeeper_keeps_to_a_strategy_and_refuses_idle_parameters() {
    let desk = Desk::new();
    let solo = "tournament --table solo --seed 1";
    let report = desk.run(&format!(
        "{solo} --bot expert --bot expert:prefer=yellow --bot beds --games 60 --out a"
    ));
    assert!(!report.contains("not trained"));
    let summary = desk.rows("a/summary.csv");
    let gold =
        |bot: &str| number(summary.iter().find(|row| row["bot"] == bot).unwrap(), "mean_score");
    assert!(gold("expert") > gold("beds") + 20.0);
    assert!(gold("expert") > gold("expert:prefer=yellow") + 20.0);

    desk.refuses(&format!("{solo} --bot expert:priors=0.1"), &["no effect without `iterations`"]);
    desk.refuses(
        &format!("{solo} --bot expert:depth=2,iterations=9"),
        &["depth", "no effect with"],
    );
    desk.refuses(&format!("{solo} --bot expert:depth=0"), &["depth", "from 1 to 8"]);
}

#[test]
fn looking_ahead_makes_up_for_a_crude_network() {
    let desk = Desk::new();
    desk.run("train --game connect-four --games 1 --seed 1 --out crude.net");
    let [deep, shallow] =
        [4, 1].map(|depth| format!("--bot expert:network=crude.net,depth={depth}"));
    let result = desk.json(&format!(
        "tournament --game connect-four {deep} {shallow} --field random --games 1200 --seed 1"
    ));
    let wins = |depth: &str| {
        let mut rows = result["summary"].as_array().unwrap().iter();
        rows.find(|row| row["bot"].as_str().unwrap().ends_with(depth)).unwrap()["win_rate"].as_f64()
    };
    assert!(wins("depth=4").unwrap() > wins("depth=1").unwrap() + 0.03, "{result}");
}

#[test]
fn an_expert_of_the_first_revision_plays_one_move_deep_and_is_never_fitted() {
    let desk = Desk::new();
    let solo = "tournament --table solo --set boat.places=3 --games 6 --seed 1";
    desk.run(&format!("{solo} --bot expert:revision=1,name=a --out old"));
    desk.run(&format!("{solo} --bot expert:depth=1,fit=0,name=a --out shallow"));
    desk.run(&format!("{solo} --bot expert:fit=0,name=a --out deep"));
    assert_eq!(desk.read("old/games.csv"), desk.read("shallow/games.csv"));
    assert_ne!(desk.read("old/games.csv"), desk.read("deep/games.csv"));
}
