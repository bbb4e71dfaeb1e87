//! The questions that users ask of the shipped games. Here alone do the games meet the lab.

pub(crate) mod innkeeper;
pub(crate) mod settlers;
