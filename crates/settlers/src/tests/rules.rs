//! The base game: its invariants, and worked examples of its rules.

use std::collections::HashSet;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde_json::json;

use super::*;
use crate::position::copies_in_play;
use crate::rules::{Pile, SEATS, Stands};

#[test]
fn every_card_is_in_exactly_one_place() {
    for (changes, seats) in [(&[][..], 2), (ODD, 3), (ODD, 4), (RICH, 4)] {
        // Banking alone takes cards out of the game.
        let changes = [changes, &[("card.japanese.ink_school.effect", "none")]].concat();
        let game = Settlers::build(&ruleset(&changes), "standard", seats).unwrap();
        (0..4).for_each(|seed| play(&game, seed, |state| check_places(&game, state)));
    }
}

fn check_places(game: &Settlers, state: &State) {
    let players = &state.players[..game.seats];
    for card in &game.cards.all {
        if players.iter().any(|player| card.belongs_with(player.faction)) {
            assert_eq!(
                copies_in_play(game, state, card),
                card.lane.len() as usize,
                "{}",
                card.name
            );
        }
    }
    for p in players {
        assert_eq!((p.guarded | p.used[0]) - p.empire, Pile::EMPTY);
        assert_eq!((p.blocked | p.used[1]) - p.used[0], Pile::EMPTY);
    }
}

#[test]
fn the_searchs_hash_tells_where_any_card_lies() {
    let mut hashes = HashSet::new();
    for bit in 0..u128::BITS {
        for seat in 0..SEATS {
            let [mut held, mut built] = [State::bare(Stands::all()); 2];
            held.players[seat].hand = Pile::lane(bit, 1);
            built.players[seat].empire = Pile::lane(bit, 1);
            for state in [held, built] {
                assert!(hashes.insert(FxBuildHasher.hash_one(state)), "bit {bit} of seat {seat}");
            }
        }
    }
}

#[test]
fn a_stored_run_may_name_the_retired_rule() {
    assert_eq!(ruleset(&[("features.version", "1")]).values(), ruleset(&[]).values());
}

#[test]
fn gold_makes_up_for_missing_resources_and_a_count_includes_its_card() {
    let me = "hand = 'forest_edge'; empire = 'coppice, timber_hall'; goods = '1 wood + 3 gold'";
    let built = Example::new(me, "").play("build forest_edge");
    built.expect(0, json!({"goods": {"wood": 3, "gold": 2}, "points": 1}));
}

#[test]
fn a_faction_card_takes_a_location_or_a_foundation() {
    let me = "hand = 'supply_yard'; empire = 'ruins'; foundations = 'hamlet'; goods = 'stone'";
    let building = Example::new(me, "").play("build supply_yard");
    assert_eq!(building.legal(), "foundation, choose ruins");
    let built = json!({"empire": ["ruins", "supply_yard"], "common_discards": ["hamlet"]});
    building.play("foundation").expect(0, built);
    assert_eq!(Example::new("hand = 'supply_yard'; goods = 'stone'", "").legal(), "pass");
}

#[test]
fn raids_meet_guards_and_leave_foundations() {
    let rival = "empire = 'ruins, hamlet, coppice, paddy'; guarded = 'coppice'";
    let (two, three) = ("goods = '2 raze'", "goods = '3 raze'");
    let raiding = Example::new(two, rival).play("raid 1");
    assert_eq!(raiding.legal(), "choose hamlet, choose paddy");
    (raiding.play("choose paddy").expect(0, json!({"points": 1})))
        .expect(1, json!({"discards": ["paddy"]}));
    (Example::new(three, rival).play("raid 1, choose coppice"))
        .expect(0, json!({"goods": {"wood": 2}}))
        .expect(1, json!({"goods": {"wood": 1}, "foundations": ["coppice"]}));
    assert_eq!(Example::new(three, &format!("{rival}; passed = true")).legal(), "pass");
    assert_eq!(Example::under(&[("peaceful", "true")], three, rival).legal(), "pass");
}

