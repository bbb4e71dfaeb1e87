//! Rates moves in points, from what the seat to move can see.

use innsight_core::game::Move;

use super::appraisal::{Appraisal, best_by};
use super::deeds::Benefit;
use super::plan::{Budget, PATIENCE, Plan};
use crate::rules::{
    Action, BankKind, Card, CardAt, Deck, Effect, Good, Goods, Phase, Pile, Player, State,
    TurnStep, When,
};

/// A move that the plan makes anyway changes nothing in it. These put such moves in order.
const PLANNED: f32 = 0.3;
const GUARD: f32 = 0.1;
const ERRAND: f32 = 0.02;
/// Banking comes last, as what is banked might yet find a better use.
const BANKING: f32 = 0.005;
/// How much of a planned move's priority, up to `URGENT`, adds to its rating.
const URGENCY: f32 = 0.01;
const URGENT: f32 = 10.0;
/// Cards are best drawn before goods are spent, as they may change the plan.
const EARLY_DRAW: f32 = 0.55;
/// What a samurai's protection is worth while rounds remain.
const SAMURAI: f32 = 0.4;
/// The share of a location's worth by which it is chosen for a guard.
const GUARDED: f32 = 0.3;
/// The share of its profit that is lost with a card that is discarded.
const DISCARDED: f32 = 0.5;
/// The share of their usual price that goods add beyond the plan: new cards may find them a use.
const UNFORESEEN: f32 = 0.3;
/// What it is worth to take a rival's last resource of a sort.
const LAST_OF_STOCK: f32 = 0.1;
/// What a visit loses when no stand gains anything, as it must still use one.
const WASTED_VISIT: f32 = 1.0;
/// The most by which one deck is preferred to the other.
const DECK_PREFERENCE: f32 = 0.01;

impl Appraisal<'_> {
    pub(crate) fn rate(&self, state: &State, moves: &[Move], ratings: &mut [f32]) {
        let needs_plan = match state.step {
            TurnStep::Turn => state.phase == Phase::Action,
            TurnStep::Market { stake, .. } => stake == 0,
            TurnStep::GiveUp { .. }
            | TurnStep::Guard
            | TurnStep::Samurai
            | TurnStep::FreeSamurai => false,
            TurnStep::Draw | TurnStep::Pick | TurnStep::Sift | TurnStep::Keep => false,
            _ => true,
        };
        if moves.len() > 1 && needs_plan {
            // A move's rating is how it changes what the mover's goods can be turned into.
            let plan = Plan::new(*self, state);
            let before = plan.outlook(plan.budget);
            for (&mv, rating) in moves.iter().zip(ratings) {
                *rating = plan.after(state, mv, before) - before;
            }
        } else {
            for (&mv, rating) in moves.iter().zip(ratings) {
                *rating = self.rate_without_plan(state, mv.into());
            }
        }
    }

    /// Rates the choices that do not depend on what goods could buy.
    fn rate_without_plan(&self, state: &State, action: Action) -> f32 {
        let me = state.mover();
        let card = match action {
            Action::Draw(deck) => return self.deck_preference(me, deck),
            Action::Choose(kind) => &self.game.cards[kind],
            _ => return 0.0,
        };
        match state.step {
            TurnStep::Turn => {
                // Half of a weighted mean of its usual profit and, twice, its profit here.
                let built = self.net(&Benefit { pay: card.cost, ..self.built(me, card) });
                (self.profit(card) + 2.0 * built) / 6.0
            }
            TurnStep::GiveUp { .. } => -self.loss(me, card),
            TurnStep::Pick | TurnStep::Keep | TurnStep::Market { .. } => {
                -DISCARDED * self.profit(card)
            }
            _ => GUARDED * self.loss(me, card),
        }
    }

    /// How much better a card of `deck` is than an average one: a faction card needs a site, and
    /// each common card, built or in hand, makes half of one.
    fn deck_preference(&self, me: &Player, deck: Deck) -> f32 {
        let sites = ((me.empire | me.foundations) & Pile::COMMON).len().min(4) as f32;
        let need = 0.5 * sites + 0.5 - me.holding(Deck::Faction) as f32
            + 0.5 * me.holding(Deck::Common) as f32;
        DECK_PREFERENCE * need.clamp(-1.0, 1.0) * if deck == Deck::Faction { 1.0 } else { -1.0 }
    }
}

