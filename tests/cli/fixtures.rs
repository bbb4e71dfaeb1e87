//! What a release stored must open in every later one. Add samples; never change these.

use crate::desk::{Desk, assert_says};

const V1: &str = "tests/fixtures/v1";
const V2: &str = "tests/fixtures/v2";
const LATEST: &str = "tests/fixtures/b16199c";

fn desk() -> Desk {
    let desk = Desk::new();
    [V1, V2, LATEST].into_iter().for_each(|folder| desk.bring(folder));
    desk
}

/// Every stored results folder, and whether today's bots can add games to it.
fn folders() -> Vec<(String, bool)> {
    let format_1 = ["innkeeper", "settlers", "timed"].map(|name| format!("{V1}/{name}"));
    let format_2 = ["innkeeper", "timed"].map(|name| format!("{V2}/{name}"));
    let latest =
        ["settlers", "network-run", "no-moves", "sensitivity", "beds", "playbook", "budget"];
    let latest = latest.map(|name| format!("{LATEST}/{name}"));
    let all = format_1.into_iter().chain(format_2).chain(latest);
    all.map(|folder| (folder.clone(), !folder.ends_with("settlers"))).collect()
}

#[test]
fn results_are_reported_with_the_same_figures() {
    let desk = desk();
    for (folder, _) in folders() {
        let stored = desk.rows(&format!("{folder}/summary.csv"));
        let report = desk.run(&format!("report {folder}"));
        assert!(!report.contains("not this run's own"), "{folder}");
        let rebuilt = desk.rows(&format!("{folder}/summary.csv"));
        assert_eq!(stored.len(), rebuilt.len());
        for (old, new) in stored.iter().zip(&rebuilt) {
            assert!(old.iter().all(|(column, value)| new[column] == *value), "{folder}");
        }
    }
}

#[test]
fn results_are_replayed() {
    let desk = desk();
    for (folder, has_todays_bots) in folders() {
        let has_moves = desk.path(&format!("{folder}/moves.txt")).exists();
        let rows = desk.rows(&format!("{folder}/games.csv"));
        for row in rows.iter().filter(|row| row["seat"] == "0").take(4) {
            let replay = format!("replay {folder} --game-id {}", row["game_id"]);
            if has_moves
                || has_todays_bots
                || desk.command(&replay).output().unwrap().status.success()
            {
                assert_says(&desk.run(&replay), &["reaches the recorded scores"]);
            } else {
                desk.refuses(&replay, &[UPGRADE_STEP]);
            }
        }
    }
}

#[test]
fn a_stored_run_keeps_the_rules_of_its_day_and_a_ruleset_gets_todays() {
    let desk = desk();
    let rule = |folder: &str, key: &str| desk.manifest(folder)["rules"][key]["value"].clone();
    desk.run(&format!("run {LATEST}/settlers/run.json --games 2 --out settlers"));
    assert_eq!(rule("settlers", "deck.faction_reshuffle"), true);
    assert_eq!(rule("settlers", "gold.replaces_held"), false);
    desk.run(&format!("run {V2}/innkeeper/run.json --games 2 --out old"));
    assert_eq!(rule("old", "clock.late_order"), "last");
    desk.run(&format!("tournament --bot random --games 2 --rules {V1}/ruleset.toml --out new"));
    assert_eq!(rule("new", "clock.late_order"), "first");

    let saved = format!("{LATEST}/settlers-game.toml");
    desk.typing(&format!("play {saved}"), "quit\n");
    assert_says(&desk.read(&saved), &["\"deck.faction_reshuffle\"] value = true"]);
    assert_says(
        &desk.run(&format!("report {LATEST}/settlers")),
        &["did not count the games which met a limit"],
    );
}

const UPGRADE_STEP: &str = "`innsight run OLD/run.json --out NEW`";

#[test]
fn a_game_that_todays_bots_play_otherwise_names_the_upgrade_step() {
    let desk = desk();
    let manifest = format!("{LATEST}/no-moves/run.json");
    desk.write(
        &manifest,
        desk.read(&manifest).replace("\"kind\": \"greedy\"", "\"kind\": \"random\""),
    );
    desk.refuses(&format!("replay {LATEST}/no-moves --game-id 0"), &[UPGRADE_STEP]);
}

#[test]
fn results_are_extended_unless_their_bots_have_changed() {
    let desk = desk();
    // The studies' own measurements would take long, and add nothing here.
    let is_quick = |folder: &str| !folder.ends_with("playbook") && !folder.ends_with("budget");
    for (folder, has_todays_bots) in folders().into_iter().filter(|(folder, _)| is_quick(folder)) {
        let games = desk.read(&format!("{folder}/games.csv"));
        let more = 2 * desk.manifest(&folder)["experiment"]["games"].as_u64().unwrap() + 2;
        let extend = format!("run {folder}/run.json --games {more} --out {folder}");
        if has_todays_bots {
            desk.run(&extend);
            let extended = desk.read(&format!("{folder}/games.csv"));
            assert!(extended.len() > games.len() && extended.starts_with(&games), "{folder}");
        } else {
            desk.refuses(&extend, &["another revision of the bot `economy`"]);
        }
    }
}

