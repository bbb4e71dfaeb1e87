//! One table with its bots, and the arms that a sweep makes of it.

use std::ops::Range;

use innsight_core::game::Metric;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Result, limits};
use innsight_engine::bots::BotSpec;
use serde_json::{Value as Json, json};

/// An arm plays `games` games for every `per` games of its experiment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quota {
    pub games: u64,
    pub per: u64,
}

impl Quota {
    const EVEN: Self = Self { games: 1, per: 1 };
}

/// Arms that differ only in their swept values, and so play the same games on the same deals.
#[derive(Debug, Clone)]
pub struct Group {
    pub name: String,
    pub table: &'static str,
    pub seats: usize,
    /// The bots that are compared.
    pub bots: Vec<BotSpec>,
    /// The bot in all other seats, if the contenders do not meet each other.
    pub field: Option<BotSpec>,
    pub metric: Metric,
    pub quota: Option<Quota>,
    pub max_games: Option<u64>,
    pub set: Vec<(String, Entry)>,
    pub sweep: Vec<(String, Vec<Entry>)>,
    /// Whether the first arm leaves the swept values alone.
    pub control: bool,
    /// The bots at the table in each line-up, as indices into an arm's bots.
    pub lineups: Vec<Vec<usize>>,
    /// Its arms' places in the experiment. The others are contrasted with the first.
    pub arms: Range<usize>,
}

impl Group {
    /// The ways in which each line-up is turned round the table.
    pub(super) fn rotations(&self) -> usize {
        if self.bots.len() == 1 && self.field.is_none() { 1 } else { self.seats }
    }

    pub fn games_per_deal(&self) -> u64 {
        (self.lineups.len() * self.rotations()) as u64
    }

    /// Its deals in an experiment of `games` games an arm, after its own quota and limit.
    pub fn deals(&self, games: u64) -> u64 {
        let quota = self.quota.unwrap_or(Quota::EVEN);
        let own = games.saturating_mul(quota.games).div_ceil(quota.per);
        own.min(self.max_games.unwrap_or(limits::GAMES)).div_ceil(self.games_per_deal())
    }

    /// The most games that an experiment can have without reaching deal number `deal` here.
    pub(crate) fn games_before(&self, deal: u64) -> u64 {
        let quota = self.quota.unwrap_or(Quota::EVEN);
        (deal * self.games_per_deal()).saturating_mul(quota.per) / quota.games
    }

    pub(super) fn to_json(&self) -> Json {
        let set = self.set.iter().map(|(key, value)| (key, value.to_json()));
        let sweep = self
            .sweep
            .iter()
            .map(|(key, all)| (key, Json::from_iter(all.iter().map(Entry::to_json))));
        let mut json = json!({
            "name": self.name,
            "table": self.table,
            "seats": self.seats,
            "metric": self.metric.name(),
            "bots": self.bots.iter().map(BotSpec::to_json).collect::<Json>(),
            "set": Json::from_iter(set),
            "sweep": Json::from_iter(sweep),
            "control": self.control,
        });
        if let Some(field) = &self.field {
            json["field"] = field.to_json();
        }
        if let Some(quota) = self.quota {
            json["games"] = quota.games.into();
            json["per"] = quota.per.into();
        }
        if let Some(most) = self.max_games {
            json["max_games"] = most.into();
        }
        json
    }
}

/// One setting of the rules and the table.
#[derive(Debug, Clone)]
pub struct Arm {
    pub name: String,
    pub group: usize,
    /// This arm's value of each swept key. Empty in a control arm.
    pub swept: Vec<(String, Entry)>,
    /// The contenders, then the field, with swept parameters applied.
    pub bots: Vec<BotSpec>,
}

/// Sweeps of keys that start with this change the contenders' parameters, not the rules.
pub(super) const BOT_PREFIX: &str = "bot.";

impl Arm {
    /// The rule changes that are this arm's own, in the order in which they apply.
    pub fn changes<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a (String, Entry)> {
        group.set.iter().chain(self.swept.iter().filter(|(key, _)| !key.starts_with(BOT_PREFIX)))
    }

    pub fn rules(&self, group: &Group, base: &Ruleset) -> Result<Ruleset> {
        let mut rules = base.clone();
        self.changes(group).try_for_each(|(key, value)| rules.change(key, value))?;
        Ok(rules)
    }

    /// The value that this arm gives to a swept or set key.
    pub fn value<'a>(&'a self, group: &'a Group, key: &str) -> Option<&'a Entry> {
        let mut latest_first = self.swept.iter().chain(group.set.iter().rev());
        latest_first.find(|(own, _)| own == key).map(|(_, value)| value)
    }
}
