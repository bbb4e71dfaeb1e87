//! Rates moves in points, from what the seat to move can see.

use super::appraisal::Appraiser;
use super::card::{Card, Deck, Effect};
use super::choice::{Choice, ERRANDS};
use super::goods::{Good, Goods};
use super::market::{STANDS, Trade};
use super::pile::Pile;
use super::plan::{Means, PATIENCE, Plan};
use super::state::{Phase, Player, State, Step};
use crate::game::Move;

/// A move that the plan makes anyway changes nothing in it. These put such moves in order.
const PLANNED: f32 = 0.3;
const GUARD: f32 = 0.1;
const ERRAND: f32 = 0.02;
/// Cards are best drawn before goods are spent, as they may change the plan.
const EARLY_DRAW: f32 = 0.55;

impl Appraiser<'_> {
    pub(super) fn rate(&self, state: &State, moves: &[Move], ratings: &mut [f32]) {
        let needs_plan = match state.step {
            Step::Turn => state.phase == Phase::Action,
            Step::Market { stake, .. } => stake == 0,
            Step::Hire { .. } | Step::Raid { .. } | Step::Either => true,
            Step::Owed(good) => matches!(good, Good::Loot | Good::Repeat),
            _ => false,
        };
        if moves.len() > 1 && needs_plan {
            Plan::new(*self, state).rate(state, moves, ratings);
        } else {
            for (&mv, rating) in moves.iter().zip(ratings) {
                *rating = self.rate_plainly(state, mv.into());
            }
        }
    }

    /// Rates the choices that do not depend on what goods could buy.
    fn rate_plainly(&self, state: &State, choice: Choice) -> f32 {
        let me = state.mover();
        match (choice, state.step) {
            (Choice::Draw(deck), _) => self.leaning(me, deck),
            (Choice::Choose(kind), step) => {
                let card = &self.game.cards[kind];
                match step {
                    Step::Turn => {
                        let (lasting, goods) = self.built(me, card);
                        let built = lasting + self.worth(goods) - self.worth(card.cost);
                        (self.profit(card) + 2.0 * built) / 6.0
                    }
                    Step::GiveUp { .. } => -self.loss(me, card),
                    Step::Pick | Step::Market { .. } => -0.5 * self.profit(card),
                    _ => 0.3 * self.loss(me, card),
                }
            }
            _ => 0.0,
        }
    }

    /// How much better a card of `deck` is than an average one: faction cards need sites.
    fn leaning(&self, me: &Player, deck: Deck) -> f32 {
        let sites = ((me.empire | me.foundations) & Pile::COMMON).len().min(4) as f32;
        let need = 0.5 * sites + 0.5 - me.holding(Deck::Faction) as f32
            + 0.5 * me.holding(Deck::Common) as f32;
        0.01 * need.clamp(-1.0, 1.0) * if deck == Deck::Faction { 1.0 } else { -1.0 }
    }
}

