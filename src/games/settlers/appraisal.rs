//! What goods and cards are worth in points. These are a player's opinions, not rules.

use super::Settlers;
use super::card::{Card, Effect, Gain, Scaled};
use super::catalogue::Catalogue;
use super::goods::{Good, Goods};
use super::numbers::Numbers;
use super::state::{Player, State};

/// A resource in the last round, in points.
const LAST_RESOURCE: f32 = 0.75;
/// The share of rounds in which an action location's cost is at hand.
const UPTIME: f32 = 0.6;
/// Buildings of one colour that a player expects in a round.
const BUILDS_PER_COLOUR: f32 = 0.5;
/// Goods that a storing feature expects to save in a round.
const SAVED: f32 = 0.3;
/// The share of a card's profit that counts while it is still in hand.
const IN_HAND: f32 = 0.3;

/// The opinions that a bot may vary.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Weights {
    /// The points that a resource gains for each round still to come.
    pub(crate) growth: f32,
    /// A card, in resources.
    pub(crate) card: f32,
    /// A worker, in resources.
    pub(crate) worker: f32,
    /// A point lost by the only rival.
    pub(crate) spite: f32,
}

impl Default for Weights {
    fn default() -> Self {
        Self { growth: 0.3, card: 2.0, worker: 0.8, spite: 0.8 }
    }
}

/// What a location yields: `fixed`, and `each` for every good of its scaled gain.
#[derive(Debug, Clone, Copy, Default)]
struct Yield {
    fixed: f32,
    each: f32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Worth {
    scaled: Option<Scaled>,
    /// In this round, and in all later ones together.
    now: Yield,
    later: Yield,
    /// In hand, before this round's actions.
    profit: f32,
    /// In hand, if it is held over to the next round.
    held: f32,
}

/// Prices with a given number of rounds still to come.
#[derive(Debug, Clone)]
pub(super) struct Level {
    pub(super) goods: [f32; 16],
    /// In the next round.
    pub(super) stored: [f32; 16],
    /// One in every later round.
    pub(super) income: [f32; 16],
    cards: Vec<Worth>,
}

#[derive(Debug, Clone)]
pub(super) struct Prices {
    weights: Weights,
    /// By rounds still to come.
    levels: Vec<Level>,
}

fn price_list(weights: Weights, left: u8) -> [f32; 16] {
    let resource = LAST_RESOURCE + weights.growth * f32::from(left);
    Good::ALL.map(|good| match good {
        Good::Point => 1.0,
        Good::Wood | Good::Stone => resource,
        Good::Food => resource * 0.9,
        Good::Gold | Good::Loot => resource * 1.15,
        Good::Raze => resource,
        Good::Worker | Good::Samurai => resource * weights.worker,
        Good::Card | Good::CommonCard | Good::FactionCard => resource * weights.card,
        Good::Pick => resource * weights.card * 1.2,
        Good::Repeat => resource * 1.6,
        Good::Defence | Good::Location => 0.0,
    })
}

/// A location's yield in one round, and the part of it that depends on the empire.
fn yield_of(card: &Card, prices: &[f32; 16], left: u8) -> (Yield, Option<Scaled>) {
    let rate = |gain: &Gain, cost: Goods, times: f32| {
        let each = gain.scaled.map_or(0.0, |scaled| prices[scaled.good as usize]);
        let fixed = gain.fixed.worth(prices) - cost.worth(prices);
        (Yield { fixed: fixed * times, each: each * times }, gain.scaled)
    };
    match &card.effect {
        Effect::None => (Yield::default(), None),
        Effect::Produce(gain) => rate(gain, Goods::NONE, 1.0),
        Effect::Either(gains) => {
            let [one, other] = gains.map(|gain| rate(&gain, Goods::NONE, 1.0));
            if one.0.fixed + one.0.each >= other.0.fixed + other.0.each { one } else { other }
        }
        Effect::Action { cost, gain, twice } => {
            rate(gain, *cost, if *twice { UPTIME + UPTIME * UPTIME } else { UPTIME })
        }
        Effect::Trigger { gain, .. } => rate(gain, Goods::NONE, BUILDS_PER_COLOUR),
        Effect::Store(good) => {
            let saved = Gain { fixed: Goods::of(u8::from(left > 0), *good), scaled: None };
            rate(&saved, Goods::NONE, SAVED)
        }
    }
}

impl Prices {
    pub(super) fn new(numbers: &Numbers, cards: &Catalogue, weights: Weights) -> Self {
        let mut levels: Vec<Level> = Vec::new();
        for left in 0..numbers.rounds {
            let (goods, next) = (price_list(weights, left), levels.last());
            let stored = next.map_or([0.0; 16], |next| next.goods);
            let income = std::array::from_fn(|i| stored[i] + next.map_or(0.0, |n| n.income[i]));
            let worth = |card: &Card| {
                let (now, scaled) = yield_of(card, &goods, left);
                let next = next.map(|next| next.cards[usize::from(card.kind)]).unwrap_or_default();
                let floor = |y: Yield| if scaled.is_some() { y.fixed } else { y.fixed.max(0.0) };
                let later = Yield {
                    fixed: floor(next.now) + next.later.fixed,
                    each: next.now.each + next.later.each,
                };
                // A count is taken to be two, and a location given up to be a cheap one.
                let bonus = card.bonus.scaled.map_or(0.0, |s| 2.0 * goods[s.good as usize]);
                let built = f32::from(numbers.location_points[card.deck() as usize])
                    + (now.fixed + later.fixed + 2.0 * (now.each + later.each)).max(0.0)
                    + card.bonus.fixed.worth(&goods)
                    + bonus
                    - card.cost.worth(&goods)
                    - f32::from(card.cost[Good::Location]) * 1.5;
                let cashed = match card.faction {
                    Some(_) => card.deal.worth(&income),
                    None => card.raze.worth(&goods) - goods[Good::Raze as usize],
                };
                let profit = built.max(0.5 * cashed).max(0.0);
                let held = IN_HAND * (next.profit + stored[Good::Card as usize]);
                Worth { scaled, now, later, profit, held }
            };
            let cards = cards.all.iter().map(worth).collect();
            levels.push(Level { goods, stored, income, cards });
        }
        Self { weights, levels }
    }
}

/// Prices for one round of one game.
#[derive(Clone, Copy)]
pub(super) struct Appraiser<'a> {
    pub(super) game: &'a Settlers,
    pub(super) level: &'a Level,
    /// The worth of a point that one rival loses.
    pub(super) spite: f32,
    /// Rounds after this one.
    pub(super) left: u8,
}

