//! `ask`, `count`, and what `list` says of their rules.

use serde_json::Value as Json;

use crate::desk::{Desk, assert_says, number};

fn figure(row: &Json, key: &str) -> f64 {
    row[key].as_f64().unwrap()
}

#[test]
fn an_answer_is_the_difference_that_a_tournament_finds() {
    let desk = Desk::new();
    let common = "--table solo --games 64 --seed 3 --no-fit";
    let asked = desk.json(&format!("ask 'never pour *' --rulesets given {common}"));
    let bots = "--bot 'expert:depth=1,never=pour *,name=dry' --bot expert:depth=1,name=free";
    desk.run(&format!("tournament {bots} {common} --out run"));
    let summary = desk.rows("run/summary.csv");
    let mean =
        |bot: &str| number(summary.iter().find(|row| row["bot"] == bot).unwrap(), "mean_score");

    let answer = &asked["answers"][0];
    assert_eq!(answer["rule"], "never pour *");
    assert!((figure(answer, "value") - (mean("dry") - mean("free"))).abs() < 1e-4, "{answer}");
    assert!(figure(answer, "low") < figure(answer, "value") && figure(answer, "high") < 0.0);

    let counts = desk.json("count run 'pour *'");
    let free =
        counts["counts"].as_array().unwrap().iter().find(|row| row["bot"] == "free").unwrap();
    // It watches the same deals, and cannot break the rule where pouring is its only move.
    assert!(figure(answer, "broken_per_game") <= figure(free, "per_game"));
    assert!(figure(answer, "broken_per_game") > 0.9 * figure(free, "per_game"));
}

#[test]
fn an_answer_gives_the_cost_its_source_how_often_it_bites_and_whether_it_holds() {
    let text = Desk::new()
        .run("ask 'Never bed *' 'always staff if round = 99' --games 128 --seed 1 --no-fit");
    assert_says(
        &text,
        &[
            "“Never bed *” costs",
            "wins in 100",
            "That comes from",
            "beds (-",
            "A free player breaks it in 100% of games",
            "of the plausible rulesets, so that holds",
            "“always staff if round = 99” changes no score. A free player never broke it",
            "without planning for it",
        ],
    );
}

#[test]
fn bad_rules_are_refused_before_any_game() {
    let desk = Desk::new();
    desk.refuses("ask smuggle", &["`smuggle`", "a rule is `never` or `always`"]);
    desk.refuses("ask never smuggle", &["`never`", "pattern of moves"]);
    desk.refuses("ask 'never smuggle' 'never smugle'", &["did you mean `smuggle`"]);
    desk.refuses("ask 'never smuggle if rond = 1'", &["did you mean `round`"]);
    desk.refuses("count nowhere smuggle", &["nowhere"]);
    desk.run("tournament --bot beds --table solo --games 2 --out run");
    desk.refuses("count run smugle", &["did you mean `smuggle`"]);
}

#[test]
fn counts_agree_with_the_games_own_columns() {
    let desk = Desk::new();
    desk.run("tournament --game settlers --bot economy --bot random --games 40 --seed 1 --out run");
    let games = desk.rows("run/games.csv");
    let counts = desk.json("count run visit 'visit if round = 2'");
    let counts = counts["counts"].as_array().unwrap();
    assert_eq!(counts.len(), 4);
    for count in counts {
        let own: Vec<_> = games.iter().filter(|row| count["bot"] == row["bot"]).collect();
        let mean =
            |column| own.iter().map(|row| number(row, column)).sum::<f64>() / own.len() as f64;
        let column = if count["pattern"] == "visit" { "market_visits" } else { "visits_round_2" };
        assert!((figure(count, "per_game") - mean(column)).abs() < 1e-5, "{count}");
        assert!((figure(count, "round_2") - mean("visits_round_2")).abs() < 1e-5, "{count}");
        let with: Vec<_> = own.iter().filter(|row| number(row, column) > 0.0).collect();
        let score = with.iter().map(|row| number(row, "score")).sum::<f64>() / with.len() as f64;
        assert_eq!(count["games_with"], with.len());
        assert!((figure(count, "score_with") - score).abs() < 1e-4, "{count}");
    }
}

#[test]
#[cfg(unix)]
fn the_commands_that_count_and_list_print_run() {
    let desk = Desk::new();
    desk.run("tournament --bot beds --table solo --games 4 --set town.hours=1,1,2,3 --no-moves --out run");
    let counted = desk.run("count run 'bed red * if round = 1'");
    assert_says(&counted, &["show no cause"]);
    let printed = counted + &desk.run("list");
    let commands: Vec<&str> =
        printed.lines().filter(|line| line.starts_with("  innsight ask ")).collect();
    assert!(commands.len() > 6, "{printed}");
    for command in commands {
        let ended = desk.shell(&format!("{command} --games 2 --no-fit"));
        assert!(ended.status.success(), "{command}\n{}", String::from_utf8_lossy(&ended.stderr));
    }
    assert_says(&desk.run("list --game settlers"), &["lantern_street", "locations.common"]);
}
