//! Rules of thumb, and the bot that plays by them.

pub(super) mod bot;
