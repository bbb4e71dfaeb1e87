//! Whatever people and spreadsheets do to a results folder, the outcome is the right bytes or a
//! refusal, and never a loss.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use innsight::{Catalog, Run};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::desk::{Desk, assert_says};

type Files = BTreeMap<String, Vec<u8>>;

const DATA_FILES: [&str; 3] = ["games.csv", "decisions.csv", "moves.txt"];

fn read(folder: &Path) -> Files {
    let files = fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

fn write(folder: &Path, files: &Files) {
    fs::create_dir_all(folder).unwrap();
    for (name, bytes) in files {
        fs::write(folder.join(name), bytes).unwrap();
    }
}

#[derive(Debug, Clone, Copy)]
enum Damage {
    Semicolons,
    WindowsLineEnds,
    CrAndNotes,
    ByteOrderMark,
    Utf16,
    Sorted,
    Title,
    RowAdded,
    RowAddedWithoutLineEnd,
    RowCopied,
    RowRemoved,
    DigitChanged,
    DigitRemoved,
    QuoteAdded,
    CutShort,
    CutAtALine,
    Emptied,
    Deleted,
    FromAnotherRun,
}

impl Damage {
    #[rustfmt::skip]
    const ALL: [Self; 19] = [
        Self::Semicolons, Self::WindowsLineEnds, Self::CrAndNotes, Self::ByteOrderMark, Self::Utf16,
        Self::Sorted, Self::Title, Self::RowAdded, Self::RowAddedWithoutLineEnd, Self::RowCopied,
        Self::RowRemoved, Self::DigitChanged, Self::DigitRemoved, Self::QuoteAdded, Self::CutShort,
        Self::CutAtALine, Self::Emptied, Self::Deleted, Self::FromAnotherRun,
    ];

    /// The file after this damage, somewhere `at`. `foreign` is the same file of another run.
    fn done_to(self, bytes: &[u8], at: Index, foreign: &[u8]) -> Option<Vec<u8>> {
        let mut text = String::from_utf8(bytes.into()).unwrap();
        let mut lines: Vec<&str> = str::from_utf8(bytes).unwrap().split_inclusive('\n').collect();
        let line = at.index(lines.len());
        let digits: Vec<usize> =
            text.match_indices(|c: char| c.is_ascii_digit()).map(|(i, _)| i).collect();
        let digit = *at.get(&digits);
        match self {
            Self::Semicolons => text = text.replace(',', ";"),
            Self::WindowsLineEnds => text = text.replace('\n', "\r\n"),
            Self::CrAndNotes => text = text.replace('\n', ",note\r"),
            Self::ByteOrderMark => text.insert(0, '\u{feff}'),
            Self::Utf16 => {
                return Some(
                    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
                );
            }
            Self::Sorted => {
                lines[1..].sort_by(|a, b| b.cmp(a));
                text = lines.concat();
            }
            Self::Title => text.insert_str(0, "My results\n"),
            Self::RowAdded => text += "total,17\n",
            Self::RowAddedWithoutLineEnd => text += "total,17",
            Self::RowCopied => text += lines[line],
            Self::RowRemoved => text = [&lines[..line], &lines[line + 1..]].concat().concat(),
            Self::DigitChanged => {
                let other = if text[digit..].starts_with('7') { "8" } else { "7" };
                text.replace_range(digit..=digit, other);
            }
            Self::DigitRemoved => drop(text.remove(digit)),
            Self::QuoteAdded => text.insert(digit, '"'),
            Self::CutShort => return Some(bytes[..at.index(bytes.len())].into()),
            Self::CutAtALine => text = lines[..line].concat(),
            Self::Emptied => text.clear(),
            Self::Deleted => return None,
            Self::FromAnotherRun => return Some(foreign.into()),
        }
        Some(text.into())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Job {
    Resume,
    Merge,
    Report,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Found {
    Complete,
    /// Its `run.json` is that of a checkpoint some games before the end of the files.
    Killed,
    Format1,
}

/// Shard 1 of 2 in each state, and what the jobs give when nothing is damaged.
struct Samples {
    catalog: Catalog,
    complete: Files,
    killed: Files,
    format_1: Files,
    foreign: Files,
    second_shard: Files,
    extended: Files,
    merged: Files,
}

const GAMES: u64 = 12;

fn shard(index: u64, games: u64, folder: &Path) -> Run {
    let run = Run::tournament(["greedy", "random"]).game("connect-four").record_decisions(true);
    run.seed(1).games(games).shard(index, 2).threads(1).out(folder)
}

fn with_manifest(files: &Files, from: &Files, change: impl Fn(&mut serde_json::Value)) -> Files {
    let mut manifest = serde_json::from_slice(&from["run.json"]).unwrap();
    change(&mut manifest);
    let mut files = files.clone();
    files.insert("run.json".into(), format!("{manifest:#}\n").into());
    files
}

/// Whether all of `bytes`, which the file `name` held, are still somewhere in the folder.
fn is_kept(name: &str, bytes: &[u8], folder: &Files) -> bool {
    let now = folder.get(name).map_or(&[][..], Vec::as_slice);
    let same = bytes.iter().zip(now).take_while(|(old, new)| old == new).count();
    let tail = &bytes[same..];
    let aside = folder.get("torn-ends.txt").map_or(&[][..], Vec::as_slice);
    tail.is_empty()
        || aside.windows(tail.len()).any(|window| window == tail)
        || folder.get(&format!("earlier-1-{name}")).is_some_and(|copy| copy == bytes)
}

impl Samples {
    fn new() -> Self {
        let desk = Desk::new();
        let catalog = Catalog::default();
        let played = |run: Run| read(run.play(&catalog).unwrap().folder());
        let complete = played(shard(1, GAMES, &desk.path("first")));
        let start = played(shard(1, 4, &desk.path("start")));
        let killed = with_manifest(&complete, &start, |manifest| {
            manifest["experiment"]["games"] = GAMES.into();
            manifest["status"] = "partial".into();
            manifest["writing"] = true.into();
        });
        let mut format_1 = with_manifest(&complete, &complete, |manifest| {
            manifest["format_version"] = 1.into();
            manifest["files"].as_array_mut().unwrap().retain(|file| file != "moves.txt");
            manifest
                .as_object_mut()
                .unwrap()
                .retain(|key, _| key != "data" && key != "rows_digest");
        });
        format_1.retain(|name, _| name != "moves.txt" && !name.starts_with('.'));
        let second_shard = played(shard(2, GAMES, &desk.path("second")));
        let shards = [desk.path("first"), desk.path("second")];
        Self {
            foreign: played(shard(1, GAMES, &desk.path("foreign")).seed(2)),
            extended: played(shard(1, 2 * GAMES, &desk.path("extended"))),
            merged: read(
                innsight::merge(&catalog, &shards, desk.path("merged"), false).unwrap().folder(),
            ),
            catalog,
            complete,
            killed,
            format_1,
            second_shard,
        }
    }

    /// Does `job` after `damage` to the file `at`, checks the outcome, and says whether it was refused.
    fn check(&self, found: Found, job: Job, damage: Damage, file: Index, at: Index) -> bool {
        let sound = match found {
            Found::Complete => &self.complete,
            Found::Killed => &self.killed,
            Found::Format1 => &self.format_1,
        };
        // The data files have the most to lose, so they are drawn more often.
        let weight = |name: &String| if DATA_FILES.contains(&name.as_str()) { 3 } else { 1 };
        let names = sound.keys().filter(|name| !name.starts_with('.'));
        let names: Vec<&String> = names.flat_map(|name| vec![name; weight(name)]).collect();
        let name = *file.get(&names);
        let mut before = sound.clone();
        match damage.done_to(&sound[name], at, &self.foreign[name]) {
            Some(bytes) => before.insert(name.clone(), bytes),
            None => before.remove(name),
        };

        let desk = Desk::new();
        let folder = desk.path("a");
        write(&folder, &before);
        let outcome = match job {
            Job::Resume => shard(1, 2 * GAMES, &folder).play(&self.catalog),
            Job::Report => innsight::report(&self.catalog, &folder),
            Job::Merge => {
                write(&desk.path("b"), &self.second_shard);
                innsight::merge(&self.catalog, &[&folder, &desk.path("b")], desk.path("out"), false)
            }
        };
        let after = read(&folder);

        let damaged = before.get(name).map_or(&[][..], Vec::as_slice);
        let was_only_cut = sound[name].starts_with(damaged);
        let is_rewritten = name == "run.json" && outcome.is_ok();
        assert!(was_only_cut || is_rewritten || is_kept(name, damaged, &after), "{name} is lost");
        let results = match outcome {
            Ok(results) => results,
            Err(error) if error.is_input() => {
                let message = error.to_string();
                assert!(after == before, "refused, but not untouched: {message}");
                assert!(!desk.path("out").exists(), "{message}");
                let is_of_the_run =
                    name == "run.json" || (found, job) == (Found::Killed, Job::Merge);
                assert!(message.contains(name) || is_of_the_run, "{name} is not named: {message}");
                return true;
            }
            Err(other) => panic!("{name}: {other:?}"),
        };

        // Format 1 has no checksums, so only damage to the form of games.csv can be detected.
        let changes_a_figure =
            matches!(damage, Damage::DigitChanged | Damage::DigitRemoved | Damage::FromAnotherRun);
        if found == Found::Format1 && (changes_a_figure || name == "decisions.csv") {
            return false;
        }
        let written = read(results.folder());
        let is_right = |right: &Files, file: &str| written.get(file) == right.get(file);
        if job == Job::Report {
            assert!(DATA_FILES.iter().all(|file| after.get(*file) == before.get(*file)));
            let answer = results.answer().concat();
            let is_flagged =
                answer.contains("not this run's own") || answer.contains("no run.json");
            let is_detectable = found == Found::Complete && name != "run.json";
            assert!(
                is_right(&self.complete, "summary.csv") || is_flagged || !is_detectable,
                "{name}"
            );
        } else {
            let right = if job == Job::Resume { &self.extended } else { &self.merged };
            for file in ["games.csv", "decisions.csv", "summary.csv", "comparisons.csv"] {
                assert!(is_right(right, file), "{file} is wrong after damage to {name}");
            }
            assert!(is_right(right, "moves.txt") || !before.contains_key("moves.txt"));
        }
        false
    }
}

#[test]
fn any_damage_gives_the_right_bytes_or_a_refusal() {
    let samples = Samples::new();
    let cases = 300 * std::env::var("INNSIGHT_FUZZ").map_or(1, |times| times.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 30,
        ..Config::default()
    };
    let case = (
        select(&[Found::Complete, Found::Killed, Found::Format1][..]),
        select(&[Job::Resume, Job::Resume, Job::Merge, Job::Report][..]),
        select(&Damage::ALL[..]),
        any::<Index>(),
        any::<Index>(),
    );
    let refusals = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&case, |(found, job, damage, file, at)| {
        refusals.set(refusals.get() + u32::from(samples.check(found, job, damage, file, at)));
        Ok(())
    });
    outcome.unwrap();
    // Refusing everything would pass too.
    assert!((cases / 4..cases * 4 / 5).contains(&refusals.get()), "{refusals:?}");
}

const RUN: &str = "tournament --game pig --bot random --bot greedy --seed 1 --games 6";

#[test]
fn an_edited_score_stops_a_resume_and_is_flagged_by_a_report() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --out a"));
    assert!(!desk.run("report a").contains("own"));
    let games = desk.read("a/games.csv");
    let score = &desk.rows("a/games.csv")[0]["score"];
    desk.write("a/games.csv", games.replacen(&format!(",random,{score},"), ",random,999,", 1));
    let before = desk.snapshot("a");
    desk.refuses(&format!("{RUN} --out a"), &["games.csv is not as innsight wrote it", "--force"]);
    assert!(desk.snapshot("a") == before);
    assert_says(&desk.run("report a"), &["The rows of games.csv are not this run's own"]);
}

#[test]
fn a_report_replaces_the_users_files_only_when_forced() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --out a"));
    desk.write("mine/games.csv", desk.read("a/games.csv"));
    desk.write("mine/summary.csv", "my,own\n1,2\n");
    let before = desk.snapshot("mine");
    desk.refuses("report mine", &["summary.csv was not written by this run", "--force"]);
    assert!(desk.snapshot("mine") == before);
    desk.run("report mine --force");
    assert_eq!(desk.rows("mine/summary.csv").len(), 2);

    // From then on they are innsight's, also when the games change.
    desk.run(&format!("{RUN}0 --out a"));
    desk.write("mine/games.csv", desk.read("a/games.csv"));
    desk.run("report mine");
    assert_eq!(desk.rows("mine/summary.csv")[0]["games"], "60");
}

#[test]
fn a_torn_manifest_is_named_with_the_way_out() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --out a"));
    desk.write("a/run.json", &desk.read("a/run.json")[..500]);
    let before = desk.snapshot("a");
    for command in [
        &format!("{RUN} --out a"),
        &format!("{RUN} --out a --force"),
        "report a",
        "merge a --out m",
    ] {
        desk.refuses(command, &["run.json is damaged", "move it away"]);
    }
    assert!(desk.snapshot("a") == before);
    fs::remove_file(desk.path("a/run.json")).unwrap();
    assert_says(&desk.run("report a"), &["There is no run.json"]);
}