#[test]
fn an_action_location_is_used_once_or_twice() {
    let start =
        Example::new("empire = 'wood_cart, coin_press'; goods = '4 workers'", "passed = true");
    let used = start.play("use wood_cart, use coin_press, use coin_press");
    assert_eq!(used.legal(), "pass");
    used.expect(0, json!({"goods": {"wood": 2, "gold": 2, "workers": 1}}));
}

#[test]
fn cards_that_loop_cannot_keep_a_round_going() {
    let changes = [("card.common.ruins.raze", "1 raze + 20 common cards"), ("action_limit", "30")];
    let me = "hand = 'ruins, ruins, ruins, ruins, ruins, ruins'; goods = 'raze'";
    let looping =
        Example::under(&changes, me, "passed = true").play(&["raze ruins"; 29].join(", "));
    assert_eq!(looping.play("raze ruins").legal(), "pass");
}

#[test]
fn clean_up_keeps_stored_goods_and_samurai() {
    let me = "empire = 'lacquer_vault, hamlet'; guarded = 'lacquer_vault, hamlet'; \
              goods = '2 food + 1 gold + 3 wood + 2 workers'";
    let kept = json!({"goods": {"food": 2}, "guarded": ["lacquer_vault"], "round": 2, "first": 1});
    Example::new(me, "passed = true").play("pass").expect(0, kept);
}

#[test]
fn ties_go_to_workers_and_resources_and_then_to_cards() {
    let order = |mine: &str, theirs: &str| {
        let toml = format!("phase = 'over'\n{mine}\n[[rivals]]\n{theirs}");
        let Position { game, state, .. } = read(&ruleset(&[]), &toml).unwrap();
        (game.standing(&state, 0) - game.standing(&state, 1)).signum()
    };
    assert_eq!(order("points = 1", "goods = { wood = 255, stone = 255, workers = 255 }"), 1);
    assert_eq!(order("goods = 'worker'\nhand = []", "goods = '9 gold + 9 raze'"), 1);
    assert_eq!(order("hand = []", ""), -1);
    assert_eq!(order("", ""), 0);
}

#[test]
fn words_mark_the_assumed_cost_until_the_user_sets_it() {
    for (changes, is_assumed) in [(&[][..], true), (&[("market.wrestling_cost", "raze")], false)] {
        let toml = "stands = 'all'\ngoods = 'worker + raze'";
        let Position { game, mut state, .. } = read(&ruleset(changes), toml).unwrap();
        let visit = game.find_move(&state, "visit").unwrap();
        let mut texts = vec![game.reason(&state, visit).unwrap(), game.caveats().concat()];
        game.step(&mut state, visit, &mut Rng::new(0));
        texts.push(game.explain(&state, game.find_move(&state, "wrestling raze").unwrap()));
        texts.push(format!("{:?}", game.scene(&state, Some(0), &[])));
        assert!(texts.iter().all(|text| text.contains("assumed") == is_assumed), "{texts:?}");
    }
}

#[test]
fn every_state_can_be_put_into_words_that_fit_a_terminal() {
    for changes in [&[][..], ODD, RICH] {
        let game = Settlers::build(&ruleset(changes), "standard", 4).unwrap();
        play(&game, 1, |state| {
            let mut seen = *state;
            game.conceal(&mut seen, state.seat());
            for panel in game.scene(&seen, Some(state.seat()), &[]) {
                assert!(panel.title.len() <= 10);
                for group in panel.groups {
                    let pieces: usize = group.pieces.iter().map(|piece| piece.text.len() + 3).sum();
                    assert!(group.label.len() + pieces <= 68, "{group:?}");
                }
            }
            let moves = game.legal(state);
            let said = |state, mv| (game.explain(state, mv), game.reason(state, mv));
            assert!(moves.iter().all(|&mv| said(state, mv) == said(&seen, mv)));
            let [mut open, mut blind] = [(); 2].map(|()| vec![0.0; moves.len()]);
            game.rate(state, &moves, &mut open);
            game.rate(&seen, &moves, &mut blind);
            assert_eq!(open, blind);
        });
    }
}
