//! What is found: summaries, comparisons and ratings.

use std::collections::BTreeMap;

use super::{ArmLayout, By, Comparison, Effect, Part};
use crate::experiment::Metric;
use crate::registry::GameKind;
use crate::stats::{Interval, Sprt};

#[derive(Debug, Clone)]
pub(crate) struct BotSummary {
    pub(crate) name: String,
    /// The games that it finished or gave up. A bot in two seats of a game counts twice.
    pub(crate) games: u64,
    pub(crate) deals: u64,
    pub(crate) score: Interval,
    pub(crate) win: Interval,
    pub(crate) score_sd: f64,
    pub(crate) rating: Option<Interval>,
    /// How often it made each score.
    pub(crate) scores: BTreeMap<i64, u64>,
    /// The mean of each numeric measure.
    pub(crate) means: BTreeMap<String, f64>,
    /// The count of each word of the other measures.
    pub(crate) words: BTreeMap<String, BTreeMap<String, u64>>,
    /// The count of each kind of forfeit.
    pub(crate) forfeits: BTreeMap<String, u64>,
    /// Against each bot that it met: its share of finishes above it, and its mean lead in score.
    pub(crate) against: Vec<Option<(f64, f64)>>,
}

impl BotSummary {
    pub(crate) fn of(&self, metric: Metric) -> Interval {
        [self.score, self.win][metric as usize]
    }

    pub(crate) fn mean(&self, measure: &str) -> f64 {
        self.means.get(measure).copied().unwrap_or(0.0)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct ArmFindings {
    pub(crate) layout: ArmLayout,
    /// The role that these findings are kept to, if they are one of an arm's `roles`.
    pub(crate) role: Option<String>,
    /// The games that were played, finished or not.
    pub(crate) games: u64,
    pub(crate) cut_off: u64,
    /// How many of the games differ, if their records were seen. Many count as all.
    pub(crate) different_games: Option<u64>,
    pub(crate) bots: Vec<BotSummary>,
    pub(crate) comparisons: Vec<Comparison>,
    /// Each contender here against itself in the control arm.
    pub(crate) contrasts: Vec<Comparison>,
    /// The same findings for each role apart, if the contenders play more than one.
    pub(crate) roles: Vec<ArmFindings>,
    pub(crate) breakdown: Vec<Part>,
}

impl ArmFindings {
    /// The bots that are compared: the contenders, or a lone contender and the field.
    pub(crate) fn rivals(&self) -> usize {
        self.layout.rivals()
    }

    /// Findings that mix no roles: one for each role, or else the arm's own.
    pub(crate) fn unmixed(&self) -> &[Self] {
        if self.roles.is_empty() { std::slice::from_ref(self) } else { &self.roles }
    }

    /// The seats, roles or factions of one bot, or of all the contenders together.
    pub(crate) fn parts(&self, bot: Option<usize>, by: By) -> impl Iterator<Item = &Part> {
        self.breakdown.iter().filter(move |part| part.bot == bot && part.by == by)
    }

    /// The role of `bot`, if the seats have different ones and it always has the same.
    pub(crate) fn role_of(&self, bot: usize) -> Option<&str> {
        if self.role.is_some() {
            return self.role.as_deref();
        }
        let own = &self.parts(Some(bot), By::Role).next()?.value;
        let mut others =
            self.breakdown.iter().filter(|part| part.by == By::Role && part.value != *own);
        let is_fixed = self.parts(Some(bot), By::Role).count() == 1;
        (is_fixed && others.next().is_some()).then_some(own)
    }

    pub(crate) fn deals(&self) -> u64 {
        self.bots.iter().map(|bot| bot.deals).max().unwrap_or(0)
    }

    pub(super) fn games_per_deal(&self) -> f64 {
        self.games as f64 / self.deals().max(1) as f64
    }

    /// The compared bots that have played, best first by the arm's metric.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<usize> =
            (0..self.rivals()).filter(|&bot| self.bots[bot].games > 0).collect();
        let value = |bot: usize| self.bots[bot].of(self.layout.metric).value;
        ranking.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
        ranking
    }

    /// Every comparison and contrast, in the arm's metric.
    pub(crate) fn differences(&self) -> impl Iterator<Item = &Comparison> {
        self.comparisons.iter().chain(&self.contrasts).filter(|c| c.metric == self.layout.metric)
    }

    /// Bot `a` against bot `b`.
    pub(crate) fn compare(&self, a: usize, b: usize, metric: Metric) -> Option<Comparison> {
        let pair = (a.min(b), a.max(b), metric);
        let found = self.comparisons.iter().find(|c| (c.a, c.b, c.metric) == pair)?;
        Some(if a < b { found.clone() } else { found.reversed() })
    }

    pub(crate) fn contrast(&self, bot: usize, metric: Metric) -> Option<&Comparison> {
        self.contrasts.iter().find(|c| (c.a, c.metric) == (bot, metric))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Findings {
    pub(crate) arms: Vec<ArmFindings>,
    /// The numeric measures, in the order of their columns.
    pub(crate) measures: Vec<String>,
    pub(crate) sprt: Option<Sprt>,
    /// What each swept key does.
    pub(crate) effects: Vec<Effect>,
}

impl Findings {
    /// The paired difference in each of the game's sources of score, by its plain name. Empty if
    /// the games lack one of them.
    pub(crate) fn sources(
        &self,
        game: &dyn GameKind,
        comparison: &Comparison,
    ) -> Vec<(&'static str, Interval)> {
        let difference = |&(column, name): &(&str, &'static str)| {
            Some((name, self.difference_in(comparison, column)?))
        };
        game.sources().iter().map(difference).collect::<Option<_>>().unwrap_or_default()
    }

    /// The paired difference in one numeric measure, between the two sides of `comparison`.
    pub(crate) fn difference_in(&self, comparison: &Comparison, measure: &str) -> Option<Interval> {
        comparison.measure(self.measures.iter().position(|name| name == measure)?)
    }
}
