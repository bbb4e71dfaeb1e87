//! A damaged results folder gives the right bytes or a refusal, never a loss.
