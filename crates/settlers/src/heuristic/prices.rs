//! What goods and cards are worth in points, in each round. These are opinions, not rules.

use super::appraisal::best_by;
use crate::rules::{
    BankKind, Card, Cards, Deed, Effect, Gain, Good, Numbers, Offer, PriceList, Scaled, Verb, When,
    Zone,
};

/// A resource in the last round, in points.
const LAST_RESOURCE: f32 = 0.75;
/// Other goods, in resources.
const FOOD: f32 = 0.9;
const GOLD: f32 = 1.15;
const REPEAT: f32 = 1.6;
/// The better of two cards, in cards.
const PICK: f32 = 1.2;
/// The share of rounds in which an action location's cost is at hand.
const UPTIME: f32 = 0.6;
/// Goods that a storing feature expects to save in a round, of each sort.
const SAVED: f32 = 0.3;
/// The share of a card's profit that counts while it is still in hand.
const IN_HAND: f32 = 0.3;
/// The share of its worth as a deal or in raze goods that counts as a card's profit.
const CASHED: f32 = 0.5;
/// What a count of a colour is taken to be, before the empire is known.
const USUAL_COUNT: f32 = 2.0;
/// The points lost with a cheap location that is given up.
const CHEAP_LOCATION: f32 = 1.5;
/// A foundation saves giving up a location.
pub(super) const FOUNDATION: f32 = 1.0;
/// The worst card of a hand, in resources.
pub(super) const SPARE_CARD: f32 = 0.6;
/// The goods in a raze field.
const RAZE_GOODS: f32 = 2.0;
/// What a rival's loss counts for, before the table is known.
const USUAL_SPITE: f32 = 0.6;
/// The profit of one use of a good action location, in points.
const GOOD_USE: f32 = 1.5;
/// Goods or cards that are left over in a round, and in the last one.
const LEFTOVERS: f32 = 1.0;
const LAST_LEFTOVERS: f32 = 3.0;

innsight_engine::parameters! {
    /// The opinions that the `economy` bot may vary.
    pub(crate) struct Weights {
        /// points that a resource gains for each round to come
        growth: f32 = 0.3, in 0.0..=10.0, tune 0.0..=1.0;
        /// the worth of a card, in resources
        card: f32 = 2.0, in 0.0..=10.0, tune 0.0..=4.0;
        /// the worth of a worker, in resources
        worker: f32 = 0.8, in 0.0..=10.0, tune 0.1..=1.5;
        /// the worth of a point that a rival loses, with one rival
        spite: f32 = 0.8, in 0.0..=10.0, tune 0.0..=2.0;
    }
}

/// The points that a location yields: `fixed`, and `each` for every good of its `scaled` gain.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Yield {
    pub(super) fixed: f32,
    pub(super) each: f32,
    pub(super) scaled: Option<Scaled>,
}

impl Yield {
    fn fixed(fixed: f32) -> Self {
        Self { fixed, ..Self::default() }
    }

    /// A `gain` that is had so many `times`, for `cost` points each time.
    fn of(gain: &Gain, cost: f32, times: f32, prices: &PriceList) -> Self {
        let each = gain.scaled.map_or(0.0, |scaled| prices[scaled.good as usize]);
        let fixed = gain.fixed.worth(prices) - cost;
        Self { fixed: fixed * times, each: each * times, scaled: gain.scaled }
    }

    /// The best of `offers`, taken so many `times`.
    fn of_best(offers: &[Offer], times: f32, prices: &PriceList) -> Self {
        let all = offers.iter().map(|o| Self::of(&o.gain, o.price.worth(prices), times, prices));
        best_by(all.rev(), |one| one.fixed + one.each).unwrap_or_default()
    }
}

/// What one card is worth in one round.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CardWorth {
    /// As a location, in this round.
    pub(super) now: Yield,
    /// As a location, in all later rounds together.
    pub(super) later: Yield,
    /// In hand, before this round's actions.
    pub(super) profit: f32,
    /// In hand, if it is held over to the next round.
    pub(super) held: f32,
}

/// Prices with a given number of rounds still to come.
#[derive(Debug, Clone, Default)]
pub(super) struct RoundPrices {
    pub(super) goods: PriceList,
    /// In the next round.
    pub(super) stored: PriceList,
    /// One in every later round.
    pub(super) income: PriceList,
    /// In card order.
    pub(super) cards: Vec<CardWorth>,
}

#[derive(Debug, Clone)]
pub(crate) struct Prices {
    pub(super) weights: Weights,
    /// By rounds still to come.
    pub(super) rounds: Vec<RoundPrices>,
}

fn price_list(weights: Weights, left: u8) -> PriceList {
    let resource = LAST_RESOURCE + weights.growth * f32::from(left);
    Good::ALL.map(|good| match good {
        Good::Point => 1.0,
        Good::Wood | Good::Stone | Good::Raze => resource,
        Good::Food => resource * FOOD,
        Good::Gold | Good::Loot => resource * GOLD,
        Good::Worker | Good::Samurai => resource * weights.worker,
        Good::Card | Good::CommonCard | Good::FactionCard => resource * weights.card,
        Good::Pick => resource * weights.card * PICK,
        Good::Repeat => resource * REPEAT,
        Good::Defence | Good::Location => 0.0,
    })
}

/// How often a player expects an event in a round.
fn frequency(when: When) -> f32 {
    match when {
        When::ColourBuilt(_) | When::Deal => 0.5,
        When::DeckBuilt(_) | When::Raze => 1.25,
        When::Points(_) => 1.5,
        When::RivalHires { limit } => f32::from(limit.unwrap_or(u8::MAX)).min(2.0),
    }
}

