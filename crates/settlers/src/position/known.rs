//! Reads what the seats know of each other's hands.
//!
//! A person who corrects a position seldom thinks of these keys. So a card that the rest of the
//! position has put elsewhere is forgotten, and not refused.

use innsight_core::Result;
use innsight_core::input::Fields;

use super::read::{Reader, items};
use crate::rules::{Deck, Pile};

impl Reader<'_> {
    /// Reads each seat's `shown` and `tracked`. All named cards are in place.
    pub(super) fn known_cards(&mut self, tables: &[&Fields], viewer: usize) -> Result<()> {
        // The common cards that may yet be put in a hidden hand.
        let mut unplaced = self.state.common.deck;
        for (seat, table) in tables.iter().enumerate() {
            self.shown(table, seat, &mut unplaced)?;
        }
        for (seat, table) in tables.iter().enumerate() {
            self.tracked(table, seat, if seat == viewer { unplaced } else { Pile::EMPTY })?;
        }
        Ok(())
    }

    fn shown(&mut self, table: &Fields, seat: usize, common: &mut Pile) -> Result<()> {
        let player = self.state.players[seat];
        let mut unseen = player.unseen;
        let mut faction = player.stack.deck;
        let mut shown = Pile::EMPTY;
        for item in items(table, "shown") {
            let card = self.own_card(&item, seat, (player.hand - shown) | *common | faction)?;
            let deck = if card.deck() == Deck::Common { &mut *common } else { &mut faction };
            if (player.hand - shown).has(card.lane) {
                shown.put(card.lane);
            } else if deck.has(card.lane) && unseen[card.deck() as usize] > 0 {
                deck.take(card.lane);
                unseen[card.deck() as usize] -= 1;
                shown.put(card.lane);
            }
        }
        self.state.players[seat].shown = shown;
        Ok(())
    }

    /// A tracked card is one that a rival is named as holding, or one of the `unplaced` for which
    /// some rival's hidden hand has room.
    fn tracked(&mut self, table: &Fields, seat: usize, mut unplaced: Pile) -> Result<()> {
        let mut held = self.game.unshown_by_rivals(&self.state, seat);
        let rivals = (0..self.game.seats).filter(|&rival| rival != seat);
        let hidden = rivals.map(|rival| {
            let player = &self.state.players[rival];
            u32::from(player.unseen[Deck::Common as usize])
                - (player.shown - player.hand).count(Pile::COMMON)
        });
        let mut room =
            hidden.sum::<u32>() + u32::from(self.state.unseen_drawn[Deck::Common as usize]);
        for item in items(table, "tracked") {
            let card = self.named(&item, |card| (held | unplaced).has(card.lane))?;
            if held.has(card.lane) {
                held.take(card.lane);
            } else if unplaced.has(card.lane) && room > 0 {
                unplaced.take(card.lane);
                room -= 1;
            } else {
                continue;
            }
            self.state.players[seat].tracked.put(card.lane);
        }
        Ok(())
    }
}
