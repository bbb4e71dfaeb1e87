//! What the seat to move can still make of its goods this round.
//!
//! This is a knapsack problem, solved greedily: the buildings, deals and activations on offer are
//! sorted by their value for their cost, and bought in that order.

use arrayvec::ArrayVec;
use innsight_core::game::Move;

use super::appraisal::Appraisal;
use super::deeds::Benefit;
use crate::rules::{
    Action, BankKind, Card, Deck, Good, Goods, Pile, Place, Player, PriceList, State, When,
};

/// The most uses of goods that a plan weighs.
const MAX_ITEMS: usize = 48;
/// The most locations that a plan gives up.
const MAX_SITES: usize = 4;
/// The share of its price that a good keeps when the plan has no use for it.
const SPARE: f32 = 0.3;
/// The same for a raze token, which may yet find a card.
const SPARE_RAZE: f32 = 0.7;
/// The same for a stored good, at the next round's price.
const SPARE_STORED: f32 = 0.65;
/// The same for a resource that a bank would take. It is below 1, so that the banking is done.
const SPARE_BANKED: f32 = 0.95;
/// The share of its price that a card fetches when it is drawn in the last round.
const LAST_DRAW: f32 = 0.7;
/// How fast new cards lose worth with each one that is waiting in the hand.
const CROWDING: f32 = 0.05;
/// What a common location adds as a site for a faction card.
const SITE: f32 = 0.8;
/// The cost of a site when there is none: finite, so that needing no site costs nothing.
const NO_SITE: f32 = 1e3;
/// The share of their price that goods which come back count for, when an item is first judged.
const RETURNED: f32 = 0.25;
/// The priority from which items that pay for themselves start.
const SELF_PAYING: f32 = 100.0;
/// Added to every cost when items are ranked, so that a nearly free one does not rank too high.
const OVERHEAD: f32 = 0.5;
/// How much more a planner thinks of a card that waits for the next round than its face value.
pub(super) const PATIENCE: f32 = 1.5;

/// One use of goods: a building, a deal or an activation.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub(super) mv: Move,
    /// Its `get` has only the goods that can be spent again. Any others count among its points.
    pub(super) benefit: Benefit,
    /// How early the plan takes it. It is left out if this is not above zero.
    pub(super) priority: f32,
    /// How often it can be bought.
    times: u8,
}

/// What is left to spend.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) goods: Goods,
    pub(super) hand: Pile,
    /// Locations already given up.
    pub(super) sites: usize,
    /// A move that has just been made.
    pub(super) made: Option<Move>,
}

/// The mover's uses for goods, best first. Goods are worth what they buy from this list.
pub(super) struct Plan<'a> {
    pub(super) prices: Appraisal<'a>,
    pub(super) items: ArrayVec<Item, MAX_ITEMS>,
    sites: [f32; MAX_SITES],
    pub(super) spare: PriceList,
    /// What a worker fetches in cards.
    errand: f32,
    pub(super) budget: Budget,
}

impl<'a> Plan<'a> {
    pub(super) fn new(prices: Appraisal<'a>, state: &State) -> Self {
        let game = prices.game;
        let me = state.mover();
        let spare = spare_prices(&prices, me);
        let goods = me.goods.only(&Good::SPENT);
        let mut plan = Self {
            prices,
            items: ArrayVec::new(),
            sites: sites(&prices, me),
            spare,
            errand: spare[Good::Card as usize] / f32::from(game.numbers.hire_workers),
            budget: Budget { goods, hand: me.hand, sites: 0, made: None },
        };
        let for_dealing = game.feature_gain(me, |when| when == When::Deal);
        for card in game.cards.kinds(me.faction, me.hand) {
            plan.add_card(me, card, for_dealing);
        }
        let ready = game.ready(me);
        for (card, place) in game.all_ready(me).iter(&game.cards) {
            if let Some(benefit) = prices.activation(state, card) {
                let copies = if place == Place::Own { ready.count(card.lane) as u8 } else { 1 };
                plan.add(Action::Use(card.action_id), benefit, copies + card.uses() - 1);
            }
        }
        // No two items have the same move, so the order is total and any sort gives the same one.
        plan.items
            .sort_unstable_by(|a, b| b.priority.total_cmp(&a.priority).then(a.mv.0.cmp(&b.mv.0)));
        plan
    }

    /// Adds the building of a card of the hand, and its deal.
    #[inline]
    fn add_card(&mut self, me: &Player, card: &Card, for_dealing: Goods) {
        let prices = self.prices;
        let copies = me.hand.count(card.lane) as u8;
        let waiting = PATIENCE * prices.held(card);
        let mut building = Benefit { pay: card.cost, card: card.lane, ..prices.built(me, card) };
        building.points += if card.deck() == Deck::Common { SITE } else { 0.0 };
        building.points -= waiting;
        self.add(Action::Build(card.kind), building, copies);
        if !card.deal.is_empty() {
            let deal = Benefit {
                pay: prices.game.numbers.deal_cost,
                get: card.deal + for_dealing,
                card: card.lane,
                points: prices.income(card) - waiting,
            };
            self.add(Action::RazeOrDeal(card.kind), deal, copies);
        }
    }

