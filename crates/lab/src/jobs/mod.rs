//! Whole jobs, from checked settings to files. The command line and the library both call these.

pub mod ask;
pub mod audit;
pub mod balance;
pub mod bench;
pub mod budget;
pub mod count;
pub mod curve;
pub mod fit;
pub mod handicap;
mod merge;
mod play_games;
pub mod publish;
pub mod regret;
pub mod replay;
pub mod review;
mod run;
mod sensitivity;
pub mod stored_game;
pub mod train;
pub mod tune;

pub use merge::merge;
pub use publish::{Results, report};
pub use run::{Run, fresh_seed};

pub use crate::monitor::Monitor;
