//! What each deed does to the card that it is aimed at.

use innsight::game::Draw;

use super::abilities::{Deed, Verb, Zone};
use super::cards::Card;
use super::empire::{Loan, Prefer, Site};
use super::goods::Good;
use super::player::Deal;
use super::state::{Game, Step};
use crate::reference::chance::Chance;

/// The stream of luck that takes a card from a hand.
const HAND_STREAM: usize = 6;

impl<'a> Game<'a> {
    /// The mover has named the rival in `seat`.
    pub(super) fn aim_at(&mut self, seat: usize, chance: &mut impl Chance) {
        let Step::Target(deed) = self.step else { unreachable!("no deed is being aimed") };
        if self.zone(deed, seat) != Zone::Hand {
            self.step = Step::Select { deed, target: seat };
        } else if self.rules.rival_picks_discard {
            self.step = Step::Discard { deed, victim: seat };
        } else {
            let cards = self.targets(self.source(), deed, seat, &self.mover().goods);
            let card = cards[chance.choose(Draw::open(HAND_STREAM), &cards)];
            self.do_deed(deed, seat, card, chance);
        }
    }

    /// Does `deed` to a card that `seat` holds.
    pub(super) fn do_deed(
        &mut self,
        deed: &Deed,
        seat: usize,
        card: &'a Card,
        chance: &mut impl Chance,
    ) {
        match self.zone(deed, seat) {
            _ if deed.verb == Verb::Copy => {
                self.step = Step::Take(card);
                return;
            }
            Zone::Hand => self.do_to_hand_card(deed, seat, card, chance),
            Zone::Deals => self.do_to_deal(deed, seat, card, chance),
            Zone::Locations => self.do_to_location(deed, seat, card, chance),
        }
        self.settle(chance);
    }

    /// Draws the first or the second card of a sifting.
    pub(super) fn sift(&mut self, first: Option<&'a Card>, from: Good, chance: &mut impl Chance) {
        let card = self.draw_for(self.seat, from, chance).expect("the deck has a card");
        match first {
            Some(first) => self.step = Step::Keep([first, card]),
            None if self.draws().is_empty() => {
                self.mover_mut().hand.push(card);
                self.settle(chance);
            }
            None => self.step = Step::Sift(Some(card)),
        }
    }

    fn zone(&self, deed: &Deed, seat: usize) -> Zone {
        self.side(deed, seat).expect("the deed can be aimed at the seat").zone
    }

    fn do_to_hand_card(
        &mut self,
        deed: &Deed,
        seat: usize,
        card: &'a Card,
        chance: &mut impl Chance,
    ) {
        self.part_with(seat, card);
        match deed.verb {
            Verb::Discard => self.discard(card),
            Verb::Raze | Verb::Raid => {
                if deed.verb == Verb::Raid {
                    self.spend(self.rules.raze_hand, Good::Raze);
                }
                self.discard(card);
                self.take_spoils(card, deed.price, chance);
            }
            Verb::Flatten => self.mover_mut().foundations.push(card),
            Verb::Build => {
                self.pay(&card.cost);
                self.build(card, chance);
            }
            verb => unreachable!("{verb:?} takes no hand card"),
        }
    }

    fn do_to_deal(&mut self, deed: &Deed, seat: usize, card: &'a Card, chance: &mut impl Chance) {
        let named = self.players[seat].deals.iter().filter(|deal| deal.card == card);
        let suitable = named.filter(|deal| self.suits_deal(deed.verb, deal, &self.mover().goods));
        let deal = *suitable.max_by_key(|deal| deal.is_shared).expect("a deal qualifies");
        if deed.collects || deed.verb == Verb::Collect {
            self.gain(&card.deal, chance);
        }
        if deed.verb != Verb::Collect {
            self.players[seat].end_deal(deal);
        }
        match deed.verb {
            Verb::Collect => {}
            Verb::Discard if deal.is_shared => self.players[seat].deck.discard_marker(chance),
            Verb::Discard => self.discard(card),
            Verb::Steal => self.mover_mut().deals.push(deal),
            Verb::Build => {
                self.pay(&card.cost);
                self.build(card, chance);
            }
            verb => unreachable!("{verb:?} takes no deal"),
        }
    }

    fn do_to_location(
        &mut self,
        deed: &Deed,
        seat: usize,
        card: &'a Card,
        chance: &mut impl Chance,
    ) {
        let is_rivals = seat != self.seat;
        let prefer = if is_rivals { Prefer::LeastUsed } else { Prefer::MostUsed };
        let suits = |site: &Site| {
            self.suits_site(self.source(), deed.verb, seat, site, &self.mover().goods)
        };
        let site = self.players[seat].empire.find(card, prefer, suits);
        match deed.verb {
            Verb::Discard if self.rules.discard_razes && is_rivals && card.can_be_razed() => {
                self.raze_location(seat, site, None, chance);
            }
            Verb::Discard => {
                self.players[seat].lose(site);
                self.discard(card);
            }
            Verb::Raze => self.raze_location(seat, site, deed.price, chance),
            Verb::Raid => {
                self.spend(self.raid_cost(&site), Good::Raze);
                self.raze_location(seat, site, deed.price, chance);
            }
            Verb::Refresh => self.players[seat].empire.location_mut(site).uses = 0,
            Verb::Block => {
                let location = self.players[seat].empire.location_mut(site);
                location.uses += location.uses_left();
                location.is_blocked = true;
            }
            Verb::Borrow => {
                self.players[seat].lose(site);
                let loan =
                    Loan { location: site.location, owner: seat, is_guarded: site.is_guarded };
                self.mover_mut().empire.borrowed.push(loan);
            }
            Verb::Share => self.share(card, chance),
            verb => unreachable!("{verb:?} takes no location"),
        }
    }

    fn share(&mut self, location: &'a Card, chance: &mut impl Chance) {
        let deal = if self.rules.marker_yields {
            let marker = self.draw_faction(self.seat, None, chance).expect("there is a marker");
            Deal { card: marker, is_shared: false }
        } else {
            self.reserve_marker();
            Deal { card: location, is_shared: true }
        };
        self.make_deal(deal, chance);
    }
}
