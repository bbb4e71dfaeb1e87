//! Paying a cost, and buying its resources back with gold.

use super::abilities::Deposit;
use super::goods::{Good, Goods};
use super::state::{Game, Step};
use crate::reference::chance::Chance;

impl Game<'_> {
    /// Pays the plain goods of `cost`, and notes what a swap could get back.
    pub(super) fn pay(&mut self, cost: &Goods) {
        let before = self.mover().goods;
        self.mover_mut().goods.pay(cost);
        let after = self.mover().goods;
        let mut paid = Goods::default();
        for good in Good::RESOURCES {
            paid.add(before.count(good) - after.count(good), good);
        }
        let gold = after.count(Good::Gold);
        if self.rules.gold_replaces_held && !paid.is_empty() && gold > 0 {
            paid.add(gold, Good::Gold);
            self.paid = paid;
        }
    }

    /// The resources that a gold can get back now.
    pub(super) fn swaps(&self) -> impl Iterator<Item = Good> {
        let gold = self.paid.count(Good::Gold).min(self.mover().goods.count(Good::Gold));
        let paid = Good::RESOURCES.into_iter().filter(|&good| self.paid.count(good) > 0);
        paid.filter(move |&good| gold > 0 && self.is_worth_a_gold(good))
    }

    pub(super) fn swap(&mut self, good: Good, chance: &mut impl Chance) {
        self.paid.remove(1, good);
        self.paid.remove(1, Good::Gold);
        self.spend(1, Good::Gold);
        self.mover_mut().goods.add(1, good);
        self.settle(chance);
    }

    /// Enters [`Step::Swap`] if a resource is offered. Otherwise the swap lapses.
    pub(super) fn offer_swap(&mut self) -> bool {
        let is_offered = self.swaps().next().is_some();
        if is_offered {
            self.step = Step::Swap;
        } else {
            self.paid = Goods::default();
        }
        is_offered
    }

    pub(super) fn end_swap(&mut self, chance: &mut impl Chance) {
        self.paid = Goods::default();
        self.settle(chance);
    }

    fn is_worth_a_gold(&self, resource: Good) -> bool {
        let is_last_round = self.round == self.rules.rounds;
        let player = self.mover();
        // An open bank counts even when `bank_limit` bars it for the rest of the round.
        player.has_open_bank(Deposit::Resources) || (!is_last_round && player.stores(resource))
    }
}
