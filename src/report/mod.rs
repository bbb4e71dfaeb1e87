//! Turns findings into words, tables and charts, and those into each kind of output.

pub(crate) mod advice;
pub(crate) mod answer;
mod assumptions;
pub(crate) mod chart;
mod compose;
pub(crate) mod csv;
mod document;
pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod phrases;
pub(crate) mod scene;
mod sensitivity;
mod setting;
mod standings;
mod summary;
pub(crate) mod terminal;

pub(crate) use compose::compose;
pub(crate) use document::{Block, Document, Section};
pub(crate) use phrases::{estimate, percent};
pub(crate) use setting::{Setting, Written, distinct};
pub use summary::SummaryRow;

use crate::experiment::Experiment;
use crate::experiment::findings::{Findings, Robustness};
use crate::store::{Manifest, Measurement};

/// All that a report is made from.
pub(crate) struct Evidence {
    /// `None` for a `games.csv` that came alone.
    pub(crate) manifest: Option<Manifest>,
    pub(crate) findings: Findings,
    pub(crate) robustness: Option<Robustness>,
    pub(crate) measurements: Vec<Measurement>,
    pub(crate) warnings: Vec<String>,
}

impl Evidence {
    pub(crate) fn experiment(&self) -> Option<&Experiment> {
        self.manifest.as_ref().map(|manifest| &manifest.experiment)
    }

    pub(crate) fn unit(&self) -> &'static str {
        self.experiment().map_or("points", |experiment| experiment.game.unit())
    }

    /// Whether the games are not all of a run: it was interrupted, or is one shard.
    pub(crate) fn is_partial(&self) -> bool {
        self.manifest
            .as_ref()
            .is_some_and(|manifest| !manifest.complete || manifest.shard.count > 1)
    }
}
