//! Everything on the table, and the score.

use super::abilities::Deed;
use super::cards::Card;
use super::deck::Deck;
use super::goods::{Good, Goods};
use super::market::Stand;
use super::player::Player;
use super::rules::Rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Drafts are numbered from 1.
    Draft(usize),
    Production,
    Action,
    Over,
}

/// What is being decided.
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
    /// Before a first use, the mover promises the second or declines it.
    Promise,
    Again,
    Swap,
    Bank,
    /// `left` is the number of resources still to be given for an action.
    Pay {
        left: usize,
    },
    /// The deed is aimed at an own card, or at a rival.
    Target(&'a Deed),
    /// The deed is aimed at a card of the seat `target`.
    Select {
        deed: &'a Deed,
        target: usize,
    },
    /// The seat `victim` picks the card of its hand that the deed takes.
    Discard {
        deed: &'a Deed,
        victim: usize,
    },
    /// One raze good of the card is copied.
    Take(&'a Card),
    /// With the first card, once it is drawn.
    Sift(Option<&'a Card>),
    Keep([&'a Card; 2]),
    Sell,
}

/// An action whose gain is still to come.
#[derive(Debug, Clone, Copy)]
pub struct Using<'a> {
    pub card: &'a Card,
    pub deeds_begun: usize,
}

/// The second use of an action location, which may follow in this turn.
#[derive(Debug, Clone, Copy)]
pub struct SecondUse<'a> {
    pub card: &'a Card,
    pub is_promised: bool,
}

/// Goods that may be sold for points before they are gained.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lot {
    pub goods: Goods,
    pub price: usize,
}

#[derive(Debug, Clone)]
pub struct Game<'a> {
    pub rules: &'a Rules,
    pub players: Vec<Player<'a>>,
    pub common: Deck<'a>,
    pub offer: Vec<&'a Card>,
    /// The cards that were banked.
    pub removed: Vec<&'a Card>,
    pub stands: Vec<Stand>,

    pub round: usize,
    pub phase: Phase,
    pub first: usize,
    /// Whose turn it is. Only in [`Step::Discard`] does another seat move.
    pub seat: usize,
    pub step: Step<'a>,

    /// The stands that the visit under way has not used.
    pub open: Vec<Stand>,
    /// Gains that wait for a choice by the seat to move.
    pub owed: Goods,
    pub lot: Lot,
    pub using: Option<Using<'a>>,
    pub again: Option<SecondUse<'a>>,
    /// For a swap: the resources just paid, and the gold that was left.
    pub paid: Goods,

    /// A card for each time that its effect has done something. No rule looks at this.
    pub effects_seen: Vec<&'a Card>,
}

impl<'a> Game<'a> {
    pub fn to_move(&self) -> Option<usize> {
        match self.step {
            _ if self.phase == Phase::Over => None,
            Step::Discard { victim, .. } => Some(victim),
            _ => Some(self.seat),
        }
    }

    pub fn score(&self, seat: usize) -> i32 {
        let (rules, player) = (self.rules, &self.players[seat]);
        let worth =
            |card: &Card| if card.is_common() { rules.common_score } else { rules.faction_score };
        let loans = self.players.iter().flat_map(|holder| &holder.empire.borrowed);
        let lent = loans.filter(|loan| loan.owner == seat).map(|loan| loan.location.card);
        let locations: usize = player.empire.own_cards().chain(lent).map(worth).sum();
        (player.points + locations + player.bank_score()) as i32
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

    /// The rivals who have not passed: how far clockwise each one sits, and its seat.
    pub fn active_rivals(&self) -> impl Iterator<Item = (usize, usize)> {
        let rivals = (1..self.rules.seats).map(|rival| (rival, self.after(self.seat, rival)));
        rivals.filter(|&(_, seat)| !self.players[seat].passed)
    }

    /// Puts `card` on the discards of the deck that it came from.
    pub fn discard(&mut self, card: &'a Card) {
        match self.players.iter_mut().find(|player| player.faction.deck == card.deck) {
            Some(player) => player.deck.discards.push(card),
            None => self.common.discards.push(card),
        }
    }

    /// The seat that is `places` clockwise from `seat`.
    pub fn after(&self, seat: usize, places: usize) -> usize {
        (seat + places) % self.rules.seats
    }
}
