//! The ways to start an action, as masks.

use std::hint::select_unpredictable;

use super::action::{Action, Errand};
use super::card::{Card, Deck};
use super::costs::Costs;
use super::effect::Banked;
use super::few::Few;
use super::goods::{Good, Goods};
use super::pile::Pile;
use super::player::MOST_BORROWED;
use super::state::State;
use super::targets::Place;
use crate::game::{Avx2, Move, Moves, Rng, nth_one};
use crate::games::Settlers;

/// Moves that name no card, one bit for each number below 64.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plain(u64);

impl Plain {
    #[inline(always)]
    pub(super) fn of(action: Action) -> Self {
        Self(1 << Move::from(action).0)
    }

    #[inline(always)]
    fn offer(&mut self, action: Action, is_legal: bool) {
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

/// Using each borrowed location, banking each resource, and banking a card.
type Rare = Few<Move, { MOST_BORROWED + Good::RESOURCES.len() + 1 }>;

struct Actions {
    plain: Plain,
    /// For each of [`with_card`]'s moves, the cards that it can name, one of each kind.
    cards: [Pile; 4],
    rare: Rare,
}

#[inline(always)]
fn with_card(card: &Card) -> [Action; 4] {
    let kind = card.kind;
    [
        Action::Use(card.action_id),
        Action::Build(kind),
        Action::Cash(kind),
        Action::RazeFaction(kind),
    ]
}

impl Settlers {
    /// `plain`, and what the mover's workers can fetch from the errand `from` onwards.
    #[inline(always)]
    pub(super) fn with_errands(&self, mut plain: Plain, state: &State, from: Errand) -> Plain {
        let has_workers = state.mover().goods[Good::Worker] >= self.numbers.hire_workers;
        for errand in Errand::ALL {
            let is_open = errand.deck().is_none_or(|deck| state.can_draw(deck));
            plain.offer(Action::Hire(errand), has_workers & is_open & (errand >= from));
        }
        plain
    }

    /// One of each kind among `cards` that the mover can pay for.
    #[inline(always)]
    fn payable(
        &self,
        state: &State,
        cards: Pile,
        costs: &Costs,
        cost: impl Fn(&Card) -> Goods,
    ) -> Pile {
        let me = state.mover();
        let sites = me.empire.len() + me.foundations.len();
        let (mut sure, doubtful) = costs.sort(cards, me.goods, sites);
        for card in self.cards.kinds(me.faction, doubtful) {
            if me.goods.affords(cost(card)) && u32::from(cost(card)[Good::Location]) <= sites {
                sure = sure | (cards & card.lane);
            }
        }
        self.cards.masks(me.faction).one_of_each(sure)
    }

    /// One of each kind among the mover's own action locations that can be activated.
    #[inline(always)]
    fn usable(&self, state: &State) -> Pile {
        let me = state.mover();
        let masks = self.cards.masks(me.faction);
        let mut usable = self.payable(state, self.ready(me), &masks.uses, Card::cost_of_use);
        for card in self.cards.copies(me.faction, usable & masks.conditional) {
            if card.activation().is_some_and(|a| !self.can_complete(state, card, a)) {
                usable = usable - card.lane;
            }
        }
        usable
    }

    #[cold]
    fn rare_actions(&self, state: &State) -> Rare {
        let me = state.mover();
        let mut rare = Rare::default();
        for (card, place) in self.all_ready(me).iter(&self.cards) {
            if place != Place::Own && self.can_use(state, card) {
                rare.push(Action::Use(card.action_id).into());
            }
        }
        if self.can_bank(me, Banked::Resources) {
            for (good, _) in me.goods.only(&Good::RESOURCES).iter() {
                rare.push(Action::BankResource(good).into());
            }
        }
        if self.can_bank(me, Banked::Cards) && !me.hand.is_empty() {
            rare.push(Action::BankCard.into());
        }
        rare
    }

    #[inline(always)]
    fn actions(&self, state: &State) -> Actions {
        let me = state.mover();
        let numbers = &self.numbers;
        let masks = self.cards.masks(me.faction);
        let mut plain = Plain::of(Action::Pass);
        if me.actions >= numbers.action_limit {
            return Actions { plain, cards: [Pile::EMPTY; 4], rare: Rare::default() };
        }
        let can_guard = (me.goods[Good::Defence] > 0) & !numbers.peaceful;
        let can_enlist =
            numbers.board(me.faction).samurai & (me.goods[Good::Worker] >= numbers.samurai_workers);
        plain.offer(Action::Visit, self.can_visit(me, state) & !self.market.abstains[state.seat()]);
        plain.offer(Action::Guard, can_guard & !self.exposed(me).is_empty());
        plain.offer(Action::Enlist, can_enlist & !me.posts().is_empty());
        let tokens = me.goods[Good::Raze];
        if tokens >= numbers.raze_rival && !numbers.peaceful {
            for (rival, seat) in self.rivals(state) {
                let targets = self.raid_targets(&state.players[seat], tokens);
                plain.offer(Action::Raid { rival }, !targets.is_empty());
            }
        }
        let hand = masks.one_of_each(me.hand);
        let only_if = |is_paid, cards| select_unpredictable(is_paid, hand & cards, Pile::EMPTY);
        let razeable = only_if(tokens >= numbers.raze_hand, masks.razeable);
        let deals = only_if(me.goods.affords(numbers.deal_cost), masks.deals);
        let cards = [
            self.usable(state),
            self.payable(state, me.hand, &masks.builds, |card| card.cost),
            (razeable & Deck::Common.cards()) | deals,
            razeable & Deck::Faction.cards() & numbers.razed_from_hand,
        ];
        let has_rare = me.empire.has(masks.banks) | !me.borrowed.is_empty();
        let rare = if has_rare { self.rare_actions(state) } else { Rare::default() };
        Actions { plain: self.with_errands(plain, state, Errand::FIRST), cards, rare }
    }

    #[inline]
    pub(super) fn list_actions(&self, state: &State, moves: &mut Moves) {
        let Actions { plain, cards, rare } = self.actions(state);
        plain.list(moves);
        for (verb, pile) in cards.into_iter().enumerate() {
            let cards = self.cards.copies(state.mover().faction, pile);
            cards.for_each(|card| moves.push(with_card(card)[verb].into()));
        }
        moves.extend(rare.iter().copied());
    }

    /// One of the actions, each as likely as the next.
    #[inline(always)]
    pub(super) fn any_action(&self, state: &State, rng: &mut Rng, avx2: Option<Avx2>) -> Action {
        let Actions { plain: Plain(plain), cards, rare } = self.actions(state);
        // Where each pile's moves start in the list of all, and then where the rare ones do.
        let mut starts = [plain.count_ones(); 5];
        for (verb, pile) in cards.into_iter().enumerate() {
            starts[verb + 1] = starts[verb] + pile.len();
        }
        let rare_start = starts[cards.len()];
        let n = rng.below(rare_start + rare.len() as u32);
        if n < starts[0] {
            return Move(nth_one(plain, n, avx2) as u16).into();
        }
        if n >= rare_start {
            return rare[(n - rare_start) as usize].into();
        }
        let verb = starts[1..cards.len()].iter().filter(|&&start| n >= start).count();
        let bit = cards[verb].nth(n - starts[verb], avx2);
        with_card(&self.cards[self.cards.masks(state.mover().faction).kind_at(bit)])[verb]
    }
}
