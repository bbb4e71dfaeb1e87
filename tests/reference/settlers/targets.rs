//! What a deed can be aimed at. Throughout, `source` is the card whose deed it is, `seat` holds the
//! target, and `goods` are what the mover has to pay with.

use super::abilities::{Ability, Deed, Target, Verb, Zone};
use super::cards::Card;
use super::empire::Site;
use super::goods::{Good, Goods};
use super::legal::choices;
use super::moves::Move;
use super::player::Deal;
use super::state::Game;

const MAX_SHARED: usize = 11;
const MAX_STOLEN: usize = 7;
const MAX_BORROWED: usize = 3;

impl<'a> Game<'a> {
    /// The moves that a deed can begin with.
    pub(super) fn aims(&self, source: &Card, deed: &Deed, goods: &Goods) -> Vec<Move<'a>> {
        if deed.verb == Verb::Sift {
            return self.draws();
        }
        let mut moves = choices(self.targets(source, deed, self.seat, goods));
        for (rival, seat) in self.active_rivals() {
            if !self.targets(source, deed, seat, goods).is_empty() {
                moves.push(Move::Target { rival });
            }
        }
        moves
    }

    /// Which of the deed's targets applies to the cards of `seat`.
    pub(super) fn side(&self, deed: &Deed, seat: usize) -> Option<Target> {
        if seat == self.seat { deed.own } else { deed.rival }
    }

    /// One entry for each copy that the deed can take.
    pub(super) fn targets(
        &self,
        source: &Card,
        deed: &Deed,
        seat: usize,
        goods: &Goods,
    ) -> Vec<&'a Card> {
        let Some(Target { zone, sort }) = self.side(deed, seat) else {
            return Vec::new();
        };
        let player = &self.players[seat];
        let mut cards: Vec<&Card> = match zone {
            Zone::Hand => {
                let hand = player.hand.iter().copied();
                hand.filter(|card| self.suits_hand_card(deed.verb, card, goods)).collect()
            }
            Zone::Deals => {
                let deals = player.deals.iter();
                let deals = deals.filter(|deal| self.suits_deal(deed.verb, deal, goods));
                deals.map(|deal| deal.card).collect()
            }
            Zone::Locations => {
                let suits = |site: &Site| self.suits_site(source, deed.verb, seat, site, goods);
                player.empire.sites().filter(suits).map(|site| site.card()).collect()
            }
        };
        cards.retain(|card| sort.includes(card));
        cards
    }

    fn suits_hand_card(&self, verb: Verb, card: &Card, goods: &Goods) -> bool {
        match verb {
            Verb::Discard => true,
            Verb::Raze => self.can_raze_from_hand(card),
            Verb::Raid => {
                self.can_raze_from_hand(card) && goods.count(Good::Raze) >= self.rules.raze_hand
            }
            Verb::Flatten => card.is_common(),
            Verb::Build => goods.can_pay(&card.cost),
            _ => unreachable!("{verb:?} takes no hand card"),
        }
    }

    pub(super) fn suits_deal(&self, verb: Verb, deal: &Deal, goods: &Goods) -> bool {
        let player = self.mover();
        let is_own_faction = deal.card.deck == player.faction.deck;
        match verb {
            Verb::Discard | Verb::Collect => true,
            Verb::Build => !deal.is_shared && is_own_faction && goods.can_pay(&deal.card.cost),
            Verb::Steal => {
                let stolen = player.deals.iter().filter(|deal| player.is_stolen(deal)).count();
                !deal.is_shared && (is_own_faction || stolen < MAX_STOLEN)
            }
            _ => unreachable!("{verb:?} takes no deal"),
        }
    }

    pub(super) fn suits_site(
        &self,
        source: &Card,
        verb: Verb,
        seat: usize,
        site: &Site,
        goods: &Goods,
    ) -> bool {
        let player = self.mover();
        let Site { location, lender, .. } = site;
        let card = location.card;
        if lender.is_some() && seat == self.seat && verb != Verb::Refresh {
            return false;
        }
        match verb {
            Verb::Discard => true,
            Verb::Raze | Verb::Copy => card.can_be_razed(),
            Verb::Raid => self.can_raid(site, goods),
            Verb::Refresh => card != source && location.uses > 0 && !location.is_blocked,
            Verb::Block => location.uses_left() > 0,
            Verb::Share => {
                let has_marker = player.deck.can_draw() && player.deck.markers < MAX_SHARED;
                lender.is_none() && !card.deal.is_empty() && has_marker
            }
            Verb::Borrow => {
                let is_bank = matches!(card.ability, Ability::Bank(_));
                lender.is_none() && !is_bank && player.empire.borrowed.len() < MAX_BORROWED
            }
            _ => unreachable!("{verb:?} takes no location"),
        }
    }
}
