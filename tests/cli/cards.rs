//! The cards of Imperial Settlers.

use crate::desk::{Desk, assert_says};

const DUEL: &str = "tournament --game settlers --bot economy --bot random --games 2 --seed 1";

#[test]
fn a_run_says_which_cards_it_was_played_with() {
    let desk = Desk::new();
    assert_says(&desk.run(&format!("{DUEL} --out printed")), &["The shipped cards come from"]);
    let stand_ins = desk.run(&format!("{DUEL} --rules settlers-stand-ins --out stand-ins"));
    assert_says(&stand_ins, &["137 of the 204 cards"]);
    assert_ne!(desk.read("printed/games.csv"), desk.read("stand-ins/games.csv"));
}

#[test]
fn a_run_of_the_stand_ins_repeats_from_its_manifest() {
    let desk = Desk::new();
    desk.run(&format!("{DUEL} --rules settlers-stand-ins --out first"));
    desk.run("run first/run.json --out second");
    assert_eq!(desk.read("first/games.csv"), desk.read("second/games.csv"));
}

#[test]
fn advice_takes_and_shows_printed_names() {
    let desk = Desk::new();
    let position = "game = 'settlers'\nround = 5\nstands = []\nhand = []\nempire = ['Stalls']\n\
                    goods = 'food'\n[[rivals]]\nfaction = 'romans'\npassed = true\nhand = []";
    desk.write("position.toml", position);
    assert_says(&desk.run("advise position.toml --iterations 20"), &["Use Stalls: pay 1 food"]);
}
