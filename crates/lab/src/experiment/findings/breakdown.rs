//! An arm's results by seat, role and faction.

use std::collections::BTreeMap;

use super::deal::{Deal, Label, Labels, PerMetric, SCORE, by_deal};
use crate::experiment::Metric;
use crate::stats::{Clustered, Interval};

/// What sets one seat's game apart from another's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum By {
    Seat,
    Role,
    Faction,
}

impl By {
    const ALL: [Self; 3] = [Self::Seat, Self::Role, Self::Faction];

    pub fn name(self) -> &'static str {
        match self {
            Self::Seat => "seat",
            Self::Role => "role",
            Self::Faction => "faction",
        }
    }
}

/// The games in one seat, role or faction.
#[derive(Debug, Clone)]
pub struct Part {
    /// `None` for all the contenders together.
    pub bot: Option<usize>,
    pub by: By,
    /// The seat, counted from 0, or the name.
    pub value: String,
    pub games: u64,
    pub score: Interval,
    pub win: Interval,
}

impl Part {
    pub fn of(&self, metric: Metric) -> Interval {
        [self.score, self.win][metric as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    bot: Option<u8>,
    by: By,
    value: Label,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Breakdown(BTreeMap<Key, PerMetric<Clustered>>);

impl Breakdown {
    pub(super) fn add(&mut self, deal: &Deal, contenders: usize) {
        let mut games: Vec<(Key, PerMetric<f64>)> = Vec::with_capacity(4 * deal.rows.len());
        for row in deal.rows.iter().filter(|row| row.ending.counts()) {
            for (by, value) in By::ALL.into_iter().zip([Some(row.seat), row.role, row.faction]) {
                let Some(value) = value else { continue };
                games.push((Key { bot: Some(row.bot() as u8), by, value }, row.values));
                if row.bot() < contenders {
                    games.push((Key { bot: None, by, value }, row.values));
                }
            }
        }
        games.sort_by_key(|&(key, _)| key);
        for part in games.chunk_by(|a, b| a.0 == b.0) {
            for (metric, sums) in self.0.entry(part[0].0).or_default().iter_mut().enumerate() {
                sums.add(part.len() as u32, part.iter().map(|(_, values)| values[metric]).sum());
            }
        }
    }

    pub(super) fn parts(&self, labels: &Labels, widening: f64) -> Vec<Part> {
        let mut parts = Vec::new();
        for (&Key { bot, by, value }, sums) in &self.0 {
            let [score, win] = by_deal(sums, widening);
            parts.push(Part {
                bot: bot.map(usize::from),
                by,
                value: if by == By::Seat { value.to_string() } else { labels.word(value).into() },
                games: sums[SCORE].values(),
                score: score.interval(),
                win: win.rate_interval(),
            });
        }
        parts.sort_by(|a, b| (a.bot, a.by, &a.value).cmp(&(b.bot, b.by, &b.value)));
        parts
    }
}
