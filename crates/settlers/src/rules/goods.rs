//! Everything that can be paid or gained, and bundles of it.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Index, IndexMut};

use innsight_core::text::{and_list, counted};
use itertools::Itertools;
use strum::{AsRefStr, Display};
use wide::u8x16;

/// A good. Those after `Point` are never kept: each is a draw or a choice that its player is owed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, AsRefStr, Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Good {
    Wood,
    Stone,
    Food,
    Gold,
    Worker,
    Raze,
    Defence,
    Point,
    /// A card from either deck.
    Card,
    #[strum(to_string = "common card")]
    CommonCard,
    #[strum(to_string = "faction card")]
    FactionCard,
    /// Two faction cards, of which one is kept.
    #[strum(to_string = "faction pick")]
    Pick,
    /// Another production location produces again.
    Repeat,
    /// A resource from a rival.
    Loot,
    Samurai,
    /// Only in a building cost: a location or foundation to give up.
    Location,
}

use Good::*;

impl Good {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 16] = [
        Wood, Stone, Food, Gold, Worker, Raze, Defence, Point,
        Card, CommonCard, FactionCard, Pick, Repeat, Loot, Samurai, Location,
    ];
    /// What can be received.
    pub(crate) const GAINED: &[Self] = Self::ALL.split_at(Location as usize).0;
    pub(crate) const RESOURCES: [Self; 3] = [Wood, Stone, Food];
    /// What pays for a resource of any sort.
    pub(crate) const RESOURCES_OR_GOLD: [Self; 4] = [Wood, Stone, Food, Gold];
    /// What lies in a player's supply.
    pub(crate) const HELD: [Self; 7] = [Wood, Stone, Food, Gold, Worker, Raze, Defence];
    /// What a cost may ask for.
    pub(crate) const SPENT: [Self; 6] = [Wood, Stone, Food, Gold, Worker, Raze];
    /// What waits for a decision.
    pub(crate) const OWED: [Self; 5] = [Card, Pick, Repeat, Loot, Samurai];

    /// The name as part of a key or column.
    #[inline]
    pub(crate) fn key(&self) -> &str {
        match self {
            CommonCard => "common_card",
            FactionCard => "faction_card",
            Pick => "faction_pick",
            _ => self.as_ref(),
        }
    }

    pub(crate) fn plural(self) -> String {
        let countable = matches!(
            self,
            Worker | Point | Card | CommonCard | FactionCard | Pick | Repeat | Location
        );
        format!("{self}{}", if countable { "s" } else { "" })
    }
}

/// A price for each good.
pub(crate) type PriceList = [f32; Good::ALL.len()];

/// A count of each good, as one SIMD vector of bytes. Counts saturate at 255.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[repr(align(16))]
pub(crate) struct Goods([u8; 16]);

impl Goods {
    pub(crate) const NONE: Self = Self([0; 16]);

    #[inline]
    pub(crate) fn of(count: u8, good: Good) -> Self {
        // Writing one byte and then reading all sixteen would stall the processor.
        static LANES: [[u8; 16]; 16] = {
            let mut lanes = [[0; 16]; 16];
            let mut i = 0;
            while i < 16 {
                lanes[i][i] = u8::MAX;
                i += 1;
            }
            lanes
        };
        Self((u8x16::splat(count) & u8x16::new(LANES[good as usize])).to_array())
    }

    #[inline]
    fn lanes(self) -> u8x16 {
        u8x16::new(self.0)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether some count has reached 255.
    #[inline]
    pub(crate) fn is_full(self) -> bool {
        self.0.contains(&u8::MAX)
    }

    /// The goods present, with their counts.
    pub(crate) fn iter(self) -> impl Iterator<Item = (Good, u8)> {
        Good::ALL.into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }

    /// The goods present, each once.
    pub(crate) fn sorts(self) -> impl Iterator<Item = Good> {
        self.iter().map(|(good, _)| good)
    }

    /// The same counts of `goods`, and nothing else.
    #[inline]
    pub(crate) fn only(self, goods: &[Good]) -> Self {
        let all = goods.iter().map(|&good| Self::of(u8::MAX, good)).sum::<Self>();
        Self((self.lanes() & all.lanes()).to_array())
    }

    /// What remains once as much as possible of `other` is taken away.
    #[inline]
    pub(crate) fn less(self, other: Self) -> Self {
        Self(self.lanes().saturating_sub(other.lanes()).to_array())
    }

    /// Whether all of `other` is here, with no substitutes.
    #[inline]
    pub(crate) fn covers(self, other: Self) -> bool {
        other.less(self).is_empty()
    }

    /// The number of goods of every sort.
    pub(crate) fn count(self) -> u32 {
        self.0.into_iter().map(u32::from).sum()
    }

    /// Wood, stone and food together.
    #[inline]
    pub(crate) fn resources(self) -> u32 {
        u32::from(self[Wood]) + u32::from(self[Stone]) + u32::from(self[Food])
    }

    /// Whether `cost` can be paid, with gold for missing resources. Locations are not counted.
    #[inline]
    pub(crate) fn affords(self, cost: Self) -> bool {
        let missing = cost.less(self);
        (missing.resources() + u32::from(cost[Gold]) <= u32::from(self[Gold]))
            & (missing[Worker] | missing[Raze] == 0)
    }

    /// What remains after paying `cost`, with gold for missing resources.
    #[inline]
    pub(crate) fn after(self, cost: Self) -> Self {
        self.less(cost).less(Self::of(cost.less(self).resources() as u8, Gold))
    }

    /// The total at a price for each good.
    #[inline]
    pub(crate) fn worth(self, prices: &PriceList) -> f32 {
        // Four running sums, so that the products can be taken four at a time.
        let mut sums = [0.0; 4];
        for (i, (&count, price)) in self.0.iter().zip(prices).enumerate() {
            sums[i % 4] += f32::from(count) * price;
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}

impl Good {
    /// So many of it, for people.
    pub(crate) fn in_words(self, count: u8) -> String {
        match self {
            Raze | Defence => counted(count, &format!("{self} token")),
            Pick => format!("{} (draw two, keep one)", counted(count, "faction card")),
            Repeat => format!("the goods of {count} of your production locations"),
            Loot => format!("{} from a rival", counted(count, "resource")),
            _ if count == 1 => format!("1 {self}"),
            _ => format!("{count} {}", self.plural()),
        }
    }
}

impl Goods {
    /// "2 wood and 1 raze token". `Display` gives the card language instead.
    pub(crate) fn in_words(self) -> String {
        match self.is_empty() {
            true => "nothing".into(),
            false => and_list(self.iter().map(|(good, count)| good.in_words(count))),
        }
    }
}

impl Add for Goods {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.lanes().saturating_add(other.lanes()).to_array())
    }
}

impl AddAssign for Goods {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Goods {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(bundles: I) -> Self {
        bundles.fold(Self::NONE, Add::add)
    }
}

impl Index<Good> for Goods {
    type Output = u8;

    #[inline]
    fn index(&self, good: Good) -> &u8 {
        &self.0[good as usize]
    }
}

impl IndexMut<Good> for Goods {
    #[inline]
    fn index_mut(&mut self, good: Good) -> &mut u8 {
        &mut self.0[good as usize]
    }
}

impl fmt::Display for Goods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("nothing");
        }
        let mut terms = self.iter().map(|(good, count)| match count {
            1 => format!("1 {good}"),
            _ => format!("{count} {}", good.plural()),
        });
        f.write_str(&terms.join(" + "))
    }
}
