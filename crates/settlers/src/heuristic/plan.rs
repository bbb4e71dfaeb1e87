//! What the seat to move can still make of its goods this round.

use arrayvec::ArrayVec;
use innsight_core::game::Move;

use super::appraisal::Appraisal;
use super::deeds::Benefit;
use crate::rules::{
    Action, Banked, Card, Deck, Good, Goods, Pile, Place, Player, PriceList, State, When,
};

/// The most uses of goods that a plan weighs.
const WANTS: usize = 48;
/// The most locations that a plan gives up.
const SITES: usize = 4;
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
/// The share of their price that goods which come back count for, when a want is first judged.
const RETURNED: f32 = 0.25;
/// The priority from which wants that pay for themselves start.
const SELF_PAYING: f32 = 100.0;
/// Added to every cost when wants are ranked, so that a nearly free one does not rank too high.
const OVERHEAD: f32 = 0.5;
/// How much more a planner thinks of a card that waits for the next round than its face value.
pub(super) const PATIENCE: f32 = 1.5;

/// One use of goods: a building, a deal or an activation.
#[derive(Clone, Copy)]
pub(super) struct Want {
    pub(super) mv: Move,
    pub(super) cost: Goods,
    /// Goods that come back at once.
    pub(super) back: Goods,
    /// The lane of the card that it takes from the hand, if any.
    pub(super) card: Pile,
    /// Everything else that it brings, in points.
    pub(super) value: f32,
    /// How early the plan takes it. It is left out if this is not above zero.
    pub(super) priority: f32,
    times: u8,
}

/// What is left to spend.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub(super) goods: Goods,
    pub(super) hand: Pile,
    /// Locations already given up.
    pub(super) sites: usize,
    /// A move that has just been made.
    pub(super) made: Option<Move>,
}

/// The mover's wants, best first. Goods are worth what they buy from this list.
pub(super) struct Plan<'a> {
    pub(super) prices: Appraisal<'a>,
    pub(super) wants: ArrayVec<Want, WANTS>,
    /// What the cheapest locations cost to give up, in order.
    sites: [f32; SITES],
    /// What each good fetches when the plan has no use for it.
    pub(super) spare: PriceList,
    /// What a worker fetches in cards.
    errand: f32,
    pub(super) means: Means,
}

impl<'a> Plan<'a> {
    pub(super) fn new(prices: Appraisal<'a>, state: &State) -> Self {
        let game = prices.game;
        let me = state.mover();
        let spare = spare_prices(&prices, me);
        let goods = me.goods.only(&Good::SPENT);
        let mut plan = Self {
            prices,
            wants: ArrayVec::new(),
            sites: sites(&prices, me),
            spare,
            errand: spare[Good::Card as usize] / f32::from(game.numbers.hire_workers),
            means: Means { goods, hand: me.hand, sites: 0, made: None },
        };
        let for_dealing = game.feature_gain(me, |when| when == When::Deal);
        for card in game.cards.kinds(me.faction, me.hand) {
            plan.want_card(me, card, for_dealing);
        }
        let ready = game.ready(me);
        for (card, place) in game.all_ready(me).iter(&game.cards) {
            if let Some(benefit) = prices.activation(state, card) {
                let copies = if place == Place::Own { (ready & card.lane).len() as u8 } else { 1 };
                plan.want(Action::Use(card.action_id), benefit, copies + card.uses() - 1);
            }
        }
        // No two wants have the same move, so the order is total and any sort gives the same one.
        plan.wants
            .sort_unstable_by(|a, b| b.priority.total_cmp(&a.priority).then(a.mv.0.cmp(&b.mv.0)));
        plan
    }

    /// Adds the wants to build a card of the hand, and to make a deal of it.
    #[inline]
    fn want_card(&mut self, me: &Player, card: &Card, for_dealing: Goods) {
        let prices = self.prices;
        let copies = (me.hand & card.lane).len() as u8;
        let waiting = PATIENCE * prices.held(card);
        let (lasting, get) = prices.built(me, card);
        let site = if card.deck() == Deck::Common { SITE } else { 0.0 };
        let points = lasting + site - waiting;
        let building = Benefit { pay: card.cost, get, card: card.lane, points };
        self.want(Action::Build(card.kind), building, copies);
        if !card.deal.is_empty() {
            let deal = Benefit {
                pay: prices.game.numbers.deal_cost,
                get: card.deal + for_dealing,
                card: card.lane,
                points: prices.income(card) - waiting,
            };
            self.want(Action::Cash(card.kind), deal, copies);
        }
    }