/// What a deed brings when it has a usual target.
fn usual_deed(deed: &Deed, prices: &PriceList, left: u8) -> f32 {
    let resource = prices[Good::Wood as usize];
    let income = resource * f32::from(left);
    let is_own = deed.rival.is_none();
    // What the card is worth to its holder.
    let card = match deed.zone(is_own) {
        Some(Zone::Hand) | None => SPARE_CARD * resource,
        Some(Zone::Deals) => income,
        Some(Zone::Empire) if is_own => CHEAP_LOCATION,
        Some(Zone::Empire) => CHEAP_LOCATION + income,
    };
    let removed = if is_own { -card } else { USUAL_SPITE * card };
    let premium = deed.sells_at.map_or(0.0, |price| (f32::from(price) - resource).max(0.0));
    let collected = if deed.collects { resource } else { 0.0 };
    collected
        + match deed.verb {
            Verb::Discard => removed,
            Verb::Raze => removed + RAZE_GOODS * (resource + premium),
            // Razing for the usual tokens needs no location, so only the sale is new.
            Verb::Raid => RAZE_GOODS * premium,
            Verb::Flatten => removed + FOUNDATION,
            Verb::Build => CHEAP_LOCATION,
            Verb::Collect | Verb::Copy => resource * GOLD,
            Verb::Steal => removed + income,
            Verb::Share => resource + income,
            Verb::Refresh | Verb::Borrow => GOOD_USE,
            Verb::Block => USUAL_SPITE * GOOD_USE,
            Verb::Sift => prices[Good::Pick as usize],
        }
}

/// A location's yield in one round.
fn yield_of(card: &Card, prices: &PriceList, left: u8) -> Yield {
    let leftovers = if left == 0 { LAST_LEFTOVERS } else { LEFTOVERS };
    match &card.effect {
        Effect::None => Yield::fixed(0.0),
        Effect::Produce(gain) => Yield::of(gain, 0.0, 1.0, prices),
        Effect::Either(offers) => Yield::of_best(offers, 1.0, prices),
        Effect::Trigger(trigger) => {
            Yield::of_best(&trigger.offers, frequency(trigger.when), prices)
        }
        Effect::Action(activation) => {
            let mut cost = activation.cost.worth(prices);
            cost += f32::from(activation.resources) * prices[Good::Food as usize];
            activation.deeds.iter().for_each(|deed| cost -= usual_deed(deed, prices, left));
            let uses = if activation.twice { UPTIME + UPTIME * UPTIME } else { UPTIME };
            Yield::of(&activation.gain, cost, uses, prices)
        }
        Effect::Store(_) if left == 0 => Yield::fixed(0.0),
        Effect::Store(goods) => Yield::fixed(goods.worth(prices) * SAVED),
        Effect::SellDeals(price) => {
            Yield::fixed(leftovers * (f32::from(*price) - prices[Good::Worker as usize]).max(0.0))
        }
        Effect::Bank(bank) => {
            let each = f32::from(bank.points)
                + f32::from(bank.score(u8::MAX)) / f32::from(bank.capacity().max(1));
            // Cards keep, so they are left over only at the end.
            let is_idle = bank.takes == BankKind::Cards && left > 0;
            Yield::fixed(if is_idle { 0.0 } else { leftovers * each })
        }
    }
}

impl RoundPrices {
    /// What `card` is worth with `left` rounds to come, from its worth in the `next` round.
    fn appraise(&self, numbers: &Numbers, card: &Card, left: u8, next: CardWorth) -> CardWorth {
        let goods = &self.goods;
        let now = yield_of(card, goods, left);
        // A location that would lose is left unused, unless a large empire may make up for it.
        let next_fixed =
            if now.scaled.is_some() { next.now.fixed } else { next.now.fixed.max(0.0) };
        let later = Yield {
            fixed: next_fixed + next.later.fixed,
            each: next.now.each + next.later.each,
            ..now
        };
        let built = f32::from(numbers.location_points[card.deck() as usize])
            + (now.fixed + later.fixed + USUAL_COUNT * (now.each + later.each)).max(0.0)
            + card.bonus.fixed.worth(goods)
            + card.bonus.scaled.map_or(0.0, |scaled| USUAL_COUNT * goods[scaled.good as usize])
            - card.cost.worth(goods)
            - f32::from(card.cost[Good::Location]) * CHEAP_LOCATION;
        let cashed = match card.faction {
            Some(_) => card.deal.worth(&self.income),
            None => card.raze.worth(goods) - goods[Good::Raze as usize],
        };
        let profit = built.max(CASHED * cashed).max(0.0);
        let held = IN_HAND * (next.profit + self.stored[Good::Card as usize]);
        CardWorth { now, later, profit, held }
    }
}

impl Prices {
    /// Works out every round's prices by backward induction, from the last round.
    pub(crate) fn new(numbers: &Numbers, cards: &Cards, weights: Weights) -> Self {
        let after_the_game = RoundPrices::default();
        let mut rounds = Vec::new();
        for left in 0..numbers.rounds {
            let next = rounds.last().unwrap_or(&after_the_game);
            let goods = price_list(weights, left);
            let income = std::array::from_fn(|good| next.goods[good] + next.income[good]);
            let mut round = RoundPrices { goods, stored: next.goods, income, cards: Vec::new() };
            for card in &cards.all {
                let later = next.cards.get(card.kind.index()).copied().unwrap_or_default();
                round.cards.push(round.appraise(numbers, card, left, later));
            }
            rounds.push(round);
        }
        Self { weights, rounds }
    }
}
