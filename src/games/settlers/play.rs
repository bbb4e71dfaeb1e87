//! What each move does.

use super::card::{Card, Deck, Effect};
use super::choice::{Choice, ERRANDS};
use super::event::{Event, Happening, Source};
use super::goods::{Good, Goods};
use super::market::Stands;
use super::referee::Referee;
use super::state::{Phase, Step};
use crate::game::Luck;

impl<L: Luck, F: FnMut(Event)> Referee<'_, L, F> {
    #[inline(always)]
    pub(super) fn play(&mut self, choice: Choice) {
        let (game, seat) = (self.game, self.state.seat());
        match choice {
            Choice::Pass => {
                self.state.mover_mut().passed = true;
                self.next_turn();
            }
            Choice::Done => self.settle(),
            Choice::Guard => self.state.step = Step::Guard,
            Choice::Enlist => self.state.step = Step::Enlist,
            Choice::Raid { rival } => {
                self.state.step = Step::Raid { target: game.after(seat, rival.into()) as u8 };
            }
            Choice::Visit => {
                self.pay(game.market.entry);
                self.state.mover_mut().visited = true;
                self.tell(Happening::Visited(self.state.round));
                self.state.step = Step::Market { open: self.state.stands, stake: 0 };
            }
            Choice::Trade(trade) => self.trade(trade),
            Choice::Hire(errand) => self.hire(errand),
            Choice::Use(action) => self.activate(&game.cards[game.cards.actions[action as usize]]),
            Choice::Build(kind) => {
                let card = &game.cards[kind];
                self.pay(card.cost);
                self.state.mover_mut().hand.take(card.lane);
                self.build(card, card.cost[Good::Location]);
            }
            Choice::Cash(kind) => self.cash(&game.cards[kind]),
            Choice::Choose(kind) => self.choose(&game.cards[kind]),
            Choice::Foundation => {
                let Step::GiveUp { card, left } = self.state.step else { return };
                let me = self.state.mover_mut();
                let first = game.cards.shelf(me.faction).kind_at(me.foundations.first());
                me.foundations.take(game.cards[first].lane);
                self.discard(seat, &game.cards[first]);
                self.build(&game.cards[card], left - 1);
            }
            Choice::Draw(deck) => {
                self.pay(Goods::of(1, Good::Card));
                self.draw_to_hand(seat, deck, 1);
                self.settle();
            }
            Choice::Option(option) => {
                let shelf = game.cards.shelf(self.state.mover().faction);
                let card = &game.cards[shelf.kind_at(self.state.either.first())];
                self.state.either.take(card.lane);
                if let Effect::Either(gains) = &card.effect {
                    let goods = game.amount(self.state.mover(), &gains[usize::from(option)]);
                    self.gain(Source::Production, goods);
                }
                self.settle();
            }
            Choice::Loot { rival, resource } => {
                let loot = Goods::of(1, Good::RESOURCES[usize::from(resource)]);
                let victim = &mut self.state.players[game.after(seat, rival.into())];
                victim.goods = victim.goods.less(loot);
                self.pay(Goods::of(1, Good::Loot));
                self.receive(loot);
                self.settle();
            }
        }
    }

    #[inline]
    fn pay(&mut self, cost: Goods) {
        let me = self.state.mover_mut();
        me.goods = me.goods.after(cost);
    }

    #[inline]
    fn discard(&mut self, seat: usize, card: &Card) {
        self.state.stack_mut(seat, card.deck()).discards.put(card.lane);
    }

    fn choose(&mut self, card: &Card) {
        let (game, seat, step, phase) =
            (self.game, self.state.seat(), self.state.step, self.state.phase);
        let me = self.state.mover_mut();
        match (step, phase) {
            (_, Phase::Draft(draft)) => {
                me.hand.put(card.lane);
                self.state.offer.take(card.lane);
                self.continue_draft(draft);
            }
            (Step::GiveUp { card: building, left }, _) => {
                // The copy that goes is the most used and the least guarded.
                me.empire.take(card.lane);
                me.used.iter_mut().for_each(|used| used.take(card.lane));
                me.guarded = me.guarded & me.empire;
                self.discard(seat, card);
                self.build(&game.cards[building], left - 1);
            }
            (Step::Guard | Step::Enlist, _) => {
                me.guarded.put(card.lane);
                self.pay(match step {
                    Step::Guard => Goods::of(1, Good::Defence),
                    _ => Goods::of(game.numbers.samurai_workers, Good::Worker),
                });
                self.state.step = Step::Turn;
            }
            (Step::Raid { target }, _) => self.raid(target.into(), card),
            (Step::Market { open, stake }, _) => {
                me.hand.take(card.lane);
                self.discard(seat, card);
                self.browse(open, stake - 1);
            }
            (Step::Owed(Good::Samurai), _) => {
                me.guarded.put(card.lane);
                self.pay(Goods::of(1, Good::Samurai));
                self.settle();
            }
            (Step::Pick, _) => {
                let mut kept = std::mem::take(&mut self.state.drawn);
                kept.take(card.lane);
                let me = self.state.mover_mut();
                game.cards.pour(me.faction, kept, &mut me.hand);
                self.discard(seat, card);
                self.settle();
            }
            _ => {
                self.pay(Goods::of(1, Good::Repeat));
                let goods = self.output(card);
                self.gain(Source::Production, goods);
                self.settle();
            }
        }
    }

    /// Places a card whose goods are paid, once `left` more locations have been given up.
    fn build(&mut self, card: &Card, left: u8) {
        if left > 0 {
            self.state.step = Step::GiveUp { card: card.kind, left };
            return;
        }
        self.state.mover_mut().empire.put(card.lane);
        self.tell(Happening::Built);
        let goods = self.output(card);
        self.gain(Source::Production, goods);
        self.gain(Source::Building, self.game.building_gain(self.state.mover(), card));
        self.settle();
    }

    fn cash(&mut self, card: &Card) {
        self.state.mover_mut().hand.take(card.lane);
        if card.deck() == Deck::Faction {
            self.pay(self.game.numbers.deal_cost);
            self.state.mover_mut().deals.put(card.lane);
            self.gain(Source::Production, card.deal);
        } else {
            self.pay(Goods::of(self.game.numbers.raze_hand, Good::Raze));
            self.state.common.discards.put(card.lane);
            self.gain(Source::Razing, card.raze);
        }
        self.settle();
    }

    fn activate(&mut self, card: &Card) {
        let Effect::Action { cost, gain, twice } = &card.effect else { return };
        let me = self.state.mover_mut();
        let is_second = *twice && (me.used[0] - me.used[1]).has(card.lane);
        me.used[usize::from(is_second)].put(card.lane);
        self.pay(*cost);
        self.gain(Source::Action, self.game.amount(self.state.mover(), gain));
        self.settle();
    }

    fn raid(&mut self, target: usize, card: &Card) {
        let owner = &mut self.state.players[target];
        let tokens = self.game.raid_cost(owner, card);
        // The copy that goes is the least used and the least guarded.
        owner.empire.take(card.lane);
        owner.used = owner.used.map(|used| used & owner.empire);
        owner.guarded = owner.guarded & owner.empire;
        owner.goods = owner.goods + self.game.numbers.owner_gets[card.deck() as usize];
        match card.deck() {
            Deck::Common => owner.foundations.put(card.lane),
            Deck::Faction => owner.stack.discards.put(card.lane),
        }
        self.pay(Goods::of(tokens, Good::Raze));
        self.tell(Happening::Raided);
        (self.log)(Event { seat: target, what: Happening::Lost(card.kind) });
        self.gain(Source::Razing, card.raze);
        self.settle();
    }

    fn hire(&mut self, errand: u8) {
        let workers = self.game.numbers.hire_workers;
        self.pay(Goods::of(workers, Good::Worker));
        self.receive(Goods::of(1, ERRANDS[usize::from(errand)]));
        if self.state.mover().goods[Good::Worker] < workers {
            return self.settle();
        }
        // Cards come first, and resources in one order, so each bundle is reached one way.
        let is_card = usize::from(errand) < Deck::BOTH.len();
        self.state.step = Step::Hire { from: if is_card { 0 } else { errand } };
    }

    fn trade(&mut self, trade: u8) {
        let Step::Market { open, .. } = self.state.step else { return };
        let trade = &self.game.market.trades[usize::from(trade)];
        self.pay(trade.pay);
        self.tell(Happening::Traded { stand: trade.stand });
        self.gain(Source::Market, trade.get);
        self.browse(open.without(trade.stand), trade.pay[Good::Card]);
    }

    /// Stays in the market while a card is due or a stand can be used.
    fn browse(&mut self, open: Stands, stake: u8) {
        if stake > 0 || self.game.market.offered(open, self.state.mover().purse()) != 0 {
            self.state.step = Step::Market { open, stake };
        } else {
            self.settle();
        }
    }
}
