//! What a run of games has exercised.

use std::collections::{BTreeMap, BTreeSet};

use innsight::games::Settlers;
use innsight::{Move, Tabletop};
use serde_json::Value as Json;

use crate::reference::settlers::Game as Model;

#[rustfmt::skip]
const STEPS: [&str; 23] = [
    "give-up", "guard", "samurai", "raid", "hire", "market", "option", "repeat", "free-samurai",
    "loot", "draw", "again", "bank", "pick", "pay", "target", "select", "take", "discard", "sift",
    "keep", "sell", "swap",
];

/// What a game can come to that neither a move's name nor a step shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Situation {
    SwapTaken,
    SecondUsePromised,
    SecondUseDeclined,
    PromiseKept,
    BankLimitMet,
    BankedWithoutLimit,
    /// A faction deck has no card to draw, though it has discards.
    FactionDeckSpent,
    /// The marker of a discarded deal is discarded too.
    MarkerDiscarded,
    /// It stays in the deck.
    MarkerFreed,
    /// Only a refill of its deck shows a faction card.
    FactionCardShown,
    CardTracked,
}

#[derive(Default)]
pub(crate) struct Coverage {
    pub games: usize,
    pub moves: usize,
    pub draws: usize,
    kinds: BTreeSet<String>,
    steps: BTreeSet<String>,
    /// How many moves led to each.
    situations: BTreeMap<Situation, usize>,
    /// The cards whose effect has done something.
    effects: BTreeSet<String>,
}

impl Coverage {
    /// Notes the move `name`, which led from the position `before` to the game `after`.
    pub(crate) fn note_move(&mut self, before: &Json, name: &str, after: &Model) {
        if let Some(step) = before["pending"]["step"].as_str() {
            self.steps.insert(step.into());
        }
        for situation in situations(before, name, after) {
            *self.situations.entry(situation).or_default() += 1;
        }
    }

    pub(crate) fn note_game(&mut self, played: &[String], model: &Model) {
        self.games += 1;
        self.moves += played.len();
        self.kinds.extend(played.iter().map(|name| kind_of_move(name).to_owned()));
        self.effects.extend(model.effects_seen.iter().map(|card| card.name.clone()));
    }

    pub(crate) fn has_seen_effect(&self, card: &str) -> bool {
        self.effects.contains(card)
    }

    pub(crate) fn print(&self) {
        println!("{} games, {} moves, {} draws", self.games, self.moves, self.draws);
        println!("{:?}", self.situations);
    }

    pub(crate) fn assert_reached(&self, situations: &[Situation]) {
        for situation in situations {
            assert!(self.situations.contains_key(situation), "{situation:?} was never reached");
        }
    }

    pub(crate) fn assert_played(&self, kind: &str) {
        assert!(self.kinds.contains(kind), "`{kind}` was never played");
    }

    /// Asserts that every kind of move of the shipped rules was played, and every step reached.
    pub(crate) fn assert_every_move_and_step(&self) {
        let engine = Settlers::build(&Settlers::ruleset().unwrap(), "standard", 4).unwrap();
        let names = (0..Settlers::MOVES).map(|mv| engine.notation(Move(mv as u16)));
        for name in names.filter(|name| !name.starts_with("unused")) {
            self.assert_played(kind_of_move(&name));
        }
        assert_eq!(self.steps, STEPS.map(String::from).into());
    }
}

fn situations(before: &Json, name: &str, after: &Model) -> impl Iterator<Item = Situation> {
    let (rules, pending) = (after.rules, &before["pending"]);
    let players = || after.players.iter();
    let kind = kind_of_move(name);
    let is_again = pending["step"] == "again";
    let is_before_first_use = is_again && pending["using"].is_string();
    let is_banking = kind.starts_with("bank");
    let is_at_limit = players().any(|player| Some(player.bankings) == rules.bank_limit);
    let mut decks = players().map(|player| &player.deck);
    let is_deck_spent = decks.any(|deck| !deck.can_draw() && !deck.discards.is_empty());
    let markers: usize = players().map(|player| player.deck.markers).sum();
    let lost_marker = markers < shared_deals(before);
    let mut shown = players().flat_map(|player| &player.shown);
    let candidates = [
        (Situation::SwapTaken, pending["step"] == "swap" && kind == "take"),
        (Situation::SecondUsePromised, is_before_first_use && kind == "use"),
        (Situation::SecondUseDeclined, is_before_first_use && kind == "done"),
        (Situation::PromiseKept, is_again && pending["promised"] == true),
        (Situation::BankLimitMet, is_banking && is_at_limit),
        (Situation::BankedWithoutLimit, is_banking && rules.bank_limit.is_none()),
        (Situation::FactionDeckSpent, is_deck_spent),
        (Situation::MarkerDiscarded, lost_marker && !rules.faction_reshuffle),
        (Situation::MarkerFreed, lost_marker && rules.faction_reshuffle),
        (Situation::FactionCardShown, shown.any(|card| !card.is_common())),
        (Situation::CardTracked, players().any(|player| !player.tracked.is_empty())),
    ];
    candidates.into_iter().filter_map(|(situation, holds)| holds.then_some(situation))
}

fn shared_deals(position: &Json) -> usize {
    let boards = position["rivals"].as_array().unwrap().iter().chain([position]);
    boards.filter_map(|board| board["shared"].as_array()).map(Vec::len).sum()
}

/// Each move is a kind of its own, except that the card or good that it names does not count.
fn kind_of_move(name: &str) -> &str {
    match name.split_once(' ') {
        Some((verb @ ("choose" | "build" | "deal" | "raze" | "use" | "give" | "take"), _)) => verb,
        Some(("loot", _)) => &name[.."loot N".len()],
        _ => name,
    }
}
