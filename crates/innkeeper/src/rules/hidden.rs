//! Hides the corruption cards that a seat may not see, and determinises them again.

use std::mem::take;

use innsight_core::game::Rng;

use super::cards::{Cards, Corruption};
use super::{Innkeeper, Play, State};

impl Innkeeper {
    /// Returns the other hands to the deck, and keeps only their sizes.
    #[inline]
    pub(crate) fn hide(&self, state: &mut State, viewer: usize) {
        for other in (0..self.seats).filter(|&other| other != viewer) {
            let hand = take(&mut state.hands[other]);
            state.unseen[other] += hand.total() as u8;
            state.deck.join(hand);
        }
    }

    /// Deals the hidden hands at random, which makes a concealed state a full one.
    #[inline]
    pub(crate) fn determinise(&self, state: &mut State, rng: &mut Rng) {
        let undrawn = (state.reshuffled.total() > 0).then(|| state.take_undrawn(rng));
        for other in 0..self.seats {
            let cards = take(&mut state.unseen[other]);
            Play { game: self, state, luck: rng, log: &mut drop }
                .draw_corruption(other, cards.into());
        }
        if let Some(undrawn) = undrawn {
            state.deck.join(undrawn);
        }
    }
}

impl State {
    /// Takes the cards that really lie in a reshuffled deck out of a concealed state.
    #[cold]
    fn take_undrawn(&mut self, rng: &mut Rng) -> Cards {
        let in_hands: u32 = self.unseen.into_iter().map(u32::from).sum();
        let mut possible = Cards::default();
        for card in self.deck.kinds() {
            possible.add(card, self.deck.count(card).min(self.reshuffled.count(card)));
        }
        let mut undrawn = Cards::default();
        for _ in 0..(self.deck.total() - in_hands).min(possible.total()) {
            let card = Corruption::at(possible.kind_of(rng.below(possible.total())));
            possible.remove(card);
            self.deck.remove(card);
            undrawn.add(card, 1);
        }
        undrawn
    }
}
