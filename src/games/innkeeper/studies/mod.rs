//! The questions that users ask of the Innkeeper.

mod bed_colours;
mod bedrooms;
mod break_even;
mod close_calls;
mod contest;
mod habits;
mod inn_picture;
mod lean;
mod loyal;
pub(super) mod payout;
mod worth;

use super::Innkeeper;
use crate::catalog::{Registration, Study};

pub(super) fn add_to(game: Registration<Innkeeper>) -> Registration<Innkeeper> {
    game.study(Study::shipped("beds", bed_colours::BedColours))
        .study(Study::shipped("loyal", loyal::LoyalStacking))
        .study(Study::shipped("worth", worth::WorthOfParts))
        .sections(bedrooms::innkeeper_sections)
}
