//! Whole jobs, from checked settings to files. The command line and the library both call these.

pub(crate) mod bench;
mod merge;
mod monitor;
mod play_games;
pub(crate) mod publish;
mod regret;
pub(crate) mod replay;
mod run;
mod sensitivity;
pub(crate) mod tune;

pub use merge::merge;
pub(crate) use monitor::Monitor;
pub use publish::{Results, SummaryRow, report};
pub use run::Run;
pub(crate) use run::fresh_seed;
