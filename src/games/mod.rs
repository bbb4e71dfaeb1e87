//! The shipped games.

pub(crate) mod innkeeper;

pub use innkeeper::Innkeeper;
