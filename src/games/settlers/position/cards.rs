//! Finds the cards that a position names, and takes them out of their decks.

use super::super::card::{Card, Deck};
use super::super::catalogue::FACTIONS;
use super::super::language;
use super::super::pile::Pile;
use super::read::Reader;
use crate::Result;
use crate::input::{Entry, Fields};

impl<'a> Reader<'a> {
    pub(super) fn named(&self, item: &Entry) -> Result<&'a Card> {
        let names: Vec<&str> = self.game.cards.all.iter().map(|card| &*card.name).collect();
        let name = item.text()?;
        let exact = names.iter().position(|known| *known == name);
        Ok(&self.game.cards.all[exact.map_or_else(|| language::choice(item, &names), Ok)?])
    }

    /// The card that `item` names, which `faction` must be able to hold.
    pub(super) fn card(&self, item: &Entry, faction: u8, deck: Option<Deck>) -> Result<&'a Card> {
        let card = self.named(item)?;
        let problem = match (card.faction, deck) {
            (_, Some(deck)) if deck != card.deck() => format!("is not a {} card", deck.name()),
            (Some(owner), _) if owner != faction => {
                let [owner, holder] = [owner, faction].map(|f| FACTIONS[usize::from(f)]);
                format!("is a card of the {owner}, not of the {holder}")
            }
            _ => return Ok(card),
        };
        Err(item.error(format!("`{}` {problem}", card.name)))
    }

    /// Takes a copy of `card` out of its deck.
    pub(super) fn remove(&mut self, item: &Entry, seat: usize, card: &Card) -> Result<()> {
        let deck = &mut self.state.stack_mut(seat, card.deck()).deck;
        if !deck.has(card.lane) {
            let copies = card.lane.len();
            return Err(
                item.error(format!("this is one `{}` too many: the game has {copies}", card.name))
            );
        }
        deck.take(card.lane);
        Ok(())
    }

    /// Takes the listed cards out of the decks of `seat`.
    pub(super) fn pile(&mut self, list: &Entry, seat: usize, deck: Option<Deck>) -> Result<Pile> {
        let mut pile = Pile::EMPTY;
        for item in list.list() {
            let card = self.card(&item, self.state.players[seat].faction, deck)?;
            self.remove(&item, seat, card)?;
            pile.put(card.lane);
        }
        Ok(pile)
    }

    pub(super) fn listed(
        &mut self,
        table: &Fields,
        key: &str,
        seat: usize,
        deck: Option<Deck>,
    ) -> Result<Pile> {
        Ok(table.read(key, |list| self.pile(list, seat, deck))?.unwrap_or_default())
    }
}