    /// Adds a want that can be met so many `times`.
    #[inline]
    fn want(&mut self, action: Action, benefit: Benefit, times: u8) {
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
        let want = Want { mv: action.into(), cost, back, card, value, priority, times };
        // In a hand too large for the list, the last cards go unplanned.
        let _ = self.wants.try_push(want);
    }

    /// Meets a want from `means`, sending workers for missing resources, and returns its value.
    #[inline]
    pub(super) fn meet(&self, want: &Want, means: &mut Means) -> Option<f32> {
        let missing = want.cost.less(means.goods);
        if missing[Good::Gold] | missing[Good::Worker] | missing[Good::Raze] != 0 {
            return None;
        }
        let gold = u32::from(means.goods[Good::Gold] - want.cost[Good::Gold]);
        let workers = missing.resources().saturating_sub(gold)
            * u32::from(self.prices.game.numbers.hire_workers);
        if workers > u32::from(means.goods[Good::Worker] - want.cost[Good::Worker]) {
            return None;
        }
        let sites = means.sites + usize::from(want.cost[Good::Location]);
        let lost: f32 = self.sites.get(means.sites..sites)?.iter().sum();
        if lost.is_infinite() {
            return None;
        }
        let left = means.goods.after(want.cost).less(Goods::of(workers as u8, Good::Worker));
        means.hand.take(want.card);
        means.goods = left + want.back;
        means.sites = sites;
        Some(want.value - lost)
    }

    /// Spends `means` on the wants in turn. Returns their value, and the goods left over.
    #[inline]
    pub(super) fn spend(&self, mut means: Means) -> (f32, Goods) {
        let mut total = 0.0;
        for want in self.wants.iter().take_while(|want| want.priority > 0.0) {
            for _ in u8::from(means.made == Some(want.mv))..want.times {
                let mut next = means;
                let is_held = want.card.is_empty() || means.hand.has(want.card);
                match is_held.then(|| self.meet(want, &mut next)).flatten() {
                    Some(value) if value > 0.0 || next.sites == means.sites => {
                        total += value;
                        means = next;
                    }
                    _ => break,
                }
            }
        }
        (total, means.goods)
    }

    /// The points that `means` can be turned into.
    #[inline]
    pub(super) fn outlook(&self, means: Means) -> f32 {
        let (total, left) = self.spend(means);
        let sent = left[Good::Worker] - left[Good::Worker] % self.prices.game.numbers.hire_workers;
        let better = (self.errand - self.spare[Good::Worker as usize]).max(0.0);
        total + left.worth(&self.spare) + f32::from(sent) * better
    }

    /// The outlook after paying and getting some goods.
    #[inline]
    pub(super) fn exchange(&self, pay: Goods, get: Goods) -> f32 {
        self.outlook(Means { goods: self.means.goods.after(pay) + get, ..self.means })
    }

    /// The outlook after a benefit, with its points.
    #[inline]
    pub(super) fn with(&self, benefit: Benefit) -> f32 {
        let mut means = self.means;
        means.hand.take(benefit.card);
        means.goods = means.goods.after(benefit.pay) + benefit.get;
        self.outlook(means) + benefit.points
    }
}

fn spare_prices(prices: &Appraisal<'_>, me: &Player) -> PriceList {
    let storage = prices.game.storage(me);
    let mut spare = prices.level.goods;
    for good in Good::HELD {
        let share = if good == Good::Raze { SPARE_RAZE } else { SPARE };
        let stored = if storage[good] > 0 { prices.level.stored[good as usize] } else { 0.0 };
        spare[good as usize] = (spare[good as usize] * share).max(SPARE_STORED * stored);
    }
    let banked = SPARE_BANKED * prices.next_banked(me, Banked::Resources);
    for good in Good::RESOURCES {
        spare[good as usize] = spare[good as usize].max(banked);
    }
    // A card is worth less the more are waiting in the hand.
    let draw = prices.price(Good::Card) * if prices.left > 0 { 1.0 } else { LAST_DRAW }
        / (1.0 + CROWDING * me.hand.len() as f32);
    for good in [Good::Card, Good::CommonCard, Good::FactionCard, Good::Pick] {
        spare[good as usize] = draw;
    }
    spare
}

fn sites(prices: &Appraisal<'_>, me: &Player) -> [f32; SITES] {
    let mut sites = [f32::INFINITY; SITES];
    if me.hand.has(Pile::FACTION) {
        let free = std::iter::repeat_n(0.0, me.foundations.len() as usize);
        let built =
            prices.game.cards.copies(me.faction, me.empire).map(|card| prices.loss(me, card));
        for mut loss in free.chain(built) {
            for site in &mut sites {
                (*site, loss) = (site.min(loss), site.max(loss));
            }
        }
    }
    sites
}