impl<'a> Appraiser<'a> {
    #[inline]
    pub(super) fn new(game: &'a Settlers, prices: &'a Prices, state: &State) -> Self {
        let left = game.numbers.rounds.saturating_sub(state.round);
        let spite = prices.weights.spite / (game.seats - 1) as f32;
        Self { game, level: &prices.levels[usize::from(left)], spite, left }
    }

    #[inline]
    pub(super) fn price(&self, good: Good) -> f32 {
        self.level.goods[good as usize]
    }

    #[inline]
    pub(super) fn worth(&self, goods: Goods) -> f32 {
        goods.worth(&self.level.goods)
    }

    #[inline]
    fn card(&self, card: &Card) -> &Worth {
        &self.level.cards[usize::from(card.kind)]
    }

    #[inline]
    fn expected(&self, player: &Player, scaled: Option<Scaled>, of: Yield) -> f32 {
        let count = scaled
            .map_or(0, |s| self.game.amount(player, &Gain { fixed: Goods::NONE, scaled })[s.good]);
        (of.fixed + of.each * f32::from(count)).max(0.0)
    }

    /// What a location yields in the whole of this round.
    #[inline]
    pub(super) fn now(&self, player: &Player, card: &Card) -> f32 {
        self.expected(player, self.card(card).scaled, self.card(card).now)
    }

    /// A location's points at the end, and what it yields after this round.
    #[inline]
    pub(super) fn lasting(&self, player: &Player, card: &Card) -> f32 {
        f32::from(self.game.numbers.location_points[card.deck() as usize])
            + self.expected(player, self.card(card).scaled, self.card(card).later)
    }

    /// What `player` loses with one copy of a location.
    #[inline]
    pub(super) fn loss(&self, player: &Player, card: &Card) -> f32 {
        let is_idle = match card.effect {
            Effect::Action { .. } => player.used[0].has(card.lane),
            Effect::Trigger { .. } => false,
            _ => true,
        };
        self.lasting(player, card) + if is_idle { 0.0 } else { 0.5 * self.now(player, card) }
    }

    /// What `card` adds once it is paid for: its lasting worth, and the goods that come at once.
    #[inline]
    pub(super) fn built(&self, player: &Player, card: &Card) -> (f32, Goods) {
        let mut owner = *player;
        owner.empire.put(card.lane);
        let (lasting, goods) = (self.lasting(&owner, card), self.game.building_gain(&owner, card));
        match &card.effect {
            Effect::Produce(gain) => (lasting, goods + self.game.amount(&owner, gain)),
            Effect::Either(_) => (lasting + self.now(&owner, card), goods),
            _ => (lasting + 0.5 * self.now(&owner, card), goods),
        }
    }

    /// A card that is in hand when this round's actions begin.
    #[inline]
    pub(super) fn profit(&self, card: &Card) -> f32 {
        self.card(card).profit
    }

    /// A card that stays in hand until the next round.
    #[inline]
    pub(super) fn held(&self, card: &Card) -> f32 {
        self.card(card).held
    }

    /// What a raid on `card` costs its owner, who may be left a foundation and some goods.
    #[inline]
    pub(super) fn harm(&self, owner: &Player, card: &Card) -> f32 {
        let amends = self.worth(self.game.numbers.owner_gets[card.deck() as usize]);
        self.loss(owner, card)
            - 0.5 * amends
            - if card.faction.is_none() { FOUNDATION } else { 0.0 }
    }
}

/// A foundation saves giving up a location.
pub(super) const FOUNDATION: f32 = 1.0;
