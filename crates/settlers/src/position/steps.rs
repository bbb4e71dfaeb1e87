//! The steps by name and number.

use crate::rules::{Good, Step};

/// When a step can come, which decides the keys that `[pending]` may have beside its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    /// In a basic action, with nothing else under way.
    Alone,
    /// In an action, while other choices may wait.
    Action,
    /// The same, or in Production.
    Any,
}

/// Each step's name, its own keys, and its context. Stored features hold the steps' numbers.
pub(crate) const STEPS: [(&str, &[&str], Context); 23] = [
    ("turn", &[], Context::Alone),
    ("give-up", &["card", "left"], Context::Alone),
    ("guard", &[], Context::Alone),
    ("samurai", &[], Context::Alone),
    ("raid", &["target"], Context::Alone),
    ("hire", &["from"], Context::Alone),
    ("market", &["open", "stake"], Context::Alone),
    ("option", &[], Context::Any),
    ("pick", &["drawn"], Context::Any),
    ("draw", &[], Context::Any),
    ("repeat", &[], Context::Any),
    ("loot", &[], Context::Any),
    ("free-samurai", &[], Context::Any),
    ("pay", &["left"], Context::Action),
    ("target", &[], Context::Action),
    ("select", &["target"], Context::Action),
    ("take", &["card"], Context::Action),
    ("discard", &["actor"], Context::Action),
    ("sift", &["drawn"], Context::Action),
    ("keep", &["drawn"], Context::Action),
    ("sell", &["lot", "price"], Context::Any),
    ("bank", &[], Context::Alone),
    ("again", &[], Context::Action),
];

/// A step's index in [`STEPS`].
pub(crate) fn step_number(step: Step) -> usize {
    match step {
        Step::Turn => 0,
        Step::GiveUp { .. } => 1,
        Step::Guard => 2,
        Step::Enlist => 3,
        Step::Raid { .. } => 4,
        Step::Hire { .. } => 5,
        Step::Market { .. } => 6,
        Step::Option => 7,
        Step::Pick => 8,
        Step::Owed(Good::Repeat) => 10,
        Step::Owed(Good::Loot) => 11,
        Step::Owed(Good::Samurai) => 12,
        Step::Owed(_) => 9,
        Step::Pay { .. } => 13,
        Step::Target => 14,
        Step::Select { .. } => 15,
        Step::Take { .. } => 16,
        Step::Discard { .. } => 17,
        Step::Sift => 18,
        Step::Keep => 19,
        Step::Sell => 20,
        Step::Bank => 21,
        Step::Again => 22,
    }
}
