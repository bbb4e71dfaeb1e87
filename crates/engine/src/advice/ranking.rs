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

/// Samples of each move between two checks of the budget. The first batch is small, to be quick.
const FIRST_BATCH: u64 = 2;
const LARGEST_BATCH: u64 = 32;
/// A move is dropped when it is this many standard errors behind, after this many samples.
const DROP_ERRORS: f64 = 4.0;
const DROP_AFTER: u64 = 12;
/// With fewer samples than this, a run of equal values would look like certainty.
const MIN_SAMPLES: u64 = 6;
/// Estimated shares of the win are given to this step, and the score decides between equal ones.
const WIN_STEP: f64 = 0.001;

/// Whether a difference in the share of the win is known to be too small to rank by.
pub(super) fn is_negligible(win: Interval, is_exact: bool) -> bool {
    let least = if is_exact { EPSILON } else { WIN_STEP };
    win.high < least && win.low > -least
}

/// The paired differences of two moves: one's samples less the other's.
#[derive(Clone, Default)]
struct Differences {
    score: Moments,
    win: Moments,
    margin: Moments,
    sources: Vec<Moments>,
}

impl Differences {
    fn add_sources(&mut self, own: &[f64], other: &[f64]) {
        self.sources.resize(self.sources.len().max(own.len()), Moments::default());
        for (paired, (own, other)) in self.sources.iter_mut().zip(own.iter().zip(other)) {
            paired.add(own - other);
        }
    }
}

/// The estimates of one move.
#[derive(Clone, Copy)]
struct Figures {
    score: Interval,
    win: Interval,
}

