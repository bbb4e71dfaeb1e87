//! Races the moves of a position in batches of paired rollouts, and ranks them.

use std::cmp::Ordering;
use std::time::Instant;

use innsight_core::game::{Metric, Move};
use rayon::prelude::*;

use super::reason::{self, Gain};
use super::sample::{Estimate, Sample, Sampler};
use super::{Effort, Ranked};
use crate::bots::Forfeit;
use crate::race::Race;
use crate::search::solver::EPSILON;
use crate::stats::{Interval, Moments, normal_quantile};

/// Samples of each move between two looks at the budget. Batches start small, for a quick first answer.
const FIRST_BATCH: u64 = 2;
const LARGEST_BATCH: u64 = 32;
/// A move is dropped when it is this many standard errors behind, after this many samples.
const DROP_ERRORS: f64 = 4.0;
const DROP_AFTER: u64 = 12;
/// With fewer samples than this, a run of equal values would look like certainty.
const MIN_TO_TELL: u64 = 6;
/// Estimated shares of the win are given to this step, and the score decides between equal ones.
const WIN_STEP: f64 = 0.001;

/// Whether a difference in the share of the win is surely too small to rank by.
pub(super) fn is_negligible(win: Interval, is_exact: bool) -> bool {
    let least = if is_exact { EPSILON } else { WIN_STEP };
    win.high < least && win.low > -least
}

/// One move's samples less another's.
#[derive(Clone, Default)]
struct Lead {
    score: Moments,
    win: Moments,
    margin: Moments,
    sources: Vec<Moments>,
}

impl Lead {
    fn add_sources(&mut self, own: &[f64], other: &[f64]) {
        self.sources.resize(self.sources.len().max(own.len()), Moments::default());
        for (lead, (own, other)) in self.sources.iter_mut().zip(own.iter().zip(other)) {
            lead.add(own - other);
        }
    }
}

#[derive(Clone, Default)]
struct Entrant {
    mv: Move,
    score: Moments,
    win: Moments,
    playouts: u64,
    exact: Option<Estimate>,
    /// Over each entrant.
    leads: Vec<Lead>,
}

pub(super) struct MoveRace {
    entrants: Vec<Entrant>,
    metric: Metric,
    /// The entrants that are neither solved nor far behind.
    race: Race<usize>,
    positions: u64,
}

impl MoveRace {
    pub(super) fn new(moves: &[Move], metric: Metric) -> Self {
        let entrant =
            |&mv| Entrant { mv, leads: vec![Lead::default(); moves.len()], ..Entrant::default() };
        let race = Race::new(0..moves.len());
        Self { entrants: moves.iter().map(entrant).collect(), metric, race, positions: 0 }
    }

