//! `--shard` and `merge`.

use crate::desk::Desk;

const RUN: &str = "tournament --bot beds --bot random --sweep bag.rogue=4..5 --games 12 --seed 1 --record decisions";

fn three_shards() -> Desk {
    let desk = Desk::new();
    (1..=3).for_each(|i| drop(desk.run(&format!("{RUN} --shard {i}/3 --out s{i}"))));
    desk
}

#[test]
fn merged_shards_have_the_bytes_of_one_run() {
    let desk = three_shards();
    desk.run(&format!("{RUN} --out whole"));
    desk.run("merge s3 s1 s2 --out merged");
    let [mut whole, mut merged] = ["whole", "merged"].map(|folder| desk.snapshot(folder));
    assert!(whole.remove("run.json").is_some() && merged.remove("run.json").is_some());
    assert!(whole == merged);
    assert_eq!(desk.rows("s1/summary.csv")[0]["status"], "partial");
}

#[test]
fn a_wrong_set_of_shards_is_refused_by_name() {
    let desk = three_shards();
    desk.run(&format!("{} --shard 2/3 --out foreign", RUN.replace("seed 1", "seed 9")));
    desk.refuses("merge s1 s3 --out m", &["missing: 2/3"]);
    desk.refuses("merge s1 s2 s2 s3 --out m", &["2/3 is given twice"]);
    desk.refuses("merge foreign s1 s3 --out m", &["foreign is a shard of a different run"]);
    desk.refuses("merge s1 s2 s3 --out s1", &["one of the shards"]);
    let manifest = desk.read("s3/run.json");
    desk.write("s3/run.json", manifest.replace("\"revision\": 1", "\"revision\": 7"));
    desk.refuses("merge s1 s2 s3 --out m", &["s3 is a shard", "another revision of the bot"]);
    desk.write("s3/run.json", manifest);
    let rows = desk.read("s2/games.csv");
    desk.write("s2/games.csv", &rows[..rows.len() / 2]);
    desk.refuses("merge s1 s2 s3 --out m", &["2/3 in s2 is unfinished"]);
    assert!(!desk.path("m").exists());
}

#[test]
fn a_shard_whose_decisions_are_cut_short_is_played_again() {
    let desk = three_shards();
    let decisions = desk.read("s2/decisions.csv");
    desk.write("s2/decisions.csv", decisions.split_inclusive('\n').take(200).collect::<String>());
    let mend = "run s2/run.json --shard 2/3 --out s2";
    desk.refuses("merge s1 s2 s3 --out m", &["its decisions.csv is cut short", mend]);
    desk.run(mend);
    assert!(desk.read("s2/decisions.csv") == decisions);
    desk.run("merge s1 s2 s3 --out m");
}

#[test]
#[cfg(unix)]
fn a_merge_keeps_few_files_open() {
    let desk = Desk::new();
    let run = "tournament --game pig --bot random --games 40 --seed 1 --record decisions";
    (1..=40).for_each(|i| drop(desk.run(&format!("{run} --shard {i}/40 --out s{i}"))));
    let ended = desk.shell("ulimit -n 24; innsight merge s* --out merged");
    assert!(ended.status.success(), "{ended:?}");
    assert_eq!(desk.manifest("merged")["games_played"], 40);
}