    /// Adds an item that can be bought so many `times`.
    #[inline]
    fn add(&mut self, action: Action, benefit: Benefit, times: u8) {
        let Benefit { pay: cost, get, card, points } = benefit;
        let back = get.only(&Good::SPENT);
        let value = points + get.less(back).worth(&self.spare);
        let site = f32::from(cost[Good::Location]) * self.sites[0].min(NO_SITE);
        let paid = self.prices.worth(cost);
        let returned = self.prices.worth(back);
        let priority = if value - site + RETURNED * returned <= cost.worth(&self.spare) {
            0.0
        } else if returned >= paid {
            // What pays for itself comes first, as it can pay for the rest.
            SELF_PAYING + value + returned - paid
        } else {
            (value - site + returned) / (paid + OVERHEAD)
        };
        let benefit = Benefit { pay: cost, get: back, card, points: value };
        // In a hand too large for the list, the last cards go unplanned.
        let _ = self.items.try_push(Item { mv: action.into(), benefit, priority, times });
    }

    /// Buys an item from `budget`, sending workers for missing resources, and returns its value.
    #[inline]
    pub(super) fn buy(&self, item: &Item, budget: &mut Budget) -> Option<f32> {
        let Benefit { pay, get, card, points } = item.benefit;
        let missing = pay.less(budget.goods);
        if missing[Good::Gold] | missing[Good::Worker] | missing[Good::Raze] != 0 {
            return None;
        }
        let gold = u32::from(budget.goods[Good::Gold] - pay[Good::Gold]);
        let workers = missing.resources().saturating_sub(gold)
            * u32::from(self.prices.game.numbers.hire_workers);
        if workers > u32::from(budget.goods[Good::Worker] - pay[Good::Worker]) {
            return None;
        }
        let sites = budget.sites + usize::from(pay[Good::Location]);
        let lost: f32 = self.sites.get(budget.sites..sites)?.iter().sum();
        if lost.is_infinite() {
            return None;
        }
        let left = budget.goods.after(pay).less(Goods::of(workers as u8, Good::Worker));
        budget.hand.take(card);
        budget.goods = left + get;
        budget.sites = sites;
        Some(points - lost)
    }

    /// Spends `budget` on the items in turn. Returns their value, and the goods left over.
    #[inline]
    pub(super) fn spend(&self, mut budget: Budget) -> (f32, Goods) {
        let mut total = 0.0;
        for item in self.items.iter().take_while(|item| item.priority > 0.0) {
            for _ in u8::from(budget.made == Some(item.mv))..item.times {
                let mut next = budget;
                let is_held = item.benefit.card.is_empty() || budget.hand.has(item.benefit.card);
                match is_held.then(|| self.buy(item, &mut next)).flatten() {
                    Some(value) if value > 0.0 || next.sites == budget.sites => {
                        total += value;
                        budget = next;
                    }
                    _ => break,
                }
            }
        }
        (total, budget.goods)
    }

    /// The *outlook*: the points that `budget` can be turned into.
    #[inline]
    pub(super) fn outlook(&self, budget: Budget) -> f32 {
        let (total, left) = self.spend(budget);
        let sent = left[Good::Worker] - left[Good::Worker] % self.prices.game.numbers.hire_workers;
        let better = (self.errand - self.spare[Good::Worker as usize]).max(0.0);
        total + left.worth(&self.spare) + f32::from(sent) * better
    }

    /// The outlook after paying and getting some goods.
    #[inline]
    pub(super) fn exchange(&self, pay: Goods, get: Goods) -> f32 {
        self.outlook(Budget { goods: self.budget.goods.after(pay) + get, ..self.budget })
    }

    /// The outlook after a benefit, with its points.
    #[inline]
    pub(super) fn with(&self, benefit: Benefit) -> f32 {
        let mut budget = self.budget;
        budget.hand.take(benefit.card);
        budget.goods = budget.goods.after(benefit.pay) + benefit.get;
        self.outlook(budget) + benefit.points
    }
}

/// What each good fetches when the plan has no use for it.
fn spare_prices(prices: &Appraisal<'_>, me: &Player) -> PriceList {
    let storage = prices.game.storage(me);
    let mut spare = prices.round.goods;
    for good in Good::HELD {
        let share = if good == Good::Raze { SPARE_RAZE } else { SPARE };
        let stored = if storage[good] > 0 { prices.round.stored[good as usize] } else { 0.0 };
        spare[good as usize] = (spare[good as usize] * share).max(SPARE_STORED * stored);
    }
    let banked = SPARE_BANKED * prices.next_banked(me, BankKind::Resources);
    for good in Good::RESOURCES {
        spare[good as usize] = spare[good as usize].max(banked);
    }
    // A card is worth less the more are waiting in the hand.
    let draw = prices.price(Good::Card) * if prices.rounds_left > 0 { 1.0 } else { LAST_DRAW }
        / (1.0 + CROWDING * me.hand.len() as f32);
    for good in [Good::Card, Good::CommonCard, Good::FactionCard, Good::Pick] {
        spare[good as usize] = draw;
    }
    spare
}

/// What the cheapest locations cost to give up, in order.
fn sites(prices: &Appraisal<'_>, me: &Player) -> [f32; MAX_SITES] {
    let mut sites = [f32::INFINITY; MAX_SITES];
    if me.hand.has(Pile::FACTION) {
        let free = std::iter::repeat_n(0.0, me.foundations.len() as usize);
        let built =
            prices.game.cards.copies(me.faction, me.empire).map(|card| prices.loss(me, card));
        for mut loss in free.chain(built) {
            // One step of an insertion sort, which keeps only the smallest.
            for site in &mut sites {
                (*site, loss) = (site.min(loss), site.max(loss));
            }
        }
    }
    sites
}