impl Plan<'_> {
    /// Rates each move by how it changes what the mover's goods can be turned into.
    pub(super) fn rate(&self, state: &State, moves: &[Move], ratings: &mut [f32]) {
        let before = self.outlook(self.means);
        for (&mv, rating) in moves.iter().zip(ratings) {
            *rating = self.after(state, mv, before) - before;
        }
    }

    fn after(&self, state: &State, mv: Move, before: f32) -> f32 {
        let (prices, game, me) = (&self.prices, self.prices.game, state.mover());
        match Choice::from(mv) {
            Choice::Pass => {
                game.kept(me).worth(&self.spare).min(before) * f32::from(prices.left > 0)
            }
            Choice::Visit => self.quick_visit(state),
            Choice::Trade(trade) => self.traded(me, &game.market.trades[usize::from(trade)]),
            Choice::Guard => before + GUARD,
            Choice::Enlist => {
                let cost = Goods::of(game.numbers.samurai_workers, Good::Worker);
                let is_useful = prices.left > 0 && !game.numbers.peaceful;
                self.exchange(cost, Goods::NONE) + prices.muster(me) + 0.4 * f32::from(is_useful)
            }
            Choice::Hire(errand) => {
                let cost = Goods::of(game.numbers.hire_workers, Good::Worker);
                let deck = Deck::BOTH.get(usize::from(errand));
                self.exchange(cost, Goods::of(1, ERRANDS[usize::from(errand)]))
                    + deck.map_or(ERRAND, |&deck| EARLY_DRAW + prices.leaning(me, deck))
            }
            // Stopping costs nothing, as workers can be sent again next turn.
            Choice::Done if matches!(state.step, Step::Hire { .. }) => before + 4.0 * ERRAND,
            Choice::Raid { rival } => {
                let owner = &state.players[game.after(state.seat(), rival.into())];
                let targets =
                    game.cards.kinds(owner.faction, game.targets(owner, me.goods[Good::Raze]));
                let rough = |card| {
                    prices.spite * prices.harm(owner, card) + prices.worth(card.raze)
                        - f32::from(game.raid_cost(owner, card)) * prices.price(Good::Raze)
                };
                let best =
                    targets.map(|card| (rough(card), card)).max_by(|a, b| a.0.total_cmp(&b.0));
                best.map_or(before, |(_, card)| self.raided(owner, card))
            }
            Choice::Loot { rival, resource } => {
                let good = Good::RESOURCES[usize::from(resource)];
                let stock = state.players[game.after(state.seat(), rival.into())].goods[good];
                self.exchange(Goods::NONE, Goods::of(1, good)) + 0.1 / f32::from(stock)
            }
            Choice::Option(option) => match game.cards.kinds(me.faction, state.either).next() {
                Some(Card { effect: Effect::Either(gains), .. }) => {
                    self.gained(game.amount(me, &gains[usize::from(option)]))
                }
                _ => before,
            },
            Choice::Choose(kind) => match (state.step, &game.cards[kind]) {
                (Step::Raid { target }, card) => {
                    self.raided(&state.players[usize::from(target)], card)
                }
                (_, Card { effect: Effect::Produce(gain), .. }) => {
                    self.gained(game.amount(me, gain))
                }
                (_, card) => before + prices.now(me, card),
            },
            Choice::Cash(kind) if game.cards[kind].deck() == Deck::Common => {
                let (card, mut means) = (&game.cards[kind], self.means);
                means.hand.take(card.lane);
                means.goods =
                    means.goods.less(Goods::of(game.numbers.raze_hand, Good::Raze)) + card.raze;
                self.outlook(means) - PATIENCE * prices.held(card)
            }
            Choice::Build(_) | Choice::Cash(_) | Choice::Use(_) => {
                let Some(want) = self.wants.iter().find(|want| want.mv == mv) else {
                    return before;
                };
                let mut means = Means { made: want.card.is_empty().then_some(mv), ..self.means };
                let Some(value) = self.meet(want, &mut means) else { return 0.0 };
                let urge = if want.priority > 0.0 {
                    PLANNED + 0.01 * want.priority.min(10.0)
                } else {
                    0.0
                };
                self.outlook(means) + value + urge
            }
            Choice::Done | Choice::Foundation | Choice::Draw(_) => before,
        }
    }

    /// The outlook with more goods, partly at their usual price, as new cards may find them a use.
    fn gained(&self, goods: Goods) -> f32 {
        self.exchange(Goods::NONE, goods) + 0.3 * self.prices.worth(goods)
    }

    fn raided(&self, owner: &Player, card: &Card) -> f32 {
        let cost = Goods::of(self.prices.game.raid_cost(owner, card), Good::Raze);
        self.exchange(cost, card.raze) + self.prices.spite * self.prices.harm(owner, card)
    }

    fn traded(&self, me: &Player, trade: &Trade) -> f32 {
        self.with_purse(me, trade.applied(me.purse()))
    }

    /// The outlook with the goods and points of `purse`, and as many of the worst cards gone from
    /// the hand as it lacks.
    pub(super) fn with_purse(&self, me: &Player, mut purse: Goods) -> f32 {
        let (mut means, mut lost, prices) = (self.means, 0.0, &self.prices);
        for _ in u32::from(std::mem::take(&mut purse[Good::Card]))..me.hand.len() {
            let hand = prices.game.cards.kinds(me.faction, means.hand);
            if let Some(worst) = hand.min_by(|a, b| prices.profit(a).total_cmp(&prices.profit(b))) {
                means.hand.take(worst.lane);
                lost += PATIENCE * prices.held(worst);
            }
        }
        self.outlook(Means { goods: purse, ..means }) - lost
    }

    /// The outlook after a visit that spends only what the plan leaves over.
    fn quick_visit(&self, state: &State) -> f32 {
        let market = &self.prices.game.market;
        let (_, left) =
            self.spend(Means { goods: self.means.goods.less(market.entry), ..self.means });
        let mut purse = left + state.mover().purse().only(&[Good::Card]);
        let (mut open, mut total) = (state.stands, self.exchange(market.entry, Goods::NONE));
        for _ in STANDS {
            let gain = |trade: &Trade| trade.get.worth(&self.spare) - trade.pay.worth(&self.spare);
            let gains = market.offers(open, purse).map(|trade| (gain(trade), trade));
            let best = gains.filter(|g| g.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((gain, trade)) = best else { break };
            (total, purse, open) = (total + gain, trade.applied(purse), open.without(trade.stand));
        }
        // A visit must use a stand, even at a loss.
        if open == state.stands { total - 1.0 } else { total }
    }
}
