//! `never=` and `always=`.

use crate::desk::{Desk, Row, assert_says, flowed, number};

/// The decisions of a short tournament of one bot.
fn decisions(desk: &Desk, table: &str, bot: &str) -> Vec<Row> {
    desk.run(&format!("tournament {table} --bot '{bot}' --games 4 --seed 1 --no-fit --record decisions --out a --force"));
    desk.rows("a/decisions.csv")
}

#[test]
fn every_kind_of_bot_keeps_to_them() {
    let desk = Desk::new();
    let rules = "never=recruit * if round > 1; bed * centre,always=bed blue left if round = 1 and loyal.blue = 0";
    for kind in
        ["random:", "greedy:", "beds:", "mcts:iterations=20,", "expert:", "expert:iterations=8,"]
    {
        let mut forced = 0;
        for row in decisions(&desk, "--table solo", &format!("{kind}{rules}")) {
            let (mv, round) = (&row["move"], number(&row, "f_round"));
            let is_banned = |mv: &str| {
                (mv.starts_with("recruit") && round > 1.0)
                    || (mv.starts_with("bed") && mv.ends_with("centre"))
            };
            let legal: Vec<String> = serde_json::from_str(&row["legal_moves"]).unwrap();
            let has_no_other = legal.iter().all(|mv| is_banned(mv));
            assert!(!is_banned(mv) || has_no_other, "{kind} {mv} of {}", row["legal_moves"]);
            if round == 1.0 && row["legal_moves"].contains("bed blue left") {
                assert_eq!(mv, "bed blue left", "{kind}");
                forced += 1;
            }
        }
        assert!(forced >= 4, "{kind}");
    }
}

#[test]
fn they_work_in_every_game() {
    let desk = Desk::new();
    let moves = |game: &str, bot| {
        let rows = decisions(&desk, &format!("--game {game}"), bot);
        rows.into_iter()
            .map(|row| (row["move"].clone(), number(&row, "decision")))
            .collect::<Vec<_>>()
    };
    let visits = |bot| moves("settlers", bot).iter().filter(|(mv, _)| mv == "visit").count();
    assert!(
        visits("economy") > 0
            && visits("economy:never=visit if round >= 1 or faction = romans") == 0
    );
    let opening = moves("connect-four", "mcts:iterations=50,always=* 1");
    assert!(
        opening.iter().filter(|(_, decision)| *decision < 6.0).all(|(mv, _)| mv.ends_with(" 1"))
    );
}

#[test]
fn a_rule_that_leaves_no_move_is_set_aside_and_counted() {
    let desk = Desk::new();
    let out = desk.run("tournament --table solo --bot 'beds:never=load *,name=shy' --games 5 --seed 1 --record decisions --out a");
    let loads =
        desk.rows("a/decisions.csv").iter().filter(|row| row["move"].starts_with("load")).count();
    assert_says(
        &out,
        &[&format!("A rule of shy left no move, and was set aside, in {loads} decisions")],
    );
    assert!(
        loads > 20
            && desk.rows("a/games.csv").iter().all(|row| row["limit"].starts_with("set_aside:"))
    );
    assert_eq!(desk.run("report a"), out);
}

#[test]
fn a_mistyped_rule_is_refused_with_a_suggestion() {
    let desk = Desk::new();
    for (bot, hint) in [
        ("beds:never=smugle", "did you mean `smuggle`"),
        ("expert:never=bed yelow *", "did you mean `bed yellow *`"),
        ("random:always=staff if loyal.gren > 1", "did you mean `loyal.green`"),
        ("random:always=staff if bed.left = bleu", "did you mean `blue`"),
        ("random:nevr=staff", "did you mean `never`"),
    ] {
        desk.refuses(&format!("tournament --table solo --bot '{bot}'"), &[hint]);
    }
}

#[test]
fn expert_plans_for_a_missing_post_as_it_does_under_the_rule() {
    let desk = Desk::new();
    let gold = |flags: &str| {
        let found = desk.json(&format!("tournament --table solo --games 200 --seed 1 {flags}"));
        found["summary"][0]["mean_score"].as_f64().unwrap()
    };
    let never = gold("--bot 'expert:never=assign housekeeper'");
    assert!((never - gold("--bot expert --set without.post=housekeeper")).abs() < 3.0);
    // With a condition, the network is not told.
    assert!(never > gold("--no-fit --bot 'expert:never=assign housekeeper if round > 0'") + 3.0);
}

#[test]
fn expert_is_fitted_to_any_other_rule_and_the_run_keeps_that_fit() {
    let desk = Desk::new();
    let bots = ["fit=1500,name=fitted", "fit=0,name=obeying"]
        .map(|rest| format!("--bot 'expert:depth=1,never=staff if hour > 4,{rest}'"));
    let output = desk
        .command(&format!(
            "tournament --table solo {} --games 400 --seed 1 --out a",
            bots.join(" ")
        ))
        .output()
        .unwrap();
    assert_says(
        &flowed(&String::from_utf8_lossy(&output.stderr)),
        &["learns to play by `never staff if hour > 4`"],
    );
    let gain = &desk.rows("a/comparisons.csv")[0];
    assert!(number(gain, "low") > 0.0, "{gain:?}");
    let again = desk.command("run a/run.json --out b").output().unwrap();
    assert!(!String::from_utf8_lossy(&again.stderr).contains("learns"));
    assert_eq!(desk.read("a/games.csv"), desk.read("b/games.csv"));
}
