//! A worked example of each pattern among the printed action locations.

use serde_json::json;

use super::Example;

#[test]
fn both_uses_may_be_taken_in_one_turn() {
    let start = || Example::new("empire = 'coin_press'; goods = '3 workers'", "");
    let once = start().play("use coin_press");
    assert_eq!(once.legal(), "done, use coin_press");
    let both = json!({"goods": {"gold": 2, "workers": 1}, "actions": 1, "to_move": 1});
    once.play("use coin_press").expect(0, both);
    assert!(start().play("use coin_press, done, pass").allows("use coin_press"));
}

#[test]
fn any_two_resources_pay_the_hide_traders() {
    assert!(
        !Example::new("empire = 'hide_traders'; goods = 'wood'", "").allows("use hide_traders")
    );
    let paying = Example::new("empire = 'hide_traders'; goods = 'wood + food + gold'", "")
        .play("use hide_traders");
    assert_eq!(paying.legal(), "give wood, give food, give gold");
    paying.play("give food, give wood").expect(0, json!({"goods": {"gold": 1}, "points": 2}));
}

#[test]
fn saboteurs_take_from_the_supply() {
    let looting = Example::new("empire = 'outriders'; goods = 'worker'", "goods = 'stone + gold'");
    let looting = looting.play("use Saboteurs");
    assert_eq!(looting.legal(), "loot 1 stone");
    looting.play("loot 1 stone").expect(1, json!({"goods": {"gold": 1}}));
}

#[test]
fn the_dark_chapel_razes_at_the_usual_price_and_sells_the_goods() {
    let start = |tokens: u8| {
        let me = format!("empire = 'trial_ring'; hand = 'hamlet'; goods = '{tokens} raze'");
        Example::new(&me, "empire = 'gravel_pit'; guarded = 'gravel_pit'").play("use trial_ring")
    };
    assert_eq!(start(2).legal(), "choose hamlet");
    let one_sold = json!({"goods": {"workers": 1, "raze": 1}, "points": 2});
    start(2).play("choose hamlet, give worker, done").expect(0, one_sold);
    (start(3).play("target 1, choose gravel_pit, give stone, give stone"))
        .expect(0, json!({"goods": null, "points": 4, "to_move": 1}))
        .expect(1, json!({"goods": {"wood": 1}, "foundations": ["gravel_pit"]}));
}

#[test]
fn the_pack_copies_a_raze_good_and_does_no_harm() {
    let taking =
        Example::new("empire = 'ransom_pit'; goods = 'worker'", "empire = 'pedlar, ruins'");
    let taking = taking.play("use ransom_pit, target 1, choose pedlar");
    assert_eq!(taking.legal(), "take gold, take point");
    (taking.play("take gold").expect(0, json!({"goods": {"gold": 1}})))
        .expect(1, json!({"empire": ["pedlar", "ruins"]}));
}

#[test]
fn the_rabble_razes_an_own_location() {
    let all = json!({"goods": {"wood": 1, "stone": 2}, "foundations": ["gravel_pit"], "points": 1});
    Example::new("empire = 'pathfinders, skull_totem, gravel_pit'; goods = '2 workers'", "")
        .play("use pathfinders, choose gravel_pit")
        .expect(0, all);
}

#[test]
fn the_mission_draws_two_and_discards_one() {
    let drawn = Example::new("empire = 'bone_reader'; goods = 'worker'", "")
        .play("use bone_reader, draw common, draw faction");
    let hidden = json!({"step": "keep", "drawn": {"common": 1, "faction": 1}, "using": "bone_reader", "deed": 1});
    let drawn = drawn.expect(1, json!({ "pending": hidden }));
    let legal = drawn.legal().replace("choose ", "");
    let (common, faction) = legal.split_once(", ").unwrap();
    let kept = json!({"hand": [faction], "common_discards": [common]});
    drawn.play(&format!("choose {common}")).expect(0, kept);
}

