//! What a person reads of the cards.

use innsight_core::game::{CardInfo, Tabletop};
use itertools::Itertools;

use super::{Changes, ruleset};
use crate::Settlers;

fn cards(changes: Changes) -> Vec<CardInfo> {
    Settlers::build(&ruleset(changes), "standard", 2).unwrap().cards()
}

fn title(cards: &[CardInfo], key: &str) -> String {
    cards.iter().find(|card| card.key == key).unwrap().title.clone()
}

#[test]
fn every_card_has_a_title_of_its_own_and_plain_sentences() {
    let cards = cards(&[]);
    assert!(cards.iter().map(|card| &card.title).all_unique());
    for card in &cards {
        assert!(card.effect.is_some() || card.bonus.is_some(), "{}", card.key);
        for sentence in card.effect.iter().chain(&card.bonus) {
            assert!(sentence.starts_with(char::is_uppercase) && sentence.ends_with('.'));
            let shorthand = ["_", "+", " per ", "spend", "repeat", "flatten", "bank", "sift"];
            assert!(!shorthand.iter().any(|word| sentence.contains(word)), "{sentence}");
        }
    }
}

#[test]
fn a_name_that_the_owner_gives_leads_and_twins_show_what_differs() {
    assert_eq!(title(&cards(&[]), "stone_yard"), "Supplier");
    let renamed = cards(&[("card.common.stone_yard.printed", "Statue")]);
    assert_eq!(title(&renamed, "stone_yard"), "Statue (raze: 1 stone and 1 gold)");
    assert_eq!(title(&renamed, "cairn_field"), "Statue (raze: 1 stone and 1 point)");
}
