//! The Marketplace: its stands, compiled into a table of trades.

use std::array::from_fn;

use innsight_core::input::Entry;
use innsight_core::rules::{Provenance, Ruleset};
use innsight_core::{Result, text};

use super::goods::{Good, Goods};
use super::language;
use super::state::SEATS;

/// Room for different trades, at all stands together.
pub(crate) const TRADES: usize = 32;
/// What a stand may take, and the most of it.
const PAID: [Good; 7] =
    [Good::Worker, Good::Raze, Good::Gold, Good::Wood, Good::Food, Good::Stone, Good::Card];
const MAX_PAID: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stand {
    Barter,
    Inn,
    Wrestling,
    Merchant,
}

impl Stand {
    pub(crate) const ALL: [Self; 4] = [Self::Barter, Self::Inn, Self::Wrestling, Self::Merchant];
    const NAMES: [&str; 4] = ["barter", "inn", "wrestling", "merchant"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A set of stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Stands(u8);

impl Stands {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Stand::ALL.len()) - 1);

    #[inline]
    pub(crate) fn has(self, stand: Stand) -> bool {
        self.0 >> stand as u8 & 1 == 1
    }

    #[inline]
    pub(crate) fn without(self, stand: Stand) -> Self {
        Self(self.0 & !(1 << stand as u8))
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Stand> {
        Stand::ALL.into_iter().filter(move |&stand| self.has(stand))
    }

    pub(crate) fn names(self) -> Vec<&'static str> {
        self.iter().map(Stand::name).collect()
    }

    /// Reads `all`, `none` or a list. `None` stands for `random`.
    pub(crate) fn read(entry: &Entry) -> Result<Option<Self>> {
        let items = entry.list();
        if let [word] = &items[..] {
            match text::fold(&word.text()?).as_str() {
                "random" => return Ok(None),
                "all" => return Ok(Some(Self::ALL)),
                "none" => return Ok(Some(Self::NONE)),
                _ => {}
            }
        }
        let add = |bits, item| Ok(bits | 1 << language::choice(item, &Stand::NAMES)?);
        items.iter().try_fold(0, add).map(|bits| Some(Self(bits)))
    }
}

/// Who may visit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    All,
    Lead,
    Nobody,
}

impl Access {
    pub(crate) fn bars(self, is_lead: bool) -> bool {
        self == Self::Nobody || self == Self::Lead && !is_lead
    }
}

/// One way to use one stand. A `Card` in `pay` is a card from the hand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Trade {
    pub(crate) index: u8,
    pub(crate) stand: Stand,
    pub(crate) pay: Goods,
    pub(crate) get: Goods,
}

impl Trade {
    /// A purse after this trade.
    #[inline]
    pub(crate) fn applied(&self, purse: Goods) -> Goods {
        purse.less(self.pay) + self.get
    }
}

/// Where some visit ends.
#[derive(Debug, Clone)]
pub(crate) struct Outcome {
    /// The goods left, with the points gained.
    pub(crate) purse: Goods,
    open: Stands,
    /// A shortest way there, by [`Trade::index`].
    pub(crate) trades: arrayvec::ArrayVec<u8, { Stand::ALL.len() }>,
}

#[derive(Debug, Clone)]
pub(crate) struct Market {
    /// `None` if set-up removes one at random.
    pub(crate) stands: Option<Stands>,
    pub(crate) access: Access,
    /// The only round in which it is open, or 0 for all.
    pub(crate) round: u8,
    /// Seats that keep to the `no-market` strategy.
    pub(crate) abstains: [bool; SEATS],
    pub(crate) entry: Goods,
    pub(crate) trades: Vec<Trade>,
    /// One bit for each trade: by set of open stands, and by good of [`PAID`] and count held.
    at_stands: [u32; 1 << Stand::ALL.len()],
    payable: [[u32; MAX_PAID + 1]; PAID.len()],
    pub(crate) wrestling_cost: Goods,
    pub(crate) wrestling_assumed: bool,
}

/// Every way to pay `count` goods from `sorts`, of one sort unless `mixed`, with gold in the place
/// of any of them if `wild`.
fn payments(count: u8, sorts: &[Good], mixed: bool, wild: bool) -> Vec<Goods> {
    if !mixed {
        let mut ways = Vec::new();
        for way in sorts.iter().flat_map(|&sort| payments(count, &[sort], true, wild)) {
            if !ways.contains(&way) {
                ways.push(way);
            }
        }
        return ways;
    }
    let mut ways = vec![Goods::NONE];
    for _ in 0..count {
        let next = || sorts.iter().chain(wild.then_some(&Good::Gold));
        ways = ways.iter().flat_map(|&way| next().map(move |&g| way + Goods::of(1, g))).collect();
        ways.sort_unstable_by(|a, b| b.cmp(a));
        ways.dedup();
    }
    ways
}

impl Market {
    #[inline]
    pub(crate) fn is_open(&self, round: u8) -> bool {
        self.round == 0 || self.round == round
    }