#[test]
fn robbers_and_ninjas_end_a_deal() {
    let rival = "deals = 'toll_bridge'";
    (Example::new("empire = 'mead_hall'; goods = '2 workers'", rival))
        .play("use mead_hall, target 1, choose toll_bridge")
        .expect(0, json!({"points": 1, "pending": {"step": "draw", "owed": {"cards": 1}}}))
        .expect(1, json!({"deals": null, "discards": ["toll_bridge"]}));
    (Example::new("empire = 'sword_school'; goods = 'worker'", rival))
        .play("use sword_school, target 1, choose toll_bridge")
        .expect(0, json!({"goods": {"gold": 1}}));
    let passed = Example::new(
        "empire = 'sword_school'; goods = 'worker'",
        "deals = 'toll_bridge'; passed = true",
    );
    assert!(!passed.allows("use sword_school"));
}

#[test]
fn ninjas_bring_two_samurai_and_lose_one_with_no_post() {
    Example::new("hand = 'sword_school'; foundations = 'hamlet'; goods = 'stone'", "")
        .play("build sword_school, foundation, choose sword_school")
        .expect(0, json!({"guarded": ["sword_school"], "to_move": 1}));
}

#[test]
fn engineers_remove_any_location_without_razing_it() {
    let start = |changes| {
        let rival = "empire = 'hamlet, step_tomb'; guarded = 'hamlet'";
        Example::under(changes, "empire = 'tax_men'; goods = '2 workers'", rival)
            .play("use tax_men, target 1")
    };
    start(&[]).play("choose step_tomb").expect(1, json!({"discards": ["step_tomb"]}));
    (start(&[]).play("choose hamlet"))
        .expect(0, json!({"goods": null, "points": 1, "common_discards": ["hamlet"]}))
        .expect(1, json!({"goods": null, "foundations": null, "guarded": null}));
    (start(&[("effects.discard_razes", "true")]).play("choose hamlet"))
        .expect(0, json!({"goods": {"workers": 2}}))
        .expect(1, json!({"goods": {"wood": 1}, "foundations": ["hamlet"]}));
}

#[test]
fn a_card_is_built_without_its_location() {
    let from_deal = "empire = 'fish_quay'; deals = 'tea_room, east_keep'; goods = 'worker + wood'";
    let choosing = Example::new(from_deal, "").play("use fish_quay");
    assert_eq!(choosing.legal(), "choose tea_room");
    let built = json!({"empire": ["tea_room", "fish_quay"], "deals": ["east_keep"], "goods": null});
    choosing.play("choose tea_room").expect(0, built);
    Example::new("empire = 'bunkhouse'; hand = 'toll_bridge'; goods = 'wood + stone'", "")
        .play("use bunkhouse, choose toll_bridge")
        .expect(0, json!({"empire": ["bunkhouse", "toll_bridge"], "goods": {"gold": 1}}));
}

#[test]
fn a_trade_route_shares_a_rival_location() {
    let start = |changes| {
        let me = "empire = 'moon_garden, plum_walk, well_head'; goods = 'food + worker'";
        Example::under(changes, me, "empire = 'toll_bridge, hamlet'")
            .play("use Trade Route, target 1")
    };
    assert_eq!(start(&[]).legal(), "choose toll_bridge");
    (start(&[]).play("choose toll_bridge"))
        .expect(
            0,
            json!({"shared": ["toll_bridge"], "goods": {"gold": 1, "workers": 1}, "points": 1}),
        )
        .play("pass, use well_head, choose toll_bridge")
        .expect(0, json!({"goods": {"gold": 2}}));
    let marked = start(&[("effects.shared_deal_yields", "marker")]).play("choose toll_bridge");
    assert_eq!(marked.state.players[0].deals.len(), 1);
    marked.expect(0, json!({"shared": null}));
}

#[test]
fn spies_steal_a_deal_but_no_shared_one() {
    let stealing = Example::new(
        "empire = 'courier_post, toll_bridge, jeweller'; goods = '2 workers'",
        "deals = 'paddy'; shared = 'toll_bridge'",
    );
    let stealing = stealing.play("use courier_post, target 1");
    assert_eq!(stealing.legal(), "choose paddy");
    (stealing.play("choose paddy"))
        .expect(0, json!({"stolen": ["paddy"], "goods": {"workers": 1}, "points": 1}))
        .play("pass, use jeweller, choose paddy")
        .expect(0, json!({"stolen": null, "points": 3}))
        .expect(1, json!({"discards": ["paddy"]}));
}

