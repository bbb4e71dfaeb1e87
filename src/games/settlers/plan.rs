//! What the seat to move can still make of its goods this round.

use arrayvec::ArrayVec;

use super::appraisal::Appraiser;
use super::card::{Card, Deck, Effect};
use super::choice::Choice;
use super::goods::{Good, Goods};
use super::pile::Pile;
use super::state::{Player, State};
use crate::game::Move;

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
/// The share of its price that a card fetches when it is drawn in the last round.
const LAST_DRAW: f32 = 0.7;
/// How fast new cards lose worth with each one that is waiting in the hand.
const CROWDING: f32 = 0.05;
/// What a common location adds as a site for a faction card.
const SITE: f32 = 0.8;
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
    pub(super) prices: Appraiser<'a>,
    pub(super) wants: ArrayVec<Want, WANTS>,
    /// What the cheapest locations cost to give up, in order.
    sites: [f32; SITES],
    /// What each good fetches when the plan has no use for it.
    pub(super) spare: [f32; 16],
    /// What a worker fetches in cards.
    errand: f32,
    pub(super) means: Means,
}

impl<'a> Plan<'a> {
    pub(super) fn new(prices: Appraiser<'a>, state: &State) -> Self {
        let (game, me) = (prices.game, state.mover());
        let storage = game.storage(me);
        let mut spare = prices.level.goods;
        for good in Good::HELD {
            let share = if good == Good::Raze { SPARE_RAZE } else { SPARE };
            let stored = if storage[good] > 0 { prices.level.stored[good as usize] } else { 0.0 };
            spare[good as usize] = (spare[good as usize] * share).max(SPARE_STORED * stored);
        }
        // A card is worth less the more are waiting in the hand.
        let draw = prices.price(Good::Card) * if prices.left > 0 { 1.0 } else { LAST_DRAW }
            / (1.0 + CROWDING * me.hand.len() as f32);
        for good in [Good::Card, Good::CommonCard, Good::FactionCard, Good::Pick] {
            spare[good as usize] = draw;
        }
        let goods = me.goods.only(&Good::SPENT);
        let mut plan = Self {
            prices,
            wants: ArrayVec::new(),
            sites: sites(&prices, me),
            spare,
            errand: draw / f32::from(game.numbers.hire_workers),
            means: Means { goods, hand: me.hand, sites: 0, made: None },
        };
        for card in game.cards.kinds(me.faction, me.hand) {
            let (lasting, goods) = prices.built(me, card);
            let site = if card.deck() == Deck::Common { SITE } else { 0.0 };
            let value = lasting + site - PATIENCE * prices.held(card);
            plan.want(Choice::Build(card.kind), card.cost, goods, value, card, me.hand);
            if card.deck() == Deck::Faction && !card.deal.is_empty() {
                let value = card.deal.worth(&prices.level.income) - PATIENCE * prices.held(card);
                plan.want(
                    Choice::Cash(card.kind),
                    game.numbers.deal_cost,
                    card.deal,
                    value,
                    card,
                    me.hand,
                );
            }
        }
        let ready = game.ready(me);
        for card in game.cards.kinds(me.faction, ready) {
            if let Effect::Action { cost, gain, .. } = &card.effect {
                let mut goods = game.amount(me, gain);
                if goods[Good::Loot] > 0 && game.rivals(state).all(|r| r.1.goods.resources() == 0) {
                    goods[Good::Loot] = 0;
                }
                plan.want(Choice::Use(card.action), *cost, goods, 0.0, card, ready);
            }
        }
        plan.wants.sort_unstable_by(|a, b| b.priority.total_cmp(&a.priority));
        plan
    }

    /// Adds a want that can be met once for each copy of `card` in `pile`.
    #[inline]
    fn want(
        &mut self,
        choice: Choice,
        cost: Goods,
        gain: Goods,
        value: f32,
        card: &Card,
        pile: Pile,
    ) {
        let back = gain.only(&Good::SPENT);
        let value = value + gain.less(back).worth(&self.spare);
        let site = f32::from(cost[Good::Location]) * self.sites[0].min(1e3);
        let (paid, returned) = (self.prices.worth(cost), self.prices.worth(back));
        let priority = if value - site + 0.25 * returned <= cost.worth(&self.spare) {
            0.0
        } else if returned >= paid {
            // What pays for itself comes first, as it can pay for the rest.
            100.0 + value + returned - paid
        } else {
            (value - site + returned) / (paid + 0.5)
        };
        let is_use = matches!(choice, Choice::Use(_));
        let is_twice = is_use && matches!(card.effect, Effect::Action { twice: true, .. });
        let times = (pile & card.lane).len() as u8 + u8::from(is_twice);
        let card = if is_use { Pile::EMPTY } else { card.lane };
        // In a hand too large for the list, the last cards go unplanned.
        let _ = self.wants.try_push(Want {
            mv: choice.into(),
            cost,
            back,
            card,
            value,
            priority,
            times,
        });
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
        (means.goods, means.sites) = (left + want.back, sites);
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
                        (total, means) = (total + value, next);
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
}

fn sites(prices: &Appraiser<'_>, me: &Player) -> [f32; SITES] {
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
