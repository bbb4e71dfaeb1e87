//! No figure hides two different things.

use crate::desk::{Desk, Row, assert_says, flowed, number};

fn mean<'a>(rows: impl Iterator<Item = &'a Row>, column: &str) -> f64 {
    let values: Vec<f64> = rows.map(|row| number(row, column)).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}

/// Checks every row of a folder's `breakdown.csv` against its `games.csv`, and returns them.
#[track_caller]
fn checked_breakdown(desk: &Desk, folder: &str) -> Vec<Row> {
    let header =
        "arm,bot,by,value,games,win_rate,win_low,win_high,mean_score,score_low,score_high\n";
    assert!(desk.read(&format!("{folder}/breakdown.csv")).starts_with(header));
    let games = desk.rows(&format!("{folder}/games.csv"));
    let parts = desk.rows(&format!("{folder}/breakdown.csv"));
    for part in &parts {
        let own = games.iter().filter(|row| {
            row["arm"] == part["arm"]
                && row["bot"] == part["bot"]
                && row[&part["by"]] == part["value"]
        });
        assert_near(number(part, "games"), own.clone().count() as f64);
        assert_near(number(part, "win_rate"), mean(own.clone(), "win"));
        assert_near(number(part, "mean_score"), mean(own, "score"));
    }
    let in_seats = parts.iter().filter(|part| part["by"] == "seat");
    assert_near(in_seats.map(|part| number(part, "games")).sum(), games.len() as f64);
    parts
}

#[test]
fn roles_are_never_mixed_in_what_is_said() {
    let desk = Desk::new();
    let out =
        desk.run("tournament --table traders --bot green --bot adapt --games 80 --seed 1 --out a");
    assert_says(&out, &["As the innkeeper, ", "As the trader, "]);
    let parts = checked_breakdown(&desk, "a");
    let score = |row: &Row| format!(" {:.1} (", number(row, "mean_score"));
    for role in parts.iter().filter(|part| part["by"] == "role") {
        assert_says(&out, &[&score(role)]);
    }
    for mixed in desk.rows("a/summary.csv") {
        assert!(!flowed(&out).contains(&score(&mixed)), "{out}");
    }

    let games = desk.read("a/games.csv");
    let mut lines: Vec<&str> = games.lines().collect();
    lines[1..].reverse();
    desk.write("lone/games.csv", lines.join("\n"));
    assert_says(&desk.run("report lone"), &["As the innkeeper, "]);
    let mut alone = desk.rows("lone/breakdown.csv");
    alone.sort_by_key(|row| parts.iter().position(|part| part == row));
    assert_eq!(alone, parts);
}

#[test]
fn a_format_1_folder_gets_its_breakdown() {
    let desk = Desk::new();
    for (game, by) in [("innkeeper", "role"), ("settlers", "faction")] {
        let folder = format!("tests/fixtures/v1/{game}");
        desk.bring(&folder);
        desk.run(&format!("report {folder}"));
        assert!(checked_breakdown(&desk, &folder).iter().any(|part| part["by"] == by));
    }
}

#[test]
fn a_bot_against_itself_is_about_the_seats_and_factions() {
    let desk = Desk::new();
    let result =
        desk.json("tournament --game pig --bot greedy --bot greedy --games 3000 --seed 1 --out a");
    let first_seat = &checked_breakdown(&desk, "a")[0];
    let opening = format!("The first seat wins {:.1}%", 100.0 * number(first_seat, "win_rate"));
    assert_says(result["answer"][0].as_str().unwrap(), &[&opening]);

    // The second seating repeats the first game for game, and must not count as news.
    desk.run("tournament --game pig --bot greedy --games 1500 --seed 1 --out b");
    assert_eq!(desk.rows("b/breakdown.csv")[0]["win_low"], first_seat["win_low"]);

    let result = desk.json("tournament --game settlers --bot economy --games 30 --seed 1 --out c");
    assert_says(result["answer"][0].as_str().unwrap(), &["barbarians", "romans", "%"]);
    checked_breakdown(&desk, "c");
}