    pub(crate) fn read(rules: &Ruleset) -> Result<Self> {
        use Good::{Gold, Point, Worker};
        let wild = rules.get("market.gold_is_wild")?.flag()?;
        let mixed = rules.get("market.merchant_mixed")?.flag()?;
        let stake = language::read(rules.get("market.wrestling_cost")?, |words| {
            language::good(words, &PAID)
        })?;
        // For each stand: what it takes, whether mixed, whether gold will do, and what it gives.
        let stands: [(&[Good], bool, bool, &[Good]); Stand::ALL.len()] = [
            (&Good::RESOURCES, true, wild, &Good::RESOURCES),
            (&Good::RESOURCES, true, true, &[Point]),
            (&[stake], true, wild && Good::RESOURCES.contains(&stake), &[Point]),
            (&Good::RESOURCES, mixed, wild, &[Gold]),
        ];
        let pays = |stand: Stand| rules.get(&format!("market.{}_pays", stand.name()));
        let mut trades = Vec::new();
        let mut widest = (0, Stand::Barter);
        for (stand, (sorts, mixed, wild, gains)) in Stand::ALL.into_iter().zip(stands) {
            let gives = rules.get(&format!("market.{}_gives", stand.name()))?.whole(1..=20)?;
            let before = trades.len();
            for pay in payments(pays(stand)?.whole(1..=MAX_PAID as u8)?, sorts, mixed, wild) {
                // A trade that only hands back what was paid, or less, is left out.
                let gets = gains.iter().map(|&good| Goods::of(gives, good));
                for get in gets.filter(|&get| !pay.covers(get)) {
                    trades.push(Trade { index: trades.len() as u8, stand, pay, get });
                }
            }
            widest = widest.max((trades.len() - before, stand));
        }
        if trades.len() > TRADES {
            return Err(pays(widest.1)?.error(format!(
                "the stands would offer {} different trades, and there is room for {TRADES}",
                trades.len()
            )));
        }
        let access = rules.get("market.access")?.choice(&["all", "lead", "none"])?;
        let mask = |test: &dyn Fn(&Trade) -> bool| {
            trades.iter().fold(0, |mask, trade| mask | u32::from(test(trade)) << trade.index)
        };
        Ok(Self {
            at_stands: from_fn(|open| mask(&|trade| Stands(open as u8).has(trade.stand))),
            payable: PAID.map(|good| from_fn(|held| mask(&|trade| trade.pay[good] <= held as u8))),
            stands: Stands::read(rules.get("market.stands")?)?,
            access: [Access::All, Access::Lead, Access::Nobody][access],
            round: rules.get("market.round")?.whole(0..=10)?,
            abstains: [false; SEATS],
            entry: Goods::of(rules.get("market.entry_workers")?.whole(0..=10)?, Worker),
            trades,
            wrestling_cost: Goods::of(pays(Stand::Wrestling)?.whole(1..=MAX_PAID as u8)?, stake),
            wrestling_assumed: (rules.rule("market.wrestling_cost"))
                .is_none_or(|rule| rule.provenance != Provenance::User),
        })
    }

    /// The trades at `open` stands that `purse` can pay for.
    #[inline]
    pub(crate) fn offers(&self, open: Stands, purse: Goods) -> impl Iterator<Item = &Trade> {
        let mut offered = self.offered(open, purse);
        std::iter::from_fn(move || {
            let trade = self.trades.get(offered.trailing_zeros() as usize);
            offered &= offered.wrapping_sub(1);
            trade
        })
    }

    /// The same, as one bit for each trade.
    #[inline]
    pub(crate) fn offered(&self, open: Stands, purse: Goods) -> u32 {
        let payable = |(good, trades): (&Good, &[u32; MAX_PAID + 1])| {
            trades[usize::from(purse[*good]).min(MAX_PAID)]
        };
        let at_stands = self.at_stands[usize::from(open.0 & Stands::ALL.0)];
        PAID.iter().zip(&self.payable).map(payable).fold(at_stands, |all, some| all & some)
    }

    /// The trade that gains most, if any gains.
    #[inline]
    pub(crate) fn best_trade(
        &self,
        open: Stands,
        purse: Goods,
        gain: impl Fn(&Trade) -> f32,
    ) -> Option<(f32, &Trade)> {
        let gains = self.offers(open, purse).map(|trade| (gain(trade), trade));
        gains.filter(|&(gain, _)| gain > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Every different end of one or more trades at `open` stands, shortest visits first.
    pub(crate) fn outcomes(&self, open: Stands, purse: Goods) -> Vec<Outcome> {
        let mut found = vec![Outcome { purse, open, trades: Default::default() }];
        let mut seen = std::collections::HashSet::new();
        let mut next = 0;
        while let Some(from) = found.get(next).cloned() {
            for trade in self.offers(from.open, from.purse) {
                let purse = trade.applied(from.purse);
                let open = from.open.without(trade.stand);
                if seen.insert((purse, open)) {
                    let mut trades = from.trades.clone();
                    trades.push(trade.index);
                    found.push(Outcome { purse, open, trades });
                }
            }
            next += 1;
        }
        seen.clear();
        found.drain(1..).filter(|outcome| seen.insert((outcome.purse, Stands::NONE))).collect()
    }
}
