//! Programs as bots.

use serde_json::{Value as Json, json};

use crate::desk::{Desk, assert_says, number};

const HELLO: &str = r#"read line; echo '{"protocol": 1}'; read line"#;

#[test]
fn the_example_bot_plays_and_its_games_replay_without_it() {
    let desk = Desk::new();
    desk.bring("bots/example.py");
    desk.run("tournament --bot random --bot 'external:command=python3 bots/example.py' --games 2 --out a");
    assert!(desk.rows("a/games.csv").iter().all(|row| row["forfeit"].is_empty()));
    std::fs::remove_file(desk.path("bots/example.py")).unwrap();
    assert_says(&desk.run("replay a --game-id 1"), &["Make a green bed", "the recorded scores"]);
}

#[test]
fn a_faulty_bot_forfeits_with_its_reason() {
    let desk = Desk::new();
    for (script, timeout, reason) in [
        (format!("{HELLO}; exit 3"), "20s", "crashed"),
        (format!("{HELLO}; sleep 1000"), "300ms", "timed out"),
        (format!("{HELLO}; yes | tr -d '\\n'"), "20s", "flooded"),
        (format!("{HELLO}; yes"), "20s", "bad reply"),
        (format!(r#"{HELLO}; echo '{{"move": "fly"}}'"#), "20s", "illegal move"),
    ] {
        desk.write("bot.sh", script);
        let bot = format!("'external:command=sh bot.sh,timeout={timeout},name=faulty'");
        let out =
            desk.run(&format!("tournament --bot {bot} --bot random --games 2 --out a --force"));
        assert_says(&out, &[&format!("faulty forfeited 2 games in mirror: {reason} (2)")]);
        for row in desk.rows("a/games.csv") {
            assert_eq!(row["forfeit"].starts_with(reason), row["bot"] == "faulty");
            assert_eq!(row["win"] == "0", row["bot"] == "faulty");
        }
    }
}

#[test]
fn a_bot_that_cannot_start_is_reported_in_its_own_words() {
    let desk = Desk::new();
    for (script, reason) in [
        (
            "echo Traceback >&2; echo 'No module named torch' >&2",
            "crashed: could not start: No module named torch",
        ),
        (r#"echo '{"protocol": 3}'"#, "it speaks protocol 3, not 1 or 2"),
        ("sleep 100", "no first reply within 2s"),
    ] {
        desk.write("bot.sh", script);
        let game = "play --game connect-four --bot 'external:command=sh bot.sh,startup=2s'";
        let mut game = assert_cmd::Command::from_std(desk.command(game));
        let output = game.write_stdin("column 1\nquit\n").output().unwrap();
        assert_says(&String::from_utf8_lossy(&output.stderr), &[reason]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_run() {
    let wait_for = |what: &str, done: &dyn Fn() -> bool| {
        let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(10));
        assert!((0..2000).inspect(pause).any(|_| done()), "{what}");
    };
    for (script, timeout, is_killed) in [
        ("sleep 100 & echo $$ $! >> ids; wait", "500ms", false),
        ("echo $$ >> ids; exec sleep 100", "1000s", true),
    ] {
        let desk = Desk::new();
        desk.write("ids", "");
        desk.write("bot.sh", script);
        let bot = format!("'external:command=sh bot.sh,startup={timeout}'");
        let mut run = desk.command(&format!("tournament --bot {bot} --bot random --games 2"));
        let quiet = std::process::Stdio::null;
        let mut child = run.stdout(quiet()).stderr(quiet()).spawn().unwrap();
        wait_for("the bot starts", &|| desk.read("ids").contains('\n'));
        if is_killed {
            child.kill().unwrap();
        }
        child.wait().unwrap();
        for id in desk.read("ids").split_whitespace() {
            let status = || std::fs::read_to_string(format!("/proc/{id}/stat"));
            wait_for("a child lives on", &|| status().map_or(true, |stat| stat.contains(") Z ")));
        }
    }
}

#[test]
fn a_bot_gets_its_arguments_as_they_are_and_only_its_own_view() {
    let desk = Desk::new();
    desk.write("bot.sh", format!(r#"echo "$1" > argument; {HELLO}; echo "$line" > request"#));
    let bot = r#""external:command=sh bot.sh '$(touch ran);*'""#.replace('$', "\\$");
    desk.run(&format!("tournament --game settlers --bot {bot} --bot random --games 2 --threads 1"));
    assert!(desk.read("argument") == "$(touch ran);*\n" && !desk.path("ran").exists());
    let request: Json = serde_json::from_str(&desk.read("request")).unwrap();
    assert!(request["view"]["hand"].is_array());
    assert!(request["view"]["rivals"][0]["hand"]["faction"].is_number());
}

#[test]
fn a_file_starts_no_program_without_consent() {
    let desk = Desk::new();
    desk.write("bot.py", diarist("pass"));
    std::fs::create_dir(desk.path("heard")).unwrap();
    let command = "['sh', '-c', 'touch ran; exec python3 bot.py']";
    desk.write("bot.toml", format!("kind = 'external'\ncommand = {command}"));
    desk.write("theirs.toml", "bots = ['bot.toml', 'random']\ngames = 2");
    desk.write("saved.toml", "seed = 1\nseat = 1\nmoves = []\nbots = ['bot.toml']");
    desk.run("run theirs.toml --allow-external --out a");
    std::fs::remove_file(desk.path("ran")).unwrap();
    for command in [
        "run theirs.toml",
        "run a/run.json",
        "tournament --bot bot.toml",
        "play saved.toml",
        "tune --bot beds --against bot.toml",
    ] {
        desk.refuses(command, &["touch", "--allow-external"]);
    }
    desk.run("report a");
    desk.run("replay a --game-id 0 --review --iterations 10");
    assert!(!desk.path("ran").exists());
}

/// A bot of protocol 2 that plays the first move. It runs `on_end` after each game, and when its
/// input closes it takes a moment to save all that it has heard, in a file of its own.
fn diarist(on_end: &str) -> String {
    format!(
        r#"
import json, os, sys, time
heard = []
for line in sys.stdin:
    message = json.loads(line)
    heard.append(message)
    if message["type"] == "start":
        print('{{"protocol": 2}}', flush=True)
    elif message["type"] == "choose":
        print(json.dumps({{"move": message["moves"][0]}}), flush=True)
    else:
        {on_end}
time.sleep(0.1)
print("saving", flush=True)
json.dump([m for m in heard if m["type"] != "choose"], open(f"heard/{{os.getpid()}}", "w"))
"#
    )
}

/// The `start` and `end` messages that each process of a [`diarist`] heard in a run.
fn diaries(desk: &Desk, on_end: &str, command: &str) -> Vec<Vec<Json>> {
    desk.write("bot.py", diarist(on_end));
    std::fs::create_dir(desk.path("heard")).unwrap();
    desk.run(&format!("{command} --out a"));
    assert!(desk.rows("a/games.csv").iter().all(|row| row["forfeit"].is_empty()));
    desk.snapshot("heard").values().map(|diary| serde_json::from_str(diary).unwrap()).collect()
}

const DIARIST: &str = "--bot 'external:command=python3 -S bot.py,name=own'";

#[test]
fn one_process_hears_the_rules_and_the_result_of_every_game_in_a_sweep() {
    let desk = Desk::new();
    desk.write(
        "sweep.toml",
        "games = 2\nbots = ['external:command=python3 -S bot.py,name=own', 'random']\n\
         [sweep]\n'bed.price.red' = [4, 9]",
    );
    let diaries = diaries(&desk, "pass", "run sweep.toml --allow-external --threads 1");
    let [heard] = &diaries[..] else { panic!("{} processes", diaries.len()) };
    let rows = desk.rows("a/games.csv");
    assert_eq!(heard.len(), 8);
    let mut prices = Vec::new();
    for (messages, seats) in heard.chunks(2).zip(rows.chunks(2)) {
        let [start, end] = messages else { unreachable!() };
        assert_eq!(start["protocol"], 1);
        assert_eq!(start["protocols"], json!([1, 2]));
        assert_eq!(seats[start["seat"].as_u64().unwrap() as usize]["bot"], "own");
        prices.push(start["rules"]["bed.price.red"].as_u64().unwrap());
        assert_eq!(end["type"], "end");
        for (seat, row) in seats.iter().enumerate() {
            assert_eq!(end["scores"][seat].as_f64(), Some(number(row, "score")));
            assert_eq!(end["wins"][seat].as_f64(), Some(number(row, "win")));
        }
    }
    prices.sort();
    assert_eq!(prices, [4, 4, 9, 9]);
}

#[test]
fn a_bot_in_two_seats_has_two_processes_and_may_answer_the_end() {
    let command =
        format!("tournament --game connect-four {DIARIST} {DIARIST} --games 6 --threads 1");
    let diaries = diaries(&Desk::new(), "print('{}', flush=True)", &command);
    assert_eq!(diaries.iter().map(Vec::len).collect::<Vec<_>>(), [12, 12]);
}

#[test]
fn a_process_that_leaves_between_games_is_replaced() {
    let command =
        format!("tournament --game connect-four {DIARIST} --bot random --games 2 --threads 1");
    assert_eq!(diaries(&Desk::new(), "break", &command).len(), 2);
}

#[test]
fn loading_has_its_own_time_and_saving_a_limit() {
    let desk = Desk::new();
    let moves = r#"read line; case $line in *choose*) echo '{"move": "hold"}';; esac"#;
    let script = format!(
        r#"sleep 1.2; read line; echo '{{"protocol": 2}}'; while {moves}; [ "$line" ]; do :; done; touch closed; sleep 1000"#
    );
    desk.write("bot.sh", script);
    let bot = "'external:command=sh bot.sh,timeout=1s,shutdown=500ms'";
    desk.typing(&format!("play --game pig --bot {bot} --seed 1"), "hold\nhold\nquit\n");
    assert!(desk.path("closed").exists());
}

#[test]
fn a_game_against_a_person_has_one_process() {
    let desk = Desk::new();
    let replies = r#"read line; echo '{"protocol": 1}'; while read line; do echo '{"move": "column 1"}'; done"#;
    desk.write("bot.sh", format!("echo start >> starts; {replies}"));
    let typed = "column 2\ncolumn 3\ncolumn 2\nquit\n";
    desk.typing("play --game connect-four --bot 'external:command=sh bot.sh'", typed);
    assert_eq!(desk.read("starts"), "start\n");
}

#[test]
fn backslashes_and_quoted_commas_are_passed_as_typed() {
    let desk = Desk::new();
    desk.write("bot.sh", format!(r#"printf '%s\n' "$@" > arguments; {HELLO}"#));
    let bot = r#"external:command=sh bot.sh C:\Python\python.exe "a=1,b=2" --c="d,,e=3",name=Bo's"#;
    let mut run = desk.command("tournament --bot random --games 2 --threads 1 --out a --bot");
    run.arg(bot).output().unwrap();
    assert_eq!(desk.read("arguments"), "C:\\Python\\python.exe\na=1,b=2\n--c=d,,e=3\n");
    assert_says(&desk.read("a/run.json"), &["\"Bo's\""]);
}
