//! The questions that users ask of Imperial Settlers.

mod cards;
mod marketplace;

use super::Settlers;
use crate::catalog::{Registration, Study};

pub(super) fn add_to(game: Registration<Settlers>) -> Registration<Settlers> {
    game.study(Study::shipped("market", marketplace::Marketplace))
        .study(Study::shipped("cards", cards::WorthOfCards))
}