/// One move in the race.
#[derive(Clone, Default)]
struct Entrant {
    mv: Move,
    score: Moments,
    win: Moments,
    playouts: u64,
    exact: Option<Estimate>,
    /// Its paired differences from each entrant.
    differences: Vec<Differences>,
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
        let blank = Entrant {
            differences: vec![Differences::default(); moves.len()],
            ..Entrant::default()
        };
        let entrants = moves.iter().map(|&mv| Entrant { mv, ..blank.clone() }).collect();
        Self { entrants, metric, race: Race::new(0..moves.len()), positions: 0 }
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
        for paired in self.entrants.iter_mut().flat_map(|entrant| &mut entrant.differences) {
            paired.sources.clear();
        }
        for future in futures {
            for (entrant, own) in self.entrants.iter_mut().zip(&future) {
                for (paired, other) in entrant.differences.iter_mut().zip(&future) {
                    paired.add_sources(own, other);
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
        let mut size = match self.race.samples() {
            0 => FIRST_BATCH,
            samples => (samples / 4).clamp(1, LARGEST_BATCH),
        };
        if let Effort::Playouts(most) = effort {
            let left = most.saturating_sub(self.playouts()).div_ceil(running.len() as u64);
            size = size.min(left.max(FIRST_BATCH));
        }
        let mut jobs = Vec::new();
        for n in self.race.advance_to(self.race.samples() + size) {
            jobs.extend(running.iter().map(|&i| (self.entrants[i].mv, n)));
        }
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
                    let paired = &mut entrant.differences[j];
                    paired.score.add(own.estimate.score - other.estimate.score);
                    paired.win.add(own.estimate.win - other.estimate.win);
                    paired.margin.add(own.margin - other.margin);
                    paired.add_sources(&own.sources, &other.sources);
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
        let paired = &self.entrants[leader].differences[i];
        let is_by_score =
            self.metric == Metric::Score || is_negligible(self.difference(leader, i).win, false);
        let gap = if is_by_score { &paired.score } else { &paired.win };
        gap.mean() > DROP_ERRORS * gap.standard_error()
    }

    /// The figures of an entrant from its own samples.
    fn own_figures(&self, i: usize) -> Figures {
        let entrant = &self.entrants[i];
        match entrant.exact {
            Some(Estimate { score, win }) => {
                Figures { score: Interval::around(score, 0.0), win: Interval::around(win, 0.0) }
            }
            None => Figures {
                score: entrant.score.interval(),
                win: rounded(entrant.win.rate_interval()),
            },
        }
    }

    fn compare(&self, own: Figures, other: Figures) -> Ordering {
        let by_score = sort_key(own.score).cmp(&sort_key(other.score));
        let by_win = sort_key(own.win).cmp(&sort_key(other.win));
        match self.metric {
            Metric::Win => by_win.then(by_score),
            Metric::Score => by_score.then(by_win),
        }
    }

    /// Whether enough is known of two entrants to compare them.
    fn can_compare(&self, a: usize, b: usize) -> bool {
        self.race.samples() >= MIN_SAMPLES || (self.is_exact(a) && self.is_exact(b))
    }

    fn is_exact(&self, i: usize) -> bool {
        self.entrants[i].exact.is_some()
    }

    fn is_paired(&self, a: usize, b: usize) -> bool {
        !self.is_exact(a) && !self.is_exact(b)
    }

    /// The figures of `a` less those of `b`.
    fn difference(&self, a: usize, b: usize) -> Figures {
        if !self.is_paired(a, b) {
            return self.own_figures(a).less(self.own_figures(b));
        }
        let paired = &self.entrants[a].differences[b];
        Figures { score: paired.score.interval(), win: paired.win.interval().clamped(-1.0, 1.0) }
    }

    fn gain(&self, a: usize, b: usize) -> Gain {
        let Figures { score, win } = self.difference(a, b);
        Gain {
            score,
            win,
            margin: self.entrants[a].differences[b].margin.interval(),
            sources: self.entrants[a].differences[b]
                .sources
                .iter()
                .map(Moments::interval)
                .collect(),
            is_exact: self.is_exact(a) && self.is_exact(b),
        }
    }

    /// A dropped move met less of the luck. Its distance from the `leader` is known better than its
    /// own mean, so its figures are anchored there.
    fn figures(&self, i: usize, leader: usize) -> Figures {
        if self.race.running().contains(&i) || !self.is_paired(leader, i) {
            return self.own_figures(i);
        }
        let Figures { score, mut win } = self.own_figures(leader).less(self.difference(leader, i));
        win.value = win.value.clamp(0.0, 1.0);
        Figures { score, win: rounded(win).clamped(0.0, 1.0) }
    }

    /// The moves of `described` with their figures and reasons, best first.
    pub(super) fn ranking(
        &self,
        described: &[Ranked],
        sources: &[(&str, &str)],
        unit: &str,
    ) -> Vec<Ranked> {
        let running = self.race.running().iter().copied();
        let leader = running
            .max_by(|&a, &b| self.compare(self.own_figures(a), self.own_figures(b)))
            .unwrap_or(0);
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        // Among equals a solved move comes first, and then the one with the better margin.
        let margin = |i: usize| self.entrants[i].differences[leader].margin.mean();
        order.sort_by(|&a, &b| {
            self.compare(self.figures(b, leader), self.figures(a, leader))
                .then(self.is_exact(b).cmp(&self.is_exact(a)))
                .then(margin(b).total_cmp(&margin(a)))
        });
        let best = order[0];
        // The best move is compared with all the others at once, so this is Bonferroni's
        // correction.
        let rivals = (order.len() - 1).max(1) as f64;
        let widening = normal_quantile(1.0 - 0.025 / rivals) / normal_quantile(0.975);
        let mut ranking = Vec::new();
        for (place, &i) in order.iter().enumerate() {
            let Figures { score, win } = self.figures(i, leader);
            let gap = self.gain(best, i);
            let is_comparable = i != best && self.can_compare(best, i);
            let next = order.get(place + 1).filter(|&&next| self.can_compare(i, next));
            let mut ranked = Ranked {
                score,
                win,
                score_behind: gap.score,
                win_behind: gap.win,
                exact: self.is_exact(i),
                playouts: self.entrants[i].playouts,
                reason: next.map(|&next| {
                    reason::over_next(&self.gain(i, next), self.metric, sources, unit)
                }),
                shortfall: reason::favouring(&gap, sources, unit).filter(|_| is_comparable),
                ..described[i].clone()
            };
            let (_, behind) = ranked.behind(self.metric);
            ranked.close =
                !is_comparable || behind.value <= widening * behind.half_width() + EPSILON;
            ranking.push(ranked);
        }
        ranking
    }
}

impl Figures {
    fn less(self, other: Self) -> Self {
        Self {
            score: unpaired_difference(self.score, other.score),
            win: unpaired_difference(self.win, other.win),
        }
    }
}

/// The difference of two independent estimates.
fn unpaired_difference(a: Interval, b: Interval) -> Interval {
    Interval::around(a.value - b.value, a.half_width().hypot(b.half_width()))
}

/// A share of the win, rounded to [`WIN_STEP`].
fn rounded(win: Interval) -> Interval {
    let value = (win.value / WIN_STEP).round() * WIN_STEP;
    Interval { value, low: win.low.min(value), high: win.high.max(value) }
}

/// Exact values that differ by rounding alone get the same key.
fn sort_key(figure: Interval) -> i64 {
    (figure.value / (100.0 * EPSILON)).round() as i64
}
