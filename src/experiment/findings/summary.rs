//! Summaries, comparisons and ratings, from a tally.

use std::collections::BTreeMap;

use super::comparison::judge;
use super::tally::{ArmTally, Cell, UNITS};
use super::{ArmLayout, Comparison, Tally, Verdict};
use crate::experiment::Metric;
use crate::stats::{Interval, Sprt, SprtVerdict, bradley_terry};

#[derive(Debug, Clone)]
pub(crate) struct BotSummary {
    pub(crate) name: String,
    /// Rows of `games.csv`: a bot in two seats of a game counts twice.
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
    pub(crate) games: u64,
    pub(crate) bots: Vec<BotSummary>,
    pub(crate) comparisons: Vec<Comparison>,
    /// Each contender here against itself in the control arm.
    pub(crate) contrasts: Vec<Comparison>,
}

impl ArmFindings {
    /// The bots that are compared: the contenders, or a lone contender and the field.
    pub(crate) fn rivals(&self) -> usize {
        rivals(&self.layout)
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
}

fn rivals(layout: &ArmLayout) -> usize {
    if layout.contenders == 1 { layout.bots.len() } else { layout.contenders }
}

impl Cell {
    fn mean(&self, m: usize) -> f64 {
        self.sums[m] / self.games.max(1) as f64
    }

    /// The variance from game to game, in the units of the sums.
    fn variance(&self, m: usize) -> f64 {
        (self.squares[m] - self.sums[m] * self.mean(m)).max(0.0) / (self.games.max(2) - 1) as f64
    }

    /// The variance that its mean would have if every game had luck of its own.
    fn unpaired(&self, m: usize) -> f64 {
        self.variance(m) / self.games as f64 / UNITS[m].powi(2)
    }
}

impl Tally {
    pub(crate) fn findings(mut self) -> Findings {
        self.close_deals();
        let mut arms: Vec<ArmFindings> =
            (0..self.arms.len()).map(|arm| self.arm_findings(arm)).collect();
        let games_per_deal = |arm: &ArmFindings| {
            arm.games as f64 / arm.bots.iter().map(|bot| bot.deals).fold(1, u64::max) as f64
        };
        for arm in &mut arms {
            let games = games_per_deal(arm);
            judge(&mut arm.comparisons.iter_mut().collect::<Vec<_>>(), games);
        }
        for group in arms.chunk_by_mut(|a, b| a.layout.control == b.layout.control) {
            let games = games_per_deal(&group[0]);
            judge(
                &mut group.iter_mut().flat_map(|arm| &mut arm.contrasts).collect::<Vec<_>>(),
                games,
            );
        }
        if let (Some(sprt), Some(arm)) = (&self.sprt, arms.first_mut()) {
            // A fixed-size test is not valid at a stopping point chosen by the data.
            let verdict = match sprt.verdict() {
                Some(SprtVerdict::A) => Verdict::A,
                Some(SprtVerdict::B) => Verdict::B,
                _ => Verdict::Undecided,
            };
            let tested = if arm.layout.seats == 1 { Metric::Score } else { Metric::Win };
            for comparison in &mut arm.comparisons {
                let agrees = comparison.metric == tested || comparison.verdict == verdict;
                comparison.verdict = if agrees { verdict } else { Verdict::Undecided };
            }
        }
        let measures = self.layout.measures.iter().filter(|(_, numeric)| *numeric);
        Findings {
            arms,
            measures: measures.map(|(name, _)| name.clone()).collect(),
            sprt: self.sprt,
        }
    }

    fn arm_findings(&self, arm: usize) -> ArmFindings {
        let (tally, layout) = (&self.arms[arm], &self.layout.arms[arm]);
        // Alone at the table everyone wins, so only the score is compared.
        let metrics = &Metric::ALL[..if layout.seats == 1 { 1 } else { 2 }];
        let (mut comparisons, mut contrasts) = (Vec::new(), Vec::new());
        for (a, own) in tally.cells.iter().enumerate().take(rivals(layout)) {
            for (b, other) in tally.cells.iter().enumerate().take(rivals(layout)).skip(a + 1) {
                for (m, &metric) in metrics.iter().enumerate() {
                    let pair = &tally.pairs[a][b];
                    let together =
                        pair.products[m] - pair.meetings as f64 * own.mean(m) * other.mean(m);
                    let covariance = together / (own.games * other.games) as f64 / UNITS[m].powi(2);
                    let unpaired = own.unpaired(m) + other.unpaired(m) - 2.0 * covariance;
                    let compare = || Comparison::new(a, b, metric, pair.difference[m], unpaired);
                    comparisons.extend((pair.difference[m].count() > 0).then(compare));
                }
            }
            for (m, &metric) in metrics
                .iter()
                .enumerate()
                .filter(|&(m, _)| a < layout.contenders && own.contrast[m].count() > 0)
            {
                let unpaired = own.unpaired(m) + self.arms[layout.control].cells[a].unpaired(m);
                contrasts.push(Comparison::new(a, a, metric, own.contrast[m], unpaired));
            }
        }
        let wins: Vec<Vec<f64>> =
            tally.pairs.iter().map(|row| row.iter().map(|pair| pair.above).collect()).collect();
        let ratings =
            (layout.bots.len() >= 3).then(|| bradley_terry(&wins, &tally.above_by_deal)).flatten();
        let summary = |bot| {
            self.summary(tally, layout, bot, ratings.as_ref().map(|all: &Vec<Interval>| all[bot]))
        };
        let bots = (0..layout.bots.len()).map(summary).collect();
        ArmFindings { layout: layout.clone(), games: tally.games, bots, comparisons, contrasts }
    }

    fn summary(
        &self,
        arm: &ArmTally,
        layout: &ArmLayout,
        bot: usize,
        rating: Option<Interval>,
    ) -> BotSummary {
        let cell = &arm.cells[bot];
        let columns = |wanted: bool| {
            self.layout
                .measures
                .iter()
                .enumerate()
                .filter(move |(_, (_, numeric))| *numeric == wanted)
        };
        let against = |other: usize| {
            let (own, theirs) = (&arm.pairs[bot][other], &arm.pairs[other][bot]);
            (own.meetings > 0).then(|| {
                (own.above / own.meetings as f64, (own.score - theirs.score) / own.meetings as f64)
            })
        };
        BotSummary {
            name: layout.bots[bot].clone(),
            games: cell.games,
            deals: cell.by_deal[0].count(),
            score: cell.by_deal[0].interval(),
            win: cell.by_deal[1].rate_interval(),
            score_sd: cell.variance(0).sqrt(),
            rating,
            scores: cell.scores.clone(),
            means: columns(true)
                .map(|(i, (name, _))| (name.clone(), cell.measures[i] / cell.games.max(1) as f64))
                .collect(),
            words: columns(false)
                .map(|(i, (name, _))| (name.clone(), cell.words[i].clone().into_iter().collect()))
                .collect(),
            forfeits: cell.forfeits.clone(),
            against: (0..arm.cells.len()).map(against).collect(),
        }
    }
}
