//! Finds the cards that a position names, and takes them out of their decks.

use innsight_core::Result;
use innsight_core::input::{Entry, Fields};

use super::read::{Reader, count, fields, items};
use crate::rules::{COMMON_CARDS, Card, Deck, Pile};

/// Refuses the `card` that `item` names.
pub(super) fn refuse<T>(item: &Entry, card: &Card, problem: &str) -> Result<T> {
    Err(item.error(format!("`{}` {problem}", card.name)))
}

/// `{ common = 2, faction = 1 }`, by deck.
pub(super) fn read_sizes(entry: &Entry) -> Result<[u8; 2]> {
    let sizes = fields(entry, &Deck::BOTH)?;
    let [common, faction] = Deck::BOTH.map(|deck| count(&sizes, deck.as_ref(), COMMON_CARDS as u8));
    Ok([common?, faction?])
}

impl<'a> Reader<'a> {
    /// The card that `item` names. Of several with one English name, the first that `fits`.
    pub(super) fn named(&self, item: &Entry, fits: impl Fn(&Card) -> bool) -> Result<&'a Card> {
        let cards = self.game.cards.named(item)?;
        Ok(cards.iter().find(|card| fits(card)).unwrap_or(&cards[0]))
    }

    /// The same for a card that belongs in the piles of `seat`.
    pub(super) fn own_card(&self, item: &Entry, seat: usize, among: Pile) -> Result<&'a Card> {
        let holder = self.state.players[seat].faction;
        let card = self.named(item, |card| card.belongs_with(holder) && among.has(card.lane))?;
        match card.faction.filter(|&owner| owner != holder) {
            Some(owner) => {
                refuse(item, card, &format!("is a card of the {owner}, not of the {holder}"))
            }
            None => Ok(card),
        }
    }

    /// The seat whose decks `card` comes from: any seat, for a common card.
    pub(super) fn owner(&self, item: &Entry, card: &Card) -> Result<usize> {
        let players = &self.state.players[..self.game.seats];
        let faction = card.faction.unwrap_or_default();
        match players.iter().position(|player| card.belongs_with(player.faction)) {
            Some(seat) => Ok(seat),
            None => refuse(
                item,
                card,
                &format!("is a card of the {faction}; give a player that `faction`"),
            ),
        }
    }

    /// Takes the card that `item` names out of the decks of `seat`.
    pub(super) fn take(
        &mut self,
        item: &Entry,
        seat: usize,
        deck: Option<Deck>,
    ) -> Result<&'a Card> {
        let decks = self.state.common.deck | self.state.players[seat].stack.deck;
        let card = self.named(item, |card| decks.has(card.lane))?;
        if let Some(deck) = deck.filter(|&deck| deck != card.deck()) {
            return refuse(item, card, &format!("is not a {deck} card"));
        }
        let card = self.own_card(item, seat, decks)?;
        if !decks.has(card.lane) {
            let copies = card.lane.len();
            let problem = format!("this is one `{}` too many: the game has {copies}", card.name);
            return Err(item.error(problem));
        }
        self.state.stack_mut(seat, card.deck()).deck.take(card.lane);
        Ok(card)
    }

    /// Takes a card of any deck at the table.
    pub(super) fn take_any(&mut self, item: &Entry) -> Result<&'a Card> {
        let owner = self.owner(item, self.named(item, |_| true)?)?;
        self.take(item, owner, None)
    }

    /// Takes the cards that are listed under `key` out of the decks of `seat`.
    pub(super) fn listed(
        &mut self,
        table: &Fields,
        key: &str,
        seat: usize,
        deck: Option<Deck>,
    ) -> Result<Pile> {
        let mut pile = Pile::EMPTY;
        for item in items(table, key) {
            pile.put(self.take(&item, seat, deck)?.lane);
        }
        Ok(pile)
    }
}
