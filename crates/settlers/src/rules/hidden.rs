//! Hides the cards that a seat may not see, and determinises them again.

use std::mem::take;

use innsight_core::game::Rng;

use super::{Deck, Faction, Pile, State};
use crate::Settlers;

impl Settlers {
    /// Returns the other hands to their decks, and keeps only their sizes.
    pub(crate) fn hide(&self, state: &mut State, viewer: usize) {
        for seat in (0..self.seats).filter(|&seat| seat != viewer) {
            let faction = state.players[seat].faction;
            let hand = take(&mut state.players[seat].hand);
            let drawn = if seat == state.seat() { take(&mut state.drawn) } else { Pile::EMPTY };
            for deck in Deck::BOTH {
                state.players[seat].unseen[deck as usize] += hand.count(deck.cards()) as u8;
                state.unseen_drawn[deck as usize] += drawn.count(deck.cards()) as u8;
                let pile = &mut state.stack_mut(seat, deck).deck;
                self.cards.pour(faction, hand & deck.cards(), pile);
                self.cards.pour(faction, drawn & deck.cards(), pile);
            }
        }
    }

    /// Deals every hidden card at random, which makes a concealed state a full one.
    pub(crate) fn determinise(&self, state: &mut State, rng: &mut Rng) {
        for seat in 0..self.seats {
            let faction = state.players[seat].faction;
            for deck in Deck::BOTH {
                for _ in 0..take(&mut state.players[seat].unseen[deck as usize]) {
                    let lane = self.sample(faction, &mut state.stack_mut(seat, deck).deck, rng);
                    state.players[seat].hand.put(lane);
                }
            }
        }
        let faction = state.mover().faction;
        for deck in Deck::BOTH {
            for _ in 0..take(&mut state.unseen_drawn[deck as usize]) {
                let lane = self.sample(faction, &mut state.stack_mut(state.seat(), deck).deck, rng);
                state.drawn.put(lane);
            }
        }
    }

    /// Takes a random card from a deck that is not empty, and returns its lane.
    pub(crate) fn sample(&self, faction: Faction, deck: &mut Pile, rng: &mut Rng) -> Pile {
        let kind = self.cards.masks(faction).kind_at(deck.nth(rng.below(deck.len()), None));
        deck.take(self.cards[kind].lane);
        self.cards[kind].lane
    }
}
