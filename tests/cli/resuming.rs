//! Interrupts, kills, torn files and full disks lose nothing.

use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use innsight::game::Rng;

use crate::desk::{Desk, assert_says};

const RUN: &str = "tournament --bot beds --bot random --games 300 --seed 1 --record decisions";

/// Starts a run into `a`, and returns once its `games.csv` has `bytes`.
fn start(desk: &Desk, arguments: &str, bytes: u64) -> Child {
    start_with(desk, arguments, bytes, libc::SIGINT, libc::SIG_DFL)
}

/// The same, with `signal` set to `action`, whatever the tests themselves have inherited.
fn start_with(
    desk: &Desk,
    arguments: &str,
    bytes: u64,
    signal: libc::c_int,
    action: libc::sighandler_t,
) -> Child {
    let mut command = desk.command(&format!("{arguments} --out a"));
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::signal(signal, action);
            Ok(())
        })
    };
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let started = Instant::now();
    while !desk.path("a/games.csv").metadata().is_ok_and(|file| file.len() >= bytes) {
        if started.elapsed().as_secs() > 60 {
            child.kill().unwrap();
            panic!("the run makes no progress: {:?}", child.wait_with_output());
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    child
}

fn interrupt(child: Child) -> String {
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) };
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    String::from_utf8(ended.stderr).unwrap()
}

#[track_caller]
fn assert_ends_like_an_unbroken_run(desk: &Desk) {
    desk.run(&format!("{RUN} --out a"));
    desk.run(&format!("{RUN} --out whole"));
    let (resumed, whole) = (desk.snapshot("a"), desk.snapshot("whole"));
    assert!(resumed.keys().filter(|name| *name != "torn-ends.txt").eq(whole.keys()));
    for (name, content) in whole.iter().filter(|(name, _)| *name != "run.json") {
        assert!(resumed[name] == *content, "{name} differs");
    }
}

#[test]
fn kills_at_seeded_points() {
    let (desk, mut rng, mut bytes) = (Desk::new(), Rng::new(1), 0);
    for _ in 0..8 {
        let mut child = start(&desk, RUN, bytes);
        child.kill().unwrap();
        child.wait().unwrap();
        bytes += u64::from(rng.below(8_000));
    }
    assert_eq!(desk.manifest("a")["status"], "partial");
    assert_ends_like_an_unbroken_run(&desk);
}

#[test]
fn a_file_torn_at_any_byte() {
    let (desk, mut rng) = (Desk::new(), Rng::new(2));
    let run = "tournament --bot beds --bot random --games 10 --seed 1 --record decisions --out a";
    desk.run(run);
    let whole = [desk.read("a/games.csv"), desk.read("a/decisions.csv")];
    let size = whole[0].len();
    for cut in [0, 5, size - 1].into_iter().chain((0..12).map(|_| rng.below(size as u32) as usize))
    {
        desk.write("a/games.csv", &whole[0][..cut]);
        desk.run(run);
        assert!([desk.read("a/games.csv"), desk.read("a/decisions.csv")] == whole, "cut at {cut}");
    }
}

#[test]
fn a_full_disk() {
    let desk = Desk::new();
    let ended = desk.shell(&format!("trap '' XFSZ; ulimit -f 2000; exec innsight {RUN} --out a"));
    assert_eq!(ended.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&ended.stderr), &["cannot write", "games are kept"]);
    assert!(desk.rows("a/games.csv").len() > 10);
    assert_ends_like_an_unbroken_run(&desk);
}

#[test]
fn an_interrupt_keeps_a_partial_summary_and_prints_the_command_that_resumes() {
    let desk = Desk::new();
    let said = interrupt(start(&desk, RUN, 5_000));
    assert_eq!(desk.rows("a/summary.csv")[0]["status"], "partial");
    assert!(desk.read("a/report.html").contains("Partial"));
    assert!(desk.shell(said.lines().last().unwrap()).status.success(), "{said}");
    assert_eq!(desk.manifest("a")["status"], "complete");
    assert_ends_like_an_unbroken_run(&desk);
}

#[test]
fn a_busy_folder_is_refused_and_an_endless_search_can_be_interrupted() {
    let desk = Desk::new();
    let run = "tournament --bot mcts:time=3600s --bot random --seed 1";
    let child = start(&desk, run, 1);
    desk.refuses(&format!("{run} --out a --force"), &["another process is writing a"]);
    assert_says(&interrupt(child), &["interrupted after 0 of"]);
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let desk = Desk::new();
    let child = start_with(&desk, &RUN.replace("300", "100"), 1, libc::SIGHUP, libc::SIG_IGN);
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGHUP) };
    assert!(child.wait_with_output().unwrap().status.success());
}

#[test]
fn a_bot_that_was_mended_inherits_no_forfeits() {
    let desk = Desk::new();
    let run = "tournament --game pig --bot 'external:command=sh bot.sh' --bot random --games 20 --seed 1 --out a";
    desk.write("bot.sh", "exit 1");
    desk.fails(run, 1, &["never started"]);
    assert!(desk.rows("a/games.csv").is_empty());
}

#[test]
fn more_games_extend_a_finished_run() {
    let desk = Desk::new();
    desk.run(&format!("{} --out a", RUN.replace("300", "51")));
    assert_ends_like_an_unbroken_run(&desk);
}

#[test]
fn another_runs_folder_is_left_alone_and_force_removes_only_our_files() {
    let desk = Desk::new();
    let run = "tournament --bot beds --bot random --out a --games";
    desk.run(&format!("{run} 10 --seed 1 --record decisions"));
    desk.write("a/notes.txt", "mine");
    desk.write("a/beds.csv", "mine too");
    let before = desk.snapshot("a");
    for (change, what) in [
        ("10 --seed 2 --record decisions", "another seed"),
        ("10 --seed 1 --record decisions --set bag.rogue=5", "other rules"),
        ("10 --seed 1 --record decisions --bot greedy", "other bots"),
        ("4 --seed 1 --record decisions", "more games"),
    ] {
        desk.refuses(&format!("{run} {change}"), &["a different run", what, "--force"]);
        assert!(desk.snapshot("a") == before);
    }
    desk.run(&format!("{run} 4 --seed 2 --force"));
    let after = desk.snapshot("a");
    assert!(after["notes.txt"] == "mine" && after["beds.csv"] == "mine too");
    assert!(!after.contains_key("decisions.csv"));

    let other_revision = desk.read("a/run.json").replace("\"revision\": 1", "\"revision\": 7");
    desk.write("a/run.json", other_revision);
    desk.refuses(&format!("{run} 6 --seed 2"), &["another revision of the bot"]);

    desk.write("b/games.csv", "my own games");
    desk.refuses("tournament --bot beds --out b --force", &["left alone"]);
    assert_eq!(desk.snapshot("b").into_values().collect::<Vec<_>>(), ["my own games"]);
}
