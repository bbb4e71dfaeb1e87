//! The game for people: its moves and events in words, and its table as a scene.

mod explain;
mod scene;
pub(crate) mod sentences;
pub(crate) mod tutor;
mod words;

pub(super) use explain::{explain, reason};
pub(super) use scene::scene;
pub(super) use words::{
    cards_caveat, find_move, name_outcome, name_source, narrate, trade, wrestling_caveat,
};
