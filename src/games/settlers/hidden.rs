//! Hides the cards that a seat may not see, and deals them back.

use std::mem::take;

use super::Settlers;
use super::card::Deck;
use super::pile::Pile;
use super::state::{PICK_FROM, State, Step};
use crate::game::Rng;

impl Settlers {
    /// Returns the other hands to their decks, and keeps only their sizes.
    pub(super) fn hide(&self, state: &mut State, viewer: usize) {
        for seat in (0..self.seats).filter(|&seat| seat != viewer) {
            let (faction, hand) =
                (state.players[seat].faction, take(&mut state.players[seat].hand));
            for deck in Deck::BOTH {
                let cards = hand & deck.cards();
                state.players[seat].unseen[deck as usize] += cards.len() as u8;
                self.cards.pour(faction, cards, &mut state.stack_mut(seat, deck).deck);
            }
            if seat == state.seat() {
                self.cards.pour(
                    faction,
                    take(&mut state.drawn),
                    &mut state.players[seat].stack.deck,
                );
            }
        }
    }

    /// Deals every hidden card at random.
    pub(super) fn deal_hidden(&self, state: &mut State, rng: &mut Rng) {
        for seat in 0..self.seats {
            let faction = state.players[seat].faction;
            for deck in Deck::BOTH {
                for _ in 0..take(&mut state.players[seat].unseen[deck as usize]) {
                    let lane = self.sample(faction, &mut state.stack_mut(seat, deck).deck, rng);
                    state.players[seat].hand.put(lane);
                }
            }
        }
        if state.step == Step::Pick && state.drawn.is_empty() {
            for _ in 0..PICK_FROM {
                let me = state.mover_mut();
                let lane = self.sample(me.faction, &mut me.stack.deck, rng);
                state.drawn.put(lane);
            }
        }
    }

    /// Takes a random card from a deck that is not empty, and returns its lane.
    pub(super) fn sample(&self, faction: u8, deck: &mut Pile, rng: &mut Rng) -> Pile {
        let kind = self.cards.shelf(faction).kind_at(deck.nth(rng.below(deck.len()), None));
        deck.take(self.cards[kind].lane);
        self.cards[kind].lane
    }
}
