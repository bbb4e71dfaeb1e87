//! The Innkeeper's playbook: a page of rules to follow, and the bot that follows them.

use super::Innkeeper;
use crate::catalog::Registration;

pub(super) fn add_to(game: Registration<Innkeeper>) -> Registration<Innkeeper> {
    game
}
