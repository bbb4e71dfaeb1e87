//! What a learned player needs to know of Imperial Settlers.

use super::Settlers;
use crate::catalog::Registration;

pub(super) fn add_to(game: Registration<Settlers>) -> Registration<Settlers> {
    game
}
