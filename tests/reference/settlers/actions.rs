//! Using an action location: its cost, its deeds in turn, its gain, and its second use.

use super::abilities::Verb;
use super::cards::Card;
use super::empire::Prefer;
use super::goods::Good;
use super::state::{Game, Step, Using};
use crate::reference::chance::Chance;

impl<'a> Game<'a> {
    pub(super) fn can_use(&self, card: &'a Card) -> bool {
        let Some(action) = card.action() else {
            return false;
        };
        let player = self.mover();
        let mut copies = player.empire.locations().filter(|copy| copy.card == card);
        if !copies.any(|copy| copy.uses_left() > 0) || !player.goods.can_pay(&action.cost) {
            return false;
        }
        let mut goods = player.goods;
        goods.pay(&action.cost);
        let tender: usize = Good::TENDER.into_iter().map(|good| goods.count(good)).sum();
        tender >= action.cost.count(Good::Resource)
            && action.deeds.iter().all(|deed| !self.aims(card, deed, &goods).is_empty())
    }

    pub(super) fn activate(&mut self, card: &'a Card, chance: &mut impl Chance) {
        let action = card.action().expect("the card is an action location");
        let player = self.mover_mut();
        player.goods.pay(&action.cost);
        let site = player.empire.find(card, Prefer::MostUsed, |site| site.location.uses_left() > 0);
        player.empire.location_mut(site).uses += 1;
        let is_first_of_two = site.location.uses_left() == 2;
        self.again = (is_first_of_two && self.rules.twice_in_a_turn).then_some(card);
        self.using = Some(Using { card, deeds_begun: 0 });
        self.ask_for_resources(action.cost.count(Good::Resource), chance);
    }

    pub(super) fn ask_for_resources(&mut self, left: usize, chance: &mut impl Chance) {
        if left > 0 {
            self.step = Step::Pay { left };
        } else {
            self.settle(chance);
        }
    }

    /// Begins the next deed, or pays the gain if there is none.
    pub(super) fn continue_action(&mut self, using: Using<'a>, chance: &mut impl Chance) {
        let Using { card, deeds_begun } = using;
        let action = card.action().expect("the card is an action location");
        let Some(deed) = action.deeds.get(deeds_begun) else {
            self.using = None;
            self.effects_seen.push(card);
            return self.finish_with(&action.gain, chance);
        };
        self.using = Some(Using { card, deeds_begun: deeds_begun + 1 });
        self.step = if deed.verb == Verb::Sift { Step::Sift(None) } else { Step::Target(deed) };
        let has_lost_its_targets = self.moves().is_empty();
        if has_lost_its_targets {
            self.settle(chance);
        }
    }

    /// Enters [`Step::Again`] if a second use can follow.
    pub(super) fn offer_second_use(&mut self) -> bool {
        self.again = self.again.filter(|card| self.can_use(card));
        if self.again.is_some() {
            self.step = Step::Again;
        }
        self.again.is_some()
    }

    /// The action location whose deeds are being done.
    pub(super) fn source(&self) -> &'a Card {
        self.using.expect("an action is under way").card
    }
}
