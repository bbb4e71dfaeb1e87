//! Locations that take cards or resources, and score for them.

use super::abilities::{Ability, Bank, Deposit};
use super::cards::{Card, Term};
use super::goods::Good;
use super::player::Player;
use super::state::{Game, Step};
use crate::reference::chance::Chance;

const DEPOSITS: [Deposit; 2] = [Deposit::Cards, Deposit::Resources];

impl<'a> Player<'a> {
    pub fn banked(&self, deposit: Deposit) -> usize {
        match deposit {
            Deposit::Cards => self.banked_cards,
            Deposit::Resources => self.banked_resources,
        }
    }

    /// Whether a bank would take one more, leaving `bank_limit` aside.
    pub fn has_open_bank(&self, deposit: Deposit) -> bool {
        let banks = self.banks(deposit);
        let Some((_, first)) = banks.first() else {
            return false;
        };
        first.points > 0 || self.banked(deposit) < self.room(deposit)
    }

    /// What is banked fills the banks of its sort in card order.
    pub fn bank_score(&self) -> usize {
        let mut score = 0;
        for deposit in DEPOSITS {
            let mut left = self.banked(deposit);
            for (_, bank) in self.banks(deposit) {
                let held = left.min(bank.room());
                score += bank.score(held);
                left -= held;
            }
        }
        score
    }

    /// Forgets whatever the banks have no room for.
    pub fn trim_banks(&mut self) {
        self.banked_cards = self.banked_cards.min(self.room(Deposit::Cards));
        self.banked_resources = self.banked_resources.min(self.room(Deposit::Resources));
    }

    fn room(&self, deposit: Deposit) -> usize {
        self.banks(deposit).iter().map(|(_, bank)| bank.room()).sum()
    }

    /// In card order.
    fn banks(&self, deposit: Deposit) -> Vec<(&'a Card, &'a Bank)> {
        let banks = self.empire.own_cards().filter_map(|card| match &card.ability {
            Ability::Bank(bank) if bank.takes == deposit => Some((card, bank)),
            _ => None,
        });
        let mut banks: Vec<_> = banks.collect();
        banks.sort_by_key(|(card, _)| card.index);
        banks
    }
}

impl Game<'_> {
    pub(super) fn can_bank(&self, deposit: Deposit) -> bool {
        let player = self.mover();
        let is_within_limit = self.rules.bank_limit.is_none_or(|limit| player.bankings < limit);
        is_within_limit && player.has_open_bank(deposit)
    }

    /// Credits one card or resource that the mover has given up. The turn goes on.
    pub(super) fn bank(&mut self, deposit: Deposit, chance: &mut impl Chance) {
        if self.rules.bank_limit.is_some() {
            self.mover_mut().bankings += 1;
        }
        let player = self.mover_mut();
        match deposit {
            Deposit::Cards => player.banked_cards += 1,
            Deposit::Resources => player.banked_resources += 1,
        }
        player.trim_banks();
        let (card, first) = player.banks(deposit)[0];
        self.effects_seen.push(card);
        self.gain(&[Term::of(first.points, Good::Point)], chance);
        self.step = Step::Act;
    }
}
