//! What the first release stored must open in every later one. Add samples; never change these.

use crate::desk::{Desk, assert_says};

const V1: &str = "tests/fixtures/v1";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.bring(V1);
    desk
}

#[test]
fn results_are_reported_replayed_and_extended() {
    let desk = desk();
    for folder in ["innkeeper", "settlers", "timed"].map(|name| format!("{V1}/{name}")) {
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
