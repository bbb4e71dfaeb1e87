use super::*;
use crate::game::example::{Nim, Pile};

const NIM: Nim = Nim { stones: 10 };

fn read(never: &str, always: &str) -> Result<Constraints<Nim>> {
    let entries = [never, always].map(|text| Entry::typed("bot", "", text));
    let given =
        Mode::ALL.into_iter().zip(&entries).filter(|(_, entry)| !entry.to_string().is_empty());
    let constraints = Constraints::read(&NIM, &given.collect::<Vec<_>>())?;
    constraints.unmatched().cloned().map_or(Ok(constraints), Err)
}

/// The stones that may be taken, and whether a line was set aside.
fn allowed(never: &str, always: &str) -> (Vec<u16>, bool) {
    let state = Pile { stones: 7, turn: 0 };
    let mut moves = NIM.legal(&state);
    let has_set_aside = read(never, always).unwrap().narrow(&NIM, &state, 0, &mut moves);
    (moves.iter().map(|mv| mv.0).collect(), has_set_aside)
}

#[test]
fn lines_narrow_the_moves_in_turn() {
    assert_eq!(allowed("TAKE 1", ""), (vec![2, 3], false));
    assert_eq!(allowed("* 1; take * 3", ""), (vec![2], false));
    assert_eq!(allowed("take 2", "take 2 | take 3"), (vec![3], false));
}

#[test]
fn a_line_that_leaves_no_move_is_set_aside_alone() {
    assert_eq!(allowed("take *; take 1", ""), (vec![2, 3], true));
    assert_eq!(allowed("take 2", "take 2"), (vec![1, 3], true));
}

#[test]
fn not_binds_before_and_and_that_before_or() {
    let holds = |condition| allowed(&format!("take 1 if {condition}"), "").0.len() == 2;
    assert!(holds("round=0") && holds("round >= -1") && !holds("round != 0"));
    assert!(holds("round = 0 or round = 1 and round = 2"));
    assert!(!holds("(round = 0 or round = 1) and round = 2"));
    assert!(!holds("not round = 1 and round > 0"));
    assert!(holds("NOT (round = 1 and round > 0)"));
}

#[test]
fn a_mistake_is_named() {
    let deep = format!("take 1 if {}round = 1", "(".repeat(500));
    for (never, words) in [
        ("tkae 1", "`tkae 1` matches no move; did you mean `take 1`?"),
        ("take 1|take", "did you mean `take *`?"),
        ("take 1 if ronud = 1", "did you mean `round`?"),
        ("take 1 if round", "ends where it needs ="),
        ("take 1 if round = one", "a whole number in place of `one`"),
        ("take 1 if round = 1 round = 2", "`and` or `or`"),
        ("take 1 if", "a comparison"),
        (";", "a pattern of moves"),
        (&deep, "nested more than"),
    ] {
        let error = read(never, "").unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
