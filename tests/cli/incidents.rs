//! Whatever plays games says what went wrong in them, and agrees with its own table.

use crate::desk::{Desk, assert_says, flowed};

const LOW_LIMIT: &str = "--game settlers --set action_limit=3 --seed 1";
const MET: &str = "met the model's limit `action_limit`";

#[test]
fn a_game_that_meets_a_limit_is_counted_and_named() {
    let desk = Desk::new();
    let run = "tournament --game settlers --bot economy --games 20 --seed 1";
    let report = desk.run(&format!("{run} --sweep action_limit=12,100 --out a"));
    let rows = desk.rows("a/games.csv");
    let met = rows.chunks(2).filter(|game| game.iter().any(|row| row["limit"] == "action_limit"));
    let met: Vec<_> = met.collect();
    assert!(!met.is_empty() && met.iter().all(|game| game[0]["arm"].ends_with("=12")));
    let said = format!("{} of the 20 games in standard action_limit=12 {MET}", met.len());
    assert_says(&report, &[&said, "or from how this bot plays it"]);
    assert_says(&desk.run("report a"), &[&said]);
}

#[test]
fn every_job_reports_limits() {
    let desk = Desk::new();
    for (job, place) in [
        ("tune --games 100 --param growth", "in the confirmation"),
        ("balance --rule score.common --range 1..2 --seat 0 --seat 1 --games 4", "at 1"),
        ("train --from shipped --games 4 --out a.net", "of self-play"),
    ] {
        assert_says(&desk.run(&format!("{job} {LOW_LIMIT}")), &[&format!("games {place} {MET}")]);
    }
}

#[test]
fn tune_and_balance_say_where_the_network_was_not_trained() {
    let desk = Desk::new();
    let tune = "tune --bot beds --against expert --param hour --set bed.price.red=30 --games 100 --seed 1 --no-fit";
    assert_says(&desk.run(tune), &["not trained with bed.price.red = 30"]);
    let balance = "balance --rule bed.price.red --range 6..9 --bot expert --bot random --games 4 --seed 1 --no-fit";
    assert_says(&desk.run(balance), &["not trained with bed.price.red = 9"]);
}

