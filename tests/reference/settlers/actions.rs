//! Using an action location: its cost, its deeds in turn, its gain, and its second use.

use super::abilities::{Action, Verb};
use super::cards::Card;
use super::empire::Prefer;
use super::goods::{Good, Goods};
use super::state::{Game, SecondUse, Step, Using};
use crate::reference::chance::Chance;

impl<'a> Game<'a> {
    pub(super) fn can_use(&self, card: &'a Card) -> bool {
        let Some(action) = card.action() else {
            return false;
        };
        let player = self.mover();
        let mut copies = player.empire.locations().filter(|copy| copy.card == card);
        if !copies.any(|copy| copy.uses_left() > 0) || !affords(player.goods, action, 1) {
            return false;
        }
        let mut goods = player.goods;
        goods.pay(&action.cost);
        action.deeds.iter().all(|deed| !self.aims(card, deed, &goods).is_empty())
    }

    pub(super) fn activate(&mut self, card: &'a Card, chance: &mut impl Chance) {
        let action = card.action().expect("the card is an action location");
        self.pay(&action.cost);
        let player = &mut self.players[self.seat];
        let site = player.empire.find(card, Prefer::MostUsed, |site| site.location.uses_left() > 0);
        player.empire.location_mut(site).uses += 1;
        let is_second = self.step == Step::Again;
        let is_first_of_two = !is_second && site.location.uses_left() == 2;
        let is_paid_together = self.rules.twice_paid_together;
        let is_affordable = !is_paid_together || affords(self.mover().goods, action, 2);
        let may_follow = is_first_of_two && self.rules.twice_in_a_turn && is_affordable;
        self.again = may_follow.then_some(SecondUse { card, is_promised: false });
        let using = Using { card, deeds_begun: 0 };
        self.using = Some(using);
        let resources = action.cost.count(Good::Resource);
        if may_follow && is_paid_together && action.may_show_a_card() && self.can_use(card) {
            self.step = Step::Promise;
        } else if resources == 0 && action.deeds.is_empty() {
            // With no move to wait for, the gain comes at once, and so before any swap.
            self.continue_action(using, chance);
        } else {
            self.ask_for_resources(resources, chance);
        }
    }

    /// Promises the second use or declines it, and goes on with the first.
    pub(super) fn decide_second_use(&mut self, is_promised: bool, chance: &mut impl Chance) {
        let card = self.source();
        let action = card.action().expect("the card is an action location");
        self.again = is_promised.then_some(SecondUse { card, is_promised });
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
        self.again = self.again.filter(|again| self.can_use(again.card));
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

/// Whether `goods` pay the named goods of one use, and then the `resource`s of so many `uses`.
fn affords(mut goods: Goods, action: &Action, uses: usize) -> bool {
    if !goods.can_pay(&action.cost) {
        return false;
    }
    goods.pay(&action.cost);
    let tender: usize = Good::TENDER.into_iter().map(|good| goods.count(good)).sum();
    tender >= uses * action.cost.count(Good::Resource)
}