impl Plan<'_> {
    /// The outlook after a move, given the one `before` it.
    fn after(&self, state: &State, mv: Move, before: f32) -> f32 {
        let prices = &self.prices;
        let game = prices.game;
        let me = state.mover();
        match Action::from(mv) {
            Action::Pass => self.passed(me, before),
            Action::Visit => self.quick_visit(state),
            Action::Trade(trade) => {
                self.with_purse(me, game.market.trades[usize::from(trade)].applied(me.purse()))
            }
            Action::Guard => before + GUARD,
            Action::Samurai => {
                let cost = Goods::of(game.numbers.samurai_workers, Good::Worker);
                let is_useful = prices.rounds_left > 0 && !game.numbers.peaceful;
                self.exchange(cost, Goods::NONE)
                    + prices.next_samurai(me)
                    + SAMURAI * f32::from(is_useful)
            }
            Action::Hire(errand) => {
                let cost = Goods::of(game.numbers.hire_workers, Good::Worker);
                self.exchange(cost, Goods::of(1, errand.good()))
                    + errand
                        .deck()
                        .map_or(ERRAND, |deck| EARLY_DRAW + prices.deck_preference(me, deck))
            }
            // Stopping costs nothing, as workers can be sent again next turn.
            Action::Done if matches!(state.step, TurnStep::Hire { .. }) => before + 4.0 * ERRAND,
            Action::Done if state.step == TurnStep::Sell => self.gained(state.lot),
            Action::Raid { rival } => {
                self.best_raid(state, game.rival_seat(state, rival)).unwrap_or(before)
            }
            Action::Loot { rival, resource } => {
                let stock = state.players[game.rival_seat(state, rival)].goods[resource];
                self.exchange(Goods::NONE, Goods::of(1, resource))
                    + LAST_OF_STOCK / f32::from(stock)
            }
            Action::Option(option) => game.first_waiting(state).map_or(before, |card| {
                let offer = &card.effect.offers()[usize::from(option)];
                self.swapped(offer.price, prices.gain(me, &offer.gain))
            }),
            Action::Choose(kind) => self.chosen(state, &game.cards[kind], before),
            Action::RazeOrDeal(kind) if game.cards[kind].deck() == Deck::Common => {
                self.with(self.razed_from_hand(me, &game.cards[kind]))
            }
            Action::RazeFaction(kind) => {
                self.only_if_better(state, self.razed_from_hand(me, &game.cards[kind]), before)
            }
            Action::Build(_) | Action::RazeOrDeal(_) | Action::Use(_) => {
                self.after_item(state, mv, before)
            }
            Action::Target { rival } => {
                let best = prices.aimed_at(state, game.rival_seat(state, rival));
                best.map_or(before, |best| self.with(best))
            }
            Action::Give(good) if state.step == TurnStep::Sell => {
                let rest = state.lot.less(Goods::of(1, good));
                self.gained(rest + Goods::of(state.price, Good::Point))
            }
            Action::Give(good) => self.swapped(Goods::of(1, good), Goods::NONE),
            Action::Take(good) if state.step == TurnStep::Swap => {
                self.exchange(Goods::of(1, Good::Gold), Goods::of(1, good)) - BANKING
            }
            Action::Take(good) => self.gained(Goods::of(1, good)),
            Action::BankResource(good) => {
                let points = prices.next_banked(me, BankKind::Resources);
                let benefit = Benefit { pay: Goods::of(1, good), ..Benefit::points(points) };
                self.only_if_better(state, benefit, before).min(before + BANKING)
            }
            Action::BankCard => {
                let points = prices.next_banked(me, BankKind::Cards);
                let Some(card) = prices.worst(me, me.hand) else { return before };
                self.only_if_better(state, self.parted(card, points), before).min(before + BANKING)
            }
            Action::Done | Action::Foundation | Action::Draw(_) => before,
        }
    }

    /// The outlook after `choose`.
    fn chosen(&self, state: &State, card: &Card, before: f32) -> f32 {
        let prices = &self.prices;
        let me = state.mover();
        let target = prices.game.chosen(state, card);
        match (state.step, &card.effect) {
            (TurnStep::Raid { .. }, _) => self.raided(state, target),
            (TurnStep::Target | TurnStep::Select { .. }, _) => {
                match prices.game.current_deed(state) {
                    Some(using) => self.with(prices.deed(state, using.deed, target)),
                    None => before,
                }
            }
            (TurnStep::Discard { .. } | TurnStep::Bank, _) => {
                self.with(self.parted(card, -BANKING * prices.profit(card)))
            }
            (_, Effect::Produce(gain)) => self.gained(prices.gain(me, gain)),
            _ => before + prices.now(me, card),
        }
    }

    /// The outlook after a move that is one of the plan's items.
    fn after_item(&self, state: &State, mv: Move, before: f32) -> f32 {
        let Some(item) = self.items.iter().find(|item| item.mv == mv) else {
            return before;
        };
        let used = match mv.into() {
            Action::Use(id) => self.prices.game.cards[id].activation(),
            _ => None,
        };
        let mut budget = Budget { made: used.map(|_| mv), ..self.budget };
        let Some(value) = self.buy(item, &mut budget) else { return 0.0 };
        let is_planned = item.priority > 0.0;
        let urge = if is_planned { PLANNED + URGENCY * item.priority.min(URGENT) } else { 0.0 };
        let after = self.outlook(budget) + value + urge;
        if after < before && used.is_some_and(|used| !used.deeds.is_empty()) {
            let benefit = Benefit { points: value, ..item.benefit };
            return self.as_last_move(state.mover(), benefit, before).min(after);
        }
        after
    }

    /// The outlook after passing, which leaves only the goods that are stored.
    fn passed(&self, me: &Player, before: f32) -> f32 {
        self.prices.game.kept(me).worth(&self.spare).min(before)
            * f32::from(self.prices.rounds_left > 0)
    }

    /// The outlook after a benefit that leaves the plan no better off. Passing forfeits every spare
    /// good, so such a move would look better than passing merely by putting that off.
    fn as_last_move(&self, me: &Player, benefit: Benefit, before: f32) -> f32 {
        let after = Player { goods: me.goods.after(benefit.pay) + benefit.get, ..*me };
        let points = benefit.points + f32::from(benefit.get[Good::Point]);
        self.passed(&after, before) + points - BANKING
    }

    /// The outlook after a benefit, which must beat passing unless it improves the plan.
    fn only_if_better(&self, state: &State, benefit: Benefit, before: f32) -> f32 {
        let after = self.with(benefit);
        if after > before {
            after
        } else {
            self.as_last_move(state.mover(), benefit, before).min(after)
        }
    }

    /// Parting with a card of the hand for some points.
    fn parted(&self, card: &Card, points: f32) -> Benefit {
        let points = points - PATIENCE * self.prices.held(card);
        Benefit { card: card.lane, ..Benefit::points(points) }
    }

    fn razed_from_hand(&self, me: &Player, card: &Card) -> Benefit {
        let pay = Goods::of(self.prices.game.numbers.raze_hand, Good::Raze);
        Benefit { pay, get: self.plunder(me, card), ..self.parted(card, 0.0) }
    }

    /// All that razing `card` gives.
    fn plunder(&self, me: &Player, card: &Card) -> Goods {
        card.raze + self.prices.game.feature_gain(me, |when| when == When::Raze)
    }

    fn gained(&self, goods: Goods) -> f32 {
        self.swapped(Goods::NONE, goods)
    }

    /// The outlook with other goods, partly at their usual price.
    fn swapped(&self, pay: Goods, get: Goods) -> f32 {
        self.exchange(pay, get) + UNFORESEEN * (self.prices.worth(get) - self.prices.worth(pay))
    }

    /// The outlook after the raid on `seat` that looks best at the usual prices.
    fn best_raid(&self, state: &State, seat: usize) -> Option<f32> {
        let prices = &self.prices;
        let game = prices.game;
        let targets = game.raid_targets(&state.players[seat], state.mover().goods[Good::Raze]);
        let best = best_by(targets.at(&game.cards, seat), |&target| {
            let cost = f32::from(game.raid_cost(state, target)) * prices.price(Good::Raze);
            prices.removal(state, target, true) + prices.worth(target.card.raze) - cost
        })?;
        Some(self.raided(state, best))
    }

    fn raided(&self, state: &State, target: CardAt) -> f32 {
        let tokens = self.prices.game.raid_cost(state, target);
        self.exchange(Goods::of(tokens, Good::Raze), self.plunder(state.mover(), target.card))
            + self.prices.removal(state, target, true)
    }

    /// The outlook with the goods and points of `purse`, and as many of the worst cards gone from
    /// the hand as it lacks.
    pub(super) fn with_purse(&self, me: &Player, mut purse: Goods) -> f32 {
        let mut budget = self.budget;
        let mut lost = 0.0;
        for _ in u32::from(std::mem::take(&mut purse[Good::Card]))..me.hand.len() {
            if let Some(worst) = self.prices.worst(me, budget.hand) {
                budget.hand.take(worst.lane);
                lost += PATIENCE * self.prices.held(worst);
            }
        }
        self.outlook(Budget { goods: purse, ..budget }) - lost
    }

    /// The outlook after a visit that spends only what the plan leaves over.
    fn quick_visit(&self, state: &State) -> f32 {
        let market = &self.prices.game.market;
        let (_, left) =
            self.spend(Budget { goods: self.budget.goods.less(market.entry), ..self.budget });
        let purse = left + state.mover().purse().only(&[Good::Card]);
        let entered = self.exchange(market.entry, Goods::NONE);
        let mut gains = self.prices.greedy_trades(state.stands, purse, |g| g.worth(&self.spare));
        let Some(first) = gains.next() else { return entered - WASTED_VISIT };
        gains.fold(entered + first, |total, gain| total + gain)
    }
}
