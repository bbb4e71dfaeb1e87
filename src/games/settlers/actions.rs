//! The ways to start an action, as masks.

use std::hint::select_unpredictable;

use super::Settlers;
use super::card::{Card, Deck};
use super::choice::{Choice, ERRANDS};
use super::goods::{Good, Goods};
use super::pile::Pile;
use super::state::State;
use super::tariff::Tariff;
use crate::game::{Avx2, Move, Moves, Rng, nth_one};

/// Moves that name no card, one bit for each number.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plain(u64);

impl Plain {
    #[inline(always)]
    pub(super) fn of(choice: Choice) -> Self {
        Self(1 << Move::from(choice).0)
    }

    #[inline(always)]
    fn offer(&mut self, choice: Choice, is_legal: bool) {
        self.0 |= u64::from(is_legal) << Move::from(choice).0;
    }

    #[inline]
    pub(super) fn list(mut self, moves: &mut Moves) {
        while self.0 != 0 {
            moves.push(Move(self.0.trailing_zeros() as u16));
            self.0 &= self.0 - 1;
        }
    }
}

pub(super) struct Actions {
    plain: Plain,
    /// The cards to use, to build and to cash, one of each kind.
    cards: [Pile; 3],
}

#[inline(always)]
fn with_card(verb: usize, card: &Card) -> Choice {
    [Choice::Use(card.action), Choice::Build(card.kind), Choice::Cash(card.kind)][verb]
}

impl Settlers {
    /// `plain`, and what the mover's workers can fetch from errand number `from` onwards.
    #[inline(always)]
    pub(super) fn with_errands(&self, mut plain: Plain, state: &State, from: u8) -> Plain {
        let has_workers = state.mover().goods[Good::Worker] >= self.numbers.hire_workers;
        for errand in 0..ERRANDS.len() as u8 {
            let is_open = Deck::BOTH.get(usize::from(errand)).is_none_or(|&d| state.can_draw(d));
            plain.offer(Choice::Hire(errand), has_workers & is_open & (errand >= from));
        }
        plain
    }

    /// One of each kind among `cards` that the mover can pay for.
    #[inline(always)]
    fn payable(
        &self,
        state: &State,
        cards: Pile,
        tariff: &Tariff,
        cost: impl Fn(&Card) -> Goods,
    ) -> Pile {
        let me = state.mover();
        let sites = me.empire.len() + me.foundations.len();
        let (mut sure, doubtful) = tariff.sort(cards, me.goods, sites);
        for card in self.cards.kinds(me.faction, doubtful) {
            if me.goods.affords(cost(card)) && u32::from(cost(card)[Good::Location]) <= sites {
                sure = sure | (cards & card.lane);
            }
        }
        self.cards.shelf(me.faction).one_of_each(sure)
    }

    #[inline(always)]
    pub(super) fn actions(&self, state: &State) -> Actions {
        let (me, numbers, goods) = (state.mover(), &self.numbers, state.mover().goods);
        let (mut plain, shelf) = (Plain::of(Choice::Pass), self.cards.shelf(me.faction));
        if me.actions >= numbers.action_limit {
            return Actions { plain, cards: [Pile::EMPTY; 3] };
        }
        let can_guard = (goods[Good::Defence] > 0) & !numbers.peaceful;
        let can_enlist =
            numbers.board(me.faction).samurai & (goods[Good::Worker] >= numbers.samurai_workers);
        plain.offer(Choice::Visit, self.can_visit(me, state) & !self.market.abstains[state.seat()]);
        plain.offer(Choice::Guard, can_guard & !self.exposed(me).is_empty());
        plain.offer(Choice::Enlist, can_enlist & !me.posts().is_empty());
        let tokens = goods[Good::Raze];
        if tokens >= numbers.raze_rival {
            for (rival, player) in self.rivals(state) {
                plain.offer(Choice::Raid { rival }, !self.targets(player, tokens).is_empty());
            }
        }
        let only_if = |is_paid, cards| select_unpredictable(is_paid, cards, Pile::EMPTY);
        let cashable = only_if(tokens >= numbers.raze_hand, shelf.razeable & Pile::COMMON)
            | only_if(goods.affords(numbers.deal_cost), shelf.deals);
        let cards = [
            self.payable(state, self.ready(me), &shelf.uses, Card::cost_of_use),
            self.payable(state, me.hand, &shelf.builds, |card| card.cost),
            shelf.one_of_each(me.hand & cashable),
        ];
        Actions { plain: self.with_errands(plain, state, 0), cards }
    }

    #[inline]
    pub(super) fn list_actions(&self, state: &State, moves: &mut Moves) {
        let Actions { plain, cards } = self.actions(state);
        plain.list(moves);
        for (verb, pile) in cards.into_iter().enumerate() {
            let cards = self.cards.copies(state.mover().faction, pile);
            cards.for_each(|card| moves.push(with_card(verb, card).into()));
        }
    }

    /// One of the actions, each as likely as the next.
    #[inline(always)]
    pub(super) fn any_action(&self, state: &State, rng: &mut Rng, avx2: Option<Avx2>) -> Choice {
        let Actions { plain: Plain(plain), cards } = self.actions(state);
        let uses = plain.count_ones();
        let starts = [uses, uses + cards[0].len(), uses + cards[0].len() + cards[1].len()];
        let n = rng.below(starts[2] + cards[2].len());
        if n < uses {
            return Move(nth_one(plain, n, avx2) as u16).into();
        }
        let verb = usize::from(n >= starts[1]) + usize::from(n >= starts[2]);
        let bit = cards[verb].nth(n - starts[verb], avx2);
        with_card(verb, &self.cards[self.cards.shelf(state.mover().faction).kind_at(bit)])
    }
}
