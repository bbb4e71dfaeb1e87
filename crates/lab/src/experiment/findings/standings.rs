//! Running sums for the bots of one arm, in all their seats or in one role.

use std::collections::BTreeMap;

use super::deal::{
    Deal, Differences, Ending, Label, METRICS, PerMetric, Row, SCORE, Sums, UNITS, WIN,
    add_measures,
};
use super::summary::HeadToHead;
use crate::stats::{Clustered, Covariance, Interval, bradley_terry};

/// One bot.
#[derive(Debug, Clone, Default)]
pub(super) struct BotTally {
    pub(super) games: u64,
    sums: PerMetric<f64>,
    squares: PerMetric<f64>,
    pub(super) by_deal: PerMetric<Clustered>,
    /// Compared with itself in the control arm.
    pub(super) contrast: Differences,
    pub(super) scores: BTreeMap<i64, u64>,
    /// The sum of each numeric measure.
    pub(super) measures: Vec<f64>,
}

impl BotTally {
    fn add(&mut self, row: &Row) {
        self.games += 1;
        for (metric, value) in row.values.into_iter().enumerate() {
            self.sums[metric] += value;
            self.squares[metric] += value * value;
        }
        *self.scores.entry(row.values[SCORE].round() as i64).or_default() += 1;
    }

    fn add_deal(&mut self, sums: &Sums) {
        for (by_deal, total) in self.by_deal.iter_mut().zip(sums.values) {
            by_deal.add(sums.games, total);
        }
        add_measures(&mut self.measures, &sums.measures);
    }

    fn mean(&self, metric: usize) -> f64 {
        self.sums[metric] / self.games.max(1) as f64
    }

    /// The variance from game to game, in the units of the sums.
    pub(super) fn variance(&self, metric: usize) -> f64 {
        let squares = self.squares[metric] - self.sums[metric] * self.mean(metric);
        squares.max(0.0) / (self.games.max(2) - 1) as f64
    }

    /// The variance that its mean would have if every game had luck of its own.
    pub(super) fn unpaired_variance(&self, metric: usize) -> f64 {
        self.variance(metric) / self.games as f64 / UNITS[metric].powi(2)
    }
}

/// Bot a with bot b.
#[derive(Debug, Clone, Default)]
pub(super) struct Pair {
    /// Of a minus b, where a comes before b.
    pub(super) difference: Differences,
    /// The games at one table that both finished or one of them gave up, and a's wins of those.
    duels: u64,
    above: f64,
    /// The games that they finished at one table; then, over those, a's score and products with b's.
    meetings: u64,
    score: f64,
    products: PerMetric<f64>,
}

#[derive(Debug, Clone)]
pub(super) struct Standings {
    pub(super) bots: Vec<BotTally>,
    pub(super) pairs: Vec<Vec<Pair>>,
    /// Of each bot's finishes above the others, for the intervals of the ratings.
    above_by_deal: Covariance,
}

impl Standings {
    pub(super) fn new(bots: usize) -> Self {
        Self {
            bots: vec![BotTally::default(); bots],
            pairs: vec![vec![Pair::default(); bots]; bots],
            above_by_deal: Covariance::new(bots),
        }
    }

    /// Adds the seats of `deal` that have `role`. `sums` are its own, and `control` those of the
    /// same deal in the control arm.
    pub(super) fn add(
        &mut self,
        deal: &Deal,
        role: Option<Label>,
        sums: &[Sums],
        control: &[Sums],
    ) {
        let mut above = vec![0.0; sums.len()];
        for game in deal.games() {
            let seats = game.iter().filter(|row| row.has(role));
            for own in seats.clone() {
                if own.ending.counts() {
                    self.bots[own.bot()].add(own);
                }
                for other in seats.clone().filter(|other| other.bot() != own.bot()) {
                    above[own.bot()] += self.pairs[own.bot()][other.bot()].meet(own, other);
                }
            }
        }
        self.above_by_deal.add(above.into_iter());

        let has_forfeit = deal.has_forfeit();
        for (a, own) in sums.iter().enumerate() {
            if own.games > 0 {
                self.bots[a].add_deal(own);
            }
            if let Some(base) = control.get(a) {
                self.bots[a].contrast.add(own, base);
                self.bots[a].contrast.add_under(deal.ruleset, own, base);
            }
            for (b, other) in sums.iter().enumerate().skip(a + 1) {
                let difference = &mut self.pairs[a][b].difference;
                difference.add_under(deal.ruleset, own, other);
                if !has_forfeit {
                    difference.add(own, other);
                    continue;
                }
                difference.add_scores(own, other);
                if let Some(margin) = deal.win_margin(a, b, role) {
                    difference.metrics[WIN].add(margin);
                }
            }
        }
    }

    /// The variance that a's mean minus b's would have if every game had luck of its own.
    pub(super) fn unpaired_variances(&self, a: usize, b: usize) -> PerMetric<f64> {
        let (own, other, pair) = (&self.bots[a], &self.bots[b], &self.pairs[a][b]);
        METRICS.map(|m| {
            let together = pair.products[m] - pair.meetings as f64 * own.mean(m) * other.mean(m);
            let covariance = together / (own.games as f64 * other.games as f64) / UNITS[m].powi(2);
            own.unpaired_variance(m) + other.unpaired_variance(m) - 2.0 * covariance
        })
    }

    /// `None` if they never met.
    pub(super) fn head_to_head(&self, a: usize, b: usize) -> Option<HeadToHead> {
        let (own, theirs) = (&self.pairs[a][b], &self.pairs[b][a]);
        (own.duels > 0).then(|| HeadToHead {
            win_share: own.above / own.duels as f64,
            margin: (own.score - theirs.score) / own.meetings.max(1) as f64,
        })
    }

    /// Bradley–Terry ratings. Between two bots they would only repeat the win rate.
    pub(super) fn ratings(&self) -> Option<Vec<Interval>> {
        if self.bots.len() < 3 {
            return None;
        }
        let wins: Vec<Vec<f64>> =
            self.pairs.iter().map(|row| row.iter().map(|pair| pair.above).collect()).collect();
        bradley_terry(&wins, &self.above_by_deal)
    }
}

impl Pair {
    /// Counts two seats of one game, and returns the share of their duel that `own` won.
    fn meet(&mut self, own: &Row, other: &Row) -> f64 {
        let above = match (own.ending, other.ending) {
            (Ending::Finished, _) => {
                self.meetings += 1;
                self.score += own.values[SCORE];
                for metric in METRICS {
                    self.products[metric] += own.values[metric] * other.values[metric];
                }
                0.5 + 0.5 * f64::from(other.rank.cmp(&own.rank) as i8)
            }
            (Ending::Forfeited, _) => 0.0,
            (_, Ending::Forfeited) => 1.0,
            _ => return 0.0,
        };
        self.duels += 1;
        self.above += above;
        above
    }
}
