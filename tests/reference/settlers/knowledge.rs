//! What the seats know of each other's hands. No rule of play looks at this.

use super::cards::{Card, remove};
use super::player::Player;
use super::state::{Game, Step};

impl Player<'_> {
    /// The faction deck has been refilled, so the cards that are nowhere else are in the hand.
    pub fn show_faction_cards(&mut self) {
        // A card that is nowhere to be seen could also be a marker.
        if self.deck.markers > 0 {
            return;
        }
        self.shown.retain(|card| card.is_common());
        self.shown.extend(self.hand.iter().filter(|card| !card.is_common()));
    }
}

impl<'a> Game<'a> {
    /// The common deck has been refilled, so each seat can tell what its rivals hold between them.
    pub(super) fn track_common_cards(&mut self) {
        for seat in 0..self.rules.seats {
            let held = self.rivals_of(seat).flat_map(|rival| self.unshown_cards(rival));
            self.players[seat].tracked = held.filter(|card| card.is_common()).collect();
        }
    }

    /// What `seat` holds in secret, with the first card of a sifting.
    fn unshown_cards(&self, seat: usize) -> Vec<&'a Card> {
        let player = &self.players[seat];
        let mut cards = player.hand.clone();
        for card in &player.shown {
            remove(&mut cards, card);
        }
        if let Step::Sift(first) = self.step
            && seat == self.seat
        {
            cards.extend(first);
        }
        cards
    }

    /// Takes one copy of `card` out of the hand of `seat`, for all to see.
    pub(super) fn part_with(&mut self, seat: usize, card: &'a Card) {
        let player = &mut self.players[seat];
        remove(&mut player.hand, card);
        // A shown copy accounts for the loss, so a tracked one is still in some hand.
        if player.shown.contains(&card) {
            remove(&mut player.shown, card);
        } else {
            self.untrack(seat, card);
        }
    }

    /// The rivals of `seat` have seen it part with a copy of `card`, maybe the one that they track.
    pub(super) fn untrack(&mut self, seat: usize, card: &Card) {
        for rival in self.rivals_of(seat) {
            let tracked = &mut self.players[rival].tracked;
            if tracked.contains(&card) {
                remove(tracked, card);
            }
        }
    }

    fn rivals_of(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.rules.seats).filter(move |&other| other != seat)
    }
}
