//! No figure hides two different things.
