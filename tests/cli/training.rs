//! Training, and the bot that plays by its result.