    pub(super) fn set_exact(&mut self, mv: Move, value: Estimate) {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.mv == mv) {
            entrant.exact = Some(value);
            entrant.playouts = 0;
        }
        self.race.eliminate(|&i| self.entrants[i].mv == mv);
    }

    /// Replaces what is known of the sources with `futures`, each of which has every move's.
    pub(super) fn set_sources(&mut self, futures: impl Iterator<Item = Vec<Vec<f64>>>) {
        for lead in self.entrants.iter_mut().flat_map(|entrant| &mut entrant.leads) {
            lead.sources.clear();
        }
        for future in futures {
            for (entrant, own) in self.entrants.iter_mut().zip(&future) {
                for (lead, other) in entrant.leads.iter_mut().zip(&future) {
                    lead.add_sources(own, other);
                }
            }
        }
    }

    /// Whether more samples could change nothing.
    pub(super) fn is_over(&self) -> bool {
        self.race.running().is_empty()
    }

    pub(super) fn is_solved(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.exact.is_some())
    }

    fn playouts(&self) -> u64 {
        self.entrants.iter().map(|entrant| entrant.playouts).sum()
    }

    pub(super) fn has_spent(&self, effort: Effort, started: Instant) -> bool {
        match effort {
            Effort::Time(time) => started.elapsed() >= time,
            Effort::Playouts(most) => self.playouts() >= most,
            Effort::Positions(most) => self.positions >= most,
        }
    }

    pub(super) fn run_batch(
        &mut self,
        sampler: &Sampler<'_>,
        effort: Effort,
    ) -> Result<(), Forfeit> {
        let running = self.race.running().to_vec();
        // A batch adds a quarter at most, so that the budget is not overrun by much.
        let mut size = (self.race.samples() / 4)
            .clamp(if self.race.samples() == 0 { FIRST_BATCH } else { 1 }, LARGEST_BATCH);
        if let Effort::Playouts(most) = effort {
            let left = most.saturating_sub(self.playouts()).div_ceil(running.len() as u64);
            size = size.min(left.max(FIRST_BATCH));
        }
        let jobs: Vec<(Move, u64)> = (self.race.advance_to(self.race.samples() + size))
            .flat_map(|n| running.iter().map(move |&i| (i, n)))
            .map(|(i, n)| (self.entrants[i].mv, n))
            .collect();
        let batch: Vec<Sample> =
            jobs.into_par_iter().map(|(mv, n)| sampler.sample(mv, n)).collect::<Result<_, _>>()?;
        for samples in batch.chunks(running.len()) {
            for (&i, own) in running.iter().zip(samples) {
                let entrant = &mut self.entrants[i];
                entrant.score.add(own.estimate.score);
                entrant.win.add(own.estimate.win);
                entrant.playouts += own.playouts;
                self.positions += own.positions;
                for (&j, other) in running.iter().zip(samples) {
                    let lead = &mut entrant.leads[j];
                    lead.score.add(own.estimate.score - other.estimate.score);
                    lead.win.add(own.estimate.win - other.estimate.win);
                    lead.margin.add(own.margin - other.margin);
                    lead.add_sources(&own.sources, &other.sources);
                }
            }
        }
        if self.race.samples() >= DROP_AFTER {
            self.drop_stragglers(running);
        }
        Ok(())
    }

    /// The two best always run on, since the best one's reason is measured against the second.
    fn drop_stragglers(&mut self, mut running: Vec<usize>) {
        running.sort_by(|&a, &b| self.compare(self.own_figures(b), self.own_figures(a)));
        let leader = running[0];
        let stragglers: Vec<usize> =
            running.into_iter().skip(2).filter(|&i| self.is_far_behind(i, leader)).collect();
        self.race.eliminate(|i| stragglers.contains(i));
    }

    fn is_far_behind(&self, i: usize, leader: usize) -> bool {
        let lead = &self.entrants[leader].leads[i];
        let is_by_score =
            self.metric == Metric::Score || is_negligible(self.win_lead(leader, i), false);
        let gap = if is_by_score { &lead.score } else { &lead.win };
        gap.mean() > DROP_ERRORS * gap.standard_error()
    }

    /// The (score, win) of an entrant from its own samples.
    fn own_figures(&self, i: usize) -> (Interval, Interval) {
        let entrant = &self.entrants[i];
        let Some(value) = entrant.exact else {
            let win = entrant.win.rate_interval();
            let value = (win.value / WIN_STEP).round() * WIN_STEP;
            return (
                entrant.score.interval(),
                Interval { value, low: win.low.min(value), high: win.high.max(value) },
            );
        };
        (Interval::around(value.score, 0.0), Interval::around(value.win, 0.0))
    }

    fn compare(&self, own: (Interval, Interval), other: (Interval, Interval)) -> Ordering {
        // Exact values that differ by rounding alone must count as equal.
        let key = |figure: Interval| (figure.value / (100.0 * EPSILON)).round() as i64;
        let by_score = key(own.0).cmp(&key(other.0));
        let by_win = key(own.1).cmp(&key(other.1));
        match self.metric {
            Metric::Win => by_win.then(by_score),
            Metric::Score => by_score.then(by_win),
        }
    }

    /// Whether enough is known of two entrants to tell them apart.
    fn can_tell(&self, a: usize, b: usize) -> bool {
        self.race.samples() >= MIN_TO_TELL
            || (self.entrants[a].exact.is_some() && self.entrants[b].exact.is_some())
    }

    fn is_paired(&self, a: usize, b: usize) -> bool {
        self.entrants[a].exact.is_none() && self.entrants[b].exact.is_none()
    }

    fn score_lead(&self, a: usize, b: usize) -> Interval {
        match self.is_paired(a, b) {
            true => self.entrants[a].leads[b].score.interval(),
            false => difference(self.own_figures(a).0, self.own_figures(b).0),
        }
    }

    fn win_lead(&self, a: usize, b: usize) -> Interval {
        match self.is_paired(a, b) {
            true => self.entrants[a].leads[b].win.interval().clamped(-1.0, 1.0),
            false => difference(self.own_figures(a).1, self.own_figures(b).1),
        }
    }

    fn gain(&self, a: usize, b: usize) -> Gain {
        Gain {
            score: self.score_lead(a, b),
            win: self.win_lead(a, b),
            margin: self.entrants[a].leads[b].margin.interval(),
            sources: self.entrants[a].leads[b].sources.iter().map(Moments::interval).collect(),
            is_exact: self.entrants[a].exact.is_some() && self.entrants[b].exact.is_some(),
        }
    }

    /// A dropped move met less of the luck. Its distance from the `leader` is known better than its
    /// own mean, so its figures are anchored there.
    fn figures(&self, i: usize, leader: usize) -> (Interval, Interval) {
        if self.race.running().contains(&i) || !self.is_paired(leader, i) {
            return self.own_figures(i);
        }
        let (score, win) = self.own_figures(leader);
        let win = difference(win, self.win_lead(leader, i));
        let value = (win.value.clamp(0.0, 1.0) / WIN_STEP).round() * WIN_STEP;
        let win = Interval { value, low: win.low.min(value), high: win.high.max(value) };
        (difference(score, self.score_lead(leader, i)), win.clamped(0.0, 1.0))
    }

    /// The moves of `described` with their figures and reasons, best first.
    pub(super) fn ranking(
        &self,
        described: &[Ranked],
        sources: &[(&str, &str)],
        unit: &str,
    ) -> Vec<Ranked> {
        let by_own =
            |&a: &usize, &b: &usize| self.compare(self.own_figures(a), self.own_figures(b));
        let leader = self.race.running().iter().copied().max_by(by_own).unwrap_or(0);
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        // Among equals a proof counts for more than an estimate, and then the nearer race is better.
        let margin = |i: usize| self.entrants[i].leads[leader].margin.mean();
        let is_exact = |i: usize| self.entrants[i].exact.is_some();
        order.sort_by(|&a, &b| {
            self.compare(self.figures(b, leader), self.figures(a, leader))
                .then(is_exact(b).cmp(&is_exact(a)))
                .then(margin(b).total_cmp(&margin(a)))
        });
        let best = order[0];
        // The best move is compared with all the others at once, so its intervals are widened.
        let rivals = (order.len() - 1).max(1) as f64;
        let widening = normal_quantile(1.0 - 0.025 / rivals) / normal_quantile(0.975);
        let ranked = |(place, &i): (usize, &usize)| {
            let (score, win) = self.figures(i, leader);
            let gap = self.gain(best, i);
            let next = order.get(place + 1).filter(|&&next| self.can_tell(i, next));
            let mut ranked = Ranked {
                score,
                win,
                score_behind: gap.score,
                win_behind: gap.win,
                exact: is_exact(i),
                playouts: self.entrants[i].playouts,
                reason: next.map(|&next| {
                    reason::over_next(&self.gain(i, next), self.metric, sources, unit)
                }),
                shortfall: reason::favouring(&gap, sources, unit)
                    .filter(|_| i != best && self.can_tell(best, i)),
                ..described[i].clone()
            };
            let (_, behind) = ranked.behind(self.metric);
            ranked.close = i == best
                || !self.can_tell(best, i)
                || behind.value <= widening * behind.half_width() + EPSILON;
            ranked
        };
        order.iter().enumerate().map(ranked).collect()
    }
}

/// The difference of two independent estimates.
fn difference(a: Interval, b: Interval) -> Interval {
    Interval::around(a.value - b.value, a.half_width().hypot(b.half_width()))
}
