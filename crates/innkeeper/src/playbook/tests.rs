use innsight_core::game::{Game, Position, Rng, Tabletop, View};
use innsight_core::input::Entry;
use serde_json::Value as Json;

use super::book::{self, Book, Rule};
use super::{follow, neighbours, words};
use crate::tests::{NIGHT, read, ruleset};

/// The notations that `rules` leave open at the first real choice of a solo `position`.
fn allowed(rules: &str, position: &str) -> Vec<String> {
    let rules = Entry::from_toml(&format!("rule = [{rules}]"), "test").unwrap();
    let book = book::read(rules.peek("rule").unwrap()).unwrap();
    let Position { game, mut state, seat, .. } = read(&ruleset(&[]), position).unwrap();
    while let [only] = game.legal(&state)[..] {
        game.step(&mut state, only, &mut Rng::new(1));
    }
    let moves = follow::allowed(&book, &View::new(&game, &state, seat));
    moves.iter().map(|&mv| game.notation(mv)).collect()
}

const MORNING: &str = "table = 'solo'\nround = 1\n[boats]\nL1 = 'GG'\nL2 = 'GB'\nL3 = 'RY'\nR1 = 'BB'\nR2 = 'BY'\nR3 = 'RX'";

#[test]
fn preferences_narrow_in_their_order() {
    let bed = |prefer| allowed(&format!("{{ do = 'make-bed', prefer = '{prefer}' }}"), MORNING);
    assert_eq!(bed("most-demand"), ["bed blue left", "bed blue centre", "bed blue right"]);
    assert_eq!(bed("most-demand, most-at-pier"), ["bed blue centre"]);
    assert_eq!(bed("fewest-hours, most-at-pier"), ["bed green left", "bed green centre"]);
}

#[test]
fn boats_are_steered_by_the_best_payer_and_by_rogues() {
    let load = |prefer| {
        let position = format!("{MORNING}\n[turn]\ndrawn = 'yellow'");
        allowed(&format!("{{ do = 'load', prefer = '{prefer}' }}"), &position)
    };
    assert_eq!(load("most-rogues"), ["load R3"]);
    // Yellow and blue pay most. Only two Bards outnumber them.
    assert_eq!(load("best-payer-leads"), ["load L2", "load L3", "load R1", "load R2", "load R3"]);
}

#[test]
fn a_rule_that_does_not_fit_or_cannot_be_done_is_passed_over() {
    let rules = |hours| {
        format!(
            "{{ do = 'pour' }}, {{ do = 'make-bed', if.hours_left_at_most = {hours} }}, {{ do = 'recruit' }}"
        )
    };
    assert!(allowed(&rules(11), MORNING).iter().all(|mv| mv.starts_with("recruit")));
    assert!(allowed(&rules(12), MORNING).iter().all(|mv| mv.starts_with("bed")));
}

#[test]
fn the_guest_who_matches_the_bed_is_taken() {
    assert_eq!(allowed("{ do = 'take-guest' }", NIGHT), ["guest green"]);
}

#[test]
fn every_book_reads_back_from_its_file_and_has_words_of_its_own() {
    let mut rng = Rng::new(2);
    let mut book: Book = neighbours::start();
    for _ in 0..150 {
        let mut changes = neighbours::changing(&book, rng.below(book.len() as u32) as usize);
        changes.extend(neighbours::adding(&book).into_iter().take(1));
        if changes.is_empty() {
            continue;
        }
        let next = changes.swap_remove(rng.below(changes.len() as u32) as usize);
        let file: Json = next.iter().map(Rule::to_json).collect();
        assert_eq!(book::read(&Entry::from_json(&file, "test", "")).unwrap(), next);
        // Selling to at least one customer is no limit, and reads like none.
        let said = |book: &Book| book.iter().map(words::sentence).collect::<Vec<_>>();
        let limits = |book: &Book| book.iter().map(|rule| rule.least.max(1)).collect::<Vec<_>>();
        let differs_in_words = said(&next) != said(&book);
        let differs_in_play = limits(&next) != limits(&book)
            || next.iter().zip(&book).any(|(a, b)| a.when != b.when || a.prefer != b.prefer);
        assert!(differs_in_words || !differs_in_play, "{next:?}");
        book = next;
    }
}
