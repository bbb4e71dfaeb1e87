//! Imperial Settlers, through the public interface.

use innsight::game::{Dice, Measure, Rng};
use innsight::games::Settlers;
use innsight::{Game, Move, Result, Tabletop};

type Changes<'a> = &'a [(&'a str, &'a str)];

fn build(changes: Changes, seats: usize) -> Result<Settlers> {
    let mut rules = Settlers::ruleset()?;
    changes.iter().try_for_each(|(key, value)| rules.set(key, value))?;
    Settlers::build(&rules, "standard", seats)
}

fn stand_ins(changes: Changes) -> Settlers {
    let mut rules = Settlers::ruleset().unwrap();
    rules.apply_file("settlers-stand-ins".as_ref()).unwrap();
    changes.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
    Settlers::build(&rules, "standard", 2).unwrap()
}

/// Plays a game in which nobody passes who can do anything else, and measures every seat.
fn busy_game(game: &Settlers, seed: u64) -> Vec<(i32, Vec<Measure>)> {
    let (mut rng, mut events) = (Rng::new(seed), Vec::new());
    let mut state = game.start(0, &mut rng);
    for _ in 0..100_000 {
        let mut moves = game.legal(&state);
        if moves.is_empty() {
            assert_eq!(game.to_move(&state), None);
            let row = |seat| (game.score(&state, seat), game.measure(&state, &events, seat));
            return (0..game.seats()).map(row).collect();
        }
        if moves.len() > 1 {
            moves.retain(|mv| game.notation(*mv) != "pass");
        }
        let mv = moves[rng.below(moves.len() as u32) as usize];
        game.play(&mut state, mv, &mut rng, &mut |event| events.push(event));
    }
    panic!("the game does not end");
}

fn sum(row: &[Measure], is_wanted: impl Fn(&str) -> bool) -> i32 {
    let wanted = Settlers::MEASURES.iter().zip(row).filter(|(name, _)| is_wanted(name));
    wanted.map(|(_, cell)| if let Measure::Count(count) = cell { *count } else { 0 }).sum()
}

fn opening(changes: Changes, lead: usize, seed: u64) -> serde_json::Value {
    let game = build(changes, 3).unwrap();
    game.write_position(&game.start(lead, &mut Dice::new(seed)), None)
}

#[test]
fn the_parts_sum_to_the_score() {
    for seats in 2..=4 {
        let game = build(&[], seats).unwrap();
        for (score, row) in (0..30).flat_map(|seed| busy_game(&game, seed)) {
            assert_eq!(row.len(), Settlers::MEASURES.len());
            assert_eq!(sum(&row, |name| name.ends_with("_points")), score);
            let visits = sum(&row, |name| name == "market_visits");
            assert_eq!(sum(&row, |name| name.starts_with("visits_round")), visits);
            assert!((visits..=3 * visits).contains(&sum(&row, |name| name.starts_with("stand_"))));
        }
    }
}

#[test]
fn the_opening_is_dealt_by_the_rules() {
    let size = |list: &serde_json::Value| list.as_array().unwrap().len();
    let usual = opening(&[], 0, 1);
    assert_eq!([&usual["hand"], &usual["offer"], &usual["stands"]].map(size), [5, 4, 3]);
    assert_eq!(size(&opening(&[("peaceful", "yes")], 0, 1)["hand"]), 6);
    assert_eq!(size(&opening(&[("market.stands", "barter,inn")], 0, 1)["stands"]), 2);
    let fixed = opening(&[("factions.seats", "Roman, japanese")], 0, 1);
    assert_eq!([&fixed["faction"], &fixed["rivals"][0]["faction"]], ["romans", "japanese"]);
}

#[test]
fn set_up_luck_stays_paired() {
    for seed in 0..8 {
        let usual = opening(&[], 0, seed);
        assert_eq!(opening(&[], 2, seed), usual);
        let closed = opening(&[("market.stands", "none"), ("market.access", "lead")], 1, seed);
        assert!(["faction", "hand", "offer"].iter().all(|key| closed[key] == usual[key]));
        assert_eq!([&closed["access"], &closed["rivals"][0]["access"]], [false, true]);
        let led = opening(&[("factions.lead", "egyptians")], 1, seed);
        assert_eq!(led["rivals"][0]["faction"], "egyptians");
        assert!(led["faction"] == usual["faction"] || usual["faction"] == "egyptians");
    }
}

#[test]
fn caveats_count_the_stand_ins() {
    let caveats = |changes| build(changes, 2).unwrap().caveats();
    assert!(caveats(&[])[0].starts_with("The shipped cards come from"), "{:?}", caveats(&[]));
    assert!(stand_ins(&[]).caveats()[0].starts_with("137 of the 204 cards"));
    let corrected = stand_ins(&[("card.common.ruins.effect", "none")]);
    assert!(corrected.caveats()[0].starts_with("131 of the 204"));
    let seated = stand_ins(&[("factions.seats", "romans,japanese")]);
    assert!(seated.caveats()[0].contains("144 cards in play"));
    assert!(caveats(&[])[1].contains("illegible"));
    assert_eq!(caveats(&[("market.stands", "inn")]).len(), 1);
}

