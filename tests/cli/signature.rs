//! One hash of the default bots' games, as a chess engine's bench is.
//!
//! A change that should keep all play as it is must keep the hash. One that alters a bot on purpose
//! raises that bot's revision, and puts the new hash here. A new default rule or network changes it too.

use crate::desk::Desk;

const SIGNATURE: &str = "6807f90cd41b4e88";

const TOURNAMENTS: [&str; 8] = [
    "--table solo --bot red --bot dear --bot stack --bot spread --bot expert --games 40",
    "--table traders --seats 5 --bot random --bot greedy --bot beds --bot expert --games 40",
    "--table mirror --bot mcts:iterations=100 --bot uct:iterations=100 --games 6",
    "--table mirror --bot expert:iterations=20 --bot flat:iterations=100 --games 4",
    "--game settlers --seats 4 --bot random --bot greedy --bot economy --bot expert --games 40",
    "--game settlers --bot mcts:iterations=50 --bot expert:iterations=10 --games 2",
    "--game connect-four --bot mcts --bot uct --bot greedy --games 18",
    "--game pig --bot mcts --bot uct --bot greedy --games 18",
];

#[test]
fn the_default_bots_play_the_same_games() {
    let mut rows = String::new();
    for tournament in TOURNAMENTS {
        let desk = Desk::new();
        desk.run(&format!("tournament {tournament} --seed 1 --out out"));
        rows += &desk.read("out/games.csv");
    }
    assert_eq!(innsight_core::hash::short(&rows, 16), SIGNATURE);
}
