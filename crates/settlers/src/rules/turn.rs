//! The ways to start an action, as bitsets, so that a playout can pick one without listing them.

use std::hint::select_unpredictable;

use innsight_core::game::{Avx2, Move, Moves, Rng, nth_one};

use super::{Action, BankKind, Card, Costs, Deck, Errand, Good, Goods, Pile, Place, Player, State};
use crate::Settlers;

/// A bitset of moves that name no card. Their numbers are below 64.
#[derive(Debug, Clone, Copy)]
pub(super) struct MoveSet(u64);

impl MoveSet {
    #[inline(always)]
    pub(super) fn of(action: Action) -> Self {
        Self(1 << Move::from(action).0)
    }

    #[inline(always)]
    fn add_if(&mut self, action: Action, is_legal: bool) {
        self.0 |= u64::from(is_legal) << Move::from(action).0;
    }

    #[inline]
    pub(super) fn list(mut self, moves: &mut Moves) {
        while self.0 != 0 {
            moves.push(Move(self.0.trailing_zeros() as u16));
            self.0 &= self.0 - 1;
        }
    }
}

/// The legal ways to start an action.
struct Actions {
    plain: MoveSet,
    /// For each verb of [`with_card`], the cards that it can name, one of each kind.
    cards: [Pile; 4],
}

/// The action of a `verb`, which is an index into [`Actions::cards`].
#[inline(always)]
fn with_card(verb: usize, card: &Card) -> Action {
    match verb {
        0 => Action::Use(card.action_id),
        1 => Action::Build(card.kind),
        2 => Action::RazeOrDeal(card.kind),
        _ => Action::RazeFaction(card.kind),
    }
}

impl Settlers {
    /// `plain`, and what the mover's workers can fetch from the errand `from` onwards.
    #[inline(always)]
    pub(super) fn with_errands(&self, mut plain: MoveSet, state: &State, from: Errand) -> MoveSet {
        let has_workers = state.mover().goods[Good::Worker] >= self.numbers.hire_workers;
        for errand in Errand::ALL {
            let is_open = errand.deck().is_none_or(|deck| self.can_draw(state, deck));
            plain.add_if(Action::Hire(errand), has_workers & is_open & (errand >= from));
        }
        plain
    }

    /// One of each kind among `cards` that `me` can pay for.
    #[inline(always)]
    fn payable(
        &self,
        me: &Player,
        cards: Pile,
        costs: &Costs,
        cost: impl Fn(&Card) -> Goods,
    ) -> Pile {
        let (mut payable, doubtful) = costs.screen(cards, me.goods, me.sites());
        for card in self.cards.kinds(me.faction, doubtful) {
            if me.can_pay(cost(card)) {
                payable = payable | (cards & card.lane);
            }
        }
        self.cards.masks(me.faction).one_of_each(payable)
    }

    /// One of each kind among the mover's own action locations that can be activated.
    #[inline(always)]
    fn usable(&self, state: &State) -> Pile {
        let me = state.mover();
        let masks = self.cards.masks(me.faction);
        let ready = self.ready(me);
        if ready.is_empty() {
            return ready;
        }
        let mut usable = self.payable(me, ready, &masks.uses, Card::cost_of_use);
        for card in self.cards.copies(me.faction, usable & masks.conditional) {
            if !self.can_complete(state, card) {
                usable = usable - card.lane;
            }
        }
        usable
    }

    /// Whether the mover has a bank or a loan, whose moves have no masks.
    #[inline(always)]
    pub(super) fn has_rare_actions(&self, state: &State) -> bool {
        let me = state.mover();
        me.empire.has(self.cards.masks(me.faction).banks) | !me.borrowed.is_empty()
    }

