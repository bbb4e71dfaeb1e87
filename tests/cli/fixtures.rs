//! What a release stored must open in every later one. Add samples; never change these.

use crate::desk::{Desk, assert_says};

const V1: &str = "tests/fixtures/v1";
const V2: &str = "tests/fixtures/v2";
/// More folders that the first release wrote, by commands that have since changed their meaning.
const V1_RUNS: &str = "tests/fixtures/v1-runs";

fn desk() -> Desk {
    let desk = Desk::new();
    [V1, V2, V1_RUNS].into_iter().for_each(|folder| desk.bring(folder));
    desk
}

#[test]
fn results_are_reported_replayed_and_extended() {
    let desk = desk();
    let format_1 = ["innkeeper", "settlers", "timed"].map(|name| format!("{V1}/{name}"));
    let format_2 = ["innkeeper", "timed"].map(|name| format!("{V2}/{name}"));
    for folder in format_1.into_iter().chain(format_2) {
        let stored = desk.rows(&format!("{folder}/summary.csv"));
        desk.run(&format!("report {folder}"));
        let rebuilt = desk.rows(&format!("{folder}/summary.csv"));
        assert_eq!(stored.len(), rebuilt.len());
        for (old, new) in stored.iter().zip(&rebuilt) {
            assert!(old.iter().all(|(column, value)| new[column] == *value), "{folder}");
        }
        for row in desk.rows(&format!("{folder}/games.csv")).iter().filter(|row| row["seat"] == "0")
        {
            let replay = desk.run(&format!("replay {folder} --game-id {}", row["game_id"]));
            assert_says(&replay, &["reaches the recorded scores"]);
        }
        let games = desk.read(&format!("{folder}/games.csv"));
        desk.run(&format!("run {folder}/run.json --games 9 --out {folder}"));
        let more = desk.read(&format!("{folder}/games.csv"));
        assert!(more.len() > games.len() && more.starts_with(&games));
    }
}

/// The command in a folder's `run.json`, for that folder.
fn command_of(desk: &Desk, folder: &str) -> String {
    let manifest = desk.manifest(folder);
    let command = manifest["command"].as_str().unwrap().strip_prefix("innsight ").unwrap();
    format!("{command} --shard {} --out {folder}", manifest["shard"].as_str().unwrap())
}

#[test]
fn the_first_releases_commands_resume_and_merge_its_runs() {
    let desk = desk();
    for name in ["killed", "loyal-1-of-2", "loyal-2-of-2"] {
        let folder = format!("{V1_RUNS}/{name}");
        let command = command_of(&desk, &folder);
        // The second time, the folder has format 2.
        for _ in 0..2 {
            desk.run(&command);
        }
    }
    let games = |name: &str| desk.read(&format!("{V1_RUNS}/{name}"));
    assert_eq!(games("killed/games.csv"), games("killed-whole.csv"));
    desk.run(&format!("merge {V1_RUNS}/loyal-1-of-2 {V1_RUNS}/loyal-2-of-2 --out merged"));
    assert_eq!(desk.read("merged/games.csv"), games("loyal-whole.csv"));
}

#[test]
fn an_old_command_does_not_resume_once_the_users_own_files_have_changed() {
    let desk = desk();
    let folder = format!("{V1}/innkeeper");
    let command = command_of(&desk, &folder);
    let experiment = desk.read(&format!("{V1}/experiment.toml"));
    for changed in [
        experiment.replace("iterations=8", "iterations=9"),
        experiment.replace("bed.price.red = 7", "bed.price.red = 8"),
        experiment.replace("bed.price.red = 7", ""),
    ] {
        desk.write("experiment.toml", changed);
        desk.refuses(&command, &["holds a different run", "run.json"]);
    }
    desk.write("experiment.toml", experiment);
    desk.run(&command);
}

