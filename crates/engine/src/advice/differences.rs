//! Paired differences between the rollouts of two moves.

use super::order::Gap;
use super::sample::Sample;
use crate::stats::{Interval, Moments};

/// One move's samples less another's, under the same luck.
#[derive(Clone, Default)]
pub(super) struct Differences {
    pub(super) score: Moments,
    pub(super) win: Moments,
    pub(super) margin: Moments,
    pub(super) sources: SourceDifferences,
    /// The same for the rivals together.
    pub(super) rival_sources: SourceDifferences,
}

/// By [`Tabletop::SOURCES`](crate::game::Tabletop::SOURCES), or empty.
#[derive(Clone, Default)]
pub(super) struct SourceDifferences(Vec<Moments>);

impl SourceDifferences {
    pub(super) fn add(&mut self, own: &[f64], other: &[f64]) {
        self.0.resize(self.0.len().max(own.len()), Moments::default());
        for (paired, (own, other)) in self.0.iter_mut().zip(own.iter().zip(other)) {
            paired.add(own - other);
        }
    }

    pub(super) fn intervals(&self) -> Vec<Interval> {
        self.0.iter().map(Moments::interval).collect()
    }
}

impl Differences {
    pub(super) fn add(&mut self, own: &Sample, other: &Sample) {
        self.score.add(own.estimate.score - other.estimate.score);
        self.win.add(own.estimate.win - other.estimate.win);
        self.margin.add(own.margin - other.margin);
        self.sources.add(&own.sources, &other.sources);
        self.rival_sources.add(&own.rival_sources, &other.rival_sources);
    }

    pub(super) fn gap(&self) -> Gap {
        Gap {
            score: self.score.interval(),
            win: self.win.interval().clamped(-1.0, 1.0),
            margin: self.margin.interval(),
            exact: false,
        }
    }
}