    #[cold]
    fn list_rare_actions(&self, state: &State, moves: &mut Moves) {
        let me = state.mover();
        if me.actions >= self.numbers.action_limit {
            return;
        }
        for (card, place) in self.all_ready(me).iter(&self.cards) {
            if place != Place::Own && self.can_use(state, card) {
                moves.push(Action::Use(card.action_id).into());
            }
        }
        if self.numbers.bank_limit.is_some_and(|limit| me.bankings >= limit) {
            return;
        }
        if self.can_bank(me, BankKind::Resources) {
            for good in me.goods.only(&Good::RESOURCES).sorts() {
                moves.push(Action::BankResource(good).into());
            }
        }
        if self.can_bank(me, BankKind::Cards) && !me.hand.is_empty() {
            moves.push(Action::BankCard.into());
        }
    }

    #[inline(always)]
    fn actions(&self, state: &State) -> Actions {
        let me = state.mover();
        let numbers = &self.numbers;
        let masks = self.cards.masks(me.faction);
        let mut plain = MoveSet::of(Action::Pass);
        if me.actions >= numbers.action_limit {
            return Actions { plain, cards: [Pile::EMPTY; 4] };
        }
        let can_guard = (me.goods[Good::Defence] > 0) & !numbers.peaceful;
        let can_post_samurai =
            numbers.board(me.faction).samurai & (me.goods[Good::Worker] >= numbers.samurai_workers);
        plain
            .add_if(Action::Visit, self.can_visit(me, state) & !self.market.abstains[state.seat()]);
        plain.add_if(Action::Guard, can_guard & !self.exposed(me).is_empty());
        plain.add_if(Action::Samurai, can_post_samurai & !me.samurai_sites().is_empty());
        let tokens = me.goods[Good::Raze];
        if tokens >= numbers.raze_rival && !numbers.peaceful {
            for (rival, seat) in self.rivals(state) {
                plain.add_if(Action::Raid { rival }, self.can_raid(&state.players[seat], tokens));
            }
        }
        let hand = masks.one_of_each(me.hand);
        let only_if = |is_paid, cards| select_unpredictable(is_paid, hand & cards, Pile::EMPTY);
        let razeable = only_if(tokens >= numbers.raze_hand, masks.razeable);
        let deals = only_if(me.goods.affords(numbers.deal_cost), masks.deals);
        let cards = [
            self.usable(state),
            self.payable(me, me.hand, &masks.builds, |card| card.cost),
            (razeable & Deck::Common.cards()) | deals,
            razeable & Deck::Faction.cards() & numbers.razed_from_hand,
        ];
        Actions { plain: self.with_errands(plain, state, Errand::FIRST), cards }
    }

    #[inline]
    pub(super) fn list_actions(&self, state: &State, moves: &mut Moves) {
        let Actions { plain, cards } = self.actions(state);
        plain.list(moves);
        for (verb, pile) in cards.into_iter().enumerate() {
            let cards = self.cards.copies(state.mover().faction, pile);
            cards.for_each(|card| moves.push(with_card(verb, card).into()));
        }
        if self.has_rare_actions(state) {
            self.list_rare_actions(state, moves);
        }
    }

    /// One of the actions of a mover who has no rare ones, each as likely as the next.
    #[inline(always)]
    pub(super) fn any_action(&self, state: &State, rng: &mut Rng, avx2: Option<Avx2>) -> Action {
        let Actions { plain: MoveSet(plain), cards } = self.actions(state);
        // Where each pile's moves start in the list of all, and then where the list ends.
        let mut starts = [plain.count_ones(); 5];
        for (verb, pile) in cards.into_iter().enumerate() {
            starts[verb + 1] = starts[verb] + pile.len();
        }
        let n = rng.below(starts[cards.len()]);
        if n < starts[0] {
            return Move(nth_one(plain, n, avx2) as u16).into();
        }
        let verb = starts[1..cards.len()].iter().filter(|&&start| n >= start).count();
        let bit = cards[verb].nth(n - starts[verb], avx2);
        with_card(verb, &self.cards[self.cards.masks(state.mover().faction).kind_at(bit)])
    }
}
