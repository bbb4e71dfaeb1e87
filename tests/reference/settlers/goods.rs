//! Whatever can be paid or gained.

use std::fmt::{self, Display};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Good {
    Wood,
    Stone,
    Food,
    Gold,
    Worker,
    Raze,
    Defence,
    Point,
    /// From either of the player's decks.
    Card,
    CommonCard,
    FactionCard,
    FactionPick,
    Repeat,
    Loot,
    Samurai,
    Location,
    /// In a cost: any one of wood, stone, food and gold.
    Resource,
}

impl Good {
    pub const RESOURCES: [Self; 3] = [Self::Wood, Self::Stone, Self::Food];

    /// What can be given where a cost asks for any resource.
    pub const TENDER: [Self; 4] = [Self::Wood, Self::Stone, Self::Food, Self::Gold];

    /// The goods that lie in a player's supply.
    pub const PLAIN: [Self; 7] =
        [Self::Wood, Self::Stone, Self::Food, Self::Gold, Self::Worker, Self::Raze, Self::Defence];

    /// In the order of the variants.
    const NAMES: [(Self, &str); 17] = [
        (Self::Wood, "wood"),
        (Self::Stone, "stone"),
        (Self::Food, "food"),
        (Self::Gold, "gold"),
        (Self::Worker, "worker"),
        (Self::Raze, "raze"),
        (Self::Defence, "defence"),
        (Self::Point, "point"),
        (Self::Card, "card"),
        (Self::CommonCard, "common card"),
        (Self::FactionCard, "faction card"),
        (Self::FactionPick, "faction pick"),
        (Self::Repeat, "repeat"),
        (Self::Loot, "loot"),
        (Self::Samurai, "samurai"),
        (Self::Location, "location"),
        (Self::Resource, "resource"),
    ];

    /// The good with this name, singular or plural.
    pub fn named(name: &str) -> Self {
        let singular = name.strip_suffix('s').unwrap_or(name);
        let found = Self::NAMES.iter().find(|(_, other)| *other == singular);
        found.unwrap_or_else(|| panic!("there is no good `{name}`")).0
    }
}

impl Display for Good {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].1)
    }
}

/// A count of each good.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Goods([usize; Good::NAMES.len()]);

impl Goods {
    const MOST: usize = 255;

    pub fn count(&self, good: Good) -> usize {
        self.0[good as usize]
    }

    /// The goods of which there is at least one.
    pub fn sorts(&self) -> impl Iterator<Item = Good> {
        Good::NAMES.into_iter().map(|(good, _)| good).filter(|&good| self.count(good) > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.sorts().next().is_none()
    }

    pub fn add(&mut self, count: usize, good: Good) {
        self.0[good as usize] = (self.count(good) + count).min(Self::MOST);
    }

    pub fn remove(&mut self, count: usize, good: Good) {
        self.0[good as usize] = self.count(good).checked_sub(count).expect("there are enough");
    }

    pub fn clear(&mut self, good: Good) {
        self.0[good as usize] = 0;
    }

    /// Whether the plain goods of `cost` can be paid, with gold for any missing resource.
    pub fn can_pay(&self, cost: &Self) -> bool {
        let covers = |good| self.count(good) >= cost.count(good);
        self.count(Good::Gold) >= self.gold_for(cost)
            && [Good::Worker, Good::Raze, Good::Defence].into_iter().all(covers)
    }

    pub fn pay(&mut self, cost: &Self) {
        let gold = self.gold_for(cost);
        for good in Good::PLAIN {
            let count = match good {
                Good::Wood | Good::Stone | Good::Food => cost.count(good).min(self.count(good)),
                Good::Gold => gold,
                _ => cost.count(good),
            };
            self.remove(count, good);
        }
    }

    fn gold_for(&self, cost: &Self) -> usize {
        let missing = |&good| cost.count(good).saturating_sub(self.count(good));
        cost.count(Good::Gold) + Good::RESOURCES.iter().map(missing).sum::<usize>()
    }
}