#[test]
fn all_that_follows_the_committed_games_is_set_aside() {
    let desk = Desk::new();
    let run = "tournament --game connect-four --bot mcts:time=50us --bot random --seed 1 --record decisions --out a --games";
    desk.run(&format!("{run} 2"));
    let checkpoint = desk.read("a/run.json").replace("\"data\":", "\"writing\": true, \"data\":");
    desk.run(&format!("{run} 4"));
    let games = desk.read("a/games.csv");

    // After a kill, only the games up to the last checkpoint are committed.
    let torn = &games[..games.len() - 3];
    desk.write("a/run.json", &checkpoint);
    desk.write("a/games.csv", torn);
    desk.run(&format!("{run} 6"));
    let committed: String = games.split_inclusive('\n').take(5).collect();
    assert!(desk.read("a/games.csv").starts_with(&committed));
    assert!(desk.read("a/torn-ends.txt").contains(&torn[committed.len()..]));
    for id in 0..6 {
        assert_says(
            &desk.run(&format!("replay a --game-id {id}")),
            &["reaches the recorded scores"],
        );
    }

    // These games cannot be played again, so a cut into the committed part is refused.
    desk.write("a/games.csv", committed);
    desk.refuses(&format!("{run} 8"), &["games.csv is not as innsight wrote it"]);
}

#[test]
fn tune_fails_at_once_where_it_cannot_write() {
    let desk = Desk::new();
    desk.write("file", "");
    desk.fails("tune --games 1e9 --seed 1 --out file/bot.toml", 1, &["cannot write file/bot.toml"]);
    desk.fails(
        &format!("tune --games 1e9 --seed 1 --out {}", "x".repeat(300)),
        1,
        &["cannot write"],
    );
    desk.refuses("tune --games 1e9 --seed 1 --out new/", &["is a folder"]);
}
