//! `expert` fits itself to rules outside its training. The fits here are short ones.

use crate::desk::{Desk, assert_says, flowed, number};

const STRANGE: &str = "tournament --table solo --set boat.places=3 --seed 1";
const FITTING: &str = "it is fitted to them first";

/// Standard output and standard error.
fn said(desk: &Desk, arguments: &str) -> [String; 2] {
    let output = desk.command(arguments).output().unwrap();
    let said = [output.stdout, output.stderr].map(|bytes| flowed(&String::from_utf8_lossy(&bytes)));
    assert!(output.status.success(), "{said:?}");
    said
}

fn kept_fits(desk: &Desk) -> Vec<std::path::PathBuf> {
    let files = std::fs::read_dir(desk.path("cache")).into_iter().flatten();
    files.map(|file| file.unwrap().path()).collect()
}

fn network(desk: &Desk, folder: &str, group: usize) -> String {
    let bot = &desk.manifest(folder)["experiment"]["arm"][group]["bots"][0];
    bot["assets"]["network"].as_str().unwrap().into()
}

#[test]
fn a_fit_gains_is_kept_and_gives_the_same_run_however_it_is_come_by() {
    let desk = Desk::new();
    let run = format!(
        "{STRANGE} --bot expert:fit=1500,name=fit --bot expert:fit=0,name=plain --games 400"
    );
    let [_, remarks] = said(&desk, &format!("{run} --threads 3 --out first"));
    assert_says(
        &remarks,
        &[FITTING, "by 1,500 games of self-play", "ahead of the shipped network"],
    );
    let summary = desk.rows("first/summary.csv");
    let gold = |bot| number(summary.iter().find(|row| row["bot"] == bot).unwrap(), "mean_score");
    assert!(gold("fit") > gold("plain") + 2.0, "{summary:?}");
    assert_says(&desk.read("first/report.html"), &["fitted to these rules by 1,500 games"]);

    let [_, remarks] = said(&desk, &format!("{run} --out kept"));
    assert!(!remarks.contains(FITTING), "{remarks}");
    std::fs::write(&kept_fits(&desk)[0], "damaged").unwrap();
    let [_, remarks] = said(&desk, "run first/run.json --out stored");
    assert!(!remarks.contains(FITTING), "{remarks}");
    let [_, remarks] = said(&desk, &format!("{run} --threads 1 --out anew"));
    assert_says(&remarks, &[FITTING]);
    for folder in ["kept", "stored", "anew"] {
        assert_eq!(desk.read(&format!("{folder}/games.csv")), desk.read("first/games.csv"));
    }
}

#[test]
fn one_fit_serves_a_sweep_and_leaves_other_arms_alone() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        r#"table = "solo"
        bots = ["expert:fit=40", "expert:fit=40,prefer=spread"]
        [[arm]]
        name = "usual"
        [[arm]]
        name = "prices"
        sweep.bed.price.red = [6, 20, 21]"#,
    );
    let [report, _] = said(&desk, "run mine.toml --games 2 --seed 1 --out a");
    assert!(!report.contains("not trained"), "{report}");
    assert_eq!(kept_fits(&desk).len(), 1);
    desk.run("tournament --bot expert --games 2 --out shipped");
    assert_eq!(network(&desk, "a", 0), network(&desk, "shipped", 0));
    assert_ne!(network(&desk, "a", 1), network(&desk, "shipped", 0));
    let sweep = "tournament --bot expert --field beds --sweep bot.fit=0,10";
    desk.refuses(sweep, &["one fit serves a whole sweep"]);
}

#[test]
fn a_fit_that_is_worse_does_not_play() {
    let desk = Desk::new();
    let mut was_kept = Vec::new();
    // These rules change little, so a few games do harm about as often as good.
    for price in 9..17 {
        let solo = format!(
            "tournament --table solo --set goods.large.red={price} --games 30 --seed 1 --force"
        );
        let [report, remarks] =
            said(&desk, &format!("{solo} --bot expert:fit={},name=a --out fit", 20 * price));
        assert!(!report.contains("not trained"), "{report}");
        desk.run(&format!("{solo} --bot expert:name=a --no-fit --out plain"));
        let plays_as_shipped = desk.read("fit/games.csv") == desk.read("plain/games.csv");
        assert_eq!(remarks.contains("behind the shipped network"), plays_as_shipped, "{remarks}");
        was_kept.push(!plays_as_shipped);
        if was_kept.contains(&true) && was_kept.contains(&false) {
            return;
        }
    }
    panic!("all the fits ended alike: {was_kept:?}");
}

#[test]
fn a_skipped_fit_and_a_named_network_are_warned_of() {
    let desk = Desk::new();
    let sweep = "--sweep bed.price.red=20,21";
    let report = desk
        .run(&format!("tournament --table solo --bot expert --games 2 {sweep} --no-fit --out a"));
    assert_says(&report, &["not trained with bed.price.red = 20 and bed.price.red = 21"]);
    assert_says(desk.manifest("a")["command"].as_str().unwrap(), &["--no-fit"]);
    assert_says(&desk.run("run a/run.json --out again"), &["not trained"]);

    let named = format!("expert:network=a/network-{}.bin", &network(&desk, "a", 0)[..16]);
    let report = desk.run(&format!("{STRANGE} --bot {named} --games 2"));
    assert_says(&report, &["not trained with boat.places = 3", "innsight train"]);
    desk.refuses(&format!("{STRANGE} --bot {named},fit=100"), &["plays as it is"]);
    assert!(kept_fits(&desk).is_empty());
}

#[test]
fn a_changed_card_is_fitted_to_and_another_deck_is_refused() {
    let desk = Desk::new();
    let duel = "tournament --game settlers --bot expert:fit=8 --bot random --games 2 --seed 1";
    let [_, remarks] = said(&desk, duel);
    assert!(!remarks.contains(FITTING));
    let changed = format!("{duel} --set card.common.pedlar.copies=0");
    let [report, remarks] = said(&desk, &changed);
    assert!(remarks.contains(FITTING) && !report.contains("not trained"), "{report}");
    desk.refuses(
        &format!("{duel} --rules settlers-stand-ins"),
        &["does not know", "innsight train"],
    );
}

#[test]
fn advice_balance_and_tuning_are_fitted_too() {
    let desk = Desk::new();
    desk.bring("examples/positions/innkeeper-early.toml");
    for job in [
        "advise examples/positions/innkeeper-early.toml --set bed.price.red=30 --iterations 50",
        "tune --against beds --param lean=0..1 --set bed.price.red=31 --table solo --games 100",
        "balance --rule bed.price.red --range 20..21 --bot random --games 4",
    ] {
        let [answer, remarks] = said(&desk, &format!("{job} --bot expert:fit=10 --seed 1"));
        assert!(remarks.contains(FITTING) && !answer.contains("not trained"), "{answer}");
    }
}

#[test]
fn a_cache_that_cannot_be_written_stops_nothing() {
    let desk = Desk::new();
    desk.write("cache", "a file, not a folder");
    let [_, remarks] = said(&desk, &format!("{STRANGE} --bot expert:fit=10 --games 2"));
    assert_says(&remarks, &["not kept for the next time"]);
}
