//! Whole jobs, from checked settings to files. The command line and the library both call these.

pub(crate) mod balance;
pub(crate) mod bench;
pub(crate) mod budget;
mod merge;
pub(crate) mod play_games;
pub(crate) mod publish;
pub(crate) mod regret;
pub(crate) mod replay;
pub(crate) mod review;
mod run;
mod sensitivity;
pub(crate) mod stored_game;
pub(crate) mod train;
pub(crate) mod tune;

pub(crate) use crate::monitor::Monitor;
pub use merge::{merge, merge_until};
pub use publish::{Results, report, report_until};
pub use run::Run;
pub(crate) use run::fresh_seed;