#[test]
fn a_gift_goes_to_the_lead_seat_and_can_fix_its_faction() {
    for seed in 0..8 {
        let position = opening(&[("gift.card", "Sphinx")], 1, seed);
        let lead = &position["rivals"][0];
        let hand = lead["hand"].as_array().unwrap();
        assert!(hand.len() == 6 && hand.contains(&"sun_court".into()), "{lead}");
        assert_eq!(lead["faction"], "egyptians");
    }
    let clash = build(&[("gift.card", "paddy"), ("factions.lead", "romans")], 2);
    assert!(clash.unwrap_err().to_string().contains("makes the lead seat the japanese"));
}

#[test]
fn cards_can_be_added_and_removed() {
    let changes = [
        ("card.common.ruins.copies", "0"),
        ("card.common.Old Mill.copies", "14"),
        ("card.common.old_mill.kind", "action"),
        ("card.common.old_mill.effect", "Spend 1 worker for 2 points per gray up to 6, twice"),
    ];
    let game = build(&changes, 2).unwrap();
    let names: Vec<_> = (0..Settlers::MOVES).map(|n| game.notation(Move(n as u16))).collect();
    assert!(names.contains(&"use old_mill".into()) && !names.contains(&"build ruins".into()));
}

#[test]
fn bad_cards_and_numbers_are_refused_by_name() {
    for (key, value, hint) in [
        ("card.common.hamlet.cots", "1 wood", "did you mean `cost`"),
        ("card.common.hamlte.cost", "1 wood", "did you mean `hamlet`"),
        ("card.comon.hamlet.cost", "1 wood", "did you mean `common`"),
        ("card.common.hamlet.cost", "1 wod", "did you mean `wood`"),
        ("card.common.hamlet.cost", "999 wood", "from 1 to 20"),
        ("card.common.hamlet.copies", "30", "at most 92 cards"),
        ("card.common.hamlet.deal", "1 wood", "only a faction card"),
        ("card.common.hamlet.effect", "store wood", "no `effect`"),
        ("card.common.hamlet.produces", "1 wood per red", "with its cap"),
        ("card.common.pedlar.effect", "fly", "an effect is"),
        ("card.common.pedlar.effect", "spend 1 wood to steel rival deal", "did you mean `steal`"),
        ("card.common.pedlar.effect", "spend 1 wood to borrow own deal", "cannot be aimed at"),
        ("card.common.palisade.effect", "gain 1 card when you gain 2 points", "no choice"),
        ("card.common.tavern.cost", "1 wood", "name for it: `beacon`"),
        ("gift.card", "Castle", "name one of them"),
        ("card.common.hamlet", "1", "card.<deck>.<name>.<field>"),
        ("rounds", "11", "from 1 to 10"),
        ("market.barter_pays", "3", "room for 32"),
        ("market.stands", "in", "did you mean `inn`"),
        ("factions.seats", "romans,romans", "only one seat"),
    ] {
        let error = build(&[(key, value)], 2).unwrap_err().to_string();
        let named: Vec<&str> = key.split('.').take(3).collect();
        assert!(error.contains(hint) && error.contains(&named.join(".")), "{error}");
    }
}

#[test]
fn any_card_text_is_refused_or_playable() {
    let words: Vec<&str> =
        "spend for twice gain when is built store per up to or + , 0 1 2 20 256 -1 \
        wood gold worker card faction pick repeat loot samurai location red none é to then own rival hand \
        deal discard raze raid build collect share copy refresh block borrow resources you"
            .split_whitespace()
            .collect();
    let texts = [
        ("pedlar.effect", "spend 1 worker for 1 card per red up to 2 twice"),
        ("stone_yard.effect", "gain 1 loot + 2 gold when red is built"),
        ("coppice.produces", "1 repeat + 1 samurai or 2 faction pick"),
        ("gravel_pit.raze", "1 samurai + 1 faction pick + 1 repeat"),
        (
            "carver_hut.effect",
            "spend 1 resource to discard own location then build hand card twice",
        ),
        ("joinery.effect", "spend nothing to borrow rival location then raze own location"),
        ("ruins.effect", "gain 1 card for 1 wood or 1 loot when you raze"),
        ("hamlet.cost", "1 wood + 1 location"),
    ];
    let (mut rng, mut accepted) = (Rng::new(3), 0);
    let shipped = Settlers::ruleset().unwrap();
    let times: usize = std::env::var("INNSIGHT_FUZZ").map_or(1, |times| times.parse().unwrap());
    for (field, text) in texts.iter().cycle().take(400 * times) {
        let mut text: Vec<&str> = text.split(' ').collect();
        let (at, word) = (rng.below(text.len() as u32) as usize, rng.below(words.len() as u32));
        let end = (at + rng.below(3) as usize).min(text.len());
        text.splice(at..end, [words[word as usize]]);
        let mut rules = shipped.clone();
        rules.set(&format!("card.common.{field}"), &text.join(" ")).unwrap();
        match Settlers::build(&rules, "standard", 4) {
            Ok(game) => accepted += busy_game(&game, rng.bits()).len() / 4,
            Err(error) => assert!(error.to_string().contains(field), "{error}"),
        }
    }
    assert!(accepted > 10, "{accepted}");
}
