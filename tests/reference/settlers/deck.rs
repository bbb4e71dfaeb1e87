//! A deck and its discards.

use innsight::game::Draw;

use super::cards::Card;
use super::rules::Rules;
use crate::reference::chance::Chance;

#[derive(Debug, Clone)]
pub struct Deck<'a> {
    stream: usize,
    pub cards: Vec<&'a Card>,
    pub discards: Vec<&'a Card>,
    /// How many of `cards` lie face down under shared deals. Nobody knows which.
    pub markers: usize,
}

impl<'a> Deck<'a> {
    pub fn new(rules: &'a Rules, deck: usize) -> Self {
        Self { stream: 1 + deck, cards: rules.deck(deck), discards: Vec::new(), markers: 0 }
    }

    pub fn can_draw(&self) -> bool {
        self.cards.len() + self.discards.len() > self.markers
    }

    /// Draws a card for one seat's eyes, or face up.
    pub fn draw(&mut self, seat: Option<usize>, chance: &mut impl Chance) -> Option<&'a Card> {
        if !self.can_draw() {
            return None;
        }
        self.refill();
        let from = seat.map_or(Draw::open(self.stream), |seat| Draw::secret(self.stream, seat));
        chance.take(from, &mut self.cards)
    }

    pub fn give_marker(&mut self) {
        self.refill();
        self.markers += 1;
    }

    fn refill(&mut self) {
        if self.cards.len() <= self.markers {
            self.cards.append(&mut self.discards);
        }
    }
}
