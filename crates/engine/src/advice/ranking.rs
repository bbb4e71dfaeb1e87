//! Races the moves of a position in batches of paired rollouts, and ranks them.

use std::cmp::Reverse;
use std::time::Instant;

use innsight_core::game::{Metric, Move};
use rayon::prelude::*;

use super::differences::Differences;
use super::order::{Gap, Order, rounded};
use super::reason;
use super::sample::{Estimate, Sample, Sampler};
use super::{Effort, Ranked};
use crate::bots::Forfeit;
use crate::erased::GameKind;
use crate::race::Race;
use crate::stats::{Interval, Moments, normal_quantile};

/// Samples of each move between two checks of the budget. The first batch is small, to be quick.
const FIRST_BATCH: u64 = 2;
const LARGEST_BATCH: u64 = 32;
/// A move is dropped when it is this many standard errors behind, after this many samples.
const DROP_ERRORS: f64 = 4.0;
const DROP_AFTER: u64 = 12;
/// With fewer samples than this, a run of equal values would look like certainty.
const MIN_SAMPLES: u64 = 6;

/// The estimates of one move.
#[derive(Clone, Copy)]
struct Figures {
    score: Interval,
    win: Interval,
    margin: Interval,
}

/// One move in the race.
#[derive(Clone, Default)]
struct Entrant {
    mv: Move,
    score: Moments,
    win: Moments,
    margin: Moments,
    playouts: u64,
    exact: Option<Figures>,
    /// Its paired differences from each entrant.
    differences: Vec<Differences>,
}

pub(super) struct MoveRace {
    entrants: Vec<Entrant>,
    order: Order,
    /// The entrants that are neither solved nor far behind.
    race: Race<usize>,
    positions: u64,
}

impl MoveRace {
    pub(super) fn new(moves: &[Move], order: Order) -> Self {
        let blank = Entrant {
            differences: vec![Differences::default(); moves.len()],
            ..Entrant::default()
        };
        let entrants = moves.iter().map(|&mv| Entrant { mv, ..blank.clone() }).collect();
        Self { entrants, order, race: Race::new(0..moves.len()), positions: 0 }
    }

