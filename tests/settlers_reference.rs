//! The packed Settlers engine agrees with a plain model of the rules, move by move.

#[path = "reference/settlers/comparison/mod.rs"]
mod comparison;
mod reference;

use std::collections::BTreeSet;
use std::ops::Range;

use comparison::variations::{
    WRESTLING_COSTS, crowded_deeds, gold_rush, other_cards, other_numbers, short_decks, spare_gold,
    switches, wrestling,
};
use comparison::{Case, Coverage, Deck, Situation, Style};
use innsight::Tabletop;
use innsight::game::Rng;
use innsight::games::Settlers;
use reference::settlers::{Rules, random_playout};
use reference::shuffler::Changes;

/// How many games a card gets to show its effect in.
const TRIES: u64 = 40;

#[test]
fn agrees_on_every_printed_card() {
    let mut coverage = compare_games(Deck::Printed, 0..8, |_, _| Changes::new());
    reach_every_effect(Deck::Printed, &mut coverage);
    coverage.assert_every_move_and_step();
    coverage.assert_reached(&[
        Situation::SwapTaken,
        Situation::SecondUsePromised,
        Situation::SecondUseDeclined,
        Situation::PromiseKept,
    ]);
}

#[test]
fn agrees_on_every_stand_in() {
    let mut coverage = compare_games(Deck::StandIns, 50..53, |_, _| Changes::new());
    reach_every_effect(Deck::StandIns, &mut coverage);
}

#[test]
fn agrees_under_every_switch() {
    compare_games(Deck::Printed, 100..114, switches);
}

#[test]
fn agrees_under_every_wrestling_cost() {
    let coverage = compare_games(Deck::Printed, 120..127, wrestling);
    for cost in WRESTLING_COSTS {
        coverage.assert_played(&format!("wrestling {cost}"));
    }
}

#[test]
fn agrees_when_deeds_meet_each_other() {
    compare_games(Deck::Printed, 150..158, crowded_deeds);
}

#[test]
fn agrees_on_swaps_promises_and_bank_limits() {
    let coverage = compare_games(Deck::Printed, 160..166, spare_gold);
    coverage.assert_reached(&[
        Situation::SwapTaken,
        Situation::PromiseKept,
        Situation::BankLimitMet,
        Situation::BankedWithoutLimit,
    ]);
}

#[test]
fn agrees_when_decks_run_out() {
    let coverage = compare_games(Deck::Printed, 170..174, short_decks);
    coverage.assert_reached(&[
        Situation::FactionDeckSpent,
        Situation::MarkerDiscarded,
        Situation::MarkerFreed,
        Situation::FactionCardShown,
        Situation::CardTracked,
    ]);
}

#[test]
fn agrees_under_other_numbers() {
    compare_games(Deck::Printed, 200..206, other_numbers);
}

#[test]
fn agrees_under_other_cards() {
    compare_games(Deck::Printed, 300..310, other_cards);
}

#[test]
fn agrees_when_goods_reach_their_limit() {
    compare_games(Deck::Printed, 400..401, gold_rush);
}

/// The two could give one faction to two seats, so there is no game to compare.
#[test]
fn a_lead_faction_is_refused_beside_seat_factions() {
    let mut ruleset = Deck::Printed.ruleset().clone();
    ruleset.set("factions.lead", "romans").unwrap();
    ruleset.set("factions.seats", "japanese,romans").unwrap();
    let error = Settlers::build(&ruleset, "standard", 2).expect_err("the rules are refused");
    assert!(error.to_string().contains("cannot be combined with `factions.lead`"), "{error}");
}

#[test]
fn the_baseline_playout_follows_its_seed() {
    for seats in 2..=4 {
        let rules = Rules::shipped(seats);
        let scores = || (0..20).map(|seed| random_playout(&rules, &mut Rng::new(seed)));
        assert!(scores().eq(scores()));
        assert!(scores().collect::<BTreeSet<_>>().len() > 5);
    }
}

/// For each of `batches` and each number of seats, plays one ruleset in two styles.
fn compare_games(deck: Deck, batches: Range<u64>, vary: fn(&mut Rng, u64) -> Changes) -> Coverage {
    let mut coverage = Coverage::default();
    for batch in batches {
        let mut rng = Rng::new(batch);
        for seats in 2..=4 {
            let case = Case {
                deck,
                changes: vary(&mut rng, batch),
                seats,
                lead: rng.below(seats as u32) as usize,
                abstainers: (0..seats).filter(|_| rng.below(6) == 0).collect(),
                seed: rng.bits(),
            };
            case.compare(&[Style::Uniform, Style::Busy], &mut coverage);
        }
    }
    coverage.print();
    coverage
}

/// Gives the lead seat each card whose effect has done nothing so far, until it has.
fn reach_every_effect(deck: Deck, coverage: &mut Coverage) {
    for card in Rules::new(deck.ruleset(), &[], 2).unwrap().cards {
        let mut seeds = 0..TRIES;
        while !coverage.has_seen_effect(&card.name) {
            let seed = seeds.next().unwrap_or_else(|| panic!("{card} never had its effect"));
            let changes = vec![("gift.card".into(), card.name.clone())];
            let lead = seed as usize % 2;
            let case = Case { deck, changes, seats: 2, lead, abstainers: Vec::new(), seed };
            case.compare(&[Style::Favouring(&card.name)], coverage);
        }
    }
    coverage.print();
}
