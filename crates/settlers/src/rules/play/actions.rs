//! What each move does.

use std::mem::take;

use innsight_core::game::Luck;

use super::Play;
use crate::rules::{
    Action, BANK_LIMIT, BankKind, Card, Deck, Errand, Event, EventKind, Good, Goods, PICK_FROM,
    Phase, Place, Source, Stands, TurnStep, When,
};

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    #[inline(always)]
    pub(crate) fn play(&mut self, action: Action) {
        let game = self.game;
        match action {
            Action::Pass => {
                self.state.mover_mut().passed = true;
                self.next_turn();
            }
            Action::Done => self.finish(),
            Action::Guard => self.state.step = TurnStep::Guard,
            Action::Samurai => self.state.step = TurnStep::Samurai,
            Action::Raid { rival } => {
                self.state.step =
                    TurnStep::Raid { target: game.rival_seat(self.state, rival) as u8 };
            }
            Action::Visit => {
                self.pay(game.market.entry);
                self.state.mover_mut().visited = true;
                self.report(EventKind::Visited(self.state.round));
                self.state.step = TurnStep::Market { open: self.state.stands, stake: 0 };
            }
            Action::Trade(trade) => self.trade(trade),
            Action::Hire(errand) => self.hire(errand),
            Action::Use(id) => self.activate(&game.cards[id]),
            Action::Build(kind) => {
                let card = &game.cards[kind];
                self.pay_cost(card.cost);
                self.play_from_hand(card);
                self.build(card, card.cost[Good::Location]);
            }
            Action::RazeOrDeal(kind) if game.cards[kind].deck() == Deck::Faction => {
                self.pay_cost(game.numbers.deal_cost);
                self.play_from_hand(&game.cards[kind]);
                self.make_deal(&game.cards[kind]);
                self.settle();
            }
            Action::RazeOrDeal(kind) | Action::RazeFaction(kind) => {
                self.pay(Goods::of(game.numbers.raze_hand, Good::Raze));
                self.raze_from_hand(&game.cards[kind], None);
                self.settle();
            }
            Action::Choose(kind) => self.choose(&game.cards[kind]),
            Action::Foundation => self.use_foundation(),
            Action::Draw(deck) => self.draw_chosen(deck),
            Action::Option(option) => self.take_option(option),
            Action::Loot { rival, resource } => self.loot(rival, resource),
            Action::Target { rival } => self.target(game.rival_seat(self.state, rival)),
            Action::Give(good) => self.give(good),
            Action::Take(good) if self.state.step == TurnStep::Swap => self.swap(good),
            Action::Take(good) => {
                self.gain(Source::Action, Goods::of(1, good));
                self.settle();
            }
            Action::BankResource(good) => {
                self.pay(Goods::of(1, good));
                self.bank(BankKind::Resources);
            }
            Action::BankCard => self.state.step = TurnStep::Bank,
        }
    }

    /// The move `done`.
    #[inline]
    fn finish(&mut self) {
        match self.state.step {
            TurnStep::Sell => {
                let rest = self.state.lot;
                self.put_on_sale(Goods::NONE, 0);
                self.gain(self.source_of_lot(), rest);
            }
            TurnStep::Option => self.stop_waiting(),
            TurnStep::Swap => self.state.paid = Goods::NONE,
            TurnStep::Again => {
                self.state.again = None;
                return self.pay_resources();
            }
            _ => {}
        }
        self.settle();
    }

    /// Takes back a resource that was just paid, and pays a gold in its place.
    fn swap(&mut self, resource: Good) {
        let (resource, gold) = (Goods::of(1, resource), Goods::of(1, Good::Gold));
        self.state.paid = self.state.paid.less(resource + gold);
        self.pay(gold);
        self.state.mover_mut().goods += resource;
        self.settle();
    }

    fn source_of_lot(&self) -> Source {
        if self.state.phase == Phase::Production { Source::Production } else { Source::Razing }
    }

    fn give(&mut self, good: Good) {
        let one = Goods::of(1, good);
        if let TurnStep::Pay { left } = self.state.step {
            self.pay(one);
            if left > 1 {
                self.state.step = TurnStep::Pay { left: left - 1 };
                return;
            }
        } else {
            let price = self.state.price;
            self.put_on_sale(self.state.lot.less(one), price);
            self.gain(self.source_of_lot(), Goods::of(price, Good::Point));
        }
        self.settle();
    }

    #[inline(always)]
    fn choose(&mut self, card: &Card) {
        let game = self.game;
        if let Phase::Draft(draft) = self.state.phase {
            let me = self.state.mover_mut();
            me.hand.put(card.lane);
            me.shown.put(card.lane);
            self.state.offer.take(card.lane);
            return self.continue_draft(draft);
        }
        match self.state.step {
            TurnStep::GiveUp { card: building, left } => {
                self.remove_own_location(card);
                self.discard(card);
                self.build(&game.cards[building], left - 1);
            }
            TurnStep::Guard => self.guard(card, Goods::of(1, Good::Defence)),
            TurnStep::Samurai => {
                self.guard(card, Goods::of(game.numbers.samurai_workers, Good::Worker))
            }
            TurnStep::FreeSamurai => {
                self.guard(card, Goods::of(1, Good::Samurai));
                self.settle();
            }
            TurnStep::Raid { .. } => {
                let target = game.chosen(self.state, card);
                self.pay(Goods::of(game.raid_cost(self.state, target), Good::Raze));
                self.raze_location(target, None);
                self.settle();
            }
            TurnStep::Market { open, stake } => {
                self.discard_from_hand(card);
                self.continue_visit(open, stake - 1);
            }
            TurnStep::Pick | TurnStep::Keep => {
                self.state.drawn.take(card.lane);
                if self.state.step == TurnStep::Pick && game.numbers.readings.pick_returns {
                    self.state.mover_mut().stack.deck.put(card.lane);
                } else {
                    self.state.untrack(self.state.seat(), card);
                    self.discard(card);
                }
                self.keep_drawn();
            }
            TurnStep::Target | TurnStep::Select { .. } => {
                self.do_deed(game.chosen(self.state, card))
            }
            TurnStep::Discard { actor } => {
                self.discard_from_hand(card);
                self.state.turn = actor;
                self.state.step = TurnStep::Turn;
                self.settle();
            }
            TurnStep::Bank => {
                self.play_from_hand(card);
                self.bank(BankKind::Cards);
            }
            TurnStep::Repeat => {
                self.pay(Goods::of(1, Good::Repeat));
                let goods = self.output(card, game.chosen(self.state, card).place);
                self.gain(Source::Production, goods);
                self.settle();
            }
            _ => {}
        }
    }

    fn guard(&mut self, card: &Card, cost: Goods) {
        self.state.mover_mut().guarded.put(card.lane);
        self.pay(cost);
        self.state.step = TurnStep::Turn;
    }

    fn bank(&mut self, takes: BankKind) {
        let me = self.state.mover_mut();
        let count = me.banked[takes as usize].saturating_add(1);
        me.banked[takes as usize] = count.min(self.game.bank_capacity(me, takes));
        let points = self.game.banks(me, takes).next().map_or(0, |first| first.points);
        if let Some(limit) = self.game.numbers.bank_limit {
            me.bankings = me.bankings.saturating_add(1);
            if me.bankings == limit {
                self.report(EventKind::Met(BANK_LIMIT));
            }
        }
        self.gain(Source::Feature, Goods::of(points, Good::Point));
        self.state.step = TurnStep::Turn;
    }

    fn use_foundation(&mut self) {
        let cards = &self.game.cards;
        let TurnStep::GiveUp { card, left } = self.state.step else { return };
        let me = self.state.mover_mut();
        let Some(first) = cards.copies(me.faction, me.foundations).next() else { return };
        me.foundations.take(first.lane);
        self.discard(first);
        self.build(&cards[card], left - 1);
    }

    /// Places a card whose goods are paid, once `left` more locations have been given up.
    pub(super) fn build(&mut self, card: &Card, left: u8) {
        if left > 0 {
            self.state.step = TurnStep::GiveUp { card: card.kind, left };
            return;
        }
        self.state.mover_mut().empire.put(card.lane);
        self.report(EventKind::Built);
        let goods = self.output(card, Place::Own);
        self.gain(Source::Production, goods);
        self.credit(Source::Building, self.game.building_gain(self.state.mover(), card));
        if self.game.has_triggers(self.state.mover()) {
            self.queue_choices(|when| when.is_building(card));
        }
        self.settle();
    }

    /// Makes an ordinary deal of a card of the mover's faction.
    pub(super) fn make_deal(&mut self, card: &Card) {
        self.state.mover_mut().deals.put(card.lane);
        self.gain(Source::Production, card.deal);
        self.set_off(When::Deal);
    }

    fn draw_chosen(&mut self, deck: Deck) {
        if self.state.step != TurnStep::Sift {
            self.pay(Goods::of(1, Good::Card));
            self.draw_to_hand(self.state.seat(), deck, 1);
            return self.settle();
        }
        self.draw_aside(deck);
        if self.state.drawn.len() >= PICK_FROM.into() {
            self.state.step = TurnStep::Keep;
        } else if !self.game.can_draw_any(self.state) {
            self.keep_drawn();
        }
    }

    fn keep_drawn(&mut self) {
        let kept = take(&mut self.state.drawn);
        let me = self.state.mover_mut();
        self.game.cards.pour(me.faction, kept, &mut me.hand);
        self.settle();
    }

    fn take_option(&mut self, option: u8) {
        let Some(card) = self.game.first_waiting(self.state) else { return };
        let offer = &card.effect.offers()[usize::from(option)];
        let source = if card.effect.is_production() { Source::Production } else { Source::Feature };
        self.stop_waiting();
        self.pay_cost(offer.price);
        self.gain(source, self.game.amount(self.state.mover(), &offer.gain));
        self.settle();
    }

    fn loot(&mut self, rival: u8, resource: Good) {
        let loot = Goods::of(1, resource);
        let victim = &mut self.state.players[self.game.rival_seat(self.state, rival)];
        victim.goods = victim.goods.less(loot);
        self.pay(Goods::of(1, Good::Loot));
        self.receive(self.state.seat(), loot);
        self.settle();
    }

    #[inline(always)]
    fn hire(&mut self, errand: Errand) {
        let game = self.game;
        let workers = game.numbers.hire_workers;
        self.pay(Goods::of(workers, Good::Worker));
        self.receive(self.state.seat(), Goods::of(1, errand.good()));
        for steps in 1..game.seats {
            let seat = game.after(self.state.seat(), steps);
            let rival = &self.state.players[seat];
            let watchers = game.cards.masks(rival.faction).hire_triggers;
            if rival.empire.has(watchers) | !rival.borrowed.is_empty() {
                self.reward_watcher(seat);
            }
        }
        if self.state.mover().goods[Good::Worker] < workers {
            return self.settle();
        }
        self.state.step = TurnStep::Hire { from: errand.onwards() };
    }

    /// Pays the features of `seat` that wait for a rival to hire.
    #[cold]
    fn reward_watcher(&mut self, seat: usize) {
        let watcher = &mut self.state.players[seat];
        let gains = self.game.automatic_gains(watcher, |when| match when {
            When::RivalHires { limit } => limit.is_none_or(|limit| watcher.rival_hires < limit),
            _ => false,
        });
        let goods: Goods = gains.sum();
        if !watcher.passed && !goods.is_empty() {
            watcher.rival_hires = watcher.rival_hires.saturating_add(1);
            self.report_for(seat, EventKind::Gained(Source::Feature, goods));
            self.receive(seat, goods);
        }
    }

    #[inline(always)]
    fn trade(&mut self, trade: u8) {
        let TurnStep::Market { open, .. } = self.state.step else { return };
        let trade = &self.game.market.trades[usize::from(trade)];
        self.pay(trade.pay);
        self.report(EventKind::Traded(trade.stand));
        self.gain(Source::Market, trade.get);
        self.continue_visit(open - trade.stand, trade.pay[Good::Card]);
    }

    /// Stays in the market while a card is due or a stand can be used.
    #[inline(always)]
    fn continue_visit(&mut self, open: Stands, stake: u8) {
        if stake > 0 || self.game.market.offered(open, self.state.mover().purse()) != 0 {
            self.state.step = TurnStep::Market { open, stake };
        } else {
            self.settle();
        }
    }
}
