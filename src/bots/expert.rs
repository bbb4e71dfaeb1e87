//! Plays by the learned evaluation.
