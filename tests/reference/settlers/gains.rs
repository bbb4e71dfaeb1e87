//! Receiving goods, and settling those that need a choice.

use super::cards::{Card, Term};
use super::goods::{Good, Goods};
use super::state::{Game, Lot, Step};
use crate::reference::chance::Chance;

impl<'a> Game<'a> {
    /// One gain for the mover, as features that watch for points see it.
    pub(super) fn gain(&mut self, gain: &[Term], chance: &mut impl Chance) {
        let before = self.mover().points;
        self.receive(self.seat, gain, chance);
        let points = self.mover().points - before;
        if points > 0 {
            self.announce_points(points, chance);
        }
    }

    pub(super) fn finish_with(&mut self, gain: &[Term], chance: &mut impl Chance) {
        self.gain(gain, chance);
        self.settle(chance);
    }

    pub(super) fn receive(&mut self, seat: usize, gain: &[Term], chance: &mut impl Chance) {
        for term in gain {
            self.give(seat, self.players[seat].amount(term), term.good, chance);
        }
    }

    /// Only the seat to move may be given a good that needs a choice.
    pub(super) fn give(&mut self, seat: usize, count: usize, good: Good, chance: &mut impl Chance) {
        let player = &mut self.players[seat];
        match good {
            Good::Point => player.points += count,
            Good::CommonCard | Good::FactionCard => {
                for _ in 0..count {
                    let card = self.draw_for(seat, good, chance);
                    self.players[seat].hand.extend(card);
                }
            }
            _ if Good::PLAIN.contains(&good) => player.goods.add(count, good),
            _ => self.owed.add(count, good),
        }
    }

    /// Draws a common or a faction card that only `seat` sees. It is not yet in the hand.
    pub(super) fn draw_for(
        &mut self,
        seat: usize,
        from: Good,
        chance: &mut impl Chance,
    ) -> Option<&'a Card> {
        match from {
            Good::CommonCard => self.draw_common(Some(seat), chance),
            Good::FactionCard => self.draw_faction(seat, Some(seat), chance),
            _ => unreachable!("{from} names no deck"),
        }
    }

    pub(super) fn put_on_sale(&mut self, gain: &[Term], price: usize) {
        self.lot = Lot { goods: self.mover().goods_of(gain), price };
    }

    pub(super) fn sell(&mut self, good: Good, chance: &mut impl Chance) {
        self.lot.goods.remove(1, good);
        self.finish_with(&[Term::of(self.lot.price, Good::Point)], chance);
    }

    pub(super) fn keep_lot(&mut self, chance: &mut impl Chance) {
        let rest: Goods = std::mem::take(&mut self.lot.goods);
        let gain: Vec<Term> = rest.sorts().map(|good| Term::of(rest.count(good), good)).collect();
        self.finish_with(&gain, chance);
    }

    /// Takes one of the offers of the next location that waits, or none of them.
    pub(super) fn take_option(&mut self, option: Option<usize>, chance: &mut impl Chance) {
        let player = self.mover_mut();
        let site = player.empire.next_waiting().expect("a location waits");
        player.empire.location_mut(site).is_waiting = false;
        if let Some(option) = option {
            let offer = &site.card().offers()[option];
            self.pay(&offer.price.unwrap_or_default());
            self.effects_seen.push(site.card());
            self.gain(&offer.gain, chance);
        }
        self.settle(chance);
    }

    /// Asks about the next thing that waits, or ends the turn if there is none.
    pub(super) fn settle(&mut self, chance: &mut impl Chance) {
        if !self.lot.goods.is_empty() {
            self.step = Step::Sell;
            return;
        }
        if self.offer_swap() {
            return;
        }
        if let Some(using) = self.using {
            self.continue_action(using, chance);
        } else if self.mover().empire.next_waiting().is_some() {
            self.step = Step::Option;
            if self.options().is_empty() {
                self.take_option(None, chance);
            }
        } else {
            let is_asking = self.ask(Good::Repeat, Step::Repeat)
                || self.ask(Good::Samurai, Step::FreeSamurai)
                || self.ask(Good::Loot, Step::Loot)
                || self.start_pick(chance)
                || self.ask(Good::Card, Step::Draw)
                || self.offer_second_use();
            if !is_asking {
                self.end_turn(chance);
            }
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

    /// Draws for the next faction pick that is owed, and says whether that leaves a choice.
    fn start_pick(&mut self, chance: &mut impl Chance) -> bool {
        if self.owed.count(Good::FactionPick) == 0 {
            return false;
        }
        if self.mover().deck.available() < 2 {
            // The last card is kept, and leaves nothing for further picks.
            self.owed.clear(Good::FactionPick);
            self.give(self.seat, 1, Good::FactionCard, chance);
            return false;
        }
        self.owed.remove(1, Good::FactionPick);
        let mut draw = || self.draw_for(self.seat, Good::FactionCard, chance);
        let drawn = [draw(), draw()].map(|card| card.expect("the deck has two cards"));
        self.step = Step::Pick(drawn);
        true
    }
}
