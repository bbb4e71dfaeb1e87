//! What each move does.

use super::abilities::Deposit;
use super::cards::{Card, Term, remove, take_first};
use super::empire::{Prefer, Site};
use super::goods::Good;
use super::market::Trade;
use super::moves::Move;
use super::player::Deal;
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
            Move::Done => match self.step {
                Step::Option => self.take_option(None, chance),
                Step::Sell => self.keep_lot(chance),
                Step::Swap => self.end_swap(chance),
                Step::Promise => self.decide_second_use(false, chance),
                _ => {
                    self.again = None;
                    self.end_turn(chance);
                }
            },
            Move::Choose(card) => self.choose(card, chance),
            Move::Build(card) => {
                self.pay(&card.cost);
                self.part_with(self.seat, card);
                self.clear_ground(card, card.cost.count(Good::Location), chance);
            }
            Move::Foundation => {
                let Step::GiveUp { card, left } = self.step else { unreachable!("{mv}") };
                let foundation = take_first(&mut self.mover_mut().foundations);
                self.discard(foundation);
                self.clear_ground(card, left - 1, chance);
            }
            Move::Deal(card) => {
                self.pay(&rules.deal_cost);
                self.part_with(self.seat, card);
                self.make_deal(Deal { card, is_shared: false }, chance);
                self.settle(chance);
            }
            Move::Raze(card) => {
                self.spend(rules.raze_hand, Good::Raze);
                self.discard_from_hand(seat, card);
                self.take_spoils(card, None, chance);
                self.settle(chance);
            }
            Move::Raid { rival } => self.step = Step::Raid { target: self.after(seat, rival) },
            Move::Use(_) if self.step == Step::Promise => self.decide_second_use(true, chance),
            Move::Use(card) => self.activate(card, chance),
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
            Move::Option(option) => self.take_option(Some(option), chance),
            Move::Loot { rival, good } => {
                let victim = self.after(seat, rival);
                self.players[victim].goods.remove(1, good);
                self.exchange(Good::Loot, good, chance);
            }
            Move::DrawCommon => self.draw(Good::CommonCard, chance),
            Move::DrawFaction => self.draw(Good::FactionCard, chance),
            Move::Give(good) => match self.step {
                Step::Pay { left } => {
                    self.spend(1, good);
                    self.ask_for_resources(left - 1, chance);
                }
                _ => self.sell(good, chance),
            },
            Move::Take(good) if self.step == Step::Swap => self.swap(good, chance),
            Move::Take(good) => self.finish_with(&[Term::of(1, good)], chance),
            Move::Target { rival } => self.aim_at(self.after(seat, rival), chance),
            Move::Bank(Good::Card) => self.step = Step::Bank,
            Move::Bank(good) => {
                self.spend(1, good);
                self.bank(Deposit::Resources, chance);
            }
        }
    }

    fn choose(&mut self, card: &'a Card, chance: &mut impl Chance) {
        match self.step {
            Step::Draft => {
                remove(&mut self.offer, card);
                self.mover_mut().hand.push(card);
                self.mover_mut().shown.push(card);
                self.end_turn(chance);
            }
            Step::GiveUp { card: building, left } => {
                let player = self.mover_mut();
                player.lose(player.empire.find(card, Prefer::MostUsed, |_| true));
                self.discard(card);
                self.clear_ground(building, left - 1, chance);
            }
            Step::Guard => self.post_guard(card, 1, Good::Defence),
            Step::Samurai => self.post_guard(card, self.rules.samurai_workers, Good::Worker),
            Step::Raid { target } => {
                let can_raid = |site: &Site| self.can_raid(site, &self.mover().goods);
                let site = self.players[target].empire.find(card, Prefer::LeastUsed, can_raid);
                self.spend(self.raid_cost(&site), Good::Raze);
                self.raze_location(target, site, None, chance);
                self.settle(chance);
            }
            Step::Market { stake } => {
                self.discard_from_hand(self.seat, card);
                self.continue_visit(stake - 1, chance);
            }
            Step::Repeat => {
                self.owed.remove(1, Good::Repeat);
                let gain = self.set_off(self.mover().empire.find(card, Prefer::MostUsed, |_| true));
                self.finish_with(gain, chance);
            }
            Step::FreeSamurai => {
                self.owed.remove(1, Good::Samurai);
                self.mover_mut().empire.guarded.push(card);
                self.settle(chance);
            }
            Step::Pick(drawn) if self.rules.pick_returns => {
                self.keep_other(drawn, card);
                self.mover_mut().deck.cards.push(card);
                self.settle(chance);
            }
            Step::Pick(drawn) | Step::Keep(drawn) => {
                self.keep_other(drawn, card);
                self.discard(card);
                self.untrack(self.seat, card);
                self.settle(chance);
            }
            Step::Bank => {
                self.part_with(self.seat, card);
                self.removed.push(card);
                self.bank(Deposit::Cards, chance);
            }
            Step::Target(deed) => self.do_deed(deed, self.seat, card, chance),
            Step::Select { deed, target: seat } | Step::Discard { deed, victim: seat } => {
                self.do_deed(deed, seat, card, chance);
            }
            step => unreachable!("no card is chosen in {step:?}"),
        }
    }

    /// The `rejected` card never enters the hand, so a shown copy there stays shown.
    fn keep_other(&mut self, [first, second]: [&'a Card; 2], rejected: &Card) {
        let kept = if first == rejected { second } else { first };
        self.mover_mut().hand.push(kept);
    }

    /// Goes on with a card that is paid for, apart from `left` locations.
    fn clear_ground(&mut self, card: &'a Card, left: usize, chance: &mut impl Chance) {
        if left > 0 {
            self.step = Step::GiveUp { card, left };
        } else {
            self.build(card, chance);
            self.settle(chance);
        }
    }

    fn post_guard(&mut self, card: &'a Card, count: usize, good: Good) {
        self.spend(count, good);
        self.mover_mut().empire.guarded.push(card);
        self.step = Step::Act;
    }

    fn hire(&mut self, good: Good, chance: &mut impl Chance) {
        self.spend(self.rules.hire_workers, Good::Worker);
        self.give(self.seat, 1, good, chance);
        self.announce_hire(chance);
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
        self.gain(&[Term::of(trade.count, trade.good)], chance);
        self.open.retain(|&stand| stand != trade.stand);
        self.continue_visit(trade.price_in(Good::Card), chance);
    }

    fn continue_visit(&mut self, stake: usize, chance: &mut impl Chance) {
        self.step = Step::Market { stake };
        if stake == 0 && self.trades(&self.open, self.mover().goods).next().is_none() {
            self.end_turn(chance);
        }
    }

    pub(super) fn spend(&mut self, count: usize, good: Good) {
        self.mover_mut().goods.remove(count, good);
    }

    pub(super) fn discard_from_hand(&mut self, seat: usize, card: &'a Card) {
        self.part_with(seat, card);
        self.discard(card);
    }

    fn draw(&mut self, from: Good, chance: &mut impl Chance) {
        match self.step {
            Step::Sift(first) => self.sift(first, from, chance),
            _ => self.exchange(Good::Card, from, chance),
        }
    }

    /// Turns one `owed` good into the `good` that the mover chose for it.
    fn exchange(&mut self, owed: Good, good: Good, chance: &mut impl Chance) {
        self.owed.remove(1, owed);
        self.give(self.seat, 1, good, chance);
        self.settle(chance);
    }
}
