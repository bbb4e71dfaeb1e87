//! Finding where two sides are level.
