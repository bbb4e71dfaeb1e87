//! Where a noisy function of whole numbers crosses zero.
//!
//! Rough looks go outwards from the start in doubling steps, until two of them surely differ in
//! sign, and then bisect. Full looks on other deals follow around that place, until they are sure
//! on both sides. The interval is every value at which the lead's own interval, drawn straight from
//! one look to the next, holds zero.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use innsight_core::Result;

use crate::stats::Interval;

/// Of many looks one will stray, so a change of sides needs leads of this many half-widths.
const CLEAR: f64 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    Rough,
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Crossing {
    /// The sides change places here.
    Level { at: Interval, ahead_below: usize },
    /// They were not seen to change places, but cannot be told apart at some of these values.
    Unsettled { low: i64, high: i64 },
    /// This side is ahead at every value that was tried.
    Never { ahead: usize },
}

type Looks = BTreeMap<i64, Interval>;

pub(super) struct Search<F> {
    range: RangeInclusive<i64>,
    /// The first side's lead at a value.
    lead_at: F,
    rough: Looks,
    full: Looks,
}

fn side_ahead(lead: Interval) -> usize {
    usize::from(lead.value < 0.0)
}

fn is_clear(lead: Interval) -> bool {
    lead.excludes_zero() && lead.value.abs() > CLEAR * lead.half_width()
}

impl<F: FnMut(i64, Effort) -> Result<Interval>> Search<F> {
    pub(super) fn new(range: RangeInclusive<i64>, lead_at: F) -> Self {
        Self { range, lead_at, rough: Looks::new(), full: Looks::new() }
    }

    pub(super) fn run(mut self, start: i64) -> Result<Crossing> {
        self.look(start, Effort::Rough)?;
        let mut step = 1;
        while self.bracket(start).is_none() && step <= 2 * (self.range.end() - self.range.start()) {
            self.look(start - step, Effort::Rough)?;
            self.look(start + step, Effort::Rough)?;
            step *= 2;
        }
        if self.bracket(start).is_none() {
            let unclear = self.rough.iter().filter(|(_, lead)| !is_clear(**lead));
            for value in unclear.map(|(&value, _)| value).collect::<Vec<_>>() {
                self.look(value, Effort::Full)?;
            }
        }
        let outcome = match self.bracket(start) {
            Some(bracket) => self.close_in(bracket)?,
            None => self.without_a_crossing(),
        };
        self.look(start, Effort::Full)?;
        Ok(outcome)
    }

    /// The lead at `value`, or at the nearer end of the range. No look is taken twice.
    fn look(&mut self, value: i64, effort: Effort) -> Result<Interval> {
        let value = value.clamp(*self.range.start(), *self.range.end());
        if let Some(&lead) = self.full.get(&value) {
            return Ok(lead);
        }
        let looks = if effort == Effort::Full { &mut self.full } else { &mut self.rough };
        if let Some(&lead) = looks.get(&value) {
            return Ok(lead);
        }
        let lead = (self.lead_at)(value, effort)?;
        looks.insert(value, lead);
        Ok(lead)
    }

    /// The best look at each value.
    fn seen(&self) -> Looks {
        self.rough.iter().chain(&self.full).map(|(&value, &lead)| (value, lead)).collect()
    }

    /// The two values nearest to `start` between which the sides clearly change places.
    fn bracket(&self, start: i64) -> Option<[i64; 2]> {
        let clear: Vec<_> = self.seen().into_iter().filter(|&(_, lead)| is_clear(lead)).collect();
        let changes =
            clear.windows(2).filter(|pair| side_ahead(pair[0].1) != side_ahead(pair[1].1));
        let brackets = changes.map(|pair| [pair[0].0, pair[1].0]);
        brackets.min_by_key(|&[low, high]| (start - start.clamp(low, high)).abs())
    }

    /// Narrows a change of sides down to two neighbours.
    fn bisect(
        &mut self,
        [mut low, mut high]: [i64; 2],
        below: usize,
        effort: Effort,
    ) -> Result<[i64; 2]> {
        while high - low > 1 {
            let middle = low.midpoint(high);
            if side_ahead(self.look(middle, effort)?) == below {
                low = middle
            } else {
                high = middle
            }
        }
        Ok([low, high])
    }

    /// Takes full looks from `value` on in `direction`, until `side` is surely ahead or the range ends.
    fn until_ahead(&mut self, mut value: i64, direction: i64, side: usize) -> Result<Option<i64>> {
        let mut step = direction;
        loop {
            let lead = self.look(value, Effort::Full)?;
            if lead.excludes_zero() && side_ahead(lead) == side {
                return Ok(Some(value));
            }
            let next = (value + step).clamp(*self.range.start(), *self.range.end());
            if next == value {
                return Ok(None);
            }
            value = next;
            step *= 2;
        }
    }

    fn close_in(&mut self, bracket: [i64; 2]) -> Result<Crossing> {
        let ahead_below = side_ahead(self.look(bracket[0], Effort::Rough)?);
        let [low, high] = self.bisect(bracket, ahead_below, Effort::Rough)?;
        let ends =
            [self.until_ahead(low, -1, ahead_below)?, self.until_ahead(high, 1, 1 - ahead_below)?];
        let [Some(low), Some(high)] = ends else { return Ok(self.without_a_crossing()) };
        let looks: Vec<_> =
            self.full.range(low..=high).map(|(&value, &lead)| (value, lead)).collect();
        let changes = |pair: &&[(i64, Interval)]| side_ahead(pair[0].1) != side_ahead(pair[1].1);
        let first =
            looks.windows(2).find(changes).map_or([low, high], |pair| [pair[0].0, pair[1].0]);
        self.bisect(first, ahead_below, Effort::Full)?;

        let crossings = |curve: fn(&Interval) -> f64| {
            let points =
                self.full.range(low..=high).map(|(&value, lead)| (value as f64, curve(lead)));
            zeros(&points.collect::<Vec<_>>())
        };
        let middles = crossings(|lead| lead.value);
        let edges = [crossings(|lead| lead.low), crossings(|lead| lead.high)].concat();
        let value = middles[middles.len() / 2];
        let low = edges.iter().copied().fold(value, f64::min);
        let high = edges.iter().copied().fold(value, f64::max);
        Ok(Crossing::Level { at: Interval { value, low, high }, ahead_below })
    }

    fn without_a_crossing(&self) -> Crossing {
        let seen = self.seen();
        let total: f64 = seen.values().map(|lead| lead.value.signum()).sum();
        let ahead = usize::from(total < 0.0);
        let is_open = |lead: Interval| !lead.excludes_zero() || side_ahead(lead) != ahead;
        let mut open = seen.into_iter().filter(|&(_, lead)| is_open(lead)).map(|(value, _)| value);
        match open.next() {
            Some(low) => Crossing::Unsettled { low, high: open.next_back().unwrap_or(low) },
            None => Crossing::Never { ahead },
        }
    }
}

/// Where the straight lines through `points` change sign.
fn zeros(points: &[(f64, f64)]) -> Vec<f64> {
    let zero = |pair: &[(f64, f64)]| {
        let [(x0, y0), (x1, y1)] = [pair[0], pair[1]];
        // An interval without ends leaves the whole step open.
        let share = if y0.is_infinite() { 1.0 } else { y0 / (y0 - y1) };
        ((y0 < 0.0) != (y1 < 0.0)).then_some(x0 + (x1 - x0) * share)
    };
    points.windows(2).filter_map(zero).collect()
}
