//! A deck and its discards, and drawing from it.

use innsight::game::Draw;

use super::cards::Card;
use super::rules::Rules;
use super::state::Game;
use crate::reference::chance::Chance;

#[derive(Debug, Clone)]
pub struct Deck<'a> {
    stream: usize,
    /// Whether it takes in its discards once it is empty.
    reshuffles: bool,
    pub cards: Vec<&'a Card>,
    pub discards: Vec<&'a Card>,
    /// How many of `cards` lie face down under shared deals. Nobody knows which.
    pub markers: usize,
}

impl<'a> Deck<'a> {
    pub fn new(rules: &'a Rules, deck: usize) -> Self {
        Self {
            stream: 1 + deck,
            reshuffles: deck == 0 || rules.faction_reshuffle,
            cards: rules.deck(deck),
            discards: Vec::new(),
            markers: 0,
        }
    }

    pub fn can_draw(&self) -> bool {
        self.available() > 0
    }

    /// How many cards can be drawn in a row.
    pub fn available(&self) -> usize {
        let reserve = if self.reshuffles { self.discards.len() } else { 0 };
        self.cards.len() + reserve - self.markers
    }

    /// Turns up and discards the marker of a discarded deal. A deck that reshuffles keeps it.
    pub fn discard_marker(&mut self, chance: &mut impl Chance) {
        self.markers -= 1;
        if !self.reshuffles {
            let marker = self.take(None, chance).expect("the marker is in the deck");
            self.discards.push(marker);
        }
    }

    fn is_empty(&self) -> bool {
        self.cards.len() <= self.markers
    }

    /// Takes in the discards if a draw needs them, and says whether it did. An empty pile counts.
    fn refill(&mut self) -> bool {
        let is_due = self.is_empty() && self.reshuffles;
        if is_due {
            self.cards.append(&mut self.discards);
        }
        is_due
    }

    fn take(&mut self, viewer: Option<usize>, chance: &mut impl Chance) -> Option<&'a Card> {
        if self.is_empty() {
            return None;
        }
        let from = viewer.map_or(Draw::open(self.stream), |seat| Draw::secret(self.stream, seat));
        chance.take(from, &mut self.cards)
    }
}

/// A card is drawn for the eyes of a `viewer`, or else face up.
impl<'a> Game<'a> {
    pub(super) fn draw_common(
        &mut self,
        viewer: Option<usize>,
        chance: &mut impl Chance,
    ) -> Option<&'a Card> {
        if self.common.refill() {
            self.track_common_cards();
        }
        self.common.take(viewer, chance)
    }

    pub(super) fn draw_faction(
        &mut self,
        owner: usize,
        viewer: Option<usize>,
        chance: &mut impl Chance,
    ) -> Option<&'a Card> {
        self.refill_faction_deck(owner);
        self.players[owner].deck.take(viewer, chance)
    }

    /// Sets a card of the mover's deck aside for a shared deal.
    pub(super) fn reserve_marker(&mut self) {
        self.refill_faction_deck(self.seat);
        self.mover_mut().deck.markers += 1;
    }

    fn refill_faction_deck(&mut self, owner: usize) {
        if self.players[owner].deck.refill() {
            self.players[owner].show_faction_cards();
        }
    }
}
