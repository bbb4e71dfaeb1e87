//! Type erasure: games and bots behind trait objects, so that the layers above can choose them by
//! name and are compiled once. A decision costs one dynamic call, and the search behind it stays
//! monomorphised.

mod batch;
mod bot;
mod constraints;
mod definition;
mod entered;
mod kind;
mod state;
mod tools;

pub use self::batch::StateBatch;
pub use self::bot::{AnyBot, BotFactory, Player};
pub use self::constraints::AnyConstraints;
pub use self::definition::GameDefinition;
pub use self::entered::{Action, Attempt, DrawOutcome, EnteredDraw, OpenDraw};
pub use self::kind::{AnyPosition, GameKind};
pub use self::state::GameState;
pub(crate) use self::state::StateOf;
pub use self::tools::{AnySolver, Reading, Tools};
