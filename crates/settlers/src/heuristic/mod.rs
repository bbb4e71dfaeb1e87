//! Rules of thumb, and the bot that plays by them. Stored games depend on every sum here that the
//! stand-in cards can reach, down to its order.

mod appraisal;
pub(super) mod bot;
mod deeds;
mod estimate;
mod order;
mod plan;
mod prices;
mod rating;
mod visits;

pub(super) use appraisal::Appraisal;
pub(super) use prices::{Prices, Weights};
