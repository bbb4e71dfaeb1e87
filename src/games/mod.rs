//! The shipped games.
