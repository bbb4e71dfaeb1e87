//! The stands of the Marketplace, and the trades that they offer.

use std::fmt::{self, Display};

use super::goods::Good;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stand {
    Barter,
    Inn,
    Wrestling,
    Merchant,
}

impl Stand {
    pub const ALL: [Self; 4] = [Self::Barter, Self::Inn, Self::Wrestling, Self::Merchant];
    pub const NAMES: [&str; 4] = ["barter", "inn", "wrestling", "merchant"];
}

impl Display for Stand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Stand::NAMES[*self as usize])
    }
}

/// One way to use a stand.
#[derive(Debug, Clone, PartialEq)]
pub struct Trade {
    pub stand: Stand,
    /// One entry for each piece.
    pub paid: Vec<Good>,
    pub count: usize,
    pub good: Good,
}

impl Trade {
    pub fn price_in(&self, good: Good) -> usize {
        self.paid.iter().filter(|&&other| other == good).count()
    }
}

impl Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.stand)?;
        for good in &self.paid {
            write!(f, " {good}")?;
        }
        if self.stand == Stand::Barter {
            write!(f, " for {}", self.good)?;
        }
        Ok(())
    }
}

/// What the stands ask and give. The lists are indexed by stand.
pub struct Tariff {
    pub pays: Vec<usize>,
    pub gives: Vec<usize>,
    pub wrestling_cost: Good,
    pub merchant_mixed: bool,
    pub gold_is_wild: bool,
}

impl Tariff {
    /// Every trade that gives more of its good than it takes.
    pub fn trades(&self) -> Vec<Trade> {
        let mut trades = Vec::new();
        for stand in Stand::ALL {
            let count = self.gives[stand as usize];
            let rewards: &[Good] = match stand {
                Stand::Barter => &Good::RESOURCES,
                Stand::Inn | Stand::Wrestling => &[Good::Point],
                Stand::Merchant => &[Good::Gold],
            };
            for paid in handfuls(&self.accepted(stand), self.pays[stand as usize]) {
                let sorts = Good::RESOURCES.iter().filter(|good| paid.contains(good)).count();
                if stand != Stand::Merchant || self.merchant_mixed || sorts <= 1 {
                    let trade = |&good| Trade { stand, paid: paid.clone(), count, good };
                    trades.extend(rewards.iter().map(trade));
                }
            }
        }
        trades.retain(|trade| trade.count > trade.price_in(trade.good));
        trades
    }

    fn accepted(&self, stand: Stand) -> Vec<Good> {
        let mut goods = match stand {
            Stand::Wrestling => vec![self.wrestling_cost],
            _ => Good::RESOURCES.to_vec(),
        };
        if stand == Stand::Inn || (self.gold_is_wild && Good::RESOURCES.contains(&goods[0])) {
            goods.push(Good::Gold);
        }
        goods
    }
}

/// Every way to take `size` pieces of the given sorts, each in the order of `sorts`.
fn handfuls(sorts: &[Good], size: usize) -> Vec<Vec<Good>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for (at, &first) in sorts.iter().enumerate() {
        for mut handful in handfuls(&sorts[at..], size - 1) {
            handful.insert(0, first);
            all.push(handful);
        }
    }
    all
}
