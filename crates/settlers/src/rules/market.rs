//! The Marketplace: its stands, compiled into a table of trades.

use std::array::from_fn;
use std::collections::HashSet;
use std::iter::repeat_n;

use arrayvec::ArrayVec;
use enumset::{EnumSet, EnumSetType};
use innsight_core::game::MoveParts;
use innsight_core::input::Entry;
use innsight_core::rules::{Provenance, Ruleset};
use innsight_core::{Result, text};
use itertools::Itertools;
use serde::Deserialize;
use strum::{AsRefStr, Display, IntoStaticStr};

use super::{Good, Goods, SEATS, language};

/// Room for different trades, at all stands together.
pub(crate) const TRADES: usize = 32;
/// What a stand may take, and the most of it.
const PAID: [Good; 7] =
    [Good::Worker, Good::Raze, Good::Gold, Good::Wood, Good::Food, Good::Stone, Good::Card];
const MAX_PAID: usize = 4;

#[derive(Debug, EnumSetType, AsRefStr, Display, IntoStaticStr)]
#[enumset(repr = "u8")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Stand {
    Barter,
    Inn,
    Wrestling,
    Merchant,
}

impl Stand {
    pub(crate) const ALL: [Self; 4] = [Self::Barter, Self::Inn, Self::Wrestling, Self::Merchant];
}

pub(crate) type Stands = EnumSet<Stand>;

pub(crate) fn stand_names(stands: Stands) -> Vec<&'static str> {
    stands.iter().map(Stand::into).collect()
}

/// Reads `all`, `none` or a list. `None` stands for `random`.
pub(crate) fn read_stands(entry: &Entry) -> Result<Option<Stands>> {
    let items = entry.list();
    if let [word] = &items[..] {
        match text::fold(&word.text()?).as_str() {
            "random" => return Ok(None),
            "all" => return Ok(Some(Stands::all())),
            "none" => return Ok(Some(Stands::empty())),
            _ => {}
        }
    }
    items.iter().map(|item| language::variant(item, &Stand::ALL)).try_collect().map(Some)
}

/// Who may visit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Access {
    All,
    Lead,
    None,
}

impl Access {
    pub(crate) fn bars(self, is_lead: bool) -> bool {
        self == Self::None || self == Self::Lead && !is_lead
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

    /// `barter wood for stone`, `merchant wood gold`.
    pub(super) fn parts(&self) -> MoveParts {
        let paid =
            self.pay.iter().flat_map(|(good, count)| repeat_n(good.to_string(), count.into()));
        let gained = self.get.only(&Good::RESOURCES).sorts().map(|good| format!("for {good}"));
        match paid.chain(gained).join(" ") {
            terms if terms.is_empty() => MoveParts::new(self.stand),
            terms => MoveParts::new(self.stand).with("terms", terms),
        }
    }
}

/// The trades of one visit, and where they lead.
#[derive(Debug, Clone)]
pub(crate) struct Route<'a> {
    pub(crate) trades: ArrayVec<&'a Trade, { Stand::ALL.len() }>,
    /// The goods left, with the points gained.
    pub(crate) purse: Goods,
    open: Stands,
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
    /// For each set of open stands, a bitset of their trades.
    at_stands: [u32; 1 << Stand::ALL.len()],
    /// For each good of [`PAID`] and count held, a bitset of the trades that ask for no more.
    payable: [[u32; MAX_PAID + 1]; PAID.len()],
    pub(crate) wrestling_cost: Goods,
    pub(crate) wrestling_assumed: bool,
}

/// Every way to pay `count` goods from `sorts`, with gold in the place of any of them if `wild`.
fn payments(count: u8, sorts: &[Good], wild: bool) -> Vec<Goods> {
    let coins = sorts.iter().chain(wild.then_some(&Good::Gold)).map(|&good| Goods::of(1, good));
    coins.combinations_with_replacement(count.into()).map(|way| way.into_iter().sum()).collect()
}

/// The rule that says how many goods a stand takes.
fn price_rule(rules: &Ruleset, stand: Stand) -> Result<&Entry> {
    rules.get(&format!("market.{stand}_pays"))
}

