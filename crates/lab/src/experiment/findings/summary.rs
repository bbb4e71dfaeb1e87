//! What is found: summaries, comparisons and ratings.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{ArmLayout, By, Comparison, Effect, Incidents, Part};
use crate::catalog::ListedGame;
use crate::experiment::Metric;
use crate::stats::{Interval, Sprt};

#[derive(Debug, Clone)]
pub struct BotSummary {
    pub name: String,
    /// The games that it finished or gave up. A bot in two seats of a game counts twice.
    pub games: u64,
    pub deals: u64,
    pub score: Interval,
    pub win: Interval,
    pub score_sd: f64,
    pub rating: Option<Interval>,
    /// How often it made each score.
    pub scores: BTreeMap<i64, u64>,
    /// The mean of each numeric measure.
    pub means: BTreeMap<String, f64>,
    /// The count of each word of the other measures.
    pub words: BTreeMap<String, BTreeMap<String, u64>>,
    /// With each bot of the arm, if they met.
    pub(crate) head_to_head: Vec<Option<HeadToHead>>,
}

/// How one bot fared at the same table as another.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HeadToHead {
    /// How often it finished above the other. A tie counts half.
    pub win_share: f64,
    /// Its mean score minus the other's.
    pub margin: f64,
}

impl BotSummary {
    pub fn of(&self, metric: Metric) -> Interval {
        [self.score, self.win][metric as usize]
    }

    pub fn mean(&self, measure: &str) -> f64 {
        self.means.get(measure).copied().unwrap_or(0.0)
    }
}

#[derive(Debug, Clone)]
pub struct ArmFindings {
    pub layout: ArmLayout,
    /// The role that these findings are kept to, if they are one of an arm's `roles`.
    pub role: Option<String>,
    /// The games that were played, finished or not.
    pub games: u64,
    /// Those of the whole arm, whatever the role.
    pub incidents: Incidents,
    pub bots: Vec<BotSummary>,
    pub comparisons: Vec<Comparison>,
    /// Each contender here compared with itself in the control arm.
    pub contrasts: Vec<Comparison>,
    /// The same findings for each role separately, if the contenders play more than one.
    pub roles: Vec<ArmFindings>,
    pub breakdown: Vec<Part>,
}

impl ArmFindings {
    pub(crate) fn name(&self, bot: usize) -> &str {
        &self.bots[bot].name
    }

    /// Findings that mix no roles: one for each role, or else the arm's own.
    pub fn by_role(&self) -> &[Self] {
        if self.roles.is_empty() { std::slice::from_ref(self) } else { &self.roles }
    }

    /// The seats, roles or factions of one bot, or of all the contenders together.
    pub fn parts(&self, bot: Option<usize>, by: By) -> impl Iterator<Item = &Part> {
        self.breakdown.iter().filter(move |part| part.bot == bot && part.by == by)
    }

    /// The role of `bot`, if the seats have different ones and it always has the same.
    pub(crate) fn role_of(&self, bot: usize) -> Option<&str> {
        if self.role.is_some() {
            return self.role.as_deref();
        }
        let own = &self.parts(Some(bot), By::Role).exactly_one().ok()?.value;
        let has_other = self.breakdown.iter().any(|part| part.by == By::Role && part.value != *own);
        has_other.then_some(own)
    }

    pub fn deals(&self) -> u64 {
        self.bots.iter().map(|bot| bot.deals).max().unwrap_or(0)
    }

    pub(super) fn games_per_deal(&self) -> f64 {
        self.games as f64 / self.deals().max(1) as f64
    }

    /// The compared bots that have played, best first by the arm's metric.
    pub fn ranking(&self) -> Vec<usize> {
        let played = (0..self.layout.rivals()).filter(|&bot| self.bots[bot].games > 0);
        let value = |bot: usize| self.bots[bot].of(self.layout.metric).value;
        played.sorted_by(|&a, &b| value(b).total_cmp(&value(a))).collect()
    }

    /// Every comparison and contrast, in the arm's metric.
    pub(crate) fn differences(&self) -> impl Iterator<Item = &Comparison> {
        self.comparisons.iter().chain(&self.contrasts).filter(|c| c.metric == self.layout.metric)
    }

    /// Bot `a` compared with bot `b`.
    pub fn compare(&self, a: usize, b: usize, metric: Metric) -> Option<Comparison> {
        let pair = (a.min(b), a.max(b), metric);
        let found = self.comparisons.iter().find(|c| (c.a, c.b, c.metric) == pair)?;
        Some(if a < b { found.clone() } else { found.reversed() })
    }

    /// `bot` compared with itself in the control arm.
    pub(crate) fn contrast(&self, bot: usize, metric: Metric) -> Option<&Comparison> {
        self.contrasts.iter().find(|c| (c.a, c.metric) == (bot, metric))
    }
}

#[derive(Debug, Clone)]
pub struct Findings {
    pub arms: Vec<ArmFindings>,
    /// The numeric measures, in the order of their columns.
    pub measures: Vec<String>,
    pub(crate) sprt: Option<Sprt>,
    /// What each swept key does.
    pub(crate) effects: Vec<Effect>,
}

impl Findings {
    /// The paired difference in each of the game's sources of score, by its plain name. Empty if
    /// the games lack one of them.
    pub fn sources(
        &self,
        game: &ListedGame,
        comparison: &Comparison,
    ) -> Vec<(&'static str, Interval)> {
        (game.sources().iter())
            .map(|&(column, name)| Some((name, self.difference_in(comparison, column)?)))
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    /// The paired difference in one numeric measure, between the two sides of `comparison`.
    pub fn difference_in(&self, comparison: &Comparison, measure: &str) -> Option<Interval> {
        comparison.measure(self.measures.iter().position(|name| name == measure)?)
    }
}
