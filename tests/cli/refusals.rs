//! Bad input and limits: a clear message, exit status 2, and nothing written.

use crate::desk::Desk;

#[test]
fn bad_flags_bots_and_rules() {
    let desk = Desk::new();
    for (flags, said) in [
        ("--bot gredy", "did you mean `greedy`"),
        ("--bot mcts:iteration=5", "did you mean `iterations`"),
        ("--bot mcts:iterations", "key=value"),
        ("--bot mcts:iterations=5,time=1s", "not both"),
        ("--bot mcts:time=250", "with its unit"),
        ("--bot uct:blend=0.5", "no effect"),
        ("--bot beds:prefer=purple", "purple"),
        ("--bot economy", "no bot `economy`"),
        ("--bot nowhere.toml", "cannot read nowhere.toml"),
        ("--bot external:command=no-such-program", "no program `no-such-program`"),
        ("--bot beds --table miror", "did you mean `mirror`"),
        ("--bot beds --seats 5", "from 2 to 4"),
        ("--bot beds --set bed.prize.red=1", "did you mean `bed.price.red`"),
        ("--bot beds --set bag.red", "KEY=VALUE"),
        ("--bot beds --set bag.red=100", "`bag.red`: the bag would hold"),
        (
            "--bot beds --set loyal.seats.red=8",
            "`loyal.seats.red`: must be a whole number from 0 to 7",
        ),
        ("--bot beds --set rounds=257", "`rounds`"),
        ("--bot beds --shard 3/2 --seed 1", "--shard"),
        ("--bot beds --shard 1/2", "needs --seed"),
        ("--bot beds --sprt", "exactly two bots"),
        ("--bot beds --games 2e9", "--games"),
        ("--bot beds --games 10.000", "a thousands separator"),
        ("--bot beds --set bag.red=1.000", "a thousands separator"),
        ("--bot beds --field gredy", "did you mean `greedy`"),
        ("--bot beds --table solo --field random", "one seat"),
        ("--bot beds --sweep bag.red", "KEY=VALUE"),
        ("--bot beds --sweep bag.red=9..4", "--sweep"),
        ("--bot beds --sweep bag.red=4,5 --set bag.red=6", "every arm of this experiment sets"),
        ("--bot beds --threads 257", "--threads"),
        ("--bot mcts:iterations=2e9", "`iterations`"),
        (&format!("--bot beds:name={}", "x".repeat(201)), "1 to 200 characters"),
    ] {
        desk.refuses(&format!("tournament {flags}"), &[said]);
    }
    desk.refuses("run bed-colour", &["did you mean `bed-colours`"]);
    desk.refuses("report nowhere", &["nowhere"]);
    assert!(desk.snapshot("").is_empty());
}

#[test]
fn zero_negative_and_endless_values_are_refused_by_name() {
    let desk = Desk::new();
    for value in ["0", "-1", "nan", "inf"] {
        for (start, name) in [
            ("tournament --bot beds --games ", "--games"),
            ("tournament --bot beds --threads ", "--threads"),
            ("tournament --bot beds --set rounds=", "rounds"),
            ("tournament --bot mcts:iterations=", "iterations"),
            ("tournament --bot mcts:memory=", "memory"),
            ("tournament --bot beds --bot random --sprt=", "--sprt"),
            ("run --sensitivity --samples ", "--samples"),
            ("bench --iterations ", "--iterations"),
        ] {
            desk.refuses(&format!("{start}{value}"), &[name]);
        }
        desk.write("e.toml", format!("bots = ['beds']\nprecision = {value}"));
        desk.refuses("run e.toml", &["e.toml, line 2: `precision`"]);
    }
}

