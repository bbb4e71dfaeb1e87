//! What each move does.

use super::cards::{Ability, Card, Term, remove, take_first};
use super::goods::Good;
use super::market::Trade;
use super::moves::Move;
use super::player::Location;
use super::state::{Game, Step};
use crate::reference::chance::Chance;

impl<'a> Game<'a> {
    /// Plays a legal move, and everything up to the next decision.
    pub fn play(&mut self, mv: Move<'a>, chance: &mut impl Chance) {
        let (rules, seat) = (self.rules, self.seat);
        match mv {
            Move::Pass => {
                self.mover_mut().passed = true;
                self.end_turn(chance);
            }
            Move::Done => self.end_turn(chance),
            Move::Choose(card) => self.choose(card, chance),
            Move::Build(card) => {
                self.mover_mut().goods.pay(&card.cost);
                remove(&mut self.mover_mut().hand, card);
                self.build(card, card.cost.count(Good::Location), chance);
            }
            Move::Foundation => {
                let Step::GiveUp { card, left } = self.step else { unreachable!("{mv}") };
                let foundation = take_first(&mut self.mover_mut().foundations);
                self.discard(seat, foundation);
                self.build(card, left - 1, chance);
            }
            Move::Deal(card) => {
                let player = self.mover_mut();
                player.goods.pay(&rules.deal_cost);
                remove(&mut player.hand, card);
                player.deals.push(card);
                self.finish_with(&card.deal, chance);
            }
            Move::Raze(card) => {
                self.spend(rules.raze_hand, Good::Raze);
                self.discard_from_hand(card);
                self.finish_with(&card.raze, chance);
            }
            Move::Raid { rival } => self.step = Step::Raid { target: self.after(seat, rival) },
            Move::Use(card) => {
                let Ability::Action { cost, gain, .. } = &card.ability else {
                    unreachable!("{mv}")
                };
                self.mover_mut().goods.pay(cost);
                self.mover_mut().activate(card);
                self.finish_with(gain, chance);
            }
            Move::Hire(good) => self.hire(good, chance),
            Move::Guard => self.step = Step::Guard,
            Move::Samurai => self.step = Step::Samurai,
            Move::Visit => {
                self.spend(rules.entry_workers, Good::Worker);
                self.mover_mut().visited = true;
                self.open.clone_from(&self.stands);
                self.step = Step::Market { stake: 0 };
            }
            Move::Trade(trade) => self.trade(trade, chance),
            Move::Option(option) => {
                let card = take_first(&mut self.options);
                self.finish_with(&card.products()[option], chance);
            }
            Move::Loot { rival, good } => {
                let victim = self.after(seat, rival);
                self.players[victim].goods.remove(1, good);
                self.exchange(Good::Loot, good, chance);
            }
            Move::DrawCommon => self.exchange(Good::Card, Good::CommonCard, chance),
            Move::DrawFaction => self.exchange(Good::Card, Good::FactionCard, chance),
        }
    }

    fn choose(&mut self, card: &'a Card, chance: &mut impl Chance) {
        match self.step {
            Step::Draft => {
                remove(&mut self.offer, card);
                self.mover_mut().hand.push(card);
                self.end_turn(chance);
            }
            Step::GiveUp { card: building, left } => {
                self.mover_mut().lose_most_used(card);
                self.discard(self.seat, card);
                self.build(building, left - 1, chance);
            }
            Step::Guard => self.post_guard(card, 1, Good::Defence),
            Step::Samurai => self.post_guard(card, self.rules.samurai_workers, Good::Worker),
            Step::Raid { target } => self.raid(target, card, chance),
            Step::Market { stake } => {
                self.discard_from_hand(card);
                self.continue_visit(stake - 1, chance);
            }
            Step::Repeat => {
                self.owed.remove(1, Good::Repeat);
                self.produce(card, chance);
                self.settle(chance);
            }
            Step::FreeSamurai => {
                self.owed.remove(1, Good::Samurai);
                self.mover_mut().guarded.push(card);
                self.settle(chance);
            }
            Step::Pick(drawn) => {
                self.mover_mut().hand.extend(drawn);
                self.discard_from_hand(card);
                self.settle(chance);
            }
            step => unreachable!("no card is chosen in {step:?}"),
        }
    }

    /// Goes on with a card that is paid for, apart from `left` locations.
    fn build(&mut self, card: &'a Card, left: usize, chance: &mut impl Chance) {
        if left > 0 {
            self.step = Step::GiveUp { card, left };
            return;
        }
        self.mover_mut().empire.push(Location { card, uses: 0 });
        self.produce(card, chance);
        self.gain(self.seat, &card.bonus, chance);
        for at in 0..self.mover().empire.len() {
            if let Ability::WhenBuilt(colour, gain) = &self.mover().empire[at].card.ability
                && card.colours.contains(colour)
            {
                self.gain(self.seat, gain, chance);
            }
        }
        self.settle(chance);
    }

    fn raid(&mut self, target: usize, card: &'a Card, chance: &mut impl Chance) {
        self.spend(self.raid_cost(target, card), Good::Raze);
        self.players[target].lose_least_used(card);
        if card.is_common() {
            self.players[target].foundations.push(card);
        } else {
            self.discard(target, card);
        }
        if card.is_common() || self.rules.faction_owner_paid {
            self.gain(target, &self.rules.owner_gets, chance);
        }
        self.finish_with(&card.raze, chance);
    }

    fn post_guard(&mut self, card: &'a Card, count: usize, good: Good) {
        self.spend(count, good);
        self.mover_mut().guarded.push(card);
        self.step = Step::Act;
    }

    fn hire(&mut self, good: Good, chance: &mut impl Chance) {
        self.spend(self.rules.hire_workers, Good::Worker);
        self.give(self.seat, 1, good, chance);
        let from = Good::RESOURCES.contains(&good).then_some(good);
        self.step = Step::Hire { from };
        if self.hires(from).next().is_none() {
            self.end_turn(chance);
        }
    }

    fn trade(&mut self, trade: &Trade, chance: &mut impl Chance) {
        for &good in trade.paid.iter().filter(|&&good| good != Good::Card) {
            self.spend(1, good);
        }
        self.give(self.seat, trade.count, trade.good, chance);
        self.open.retain(|&stand| stand != trade.stand);
        self.continue_visit(trade.price_in(Good::Card), chance);
    }

    fn continue_visit(&mut self, stake: usize, chance: &mut impl Chance) {
        self.step = Step::Market { stake };
        if stake == 0 && self.trades(&self.open, self.mover().goods).next().is_none() {
            self.end_turn(chance);
        }
    }

    fn spend(&mut self, count: usize, good: Good) {
        self.mover_mut().goods.remove(count, good);
    }

    fn discard_from_hand(&mut self, card: &'a Card) {
        remove(&mut self.mover_mut().hand, card);
        self.discard(self.seat, card);
    }

    fn discard(&mut self, owner: usize, card: &'a Card) {
        let deck = if card.is_common() { &mut self.common } else { &mut self.players[owner].deck };
        deck.discards.push(card);
    }

    /// Turns one `owed` good into the `good` that the mover chose for it.
    fn exchange(&mut self, owed: Good, good: Good, chance: &mut impl Chance) {
        self.owed.remove(1, owed);
        self.give(self.seat, 1, good, chance);
        self.settle(chance);
    }

    fn finish_with(&mut self, gain: &[Term], chance: &mut impl Chance) {
        self.gain(self.seat, gain, chance);
        self.settle(chance);
    }
}
