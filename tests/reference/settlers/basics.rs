//! Building, dealing and razing, whether by a move or by a deed.

use super::abilities::{Ability, Event};
use super::cards::Card;
use super::empire::Site;
use super::player::Deal;
use super::state::Game;
use crate::reference::chance::Chance;

impl<'a> Game<'a> {
    /// A card that is paid for enters the mover's empire.
    pub(super) fn build(&mut self, card: &'a Card, chance: &mut impl Chance) {
        let site = self.mover_mut().empire.add(card);
        match card.ability {
            Ability::Produce(_) => {
                let gain = self.set_off(site);
                self.gain(gain, chance);
            }
            // Its bonus is all that it does.
            Ability::Nothing => self.effects_seen.push(card),
            _ => {}
        }
        self.gain(&card.bonus, chance);
        self.announce(|event| matches!(event, Event::Built(sort) if sort.includes(card)), chance);
    }

    pub(super) fn make_deal(&mut self, deal: Deal<'a>, chance: &mut impl Chance) {
        self.mover_mut().deals.push(deal);
        self.gain(&deal.card.deal, chance);
        self.announce(|event| event == Event::Deal, chance);
    }

    /// The mover razes a location that lies in front of `holder`.
    pub(super) fn raze_location(
        &mut self,
        holder: usize,
        site: Site<'a>,
        price: Option<usize>,
        chance: &mut impl Chance,
    ) {
        let card = site.card();
        self.players[holder].lose(site);
        if card.is_common() {
            self.players[site.lender.unwrap_or(holder)].foundations.push(card);
        } else {
            self.discard(card);
        }
        if card.is_common() || self.rules.faction_owner_paid {
            self.receive(holder, &self.rules.owner_gets, chance);
        }
        self.take_spoils(card, price, chance);
    }

    /// The mover has razed `card`. With a `price`, its goods go on sale.
    pub(super) fn take_spoils(
        &mut self,
        card: &Card,
        price: Option<usize>,
        chance: &mut impl Chance,
    ) {
        match price {
            Some(price) => self.put_on_sale(&card.raze, price),
            None => self.gain(&card.raze, chance),
        }
        self.announce(|event| event == Event::Raze, chance);
    }
}
