//! Receiving goods, and settling those that need a choice.

use super::cards::{Card, Term};
use super::goods::Good;
use super::state::{Game, Step};
use crate::reference::chance::Chance;

impl<'a> Game<'a> {
    pub(super) fn produce(&mut self, card: &'a Card, chance: &mut impl Chance) {
        match card.products() {
            [] => {}
            [gain] => self.gain(self.seat, gain, chance),
            _ => self.options.push(card),
        }
    }

    pub(super) fn gain(&mut self, seat: usize, gain: &[Term], chance: &mut impl Chance) {
        for term in gain {
            self.give(seat, self.players[seat].amount(term), term.good, chance);
        }
    }

    /// Only the seat to move may be given a good that needs a choice.
    pub(super) fn give(&mut self, seat: usize, count: usize, good: Good, chance: &mut impl Chance) {
        let player = &mut self.players[seat];
        match good {
            Good::Point => player.points += count,
            Good::CommonCard => {
                player.hand.extend((0..count).map_while(|_| self.common.draw(Some(seat), chance)));
            }
            Good::FactionCard => {
                player.hand.extend((0..count).map_while(|_| player.deck.draw(Some(seat), chance)));
            }
            _ if Good::PLAIN.contains(&good) => player.goods.add(count, good),
            _ => self.owed.add(count, good),
        }
    }

    /// Asks about the next gain that waits, or ends the turn if there is none.
    pub(super) fn settle(&mut self, chance: &mut impl Chance) {
        if !self.options.is_empty() {
            self.step = Step::Option;
            return;
        }
        let is_asking = self.ask(Good::Repeat, Step::Repeat)
            || self.ask(Good::Samurai, Step::FreeSamurai)
            || self.ask(Good::Loot, Step::Loot)
            || self.start_pick(chance)
            || self.ask(Good::Card, Step::Draw);
        if !is_asking {
            self.end_turn(chance);
        }
    }

    /// Enters `step` if `good` is owed and can be taken. If it cannot be taken, it lapses.
    fn ask(&mut self, good: Good, step: Step<'a>) -> bool {
        if self.owed.count(good) > 0 {
            self.step = step;
            if self.moves().is_empty() {
                self.owed.clear(good);
            }
        }
        self.owed.count(good) > 0
    }

    /// Draws for the faction picks that are owed, until one of them leaves a choice.
    fn start_pick(&mut self, chance: &mut impl Chance) -> bool {
        while self.owed.count(Good::FactionPick) > 0 {
            self.owed.remove(1, Good::FactionPick);
            let held = self.mover().hand.len();
            self.give(self.seat, 2, Good::FactionCard, chance);
            if let [first, second] = self.mover().hand[held..] {
                self.mover_mut().hand.truncate(held);
                self.step = Step::Pick([first, second]);
                return true;
            }
        }
        false
    }
}
