//! The questions that users ask of the Innkeeper.

mod bed_colours;
mod bedrooms;
mod loyal;
pub(super) mod payout;

use super::Innkeeper;
use crate::Result;
use crate::catalog::{Method, Registration, Study};
use crate::experiment::Experiment;
use crate::report::{Evidence, Setting, Written};

const BEDS_FILE: &str = "beds.csv";

pub(super) fn add_to(game: Registration<Innkeeper>) -> Registration<Innkeeper> {
    game.study(Study::shipped("beds", BedColours))
        .study(Study::shipped("loyal", LoyalStacking))
        .sections(bedrooms::innkeeper_sections)
}

struct BedColours;

impl Method for BedColours {
    fn files(&self) -> &'static [&'static str] {
        &[BEDS_FILE]
    }

    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let mut written = bed_colours::write(&Setting::all(experiment, evidence), evidence);
        written.files.push((BEDS_FILE, bedrooms::beds_grid(evidence)));
        Ok(written)
    }
}

struct LoyalStacking;

impl Method for LoyalStacking {
    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        loyal::write(&Setting::all(experiment, evidence), experiment)
    }
}