#[test]
fn the_desert_makes_a_rival_discard() {
    let start = |changes| {
        Example::under(changes, "empire = 'star_gazer'; hand = 'ruins'", "hand = 'hamlet, paddy'")
            .play("use star_gazer, choose ruins, target 1")
    };
    (start(&[]).expect(0, json!({"to_move": 1})).play("choose paddy"))
        .expect(0, json!({"points": 1, "actions": 1, "to_move": 1}))
        .expect(1, json!({"hand": ["hamlet"], "actions": null}));
    let by_chance =
        start(&[("effects.rival_picks_discard", "false")]).expect(0, json!({"points": 1}));
    assert_eq!(by_chance.state.players[1].hand_size(), 1);
}

#[test]
fn the_chariots_raze_for_one_token_even_in_peace() {
    let rival = "empire = 'paddy'; guarded = 'paddy'";
    Example::under(&[("peaceful", "true")], "empire = 'chariot_yard'; goods = 'raze'", rival)
        .play("use chariot_yard, target 1, choose paddy")
        .expect(0, json!({"points": 1, "goods": null}))
        .expect(1, json!({"discards": ["paddy"]}));
}

#[test]
fn a_used_location_is_refreshed_unless_it_is_blocked() {
    let me = "empire = 'moot_hill, coin_press, pedlar'; used = 'coin_press, coin_press'; goods = '3 workers'";
    let refreshing = Example::new(&format!("{me}; blocked = 'pedlar'"), "").play("use moot_hill");
    assert_eq!(refreshing.legal(), "choose coin_press");
    (refreshing.play("choose coin_press, pass, use coin_press, use coin_press"))
        .expect(0, json!({"goods": {"gold": 2}}));
}

#[test]
fn a_block_lasts_for_the_round() {
    let blocked = Example::new(
        "empire = 'procession'; goods = 'worker'",
        "empire = 'cohort'; goods = 'worker'",
    )
    .play("use procession, target 1, choose cohort");
    assert_eq!(blocked.legal(), "pass");
    blocked.play("pass, pass").expect(1, json!({"round": 2, "blocked": null, "used": null}));
}

#[test]
fn a_block_takes_only_the_use_that_is_left() {
    Example::new(
        "empire = 'procession'; goods = 'worker'",
        "empire = 'tea_room'; used = 'tea_room'",
    )
    .play("use procession, target 1, choose tea_room")
    .expect(1, json!({"used": ["tea_room", "tea_room"], "blocked": ["tea_room"]}));
}

#[test]
fn the_temple_of_ra_borrows_a_location_for_the_round() {
    let start = |card: &str| {
        let rival = "empire = 'marble_works, hamlet'; used = 'marble_works'; goods = '2 raze'";
        Example::new("empire = 'gold_beaters'; goods = '2 stone'", rival)
            .play(&format!("use gold_beaters, target 1, choose {card}"))
    };
    let used = start("marble_works").play("pass, use marble_works").expect(0, json!({"points": 1}));
    assert_eq!((used.legal().as_str(), used.score(1)), ("pass", 3));
    used.play("pass").expect(1, json!({"empire": ["hamlet", "marble_works"]}));
    (start("hamlet").expect(0, json!({"goods": {"stone": 2}})).play("raid 1, choose hamlet"))
        .expect(0, json!({"goods": {"wood": 1, "stone": 2}, "borrowed": null, "foundations": null}))
        .expect(1, json!({"foundations": ["hamlet"]}));
}

#[test]
fn a_hand_card_becomes_a_foundation_or_points() {
    Example::new("empire = 'desert_patrol, palisade'; hand = 'ruins'; goods = 'worker'", "")
        .play("use desert_patrol, choose ruins")
        .expect(0, json!({"foundations": ["ruins"], "goods": {"stone": 1}, "points": 1}));
    let tavern =
        Example::new("empire = 'beacon'; hand = 'ruins'", "").play("use Tavern, choose ruins");
    tavern.expect(0, json!({"points": 2, "common_discards": ["ruins"]}));
}

#[test]
fn porters_make_a_location_produce_again() {
    Example::new("empire = 'hiring_fair, supply_yard'; goods = 'food'", "")
        .play("use hiring_fair, choose supply_yard")
        .expect(0, json!({"goods": {"wood": 1, "stone": 1}}));
}
