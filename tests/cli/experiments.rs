//! `run`: the shipped questions, and experiments of one's own.

use crate::desk::{Desk, assert_says, number};

#[test]
fn the_main_job_answers_in_words_from_an_empty_folder() {
    let desk = Desk::new();
    let file = desk.run("list bed-colours").replace("max_games", "max_games = 6 #");
    desk.write("small.toml", file.replace("iterations=16", "iterations=2"));
    let out = desk.run("run small.toml --games 2600 --seats 3 --out a");
    assert_says(
        &out,
        &["Which bed colours should I make?", "Make your first recruit the Housekeeper"],
    );
    assert_says(&out, &["By day", "Look up", "against 2 Traders", "played equally well"]);
    let words: Vec<&str> = out.split(|c: char| !c.is_alphanumeric()).collect();
    assert!(
        !["adapt", "mirror", "arm", "solo"].iter().any(|jargon| words.contains(jargon)),
        "{out}"
    );
    let screen = desk.command("report a").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&screen).lines().count() <= 20);
    let claims = desk.rows("a/claims.csv");
    for name in ["housekeeper", "red>blue", "adapt>spread"] {
        assert!(claims.iter().any(|row| row["claim"] == name), "{name}");
    }
    assert_says(
        &desk.read("a/report.html"),
        &["the heuristic, among Traders", "expert with search, alone", "bed gold per hour"],
    );
    assert_eq!(desk.run("report a"), out);
    let page = desk.read("a/report.html");
    assert!(!page.contains("src=") && !page.contains("href="), "the page is not self-contained");

    // The beds of beds.csv are the beds of games.csv.
    let is_red = |row: &&crate::desk::Row| row["arm"] == "solo" && row["bot"] == "red";
    let (beds, games) = (desk.rows("a/beds.csv"), desk.rows("a/games.csv"));
    assert!(beds.iter().filter(is_red).all(|row| row["colour"] == "red"));
    let paid = |row| number(row, "bed_gold") + number(row, "loyal_bonus_gold");
    assert_eq!(
        beds.iter().filter(is_red).map(|row| number(row, "gold")).sum::<f64>(),
        games.iter().filter(is_red).map(paid).sum::<f64>()
    );
}

#[test]
fn the_verdict_follows_the_rules() {
    let desk = Desk::new();
    desk.write("mine.toml", "study = 'beds'\ntable = 'solo'\nbots = ['red', 'blue']\nseed = 1");
    for colour in ["red", "blue"] {
        let out = desk.run(&format!("run mine.toml --games 200 --set bed.price.{colour}=30"));
        assert_says(&out, &[&format!("one colour, take {colour}, not"), "Changed rules"]);
    }
}

#[test]
fn the_advice_is_drawn_on_the_inn_whatever_the_bots_are_called() {
    let desk = Desk::new();
    let bots = "['beds:name=red', 'beds:prefer=blue,name=adapt', 'beds:prefer=spread,name=<b>']";
    desk.write(
        "mine.toml",
        format!("study = 'beds'\ntable = 'solo'\nseed = 1\ngames = 1200\nbots = {bots}"),
    );
    let out = desk.run("run mine.toml --out a");
    assert_says(
        &out,
        &["over the best single colour", "which is no colour twice", "`beds`, alone"],
    );
    let page = desk.read("a/report.html");
    assert!(page.contains("Made by day") && !page.contains("<b>"));
}

#[test]
fn a_loyal_customer_is_measured_by_giving_one() {
    let desk = Desk::new();
    let file = desk.run("list loyal-stacking").replace("iterations=32", "iterations=2");
    desk.write("small.toml", file.replace("max_games", "max_games = 4 #"));
    let out = desk.run("run small.toml --games 40 --no-fit --out a");
    assert_says(&out, &["One more loyal", "eds of different colours"]);
    assert_says(
        &desk.read("a/report.html"),
        &["For a designer", "favour it no further", "green, 3 loyal", "4.00x"],
    );
    desk.write("gift.toml", "study = 'loyal'\ntable = 'solo'\nbots = ['beds']\ncontrol = true\nseed = 1\n[sweep]\ngift.colour = ['green']\ngift.round = [1]");
    desk.run("run gift.toml --games 3000 --out b");
    assert_says(&desk.read("b/report.html"), &["loyal bonus (+"]);
}

