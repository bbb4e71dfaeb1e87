//! Everything on the table, and the score.

use innsight::game::Draw;

use super::cards::Card;
use super::goods::{Good, Goods};
use super::market::Stand;
use super::player::Player;
use super::rules::Rules;
use crate::reference::chance::Chance;

#[derive(Debug, Clone)]
pub struct Deck<'a> {
    stream: usize,
    pub cards: Vec<&'a Card>,
    pub discards: Vec<&'a Card>,
}

impl<'a> Deck<'a> {
    pub fn new(rules: &'a Rules, deck: usize) -> Self {
        Self { stream: 1 + deck, cards: rules.deck(deck), discards: Vec::new() }
    }

    pub fn can_draw(&self) -> bool {
        !self.cards.is_empty() || !self.discards.is_empty()
    }

    /// Draws a card for one seat's eyes, or face up.
    pub fn draw(&mut self, seat: Option<usize>, chance: &mut impl Chance) -> Option<&'a Card> {
        if self.cards.is_empty() {
            self.cards.append(&mut self.discards);
        }
        let from = seat.map_or(Draw::open(self.stream), |seat| Draw::secret(self.stream, seat));
        chance.take(from, &mut self.cards)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Drafts are numbered from 1.
    Draft(usize),
    Production,
    Action,
    Over,
}

/// What the seat to move is deciding.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step<'a> {
    Draft,
    Act,
    GiveUp {
        card: &'a Card,
        left: usize,
    },
    Guard,
    Samurai,
    Raid {
        target: usize,
    },
    /// `from` is the last resource fetched.
    Hire {
        from: Option<Good>,
    },
    /// `stake` is the number of cards that the Wrestling stand still waits for.
    Market {
        stake: usize,
    },
    Option,
    Repeat,
    FreeSamurai,
    Loot,
    Pick([&'a Card; 2]),
    Draw,
}

#[derive(Debug, Clone)]
pub struct Game<'a> {
    pub rules: &'a Rules,
    pub players: Vec<Player<'a>>,
    pub common: Deck<'a>,
    pub offer: Vec<&'a Card>,
    pub stands: Vec<Stand>,

    pub round: usize,
    pub phase: Phase,
    pub first: usize,
    pub seat: usize,
    pub step: Step<'a>,

    /// The stands that the visit under way has not used.
    pub open: Vec<Stand>,
    /// Gains that wait for a choice by the seat to move.
    pub owed: Goods,
    /// Locations that wait to be told which of their products to give.
    pub options: Vec<&'a Card>,
}

impl<'a> Game<'a> {
    pub fn to_move(&self) -> Option<usize> {
        (self.phase != Phase::Over).then_some(self.seat)
    }

    pub fn score(&self, seat: usize) -> i32 {
        let (rules, player) = (self.rules, &self.players[seat]);
        let worth =
            |card: &Card| if card.is_common() { rules.common_score } else { rules.faction_score };
        (player.points + player.locations().map(worth).sum::<usize>()) as i32
    }

    /// The score and then the tie-breaks. Higher is better.
    pub fn standing(&self, seat: usize) -> (i32, usize, usize) {
        let player = &self.players[seat];
        let goods = [Good::Worker, Good::Wood, Good::Stone, Good::Food];
        let left = goods.into_iter().map(|good| player.goods.count(good)).sum();
        (self.score(seat), left, player.hand.len())
    }

    pub fn mover(&self) -> &Player<'a> {
        &self.players[self.seat]
    }

    pub fn mover_mut(&mut self) -> &mut Player<'a> {
        &mut self.players[self.seat]
    }

    /// The seat that is `places` clockwise from `seat`.
    pub fn after(&self, seat: usize, places: usize) -> usize {
        (seat + places) % self.rules.seats
    }
}