#[test]
fn an_error_in_a_file_names_its_line() {
    let desk = Desk::new();
    for (command, content, said) in [
        ("run f.toml", "bots = ['beds']\ngmes = 5", "did you mean `games`"),
        ("run f.toml", "bots = ['beds']\ngames = 10.000", "a thousands separator"),
        (
            "tournament --bot beds --sweep bag.bards=4,5 --rules f.toml",
            "[bag]\ngreen = 6",
            "every arm",
        ),
        ("rules --rules f.toml", "[bag]\nred = 'many'", "whole number"),
        ("tournament --bot f.toml", "kind = 'beds'\nprefers = 'red'", "did you mean `prefer`"),
        ("advise f.toml", "[inn]\nbeds = ['green', 'green', 'green']", "double-sided tiles"),
        ("rules --game settlers --rules f.toml", "[card.common.hamlet]\ncost = '1 wod'", "hamlet"),
        (
            "replay f.toml",
            "seed = 1\nmoves = ['fly']\nseat = 0\ntable = 'solo'",
            "not a legal move",
        ),
    ] {
        desk.write("f.toml", content);
        desk.refuses(command, &["f.toml, line 2", said]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn oversized_input_is_refused_within_a_gibibyte() {
    let desk = Desk::new();
    let values = format!("{:?}", (0..1000).collect::<Vec<_>>());
    desk.write(
        "wide.toml",
        format!("bots = 'beds'\nsweep = {{ a = {values}, b = {values}, c = {values} }}"),
    );
    desk.write("deep.toml", format!("a = {}{}", "[".repeat(20), "]".repeat(20)));
    desk.write("deeper.toml", format!("a = {}", "[".repeat(500_000)));
    desk.write("many.toml", format!("bots = {:?}", ["beds"; 33]));
    std::fs::create_dir(desk.path("huge")).unwrap();
    for name in ["huge.toml", "huge/games.csv"] {
        desk.write(name, "#".repeat(100));
        let file = std::fs::File::options().append(true).open(desk.path(name)).unwrap();
        file.set_len(4 << 30).unwrap();
    }
    desk.write("run.json", format!("{{\"rules\": [{}0]}}", "0,".repeat(15 << 20)));
    let experiment = serde_json::json!({"question": "x".repeat(30 << 20)});
    desk.write(
        "text.json",
        format!("{{\"seed\": 1, \"rules\": {{}}, \"experiment\": {experiment}}}"),
    );
    let header = "arm,game_id,deal,seat,bot,score,rank,win";
    desk.write("quote/games.csv", format!("{header}\n\"{}", "a\n".repeat(1 << 20)));
    for (command, said) in [
        ("run run.json", "limit of 1,000,000 values"),
        ("run text.json", "beyond the limit of 1 MiB"),
        ("report quote", "line 2: no row ends within the limit"),
        ("run wide.toml", "limit of 1000 arms"),
        ("run deep.toml", "nested deeper than the limit"),
        ("advise deeper.toml", "deeper.toml, line 1"),
        ("run many.toml", "1 to 32 bots"),
        ("rules --rules huge.toml", "limit of 1 MiB"),
        ("report huge", "no row ends within the limit"),
    ] {
        let ended = desk.shell(&format!("ulimit -v 1048576; exec innsight {command}"));
        let error = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.code() == Some(2) && error.contains(said), "{command}: {error}");
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let desk = Desk::new();
    for command in ["rules", "list", "--help", "completions zsh", "tournament --bot random", "play"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut program = desk.command(command);
        program
            .stdin(std::process::Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer);
        assert_eq!(program.status().unwrap().code(), Some(0), "{command}");
    }
}

#[test]
fn a_message_offers_only_what_would_work() {
    let desk = Desk::new();
    desk.refuses(
        "tournament --game pig --bot nobody",
        &["greedy, expert, external, mcts, expectimax, flat, gumbel, ismcts, puct, rave, uct"],
    );
    desk.write("visit.toml", "stands = ['inn']\n[goods]\nworkers = 1");
    desk.refuses("payout --position visit.toml", &["visit.toml", "add game = \"settlers\""]);
}
