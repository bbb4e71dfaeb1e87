//! The questions that users ask of Imperial Settlers.

mod marketplace;

use super::Settlers;
use crate::Result;
use crate::catalog::{Method, Registration, Study};
use crate::experiment::Experiment;
use crate::report::{Evidence, Setting, Written};

pub(super) fn add_to(game: Registration<Settlers>) -> Registration<Settlers> {
    game.study(Study::shipped("market", Marketplace))
}

struct Marketplace;

impl Method for Marketplace {
    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        Ok(marketplace::write(&Setting::all(experiment, evidence), experiment))
    }
}
