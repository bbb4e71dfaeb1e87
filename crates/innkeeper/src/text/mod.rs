//! The game for people: moves and events in words, and the table as a scene.

pub(super) mod scene;
pub(crate) mod tutor;
pub(super) mod words;