    pub(super) fn set_exact(&mut self, mv: Move, value: Estimate, margin: f64) {
        let [score, win, margin] =
            [value.score, value.win, margin].map(|x| Interval::around(x, 0.0));
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.mv == mv) {
            entrant.exact = Some(Figures { score, win, margin });
            entrant.playouts = 0;
        }
        self.race.eliminate(|&i| self.entrants[i].mv == mv);
    }

    /// Replaces what is known of the sources with `futures`, each of which has every move's.
    pub(super) fn set_sources(&mut self, futures: impl Iterator<Item = Vec<Vec<f64>>>) {
        for paired in self.entrants.iter_mut().flat_map(|entrant| &mut entrant.differences) {
            paired.sources = Default::default();
        }
        for future in futures {
            for (entrant, own) in self.entrants.iter_mut().zip(&future) {
                for (paired, other) in entrant.differences.iter_mut().zip(&future) {
                    paired.sources.add(own, other);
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
        if sampler.is_stopped() {
            return Ok(());
        }
        for samples in batch.chunks(running.len()) {
            for (&i, own) in running.iter().zip(samples) {
                let entrant = &mut self.entrants[i];
                entrant.score.add(own.estimate.score);
                entrant.win.add(own.estimate.win);
                entrant.margin.add(own.margin);
                entrant.playouts += own.playouts;
                self.positions += own.positions;
                for (&j, other) in running.iter().zip(samples) {
                    entrant.differences[j].add(own, other);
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
        running.sort_by_key(|&i| Reverse(self.key(self.own_figures(i))));
        let leader = running[0];
        let stragglers: Vec<usize> =
            running.into_iter().skip(2).filter(|&i| self.is_far_behind(i, leader)).collect();
        self.race.eliminate(|i| stragglers.contains(i));
    }

    fn is_far_behind(&self, i: usize, leader: usize) -> bool {
        let paired = &self.entrants[leader].differences[i];
        let is_by_score = self.order.metric == Metric::Score || paired.gap().is_level_in_wins();
        let gap = if is_by_score { &paired.score } else { &paired.win };
        gap.mean() > DROP_ERRORS * gap.standard_error()
    }

    /// The figures of an entrant from its own samples.
    fn own_figures(&self, i: usize) -> Figures {
        let entrant = &self.entrants[i];
        entrant.exact.unwrap_or_else(|| Figures {
            score: entrant.score.interval(),
            win: rounded(entrant.win.rate_interval()),
            margin: entrant.margin.interval(),
        })
    }

    fn key(&self, figures: Figures) -> [i64; 2] {
        self.order.key(Estimate { score: figures.score.value, win: figures.win.value })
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

    /// A dropped move met less of the luck. Its distance from the `leader` is known better than its
    /// own mean, so its figures are anchored there.
    fn figures(&self, i: usize, leader: usize) -> Figures {
        if self.race.running().contains(&i) || !self.is_paired(leader, i) {
            return self.own_figures(i);
        }
        let Gap { score, win, margin, .. } = self.entrants[leader].differences[i].gap();
        let mut figures = self.own_figures(leader).less(Figures { score, win, margin });
        figures.win.value = figures.win.value.clamp(0.0, 1.0);
        Figures { win: rounded(figures.win).clamped(0.0, 1.0), ..figures }
    }

    /// The `figures` of `a` less those of `b`, so that a gap never disagrees with the ranking. Its
    /// width is that of their paired samples, if they have any.
    fn gap(&self, figures: &[Figures], a: usize, b: usize) -> Gap {
        let Figures { score, win, margin } = figures[a].less(figures[b]);
        if !self.is_paired(a, b) {
            let win = win.clamped(-1.0, 1.0);
            return Gap { score, win, margin, exact: self.is_exact(a) && self.is_exact(b) };
        }
        let paired = self.entrants[a].differences[b].gap();
        let centred =
            |on: Interval, paired: Interval| Interval::around(on.value, paired.half_width());
        Gap {
            score: centred(score, paired.score),
            win: centred(win, paired.win).clamped(-1.0, 1.0),
            ..paired
        }
    }

    /// The moves of `described` with their figures and reasons, best first.
    pub(super) fn ranking(&self, described: &[Ranked], game: &dyn GameKind) -> Vec<Ranked> {
        let running = self.race.running().iter().copied();
        let leader = running.max_by_key(|&i| self.key(self.own_figures(i))).unwrap_or(0);
        let figures: Vec<Figures> =
            (0..self.entrants.len()).map(|i| self.figures(i, leader)).collect();
        let mut places: Vec<usize> = (0..self.entrants.len()).collect();
        // Among equals a solved move comes first, and then the one with the better margin.
        let margin = |i: usize| self.entrants[i].differences[leader].margin.mean();
        places.sort_by(|&a, &b| {
            (self.key(figures[b]).cmp(&self.key(figures[a])))
                .then(self.is_exact(b).cmp(&self.is_exact(a)))
                .then(margin(b).total_cmp(&margin(a)))
        });
        let best = places[0];
        // The best move is compared with all the others at once, so this is Bonferroni's
        // correction.
        let rivals = (places.len() - 1).max(1) as f64;
        let widening = normal_quantile(1.0 - 0.025 / rivals) / normal_quantile(0.975);
        let mut ranking = Vec::new();
        // No move is close that stands below one which is clearly worse than the best.
        let mut close = true;
        for (place, &i) in places.iter().enumerate() {
            let behind = self.gap(&figures, best, i);
            let is_compared = self.can_compare(best, i);
            let clear_in = self.order.clearly_better(&behind, widening).filter(|_| is_compared);
            close &= clear_in.is_none();
            let next = places.get(place + 1).filter(|&&next| self.can_compare(i, next));
            let reason = next.map(|&next| {
                let sources = self.entrants[i].differences[next].sources.intervals();
                reason::over_next(&self.gap(&figures, i, next), &sources, self.order.metric, game)
            });
            let other =
                places.get(usize::from(i == best)).filter(|&&other| self.can_compare(i, other));
            let cause = other.and_then(|&other| {
                let sources = self.entrants[i].differences[other].sources.intervals();
                reason::trade_off(
                    &sources,
                    figures[i].score.value - figures[other].score.value,
                    game,
                )
            });
            ranking.push(Ranked {
                score: figures[i].score,
                win: figures[i].win,
                behind,
                behind_in: clear_in.unwrap_or(self.order.deciding(&behind)),
                is_compared,
                close,
                exact: self.is_exact(i),
                playouts: self.entrants[i].playouts,
                reason,
                cause,
                ..described[i].clone()
            });
        }
        ranking
    }
}

impl Figures {
    /// The difference from an independent estimate.
    fn less(self, other: Self) -> Self {
        Self {
            score: self.score.less(other.score),
            win: self.win.less(other.win),
            margin: self.margin.less(other.margin),
        }
    }
}