#[cfg(unix)]
#[test]
fn tune_writes_no_bot_that_never_finished_a_game() {
    let desk = Desk::new();
    desk.write("bot.sh", r#"read line; echo '{"protocol": 1}'; read line; echo '{"move": "fly"}'"#);
    let tune = "tune --bot beds --param hour --against 'external:command=sh bot.sh,name=faulty' --games 100 --seed 1";
    desk.fails(
        tune,
        1,
        &["no bot file is written", "faulty forfeited 20 games in the confirmation"],
    );
    assert!(!desk.path("tuned.toml").exists());
}

#[test]
fn balance_says_that_a_rule_changes_nothing() {
    let result =
        Desk::new().json("balance --rule trader.supply --bot red --bot green --games 40 --seed 1");
    assert_eq!(result["verdict"], "none");
    assert_says(result["answer"][0].as_str().unwrap(), &["trader.supply changes nothing"]);
}

#[test]
fn the_sentence_of_a_balance_agrees_with_its_table() {
    let pig = "balance --game pig --rule target --seat 0 --seat 1 --games 100 --seed 1";
    let result = Desk::new().json(pig);
    assert!(result["tried"][0]["value"] == 1 && result["tried"][0]["low"].as_f64().unwrap() > 0.5);
    assert_says(result["answer"][0].as_str().unwrap(), &["seat 0 is ahead at 1"]);
}

#[test]
fn a_trial_without_chance_has_varied_openings_and_only_a_better_network_is_recommended() {
    let desk = Desk::new();
    let train = "train --game connect-four --games 100 --seed 2";
    let report = flowed(&desk.run(&format!("{train} --out a.net")));
    assert_says(&report, &["each opened with 4 random moves", "not recommended"]);
    assert!(!report.contains("To use it") && !report.contains("repeat identical"), "{report}");
}

#[test]
fn one_game_does_not_make_a_network_trained_for_its_rules() {
    let desk = Desk::new();
    let rules = "--set bed.price.red=30 --seed 1";
    let trained = desk.run(&format!("train --from shipped {rules} --games 1 --out a.net"));
    assert_says(&trained, &["does not count as trained for these rules"]);
    let played =
        desk.run(&format!("tournament --table solo --bot expert:network=a.net {rules} --games 1"));
    assert_says(&played, &["not trained with bed.price.red = 30"]);

    desk.run("train --game pig --set target=12 --games 1 --seed 1 --out start.net");
    desk.run("train --game pig --set target=13 --from start.net --games 3k --seed 1 --out fit.net");
    let played =
        desk.run("tournament --game pig --set target=13 --bot expert:network=fit.net --games 2");
    assert!(!played.contains("not trained"), "{played}");
}

#[test]
fn an_empty_value_in_a_template_is_a_blank() {
    let desk = Desk::new();
    for (game, bot) in [("innkeeper", "beds"), ("settlers", "economy")] {
        desk.write(
            "mine.toml",
            desk.run(&format!("rules --game {game} --template")).replace("= \"?\"", "= \"\""),
        );
        let run = format!("tournament --game {game} --bot {bot} --games 4 --seed 1 --force --out");
        desk.run(&format!("{run} shipped"));
        desk.run(&format!("{run} mine --rules mine.toml"));
        assert_eq!(desk.read("mine/games.csv"), desk.read("shipped/games.csv"));
    }
    desk.refuses("payout --set clock.marks.two_seats=", &["is blank", "[] for an empty one"]);
    desk.run("payout --set clock.marks.two_seats=[]");
}

#[test]
fn a_measure_in_an_accountants_form_is_read_and_an_odd_cell_is_named() {
    let desk = Desk::new();
    let report = |folder: &str, [first, second]: [&str; 2]| {
        let header = "arm,game_id,deal,seat,bot,score,rank,win,fines";
        desk.write(
            &format!("{folder}/games.csv"),
            format!("{header}\na,0,0,0,me,5,1,1,{first}\na,1,1,0,me,7,1,1,{second}\n"),
        );
        desk.run(&format!("report {folder}"))
    };
    report("plain", ["-20", "-10"]);
    report("accounts", ["(20)", "10-"]);
    assert_says(&desk.read("plain/summary.csv"), &["fines", "-15"]);
    assert_eq!(desk.read("accounts/summary.csv"), desk.read("plain/summary.csv"));
    assert_says(
        &report("odd", ["20", "n/a"]),
        &["left out of the means", "line 3", "`fines`", "`n/a`"],
    );
}

const ENDLESS: &str =
    "advise tests/faults/endless-position.toml --rules tests/faults/endless-cards.toml --bot mcts";

#[test]
fn cards_that_loop_for_ever_still_get_advice() {
    let desk = Desk::new();
    desk.bring("tests/faults");
    let advice = desk.json(&format!("{ENDLESS}:iterations=16 --iterations 200 --seed 1"));
    assert_eq!(advice["moves"][0]["notation"], "bank wood");
    // Two locations, and a point for each of at most a hundred bankings.
    assert!((3.0..=102.0).contains(&advice["moves"][0]["value"].as_f64().unwrap()), "{advice}");
}

#[cfg(unix)]
#[test]
fn a_search_in_an_endless_game_hears_an_interrupt() {
    use std::io::{BufRead, BufReader};
    let desk = Desk::new();
    desk.bring("tests/faults");
    let mut command = desk.command(&format!("{ENDLESS} --set bank_limit=0 --iterations 100M"));
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Seed")));
    std::thread::sleep(std::time::Duration::from_millis(500));
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) };
    assert!(!child.wait().unwrap().success());
}
