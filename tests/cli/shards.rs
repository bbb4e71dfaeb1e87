//! `--shard` and `merge`.

use crate::desk::Desk;

const RUN: &str = "run loyal-stacking --games 12 --record decisions";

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
    desk.run(&format!("{RUN} --shard 2/3 --seed 9 --out foreign"));
    desk.refuses("merge s1 s3 --out m", &["missing: 2/3"]);
    desk.refuses("merge s1 s2 s2 s3 --out m", &["2/3 is given twice"]);
    desk.refuses("merge foreign s1 s3 --out m", &["foreign is a shard of a different run"]);
    desk.refuses("merge s1 s2 s3 --out s1", &["one of the shards"]);
    let rows = desk.read("s2/games.csv");
    desk.write("s2/games.csv", &rows[..rows.len() / 2]);
    desk.refuses("merge s1 s2 s3 --out m", &["2/3 in s2 is unfinished"]);
    assert!(!desk.path("m").exists());
}
