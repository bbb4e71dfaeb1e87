//! Holds advice and search against the truth, in two games that are solved here apart from the crate.
//!
//!     cargo bench --bench truth [-- advice | pig BOT...]

mod connect_four;
mod pig;

use std::io::Write;
use std::process::Command;

use serde_json::Value as Json;

/// What `innsight advise` says of `position` in 300 ms.
fn advise(position: &str) -> Json {
    let mut file = tempfile::NamedTempFile::new().expect("a scratch file");
    file.write_all(position.as_bytes()).expect("room for a position");
    let mut program = Command::new(env!("CARGO_BIN_EXE_innsight"));
    program.arg("advise").arg(file.path()).args(["--time", "300ms", "--format", "json"]);
    serde_json::from_slice(&program.output().expect("the program").stdout).expect("advice")
}

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let (part, bots) = arguments.split_first().map_or(("", &[][..]), |(part, bots)| (part, bots));
    let pig = pig::Solution::new();
    if part != "pig" {
        connect_four::judge_advice(4..=12, 200);
        connect_four::judge_advice(16..=22, 200);
        pig.judge_advice(200);
    }
    if part != "advice" {
        let usual = ["mcts:revision=1", "mcts"].map(String::from);
        for bot in if bots.is_empty() { &usual } else { bots } {
            pig.judge_bot(bot, 100);
        }
    }
}
