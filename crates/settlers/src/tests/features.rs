//! A worked example of each pattern among the printed feature locations, and the rulebook's notes.

use serde_json::json;

use super::Example;

/// Rules under which the next round opens with Production.
const NO_LOOKOUT: super::Changes = &[("lookout.drafts", "0"), ("lookout.faction_cards", "0")];

#[test]
fn a_feature_pays_for_its_own_building() {
    Example::new("hand = 'stone_yard'; goods = 'wood + 2 stone'", "")
        .play("build stone_yard")
        .expect(0, json!({"goods": {"gold": 1}, "points": 1}));
}

#[test]
fn every_copy_pays_for_a_razing_or_a_deal() {
    Example::new(
        "empire = 'skull_totem, skull_totem, palisade'; hand = 'hamlet'; goods = 'raze'",
        "",
    )
    .play("raze hamlet")
    .expect(0, json!({"points": 3}));
    Example::new("empire = 'plum_walk, plum_walk'; hand = 'paddy'; goods = 'food'", "")
        .play("deal paddy")
        .expect(0, json!({"points": 2}));
}

#[test]
fn japanese_cards_are_razed_from_the_hand_but_for_the_banks() {
    let start = Example::new("hand = 'paddy, ink_school'; goods = 'raze'", "");
    assert_eq!(start.legal(), "pass, raze paddy");
    start.play("raze paddy").expect(0, json!({"points": 1, "discards": ["paddy"]}));
}

#[test]
fn each_feature_with_a_choice_asks_for_it() {
    let me = "empire = 'prefecture'; hand = 'colonnade'; foundations = 1; goods = '2 stone'";
    let choosing = Example::new(me, "").play("build colonnade, foundation");
    assert_eq!(choosing.legal(), "option 1, option 2");
    let one_each = json!({"goods": {"gold": 1}, "points": 1, "to_move": 1});
    choosing.play("option 1, option 2").expect(0, one_each);
}

#[test]
fn an_offer_with_a_price_may_be_declined_and_lapses_unpaid() {
    let built = |goods: &str| {
        let me = format!("hand = 'labour_roll'; foundations = 1; goods = '{goods}'");
        Example::new(&me, "").play("build labour_roll, foundation")
    };
    assert_eq!(built("2 stone").legal(), "done, option 2");
    built("stone + gold").play("option 1").expect(0, json!({"points": 2, "goods": null}));
    built("stone + gold").play("done").expect(0, json!({"points": null, "to_move": 1}));
    built("stone").expect(0, json!({"to_move": 1}));
}

#[test]
fn the_sphinx_adds_to_two_points_at_once() {
    let me = "empire = 'sun_court, sun_court, offering_hall, spice_train'; goods = 'worker + food'";
    (Example::new(me, "passed = true").play("use spice_train").expect(0, json!({"points": 1})))
        .play("use offering_hall")
        .expect(0, json!({"points": 6}));
    Example::under(NO_LOOKOUT, "empire = 'sun_court, lion_altar'", "passed = true")
        .play("pass, option 2")
        .expect(0, json!({"points": 3}));
}

#[test]
fn the_oasis_pays_for_four_pairs_of_a_rival() {
    Example::new("goods = '10 workers'", "empire = 'river_camp'")
        .play("hire wood, hire wood, hire wood, hire wood, hire wood")
        .expect(1, json!({"goods": {"workers": 4}}));
}

#[test]
fn warehouses_keep_every_resource() {
    let me = "empire = 'depot'; goods = '3 wood + food + gold + worker'; first = 0";
    let kept = json!({"goods": {"wood": 3, "food": 1}, "round": 2});
    Example::new(me, "passed = true").play("pass").expect(0, kept);
}

#[test]
fn the_rice_store_buys_the_goods_of_deals() {
    let me = "empire = 'rice_store'; deals = 'silk_stall, east_keep'";
    let selling = Example::under(NO_LOOKOUT, me, "passed = true").play("pass");
    assert_eq!(selling.legal(), "done, give stone, give gold");
    let goods = json!({"wood": 1, "gold": 1, "workers": 4, "raze": 1, "defence": 1});
    selling.play("give stone, done").expect(0, json!({"points": 1, "goods": goods}));
}

#[test]
fn the_gate_banks_cards_for_good() {
    let start = Example::new("empire = 'ink_school'; hand = 'ruins, ruins, paddy'", "");
    let two = start.play("bank card, choose ruins, bank card, choose paddy");
    assert_eq!(two.score(0), 2 + 2);
    let three = two.play("bank card, choose ruins");
    assert_eq!(three.score(0), 2 + 3 + 2);
    three.expect(0, json!({"removed": ["ruins", "ruins", "paddy"], "to_move": 0, "actions": null}));
}

#[test]
fn the_shrine_scores_by_steps_and_goes_with_its_goods() {
    let start = |banked: u8| {
        let me = format!("empire = 'lacquer_vault'; banked.resources = {banked}; goods = '2 wood'");
        Example::new(&me, "empire = 'tax_men'; goods = '2 workers + 3 raze'")
    };
    let scores = [1, 2, 5, 6, 11].map(|banked| start(banked).play("bank wood").score(0) - 2);
    assert_eq!(scores, [0, 2, 2, 5, 10]);
    assert!(!start(12).allows("bank wood"));
    let mut attacked = start(7);
    attacked.state.turn = 1;
    assert!(!attacked.allows("raid 1"));
    attacked.play("use tax_men, target 1, choose Shrine").expect(0, json!({"banked": null}));
}

#[test]
fn the_card_that_a_pick_leaves_goes_back() {
    let me = "faction = 'romans'; pending = { step = 'pick', drawn = 'depot, cohort' }";
    (Example::new(me, "").play("choose depot"))
        .expect(0, json!({"hand": ["cohort"], "discards": null, "removed": null}));
}
