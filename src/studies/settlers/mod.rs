//! The questions that users ask of Imperial Settlers.

mod cards;
mod marketplace;
mod payout;

use innsight_lab::catalog::{Registration, Study};
use innsight_lab::migrate::History;
use innsight_settlers::{STAND_INS, Settlers};

/// The game with its bots and its studies.
pub(crate) fn registration() -> Registration<Settlers> {
    Registration::of(innsight_settlers::definition())
        .study(Study::of_method("market", marketplace::Marketplace))
        .study(Study::of_method("cards", cards::WorthOfCards))
        .payout(payout::PAYOUT)
        .history(History { format_1_ruleset: Some(STAND_INS), ..History::default() })
}
