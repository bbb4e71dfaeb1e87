//! `play`, with scripted input.

use crate::desk::{Desk, assert_says};

#[test]
fn a_whole_game_fits_80_columns_and_can_be_reviewed() {
    for (setting, shown) in [
        ("--table traders --bot beds --bot greedy --seat 1", " x (1 + "),
        ("--game settlers --bot economy --bot random --bot random", "illegible"),
    ] {
        let desk = Desk::new();
        let out = desk.typing(&format!("play {setting} --seed 2"), &"1\n".repeat(1000));
        assert_says(&out, &[shown, "Final ", "Won by"]);
        assert!(out.lines().all(|line| line.chars().count() <= 80) && !out.contains('\u{1b}'));
        let review = desk.run("replay innsight-game.toml --review --iterations 100");
        let worst = review.split("The costliest decisions:").nth(1).unwrap();
        assert_says(worst, &["You: ", "Better: "]);
    }
}

#[test]
fn the_end_of_input_saves_and_the_game_goes_on_alike() {
    let desk = Desk::new();
    let start = "play --bot mcts:iterations=10 --seed 5 --set bag.rogue=8 --save";
    desk.typing(&format!("{start} whole.toml"), &"2\n".repeat(30));
    let out = desk.typing(&format!("{start} parts.toml"), &"2\n".repeat(11));
    assert_says(&out, &["Saved. To go on: innsight play parts.toml"]);
    desk.typing("play parts.toml", &format!("{}quit\n", "2\n".repeat(19)));
    assert_eq!(desk.read("parts.toml"), desk.read("whole.toml"));
    desk.refuses(&format!("{start} whole.toml"), &["whole.toml exists"]);
}

#[test]
fn mistakes_ask_again_and_undo_takes_back() {
    let desk = Desk::new();
    desk.typing("play --bot beds --seed 1 --save plain.toml", "Bed Green Left\n");
    let typed = "undo\n99\nfly\n\n\u{1b}[2J\n3\nundo\nhint\nbed green left\nsave copy.toml\nquit\n";
    let out = desk.typing("play --bot beds --seed 1", typed);
    assert_says(&out, &["nothing to undo", "`99` is not a move", "taken back", "final gold"]);
    assert!(!out.contains('\u{1b}'));
    assert_eq!(desk.read("copy.toml"), desk.read("plain.toml"));
}

#[test]
fn a_written_position_gets_advice_on_the_same_moves() {
    for game in ["innkeeper", "settlers"] {
        let desk = Desk::new();
        let typed = format!("{}position now.toml\n", "1\n".repeat(12));
        let out = desk.typing(&format!("play --game {game} --bot greedy --seed 1"), &typed);
        let menu = out.rsplit("\n  1. ").next().unwrap();
        let advice = desk.json("advise now.toml --iterations 50 --seed 1");
        for mv in advice["moves"].as_array().unwrap() {
            assert_says(menu, &[mv["move"].as_str().unwrap()]);
        }
    }
}

#[test]
fn a_rivals_hand_stays_hidden() {
    let (desk, catalog) = (Desk::new(), innsight::Catalog::default());
    let out = desk.typing("play --game settlers --bot random --seed 4", "position now.toml\n");
    let shown = [out, desk.read("now.toml"), desk.run("replay innsight-game.toml")].concat();
    let shown = shown.to_lowercase().replace(['_', '\n'], " ");
    let table = innsight::Match::new(&catalog, "settlers", None, None, &[], 4).unwrap();
    let hand = |seat| table.observe(seat).unwrap()["hand"].as_array().unwrap().clone();
    let is_shown =
        |card: &serde_json::Value| shown.contains(&card.as_str().unwrap().replace('_', " "));
    assert!(hand(0).iter().all(is_shown));
    assert!(hand(1).len() == 5 && !hand(1).iter().any(is_shown), "{shown}");
}

#[test]
fn colour_is_used_unless_it_is_refused() {
    let desk = Desk::new();
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = desk.command("play --seed 1");
        command.envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
