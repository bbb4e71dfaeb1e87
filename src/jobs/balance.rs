//! Finds the value of a rule at which two sides are level.
