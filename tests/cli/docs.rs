//! The commands in the README and in `--help` work.

use crate::desk::{Desk, assert_says};

#[test]
#[cfg(unix)]
fn the_readmes_commands_run() {
    let desk = Desk::new();
    ["README.md", "examples/positions"].into_iter().for_each(|name| desk.bring(name));
    let readme = desk.read("README.md").replace("cargo run --release --", "innsight");
    let blocks = readme.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands: Vec<&str> = blocks.flat_map(str::lines).collect();
    assert!(commands.len() > 5);
    for line in commands {
        let command = line.split(" #").next().unwrap().trim();
        // Whole runs take minutes, so they get few games and no fit.
        let less = match command.split(' ').nth(1) {
            _ if command == "scripts/test" || command.starts_with("cargo install") => continue,
            Some("run") if command.contains("--sensitivity") => " --games 4 --samples 2",
            Some("audit") => " --games 1000 --bot beds",
            Some("run" | "tournament" | "ask") if !command.contains("--games") => {
                " --games 4 --no-fit"
            }
            _ => "",
        };
        let ended = desk.shell(&format!("{command}{less}"));
        assert!(ended.status.success(), "{command}\n{}", String::from_utf8_lossy(&ended.stderr));
    }
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let desk = Desk::new();
    let help = desk.run("--help");
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<&str> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.len() >= 13, "{help}");
    for name in &names {
        let help = desk.run(&format!("{name} --help"));
        assert_says(help.split("Example").nth(1).unwrap(), &[&format!("innsight {name}")]);
    }
    for shell in ["bash", "zsh", "fish"] {
        assert_says(&desk.run(&format!("completions {shell}")), &names);
    }
}