/// The trades of every stand. The Wrestling stand takes `stake`.
fn read_trades(rules: &Ruleset, stake: Good) -> Result<Vec<Trade>> {
    let wild = rules.get("market.gold_is_wild")?.flag()?;
    let mixed = rules.get("market.merchant_mixed")?.flag()?;
    let mut trades = Vec::new();
    for stand in Stand::ALL {
        let gives = rules.get(&format!("market.{stand}_gives"))?.whole(1..=20)?;
        let count = price_rule(rules, stand)?.whole(1..=MAX_PAID as u8)?;
        let ways = match stand {
            Stand::Inn => payments(count, &Good::RESOURCES, true),
            Stand::Wrestling => payments(count, &[stake], wild && Good::RESOURCES.contains(&stake)),
            Stand::Merchant if !mixed => {
                Good::RESOURCES.map(|sort| payments(count, &[sort], wild)).concat()
            }
            Stand::Barter | Stand::Merchant => payments(count, &Good::RESOURCES, wild),
        };
        let gains: &[Good] = match stand {
            Stand::Barter => &Good::RESOURCES,
            Stand::Inn | Stand::Wrestling => &[Good::Point],
            Stand::Merchant => &[Good::Gold],
        };
        for (pay, &good) in ways.into_iter().unique().cartesian_product(gains) {
            let get = Goods::of(gives, good);
            // A trade that only hands back what was paid, or less, is left out.
            if !pay.covers(get) {
                trades.push(Trade { index: trades.len() as u8, stand, pay, get });
            }
        }
    }
    if trades.len() > TRADES {
        let runs = trades.iter().map(|trade| trade.stand).dedup_with_count();
        let widest = runs.max_by_key(|&(count, _)| count).map_or(Stand::Barter, |(_, stand)| stand);
        return Err(price_rule(rules, widest)?.error(format!(
            "the stands would offer {} different trades, and there is room for {TRADES}",
            trades.len()
        )));
    }
    Ok(trades)
}

/// A bitset of the `trades` that pass `test`.
fn trade_bits(trades: &[Trade], test: impl Fn(&Trade) -> bool) -> u32 {
    trades.iter().fold(0, |bits, trade| bits | u32::from(test(trade)) << trade.index)
}

impl Market {
    #[inline]
    pub(crate) fn is_open(&self, round: u8) -> bool {
        self.round == 0 || self.round == round
    }

    pub(crate) fn read(rules: &Ruleset) -> Result<Self> {
        let stake = language::read(rules.get("market.wrestling_cost")?, |words| {
            language::good(words, &PAID)
        })?;
        let trades = read_trades(rules, stake)?;
        let stakes = price_rule(rules, Stand::Wrestling)?.whole(1..=MAX_PAID as u8)?;
        Ok(Self {
            at_stands: from_fn(|open| trade_bits(&trades, |t| open >> t.stand as u8 & 1 == 1)),
            payable: PAID.map(|good| from_fn(|n| trade_bits(&trades, |t| t.pay[good] <= n as u8))),
            access: rules.get("market.access")?.parse()?,
            stands: read_stands(rules.get("market.stands")?)?,
            round: rules.get("market.round")?.whole(0..=10)?,
            abstains: [false; SEATS],
            entry: Goods::of(rules.get("market.entry_workers")?.whole(0..=10)?, Good::Worker),
            trades,
            wrestling_cost: Goods::of(stakes, stake),
            wrestling_assumed: (rules.rule("market.wrestling_cost"))
                .is_none_or(|rule| rule.provenance != Provenance::User),
        })
    }

    /// The trades of one stand.
    #[inline]
    pub(crate) fn trades_at(&self, stand: Stand) -> impl Iterator<Item = &Trade> {
        self.trades.iter().filter(move |trade| trade.stand == stand)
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
        let mut offered = self.at_stands[usize::from(open.as_repr()) % self.at_stands.len()];
        for (&good, payable) in PAID.iter().zip(&self.payable) {
            offered &= payable[usize::from(purse[good]).min(MAX_PAID)];
        }
        offered
    }

    /// A shortest route to each purse that one or more trades at `open` stands can lead to, by
    /// breadth-first search.
    pub(crate) fn routes(&self, open: Stands, purse: Goods) -> Vec<Route<'_>> {
        let mut found = vec![Route { trades: ArrayVec::new(), purse, open }];
        let mut seen = HashSet::new();
        let mut next = 0;
        while let Some(from) = found.get(next).cloned() {
            for trade in self.offers(from.open, from.purse) {
                let purse = trade.applied(from.purse);
                let open = from.open - trade.stand;
                if seen.insert((purse, open)) {
                    let trades = from.trades.iter().copied().chain([trade]).collect();
                    found.push(Route { trades, purse, open });
                }
            }
            next += 1;
        }
        found.into_iter().skip(1).unique_by(|route| route.purse).collect()
    }
}
