//! Programs as bots.

use crate::desk::{Desk, assert_says};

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
        ("exit 3".to_string(), "20s", "crashed"),
        (format!("{HELLO}; sleep 1000"), "300ms", "timed out"),
        (format!("{HELLO}; yes | tr -d '\\n'"), "20s", "flooded"),
        (format!("{HELLO}; yes"), "20s", "bad reply"),
        (format!(r#"{HELLO}; echo '{{"move": "fly"}}'"#), "20s", "illegal move"),
        (r#"echo '{"protocol": 2}'"#.into(), "20s", "bad reply"),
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
        let bot = format!("'external:command=sh bot.sh,timeout={timeout}'");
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
    let request: serde_json::Value = serde_json::from_str(&desk.read("request")).unwrap();
    assert!(request["view"]["hand"].is_array());
    assert!(request["view"]["rivals"][0]["hand"]["faction"].is_number());
}

#[test]
fn a_file_starts_no_program_without_consent() {
    let desk = Desk::new();
    desk.write("bot.toml", "kind = 'external'\ncommand = ['touch', 'ran']");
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
