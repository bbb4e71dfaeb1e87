//! The cards of Imperial Settlers.