#[test]
fn shards_merge_with_each_other_and_with_todays() {
    let desk = desk();
    let whole = desk.read(&format!("{LATEST}/shards-whole.csv"));
    desk.run(&format!("merge {LATEST}/shard-1 {LATEST}/shard-2 --out old"));
    assert_eq!(desk.read("old/games.csv"), whole);
    desk.run(&format!("run {LATEST}/shard-1/run.json --shard 2/2 --out new"));
    desk.run(&format!("merge {LATEST}/shard-1 new --out mixed"));
    assert_eq!(desk.read("mixed/games.csv"), whole);
}

#[test]
fn a_network_plays_and_its_training_goes_on() {
    let desk = desk();
    let stored = desk.rows(&format!("{LATEST}/network-run/games.csv"));
    desk.run(&format!("run {LATEST}/network-run/run.json --out again"));
    assert_eq!(desk.rows("again/games.csv"), stored);
    desk.run(&format!("tournament --game pig --bot expert:network={LATEST}/pig.net --games 2"));
    desk.run(&format!("train --game pig --from {LATEST}/pig.net --games 64 --out more.net"));

    // Only a checkpoint that has been read can be found to be of another length.
    let go_on = format!("train --game pig --games 500k --seed 1 --out {LATEST}/stopped.net");
    desk.refuses(&go_on, &["another --games"]);
}

#[test]
fn a_followed_game_opens_like_any_other() {
    let desk = desk();
    let files = [
        format!("{V2}/innsight-table.json"),
        format!("{LATEST}/followed-innkeeper.json"),
        format!("{LATEST}/followed-settlers.json"),
    ];
    for file in files {
        let replay = desk.json(&format!("replay {file}"));
        assert!(!replay["moves"].as_array().unwrap().is_empty(), "{file}");
        let game = innsight::Match::load(&innsight::Catalog::default(), desk.path(&file)).unwrap();
        let advise = format!("advise {file} --iterations 20 --seed 1 --no-fit");
        if game.is_at_chance_node() {
            desk.refuses(&advise, &["give its result first"]);
        } else if game.to_move() == Some(0) {
            assert_eq!(
                desk.json(&advise)["moves"].as_array().unwrap().len(),
                game.legal_moves().len()
            );
        } else {
            desk.refuses(&advise, &["not yours"]);
        }
    }
}

/// The command in a folder's `run.json`.
fn command_of(desk: &Desk, folder: &str) -> String {
    desk.manifest(folder)["command"].as_str().unwrap().replacen("innsight ", "", 1)
}

#[test]
fn an_old_command_that_now_means_another_run_names_the_way_on() {
    let desk = desk();
    let folder = format!("{V1}/innkeeper");
    desk.write("experiment.toml", desk.read(&format!("{V1}/experiment.toml")));
    let way_on = format!("run {folder}/run.json --out {folder}");
    let command = format!("{} --out {folder}", command_of(&desk, &folder));
    desk.refuses(&command, &["holds a different run", &way_on]);
    desk.run(&way_on);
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
    for (command, name, said) in [
        ("tournament --games 2 --bot", "tuned", "tuned"),
        ("tournament --games 2 --bot", "playbook/playbook", "playbook"),
        ("payout --rules", "my-innkeeper", "red x 1"),
        ("advise --iterations 50", "settlers-position", "final points"),
        ("replay", "settlers-game", "You:"),
    ] {
        assert_says(&desk.run(&format!("{command} {LATEST}/{name}.toml")), &[said]);
    }
    assert_says(&desk.run(&format!("replay {V2}/saved-game.toml")), &["Make a red bed"]);
    // Its expert names a network that is no longer the shipped one.
    let played = desk.typing(&format!("play {V2}/saved-game.toml"), &"1\n".repeat(1000));
    assert_says(&played, &["Won by"]);
}

#[test]
fn a_bot_tuned_from_an_old_revision_keeps_its_defaults_and_plays_any_game() {
    let desk = Desk::new();
    desk.write("old.toml", "format_version = 1\nkind = 'mcts'\niterations = 5");
    desk.run("tune --game pig --bot old.toml --param priors --games 100 --seed 1");
    assert_says(&desk.read("tuned.toml"), &["[defaults]", "evaluation = \"points\""]);
    desk.run("tournament --game connect-four --bot tuned.toml --games 2");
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