#[test]
fn one_bot_against_a_field_is_the_subject() {
    let desk = Desk::new();
    desk.write(
        "e.toml",
        "bots = ['random']\nfield = 'beds'\ntables = ['mirror', 'traders']\ngames = 30",
    );
    let answer = &desk.json("run e.toml --seed 1")["answer"];
    let [mirror, traders] = [0, 1].map(|arm| answer[arm].as_str().unwrap());
    assert_says(mirror, &["mirror: random wins", "It trails the field by", "less than beds, from"]);
    assert_says(traders, &["traders: As the innkeeper, random wins"]);
    assert!(!traders.contains("trails"));
}

#[test]
fn a_gap_comes_with_its_measured_cause() {
    let desk = Desk::new();
    let out =
        desk.run("tournament --table solo --bot adapt --bot stack --games 200 --seed 1 --out a");
    let games = desk.rows("a/games.csv");
    let of = |bot: &str| mean(games.iter().filter(|row| row["bot"] == bot), "drink_gold");
    assert_says(
        &out,
        &["comes from", &format!("drinks and goods ({:+.1} ±", of("adapt") - of("stack"))],
    );
}

#[test]
fn few_games_settle_nothing_and_print_no_infinity() {
    let desk = Desk::new();
    let bots = "--bot red --bot green --bot blue --bot yellow --bot adapt --seats 2";
    let out = desk.run(&format!("tournament {bots} --games 1 --seed 1 --out a"));
    assert_says(&out, &["nothing is settled", "±?"]);
    for text in [out, desk.read("a/report.html")] {
        assert!(
            ["±inf", "NaN", "-0 ±", "-0.0 ", ">-0<"].iter().all(|bad| !text.contains(bad)),
            "{text}"
        );
    }
}

#[test]
fn a_report_names_the_method_that_was_used() {
    let desk = Desk::new();
    desk.run("tournament --game pig --bot greedy --bot random --sprt --seed 1 --out a");
    let page = desk.read("a/report.html");
    assert!(page.contains("the data decided when to stop") && !page.contains("Holm"));
    let timed = desk.run("tournament --game pig --bot uct:time=100us --bot random --games 2");
    assert!(timed.contains("Not repeatable") && !flowed(&timed).contains("This repeats the run"));
}

#[test]
fn a_sweep_of_several_rules_ranks_them() {
    let desk = Desk::new();
    let sweep = "'bed.price.red' = [4, 8], 'bed.price.green' = [6, 7], rounds = [2, 3]";
    desk.write(
        "e.toml",
        format!("bots = ['green']\ntable = 'solo'\ngames = 40\nsweep = {{ {sweep} }}"),
    );
    let result = desk.json("run e.toml --seed 1 --out a");
    let games = desk.rows("a/games.csv");
    let at = |value: &str| mean(games.iter().filter(|row| row["arm"].contains(value)), "score");
    let [opening, first] = [0, 1].map(|place| result["answer"][place].as_str().unwrap());
    assert_says(
        opening,
        &[
            "first: rounds, bed.price.green.",
            "No significant effect was detected for bed.price.red",
        ],
    );
    assert_says(
        first,
        &[&format!("from 2 to 3: green gains {:.1} gold", at("rounds=3") - at("rounds=2"))],
    );

    desk.run("report a --export out");
    assert!(desk.snapshot("out").contains_key("each-rules-effect-on-mean-gold.svg"));
}

#[test]
fn a_long_sweep_says_who_is_best_where() {
    let desk = Desk::new();
    let sweep = "sweep = { 'bed.price.red' = [0, 1, 6, 15] }";
    desk.write("e.toml", format!("bots = ['red', 'green']\ngames = 40\nseed = 1\n{sweep}"));
    assert_says(&desk.run("run e.toml"), &["green at 0 and 1; undecided at 6; red at 15."]);
}

