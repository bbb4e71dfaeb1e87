//! The hand-written evaluation and move ratings, and the `economy` bot that plays by them.

mod appraisal;
pub(super) mod bot;
mod deeds;
mod estimate;
mod plan;
mod prices;
mod rating;
mod visits;

pub(super) use appraisal::{Appraisal, best_by};
pub(super) use prices::{Prices, Weights};
