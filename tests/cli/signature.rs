//! The released bots still make the released moves, so stored runs keep their meaning.

use sha2::{Digest, Sha256};

use crate::desk::Desk;

const SIGNATURES: &str = include_str!("../fixtures/v1/signatures.txt");

/// The start of a hash of every row. Bots' labels are left out, since they spell out parameters.
fn signature(desk: &Desk) -> String {
    const BOT_COLUMN: usize = 4;
    let games = csv::ReaderBuilder::new().has_headers(false).from_path(desk.path("out/games.csv"));
    let mut hash = Sha256::new();
    for row in games.unwrap().records().map(Result::unwrap) {
        let mut cells: Vec<&str> = row.iter().collect();
        cells.remove(BOT_COLUMN);
        hash.update(cells.join(",") + "\n");
    }
    hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn check(game: &str) {
    let lines = SIGNATURES.lines().filter(|line| line.contains(&format!("--game {game} ")));
    let mut checked = 0;
    for line in lines {
        let (expected, arguments) = line.split_once(' ').unwrap();
        let desk = Desk::new();
        desk.run(&format!("tournament {arguments} --seed 1 --out out"));
        assert_eq!(signature(&desk), expected, "{arguments}");
        checked += 1;
    }
    assert!(checked >= 2);
}

#[test]
fn innkeeper() {
    check("innkeeper");
}

#[test]
fn settlers() {
    check("settlers");
}

#[test]
fn connect_four() {
    check("connect-four");
}

#[test]
fn pig() {
    check("pig");
}