#[test]
fn a_replay_reads_the_moves_and_needs_no_bot() {
    let desk = desk();
    let folder = format!("{V2}/innkeeper");
    let replay = format!("replay {folder} --game-id 1");
    let expected = desk.run(&replay);
    let manifest = format!("{folder}/run.json");
    desk.write(&manifest, desk.read(&manifest).replace("\"revision\": 1", "\"revision\": 99"));
    assert_eq!(desk.run(&replay), expected);
    std::fs::remove_file(desk.path(&format!("{folder}/moves.txt"))).unwrap();
    desk.refuses(&replay, &["cannot play revision 99"]);
}

#[test]
fn moves_take_about_a_byte_a_decision_and_can_be_left_out() {
    let desk = Desk::new();
    let run = "tournament --bot beds --bot random --games 4 --seed 1 --record decisions";
    desk.run(&format!("{run} --out a"));
    let decisions = desk.rows("a/decisions.csv").len();
    assert!((decisions..decisions * 11 / 10).contains(&desk.read("a/moves.txt").len()));
    desk.run(&format!("{run} --out b --no-moves"));
    assert!(!desk.path("b/moves.txt").exists());
    assert_eq!(desk.run("replay a --game-id 3"), desk.run("replay b --game-id 3"));
}

#[test]
fn a_run_repeats_from_its_folder_or_its_json_without_the_network_file() {
    let desk = Desk::new();
    desk.run("train --game connect-four --games 20 --seed 1 --out my.net");
    let bot = format!("expert:network={}", desk.path("my.net").display());
    let catalog = innsight::Catalog::default();
    let run = innsight::Run::tournament([&*bot, "random"]).game("connect-four").games(4).seed(1);
    let json = run.to_json(&catalog).unwrap();
    run.out(desk.path("a")).play(&catalog).unwrap();
    std::fs::remove_file(desk.path("my.net")).unwrap();

    desk.run("run a/run.json --out again");
    for index in [1, 2] {
        let shard = innsight::Run::from_json(&json).shard(index, 2);
        shard.out(desk.path(&format!("s{index}"))).play(&catalog).unwrap();
    }
    desk.run("merge s1 s2 --out merged");
    desk.run("run merged/run.json --out merged-again");
    for folder in ["again", "merged", "merged-again"] {
        assert_eq!(desk.read(&format!("{folder}/moves.txt")), desk.read("a/moves.txt"));
    }
}

const FILES: [(&str, &str, &str); 7] = [
    ("run", "experiment", "solo bag.rogue=8"),
    ("payout --rules", "ruleset", "red x 1 5 10"),
    ("rules --game settlers --rules", "cards", "card.common.old_mill.copies 2"),
    ("tournament --games 2 --bot", "bot", "cautious"),
    ("payout --position", "innkeeper-position", "Tonight pays"),
    ("advise --iterations 50", "settlers-position", "final points"),
    ("replay", "saved-game", "Final gold: You 19 and beds 261"),
];

#[test]
fn typed_and_saved_files_open() {
    let desk = desk();
    for (command, name, said) in FILES {
        assert_says(&desk.run(&format!("{command} {V1}/{name}.toml")), &[said]);
    }
    assert_says(&desk.run(&format!("replay {V2}/saved-game.toml")), &["Make a red bed"]);
    // Its expert names a network that is no longer the shipped one.
    let played = desk.typing(&format!("play {V2}/saved-game.toml"), &"1\n".repeat(1000));
    assert_says(&played, &["Won by"]);
}

#[test]
fn a_newer_version_is_refused_with_advice() {
    let (desk, advice) = (desk(), ["format version 99", "upgrade innsight"]);
    for (command, name, _) in FILES {
        let file = desk.read(&format!("{V1}/{name}.toml"));
        desk.write(
            "new.toml",
            file.replace("format_version = 1", "novelty = 1\nformat_version = 99"),
        );
        desk.refuses(&format!("{command} new.toml"), &advice);
    }
    let path = format!("{V1}/innkeeper/run.json");
    desk.write(&path, desk.read(&path).replace("\"format_version\": 1", "\"format_version\": 99"));
    desk.refuses(&format!("report {V1}/innkeeper"), &advice);
}