#[test]
fn an_arm_with_its_own_games_scales_resumes_and_shards() {
    let desk = Desk::new();
    let arms = "[[arm]]\nname = 'plain'\n[[arm]]\nname = 'few'\ngames = 28\n[[arm]]\nname = 'many'\ngames = 300";
    desk.write(
        "e.toml",
        format!("game = 'pig'\nbots = ['greedy', 'random']\nseed = 1\ngames = 100\n{arms}"),
    );
    let games = |folder: &str| -> Vec<f64> {
        let summary = desk.rows(&format!("{folder}/summary.csv"));
        summary.iter().step_by(2).map(|row| number(row, "games")).collect()
    };
    desk.run("run e.toml --threads 3 --out whole");
    assert_eq!(games("whole"), [100.0, 28.0, 300.0]);
    desk.run("run e.toml --games 50 --threads 1 --out grown");
    assert_eq!(games("grown"), [50.0, 14.0, 150.0]);
    desk.run("run grown/run.json --games 100 --out grown");
    for shard in 1..=2 {
        desk.run(&format!("run e.toml --shard {shard}/2 --out part{shard}"));
    }
    desk.run("merge part1 part2 --out merged");
    for name in
        ["grown/games.csv", "merged/games.csv", "grown/breakdown.csv", "merged/breakdown.csv"]
    {
        assert_eq!(
            desk.read(name),
            desk.read(&format!("whole/{}", name.split_once('/').unwrap().1))
        );
    }
}

#[cfg(unix)]
mod unfinished {
    use super::*;

    /// A bot that always asks for the same move.
    fn stubborn(desk: &Desk, name: &str, mv: &str) -> String {
        let script = format!(
            r#"read line; echo '{{"protocol": 1}}'; while read line; do echo '{{"move": "{mv}"}}'; done"#
        );
        desk.write(&format!("{name}.sh"), script);
        format!("--bot 'external:command=sh {name}.sh,name={name}'")
    }

    #[test]
    fn a_forfeit_counts_against_the_forfeiter_alone() {
        let desk = Desk::new();
        let faulty = stubborn(&desk, "faulty", "fly");
        let others = "--bot beds --bot random --seats 2 --seed 1";
        let spoiled = desk.json(&format!("tournament {faulty} {others} --games 48"));
        let clean = desk.json(&format!("tournament {others} --games 16"));
        assert_eq!(spoiled["summary"][0]["win_rate"], 0.0);
        for column in ["games", "win_rate", "win_low", "mean_score", "score_low"] {
            assert_eq!(spoiled["summary"][1][column], clean["summary"][0][column]);
        }
        let comparisons = spoiled["comparisons"].as_array().unwrap();
        let between = comparisons.iter().find(|c| c["bot_a"] == "beds").unwrap();
        assert_eq!(between["difference"], clean["comparisons"][0]["difference"]);

        let duel = desk.json(&format!("tournament {faulty} --bot random --games 20 --seed 1"));
        assert_eq!(duel["comparisons"][0]["verdict"], "b");
        let alone = desk.json(&format!("tournament {faulty} --table solo --games 4 --seed 1"));
        assert_eq!(alone["summary"][0]["win_rate"], 0.0);
    }

    #[test]
    fn a_bot_that_cannot_start_stops_the_run() {
        let desk = Desk::new();
        let dead = "external:command=false,name=dead";
        for command in [
            format!("tournament --bot {dead} --bot beds --bot random --games 600"),
            format!("tournament --bot {dead} --bot beds --sprt"),
            format!("tune --bot beds --against {dead}"),
            format!("balance --rule bed.price.red --bot red --bot {dead}"),
        ] {
            desk.fails(&command, 1, &["`dead` never started in 3 games", "crashed"]);
        }
    }

    #[test]
    fn a_game_that_is_cut_off_is_counted_and_left_out() {
        let desk = Desk::new();
        let holders = [stubborn(&desk, "a", "hold"), stubborn(&desk, "b", "hold")].join(" ");
        let out = desk.run(&format!("tournament --game pig {holders} --games 2 --seed 1 --out a"));
        let said =
            ["Cut off unfinished at 10,000 decisions", "2 of the 2 games", "No game was finished"];
        assert_says(&out, &said);
        desk.write("lone/games.csv", desk.read("a/games.csv"));
        assert_says(&desk.run("report lone"), &said);
    }

    #[test]
    fn games_that_repeat_each_other_are_warned_of() {
        let desk = Desk::new();
        let bots =
            [stubborn(&desk, "left", "column 1"), stubborn(&desk, "right", "column 7")].join(" ");
        let out = desk.run(&format!("tournament --game connect-four {bots} --games 20 --out a"));
        let said = ["repeat identical games", "only 2 different games"];
        assert_says(&out, &said);
        assert_says(&desk.run("report a"), &said);
        let varied = desk
            .run("tournament --game connect-four --bot random --bot random --games 20 --seed 1");
        assert!(!varied.contains("identical") && !varied.contains("alike"));
    }
}
