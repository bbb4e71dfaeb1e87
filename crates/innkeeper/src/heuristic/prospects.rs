//! How the Halls will end, and so what corruption costs.

use super::Weights;
use super::simd::{Vec4, to_f32};
use crate::rules::{Adventurer, Bag, Cards, Crowd, Innkeeper, State};

/// A boat that finds no berth has taken on about this many adventurers since Arrival.
const LATE_BOARDERS: f32 = 0.3;

/// All that the prospects depend on, apart from the weights. It changes a few times a round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct ProspectsKey {
    halls: Crowd,
    boats_to_empty: u32,
    /// The nights for which one more adventurer would stay in the Brawl.
    nights: u32,
    arrival: u32,
    full_bag: Bag,
    full_deck: Cards,
}

impl ProspectsKey {
    #[inline(always)]
    pub(super) fn of(game: &Innkeeper, state: &State) -> Self {
        let rounds_left = game.rounds_left(state);
        Self {
            halls: state.halls,
            boats_to_empty: game.boats_to_empty(state),
            nights: if game.brawl_persists { 1 + rounds_left } else { 1 },
            arrival: game.arrival,
            full_bag: game.bag,
            full_deck: game.deck,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Prospects {
    /// The Halls and the Lair as they are expected to end.
    pub(super) halls: Vec4,
    pub(super) lair: f32,
    /// The cost of drawing a corruption card.
    pub(super) card: f32,
    /// The cost of one more adventurer in the Brawl.
    pub(super) brawler: f32,
}

impl Prospects {
    pub(super) fn new(key: &ProspectsKey, weights: &Weights) -> Self {
        let bag = key.full_bag;
        let coming = to_f32(key.boats_to_empty) * (to_f32(key.arrival) + LATE_BOARDERS);
        let per_adventurer = coming / to_f32(bag.total().max(1));
        let halls =
            Vec4::unpack(key.halls.customers()) + per_adventurer * Vec4::unpack(bag.customers());
        let rogues = per_adventurer * to_f32(bag.count(Adventurer::Rogue));
        let lair = to_f32(key.halls.count(Adventurer::Rogue)) + rogues;

        let icons = key.full_deck.icons();
        let deck_cost =
            to_f32(icons.corruption) * lair - (Vec4::counts(icons.faction) * halls).sum();
        let card = weights.corruption * deck_cost / to_f32(key.full_deck.total().max(1));
        Self { halls, lair, card, brawler: card * to_f32(key.nights) }
    }
}
