//! Plays the engine and the model side by side. The model knows nothing of this.

mod case;
mod coverage;
mod random_cards;
pub(crate) mod variations;

pub(crate) use case::{Case, Deck, Style};
pub(crate) use coverage::{Coverage, Situation};
