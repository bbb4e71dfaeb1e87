//! `audit` finds what is planted, and what the erratum was made for.

use innsight::game::Rng;
use serde_json::Value as Json;

use crate::desk::{Desk, assert_says};

/// The hand-written player is quick, and needs no fit to new cards.
const SETTLERS: &str = "--game settlers --bot economy --games 1000 --seed 1";

fn audit(desk: &Desk, flags: &str) -> Vec<Json> {
    desk.json(&format!("audit {flags}"))["findings"].as_array().unwrap().clone()
}

fn is_about(finding: &Json, kind: &str, keys: &[&str]) -> bool {
    let about = finding["about"].as_array().unwrap();
    finding["kind"] == kind && keys.iter().all(|&key| about.contains(&key.into()))
}

#[track_caller]
fn found<'a>(findings: &'a [Json], kind: &str, keys: &[&str]) -> &'a Json {
    let found = findings.iter().find(|finding| is_about(finding, kind, keys));
    found.unwrap_or_else(|| panic!("no {kind} of {keys:?} in {findings:#?}"))
}

/// How often the saved game of `finding` has `mv`, once it is known to replay.
fn times_played(desk: &Desk, finding: &Json, mv: &str) -> usize {
    let file = finding["replay"].as_str().unwrap();
    desk.run(&format!("replay {file}"));
    desk.read(file).matches(&format!("\"{mv}\"")).count()
}

#[test]
fn the_erratum_ends_the_loops_of_the_old_rule() {
    let desk = Desk::new();
    let before = audit(&desk, &format!("{SETTLERS} --set deck.faction_reshuffle=true"));
    let after = audit(&desk, SETTLERS);
    for card in ["lantern_street", "plum_walk"] {
        let finding =
            before.iter().find(|found| found["kind"] == "loop" && found["about"][0] == card);
        assert!(times_played(&desk, finding.expect(card), &format!("build {card}")) > 20);
        assert!(!after.iter().any(|finding| is_about(finding, "loop", &[card])));
    }
    let page = desk.read("runs/audit-2/report.html");
    assert_says(&page, &["Finding nothing proves nothing", "What was searched: loops"]);
}

#[test]
fn a_broken_card_comes_first() {
    let desk = Desk::new();
    let card = "[card.common.gold_fountain]\ncopies = 2\nkind = \"action\"\ncolours = \"gold\"\n\
        cost = \"1 wood\"\nraze = \"1 wood\"\neffect = \"spend 1 worker for 10 points twice\"";
    desk.write("broken.toml", card);
    let findings = audit(&desk, &format!("{SETTLERS} --rules broken.toml"));
    assert!(is_about(&findings[0], "dominant", &["gold_fountain"]), "{findings:#?}");
    assert!(times_played(&desk, &findings[0], "use gold_fountain") > 2);
}

#[test]
fn loops_and_cards_that_are_planted_at_random_are_found() {
    const DECKS: [&str; 5] = ["common", "barbarians", "japanese", "romans", "egyptians"];
    const GOODS: [&str; 3] = ["wood", "stone", "food"];
    for seed in 0..2 {
        let mut rng = Rng::new(seed);
        let mut pick = |words: &[&'static str]| words[rng.below(words.len() as u32) as usize];
        let (deck, good) = (pick(&DECKS), pick(&GOODS));
        let action = |deck, name, effect: String| {
            format!(
                "[card.{deck}.{name}]\ncopies = 1\nkind = \"action\"\ncost = \"9 gold\"\neffect = \"{effect}\"\n"
            )
        };
        let refresh = "to refresh own location";
        let planted = [
            action(deck, "bellows", format!("spend 1 {good} {refresh} for 1 worker + 1 point")),
            action("common", "anvil", format!("spend 1 worker {refresh} for 1 {good}")),
            format!(
                "[card.{}.jackpot]\ncopies = 1\nkind = \"production\"\ncost = \"1 {}\"\nproduces = \"{} points\"\n",
                pick(&DECKS),
                pick(&GOODS),
                pick(&["12", "16", "20"])
            ),
            "[card.common.folly]\ncopies = 3\nkind = \"feature\"\ncost = \"2 workers + 1 raze + 1 location\"\nraze = \"3 points\"\n".into(),
        ];
        let desk = Desk::new();
        desk.write("planted.toml", planted.concat());
        let findings = audit(&desk, &format!("{SETTLERS} --rules planted.toml"));
        let lap = found(&findings, "loop", &["bellows", "anvil"]);
        assert!(times_played(&desk, lap, "use anvil") > 20);
        found(&findings, "dominant", &["jackpot"]);
        found(&findings, "idle", &["folly"]);
    }
}

#[test]
fn two_cards_that_are_harmless_alone_are_found_together() {
    let desk = Desk::new();
    let cards = "[card.common.lamp]\ncopies = 1\nkind = \"feature\"\ncolours = \"purple\"\n\
        [card.common.genie]\ncopies = 1\nkind = \"production\"\nproduces = \"12 points per purple up to 12\"";
    desk.write("pair.toml", cards);
    let findings =
        audit(&desk, "--game settlers --bot economy --games 3000 --seed 1 --rules pair.toml");
    found(&findings, "dominant", &["lamp", "genie"]);
}

#[test]
fn a_dominant_move_a_limit_and_uneven_sides_are_found() {
    let desk = Desk::new();
    let rules = "--set bed.price.blue=40 --set trader.handicap=0";
    let findings = audit(&desk, &format!("--bot beds --games 2000 --seed 1 {rules}"));
    found(&findings, "dominant", &["guest blue"]);
    found(&findings, "imbalance", &["innkeeper", "trader"]);

    let rules = "--set action_limit=4 --set 'faction.romans.produces=20 points + 4 workers'";
    let findings = audit(&desk, &format!("{SETTLERS} {rules}"));
    found(&findings, "cap", &["action_limit"]);
    assert_eq!(found(&findings, "imbalance", &["romans"])["about"][0], "romans");
    for finding in &findings {
        desk.run(&format!("replay {}", finding["replay"].as_str().unwrap()));
    }
}

#[test]
fn its_command_repeats_an_audit_and_a_used_folder_is_refused() {
    let desk = Desk::new();
    let first = desk.json("audit --game pig --bot mcts:iterations=4 --time 1s --out first");
    let command = first["command"].as_str().unwrap().strip_prefix("innsight ").unwrap();
    desk.run(&format!("{command} --out second --threads 1"));
    assert_eq!(desk.snapshot("first"), desk.snapshot("second"));
    assert!(!first["findings"].as_array().unwrap().iter().any(|finding| finding["kind"] == "loop"));
    desk.refuses("audit --out first", &["first is not empty"]);
}
