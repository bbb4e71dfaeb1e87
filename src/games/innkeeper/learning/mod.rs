//! What a network needs to know of the Innkeeper.

use super::Innkeeper;
use crate::catalog::Registration;

pub(super) fn add_to(game: Registration<Innkeeper>) -> Registration<Innkeeper> {
    game
}
