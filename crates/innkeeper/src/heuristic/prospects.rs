//! How the Halls will end, and so what corruption costs.

use super::Weights;
use super::lanes::{Lanes, real};
use crate::rules::{Adventurer, Bag, Cards, Crowd, Innkeeper, State};

/// A boat that finds no berth has taken on about this many adventurers since Arrival.
const LATE_BOARDERS: f32 = 0.3;

/// All that the prospects depend on, apart from the weights. It changes a few times a round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Basis {
    halls: Crowd,
    /// The boats that will yet empty into the Halls: one from each side in each round.
    boats: u32,
    /// The nights for which one more adventurer would stay in the Brawl.
    nights: u32,
    arrival: u32,
    full_bag: Bag,
    full_deck: Cards,
}

impl Basis {
    #[inline(always)]
    pub(super) fn of(game: &Innkeeper, state: &State) -> Self {
        let later = u32::from(game.rounds - state.round);
        Self {
            halls: state.halls,
            boats: 2 * later + state.sides_at_sea(),
            nights: if game.brawl_persists { 1 + later } else { 1 },
            arrival: game.arrival,
            full_bag: game.bag,
            full_deck: game.deck,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Prospects {
    /// The Halls and the Lair as they are expected to end.
    pub(super) halls: Lanes,
    pub(super) lair: f32,
    /// The cost of drawing a corruption card.
    pub(super) card: f32,
    /// The cost of one more adventurer in the Brawl.
    pub(super) brawler: f32,
}

impl Prospects {
    pub(super) fn new(basis: &Basis, weights: &Weights) -> Self {
        let bag = basis.full_bag;
        let coming = real(basis.boats) * (real(basis.arrival) + LATE_BOARDERS);
        let per_adventurer = coming / real(bag.total().max(1));
        let halls = Lanes::unpack(basis.halls.customers())
            + per_adventurer * Lanes::unpack(bag.customers());
        let rogues = per_adventurer * real(bag.count(Adventurer::Rogue));
        let lair = real(basis.halls.count(Adventurer::Rogue)) + rogues;

        let icons = basis.full_deck.icons();
        let deck_cost =
            real(icons.corruption) * lair - (Lanes::counts(icons.faction) * halls).sum();
        let card = weights.corruption * deck_cost / real(basis.full_deck.total().max(1));
        Self { halls, lair, card, brawler: card * real(basis.nights) }
    }
}
