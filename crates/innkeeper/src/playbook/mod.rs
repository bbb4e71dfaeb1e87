//! A page of rules that need only counting at the table, and the bot that follows it to the letter.

mod book;
mod counts;
mod follow;
pub mod neighbours;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::book::{Book, Rule};
pub(crate) use self::follow::kind;
pub use self::follow::{KIND, RULES, factory};
