//! Position files are read as they were written, forgivingly, and refused with a reason.

use std::collections::BTreeSet;

use innsight_core::fuzz::{count_accepted, damaged_text};
use innsight_core::input::write_toml;
use strum::VariantArray;

use super::*;
use crate::rules::StepKind;

const EXAMPLES: [&str; 4] = [
    include_str!("../../../../examples/positions/settlers-early.toml"),
    include_str!("../../../../examples/positions/settlers-middle.toml"),
    include_str!("../../../../examples/positions/settlers-last-turn.toml"),
    include_str!("../../../../examples/positions/settlers-visit.toml"),
];

#[test]
fn positions_come_back_as_they_were_written() {
    let mut steps = BTreeSet::new();
    for (changes, seats, seed) in
        [(&[][..], 2, 1), (ODD, 4, 2), (ODD, 4, 3), (RICH, 4, 1), (RICH, 4, 2), (RICH, 4, 3)]
    {
        let rules = ruleset(changes);
        let game = Settlers::build(&rules, "standard", seats).unwrap();
        let mut rng = Rng::new(seed);
        play(&game, seed, |state| {
            // Reading compiles the rules, so a step that has been met is only sampled.
            if !steps.insert(StepKind::from(state.step) as usize) && rng.below(16) > 0 {
                return;
            }
            let viewer = Some(rng.below(seats as u32 + 1) as usize).filter(|&seat| seat < seats);
            let mut written = *state;
            viewer.inspect(|&seat| game.conceal(&mut written, seat));
            let toml = write_toml(&game.write_position(&written, viewer));
            let mut back = read(&rules, &toml).unwrap_or_else(|error| panic!("{error}\n{toml}"));
            if viewer.is_none_or(|seat| seat == state.seat()) {
                assert_eq!(back.game.legal(&back.state), game.legal(state));
            }
            viewer.inspect(|&seat| game.conceal(&mut back.state, seat));
            assert!(back.state == written && back.sampled.is_empty(), "{toml}");
        });
    }
    assert_eq!(steps, (0..StepKind::VARIANTS.len()).collect(), "every step is met");
}

#[test]
fn the_examples_offer_a_choice() {
    for example in EXAMPLES {
        let Position { game, state, seat, .. } = read(&ruleset(&[]), example).unwrap();
        assert_eq!(game.to_move(&state), Some(seat));
        assert!(game.legal(&state).len() > 1);
    }
}

#[test]
fn case_and_plurals_are_forgiven() {
    let rules = ruleset(&[]);
    let plain =
        "faction = 'romans'\nhand = ['gravel_pit']\n[goods]\nworkers = 2\ndefence = 1\n[[rivals]]";
    let loose = "Faction = 'Roman'\nHAND = 'Gravel Pits'\n\
                 [Good]\nWorker = 2\ndefense_tokens = 1\n[[rivals]]";
    assert_eq!(read(&rules, loose).unwrap().state, read(&rules, plain).unwrap().state);
}

#[test]
fn printed_names_large_counts_and_the_stand_ins_second_uses_are_read() {
    let typed = "empire = 'Saboteurs, saboteurs, wood_cart'\nused = 'wood_cart, wood_cart'\n\
                 goods = '25 workers'";
    let plain =
        "empire = 'outriders, toll_gang, wood_cart'\nused = 'wood_cart'\ngoods.workers = 25";
    let rules = ruleset(&[]);
    assert_eq!(read(&rules, typed).unwrap().state, read(&rules, plain).unwrap().state);
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    let rules = ruleset(&[]);
    for (toml, reason) in [
        ("hand = ['township']\n[[rivals]]\nempire = ['township']", "one `township` too many"),
        ("faction = 'romans'\nhand = ['paddy']", "a card of the japanese"),
        ("faction = 'romans'\n[[rivals]]\nfaction = 'romans'", "two players are the romans"),
        ("hand = ['gravle_pit']", "did you mean `gravel_pit`"),
        ("deals = ['hamlet']", "not a faction card"),
        ("empire = ['pedlar']\nused = ['pedlar', 'hamlet']", "with a use left"),
        ("empire = ['depot']\nguarded = ['depot']", "cannot have a samurai"),
        ("faction = 'romans'\nstolen = ['depot']", "not a faction card of a rival"),
        ("banked = { cards = 1 }", "no bank for cards"),
        ("[pending]\nstep = 'target'\nusing = 'pedlar'", "a `deed` that has this step"),
        ("round = 6", "from 1 to 5"),
        ("passed = true", "has passed"),
        ("offer = ['hamlet']", "0 cards at most"),
        ("hand = { faction = 31 }", "only 30 are left"),
        ("players = 2\n[[rivals]]\n[[rivals]]", "do not fit"),
        ("[goods]\nwood = 256", "from 0 to 255"),
        ("[goods]\nwod = 1", "did you mean `wood`"),
        ("[pending]\nstep = 'raid'\ntarget = 1", "nothing to choose from"),
        ("phase = 'production'", "no decision"),
    ] {
        let error = read(&rules, toml).unwrap_err().to_string();
        assert!(error.contains(reason) && error.starts_with("test.toml"), "{toml}: {error}");
    }
}

#[test]
fn a_damaged_position_is_refused_or_can_be_played_out() {
    let rules = ruleset(RICH);
    let game = Settlers::build(&rules, "standard", 4).unwrap();
    let mut files = Vec::new();
    play(&game, 5, |state| files.push(write_toml(&game.write_position(state, Some(0)))));
    let accepted = count_accepted(300, damaged_text(&files), |toml| {
        let Ok(Position { game, mut state, .. }) = read(&rules, &toml) else { return false };
        assert!(game.evaluate(&state, 0).is_finite());
        game.play_out(&mut state, &mut Rng::new(1));
        true
    });
    assert!(accepted > 30, "{accepted}");
}