#[test]
fn worth_ranks_what_a_player_must_do_without() {
    let desk = Desk::new();
    let out = desk.run("run worth --games 120 --out a");
    assert_says(&out, &["You would miss most", "for Housekeeper", "You might not miss"]);
    assert_says(&desk.read("a/report.html"), &["the heuristic"]);
    let contrasts = desk.rows("a/contrasts.csv");
    let is_loss = |row: &&crate::desk::Row| {
        row["arm_a"].ends_with("=housekeeper") && row["metric"] == "score"
    };
    assert!(
        contrasts.iter().filter(is_loss).all(|row| number(row, "high") < 0.0)
            && contrasts.iter().any(|row| is_loss(&row))
    );
}

#[test]
fn every_card_is_valued_by_giving_it() {
    let desk = Desk::new();
    let file = desk.run("list card-worth");
    let cards = desk.run("rules --game settlers --cards --format csv");
    let names = cards.lines().filter_map(|line| line.strip_prefix("card.")?.split('.').nth(1));
    assert!(
        names.clone().count() > 100
            && names.into_iter().all(|name| file.contains(&format!("\"{name}\"")))
    );
    desk.write(
        "quick.toml",
        file.replace("\"expert:depth=1,name=expert\", ", "").replace("expert:depth=1,", "economy:"),
    );
    assert_says(
        &desk.run("run quick.toml --games 4"),
        &["One more card in the opening hand", "Japanese: "],
    );
}

#[test]
fn the_marketplace_is_measured_by_round_stand_and_faction() {
    let desk = Desk::new();
    let out = desk.run("run marketplace --games 16 --out a");
    assert_says(&out, &["bot `expert`", "round 5", "Wrestling", "Egyptians", "printed copy"]);
    let claims: Vec<String> =
        desk.rows("a/claims.csv").into_iter().map(|row| row["claim"].clone()).collect();
    assert!(claims.len() == 13 && claims.contains(&"merchant".into()), "{claims:?}");

    // Staying away in the last round changes no earlier visit.
    let summary = desk.rows("a/summary.csv");
    let visits = |bot: &str, round| {
        number(
            summary.iter().find(|row| row["bot"] == bot).unwrap(),
            &format!("mean_visits_round_{round}"),
        )
    };
    assert!((1..=4).all(|round| visits("free", round) == visits("not in round 5", round)));
    assert!(visits("free", 5) > 0.0 && visits("not in round 5", 5) == 0.0);
}

#[test]
fn a_sweep_changes_rules_and_bots() {
    let desk = Desk::new();
    desk.write(
        "sweep.toml",
        "table = 'solo'\nbots = ['beds']\nseed = 1\ngames = 60\n\
         sweep = { rounds = [1, 3], bot.prefer = ['red', 'blue'] }",
    );
    desk.run("run sweep.toml --out a");
    let arms = desk.rows("a/summary.csv");
    assert_eq!(arms[3]["arm"], "solo rounds=3 bot.prefer=blue");
    assert!(number(&arms[2], "score_low") > 2.0 * number(&arms[0], "score_high"));
    assert!(number(&arms[3], "mean_loyal_blue") > number(&arms[2], "mean_loyal_blue") + 1.0);
}

#[test]
fn a_wanted_precision_is_about_met() {
    let desk = Desk::new();
    desk.write("p.toml", "table = 'solo'\nbots = ['red', 'blue']\nseed = 1\nprecision = 2");
    let found = &desk.json("run p.toml")["comparisons"][0];
    let half = (found["high"].as_f64().unwrap() - found["low"].as_f64().unwrap()) / 2.0;
    assert!((1.4..=2.05).contains(&half), "{half}");
}

#[test]
fn sensitivity_tells_first_place_from_the_lesser_verdicts() {
    let desk = Desk::new();
    desk.write("s.toml", "table = 'solo'\nbots = ['beds', 'blue', 'random']\nseed = 1\ngames = 60");
    let out = desk.run("run s.toml --sensitivity --samples 10 --out a");
    assert_says(&out, &["on first place, the weakest is that beds beats"]);
}

#[test]
fn sensitivity_finds_the_rule_that_reverses_a_verdict() {
    let desk = Desk::new();
    desk.write(
        "s.toml",
        "table = 'solo'\nbots = ['red', 'green']\nseed = 1\ngames = 400\n\
         rules.bed.price.red = { value = 12, provenance = 'assumed', choices = [0, 12] }",
    );
    let out = desk.run("run s.toml --sensitivity --samples 20 --out a");
    assert_says(&out, &["look these up first: bed.price.red (reverses 1 verdict)", "20 rulesets"]);
    let page = desk.read("a/report.html");
    assert_says(&page, &["bed.price.red = 0"]);
    desk.run("report a");
    assert!(desk.read("a/report.html") == page);
}
