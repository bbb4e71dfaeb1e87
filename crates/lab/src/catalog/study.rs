//! A study: what a report says about one question, beyond its standings.

use std::sync::Arc;

use innsight_core::Result;

use super::Catalog;
use crate::experiment::findings::Findings;
use crate::experiment::{Experiment, Workers};
use crate::monitor::Monitor;
use crate::report::{Evidence, SummaryRow, Written};

/// What a study may use for work of its own.
pub struct Lab<'a> {
    pub catalog: &'a Catalog,
    pub workers: &'a Workers<'a>,
    pub monitor: Monitor,
}

/// How a study gets from an experiment to its part of the report.
pub trait Method: Send + Sync {
    /// The files that it adds to a results folder, from [`Method::measure`] or [`Method::write`].
    fn files(&self) -> &'static [&'static str] {
        &[]
    }

    /// Work beyond the experiment's games, done once they are all played. It returns files by name,
    /// so that `innsight report` can write the page again without repeating the work.
    fn measure(
        &self,
        _: &Lab<'_>,
        _: &Experiment,
        _: &Findings,
    ) -> Result<Vec<(&'static str, String)>> {
        Ok(Vec::new())
    }

    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written>;
}

/// A question about a game: an experiment that `innsight run NAME` plays, and its answer in words.
#[derive(Clone)]
pub struct Study {
    pub(super) name: &'static str,
    /// The text of its experiment file, unless that is shipped in `experiments/`.
    pub(super) experiment: Option<&'static str>,
    pub(super) method: Arc<dyn Method>,
}

impl Study {
    /// `experiment` is the text of an experiment file that says `study = "NAME"`. `answer` turns
    /// the rows of `summary.csv` into the sentences that open the report.
    pub fn new(
        name: &'static str,
        experiment: &'static str,
        answer: impl Fn(&[SummaryRow]) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        Self { name, experiment: Some(experiment), method: Arc::new(FromSummary(answer)) }
    }

    /// A study with tables, charts or measurements of its own, for any experiment that says
    /// `study = "NAME"`.
    pub fn of_method(name: &'static str, method: impl Method + 'static) -> Self {
        Self { name, experiment: None, method: Arc::new(method) }
    }

    /// Gives it the text of the experiment file that `innsight run NAME` plays.
    pub fn experiment(self, text: &'static str) -> Self {
        Self { experiment: Some(text), ..self }
    }
}

struct FromSummary<F>(F);

impl<F: Fn(&[SummaryRow]) -> Vec<String> + Send + Sync> Method for FromSummary<F> {
    fn write(&self, _: &Experiment, evidence: &Evidence) -> Result<Written> {
        Ok(Written { answer: (self.0)(&SummaryRow::all(evidence)), ..Written::default() })
    }
}
