//! The real binary, used as people use it.

mod advice;
mod desk;
mod docs;
mod experiments;
#[cfg(unix)]
mod external;
mod files;
mod fixtures;
mod play;
mod refusals;
#[cfg(unix)]
mod resuming;
mod search;
mod shards;
mod signature;
mod text;
mod tournaments;
