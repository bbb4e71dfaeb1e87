//! The erratum, and the rules that have a switch for how they were first played.

use serde_json::json;

use super::*;
use crate::rules::Deck;

/// A Japanese player whose faction cards are all in the discards.
fn with_empty_deck(changes: Changes) -> Example {
    let game = Settlers::build(&ruleset(&[]), "standard", 2).unwrap();
    let japanese =
        game.cards.all.iter().filter(|card| card.faction.is_some_and(|f| f.as_ref() == "japanese"));
    let discards =
        japanese.flat_map(|card| vec![&card.name; card.lane.len() as usize]).collect_vec();
    Example::under(changes, &format!("goods = '2 workers'; discards = {discards:?}"), "")
}

#[test]
fn an_empty_faction_deck_stays_empty_unless_the_rule_of_2014_is_played() {
    assert!(!with_empty_deck(&[]).allows("hire faction card"));
    let refilled = with_empty_deck(&[("deck.faction_reshuffle", "true")]).play("hire faction card");
    assert_eq!(refilled.state.deck_size(0, Deck::Faction), 29);
}

#[test]
fn gold_may_pay_for_a_resource_that_is_worth_keeping() {
    let deal = |changes, round: u8| {
        let me = format!("round = {round}; hand = ['lantern_street']; goods = '1 food + 1 gold'");
        Example::under(changes, &me, "").play("deal lantern_street")
    };
    assert_eq!(deal(&[], 1).legal(), "done, take food");
    deal(&[], 1)
        .play("take food")
        .expect(0, json!({"goods": {"food": 1, "workers": 1}, "to_move": 1}));
    deal(&[], 1).play("done").expect(0, json!({"goods": {"gold": 1, "workers": 1}, "to_move": 1}));
    // Nothing is stored after the last round.
    deal(&[], 5).expect(0, json!({"to_move": 1}));
    deal(&[("gold.replaces_held", "false")], 1).expect(0, json!({"to_move": 1}));
}

#[test]
fn two_uses_are_decided_on_before_the_first_draws() {
    let start = |changes| {
        Example::under(changes, "empire = ['scout_post']; goods = '2 workers'", "")
            .play("use scout_post")
    };
    assert_eq!(start(&[]).legal(), "done, use scout_post");
    assert_eq!(start(&[]).play("use scout_post, draw common").legal(), "use scout_post");
    start(&[]).play("done, draw common").expect(0, json!({"goods": {"workers": 1}, "to_move": 1}));
    let apart = start(&[("effects.twice_paid_together", "false")]);
    assert_eq!(apart.play("draw common").legal(), "done, use scout_post");
}

#[test]
fn the_first_use_cannot_pay_for_the_second() {
    let changes = [("card.common.carver_hut.effect", "spend 1 wood for 1 wood + 1 point twice")];
    let used = Example::under(&changes, "empire = ['carver_hut']; goods = '1 wood'", "")
        .play("use carver_hut");
    used.expect(0, json!({"to_move": 1}));
}

#[test]
fn banking_has_a_limit_and_points_have_none_in_reach() {
    let changes =
        [("bank_limit", "2"), ("card.common.palisade.effect", "bank resources for 1 point")];
    let banked =
        Example::under(&changes, "empire = ['palisade']; goods = '3 wood'; points = 65535", "");
    let banked = banked.play("bank wood, bank wood");
    assert!(!banked.allows("bank wood"));
    banked.expect(0, json!({"points": 65_537}));
}
