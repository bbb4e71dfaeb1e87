//! A game's cards, for the jobs that examine them one by one.

use super::Move;

/// One kind of card.
#[derive(Debug, Clone)]
pub struct CardInfo {
    /// Its name in rules and in the notation of moves.
    pub key: String,
    /// Its name for people, which no other card at its table has.
    pub title: String,
    /// What must be said about that name, if it may not be the printed one.
    pub title_note: Option<&'static str>,
    /// What it does while it is in play, as a sentence.
    pub effect: Option<String>,
    /// What it does once, as it comes into play.
    pub bonus: Option<String>,
    /// The side whose own deck it is in, such as a faction. `None` for the deck that all share.
    pub owner: Option<&'static str>,
    /// How many there are.
    pub copies: u32,
    /// Every move that names it.
    pub moves: Vec<Move>,
    /// Those of them that put it to use, and do not merely pick it or throw it away.
    pub plays: Vec<Move>,
}

/// Where one player has the copies of a card. Any others are in their deck.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Holding {
    /// On the table, where they have their effect.
    pub in_play: u32,
    /// In the hand.
    pub in_hand: u32,
}

/// A position to try combinations in: seat 0 is to act in the last round, and nobody can interfere.
#[derive(Debug, Clone, Default)]
pub struct Workbench {
    /// The side that seat 0 plays.
    pub owner: Option<&'static str>,
    /// One for each of [`Tabletop::cards`](super::Tabletop::cards). Those of other sides are empty.
    pub holdings: Vec<Holding>,
    /// How many it has of each thing that can be spent.
    pub stock: u8,
}
