//! What the seats know of each other's cards: remembers it, hides the rest, and determinises that
//! again.

use std::mem::take;

use innsight_core::game::Rng;

use super::{Card, Deck, Faction, Pile, SEATS, State};
use crate::Settlers;

impl State {
    /// Takes `card` from the hand of `seat`, for all to see.
    #[inline]
    pub(super) fn reveal(&mut self, seat: usize, card: &Card) {
        let player = &mut self.players[seat];
        player.hand.take(card.lane);
        if player.shown.has(card.lane) {
            player.shown.take(card.lane);
        } else {
            self.untrack(seat, card);
        }
    }

    /// Tells the rivals of `seat` that it has parted with `card`, which may be one that they track.
    #[inline]
    pub(super) fn untrack(&mut self, seat: usize, card: &Card) {
        for rival in (0..SEATS).filter(|&rival| rival != seat) {
            self.players[rival].tracked.take(card.lane);
        }
    }

    pub(crate) fn forget(&mut self) {
        for player in &mut self.players {
            player.shown = Pile::EMPTY;
            player.tracked = Pile::EMPTY;
        }
    }
}

impl Settlers {
    /// Remembers what follows from a deck of `owner` being empty: its unseen cards are in hands.
    #[cold]
    pub(super) fn count_cards(&self, state: &mut State, owner: usize, deck: Deck) {
        if deck == Deck::Faction {
            let player = &mut state.players[owner];
            player.shown = player.shown | (player.hand & Pile::FACTION);
            return;
        }
        for viewer in 0..self.seats {
            state.players[viewer].tracked = self.unshown_by_rivals(state, viewer);
        }
    }

    /// The common cards that the rivals of `viewer` hold, and have not shown.
    pub(crate) fn unshown_by_rivals(&self, state: &State, viewer: usize) -> Pile {
        let mut unshown = Pile::EMPTY;
        for rival in (0..self.seats).filter(|&rival| rival != viewer) {
            let player = &state.players[rival];
            let aside = if rival == state.seat() { state.drawn } else { Pile::EMPTY };
            for cards in [player.hand - player.shown, aside] {
                self.cards.pour(Faction::ANY, cards & Pile::COMMON, &mut unshown);
            }
        }
        unshown
    }

    /// Returns the other hands to their decks, and keeps only their sizes and what was shown.
    pub(crate) fn hide(&self, state: &mut State, viewer: usize) {
        for seat in (0..self.seats).filter(|&seat| seat != viewer) {
            let faction = state.players[seat].faction;
            let hand = take(&mut state.players[seat].hand);
            let drawn = if seat == state.seat() { take(&mut state.drawn) } else { Pile::EMPTY };
            state.players[seat].tracked = Pile::EMPTY;
            for deck in Deck::BOTH {
                state.players[seat].unseen[deck as usize] += hand.count(deck.cards()) as u8;
                state.unseen_drawn[deck as usize] += drawn.count(deck.cards()) as u8;
                let pile = &mut state.stack_mut(seat, deck).deck;
                self.cards.pour(faction, hand & deck.cards(), pile);
                self.cards.pour(faction, drawn & deck.cards(), pile);
            }
        }
    }

    /// Deals every hidden card at random, which makes the state that `viewer` sees a full one.
    pub(crate) fn determinise(&self, state: &mut State, viewer: usize, rng: &mut Rng) {
        for seat in 0..self.seats {
            self.deal_shown(state, seat);
        }
        if !state.players[viewer].tracked.is_empty() {
            self.deal_tracked(state, viewer, rng);
        }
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

    /// Gives `seat` the cards that it has shown, if its hand is hidden.
    fn deal_shown(&self, state: &mut State, seat: usize) {
        let player = &state.players[seat];
        for card in self.cards.copies(player.faction, player.shown - player.hand) {
            state.stack_mut(seat, card.deck()).deck.take(card.lane);
            state.players[seat].unseen[card.deck() as usize] -= 1;
            state.players[seat].hand.put(card.lane);
        }
    }

    /// Puts each card that `viewer` tracks in the place of a rival's hidden common card.
    #[cold]
    fn deal_tracked(&self, state: &mut State, viewer: usize, rng: &mut Rng) {
        const COMMON: usize = Deck::Common as usize;
        // A position may name some of them in a rival's hand.
        let homeless = state.players[viewer].tracked - self.unshown_by_rivals(state, viewer);
        for card in self.cards.copies(Faction::ANY, homeless) {
            let in_hands = state.players.map(|player| player.unseen[COMMON]);
            let rivals = (0..self.seats).filter(|&seat| seat != viewer);
            let mut places = rivals
                .flat_map(|seat| (0..in_hands[seat]).map(move |_| Some(seat)))
                .chain((0..state.unseen_drawn[COMMON]).map(|_| None));
            let place = rng.below(places.clone().count() as u32);
            let (unseen, pile) = match places.nth(place as usize) {
                Some(Some(seat)) => {
                    let player = &mut state.players[seat];
                    (&mut player.unseen, &mut player.hand)
                }
                Some(None) => (&mut state.unseen_drawn, &mut state.drawn),
                None => return,
            };
            unseen[COMMON] -= 1;
            pile.put(card.lane);
            state.common.deck.take(card.lane);
        }
    }

    /// Takes a random card from a deck that is not empty, and returns its lane.
    pub(crate) fn sample(&self, faction: Faction, deck: &mut Pile, rng: &mut Rng) -> Pile {
        let kind = self.cards.masks(faction).kind_at(deck.nth(rng.below(deck.len()), None));
        deck.take(self.cards[kind].lane);
        self.cards[kind].lane
    }
}
