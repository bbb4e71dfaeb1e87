//! A page of rules that need only counting at the table, and the bot that follows it to the letter.

mod book;
mod fit;
mod follow;
mod neighbours;
mod study;
#[cfg(test)]
mod tests;
mod trial;
mod words;

use super::Innkeeper;
use crate::catalog::{Registration, Study};

pub(super) fn add_to(game: Registration<Innkeeper>) -> Registration<Innkeeper> {
    game.bot(follow::kind()).study(Study::shipped("playbook", study::Playbook))
}
