//! Stochastic root finding: where a noisy function of whole numbers crosses zero.
//!
//! Rough estimates go outwards from the start in doubling steps, until two of them clearly differ
//! in sign, and then bisect. Full estimates on other deals follow around that place, until they are
//! significant on both sides. The root's interval is every value at which the margin's own
//! interval, interpolated linearly between the estimates, holds zero.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use innsight_core::Result;
use itertools::Itertools;

use crate::stats::Interval;

/// Of many estimates one will stray, so a change of sign needs margins of this many half-widths.
const CLEAR: f64 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Effort {
    Rough,
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Crossing {
    /// The sides change places here.
    Level { at: Interval, ahead_below: usize },
    /// They were not clearly seen to change places, and neither is ahead at every value.
    Unsettled,
    /// The games are the same at every value.
    NoEffect,
    /// This side is ahead at every value that was tried.
    Never { ahead: usize },
}

/// The first side's margin, by the rule's value.
type Margins = BTreeMap<i64, Interval>;

pub(super) struct Search<F> {
    range: RangeInclusive<i64>,
    measure: F,
    rough: Margins,
    full: Margins,
}

/// The side that is significantly ahead, if either is.
pub(super) fn leader(margin: Interval) -> Option<usize> {
    margin.excludes_zero().then(|| side_ahead(margin))
}

fn side_ahead(margin: Interval) -> usize {
    usize::from(margin.value < 0.0)
}

fn is_clear(margin: Interval) -> bool {
    margin.excludes_zero() && margin.value.abs() > CLEAR * margin.half_width()
}

/// The neighbouring values between which the sides change places.
fn sign_changes<'a>(
    margins: impl Iterator<Item = (&'a i64, &'a Interval)>,
) -> impl Iterator<Item = [i64; 2]> {
    margins.tuple_windows().filter_map(|((&low, &below), (&high, &above))| {
        (side_ahead(below) != side_ahead(above)).then_some([low, high])
    })
}

impl<F: FnMut(i64, Effort) -> Result<Interval>> Search<F> {
    /// `measure` estimates the first side's margin at a value.
    pub(super) fn new(range: RangeInclusive<i64>, measure: F) -> Self {
        Self { range, measure, rough: Margins::new(), full: Margins::new() }
    }

    pub(super) fn run(mut self, start: i64) -> Result<Crossing> {
        self.margin(start, Effort::Rough)?;
        let mut step = 1;
        while self.bracket(start).is_none() && step <= 2 * (self.range.end() - self.range.start()) {
            self.margin(start - step, Effort::Rough)?;
            self.margin(start + step, Effort::Rough)?;
            step *= 2;
        }
        if self.bracket(start).is_none() {
            for (value, _) in self.rough.clone().into_iter().filter(|&(_, m)| !is_clear(m)) {
                self.margin(value, Effort::Full)?;
            }
        }
        self.margin(start, Effort::Full)?;
        match self.bracket(start) {
            Some(bracket) => self.close_in(bracket),
            None => Ok(self.without_a_crossing()),
        }
    }

    /// The margin at `value`, or at the nearer end of the range. Nothing is measured twice.
    fn margin(&mut self, value: i64, effort: Effort) -> Result<Interval> {
        let value = value.clamp(*self.range.start(), *self.range.end());
        let is_full = effort == Effort::Full || self.full.contains_key(&value);
        let margins = if is_full { &mut self.full } else { &mut self.rough };
        if let Some(&margin) = margins.get(&value) {
            return Ok(margin);
        }
        let margin = (self.measure)(value, effort)?;
        margins.insert(value, margin);
        Ok(margin)
    }

    /// The best estimate at each value.
    fn seen(&self) -> Margins {
        self.rough.clone().into_iter().chain(self.full.clone()).collect()
    }

    /// The two values nearest to `start` between which the sides clearly change places.
    fn bracket(&self, start: i64) -> Option<[i64; 2]> {
        sign_changes(self.seen().iter().filter(|(_, margin)| is_clear(**margin)))
            .min_by_key(|&[low, high]| (start - start.clamp(low, high)).abs())
    }

    /// Narrows a bracket down to two neighbours. The side `below` is ahead at its low end.
    fn bisect(&mut self, bracket: [i64; 2], below: usize, effort: Effort) -> Result<[i64; 2]> {
        let [mut low, mut high] = bracket;
        while high - low > 1 {
            let middle = low.midpoint(high);
            let ahead = side_ahead(self.margin(middle, effort)?);
            if ahead == below { low = middle } else { high = middle }
        }
        Ok([low, high])
    }

    /// Goes on from `value` in doubling steps, until `side` is significantly ahead in a full
    /// estimate or the range ends.
    fn until_ahead(&mut self, mut value: i64, mut step: i64, side: usize) -> Result<Option<i64>> {
        while leader(self.margin(value, Effort::Full)?) != Some(side) {
            let next = (value + step).clamp(*self.range.start(), *self.range.end());
            if next == value {
                return Ok(None);
            }
            value = next;
            step *= 2;
        }
        Ok(Some(value))
    }

    fn close_in(&mut self, bracket: [i64; 2]) -> Result<Crossing> {
        let ahead_below = side_ahead(self.margin(bracket[0], Effort::Rough)?);
        let [low, high] = self.bisect(bracket, ahead_below, Effort::Rough)?;
        let low = self.until_ahead(low, -1, ahead_below)?;
        let high = self.until_ahead(high, 1, 1 - ahead_below)?;
        let Some((low, high)) = low.zip(high) else { return Ok(self.without_a_crossing()) };
        let first = sign_changes(self.full.range(low..=high)).next().unwrap_or([low, high]);
        self.bisect(first, ahead_below, Effort::Full)?;

        let roots = self.zeros(low..=high, |margin| margin.value);
        let mut ends = self.zeros(low..=high, |margin| margin.low);
        ends.extend(self.zeros(low..=high, |margin| margin.high));
        let value = roots[roots.len() / 2];
        let low = ends.iter().copied().fold(value, f64::min);
        let high = ends.iter().copied().fold(value, f64::max);
        Ok(Crossing::Level { at: Interval { value, low, high }, ahead_below })
    }

    /// Where `curve` changes sign, on straight lines between the full estimates at `values`.
    fn zeros(&self, values: RangeInclusive<i64>, curve: fn(&Interval) -> f64) -> Vec<f64> {
        let points = self.full.range(values).map(|(&value, margin)| (value as f64, curve(margin)));
        let zeros = points.tuple_windows().filter_map(|((x0, y0), (x1, y1))| {
            // An interval without ends leaves the whole step open.
            let share = if y0.is_infinite() { 1.0 } else { y0 / (y0 - y1) };
            ((y0 < 0.0) != (y1 < 0.0)).then_some(x0 + (x1 - x0) * share)
        });
        zeros.collect()
    }

    fn without_a_crossing(&self) -> Crossing {
        match self.seen().into_values().map(leader).all_equal_value() {
            Ok(Some(ahead)) => Crossing::Never { ahead },
            _ => Crossing::Unsettled,
        }
    }
}
