use std::collections::HashSet;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::*;
use crate::rules::{Pile, SEATS, Stands, Step};

/// The position after `moves`, as the first seat would write it, and the moves that are then legal.
fn after(changes: Changes, toml: &str, moves: &[&str]) -> (Json, Vec<String>) {
    let Position { game, mut state, .. } = read(&ruleset(changes), toml).unwrap();
    for name in moves {
        let mv = game.find_move(&state, name).unwrap();
        game.step(&mut state, mv, &mut Rng::new(0));
    }
    let legal = game.legal(&state).iter().map(|&mv| game.notation(mv)).collect();
    (game.write_position(&state, Some(0)), legal)
}

fn json(text: &str) -> Json {
    serde_json::from_str(text).unwrap()
}

#[test]
fn every_card_is_in_exactly_one_place() {
    for (changes, seats) in [(&[][..], 2), (ODD, 3), (ODD, 4), (RICH, 4)] {
        // Banking alone takes cards out of the game.
        let changes = [changes, &[("card.japanese.ink_school.effect", "none")]].concat();
        let game = Settlers::build(&ruleset(&changes), "standard", seats).unwrap();
        let check = |state: &State| {
            let players = &state.players[..seats];
            for card in &game.cards.all {
                let mut piles = vec![];
                if card.faction.is_none() {
                    piles.extend([state.common.deck, state.common.discards, state.offer]);
                }
                let mut found =
                    u32::from(matches!(state.step, Step::GiveUp { card: c, .. } if c == card.kind));
                for (seat, p) in players.iter().enumerate() {
                    if card.belongs_with(p.faction) {
                        piles.extend([p.hand, p.empire, p.deals, p.foundations]);
                        piles.extend([p.stack.deck, p.stack.discards]);
                        piles.push(if seat == state.seat() { state.drawn } else { Pile::EMPTY });
                    }
                    let foreign = p.stolen.iter().chain(p.borrowed.iter().map(|loan| &loan.card));
                    found += foreign.filter(|&&kind| kind == card.kind).count() as u32;
                }
                found += piles.iter().map(|&pile| (pile & card.lane).len()).sum::<u32>();
                assert!(piles.is_empty() || found == card.lane.len(), "{}", card.name);
            }
            for p in players {
                assert_eq!((p.guarded | p.used[0]) - p.empire, Pile::EMPTY);
                assert_eq!((p.blocked | p.used[1]) - p.used[0], Pile::EMPTY);
            }
        };
        (0..4).for_each(|seed| play(&game, seed, check));
    }
}

#[test]
fn the_searchs_hash_tells_where_any_card_lies() {
    let mut hashes = HashSet::new();
    for bit in 0..u128::BITS {
        for seat in 0..SEATS {
            let [mut held, mut built] = [State::bare(Stands::ALL); 2];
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
    let toml =
        "hand = ['forest_edge']\nempire = ['coppice', 'timber_hall']\ngoods = '1 wood + 3 gold'";
    let (position, _) = after(&[], toml, &["build forest_edge"]);
    assert_eq!(position["goods"], json(r#"{"wood": 3, "gold": 2}"#));
    assert_eq!(position["points"], 1);
}

#[test]
fn a_faction_card_takes_a_location_or_a_foundation() {
    let toml =
        "hand = ['supply_yard']\nempire = ['ruins']\nfoundations = ['hamlet']\ngoods = 'stone'";
    assert_eq!(after(&[], toml, &["build supply_yard"]).1, ["foundation", "choose ruins"]);
    let (position, _) = after(&[], toml, &["build supply_yard", "foundation"]);
    assert_eq!(position["empire"], json(r#"["ruins", "supply_yard"]"#));
    assert_eq!(position["common_discards"], json(r#"["hamlet"]"#));
    assert_eq!(after(&[], "hand = ['supply_yard']\ngoods = 'stone'", &[]).1, ["pass"]);
}

#[test]
fn raids_meet_guards_and_leave_foundations() {
    let toml = |tokens: u8, rival: &str| {
        format!(
            "hand = []\ngoods = '{tokens} raze'\n[[rivals]]\n{rival}\n\
             empire = ['ruins', 'hamlet', 'coppice', 'paddy']\nguarded = ['coppice']"
        )
    };
    assert_eq!(after(&[], &toml(2, ""), &["raid 1"]).1, ["choose hamlet", "choose paddy"]);
    let (position, _) = after(&[], &toml(3, ""), &["raid 1", "choose coppice"]);
    assert_eq!(position["goods"], json(r#"{"wood": 2}"#));
    assert_eq!(position["rivals"][0]["foundations"], json(r#"["coppice"]"#));
    assert_eq!(position["rivals"][0]["goods"], json(r#"{"wood": 1}"#));
    let (position, _) = after(&[], &toml(2, ""), &["raid 1", "choose paddy"]);
    assert_eq!(position["rivals"][0]["discards"], json(r#"["paddy"]"#));
    assert_eq!(position["points"], 1);
    assert_eq!(after(&[], &toml(3, "passed = true"), &[]).1, ["pass"]);
    assert_eq!(after(&[("peaceful", "true")], &toml(3, ""), &[]).1, ["pass"]);
}

#[test]
fn an_action_location_is_used_once_or_twice() {
    let toml = "hand = []\nstands = []\nempire = ['wood_cart', 'coin_press']\ngoods = '4 workers'\n\
                [[rivals]]\npassed = true";
    let (position, legal) =
        after(&[], toml, &["use wood_cart", "use coin_press", "use coin_press"]);
    assert_eq!(position["goods"], json(r#"{"wood": 2, "gold": 2, "workers": 1}"#));
    assert_eq!(legal, ["pass"]);
}

#[test]
fn cards_that_loop_cannot_keep_a_round_going() {
    let changes = [("card.common.ruins.raze", "1 raze + 20 common cards"), ("action_limit", "30")];
    let toml = "hand = ['ruins', 'ruins', 'ruins', 'ruins', 'ruins', 'ruins']\ngoods = 'raze'\n\
                [[rivals]]\npassed = true";
    assert!(after(&changes, toml, &["raze ruins"; 29]).1.contains(&"raze ruins".into()));
    assert_eq!(after(&changes, toml, &["raze ruins"; 30]).1, ["pass"]);
}

#[test]
fn clean_up_keeps_stored_goods_and_samurai() {
    let toml = "empire = ['lacquer_vault', 'hamlet']\nguarded = ['lacquer_vault', 'hamlet']\n\
                goods = '2 food + 1 gold + 3 wood + 2 workers'\n[[rivals]]\npassed = true";
    let (position, _) = after(&[], toml, &["pass"]);
    assert_eq!(position["goods"], json(r#"{"food": 2}"#));
    assert_eq!(position["guarded"], json(r#"["lacquer_vault"]"#));
    assert_eq!([&position["round"], &position["first"]], [2, 1]);
}

#[test]
fn ties_go_to_workers_and_resources_and_then_to_cards() {
    let lead = |mine: &str, theirs: &str| {
        let toml = format!("phase = 'over'\n{mine}\n[[rivals]]\n{theirs}");
        let Position { game, state, .. } = read(&ruleset(&[]), &toml).unwrap();
        (game.standing(&state, 0) - game.standing(&state, 1)).signum()
    };
    assert_eq!(lead("points = 1", "goods = { wood = 255, stone = 255, workers = 255 }"), 1);
    assert_eq!(lead("goods = 'worker'\nhand = []", "goods = '9 gold + 9 raze'"), 1);
    assert_eq!(lead("hand = []", ""), -1);
    assert_eq!(lead("", ""), 0);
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
